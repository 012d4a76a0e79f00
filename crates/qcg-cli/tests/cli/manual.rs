//! The commands in the manual run, and print what it says.
//!
//! Each page has a folder of its own, and its blocks run there in order. In a `console` block a
//! command follows `$ `, and `...` in its output stands for any text. A block is left out if it is
//! marked `slow`, or needs Cargo or Python. `QCG_MANUAL` names another checkout whose manual to run.
#![cfg(unix)]

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

const FILES: &[(&str, &str)] = &[
    (
        "roads.dot",
        "graph { Boston -- Albany -- Hartford -- Boston }",
    ),
    (
        "problem.qdimacs",
        "p cnf 2 2\ne 1 0\na 2 0\n1 2 0\n1 -2 0\n",
    ),
    ("corner.txt", "#..\n...\n"),
    (
        "boards.jsonl",
        r#"{"game":"geography","directed":true,"vertices":2,"edges":[[0,1]],"start":0}"#,
    ),
    (
        "instances.jsonl",
        "{\"game\":\"nim\",\"heaps\":[2,2]}\n{\"game\":\"hex\",\"rows\":2,\"columns\":2}\n",
    ),
    (
        "expected.jsonl",
        r#"{"game":"nim","heaps":[2,2],"outcome":"N"}"#,
    ),
];

fn shell(script: &str, folder: &Path) -> Result<String, String> {
    let programs = Path::new(env!("CARGO_BIN_EXE_qcg")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), env::var("PATH").unwrap());
    // Debian names `geng` after its package.
    let script = format!("command -v geng >/dev/null || geng() {{ nauty-geng \"$@\"; }}\n{script}");
    let mut command = Command::new("bash");
    command
        .args(["-e", "-o", "pipefail", "-c", &script])
        .current_dir(folder);
    let output = command
        .env("PATH", path)
        .env("HOME", folder)
        .env("SLURM_ARRAY_TASK_ID", "1")
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    output
        .status
        .success()
        .then(|| text(output.stdout))
        .ok_or_else(|| text(output.stderr))
}

fn fits(pattern: &str, text: &str) -> bool {
    let Some((head, rest)) = pattern.split_once("...") else {
        return pattern == text;
    };
    let tails =
        |text: &str| (0..=text.len()).any(|at| text.get(at..).is_some_and(|tail| fits(rest, tail)));
    text.strip_prefix(head).is_some_and(tails)
}

fn needs(script: &str, words: &[&str]) -> bool {
    words.iter().any(|word| script.contains(word))
}

const OTHER_PROGRAMS: &[&str] = &["geng ", "parallel ", "| dot "];

#[test]
fn the_commands_in_the_manual_run() {
    run_manual(|script| !needs(script, OTHER_PROGRAMS));
}

#[test]
#[ignore = "needs Graphviz, nauty and GNU parallel"]
fn those_that_use_other_programs_run_too() {
    run_manual(|_| true);
}

fn run_manual(wanted: fn(&str) -> bool) {
    let can_run =
        |script: &str| wanted(script) && !needs(script, &["cargo ", "python", ".sh", ".ci/"]);
    let root = match env::var_os("QCG_MANUAL") {
        Some(checkout) => Path::new(&checkout).join("crates/qcg-cli"),
        None => PathBuf::from(env!("CARGO_MANIFEST_DIR")),
    };
    // A published package has only its README.
    let manual = fs::read_dir(root.join("../../docs")).into_iter().flatten();
    let pages = manual
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension() == Some("md".as_ref()));
    let (mut ran, mut faults) = (0, Vec::new());
    for page in pages.chain(["README.md", "../../README.md"].map(|name| root.join(name))) {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        FILES
            .iter()
            .for_each(|(name, text)| fs::write(folder.join(name), text).unwrap());
        for block in fs::read_to_string(&page)
            .unwrap_or_default()
            .split("```")
            .skip(1)
            .step_by(2)
        {
            let (language, block) = block.split_once('\n').unwrap();
            let commands = match language {
                "sh" => vec![(block, "...")],
                "console" => block[2..]
                    .split("\n$ ")
                    .map(|each| each.split_once('\n').unwrap_or((each, "")))
                    .collect(),
                _ => continue,
            };
            for (script, expected) in commands.into_iter().filter(|(script, _)| can_run(script)) {
                ran += 1;
                match shell(script, folder) {
                    Ok(text) if fits(expected.trim_end(), text.trim_end()) => {}
                    Ok(text) | Err(text) => {
                        faults.push(format!("{}: {script}\n{text}", page.display()))
                    }
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(ran > 0);
}
