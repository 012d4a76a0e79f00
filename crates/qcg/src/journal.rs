//! Files of answers that a later run can resume: those of `qcg batch --output`, `qcg table --output`
//! and Python's `distributed.batch`.
//!
//! Each line begins with a `key` that ties it to its question. Keys are stored data: the command's
//! begin with `k1-` and Python's with `py1-`, and how either is made must never change.

use std::io::{BufRead, Read};

use qcg_games::io::decode;
use serde_json::Value;

use crate::Line;

/// No answer is longer than this many bytes, so a file of another kind is not read whole.
const LONGEST_LINE: u64 = 1 << 28;
/// How a line can begin.
const OPENINGS: [&str; 3] = [r#"{"key":"k1-"#, r#"{"key":"py1-"#, r#"{"key": "py1-"#];

/// The command's key: the 64-bit FNV-1a hash of both parts, each followed by a line feed.
pub fn key(instance: &[u8], settings: &str) -> String {
    let parts = [instance.trim_ascii(), b"\n", settings.as_bytes(), b"\n"];
    let hash = (parts.into_iter().flatten()).fold(0xcbf2_9ce4_8422_2325, |hash: u64, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    });
    format!("k1-{hash:016x}")
}

/// The line that keeps `answer` under `key`, without its end.
pub fn line(key: &str, answer: Line) -> String {
    Line::new().with("key", key).then(answer).to_string()
}

/// Reads the answers of a file in turn.
#[derive(Debug, Default)]
pub struct Reader {
    /// The number of the last line read.
    pub number: u64,
    /// The bytes up to the end of the last answer. Cut the file there before adding to it.
    pub kept_bytes: u64,
    /// Whether that answer lacks its line end.
    pub is_unended: bool,
    read_bytes: u64,
}

impl Reader {
    /// The next answer of `file` with its key, or `None` at the end. A last line that a crash has torn
    /// counts as the end. The error says what is wrong with line [`number`](Self::number).
    pub fn next(&mut self, file: &mut dyn BufRead) -> Result<Option<(String, Value)>, String> {
        let (line, answer) = loop {
            let mut line = Vec::new();
            let read = Read::take(&mut *file, LONGEST_LINE).read_until(b'\n', &mut line);
            self.number += 1;
            self.read_bytes += line.len() as u64;
            if read.map_err(|error| error.to_string())? as u64 == LONGEST_LINE {
                return Err("the line is too long".into());
            }
            match decode(&line)
                .ok()
                .map(|text| (text.trim().is_empty(), text.parse::<Value>()))
            {
                Some((true, _)) if !line.is_empty() => {}
                text => break (line, text.and_then(|it| it.1.ok()).unwrap_or_default()),
            }
        };
        // A machine that loses power can leave zeros where the last bytes were to go.
        let written = || line.iter().take_while(|&&byte| byte != 0);
        let opens = |opening: &str| opening.bytes().zip(written()).all(|(ours, &it)| ours == it);
        let is_unended = !line.ends_with(b"\n");
        if answer.is_null() && is_unended && OPENINGS.into_iter().any(opens) {
            return Ok(None);
        }
        let key = answer["key"]
            .as_str()
            .filter(|it| it.starts_with("k1-") || it.starts_with("py1-"));
        let key = key
            .ok_or("this line is no answer that qcg has kept")?
            .to_owned();
        (self.kept_bytes, self.is_unended) = (self.read_bytes, is_unended);
        Ok(Some((key, answer)))
    }
}
