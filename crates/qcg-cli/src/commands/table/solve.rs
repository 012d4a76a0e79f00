//! Solving every entry of a table.

use qcg_core::{Budget, Misere, Quantum, Ruleset};
use qcg_games::{Heaps, Nim, Subtraction};
use qcg_solve::Query;

use super::{
    family::{Family, Graphs},
    print::Entry,
};
use crate::{
    answer::{Questions, answer, has_nimber},
    error::{Error, Result, Status},
    instance::{Instance, args::InstanceArgs, json::Object},
    search::{Job, Search},
};

pub(super) struct Solved {
    pub(super) title: String,
    pub(super) family: Family,
    pub(super) entries: Vec<Entry>,
    pub(super) status: Status,
}

pub(super) fn solve(
    arguments: &InstanceArgs,
    graphs: Option<Graphs>,
    value: bool,
    search: &Search,
) -> Result<Solved> {
    let job = search.job();
    let (largest, _) = arguments.read(search, job.meter())?;
    let instance = Instance::new(&largest, job.meter())?;
    let family = Family::new(&instance, &largest, graphs)?;
    let entries = family.entries();
    // A fault in the largest instance is reported before any work.
    let last = family.instance(&entries[entries.len() - 1]);
    let game = Instance::new(&last, job.meter())?.game()?;

    let query = if value && has_nimber(&*game) {
        Query::new().nimber()
    } else {
        Query::new()
    };
    let partizan_values = value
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
        _ => solve_apart(&family, &entries, value, search)?,
    };
    answers.resize(entries.len(), unknown());
    let status = if answers.contains(&unknown()) {
        Status::Unknown
    } else {
        Status::Done
    };

    let has = |name| answers.iter().any(|answer| answer.contains_key(name));
    let subject = if has("nimber") {
        "Nimbers"
    } else if has("value") {
        "Values"
    } else {
        "Outcomes"
    };
    let title = format!("{subject}: {}", instance.describe()?);
    Ok(Solved {
        title,
        family,
        entries: entries.into_iter().zip(answers).collect(),
        status,
    })
}

/// Solves each entry as a game of its own, which keeps its own symmetries.
fn solve_apart(
    family: &Family,
    entries: &[Vec<u64>],
    value: bool,
    search: &Search,
) -> Result<Vec<Object>> {
    let questions = Questions {
        value,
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
