//! `qcg table`: a family of positions as text, CSV or JSON.

mod family;
mod print;

use clap::{Args, ValueEnum};
use qcg_core::{Budget, Misere, Quantum, Ruleset};
use qcg_games::{Heaps, Nim, Subtraction};
use qcg_solve::Query;
use serde_json::Value;

use self::family::{Family, Graphs};
use crate::{
    answer::{Questions, answer, has_nimber},
    error::{Error, Result, Status},
    instance::{Instance, args::InstanceArgs, json::Object},
    output,
    search::{Job, Search, SearchArgs},
};

const AFTER_HELP: &str = "\
Examples:
  qcg table nim 6 6 --value
  qcg table subtraction 30 --take 1,3,4 --flavor A --value --format csv
  qcg table domineering 4 4
  qcg table node-kayles --vertices 10 --family cycle --value --format json

The table holds every size up to the one given. Nim and subtraction tables share one search, and the
limits apply to all of it; in other games they apply to each entry. An unknown entry prints as ?.
Each JSON line is an instance with its answer, which `qcg check` reads.";

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Format {
    Text,
    Csv,
    Json,
}

#[derive(Args, Debug)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Table {
    #[command(flatten)]
    instance: InstanceArgs,

    /// Give nimbers, or the values of a partizan game, as well as outcomes
    #[arg(long)]
    value: bool,

    /// The graphs of a graph game [default: path]
    #[arg(long, value_name = "GRAPHS")]
    family: Option<Graphs>,

    /// How to print the table
    #[arg(long, default_value = "text")]
    format: Format,

    /// The same as --format json
    #[arg(long, conflicts_with_all = ["format", "csv"])]
    json: bool,

    /// The same as --format csv
    #[arg(long, conflicts_with = "format")]
    csv: bool,

    #[command(flatten)]
    search: SearchArgs,
}

impl Table {
    pub(super) fn run(&self) -> Result<Status> {
        let search = Search::new(&self.search);
        let job = search.job();
        let (largest, _) = self.instance.read(&search, job.meter())?;
        let instance = Instance::new(&largest, job.meter())?;
        let family = Family::new(&instance, &largest, self.family)?;
        let entries = family.entries();
        // A fault in the largest instance is reported before any work.
        let last = family.instance(&entries[entries.len() - 1]);
        let game = Instance::new(&last, job.meter())?.game()?;

        let query = if self.value && has_nimber(&*game) {
            Query::new().nimber()
        } else {
            Query::new()
        };
        let partizan_values = self.value
            && matches!(
                instance.lift()?.map(|rules| rules.budget()),
                Some(Budget::PerPlayer(..))
            );
        let mut answers = match instance.family().name {
            "nim" if !partizan_values => solve_heaps(Nim, &instance, &entries, query, &job)?,
            "subtraction" if !partizan_values => {
                let base = Subtraction::new(instance.fields().get::<Vec<u64>>("take")?);
                solve_heaps(
                    base.map_err(Error::input)?,
                    &instance,
                    &entries,
                    query,
                    &job,
                )?
            }
            _ => self.solve_apart(&family, &entries, &search)?,
        };
        answers.resize(entries.len(), unknown());
        let status = if answers.contains(&unknown()) {
            Status::Unknown
        } else {
            Status::Done
        };
        drop(search);

        let entries: Vec<_> = entries.into_iter().zip(answers).collect();
        let format = match (self.json, self.csv) {
            (true, _) => Format::Json,
            (_, true) => Format::Csv,
            _ => self.format,
        };
        let lines = match format {
            Format::Text => print::text(&family.axes, &entries),
            Format::Csv => print::csv(&family.axes, &entries),
            Format::Json => {
                let line = |(sizes, answer): print::Entry| {
                    Value::Object(family.instance(&sizes).into_iter().chain(answer).collect())
                        .to_string()
                };
                entries.into_iter().map(line).collect()
            }
        };
        output::line(lines.join("\n"))?;
        Ok(status)
    }

    /// Solves each entry as a game of its own, which keeps its own symmetries.
    fn solve_apart(
        &self,
        family: &Family,
        entries: &[Vec<u64>],
        search: &Search,
    ) -> Result<Vec<Object>> {
        let questions = Questions {
            value: self.value,
            ..Questions::default()
        };
        let mut answers = Vec::new();
        for sizes in entries {
            let (job, object) = (search.job(), family.instance(sizes));
            let game = Instance::new(&object, job.meter())?.game();
            answers.push(
                match game.and_then(|game| answer(&*game, questions, &job)) {
                    Ok(mut answer) => {
                        answer.retain(|name, _| ["outcome", "nimber", "value"].contains(&&**name));
                        answer
                    }
                    Err(Error::Unknown { .. }) => unknown(),
                    Err(other) => return Err(other.at(format_args!("entry {sizes:?}"))),
                },
            );
            let done = answers.len();
            search
                .progress()
                .finished(done as u64, Some(done as f64 / entries.len() as f64));
        }
        Ok(answers)
    }
}

fn unknown() -> Object {
    Object::from_iter([("outcome".to_owned(), "unknown".into())])
}

/// The answers, from one search, for as many of `entries` as the limits allow.
fn solve_heaps<R: Ruleset<Position = Heaps>>(
    base: R,
    instance: &Instance<'_>,
    entries: &[Vec<u64>],
    query: Query,
    job: &Job<'_>,
) -> Result<Vec<Object>> {
    let starts = entries.iter().map(|sizes| Heaps::from(sizes.clone()));
    let misere = instance.is_misere()?;
    match instance.lift()? {
        None => solve_shared(
            &Misere::when(misere, base),
            &Vec::from_iter(starts),
            query,
            job,
        ),
        Some(rules) => {
            let lift = Quantum::with_rules(base, rules);
            let starts: Vec<_> = starts.map(|heaps| lift.start(heaps)).collect();
            solve_shared(&Misere::when(misere, lift), &starts, query, job)
        }
    }
}

fn solve_shared<R: Ruleset>(
    game: &R,
    starts: &[R::Position],
    query: Query,
    job: &Job<'_>,
) -> Result<Vec<Object>> {
    let mut answers = Vec::new();
    let finished = job.solver().solve_each(game, starts, query, |solution| {
        let outcome = ("outcome".to_owned(), solution.outcome().to_string().into());
        let nimber = solution
            .nimber()
            .map(|nimber| ("nimber".to_owned(), nimber.get().into()));
        answers.push([outcome].into_iter().chain(nimber).collect());
    });
    match finished.map_err(Error::from) {
        Ok(()) | Err(Error::Unknown { .. }) => Ok(answers),
        Err(other) => Err(other),
    }
}
