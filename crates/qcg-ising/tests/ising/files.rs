//! Schedules and sample sets as text.

use qcg_ising::{
    Model, Schedule,
    ocean::{Energies, ReadError, read_checked_samples, read_samples, write_model},
};
use serde_json::{Value, json};

#[test]
fn a_schedule_reads_the_same_however_it_was_saved() {
    let wanted = Schedule::new([[0.0, 2.5, 0.0], [1.0, 0.0, 4.0]]);
    for text in [
        "0,2.5,0\n1,0,4",
        "\u{feff}s,A,B\r\n\r\n0, 2.5, 0\r\n# note\r\n1,0,4 # end\r\n,,\r\n",
        "s;A;B\r0;2,5;0\r1;0;4;\r",
        "0\t2.5\t0\n1\t0\t4e0\n",
        "  0  2.5  0\n  1  0  4\n",
        "Exported in 2024\n\"s\",\"A(s) (GHz)\",\"B(s) (GHz)\",C\n\"0\",\"2,5\",0,7\n1,0,4,8\n",
        "# from NumPy\n# s B(MHz) A\n0 0 2.5\n1 4000 0\n",
        "# s,B,A\ns,A,B\n0,2.5,0\n1,0,4\n",
        "B (GHz),S,a\n0,0,2.5\n4,1,0\n",
        "s,A (MHz),B [kHz]\n0,2500,0\n1,0,4e6\n",
        "s,A,B\n,MHz,Hz\n0,2500,0\n1,0,4e9\n",
    ] {
        assert_eq!(Schedule::from_csv(text), wanted, "{text:?}");
    }
}

#[test]
fn a_bad_schedule_is_refused_with_its_line() {
    for (text, message) in [
        ("", "at least two rows"),
        ("s,A,B\n0,1,0", "at least two rows"),
        ("s,A,B\n1,0,4\n0,2,0", "line 3: the schedule runs backwards"),
        ("0,2,0\n0,1,1\n1,0,4", "line 2: the schedule runs backwards"),
        ("0,0.1,4\n1,2,0.1", "are A and B swapped?"),
        ("0,0,1\n1,0,2", "A must be above 0"),
        ("0,2,0\n1,NaN,4", "line 2: A is NaN"),
        ("0,2,0\n1,0,inf", "line 2: B is inf"),
        ("0,2,0\n100,0,4", "line 2: s is 100"),
        ("0,2,0\n\n1,x,4", "line 3: expected a number for A"),
        ("x,2,0\n0.5,1,1\n1,0,4", "line 1: expected a number for s"),
        ("0,2,5,0\n1,0,4", "line 1: expected 3 columns, found 4"),
        (
            "s,A,B\n#DIV/0!,2,0\n0.5,1,1\n1,0,4",
            "line 2: expected a number for s",
        ),
        ("0,2,0\n1,0", "line 2: expected 3 columns, found 2"),
        ("s,A (J),B (J)\n0,2,0\n1,0,4", "line 1: A is in J"),
        ("time,x,y\n0,2,0\n1,0,4", "line 1: the header"),
    ] {
        let error = Schedule::from_csv(text).unwrap_err().to_string();
        assert!(error.contains(message), "{text:?}: {error}");
    }
}

#[test]
fn a_table_is_scaled_and_cut_only_when_asked() {
    let text = "s,A(s) (GHz),B(s) (GHz)\n0,8,0\n0.5,4,2\n1,0,8\n";
    assert!(Schedule::has_dwave_header(text) && !Schedule::has_dwave_header("s,A,B\n0,8,0\n1,0,8"));
    let table = Schedule::from_csv(text).unwrap();
    assert_eq!(table.at(0.5), (4.0, 2.0));
    assert_eq!(table.as_dwave().at(0.5), (2.0, 1.0));
    assert_eq!(table.as_makers().at(0.5), (1.0, 1.0));
    let cut = table.between(0.25, 0.75).unwrap();
    assert_eq!(
        cut.rows(),
        [[0.25, 6.0, 1.0], [0.5, 4.0, 2.0], [0.75, 2.0, 5.0]]
    );
    assert!(cut.between(0.0, 0.5).is_err() && table.between(0.5, 0.5).is_err());
    let (fit, part) = (
        Schedule::default(),
        Schedule::default().between(0.1, 0.6).unwrap(),
    );
    assert!((part.range().1 - 0.6).abs() < 1e-12 && (part.at(0.3).0 - fit.at(0.3).0).abs() < 1e-6);
}

fn model() -> Model {
    let model = Model::new(3, [(0, 1, 1.0), (2, 1, -1.0)]).unwrap();
    model.with_fields([(0, 0.5)]).unwrap()
}

#[test]
fn a_model_is_written_in_dimods_fields() {
    let written: Value = write_model(&model()).parse().unwrap();
    assert_eq!(written["linear_biases"], json!([0.5, 0.0, 0.0]));
    assert_eq!(written["quadratic_head"], json!([0, 1]));
    assert_eq!(written["quadratic_tail"], json!([1, 2]));
    assert_eq!(written["quadratic_biases"], json!([1.0, -1.0]));
}

/// Three reads of (−1, +1, +1) and one of (+1, +1, +1), with the columns in reverse.
fn sample_set(data: Value, packed: bool, vartype: &str) -> Value {
    json!({
        "sample_data": {"data": data},
        "sample_packed": packed,
        "vectors": {"energy": {"data": [-2.5, 0.5]}, "num_occurrences": {"data": [3, 1.0]}},
        "variable_labels": [2, 1.0, 0],
        "variable_type": vartype,
    })
}

#[test]
fn samples_are_read_packed_or_not() {
    for file in [
        sample_set(json!([[3], [7]]), true, "SPIN"),
        sample_set(json!([[1, 1, -1], [1, 1, 1]]), false, "SPIN"),
        sample_set(json!([[1, 1, 0], [1, 1, 1]]), false, "BINARY"),
        sample_set(
            json!([[true, true, false], [true, true, true]]),
            false,
            "BINARY",
        ),
    ] {
        let samples = read_samples(&file.to_string(), &model()).unwrap();
        let first = samples.estimate(|z| z.spin(0).into());
        assert_eq!(
            (samples.reads(), first.mean, first.standard_error),
            (Some(4), -0.5, 0.5)
        );
    }
}

#[test]
fn energies_may_have_an_offset_or_a_scale_or_come_from_rotors() {
    // In the model these have the energies -2.5, -1.5, 0.5 and -2.5.
    let read = |energies: [f64; 4]| {
        let mut file = sample_set(json!([[3], [4], [7], [3]]), true, "SPIN");
        file["vectors"] =
            json!({"energy": {"data": energies}, "num_occurrences": {"data": [1, 1, 1, 1]}});
        read_checked_samples(&file.to_string(), &model())
            .ok()
            .map(|found| found.1)
    };
    assert_eq!(read([-2.5, -1.5, 0.5, -2.5]), Some(Energies::Confirmed));
    assert_eq!(read([0.0, 2.0, 6.0, 0.0]), Some(Energies::Confirmed));
    assert_eq!(
        read([-2.31, -1.12, 0.27, -1.98]),
        Some(Energies::Unconfirmed)
    );
    assert_eq!(read([0.0, 4.0, 6.0, 0.0]), None);
    assert_eq!(read([-2.5; 4]), None);
}

#[test]
fn bad_samples_are_refused() {
    let spoilt = |pointer: &str, value: Value| {
        let mut file = sample_set(json!([[1, 1, -1], [1, 1, 1]]), false, "SPIN");
        *file.pointer_mut(pointer).unwrap() = value;
        read_samples(&file.to_string(), &model()).unwrap_err()
    };
    for labels in [
        json!([0, 1]),
        json!([0, 1, 1]),
        json!([1, 2, 3]),
        json!(["a", "b", "c"]),
    ] {
        assert!(matches!(
            spoilt("/variable_labels", labels),
            ReadError::Labels(3)
        ));
    }
    assert!(matches!(
        spoilt("/sample_data/data/1/0", json!(0)),
        ReadError::Sample(1)
    ));
    assert!(matches!(
        spoilt("/sample_data/data/0", json!([1])),
        ReadError::Sample(0)
    ));
    assert!(matches!(
        spoilt("/vectors/energy/data/1", json!(-4)),
        ReadError::Energy { row: 1, .. }
    ));
    assert!(matches!(
        spoilt("/vectors/energy/data", json!([])),
        ReadError::Length(_)
    ));
    assert!(matches!(
        spoilt("/vectors/num_occurrences/data", json!([0, 0])),
        ReadError::Empty
    ));
    assert!(matches!(
        spoilt("/vectors/num_occurrences/data/0", json!(0.5)),
        ReadError::Occurrences
    ));
    assert!(matches!(
        spoilt("/variable_type", json!("INTEGER")),
        ReadError::Format(_)
    ));
}
