//! Asks `qcg` for values, and has a second engine check those that it can.

use std::{collections::HashMap, ffi::OsStr, fmt, fs, path::PathBuf, process::Command};

use qcg_benches::Result;
use serde_json::Value;

/// The literal search gets this part of an entry's time, and a proof this part.
const LITERAL_SHARE: f64 = 0.05;
const PROOF_SHARE: f64 = 0.15;
/// A table of heaps gets the time of this many entries.
const TABLE_ENTRIES: f64 = 150.0;

/// A way to get an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Method {
    Default,
    Literal,
    /// The default engine, with a proof that `qcg verify` accepts.
    Proof,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Witness {
    Nobody,
    /// The literal search or the proof checker, which both follow the definition.
    Definition,
    General,
}

/// A nimber or an outcome. It is empty if unknown.
#[derive(Clone, Debug)]
pub struct Entry {
    pub text: String,
    witness: Witness,
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.witness {
            Witness::Nobody => f.write_str(&self.text),
            Witness::Definition => write!(f, "**{}**", self.text),
            Witness::General => write!(f, "*{}*", self.text),
        }
    }
}

/// The answers of one `qcg table`, by the sizes of the heaps.
pub type Table = HashMap<Vec<u64>, String>;

/// The sizes of one kind of position at which an engine has run out of time.
#[derive(Debug, Default)]
struct Frontier(Vec<Vec<u64>>);

impl Frontier {
    fn is_behind(&self, sizes: &[u64]) -> bool {
        (self.0.iter()).any(|failed| {
            failed
                .iter()
                .zip(sizes)
                .all(|(failed, size)| failed <= size)
        })
    }
}

#[derive(Debug)]
pub struct Survey {
    qcg: PathBuf,
    seconds: f64,
    /// By the method and the kind of position.
    frontiers: HashMap<(Method, String), Frontier>,
    entries: usize,
    confirmed: usize,
}

fn answer(line: &Value) -> Option<String> {
    let text = line.get("nimber").unwrap_or(&line["outcome"]).to_string();
    Some(text.replace('"', "")).filter(|text| text != "unknown")
}

pub fn words(sizes: &[u64]) -> String {
    Vec::from_iter(sizes.iter().map(u64::to_string)).join(" ")
}

impl Survey {
    pub fn new(qcg: PathBuf, seconds: f64) -> Survey {
        Survey {
            qcg,
            seconds,
            frontiers: HashMap::new(),
            entries: 0,
            confirmed: 0,
        }
    }

    /// The entries that are known, and those of them that were confirmed.
    pub fn counts(&self) -> (usize, usize) {
        (self.entries, self.confirmed)
    }

    /// The lines that `qcg` prints, given `arguments` and then `file`.
    fn run(&self, arguments: &str, file: &[&OsStr], seconds: f64) -> Result<Vec<Value>> {
        let arguments = format!("{arguments} --json --threads 1 --timeout {seconds}");
        let output = Command::new(&self.qcg)
            .args(arguments.split_whitespace())
            .args(file)
            .output()?;
        if !matches!(output.status.code(), Some(0 | 3)) {
            return Err(format!(
                "qcg {arguments}: {}",
                String::from_utf8_lossy(&output.stderr)
            )
            .into());
        }
        let lines = String::from_utf8(output.stdout)?;
        Ok(lines
            .lines()
            .map(str::parse)
            .collect::<std::result::Result<_, _>>()?)
    }

    pub fn table(&self, arguments: &str) -> Result<Table> {
        let lines = self.run(
            &format!("table {arguments}"),
            &[],
            TABLE_ENTRIES * self.seconds,
        )?;
        let entry = |line: &Value| {
            Some((
                serde_json::from_value(line["heaps"].clone()).ok()?,
                answer(line)?,
            ))
        };
        Ok(lines.iter().filter_map(entry).collect())
    }

    fn ask(&mut self, method: Method, place: Place<'_>) -> Result<Option<String>> {
        let key = (method, place.kind.to_owned());
        if (self.frontiers.get(&key)).is_some_and(|frontier| frontier.is_behind(place.sizes)) {
            return Ok(None);
        }
        let solve = &format!("solve {} {}", place.kind, place.position);
        let first = |arguments: &str, file: &[&OsStr], share: f64| -> Result<_> {
            let lines = self.run(arguments, file, share * self.seconds)?;
            Ok(lines.first().and_then(answer))
        };
        let found = match method {
            Method::Default => first(solve, &[], 1.0)?,
            Method::Literal => first(&format!("{solve} --engine literal"), &[], LITERAL_SHARE)?,
            Method::Proof => {
                let folder = tempfile::tempdir()?;
                let file = folder.path().join("entry.proof").into_os_string();
                first(solve, &["--proof".as_ref(), &file], PROOF_SHARE)?;
                match fs::exists(&file)? {
                    true => first("verify", &[&file], 1.0)?,
                    false => None,
                }
            }
        };
        if found.is_none() {
            (self.frontiers.entry(key).or_default().0).push(place.sizes.to_vec());
        }
        Ok(found)
    }

    pub fn solve(&mut self, place: Place<'_>) -> Result<Entry> {
        let found = self.ask(Method::Default, place)?;
        self.confirm(place, found.as_ref(), None)
    }

    /// The entry of `table` for these heaps. `general` is the same table from another engine.
    pub fn look_up(
        &mut self,
        kind: &str,
        sizes: &[u64],
        table: &Table,
        general: Option<&Table>,
    ) -> Result<Entry> {
        let place = Place {
            kind,
            position: &words(sizes),
            sizes,
        };
        self.confirm(
            place,
            table.get(sizes),
            general.and_then(|table| table.get(sizes)),
        )
    }

    fn confirm(
        &mut self,
        place: Place<'_>,
        found: Option<&String>,
        general: Option<&String>,
    ) -> Result<Entry> {
        let Some(text) = found.cloned() else {
            return Ok(Entry {
                text: String::new(),
                witness: Witness::Nobody,
            });
        };
        let defined = match self.ask(Method::Literal, place)? {
            None => self.ask(Method::Proof, place)?,
            literal => literal,
        };
        if defined.iter().chain(general).any(|other| *other != text) {
            return Err(
                format!("the engines disagree on {} {}", place.kind, place.position).into(),
            );
        }
        let witness = match (defined, general) {
            (Some(_), _) => Witness::Definition,
            (_, Some(_)) => Witness::General,
            _ => Witness::Nobody,
        };
        self.entries += 1;
        self.confirmed += usize::from(witness != Witness::Nobody);
        Ok(Entry { text, witness })
    }
}

/// One position, as `qcg solve KIND POSITION` takes it. Within a kind, larger sizes are harder.
#[derive(Clone, Copy, Debug)]
pub struct Place<'a> {
    pub kind: &'a str,
    pub position: &'a str,
    pub sizes: &'a [u64],
}
