//! `qcg tangled`, and Tangled lines in `batch` and `check`.

use serde_json::{Value, json};

use crate::{quoted, run};

fn answer(arguments: &str, input: &str) -> Value {
    let run = run(&format!("tangled {arguments} --json"), input);
    assert_eq!((run.status, &*run.err), (0, ""), "{arguments}");
    run.lines().remove(0)
}

#[test]
fn a_state_may_be_given_in_every_form() {
    let wanted = json!({"score": 2.0, "influence": [0.0, 0.0, -2.0], "winner": "red"});
    let makers = r#"{"num_nodes":3,"edges":[[0,1,2],[1,2,3]],"player1_node":0,"player2_node":2,"turn_count":2}"#;
    for arguments in [
        "p3 10223",
        "P3 1,0,2,2,3",
        "p3 23 --fixed",
        "p3 GP --fixed",
        "p3 102gp",
        "p3 1,0,2,G,3",
        "p3 --moves 0,2,4,8",
        "--vertices 3 --edges 0-1,1-2 --state 10223",
        "-",
    ] {
        assert_eq!(answer(&format!("score {arguments}"), makers), wanted);
    }
    let exported = run("tangled export p3 10223 --format instance", "").out;
    assert_eq!(
        run("batch -", exported + makers).lines(),
        [wanted.clone(), wanted]
    );
}

#[test]
fn the_adjudicators_differ_on_the_barbell() {
    let scored = |flags| answer(&format!("score barbell 3223232 --fixed {flags}"), "");
    assert_eq!(scored("")["score"], -4.0 / 9.0);
    let quantum = scored("--adjudicator schrodinger");
    assert!((quantum["score"].as_f64().unwrap() - 0.500_284).abs() < 2e-4);
    let sampled = scored("--adjudicator sa --epsilon 0.45 --seed 3 --threads 1");
    assert_eq!(sampled["too_close"], true);
    assert_eq!(
        sampled,
        scored("--adjudicator sa --epsilon 0.45 --seed 3 --threads 3")
    );
    assert_ne!(sampled, scored("--adjudicator sa --epsilon 0.45 --seed 4"));
}

/// The scores are those of `--makers-schedule advantage2.1.3.txt`.
#[test]
fn the_built_in_schedule_gives_the_scores_of_the_makers_table() {
    for (state, wanted) in [
        (
            "petersen 2100000000332313323323331 --anneal-time 40",
            0.980204,
        ),
        ("k4 1020223231 --anneal-time 2", -0.002077),
        ("moser 001020023321232332 --anneal-time 5", 1.739940),
        (
            "petersen 0000010200232233333332323 --anneal-time 5",
            3.449688,
        ),
    ] {
        let found = answer(&format!("score {state} --adjudicator schrodinger"), "");
        assert!(
            (found["score"].as_f64().unwrap() - wanted).abs() < 1e-4,
            "{state}: {found}"
        );
    }
}

#[test]
fn a_schedule_or_a_sample_set_may_come_from_a_file() {
    // With B = 0 throughout, the spins never meet.
    let flags = "score p3 10223 --adjudicator schrodinger --schedule -";
    assert_eq!(answer(flags, "s;A;B\r\n0;1,5;0\r\n1;0;0\r\n")["score"], 0.0);
    let samples = r#"{"sample_data":{"data":[[3]]},"variable_labels":[0,1,2],"variable_type":"SPIN",
        "vectors":{"energy":{"data":[-2]},"num_occurrences":{"data":[5]}}}"#;
    assert_eq!(answer("score p3 10223 --samples -", samples)["score"], 2.0);
    let other = run("tangled score p3 10222 --samples -", samples);
    assert!(other.status == 2 && other.err.contains("another problem"));
    // One energy with an offset might be that of any problem.
    let shifted = samples.replace("[-2]", "[7]");
    let doubted = run("tangled score p3 10223 --samples -", &shifted);
    assert!(doubted.status == 2 && doubted.err.contains("--trust-samples"));
    assert_eq!(
        answer("score p3 10223 --samples - --trust-samples", &shifted)["score"],
        2.0
    );
}

#[test]
fn one_flag_scales_a_table_and_dwaves_header_needs_one() {
    let table = "s,A(s) (GHz),B(s) (GHz)\n0,8,1\n0.5,1,2\n1,0,4\n";
    let flags = "score k3 120332 --adjudicator schrodinger --anneal-time 0.5";
    let with = |more: &str, table: &str| answer(&format!("{flags} {more}"), table);
    let halved = with("--schedule -", "0,4,0.5\n0.5,0.5,1\n1,0,2");
    assert_eq!(with("--dwave-schedule -", table), halved);
    let makers = with(
        "--schedule - --s-min .001 --s-max .999",
        "0,2,0.5\n0.5,0.25,1\n1,0,2",
    );
    assert_eq!(with("--makers-schedule -", table), makers);
    let plain = run(&format!("tangled {flags} --schedule - --json"), table);
    assert!(plain.status == 2 && plain.err.contains("--makers-schedule"));
    assert_eq!(
        with("--unscaled-schedule -", table),
        with("--schedule -", "0,8,1\n0.5,1,2\n1,0,4")
    );
    assert_ne!(halved, makers);
    assert_ne!(with("--s-max 0.2", ""), with("", ""));
    let hot = answer("score p3 10223 --adjudicator sa --beta-max 0.01", "");
    assert!(hot["score"].as_f64().unwrap().abs() < 0.2);
}

#[test]
fn a_solved_board_is_saved_and_serves_only_its_own_game() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("k3.solved");
    let file = file.display();
    assert_eq!(
        answer(&format!("solve k3 --save {file}"), "")["outcome"],
        "draw"
    );
    let found = answer(&format!("solve k3 000230 --solved {file}"), "");
    let searched = answer("solve k3 000230 --method alpha-beta", "");
    assert_eq!(
        (&found["score"], &found["move"]),
        (&searched["score"], &searched["move"])
    );
    for (arguments, cause) in [
        ("solve p3", "another board"),
        ("solve k3 --adjudicator schrodinger", "solved with exact"),
        ("move k3 --epsilon 0.1", "epsilon 0.5"),
    ] {
        let run = run(&format!("tangled {arguments} --solved {file}"), "");
        assert!(run.status == 2 && run.err.contains(cause), "{}", run.err);
    }
    let large = run(
        &format!("tangled solve petersen --memory 200 --save {file}"),
        "",
    );
    assert!(
        large.status == 2 && large.err.contains("MB"),
        "{}",
        large.err
    );
    assert_eq!(
        answer(&format!("solve k3 --solved {file}"), "")["score"],
        0.0
    );
}

#[test]
fn colours_may_be_letters_and_an_export_keeps_the_draw_margin() {
    let letters = r#"{"game":"tangled","board":"k3","fixed":true,"state":"PGP"}"#;
    let exported = run(
        "tangled export barbell 3223232 --fixed --format instance",
        "",
    )
    .out;
    let lines = run("batch -", exported + letters).lines();
    assert_eq!(
        (&lines[0]["winner"], &lines[1]["winner"]),
        (&json!("blue"), &json!("red"))
    );
    assert_eq!(lines[1]["score"], 2.0);
    assert_eq!(
        answer("score k3 ZG0 --fixed", ""),
        answer("score k3 120120", "")
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_failure_to_save_costs_no_answer() {
    for (arguments, answer) in [
        ("solve k3 --save", "Score 0 under best play"),
        ("score p3 10223 --svg", "Score 2: red wins"),
        ("play k3 --agents perfect,perfect --svg", "Score 0: a draw"),
    ] {
        let run = run(&format!("tangled {arguments} /dev/full"), "");
        assert!(run.out.contains(answer), "{}", run.out);
        assert!(
            run.status == 2 && run.err.contains("/dev/full"),
            "{}",
            run.err
        );
    }
}

#[test]
#[cfg(unix)]
fn a_limit_on_the_size_of_files_is_an_error_like_any_other() {
    let folder = tempfile::tempdir().unwrap();
    let mut shell = std::process::Command::new("sh");
    let script = r#"ulimit -f 1; exec "$0" tangled solve diamond --save board"#;
    let run = (shell
        .args(["-c", script, env!("CARGO_BIN_EXE_qcg")])
        .current_dir(&folder)
        .output())
    .unwrap();
    assert!(run.stdout.starts_with(b"Score 0") && run.stderr.starts_with(b"error: board: "));
    assert_eq!(
        (run.status.code(), folder.path().read_dir().unwrap().count()),
        (Some(2), 0)
    );
}

#[test]
fn a_board_that_was_solved_with_the_first_fit_opens_under_that_name() {
    let file = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../qcg-ising/tests/data/k3-schrodinger-1.solved"
    );
    let solved = format!("--solved {}", quoted(file.as_ref()));
    let instance =
        json!({"board": "k3", "state": "120330", "adjudicator": "schrodinger", "anneal_time": 2});
    let under = |schedule: &str| {
        let mut named = instance.clone();
        named["schedule"] = schedule.into();
        format!("solve '{named}'")
    };
    let opened = run(&format!("tangled score '{instance}' {solved} --json"), "");
    assert!(
        opened.status == 0 && opened.err.contains("fit-1"),
        "{}",
        opened.err
    );
    let [first, second] =
        ["fit-1", "fit-2"].map(|it| answer(&under(it).replace("solve", "score"), ""));
    let opened = opened.lines().remove(0);
    assert_eq!(opened["schedule"], "fit-1");
    assert!(opened["influence"] == first["influence"] && first != second);
    let exported = run(
        &format!("tangled export '{instance}' {solved} --format instance"),
        "",
    );
    assert_eq!(exported.lines()[0]["schedule"], "fit-1");
    assert_eq!(
        answer(&format!("{} {solved}", under("fit-1")), "")["move"],
        answer(&under("fit-1"), "")["move"]
    );
    let refused = run(&format!("tangled {} {solved}", under("fit-2")), "");
    assert!(
        refused.status == 2 && refused.err.contains("not with"),
        "{}",
        refused.err
    );
}

#[test]
fn a_move_is_given_in_both_numberings() {
    // The makers' engine sorts the edges, so our first is its second.
    let board = "move --vertices 3 --edges 1-2,0-1 --agent perfect";
    let wanted =
        json!({"mover": "blue", "move": 5, "action": "1-2 purple", "edge": 1, "colour": 3});
    assert_eq!(answer(&format!("{board} --state 20102"), ""), wanted);
    assert_eq!(answer(&format!("{board} --state 10023"), "")["vertex"], 1);
}

#[test]
fn training_positions_are_seeded_and_have_their_exact_scores() {
    let export = |more| {
        run(
            &format!("tangled export k4 --format training --positions 12 {more}"),
            "",
        )
        .out
    };
    let text = export("--seed 1");
    assert!(text == export("--seed 1 --threads 1") && text != export("--seed 2"));
    let header = "v0,v1,v2,v3,e0,e1,e2,e3,e4,e5,mover,score,outcome,move,too_close";
    assert_eq!(
        (text.lines().next(), text.lines().count()),
        (Some(header), 13)
    );
    for row in text.lines().skip(1) {
        let cells = Vec::from_iter(row.split(','));
        let found = answer(
            &format!("solve k4 {} --method alpha-beta", cells[..10].concat()),
            "",
        );
        assert_eq!(found["score"].as_f64(), cells[11].parse().ok());
        assert_eq!(found["move"].to_string(), cells[13]);
    }
}

#[test]
fn check_passes_only_what_is_right_and_decided() {
    for (fields, status) in [
        (
            r#""state":"000230","outcome":"red","score":0.6667,"tolerance":1e-4"#,
            0,
        ),
        (
            r#""state":"120332","winner":"blue","influence":[-2,0,0]"#,
            0,
        ),
        (r#""state":"120332","winner":"red""#, 1),
        (r#""state":"120332","influence":[-2,0,0.001]"#, 1),
        (r#""state":"000230","score":0.6667"#, 1),
        (r#""state":"120330","move":9"#, 1),
        (r#""state":"120330","move":11"#, 0),
        (
            r#""state":"120333","adjudicator":"sa","epsilon":0,"winner":"draw""#,
            3,
        ),
        (r#""state":"000230","winner":"red""#, 2),
        (r#""state":"120332""#, 2),
    ] {
        let run = run(
            "check -",
            format!(r#"{{"game":"tangled","board":"k3",{fields}}}"#),
        );
        assert_eq!(run.status, status, "{fields}: {}", run.out);
    }
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (arguments, cause) in [
        ("score k3 1203", "the state has 4 entries"),
        ("score k3 000333", "would have had to claim"),
        ("score k3 020000", "has not moved yet"),
        ("score k3 110000", "only one vertex"),
        ("score k3 120004", "entry 5"),
        ("score k3 ZG0333", "a player's or a colour's number"),
        ("score k3 PGX --fixed", "G (green)"),
        ("score k3 210333 --fixed", "the fixed vertices"),
        ("score peterson", r#"did you mean "petersen""#),
        (
            "score k3 --adjudicator schroedinger",
            r#"did you mean "schrodinger""#,
        ),
        ("score k3 --epsilon -1", "epsilon must be"),
        ("score k3 --anneal-time inf", "finite"),
        (
            "score k3 --schedule -",
            "<stdin>: line 2: the schedule runs backwards",
        ),
        (
            "solve mutant-c60 --adjudicator schrodinger",
            "60 connected spins",
        ),
        ("solve k4 --players 3", "two players"),
        ("match k3 --agents search", "1 agents"),
        (
            r#"score '{"board":"k3","epsilom":1}'"#,
            r#"did you mean "epsilon""#,
        ),
    ] {
        let run = run(&format!("tangled {arguments}"), "1,0,4\n0,2,0\n");
        assert!(
            run.status == 2 && run.err.contains(cause),
            "{arguments}: {}",
            run.err
        );
    }
}

#[test]
fn a_search_past_its_limit_is_unknown() {
    let run = run("tangled solve tesseract --timeout 0.1 --json", "");
    assert_eq!(
        (run.status, &run.lines()[0]["outcome"]),
        (3, &json!("unknown"))
    );
}

#[test]
fn a_match_records_games_that_replay() {
    let series = answer("match diamond --agents perfect,random --games 6", "");
    assert_eq!(series["wins"][1], 0);
    assert_eq!(series["mistakes"][0]["mistakes"], 0);
    assert_eq!(series["mistakes"][1]["mistakes"], series["wins"][0]);
    assert_eq!(series["games"].as_array().unwrap().len(), 6);
    for game in series["games"].as_array().unwrap() {
        let replayed = answer(&format!("score diamond --moves {}", game["moves"]), "");
        assert_eq!(replayed["influence"], game["influence"]);
    }
}

#[test]
fn people_can_play() {
    let typed = "claim 9\nclaim 1\nundo\nclaim 0\nCLAIM 2\n1-0 green\nhint\n1 2 purple\n";
    let run = run("tangled play p3 --agents human,human", typed);
    assert_eq!(run.status, 0);
    for text in [
        "No: vertex 9 is out of range",
        "Try 1-2 ",
        "Score 2: red wins.",
        "State: 1,0,2,2,3",
    ] {
        assert!(run.out.contains(text), "{text}: {}", run.out);
    }
}

#[test]
fn a_board_may_come_from_a_graph_file() {
    let scored = answer("score --graph - --state 10223", "0 1\n1 2\n");
    assert_eq!(scored["score"], 2.0);
}
