//! `qcg tangled score` and `qcg tangled solve`.

use std::path::PathBuf;

use clap::Args;
use qcg_ising::{ocean, tangled::model};
use serde_json::Value;

use super::{
    args::{TangledArgs, read_text},
    export::save_picture,
    line, text,
};
use crate::{
    answer::json_line,
    error::{Error, Result, Status},
    instance::json::Object,
    output,
    search::Search,
};

#[derive(Args, Debug)]
pub(super) struct Score {
    /// Answer with one line of JSON
    #[arg(long)]
    json: bool,

    /// Also give the correlation of every pair of vertices
    #[arg(long)]
    correlations: bool,

    /// Adjudicate by a dimod sample set for the problem that `qcg tangled export` wrote
    #[arg(long, value_name = "FILE", conflicts_with = "adjudicator")]
    samples: Option<PathBuf>,

    /// Also draw the state and its influences
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    #[command(flatten)]
    instance: TangledArgs,
}

#[derive(Args, Debug)]
pub(super) struct Solve {
    /// Answer with one line of JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    instance: TangledArgs,
}

/// Prints an answer as JSON or as text. In JSON, "unknown" is an answer too.
pub(super) fn print(
    json: bool,
    search: &Search,
    answer: impl FnOnce(&mut Option<Value>) -> Result<(Object, String)>,
) -> Result<Status> {
    let mut id = None;
    let (line, status) = match answer(&mut id) {
        Ok((object, _)) if json => (json_line(id, Ok(object)).to_string(), Status::Done),
        Ok((_, text)) => (text, Status::Done),
        Err(error @ Error::Unknown { .. }) if json => {
            (json_line(id, Err(error)).to_string(), Status::Unknown)
        }
        Err(error @ Error::Unknown { .. }) => (format!("Unknown: {error}."), Status::Unknown),
        Err(error) => return Err(error),
    };
    search.progress().above(|| output::line(line))?;
    Ok(status)
}

impl Score {
    pub(super) fn run(&self) -> Result<Status> {
        let search = self.instance.search();
        print(self.json, &search, |id| self.answer(&search, id))
    }

    fn answer(&self, search: &Search, id: &mut Option<Value>) -> Result<(Object, String)> {
        let job = search.job();
        let (object, setup) = self.instance.setup(search, job.meter())?;
        *id = object.get("id").cloned();
        let (game, state, adjudicator) = (&setup.game, &setup.state, &setup.adjudicator);
        let model = model(game, state);
        let read = |path: &PathBuf| {
            let (text, name) = read_text(path, search, job.meter())?;
            ocean::read_samples(&text, &model).map_err(|error| Error::input(error).at(name))
        };
        let samples = self.samples.as_ref().map(read).transpose()?;
        let found = match &samples {
            Some(samples) => adjudicator.adjudicate_samples(game, state, samples)?,
            None => setup.adjudicate(job.meter())?,
        };
        let (mut answer, mut text) = (
            line::scored(&found),
            text::adjudication(game, state, &found),
        );
        if self.correlations {
            let moments = match &samples {
                Some(samples) => samples.moments(job.meter())?,
                None => adjudicator.sampler().moments(&model, job.meter())?,
            };
            job.meter().reserve(game.vertices().pow(2) * 128)?;
            text.push_str("\nCorrelations:");
            let mut rows = Vec::new();
            for u in 0..game.vertices() {
                let row = (0..game.vertices()).map(|v| moments.correlation(u, v));
                text.push('\n');
                text.extend(row.clone().map(|value| format!("{value:>8.4}")));
                rows.push(row.collect::<Value>());
            }
            answer.insert("correlations".to_owned(), rows.into());
        }
        if let Some(path) = &self.svg {
            save_picture(path, game, state, &found.influence)?;
        }
        Ok((answer, text))
    }
}

impl Solve {
    pub(super) fn run(&self) -> Result<Status> {
        let search = self.instance.search();
        print(self.json, &search, |id| {
            let job = search.job();
            let (object, setup) = self.instance.setup(&search, job.meter())?;
            *id = object.get("id").cloned();
            let (game, found) = (&setup.game, setup.solve(job.meter())?);
            let score = text::decimal(found.score);
            let verdict = text::verdict(found.verdict, found.too_close);
            let mut text = format!("Score {score} under best play: {verdict}.");
            if let Some((mover, action)) = game.mover(&setup.state).zip(found.action) {
                let (number, action) = (game.number(action), text::action(game, action));
                text += &format!("\nA best move for {mover} is {action} (action {number}).");
            }
            text += &format!("\nPositions searched: {}.", found.states);
            Ok((line::solved(game, &found), text))
        })
    }
}
