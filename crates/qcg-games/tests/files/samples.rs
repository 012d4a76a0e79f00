//! Files that other projects publish. They belong to their authors, so they are kept beside the
//! repository, and the tests run only with `--ignored`.

use std::{fs, path::Path};

use qcg_games::io::{FormulaFile, GraphReader};

use crate::as_saved;

/// The sample as it is and as people save it.
fn versions(name: &str) -> Vec<(&'static str, Vec<u8>)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/samples");
    let text = fs::read_to_string(folder.join(name)).unwrap();
    let mut versions = as_saved(&text);
    if !name.ends_with(".g6") {
        versions.push(("upper case", text.to_uppercase().into()));
    }
    versions
}

#[test]
#[ignore = "needs other projects' files"]
fn graphs() {
    for (name, graphs, vertices, edges, warnings) in [
        ("myciel3.col", 1, 11, 20, 0),
        ("karate.edgelist", 1, 34, 77, 0),
        ("g05_60.0", 1, 60, 885, 0),
        ("sampleMaxCut.txt", 1, 3, 2, 0),
        ("Petersen.dot", 1, 10, 15, 0),
        ("fsm.dot", 1, 9, 14, 0),
        ("sample-geng-header.g6", 21, 5, 4, 0),
    ] {
        for (how, saved) in versions(name) {
            let all = GraphReader::new()
                .weighted(true)
                .read_all(saved)
                .expect(how);
            let first = &all[0];
            assert_eq!(
                (
                    all.len(),
                    first.vertices(),
                    first.edges().len(),
                    first.warnings().len()
                ),
                (graphs, vertices, edges, warnings),
                "{name}, {how}"
            );
        }
    }
}

#[test]
#[ignore = "needs other projects' files"]
fn formulas() {
    for (name, variables, clauses, warnings) in [
        ("uf20-01.cnf", 20, 91, 0),
        ("aim-100-1_6-no-1.cnf", 100, 160, 0),
        ("qdimacs-example1.qdimacs", 3, 3, 0),
        ("qdimacs-example2.qdimacs", 74, 191, 0),
        ("extended.qdimacs", 8, 15, 0),
        ("test2.qdimacs", 10, 5, 1),
    ] {
        for (how, saved) in versions(name) {
            let file = FormulaFile::parse(saved).expect(how);
            assert_eq!(
                (
                    file.variables(),
                    file.clauses().len(),
                    file.warnings().len()
                ),
                (variables, clauses, warnings),
                "{name}, {how}"
            );
        }
    }
}
