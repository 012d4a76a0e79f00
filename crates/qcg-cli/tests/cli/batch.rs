//! `qcg batch`.

use std::{
    io::{BufRead, BufReader, Seek, Write},
    process::Stdio,
};

use serde_json::json;

use crate::{ENDLESS, command, run};

const NIM: &str = r#"{"game":"nim","heaps":[2,2],"id":{"name":"𝔘 é"}}"#;

#[test]
fn each_line_is_answered_in_its_place() {
    let bad = r#"{"game":"nim","heaps":[-1],"id":7}"#;
    let result = run(
        "batch --value --timeout 0.5 -",
        [bad, ENDLESS, NIM].join("\n"),
    );
    let lines = result.lines();
    assert_eq!((result.status, lines.len()), (2, 3));
    assert_eq!(lines[0]["id"], 7);
    assert!(
        lines[0]["error"]
            .as_str()
            .unwrap()
            .starts_with("<stdin>:1: \"heaps\"")
    );
    assert_eq!(lines[1]["outcome"], "unknown");
    assert_eq!(
        (&lines[2]["id"], &lines[2]["nimber"]),
        (&json!({"name": "𝔘 é"}), &json!(1))
    );
    assert_eq!(run("batch --timeout 0.05 -", ENDLESS).status, 3);
}

#[test]
fn files_read_alike_however_they_were_saved() {
    let clean = run("batch -", format!("{NIM}\n{NIM}\n"));
    assert_eq!((clean.status, clean.lines().len(), &*clean.err), (0, 2, ""));
    let windows = format!("\u{feff}{NIM}\r\n\r\n{NIM}\r\n");
    let relaxed = NIM
        .replace("nim\"", "Nim\",\"budget\":null")
        .replace("2]", "2.0]");
    let variants: [Vec<u8>; 6] = [
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
        format!("{NIM}\r{NIM}").into(),
        format!("# title\n \t\n\t{NIM} \n// note\n\u{feff}{NIM}").into(),
        format!("{relaxed}\n{NIM}").into(),
    ];
    for variant in variants {
        assert_eq!(run("batch -", variant).out, clean.out);
    }
    assert!(
        run("batch -", "\r\n# note\r\n\r\n?\r\n")
            .out
            .contains("<stdin>:4:")
    );
}

#[test]
fn a_line_that_is_too_long_spoils_no_other() {
    // The limit is half of the memory.
    for (length, end) in [((1 << 19) + 1, "\r\n"), (1 << 20, "\n")] {
        let text = [&"x".repeat(length), "?"].join(end);
        let lines = run("batch --memory 1 -", text).lines();
        assert_eq!(lines.len(), 2);
        assert!(
            lines[0]["error"]
                .as_str()
                .unwrap()
                .contains("longer than the limit")
        );
        assert!(
            lines[1]["error"]
                .as_str()
                .unwrap()
                .starts_with("<stdin>:2:")
        );
    }
}

#[cfg(unix)]
#[test]
fn an_interrupt_keeps_the_lines_already_answered() {
    use std::{fs, process::Command, thread::sleep, time::Duration};

    let answers = tempfile::NamedTempFile::new().unwrap();
    let mut batch = command("batch --timeout 5 --memory 500 -");
    let mut child = batch
        .stdin(Stdio::piped())
        .stdout(answers.reopen().unwrap())
        .spawn()
        .unwrap();
    writeln!(child.stdin.take().unwrap(), "{NIM}\n{NIM}\n{ENDLESS}").unwrap();
    let written = || fs::read_to_string(&answers).unwrap();
    while written().lines().count() < 2 && child.try_wait().unwrap().is_none() {
        sleep(Duration::from_millis(5));
    }
    let interrupt = format!("kill -INT {}", child.id());
    Command::new("sh")
        .args(["-c", &interrupt])
        .status()
        .unwrap();
    assert!(!child.wait().unwrap().success());
    assert!(written().starts_with(&run("batch -", [NIM, NIM].join("\n")).out));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    // A failed check stays failed even if nobody reads why.
    let wrong = r#"{"game":"nim","heaps":[1],"outcome":"P"}"#;
    for (arguments, status) in [("batch -", 0), ("check -", 1)] {
        let mut input = tempfile::tempfile().unwrap();
        input
            .write_all(format!("{wrong}\n").repeat(50_000).as_bytes())
            .unwrap();
        input.rewind().unwrap();
        let mut qcg = command(arguments);
        let mut child = qcg
            .stdin(input)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
        assert!(first.unwrap().unwrap().contains('N'));
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), &*output.stderr),
            (Some(status), &b""[..])
        );
    }
}
