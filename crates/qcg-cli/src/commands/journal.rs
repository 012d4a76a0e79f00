//! The output file of a batch or a table, which a later run can resume.
//!
//! Each line begins with a `key` that ties it to its instance and settings. Keys are stored data:
//! how `k1-` keys are made must never change. `docs/long-runs.md` gives the recipe.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{BufRead, BufReader, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    time::Instant,
};

use qcg::Line;
use serde_json::Value;

use crate::{
    error::{Error, Result, Status},
    output,
};

/// No answer is longer than this many bytes, so a file of another kind is not read whole.
const LONGEST_LINE: u64 = 1 << 28;
/// How every line begins.
const OPENING: &str = "{\"key\":\"k1-";
/// Replacing lines rewrites the file. So they wait until the work on them has taken this many times
/// as long as the last rewriting.
const WORK_PER_REWRITING: u32 = 8;

#[derive(Debug)]
pub(super) struct Key(String);

impl Key {
    /// The 64-bit FNV-1a hash of both parts, each followed by a line feed.
    pub(super) fn new(instance: &[u8], settings: &str) -> Key {
        let parts = [instance.trim_ascii(), b"\n", settings.as_bytes(), b"\n"];
        let hash = (parts.into_iter().flatten()).fold(0xcbf2_9ce4_8422_2325, |hash: u64, &byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
        });
        Key(format!("k1-{hash:016x}"))
    }

    fn on(&self, answer: Line) -> String {
        Line::new().with("key", &*self.0).then(answer).to_string()
    }
}

/// An answer that the file already has.
pub(super) struct Stored {
    pub(super) status: Status,
    pub(super) answer: Value,
    /// The number of its line.
    pub(super) number: u64,
}

#[derive(Debug)]
pub(super) struct Journal {
    path: PathBuf,
    file: BufReader<File>,
    /// The number of the last line read, and the bytes up to the end of the last answer.
    number: u64,
    kept_bytes: u64,
    /// Whether that answer lacks its line end.
    is_unended: bool,
    is_appending: bool,
    /// The lines that wait to take the place of others, and when they may.
    replacements: BTreeMap<u64, String>,
    due: Instant,
    /// Once the file cannot be written, the answers are printed.
    failure: Option<Error>,
}

impl Journal {
    pub(super) fn open(path: &Path, resume: bool) -> Result<Journal> {
        if !(resume && path.exists()) {
            output::format_named_by(Some(path), &[("jsonl", ()), ("json", ())])?;
        }
        output::note_output(path)?;
        let file = output::open_locked(path)?;
        let metadata = (file.metadata()).map_err(|error| Error::input(error).at(path.display()))?;
        if !resume && metadata.len() > 0 {
            let cause = "the file is not empty: add --resume to go on with it, or remove it";
            return Err(Error::input(cause).at(path.display()));
        }
        Ok(Journal {
            path: path.to_owned(),
            file: BufReader::new(file),
            number: 0,
            kept_bytes: 0,
            is_unended: false,
            is_appending: !resume || !metadata.is_file(),
            replacements: BTreeMap::new(),
            due: Instant::now(),
            failure: None,
        })
    }

    /// The answer to the next instance, if the file already has it. A torn last line is removed, but
    /// only once every line before it has been found to belong here.
    pub(super) fn finished(&mut self, key: &Key, place: &str) -> Result<Option<Stored>> {
        if self.is_appending {
            return Ok(None);
        }
        let (line, answer) = self.read_line()?;
        if answer.is_null() && !line.ends_with(b"\n") {
            // A machine that loses power can leave zeros where the last bytes were to go.
            let written = line.iter().take_while(|&&byte| byte != 0);
            if !OPENING.bytes().zip(written).all(|(ours, &it)| ours == it) {
                return Err(self.refuse(&format!("this is not the start of the answer to {place}")));
            }
            self.begin_appending();
            return Ok(None);
        }
        let status = match (&answer["error"], answer["outcome"].as_str()) {
            (Value::String(_), _) => Status::BadInput,
            (_, Some("unknown")) => Status::Unknown,
            _ => Status::Done,
        };
        let Some(found) = answer["key"].as_str() else {
            let cause = "this line was not written by `qcg batch --output` or `qcg table --output`";
            return Err(self.refuse(cause));
        };
        // An unknown answer is tried again whatever its key, since there is nothing to lose.
        if found != key.0 && status != Status::Unknown {
            let cause = format!("this is not the answer to {place} with these settings");
            return Err(self.refuse(&cause));
        }
        self.kept_bytes = self.file.stream_position().map_err(Error::input)?;
        self.is_unended = !line.ends_with(b"\n");
        Ok(Some(Stored {
            status,
            answer,
            number: self.number,
        }))
    }

    /// Drops all that follows the last answer.
    fn begin_appending(&mut self) {
        let mut cut = || {
            self.file.get_ref().set_len(self.kept_bytes)?;
            self.file.seek(SeekFrom::End(0))?;
            let end = if self.is_unended { &b"\n"[..] } else { b"" };
            self.file.get_mut().write_all(end)
        };
        (self.failure, self.is_appending) = (cut().map_err(Error::Output).err(), true);
    }

    /// Checks, at the end of the input, that the file holds nothing more.
    pub(super) fn check_end(&mut self) -> Result<()> {
        if !self.is_appending {
            if self.read_line()?.0.iter().any(|&byte| byte != 0) {
                return Err(self.refuse("the file has more answers than the input has instances"));
            }
            self.begin_appending();
        }
        Ok(())
    }

    /// Adds an answer in one write.
    pub(super) fn append(&mut self, key: &Key, answer: Line) -> Result<()> {
        let line = key.on(answer);
        if self.failure.is_none() {
            let written = self
                .file
                .get_mut()
                .write_all(format!("{line}\n").as_bytes());
            self.failure = written.map_err(Error::Output).err();
        }
        match self.failure {
            Some(_) => output::line(line),
            None => self.rewrite_if_due(),
        }
    }

    /// Puts an answer in the place of the unknown one on line `number`.
    pub(super) fn replace(&mut self, number: u64, key: &Key, answer: Line) -> Result<()> {
        self.replacements.insert(number, key.on(answer));
        self.rewrite_if_due()
    }

    fn rewrite_if_due(&mut self) -> Result<()> {
        let began = Instant::now();
        if began >= self.due && !self.replacements.is_empty() {
            self.rewrite()?;
            self.due = Instant::now() + WORK_PER_REWRITING * began.elapsed();
        }
        Ok(())
    }

    fn rewrite(&mut self) -> Result<()> {
        let replacements = std::mem::take(&mut self.replacements);
        if self.failure.is_none() && !replacements.is_empty() {
            let mut copy = |out: &mut dyn Write| {
                self.file.rewind()?;
                for (number, line) in (1..).zip(self.file.by_ref().split(b'\n')) {
                    let line = line?;
                    out.write_all(replacements.get(&number).map_or(&line, String::as_bytes))?;
                    out.write_all(b"\n")?;
                }
                Ok(())
            };
            match output::replace(&self.path, |out| copy(out).map_err(Error::Output)) {
                Ok(file) => self.file = BufReader::new(file),
                Err(error) => self.failure = Some(error),
            }
        }
        let mut unwritten = replacements.values().filter(|_| self.failure.is_some());
        unwritten.try_for_each(output::line)
    }

    /// Writes what is still waiting. It fails if any answer had to be printed instead.
    pub(super) fn close(mut self) -> Result<()> {
        self.rewrite()?;
        self.failure.map_or(Ok(()), |error| {
            let cause = format!("{error}; the answers that the file lacks have been printed");
            Err(Error::Input(cause).at(self.path.display()))
        })
    }

    /// The next line that is not blank, with its JSON or null. At the end it is empty.
    fn read_line(&mut self) -> Result<(Vec<u8>, Value)> {
        loop {
            let (mut file, mut line) = (self.file.by_ref().take(LONGEST_LINE), Vec::new());
            let read = file.read_until(b'\n', &mut line);
            self.number += 1;
            if read.map_err(|error| self.refuse(&error.to_string()))? as u64 == LONGEST_LINE {
                return Err(self.refuse("the line is too long"));
            }
            match qcg::games::io::decode(&line) {
                Ok(text) if text.trim().is_empty() && !line.is_empty() => {}
                text => {
                    let answer = text.ok().and_then(|text| text.parse().ok());
                    return Ok((line, answer.unwrap_or_default()));
                }
            }
        }
    }

    /// The error for a fault in the last line read.
    pub(super) fn refuse(&self, cause: &str) -> Error {
        let (path, number) = (self.path.display(), self.number);
        Error::Input(format!("{path}:{number}: {cause}; the file is unchanged"))
    }
}
