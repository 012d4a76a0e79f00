//! The whole command works on this crate's game.

use std::{
    io::Write,
    process::{Command, Output, Stdio},
};

fn output(arguments: &str, input: &str) -> Output {
    let mut child = Command::new(env!("CARGO_BIN_EXE_toads-and-frogs"))
        .args(arguments.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    (child.stdin.take().unwrap().write_all(input.as_bytes())).unwrap();
    child.wait_with_output().unwrap()
}

/// The output of a run that must succeed.
fn run(arguments: &str, input: &str) -> String {
    let output = output(arguments, input);
    assert!(output.status.success(), "{arguments}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn solve() {
    let answer = run("solve toads 1 --gaps 1 --flavor classical --value", "");
    assert!(
        answer.contains("T.F") && answer.contains(" *\n"),
        "{answer}"
    );
}

#[test]
fn batch_and_check() {
    let instance = r#""game":"toads","toads":1,"gaps":1"#;
    let answer = run("batch --value -", &format!("{{{instance}}}"));
    assert!(answer.starts_with(r#"{"outcome":"N","value":"*","left_move":[0],"right_move":[2],"#));
    let checked = run(
        "check -",
        &answer.replacen('{', &format!("{{{instance},"), 1),
    );
    assert!(checked.starts_with("1 checked: 1 passed"), "{checked}");
}

#[test]
fn what_is_left_out_is_refused_with_the_name_of_its_feature() {
    let board = r#"{"game":"tangled","board":"k3"}"#;
    for (arguments, input, feature) in [
        ("tangled solve k3", "", "tangled"),
        ("solve tangled k3", "", "tangled"),
        ("batch -", board, "tangled"),
        ("check -", board, "tangled"),
        ("reduce --list", "", "reductions"),
        ("draw toads 1 1 --reduce double-lanes", "", "reductions"),
        ("grover", "", "grover"),
        ("solve toads 1 1 --engine grover", "", "grover"),
    ] {
        let output = output(arguments, input);
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(2), "{arguments}: {text}");
        let expected = format!("built without the feature `{feature}`");
        assert!(text.contains(&expected), "{arguments}: {text}");
    }
    assert!(!run("games", "").contains("tangled"));
}

#[test]
fn table() {
    let table = run("table toads 1 2 --flavor classical --value --csv", "");
    assert!(table.starts_with("toads,gaps,outcome,value\n0,0,P,0\n"));
    assert!(table.ends_with("1,1,N,*\n1,2,P,0\n"), "{table}");
}

#[test]
fn play() {
    let game = run("play toads 1 1", "0\nundo\nquit\n");
    for text in ["L . R", "Left plays 0", "Right plays 2", "0 is taken back"] {
        assert!(game.contains(text), "{text} is not in {game}");
    }
}

#[test]
fn draw_a_strategy() {
    let svg = run("draw toads 1 1 --strategy", "");
    assert!(
        svg.contains("How Left wins: toads") && svg.contains("cell-0-2"),
        "{svg}"
    );
}

#[test]
fn find_the_smallest_position_where_quantumness_matters() {
    let found = run("matters toads 3 3 --flavor A --smallest --json", "");
    let start = r#"{"found":true,"toads":1,"gaps":1,"matters":"strongly","#;
    assert!(found.starts_with(start), "{found}");
}
