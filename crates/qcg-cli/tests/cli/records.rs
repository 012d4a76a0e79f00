//! Proofs and checkpoints.

use std::{fs, process::Stdio, thread, time::Duration};

use qcg::{
    Error, Game, Limits, Query, Registry, Session,
    games::{Heaps, Nim},
};
use serde_json::Value;

use crate::{command, quoted, run, solve};

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data");

fn read(instance: &str) -> Game {
    Game::from_json(&Registry::built_in(), instance).unwrap()
}

fn stored_proof() -> String {
    fs::read_to_string(format!("{DATA}/records-1/nim.proof")).unwrap()
}

#[test]
fn the_small_vectors_get_proofs() {
    assert!(prove_vectors(false, &Limits::new().time(Duration::from_millis(300))) > 1500);
}

#[test]
#[ignore = "slow: the solver splits these boards into parts, and a proof cannot"]
fn slow_the_large_classical_vectors_get_proofs_too() {
    assert!(prove_vectors(true, &Limits::new().time(Duration::from_secs(60))) > 5);
}

/// Proves and verifies the large classical vectors or all the others, and counts them. Those that
/// reach `limits` are listed and left out.
fn prove_vectors(large: bool, limits: &Limits) -> usize {
    let (registry, mut proved) = (Registry::built_in(), 0);
    for file in fs::read_dir(format!("{DATA}/vectors")).unwrap() {
        for line in fs::read_to_string(file.unwrap().path()).unwrap().lines() {
            let vector: Value = line.parse().unwrap();
            let size = |name: &str| vector[name].as_u64().unwrap_or(0);
            let is_large = vector["flavor"] == "classical"
                && vector["game"] != "geography"
                && (size("vertices") > 22 || size("rows") * size("columns") > 12);
            if vector["game"] == "tangled" || is_large != large {
                continue;
            }
            let (game, mut session) = (read(line), Session::new().limits(limits.clone()));
            let query = vector
                .get("nimber")
                .map_or(Query::new(), |_| Query::new().nimber());
            let proof = match session.prove(&game, query) {
                Err(error) if error.limit().is_some() => {
                    println!("no proof within the limits: {line}");
                    continue;
                }
                proof => proof.expect(line).to_string(),
            };
            let claim = Session::new().verify(&registry, &proof).expect(line);
            let outcome = claim.outcome().to_string();
            assert!(
                vector.get("outcome").is_none_or(|it| *it == outcome),
                "{line}"
            );
            assert_eq!(
                claim.nimber().map(|it| it.get()),
                vector["nimber"].as_u64(),
                "{line}"
            );
            proved += 1;
        }
    }
    println!("{proved} proofs verified");
    proved
}

#[test]
fn every_game_writes_a_proof_whose_first_line_can_be_checked() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    let long = "subtraction 900 --take 1,2 --flavor classical".to_owned();
    let played = "nim 3 3 --moves '0,1 | 1,1' --budget 2,1 --misere".to_owned();
    for example in crate::examples().into_iter().chain([long, played]) {
        let example = example.replace(" --value", "");
        let answer = solve(&format!("{example} --proof {}", quoted(&path)));
        let verdict = run(&format!("verify --json {}", quoted(&path)), "");
        assert_eq!(
            verdict.status, 0,
            "{example}: {}{}",
            verdict.out, verdict.err
        );
        assert_eq!(
            verdict.lines()[0]["outcome"],
            answer["outcome"],
            "{example}"
        );
        let text = fs::read_to_string(&path).unwrap();
        assert_eq!(
            run("check -", text.lines().next().unwrap()).status,
            0,
            "{example}"
        );
    }
}

#[test]
fn verify_tells_a_proof_that_fails_from_one_that_cannot_be_read() {
    let proof = stored_proof();
    let as_saved_on_windows = format!("\u{feff}{}", proof.replace('\n', "\r\n\r\n"));
    assert_eq!(run("verify -", as_saved_on_windows).status, 0);
    let lines = Vec::from_iter(proof.lines());
    let with = |lemma: &str| format!("{}\n{lemma}\n", lines[0]);
    let cases = [
        (
            lines[..lines.len() - 1].join("\n"),
            1,
            "do not show the claimed",
        ),
        (with(&lines[2..].join("\n")), 1, "<stdin>:2: lemma 1 fails"),
        (
            proof.replacen(r#""nimber":4"#, r#""nimber":5"#, 1),
            1,
            "claimed nimber 5",
        ),
        (
            proof.replacen(r#""outcome":"N""#, r#""outcome":"P""#, 1),
            1,
            "claimed outcome P",
        ),
        (
            proof.replacen('{', r#"{"flavor":"A","#, 1),
            1,
            "is not allowed",
        ),
        (
            with(r#"{"moves":[[[0,9]]],"nimber":0}"#),
            1,
            "move 1 of its line",
        ),
        (
            with(r#"{"moves":[],"keep":7,"lost":true}"#),
            1,
            "keeps moves",
        ),
        (
            with(r#"{"moves":[],"nimber":18446744073709551615}"#),
            1,
            "lemma 1 fails",
        ),
        (proof[..proof.len() - 5].to_owned(), 2, "malformed JSON"),
        (with(r#"{"moves":[["x"]],"nimber":0}"#), 2, "<stdin>:2"),
        (with(r#"{"moves":[],"nimbr":0}"#), 2, "nimbr"),
        (with(r#"{"moves":[]}"#), 2, "either"),
        (with(&"[".repeat(100_000)), 2, "<stdin>:2"),
        (
            proof.replacen(r#""proof_version":1"#, r#""proof_version":2"#, 1),
            2,
            "version 2",
        ),
        (
            proof.replacen('{', r#"{"move":[[0,1]],"#, 1),
            2,
            "cannot show \"move\"",
        ),
        (
            r#"{"game":"nim","heaps":[1],"outcome":"N"}"#.to_owned(),
            2,
            "no proof",
        ),
        (String::new(), 2, "empty"),
    ];
    for (text, status, message) in cases {
        let run = run("verify -", text);
        let said = run.out + &run.err;
        assert!(
            run.status == status && said.contains(message),
            "{message}: {said}"
        );
    }
    let huge =
        r#"{"game":"hex","rows":7,"columns":7,"outcome":"N","proof_version":1,"proof_horizon":49}"#;
    assert_eq!(run("verify --timeout 0.1 -", huge).status, 3);
    assert_eq!(run("verify --memory 30 -", huge).status, 3);
}

#[test]
fn a_game_with_no_instance_and_no_notation_gets_proofs_and_checkpoints() {
    let (game, query) = (
        Game::new(Nim, Heaps::from([2, 2, 1])),
        Query::new().nimber(),
    );
    let (mut session, mut file) = (Session::new(), Vec::new());
    let proof = session.prove(&game, query).unwrap().to_string();
    assert_eq!(
        session.verify_about(&game, &proof).unwrap().nimber(),
        game.nimber().ok()
    );
    let other = game.at(Heaps::from([2, 2, 2])).unwrap();
    assert!(
        session
            .verify_about(&other, &proof)
            .unwrap_err()
            .rejection()
            .is_some()
    );

    save(&mut session, &game, query, &mut file).unwrap();
    let (mut session, registry) = (Session::new(), Registry::new());
    assert!(session.restore(&registry, &other, file.clone()).is_err());
    assert!(session.restore(&registry, &game, file).unwrap() > 0);
    assert_eq!(session.solve(&game, query).unwrap().stats().states(), 0);
}

fn save(
    session: &mut Session,
    game: &Game,
    query: Query,
    file: &mut Vec<u8>,
) -> qcg::Result<qcg::Answer> {
    session.solve_saving(game, query, |checkpoint| {
        file.clear();
        checkpoint.write(file).map(drop).map_err(Error::other)
    })
}

/// One for each way in which the engine writes positions.
const SEARCHES: &[&str] = &[
    r#"{"game":"nim","heaps":[9,8]}"#,
    r#"{"game":"nim","heaps":[4,3,3]}"#,
    r#"{"game":"nim","heaps":[5,5],"flavor":"C"}"#,
    r#"{"game":"nim","heaps":[6,5],"max_realizations":4,"budget":3}"#,
    r#"{"game":"nim","heaps":[7,6,5],"budget":[2,1],"misere":true,"flavor":"B"}"#,
    r#"{"game":"domineering","rows":4,"columns":5}"#,
    r#"{"game":"domineering","rows":4,"columns":4,"flavor":"C'","budget":[2,3]}"#,
    r#"{"game":"domineering","rows":4,"columns":4,"max_realizations":5}"#,
    r#"{"game":"hex","rows":3,"columns":3}"#,
    r#"{"game":"atropos","size":4}"#,
];

#[test]
fn five_interruptions_cost_little_and_change_no_answer() {
    let (registry, query) = (Registry::built_in(), Query::new().winning_move());
    for instance in SEARCHES {
        let game = read(instance);
        let query = if game.has_nimber() {
            query.nimber()
        } else {
            query
        };
        let mut plain = Session::new();
        let whole = plain.solve(&game, query).unwrap().stats().states();
        let (mut file, mut states) = (Vec::new(), 0);
        for round in 0..6 {
            let most = if round < 5 { whole / 6 } else { u64::MAX };
            let mut session = Session::new().limits(Limits::new().states(most));
            if round > 0 {
                session.restore(&registry, &game, file.clone()).unwrap();
            }
            let answer = save(&mut session, &game, query, &mut file);
            states += answer.map_or_else(|error| error.states(), |it| it.stats().states());
        }
        assert!(states < whole * 3 / 2, "{instance}: {states} for {whole}");

        // What was saved answers the question, and is right about the positions that follow.
        let mut session = Session::new().threads(2);
        session.restore(&registry, &game, file).unwrap();
        assert!(
            session.solve(&game, query).unwrap().stats().states() <= whole / 8,
            "{instance}"
        );
        let mut game = game;
        loop {
            let [ours, theirs] =
                [&mut session, &mut plain].map(|it| it.solve(&game, query).unwrap());
            let lasting =
                |it: &qcg::Answer| (it.outcome(), it.nimber(), it.winning_move().cloned());
            assert_eq!(lasting(&ours), lasting(&theirs), "{instance}: {game}");
            let moves = game.moves().unwrap();
            let Some(chosen) = moves.get(moves.len() * 2 / 3) else {
                break;
            };
            game.play(chosen).unwrap();
        }
    }
}

#[test]
fn a_checkpoint_serves_other_heaps_and_loses_nothing_to_them() {
    for (small, large) in [("nim 8 8", "nim 9 8"), ("nim 3 3 3", "nim 4 3 3")] {
        let folder = tempfile::tempdir().unwrap();
        let flags = format!(
            "--value --threads 1 --checkpoint {}",
            quoted(&folder.path().join("saved"))
        );
        let alone = solve(&format!("{large} --value --threads 1"));
        solve(&format!("{small} {flags}"));
        let helped = solve(&format!("{large} {flags}"));
        assert_eq!(helped["nimber"], alone["nimber"]);
        assert!(
            helped["states"].as_u64() < alone["states"].as_u64(),
            "{large}"
        );
        solve(&format!("nim 2 2 {flags}"));
        solve(&format!("nim 2 2 2 {}", flags.replace("--value", "")));
        assert!(
            solve(&format!("{large} {flags}"))["states"].as_u64() <= Some(1),
            "{large}"
        );
    }
}

#[test]
fn checkpoints_of_version_1_open_and_bad_ones_are_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    let stored = |name: &str| fs::read(format!("{DATA}/records-1/{name}.checkpoint")).unwrap();
    let flags = format!("--threads 1 --checkpoint {}", quoted(&path));
    for (name, game) in [
        ("heaps", "nim 5 4 --value"),
        ("lines", "nim 3 2 2 --value"),
        ("sites", "domineering 3 4"),
        ("cells", "hex 2 3"),
    ] {
        fs::write(&path, stored(name)).unwrap();
        let (alone, helped) = (
            solve(&format!("{game} --threads 1")),
            solve(&format!("{game} {flags}")),
        );
        for field in ["outcome", "nimber"] {
            assert_eq!(helped[field], alone[field], "{game}");
        }
        assert!(
            helped["states"].as_u64() < alone["states"].as_u64(),
            "{game}"
        );
    }
    let good = stored("heaps");
    let changed = |place: usize| {
        let mut bytes = good.clone();
        bytes[place] ^= 2;
        bytes
    };
    for (bytes, game, message) in [
        (good.clone(), "nim 5 4 --flavor A", "other rules"),
        (good.clone(), "nim 5 4 --misere", "other rules"),
        (good.clone(), "nim 5 4 --budget 9", "other rules"),
        (
            good.clone(),
            "subtraction 5 4 --take 1,2",
            "\"game\" differs",
        ),
        (stored("sites"), "domineering 4 4", "\"rows\" differs"),
        (changed(good.len() / 2), "nim 5 4", "damaged"),
        (good[..good.len() - 9].to_vec(), "nim 5 4", "damaged"),
        (changed(15), "nim 5 4", "version 3"),
        (b"my thesis".to_vec(), "nim 5 4", "not a checkpoint"),
    ] {
        fs::write(&path, &bytes).unwrap();
        let run = run(&format!("solve {game} {flags}"), "");
        assert!(
            run.status == 2 && run.err.contains(message),
            "{game}: {}",
            run.err
        );
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}

#[test]
#[cfg(unix)]
fn a_search_survives_signals() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    let arguments =
        |game: &str| format!("solve {game} --value --json --checkpoint {}", quoted(&path));
    let saved_at = || fs::metadata(&path).and_then(|it| it.modified()).ok();
    let is_saving = || fs::read_dir(folder.path()).unwrap().count() > 1;
    // No run gets near the end of this search, and each is stopped some time after its first save.
    for (round, signal) in ["KILL", "INT", "KILL", "TERM", "KILL"]
        .into_iter()
        .enumerate()
    {
        let before = saved_at();
        let mut child = command(&arguments(&format!(
            "nim 24 24 --threads {}",
            1 + round % 2
        )));
        let mut child = child.stdout(Stdio::null()).spawn().unwrap();
        // The last is killed while it writes its next checkpoint, or just after.
        let mut wait_until = |is_time: &dyn Fn() -> bool| {
            while !is_time() {
                assert_eq!(child.try_wait().unwrap(), None);
                thread::sleep(Duration::from_millis(1));
            }
        };
        wait_until(&|| saved_at() != before);
        let first = saved_at();
        match round {
            4 => wait_until(&|| is_saving() || saved_at() != first),
            _ => thread::sleep(Duration::from_millis(37 * round as u64)),
        }
        let kill = format!("kill -{signal} {}", child.id());
        assert!(
            std::process::Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(
            child.wait().unwrap().code(),
            (signal != "KILL").then_some(3)
        );
    }
    let (resumed, alone) = (run(&arguments("nim 10 10"), ""), solve("nim 10 10 --value"));
    assert_eq!(resumed.lines()[0]["nimber"], alone["nimber"]);
    assert!(resumed.lines()[0]["states"].as_u64() < alone["states"].as_u64());
}
