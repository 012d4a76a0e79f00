//! `qcg solve`.

use serde_json::json;

use crate::{run, solve};

#[test]
fn the_worked_examples_of_the_paper() {
    assert_eq!(solve("nim 2 2 --flavor classical")["outcome"], "P");
    let quantum = solve("nim 2 2 --value");
    assert_eq!(quantum["outcome"], "N");
    assert_eq!(quantum["nimber"], 1);
    assert_eq!(quantum["move"], json!([[0, 1], [1, 1]]));
    let lost = solve("nim 3 2 --flavor D --width 2");
    assert_eq!(lost["outcome"], "P");
    assert_eq!((lost.get("move"), lost.get("nimber")), (None, None));
    let moves = &solve("nim 4 2 --all-moves")["winning_moves"];
    assert!(moves.as_array().unwrap().contains(&json!([[0, 1]])));
}

#[test]
fn the_answer_for_a_person() {
    let run = run("solve nim 2 2 --value", "");
    let expected = "\
Game          nim, flavour D, width 2
Position      ⟨(2, 2)⟩
Outcome       N: the player to move wins
Nimber        1
Winning move  ⟨(0, 1) | (1, 1)⟩
In words      take 1 from heap 0, or take 1 from heap 1
States";
    assert!(run.out.starts_with(expected), "{}", run.out);
    assert_eq!((run.status, &*run.err), (0, ""));
}

#[test]
fn partizan_games_answer_for_each_player() {
    let left = solve("domineering 2 1 --value");
    assert_eq!(left["outcome"], "L");
    assert_eq!(left["left_move"], json!([[[0, 0], [1, 0]]]));
    assert!(
        ["move", "right_move", "nimber"]
            .iter()
            .all(|key| left.get(key).is_none())
    );
    assert!(solve("nim 1 --budget 1,0").get("right_move").is_some());
    assert_eq!(solve("nim 1 --misere")["outcome"], "P");
}

#[test]
fn printed_lines_can_be_played_back() {
    for game in [
        "nim 3 3",
        "domineering 3 3",
        "hex 2 2",
        "snort 4 --edges 0-1,1-2",
    ] {
        let shown = run(&format!("solve {game} --line"), "").out;
        let row = |row: &str| Some(row.split_once("ine  ")?.1.trim().to_owned());
        let printed = shown
            .lines()
            .filter(|row| !row.starts_with("Engine"))
            .find_map(row)
            .unwrap();
        let answer = solve(&format!("{game} --line"));
        let listed = answer.get("line").unwrap_or(&answer["left_line"]);
        assert!(!listed.as_array().unwrap().is_empty());
        let [a, b] = [printed, listed.to_string()]
            .map(|moves| run(&format!("solve {game} --moves '{moves}'"), ""));
        assert_eq!((a.status, &a.out), (0, &b.out), "{}", a.err);
    }
}

#[test]
fn moves_and_realizations_give_the_same_start() {
    let played = solve("nim 2 2 --moves '0,1|1,1' --value");
    let listed = solve(r#"nim --realizations '[{"heaps":[1,2]},{"heaps":[2,1]}]' --value"#);
    assert_eq!(
        (&played["nimber"], &listed["nimber"]),
        (&json!(0), &json!(0))
    );
}

#[test]
fn geography_realizations_may_differ_in_edges_and_start() {
    let text = r#"{"game":"geography","directed":false,"vertices":3,"start":0,"realizations":
        [{"edges":[[0,1]]},{"edges":[[1,0],[0,1]]},{"edges":[[1,2]],"start":2}]}"#;
    let out = run("solve -", text).out;
    assert!(
        out.contains("⟨at 0, visited {0} | at 2, visited {2} on graph 1⟩"),
        "{out}"
    );
}

#[test]
fn an_instance_comes_from_text_or_a_file_and_flags_override_it() {
    let text = "{\r\n  \"game\": \"nim\",\r\n  \"heaps\": [2, 2],\r\n  \"id\": \"x\"\r\n}\r\n";
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("\u{feff}# two heaps\r\n{text}")).unwrap();
    for source in [text, file.path().to_str().unwrap()] {
        let answer = solve(&format!("'{source}'"));
        assert_eq!(
            (&answer["id"], &answer["outcome"]),
            (&json!("x"), &json!("N"))
        );
        assert_eq!(
            solve(&format!("'{source}' --flavor classical"))["outcome"],
            "P"
        );
    }
}

#[test]
fn every_example_in_the_help_runs() {
    let text = run("--help", "").out + &run("solve --help", "").out;
    let examples: Vec<_> = text
        .lines()
        .filter_map(|line| line.trim().strip_prefix("qcg solve "))
        .filter(|example| !example.contains("roads.dot"))
        .collect();
    assert!(examples.len() >= 15);
    for example in examples {
        let run = run(&format!("solve {example}"), "");
        assert_eq!(run.status, 0, "{example}: {}", run.err);
        assert!(run.out.to_lowercase().contains("states"), "{example}");
    }
}

#[test]
fn a_large_claiming_game_reports_one_winning_move_on_any_threads() {
    let [one, two] = [1, 2].map(|threads| solve(&format!("hex 3 5 --threads {threads}")));
    assert_eq!(
        (&one["outcome"], &two["outcome"]),
        (&"L".into(), &"L".into())
    );
    assert_eq!(one["left_move"], two["left_move"]);
    let after = format!(
        r#"{{"game":"hex","rows":3,"columns":5,"moves":[{}]}}"#,
        one["left_move"]
    );
    let answer = &run("batch -", &after).lines()[0];
    assert!(
        answer["outcome"] == "L" || answer["outcome"] == "P",
        "{answer}"
    );
}

#[test]
fn classical_play_of_a_claiming_game_gets_the_search_of_its_lift() {
    for game in ["hex 4 4", "hex 3 3 --misere"] {
        let [classical, lifted] = ["--flavor classical", "--width 1"]
            .map(|flags| solve(&format!("{game} {flags} --threads 1")));
        for field in ["outcome", "engine", "states"] {
            assert_eq!(classical[field], lifted[field], "{game}");
        }
    }
}
