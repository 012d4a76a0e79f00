//! Reading the sources of `qcg reduce`, and writing their targets.

use std::{
    io::{self, Write},
    path::Path,
};

use qcg_games::io::{FormulaFile, ReadError};
use qcg_reductions::{
    Claim, Play,
    catalog::{Entry, Reduced},
};
use qcg_solve::Solver;
use serde_json::Value;

use crate::{
    answer::json_line,
    error::{Error, Result, Status, Tally},
    expect,
    input::Input,
    instance::{
        Instance,
        json::{self, Object},
    },
    output,
    search::{Job, Search},
};

/// The fields that say how an instance is played.
const PLAY: &[&str] = &["flavor", "width", "max_realizations", "budget", "misere"];
/// The fields that have no part in the position, besides the expected answers.
const NOTES: &[&str] = &[
    "game", "id", "source", "comment", "states", "engine", "numbers",
];

pub(super) struct Converter<'a> {
    pub(super) entry: &'a Entry<Solver>,
    /// At least one, with the usual one first.
    pub(super) claims: Vec<Claim>,
    pub(super) search: &'a Search,
    pub(super) max_output: u64,
}

impl Converter<'_> {
    pub(super) fn convert(&self, path: &Path, tally: &mut Tally) -> Result<()> {
        let (mut input, mut text) = (self.search.open(path)?, Vec::new());
        let job = self.search.job();
        if !input.append_first_line(&mut text, job.meter())? {
            return Ok(());
        }
        let begins_json = |line: &[u8]| matches!(line.trim_ascii_start(), [b'{' | b'[', ..]);
        if matches!(self.entry.games().0, "qbf" | "avoid-true")
            && !input.line().map_or(true, begins_json)
        {
            let name = input.name().to_owned();
            input.append_rest(&mut text, job.meter())?;
            let file = FormulaFile::parse_within(&text, job.meter());
            return self.convert_formula(&name, file);
        }
        drop(text);
        loop {
            let mut id = None;
            let result = self.convert_line(&input, &mut id);
            tally.add(result.as_ref().map_or_else(Error::status, |_| Status::Done));
            match result {
                Ok((reduced, claim)) => self.write(&reduced, claim, id)?,
                Err(error) => output::line(json_line(id, Err(error.at(input.place()))))?,
            }
            if !input.advance()? {
                return Ok(());
            }
        }
    }

    fn convert_formula(&self, name: &str, file: Result<FormulaFile, ReadError>) -> Result<()> {
        let file = file.map_err(|error| match error {
            ReadError::Stopped(limit) => limit.into(),
            other => Error::input(other).at(name),
        })?;
        for warning in file.warnings() {
            output::message(format_args!(
                "warning: {name}:{}: {}",
                warning.line(),
                warning.cause()
            ));
        }
        let reduced = self.entry.reduce_formula(&file).map_err(Error::input);
        let reduced = reduced
            .and_then(|reduced| self.bounded(reduced))
            .map_err(|error| error.at(name))?;
        self.write(&reduced, self.claims[0], None)
    }

    fn convert_line(&self, input: &Input, id: &mut Option<Value>) -> Result<(Reduced, Claim)> {
        let job = self.search.job();
        let object = json::object(input.line()?, job.meter())?;
        *id = object.get("id").cloned();
        self.convert_object(object, &job)
    }

    pub(super) fn convert_object(
        &self,
        mut object: Object,
        job: &Job<'_>,
    ) -> Result<(Reduced, Claim)> {
        let instance = Instance::new(&object, job.meter())?;
        let (name, wanted, found) = (
            self.entry.name(),
            self.entry.games().0,
            instance.family().name,
        );
        if found != wanted && (found, wanted) != ("boolean-nim", "nim") {
            return Err(Error::Input(format!(
                "{name} takes instances of {wanted}, not of {found}"
            )));
        }
        let mut claim = self.claims[0];
        if PLAY.iter().any(|&key| instance.fields().raw(key).is_some()) {
            let play = instance.lift()?.map_or(Play::CLASSICAL, Play::lifted);
            let play = if instance.is_misere()? {
                play.misere()
            } else {
                play
            };
            claim = *self
                .claims
                .iter()
                .find(|claim| claim.source() == play)
                .ok_or_else(|| {
                    Error::Input(format!(
                        "{name} claims nothing here about a source played {play}; it claims {claim}"
                    ))
                })?;
        }
        for key in PLAY.iter().chain(NOTES).copied().chain(expect::fields()) {
            object.remove(key);
        }
        let reduced = self.entry.reduce_json(object).map_err(Error::input)?;
        Ok((self.bounded(reduced)?, claim))
    }

    fn bounded(&self, reduced: Reduced) -> Result<Reduced> {
        match (reduced.entries(), self.max_output) {
            (entries, most) if entries > most => Err(Error::Input(format!(
                "the target has {entries} entries, and the limit is {most}; raise it with --max-output"
            ))),
            _ => Ok(reduced),
        }
    }

    /// A target can be far larger than its form in memory, so it goes out piece by piece.
    fn write(&self, reduced: &Reduced, claim: Claim, id: Option<Value>) -> Result<()> {
        let mut more = vec![("comment", format!("{}: {claim}", self.entry.name()).into())];
        more.extend(id.map(|id| ("id", id)));
        let mut out = io::stdout().lock();
        let written = reduced.write_json(&mut out, claim.target(), &more);
        written
            .and_then(|()| out.write_all(b"\n"))
            .and_then(|()| out.flush())
            .map_err(Error::Output)
    }
}
