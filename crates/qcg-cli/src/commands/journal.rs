//! The output file of a batch or a table, which a later run can resume.
//! Its lines are those of [`qcg::journal`], in the order of the instances.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{BufRead, BufReader, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    time::Instant,
};

use qcg::{Line, journal};
use serde_json::Value;

use crate::{
    error::{Error, Result, Status},
    output,
};

/// Replacing lines rewrites the file. So they wait until the work on them has taken this many times
/// as long as the last rewriting.
const WORK_PER_REWRITING: u32 = 8;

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
    reader: journal::Reader,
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
            reader: journal::Reader::default(),
            is_appending: !resume || !metadata.is_file(),
            replacements: BTreeMap::new(),
            due: Instant::now(),
            failure: None,
        })
    }

    /// The answer to the next instance, if the file already has it. A torn last line is removed, but
    /// only once every line before it has been found to belong here.
    pub(super) fn finished(&mut self, key: &str, place: &str) -> Result<Option<Stored>> {
        if self.is_appending {
            return Ok(None);
        }
        let Some((found, answer)) = self.read()? else {
            return Ok(None);
        };
        let status = match (&answer["error"], answer["outcome"].as_str()) {
            (Value::String(_), _) => Status::BadInput,
            (_, Some("unknown")) => Status::Unknown,
            _ => Status::Done,
        };
        // An unknown answer is tried again whatever its key, since there is nothing to lose.
        if found != key && status != Status::Unknown {
            let cause = format!("this is not the answer to {place} with these settings");
            return Err(self.refuse(&cause));
        }
        Ok(Some(Stored {
            status,
            answer,
            number: self.reader.number,
        }))
    }

    /// The next answer with its key. At the end, all that follows the last answer is dropped.
    fn read(&mut self) -> Result<Option<(String, Value)>> {
        let found = (self.reader.next(&mut self.file)).map_err(|cause| self.refuse(&cause))?;
        if found.is_none() {
            let mut cut = || {
                self.file.get_ref().set_len(self.reader.kept_bytes)?;
                self.file.seek(SeekFrom::End(0))?;
                let end = if self.reader.is_unended {
                    &b"\n"[..]
                } else {
                    b""
                };
                self.file.get_mut().write_all(end)
            };
            (self.failure, self.is_appending) = (cut().map_err(Error::Output).err(), true);
        }
        Ok(found)
    }

    /// Checks, at the end of the input, that the file holds nothing more.
    pub(super) fn check_end(&mut self) -> Result<()> {
        match !self.is_appending && self.read()?.is_some() {
            true => Err(self.refuse("the file has more answers than the input has instances")),
            false => Ok(()),
        }
    }

    /// Adds an answer in one write.
    pub(super) fn append(&mut self, key: &str, answer: Line) -> Result<()> {
        let line = journal::line(key, answer);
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
    pub(super) fn replace(&mut self, number: u64, key: &str, answer: Line) -> Result<()> {
        self.replacements.insert(number, journal::line(key, answer));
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

    /// The error for a fault in the last line read.
    pub(super) fn refuse(&self, cause: &str) -> Error {
        let (path, number) = (self.path.display(), self.reader.number);
        Error::Input(format!("{path}:{number}: {cause}; the file is unchanged"))
    }
}
