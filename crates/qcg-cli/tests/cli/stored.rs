//! The vectors hold, and files that earlier releases wrote still open.
//!
//! Everything in `tests/data/format-1` was written by commit 1e96103. Never write it again.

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
