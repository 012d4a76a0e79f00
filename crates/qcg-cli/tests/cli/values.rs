//! What `qcg value` can say of a value.

use serde_json::{Value, json};

use crate::run;

fn answer(arguments: &str) -> Value {
    let run = run(&format!("value --json {arguments}"), "");
    assert_eq!((run.status, &*run.err), (0, ""), "{arguments}");
    run.lines().remove(0)
}

#[test]
fn every_detail_is_reported() {
    assert_eq!(
        answer("'{4^|2*||0}' --all --short"),
        json!({
            "value": "{4^|2*||0}", "outcome": "N", "temperature": "3/2", "mean": "3/2",
            "left_stop": "2", "right_stop": "0", "birthday": 8, "reduced": "{4|2||0}",
            "atomic_weight": null,
            "left_wall": [["0", "2"], ["1", "2"], ["3/2", "3/2"]],
            "right_wall": [["0", "0"], ["3/2", "3/2"]],
        })
    );
    assert_eq!(answer("--atomic-weight '{^2|v2}'")["atomic_weight"], "*");
    assert_eq!(
        run("value -1/2 --stops --thermograph", "").out,
        "-1/2  outcome R  temperature -1/2  mean -1/2  left stop -1/2  right stop -1/2  \
         left wall (0, -1/2)  right wall (0, -1/2)\n"
    );
}

#[test]
fn values_are_cooled_and_heated() {
    for (arguments, value) in [
        ("--cool 1 '{3|-1}'", "{2|0}"),
        ("'{3|-1}' --cool 2", "1*"),
        ("'{3|-1}' --cool 2.5", "1"),
        ("--cool -3/8 1/4", "{3/8|1/8}"),
        ("'2x(1/2:1/4)'", "9/8"),
        ("--heat 1 '*' --short", "±1"),
        ("-1* --heat '1*'", "{*|-2*}"),
        ("--cool 1 --heat 1 '{2|0}' --latex", r"\{2\mid 0\}"),
    ] {
        assert_eq!(answer(arguments)["value"], value, "{arguments}");
    }
    for arguments in [
        "--cool -1 ±1",
        "--cool '*' ±1",
        "±1 --heat '{'",
        "--compare --stops 1 2",
        "1 --json --format svg",
        "1 -o thermograph.png",
    ] {
        let run = run(&format!("value {arguments}"), "");
        assert_eq!((run.status, &*run.out), (2, ""), "{arguments}");
    }
}

#[test]
fn printed_forms_and_answers_are_read_from_lines() {
    let forms = [
        "Tiny(3)",
        "Miny(1/2)",
        "1Tiny(2)",
        "^[3]",
        "^<2>",
        "1/2v[2]*",
    ];
    let mut input = forms.join("\n") + "\n+-{2,2*}\n";
    for game in ["domineering 2 2", "nim 3 3"] {
        input += &run(&format!("solve {game} --value --json"), "").out;
    }
    input += "5+-2\n{\"outcome\":\"N\"}\n";
    let read = run("value --short --json -", input);
    let values = Vec::from_iter(
        read.lines()
            .iter()
            .filter_map(|it| it.get("value").cloned()),
    );
    assert_eq!(values[..6], forms);
    assert_eq!(values[6..], ["±(2,2*)", "±1", "*4"]);
    assert!(
        read.status == 2 && read.err.contains(":10: column 2"),
        "{}",
        read.err
    );
    assert!(read.err.contains(":11: this line has no"), "{}", read.err);
}

#[test]
fn a_thermograph_is_drawn_with_its_corners() {
    for (value, labels) in [
        ("{4|2||0}", &["{4|2||0}", "3/2", "2", "1", "0"][..]),
        ("7^", &["7↑", "7", "0"]),
        ("1000000000000 ± 1/1048576", &["1/1048576"]),
    ] {
        let svg = run(&format!("value '{value}' --format svg"), "").out;
        assert!(!svg.contains("NaN"), "{svg}");
        for label in labels {
            assert!(svg.contains(&format!(">{label}</text>")), "{label}: {svg}");
        }
    }
}

#[test]
fn the_notation_of_books_is_read() {
    for (book, plain) in [
        ("2¾", "11/4"),
        ("-½↑", "-1/2^"),
        ("{-2 1/4|-3 ½}", "{-9/4|-7/2}"),
        ("↓³*", "v<3>*"),
        ("↑¹²", "^<12>"),
        ("{3|·}", "4"),
        ("{∅|∅}", "0"),
        ("{2|0}*2", "{2*2|*2}"),
        ("1 + {2|0}↓", "{3v|1v}"),
    ] {
        assert_eq!(
            answer(&format!("-- '{book}'")),
            answer(&format!("-- '{plain}'")),
            "{book}"
        );
    }
    for unclear in ["1 3/2", "1 1", "1 1/3", "↑⁰", "{·1|0}", "-{2|0}↑", "(2)*3"] {
        assert_eq!(run("value -", unclear).status, 2, "{unclear}");
    }
}
