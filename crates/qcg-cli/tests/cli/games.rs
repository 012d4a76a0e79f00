//! The fields and labels of each game.

use serde_json::{Value, json};

use crate::{run, solve};

fn answers(instances: &[Value], options: &str) -> Vec<Value> {
    let lines: Vec<_> = instances.iter().map(Value::to_string).collect();
    let run = run(&format!("batch {options} -"), lines.join("\n"));
    assert_eq!(run.status, 0, "{}{}", run.out, run.err);
    run.lines()
}

#[test]
fn known_answers() {
    for (arguments, field, expected) in [
        (
            "qbf 2 --clauses '1,2;1,-2' --flavor classical",
            "winner",
            json!("true"),
        ),
        (
            "qbf 2 --clauses '1,-2;-1,2' --flavor classical",
            "winner",
            json!("false"),
        ),
        ("qbf 2 --clauses '1|-2;-1|2'", "winner", json!("true")),
        (
            "qbf 2 --clauses '1,-2;-1,2' --ending Clause_Selector",
            "winner",
            json!("false"),
        ),
        (
            "qbf 2 --clauses '1,-2;-1,2' --moves '1|-1'",
            "winner",
            json!("true"),
        ),
        (
            "quantum-level 2 1 --clauses '1,-2;-1,2' --first false",
            "winner",
            json!("true"),
        ),
        (
            "quantum-level 2 1 --clauses '1,-2;-1,2'",
            "winner",
            json!("false"),
        ),
        (
            "avoid-true 3 --clauses '1,2;3' --flavor classical",
            "move",
            json!([3]),
        ),
        (
            "avoid-true 3 --clauses '1,2;3' --true 3",
            "outcome",
            json!("P"),
        ),
        (
            "brussels-sprouts 2 --flavor classical",
            "outcome",
            json!("P"),
        ),
        ("atropos 1", "outcome", json!("P")),
        (
            "hackenbush 3 --edges 0-1:blue,1-2:RED --flavor classical",
            "outcome",
            json!("L"),
        ),
        (
            "hackenbush 3 --edges 0-1:blue,0-2:red --cut 0",
            "right_move",
            json!([1]),
        ),
        (
            "bigraph-node-kayles 3 --edges 0-1 --left 0,2",
            "outcome",
            json!("L"),
        ),
        (
            "subtraction-matrix 1 01 110 --flavor classical --start 2",
            "outcome",
            json!("P"),
        ),
        (
            "explicit a --arcs a-b:1,b-c:1,a-c:2 --flavor classical",
            "move",
            json!([2]),
        ),
        (
            "explicit a --left a-b:x --right b-c:x",
            "outcome",
            json!("P"),
        ),
    ] {
        assert_eq!(solve(arguments)[field], expected, "{arguments}");
    }
}

#[test]
fn restricted_games_have_the_values_of_nim() {
    let two_heaps = json!([
        ["11", "01", "0"],
        ["11", "10", "1"],
        ["01", "00", "1"],
        ["10", "00", "0"]
    ]);
    let superposed = json!([{"heaps": [1, 1, 0, 1]}, {"heaps": [0, 1, 1, 0]}]);
    for flavor in ["A", "B", "C", "C'", "D"] {
        let pairs = [
            json!({"game": "boolean-nim", "realizations": superposed, "flavor": flavor}),
            json!({"game": "nim", "realizations": superposed, "flavor": flavor}),
            json!({"game": "trilean-nim", "heaps": [2, 2], "flavor": flavor}),
            json!({"game": "nim", "heaps": [2, 2], "flavor": flavor}),
            json!({"game": "subtraction-matrix", "rows": ["1", "11", "111", "1111"], "flavor": flavor}),
            json!({"game": "nim", "heaps": [4], "flavor": flavor}),
            json!({"game": "explicit", "start": 11, "arcs": two_heaps, "flavor": flavor}),
            json!({"game": "nim", "heaps": [1, 1], "flavor": flavor}),
        ];
        for pair in answers(&pairs, "--value").chunks(2) {
            assert!(pair[0]["nimber"].is_u64());
            assert_eq!(pair[0]["nimber"], pair[1]["nimber"], "{flavor}");
        }
    }
}

#[test]
fn every_label_in_an_answer_can_be_played() {
    let odd_names =
        r#"[["a","b","x y"],["b","c","p|q;"],["c","d",7],["d","e","<true>"],["e","f","8"]]"#;
    for game in [
        "qbf 2 --clauses '1;-2,1' --ending literal-selector --order free".to_owned(),
        "qbf 2 --clauses '2' --ending clause-selector".to_owned(),
        "qbf 3 --clauses '1,3' --ending ko".to_owned(),
        "quantum-level 1 1 --clauses 1".to_owned(),
        "atropos 2".to_owned(),
        "brussels-sprouts 1".to_owned(),
        "brussels-sprouts 2 --flavor classical".to_owned(),
        format!("explicit a --arcs '{odd_names}'"),
    ] {
        let line = solve(&format!("{game} --line"))["line"].clone();
        assert!(line[0].is_array(), "{game}");
        let end = solve(&format!("{game} --line --moves '{line}'"));
        assert_eq!(
            (&end["outcome"], &end["line"][0]),
            (&json!("P"), &Value::Null),
            "{game}"
        );
    }
    for game in [
        "qbf 2 --clauses 1 --ending literal-selector --moves '1; -2; pass; clause 0; 1'",
        "qbf 1 --clauses -1 --ending ko --moves 'ko -1'",
        "qbf 2 --clauses 1 --moves '⟨-1 | 1⟩; 2; end'",
        "brussels-sprouts 1 --moves '(0, 2); 1,0; 2,3'",
    ] {
        assert_eq!(solve(game)["outcome"], "P", "{game}");
    }
}

#[test]
fn faults_are_named() {
    for (arguments, cause) in [
        (
            "explicit a --arcs a-b:x,b-c:x --left c-b:y",
            r#"cycle: "b" → "c" → "b""#,
        ),
        ("explicit a --arcs a-b:x,a-c:x", r#"to both "b" and "c""#),
        (
            "explicit strat --arcs start-b:x",
            r#"did you mean "start"?"#,
        ),
        (
            "explicit one --positions one,none --arcs one-nnoe:x",
            r#"did you mean "none"?"#,
        ),
        ("explicit a --arcs a-b", "an arc [from, to, label]"),
        ("qbf 2 --clauses 1,3", "the literal 3"),
        ("qbf 2 --clauses 4294967297", "a literal"),
        (
            "qbf 2 --clauses 1 --ending fantom",
            r#"did you mean "phantom"?"#,
        ),
        ("qbf 2 --clauses 1 --moves 2", "the opponent's"),
        ("qbf 99999999999 --clauses 1", "too large"),
        (
            "quantum-level 99999999999 99999999999 --clauses 1",
            "too large",
        ),
        ("quantum-level 0 1 --clauses 1", "at least one block"),
        ("avoid-true 2 --clauses 1,-2", "no negated variable"),
        ("avoid-true 2 --clauses 1 --true 0", "counted from 1"),
        ("boolean-nim 1 2", "heap 1 has 2 objects"),
        ("trilean-nim 3", "heap 0 has 3 objects"),
        ("hackenbush 2 --edges 0-1:bleu", r#"did you mean "blue"?"#),
        ("hackenbush 2 --edges 0-1:red --moves 0", "edge 0 is red"),
        ("atropos 1001", "from 1 to 1000"),
        ("atropos 1 --moves 1,1,1,0", "triangle of three colours"),
        ("brussels-sprouts 2 --moves 0,4,1", "no choice of sides"),
        (
            "bigraph-node-kayles 2 --left 0 --moves 1",
            "the other player",
        ),
        ("subtraction-matrix 1 1", "triangular"),
        ("subtraction-matrix 1 --start 2", "cannot be 2 stones"),
    ] {
        let run = run(&format!("solve {arguments}"), "");
        assert_eq!(run.status, 2, "{arguments}");
        assert!(run.err.contains(cause), "{arguments}: {}", run.err);
    }
}
