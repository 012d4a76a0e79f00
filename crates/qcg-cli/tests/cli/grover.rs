//! `qcg grover` and `--engine grover`.

use std::fs;

use crate::{run, solve};

fn table(arguments: &str) -> Vec<Vec<String>> {
    let run = run(&format!("grover {arguments}"), "");
    assert_eq!((run.status, &*run.err), (0, ""), "{arguments}");
    let rows = run.out.lines().skip(1);
    rows.map(|row| row.split(',').map(str::to_owned).collect())
        .collect()
}

#[test]
fn the_experiment_writes_a_table_and_a_plot() {
    let folder = tempfile::tempdir().unwrap();
    let [csv, svg] = ["a.csv", "a.svg"].map(|name| folder.path().join(name));
    let arguments = "grover --max 100 --runs 3";
    let files = format!("--csv '{}' --svg '{}'", csv.display(), svg.display());
    let summary = run(&format!("{arguments} --threads 2 {files}"), "");
    assert!(
        summary.status == 0 && summary.out.contains("whole-matrix    1.98"),
        "{}",
        summary.out
    );

    let [csv, svg] = [csv, svg].map(|path| fs::read_to_string(path).unwrap());
    assert_eq!(csv, run(&format!("{arguments} --threads 1"), "").out);
    assert_eq!(csv.lines().count(), 1 + 4 * 7);
    assert!(csv.contains("\nhard,100,whole-matrix,3,5050.00,0.00,0,0,0,\n"));
    assert!(svg.ends_with("</svg>\n") && !svg.contains("NaN") && !svg.contains("inf"));
    // Seven lines of queries, three of errors, and seven in the legend.
    assert_eq!(svg.matches("<polyline").count(), 17);
}

#[test]
fn the_error_rate_follows_the_repetitions() {
    let rate = |setting: &str| -> f64 {
        table(&format!("--sizes 256 --algorithms grover-losers {setting}"))[0][6]
            .parse()
            .unwrap()
    };
    assert!(rate("--repeats 0") > 0.2);
    assert_eq!(rate("--error 1e-6 --backend state-vector"), 0.0);
}

#[test]
fn a_limit_keeps_the_finished_sizes() {
    let run = run("grover --sizes 16,1000000 --runs 1 --timeout 1", "");
    assert_eq!((run.status, run.out.lines().count()), (3, 8));
}

#[test]
fn circuits_come_with_their_probabilities() {
    let answer = run("grover circuit --items 4 --marked 2 --json", "")
        .lines()
        .remove(0);
    assert_eq!(answer["iterations"], 1);
    assert!(answer["probabilities"][2].as_f64().unwrap() > 1.0 - 1e-12);
    let plain = run("grover circuit --items 4 --marked 2", "").out;
    assert!(plain.starts_with("OPENQASM 2.0;") && answer["qasm"] == plain.trim_end());

    let row = run("grover circuit --stones 20 --family random --json", "")
        .lines()
        .remove(0);
    assert_eq!(row["probabilities"].as_array().unwrap().len(), 20);
}

#[test]
fn bad_settings_are_explained() {
    for (arguments, cause) in [
        ("--error 0", "must be above 0"),
        ("--timeout 0", "positive number"),
        ("--sizes 0", "0 is not in 1.."),
        ("--algorithms shor", "is none of whole-matrix"),
        ("--family easy", "random, balanced or hard"),
        ("--svg .", "error: .: "),
        (
            "--backend state-vector --sizes 16777216 --memory 64",
            "needs 128 MB",
        ),
        ("circuit", "--items"),
        ("circuit --items 4 --marked 4", "the items are 0 to 3"),
    ] {
        let run = run(&format!("grover {arguments}"), "");
        assert!(
            run.status == 2 && run.out.is_empty() && run.err.contains(cause),
            "{arguments}: {}",
            run.err
        );
    }
}

#[test]
fn the_engine_solves_a_lift_and_counts_queries() {
    let answer = solve("nim 3 3 --value --engine grover");
    assert_eq!(
        (answer["outcome"].as_str(), answer["nimber"].as_u64()),
        (Some("N"), Some(4))
    );
    assert!(answer["queries"].as_u64().unwrap() > 0);
}
