//! The vectors hold, and files that earlier releases wrote still open.
//!
//! Everything in `tests/data/format-1` was written by commit 1e96103, and everything in
//! `tests/data/records-1` by commit 888183f. Never write them again.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde_json::Value;

use crate::{quoted, run, solve};

fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/data")
        .join(name)
}

fn all_pass(flags: &str, file: &Path) {
    let count = fs::read_to_string(file).unwrap().lines().count();
    let run = run(&format!("check {flags} {}", quoted(file)), "");
    let summary = format!("{count} checked: {count} passed");
    assert!(
        run.status == 0 && run.out.contains(&summary),
        "{}: {}{}",
        file.display(),
        run.out,
        run.err
    );
}

#[test]
fn every_vector_passes() {
    let files = Vec::from_iter(fs::read_dir(data("vectors")).unwrap());
    assert!(files.len() >= 6);
    for file in files {
        all_pass("", &file.unwrap().path());
    }
}

#[test]
fn the_literal_engine_passes_the_vectors_of_the_lift() {
    all_pass("--engine literal", &data("vectors/lift.jsonl"));
}

#[test]
fn annealed_scores_that_name_no_schedule_pass_under_either_fit() {
    let vectors = fs::read_to_string(data("vectors/tangled.jsonl")).unwrap();
    let named = vectors.lines().filter(|line| line.contains("fit-1"));
    let mut lines = Vec::from_iter(named.map(|line| line.parse::<Value>().unwrap()));
    lines.retain(|line| line["vertices"].as_u64() <= Some(7));
    for (schedule, status) in [(Value::Null, 0), ("fit-2".into(), 1)] {
        (lines.iter_mut()).for_each(|line| line["schedule"] = schedule.clone());
        let text = String::from_iter(lines.iter().map(|line| format!("{line}\n")));
        assert_eq!(run("check -", text).status, status, "{schedule}");
    }
}

fn released_answers() -> String {
    fs::read_to_string(data("format-1/answers.jsonl")).unwrap()
}

/// The fields of an answer that no change of engine may alter.
fn lasting(answer: &Value) -> [&Value; 5] {
    ["outcome", "nimber", "value", "winner", "score"].map(|field| &answer[field])
}

#[test]
fn a_released_answer_file_resumes() {
    let (released, folder) = (released_answers(), tempfile::tempdir().unwrap());
    let output = folder.path().join("answers.jsonl");
    let batch = format!(
        "batch --value --resume --output {} {}",
        quoted(&output),
        quoted(&data("format-1/instances.jsonl"))
    );
    // The whole file, a torn one, and none.
    for kept in [released.len(), released.len() / 2, 0] {
        let kept = &released.as_bytes()[..kept];
        fs::write(&output, kept).unwrap();
        let run = run(&batch, "");
        assert_eq!(run.status, 0, "{}", run.err);
        let written = fs::read_to_string(&output).unwrap();
        let whole_lines = kept.iter().rposition(|&byte| byte == b'\n').unwrap_or(0);
        assert!(written.as_bytes().starts_with(&kept[..whole_lines]));
        assert_eq!(written.lines().count(), released.lines().count());
        for (new, old) in written.lines().zip(released.lines()) {
            let [new, old] = [new, old].map(|line| line.parse::<Value>().unwrap());
            assert_eq!((&new["key"], lasting(&new)), (&old["key"], lasting(&old)));
        }
    }
}

#[test]
fn released_saved_games_open() {
    let mut opened = 0;
    for line in released_answers().lines() {
        let released: Value = line.parse().unwrap();
        let Some(name) = released["id"].as_str() else {
            continue;
        };
        let file = quoted(&data(&format!("format-1/saved/{name}.json")));
        assert_eq!(
            lasting(&solve(&format!("{file} --value"))),
            lasting(&released),
            "{name}"
        );
        let played = run(&format!("play {file} --as both"), "quit\n");
        assert_eq!((played.status, &*played.err), (0, ""), "{name}");
        opened += 1;
    }
    assert_eq!(
        opened,
        fs::read_dir(data("format-1/saved")).unwrap().count()
    );
}

#[test]
fn released_proofs_verify() {
    for (name, claim) in [
        ("nim", "nimber 4"),
        ("partizan", "outcome N"),
        ("long", "outcome N"),
    ] {
        let file = quoted(&data(&format!("records-1/{name}.proof")));
        let run = run(&format!("verify {file}"), "");
        assert!(run.out.contains(&format!("holds: {claim}")), "{name}");
    }
}

#[test]
fn released_tables_resume() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table.jsonl");
    for (name, table) in [
        ("nimbers", "nim 2 2"),
        ("values", "domineering 2 3"),
        ("stopped", "nim 3 3"),
    ] {
        let released = fs::read_to_string(data(&format!("records-1/{name}.jsonl"))).unwrap();
        fs::write(&path, &released).unwrap();
        let table = format!("table {table} --value --format text");
        let resumed = run(&format!("{table} --resume --output {}", quoted(&path)), "");
        assert_eq!((resumed.status, resumed.out), (0, run(&table, "").out));
        let written = fs::read_to_string(&path).unwrap();
        assert_eq!(written.lines().count(), released.lines().count());
        for (new, old) in written.lines().zip(released.lines()) {
            assert!(!new.contains("unknown") && (new == old || old.contains("unknown")));
        }
    }
}

#[test]
fn released_checkpoints_save_their_work_and_go_on_doing_so() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    for (name, game) in [
        ("heaps", "nim 5 4 --value"),
        ("one-heap", "nim 9 0 --value --flavor A"),
        ("lines", "nim 3 2 2 --value"),
        ("lazy", "clobber 2 4"),
        ("budgets", "nim 4 3 2 --budget 2,1 --misere --flavor B"),
        ("mixed", "nim 3 3 2"),
        ("mixed", "nim 4 4 --value"),
        ("sites", "domineering 3 4"),
        ("cells", "hex 2 3"),
    ] {
        fs::copy(data(&format!("records-1/{name}.checkpoint")), &path).unwrap();
        let alone = solve(&format!("{game} --threads 1"));
        for _ in 0..2 {
            let helped = solve(&format!("{game} --checkpoint {}", quoted(&path)));
            assert_eq!(lasting(&helped), lasting(&alone), "{game}");
            assert!(helped["states"].as_u64() <= Some(2), "{game}: {helped}");
        }
    }
}

#[test]
fn the_help_still_shows_every_released_flag() {
    let released = fs::read_to_string(data("records-1/flags.txt")).unwrap();
    for (command, flags) in released.lines().map(|it| it.split_once(':').unwrap()) {
        let help = run(&format!("{command} --help"), "");
        assert_eq!(help.status, 0, "{command}");
        let shown = Vec::from_iter(
            help.out
                .split(|it: char| it != '-' && !it.is_alphanumeric()),
        );
        for flag in flags.split_whitespace() {
            assert!(shown.contains(&flag), "{command} {flag}");
        }
    }
}
