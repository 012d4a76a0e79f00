//! `qcg tangled score`, `solve` and `move`.

use std::path::{Path, PathBuf};

use clap::Args;
use qcg::{
    Line,
    ising::{
        ocean::{self, Energies},
        tangled::{FileError, model},
    },
    tangled::{self, Instance},
};

use super::{
    args::{TangledArgs, read_text},
    export::{picture_file, save_picture},
};
use crate::{
    error::{Error, Result, Status},
    output::{self, Destination},
    search::{Job, Search},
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

    /// Take the samples even if their energies cannot confirm that they are of this state
    #[arg(long, requires = "samples")]
    trust_samples: bool,

    /// Also draw the state and its influences, as TikZ if the name ends in .tex or .tikz
    #[arg(long, visible_alias = "picture", value_name = "FILE")]
    svg: Option<PathBuf>,

    #[command(flatten)]
    instance: TangledArgs,
}

#[derive(Args, Debug)]
pub(super) struct Solve {
    /// Answer with one line of JSON
    #[arg(long)]
    json: bool,

    /// Solve every state that can follow, and keep them in this file for --solved
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    #[command(flatten)]
    instance: TangledArgs,
}

#[derive(Args, Debug)]
pub(super) struct Move {
    /// search, search:ROLLOUTS, perfect or random
    #[arg(long, value_name = "NAME", default_value = "search")]
    agent: String,

    /// Answer with one line of JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    instance: TangledArgs,
}

/// Reads the instance, and prints its answer as JSON or as text. "Unknown" is an answer too.
/// `threads` says how many of the run's threads the instance's sampler gets.
pub(super) fn print(
    args: &TangledArgs,
    json: bool,
    threads: fn(&Search) -> usize,
    answer: impl FnOnce(&Instance, &Job<'_>) -> Result<(Line, String)>,
) -> Result<Status> {
    let search = args.search();
    let (job, mut head) = (search.job(), Line::new());
    let result = args.read(threads(&search), &job);
    let result = result.and_then(|(instance, first)| {
        head = first;
        answer(&instance, &job)
    });
    let (line, text, status) = match result {
        Ok((line, text)) => (line, text, Status::Done),
        Err(Error::Unknown { limit, states }) => {
            let line = Line::from(&limit.into()).with("states", states);
            (line, format!("Unknown: {limit}."), Status::Unknown)
        }
        Err(error) => return Err(error),
    };
    let text = if json {
        head.then(line).to_string()
    } else {
        text
    };
    search.progress().above(|| output::line(text))?;
    Ok(status)
}

impl Score {
    pub(super) fn run(&self) -> Result<Status> {
        let (args, json) = (&self.instance, self.json);
        let picture = picture_file(self.svg.as_deref())?;
        let mut scored = None;
        let printed = print(args, json, Search::threads, |instance, job| {
            let mut score = match &self.samples {
                Some(path) => self.by_samples(instance, path, job)?,
                None => instance.score(job.meter())?,
            };
            if self.correlations {
                instance.correlate(&mut score, job.meter())?;
            }
            scored = Some((instance.clone(), score.adjudication().influence.clone()));
            Ok((score.line(), score.to_string()))
        });
        if let Some((file, (instance, influence))) = picture.zip(scored) {
            save_picture(&file, &instance, &influence)?;
        }
        printed
    }

    fn by_samples(
        &self,
        instance: &Instance,
        path: &Path,
        job: &Job<'_>,
    ) -> Result<tangled::Score> {
        let (text, name) = read_text(path, job)?;
        let read = ocean::read_checked_samples(&text, &model(instance.game(), instance.state()));
        let (samples, energies) = read.map_err(|error| Error::input(error).at(&name))?;
        if energies != Energies::Confirmed && !self.trust_samples {
            let doubt = ocean::ReadError::Unconfirmed;
            return Err(Error::Input(format!(
                "{doubt}; if they are of this one, add --trust-samples"
            ))
            .at(name));
        }
        Ok(instance.score_set(samples)?)
    }
}

impl Solve {
    pub(super) fn run(&self) -> Result<Status> {
        let (args, json) = (&self.instance, self.json);
        if self
            .save
            .as_ref()
            .is_some_and(|path| path.as_os_str() == "-")
        {
            return Err(Error::input(
                "--save needs a file: the answer goes to standard output",
            ));
        }
        let file = self.save.as_deref().map(Destination::new).transpose()?;
        let mut kept = None;
        let printed = print(args, json, Search::threads, |instance, job| {
            if let Some(file) = &file {
                kept = Some((file, instance.solve_board(job.meter())?, instance.clone()));
            }
            let solved = instance.solve(job.meter())?;
            Ok((solved.line(), solved.to_string()))
        });
        // The answer comes first, so that no failure to save can cost it.
        if let Some((file, board, instance)) = kept {
            file.write(|out| match board.save(instance.adjudicator(), out) {
                Err(FileError::Io(error)) => Err(Error::Output(error)),
                other => other.map_err(Error::input),
            })?;
        }
        printed
    }
}

impl Move {
    pub(super) fn run(&self) -> Result<Status> {
        let (args, json) = (&self.instance, self.json);
        print(args, json, Search::threads, |instance, job| {
            let name = self.agent.trim().to_lowercase();
            let choice = instance.ask(&name, job.search().seed(), job.meter())?;
            Ok((choice.line(), choice.to_string()))
        })
    }
}
