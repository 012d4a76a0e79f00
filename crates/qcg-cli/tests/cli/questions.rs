//! Values, realizability, quantumness and the polynomial-space engine.

use serde_json::{Value, json};

use crate::{run, solve};

fn answer(arguments: &str) -> Value {
    let run = run(&format!("{arguments} --json"), "");
    assert_eq!((run.status, &*run.err), (0, ""), "{arguments}");
    run.lines().remove(0)
}

#[test]
fn value_is_the_canonical_form_of_a_partizan_game() {
    assert_eq!(
        solve("domineering 2 3 --flavor classical --value")["value"],
        "{2|-1/2}"
    );
    for engine in ["auto", "literal"] {
        assert_eq!(
            solve(&format!("domineering 3 3 --value --engine {engine}"))["value"],
            "{1|-1}"
        );
    }
    for other in [
        "domineering 2 3",
        "domineering 2 3 --value --misere",
        "nim 2 2 --value",
    ] {
        assert_eq!(solve(other).get("value"), None, "{other}");
    }
}

#[test]
fn check_compares_values_and_not_their_spelling() {
    let status =
        |fields: &str| run("check -", format!(r#"{{"flavor":"classical",{fields}}}"#)).status;
    let board = r#""game":"domineering","rows":2,"columns":2,"value""#;
    for (value, expected) in [
        (r#""±1""#, 0),
        (r#""{ 0, 1 | -1 }""#, 0),
        (r#""{1|0}""#, 1),
        ("0", 1),
        (r#""{1|""#, 2),
    ] {
        assert_eq!(status(&format!("{board}:{value}")), expected, "{value}");
    }
    assert_eq!(status(r#""game":"nim","heaps":[2],"value":"{0,*|0,*}""#), 0);
    assert_eq!(
        status(r#""game":"nim","heaps":[2],"misere":true,"value":"*2""#),
        2
    );
}

#[test]
fn the_winner_depends_on_whose_turn_it_is() {
    let qbf = r#""game":"qbf","variables":2,"clauses":[[1]],"order":"fixed","ending":"phantom","flavor":"classical""#;
    for (rest, status) in [
        (r#""winner":"true""#, 0),
        (r#""moves":[[1]],"winner":true"#, 0),
        (r#""moves":[[-1]],"winner":"true""#, 1),
        (r#""winner":"left""#, 2),
    ] {
        assert_eq!(
            run("check -", format!("{{{qbf},{rest}}}")).status,
            status,
            "{rest}"
        );
    }
}

#[test]
fn the_calculator_simplifies_and_compares() {
    let run_value = |arguments: &str, input| run(&format!("value {arguments}"), input);
    assert_eq!(
        run_value("-1/2 '{3|1} + ^'", "").out,
        "-1/2  outcome R  temperature -1/2  mean -1/2\n{3^|1^}  outcome L  temperature 1  mean 2\n"
    );
    assert_eq!(answer("value -v")["value"], "^");
    for (pair, relation) in [
        ("^ '*'", "||"),
        ("^2 '*'", ">"),
        ("-1 ±1/2", "<"),
        ("'{0|1}' 1/2", "="),
    ] {
        assert_eq!(
            answer(&format!("value --compare {pair}"))["relation"],
            relation
        );
    }
    let read = run_value("--json -", "\u{feff}*+*\r\n\r\n{1|\r\n2\r\n");
    assert_eq!((read.status, read.lines().len()), (2, 3));
    assert!(read.err.contains("<stdin>:3: column 4"), "{}", read.err);
}

#[test]
fn classical_nim_is_instant_at_any_size() {
    let found = solve("nim 1000000000000 5 --flavor classical --value");
    assert_eq!(found["nimber"], 1_000_000_000_005u64);
    assert_eq!(found["move"], json!([[0, 999_999_999_995u64]]));
}

#[test]
fn realize_gives_the_choices() {
    let nim = "realize nim 3 3 --moves '0,1 | 1,1; 0,2 | 1,2'";
    assert_eq!(
        answer(&format!(r#"{nim} --target '{{"heaps":[2,1]}}'"#)),
        json!({"realizable": true, "choices": [[[0, 1]], [[1, 2]]]})
    );
    assert_eq!(
        answer(&format!("{nim} --target-moves '0,1; 1,1'")),
        json!({"realizable": false})
    );
    let named = r#"'{"game":"node-kayles","vertices":3,"names":["a","b","c"],"edges":[[0,1]],
        "realizations":[{"removed":[2]},{}],"moves":[["a","c"]]}'"#;
    assert_eq!(
        answer(&format!("realize {named} --target-moves c")),
        json!({"realizable": true, "start": 1, "choices": [["c"]]})
    );
    assert_eq!(run(&format!("{nim} --target-moves 0,4"), "").status, 2);
}

/// Thirty quantum moves on sixty heaps leave 2³⁰ realizations.
#[test]
fn a_start_of_a_billion_realizations_is_never_listed() {
    let pairs = Vec::from_iter((0..30).map(|i| format!("{},1|{},1", 2 * i, 2 * i + 1))).join(";");
    let evens = Vec::from_iter((0..30).map(|i| format!("{},1", 2 * i))).join(";");
    let nim = format!("nim {} --memory 200 --moves '{pairs}", "1 ".repeat(60));
    assert_eq!(
        answer(&format!("realize {nim}' --target-moves '{evens}'"))["realizable"],
        true
    );
    let stopped = run(
        &format!("solve {nim}' --engine polyspace --timeout 0.5"),
        "",
    );
    assert!(
        stopped.status == 3 && stopped.out.contains("time limit"),
        "{}",
        stopped.out
    );
}

#[test]
fn moves_from_a_large_superposition_are_still_judged() {
    let edges = Vec::from_iter((0..14).map(|i| format!("{}-{}", 2 * i, 2 * i + 1))).join(",");
    let pairs = Vec::from_iter((0..14).map(|i| format!("{}|{}", 2 * i, 2 * i + 1))).join(";");
    for engine in ["literal", "polyspace"] {
        let snort =
            format!("snort 28 --edges {edges} --flavor C --engine {engine} --moves '{pairs}");
        let refused = run(&format!("solve {snort};0'"), "");
        assert!(
            refused.status == 2 && refused.err.contains("item 14"),
            "{}",
            refused.err
        );
        assert!(
            refused.err.contains("legal in every realization"),
            "{}",
            refused.err
        );
    }
}

#[test]
fn polyspace_gives_lines_and_refuses_a_bound() {
    let found = solve("nim 2 2 --engine polyspace --value --line");
    assert_eq!(
        (&found["nimber"], &found["engine"]),
        (&json!(1), &json!("polyspace"))
    );
    let line = json!({"game": "nim", "heaps": [2, 2], "line": found["line"]});
    assert_eq!(run("check -", line.to_string()).status, 0);
    assert_eq!(
        run("solve nim 2 2 --engine polyspace --max-realizations 2", "").status,
        2
    );
}

#[test]
fn matters_gives_the_verdict_and_its_witness() {
    assert_eq!(answer("matters nim 1 2")["matters"], "not at all");
    let strong = answer("matters nim 2 2");
    assert_eq!(strong["matters"], "strongly");
    assert_eq!(strong["witness"]["quantum_move"], json!([[0, 1], [1, 1]]));
    let weak = answer("matters nim 4 2");
    assert_eq!(weak["matters"], "weakly");
    assert_eq!(
        weak["witness"],
        json!({"line": [], "classical_moves": [[[0, 2]]], "quantum_move": [[0, 1]]})
    );
    for bad in ["--flavor classical", "--moves '0,1|1,1'"] {
        assert_eq!(run(&format!("matters nim 2 2 {bad}"), "").status, 2);
    }
}

#[test]
fn matters_searches_a_family() {
    assert_eq!(answer("matters nim 5 5 --smallest")["heaps"], json!([2, 2]));
    assert_eq!(
        answer("matters nim 5 5 --smallest=weakly")["heaps"],
        json!([2, 4])
    );
    assert_eq!(
        answer("matters nim 1 2 1 --smallest=strongly --budget 0"),
        json!({"found": false, "searched": 12})
    );
    // Flavour A has no move on a single vertex.
    let stream = |flags| {
        run(
            &format!("matters node-kayles --graph - --flavor A --json {flags}"),
            "A_\n@\nBw\n",
        )
    };
    assert_eq!(stream("").lines().len(), 3);
    let first = stream("--smallest=strongly").lines();
    assert_eq!((first.len(), &first[0]["graph"]), (1, &json!("@")));
}
