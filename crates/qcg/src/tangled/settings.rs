//! The adjudicator that an instance names.

use std::sync::Arc;

use qcg_games::{
    instance::{Fields, InstanceError, Object, Value, json},
    tangled::Board,
};
use qcg_ising::{
    Exact, Sampler, Schedule, Schrodinger, SimulatedAnnealing, SimulatedQuantumAnnealing,
    tangled::Adjudicator,
};

use crate::{Line, Result};

#[rustfmt::skip]
pub(super) const FIELDS: &[&str] = &[
    "adjudicator", "epsilon", "anneal_time", "schedule", "reads", "sweeps", "slices", "temperature",
    "schedule_scale", "s_min", "s_max", "beta_max",
];
/// The names of the built-in schedules. The second is the default.
pub(super) const FIRST_FIT: &str = "fit-1";
const SECOND_FIT: &str = "fit-2";
/// Where the makers start and stop an anneal.
const MAKERS_RANGE: (f64, f64) = (0.001, 0.999);

/// The fields that give an adjudicator on any board: those of [`FIELDS`] that the instance has, and the
/// defaults that its `board` sets.
pub(super) fn read(fields: Fields<'_>, board: Option<Board>) -> Object {
    let usual = board.map(|it| [("epsilon", it.epsilon()), ("anneal_time", it.anneal_time())]);
    let usual = (usual.into_iter().flatten()).map(|(name, value)| (name, value.into()));
    let given = (FIELDS.iter()).filter_map(|&name| Some((name, fields.raw(name)?.clone())));
    usual
        .chain(given)
        .map(|(name, value)| (name.to_owned(), value))
        .collect()
}

/// The fields of an adjudicator that was made in code. Only `exact` is known by its name alone, so any
/// other gets a name that is refused when it is read.
pub(super) fn of(adjudicator: &Adjudicator) -> Object {
    let is_exact = adjudicator.sampler().settings() == Exact::new().settings();
    Object::from_iter([
        (
            "adjudicator".into(),
            if is_exact { "exact" } else { "made in code" }.into(),
        ),
        ("epsilon".into(), adjudicator.draw_margin().into()),
    ])
}

/// The same fields in a fixed order.
pub(super) fn line(settings: &Object) -> Line {
    let field = |&name: &&'static str| Some((name, settings.get(name)?.clone()));
    FIELDS.iter().filter_map(field).collect()
}

/// What the Tangled instances of one run share: the samplers' threads and seed, and the last
/// adjudicator. An instance with the same settings as the last gets all that it has learnt.
#[derive(Clone, Debug)]
pub struct Resources {
    pub(super) threads: usize,
    seed: u64,
    last: Option<(Arc<Object>, Arc<Adjudicator>)>,
}

impl Resources {
    /// Samplers and solvers will use up to `threads` threads. Their results depend only on `seed`.
    pub fn new(threads: usize, seed: u64) -> Resources {
        Resources {
            threads,
            seed,
            last: None,
        }
    }

    pub(super) fn adjudicator(&mut self, settings: &Arc<Object>) -> Result<Arc<Adjudicator>> {
        let adjudicator = match self.last.take() {
            Some((known, adjudicator)) if known == *settings => adjudicator,
            _ => Arc::new(adjudicator(Fields::new(settings), self.seed, self.threads)?),
        };
        self.last = Some((Arc::clone(settings), Arc::clone(&adjudicator)));
        Ok(adjudicator)
    }
}

pub(super) fn number(value: &Value) -> Result<f64, InstanceError> {
    (value.as_f64()).ok_or_else(|| InstanceError::expected("a finite number", value))
}

fn table(value: &Value) -> Result<Schedule, InstanceError> {
    match value.as_str() {
        Some(FIRST_FIT) => return Ok(Schedule::first_fit()),
        Some(SECOND_FIT) => return Ok(Schedule::default()),
        Some(name) => {
            return Err(InstanceError::unknown_name(
                "schedule",
                name,
                [FIRST_FIT, SECOND_FIT],
            ));
        }
        None => {}
    }
    let rows = json::list(value, |row| {
        let [s, a, b] = json::tuple(row, "a row [s, A, B]")?;
        Ok([number(s)?, number(a)?, number(b)?])
    })?;
    Schedule::new(rows).map_err(InstanceError::game)
}

fn schedule(fields: Fields<'_>) -> Result<Schedule, InstanceError> {
    let table = fields.read_optional("schedule", table)?;
    let scale: Option<&str> = fields.optional("schedule_scale")?;
    let (schedule, range) = match (table, scale.map(|it| it.trim().to_lowercase()).as_deref()) {
        (table, None) => (table.unwrap_or_default(), None),
        (None, Some(_)) => {
            return Err(InstanceError::invalid(
                "\"schedule_scale\" needs a \"schedule\"",
            ));
        }
        (Some(table), Some("makers")) => (table.as_makers(), Some(MAKERS_RANGE)),
        (Some(table), Some("dwave" | "d-wave")) => (table.as_dwave(), None),
        (_, Some(other)) => {
            return Err(InstanceError::unknown_name(
                "scale",
                other,
                ["makers", "dwave"],
            ));
        }
    };
    let (from, to) = (
        fields.read_optional("s_min", number)?,
        fields.read_optional("s_max", number)?,
    );
    if (from, to, range) == (None, None, None) {
        return Ok(schedule);
    }
    let (first, last) = match schedule.rows() {
        [first, .., last] => (first[0], last[0]),
        _ => MAKERS_RANGE,
    };
    let (least, most) = range.unwrap_or((first, last));
    let (from, to) = (
        from.unwrap_or(first.max(least)),
        to.unwrap_or(last.min(most)),
    );
    schedule.between(from, to).map_err(InstanceError::game)
}

/// Every setting is checked, whichever back end it belongs to.
fn adjudicator(fields: Fields<'_>, seed: u64, threads: usize) -> Result<Adjudicator> {
    let schedule = schedule(fields)?;
    let mut evolution = Schrodinger::new()
        .schedule(schedule.clone())
        .threads(threads);
    let mut classical = SimulatedAnnealing::new().seed(seed).threads(threads);
    let quantum = SimulatedQuantumAnnealing::new().schedule(schedule);
    let mut quantum = quantum.seed(seed).threads(threads);
    if let Some(time) = fields.read_optional("anneal_time", number)? {
        evolution = evolution.anneal_time(time)?;
    }
    if let Some(reads) = fields.optional("reads")? {
        (classical, quantum) = (classical.reads(reads)?, quantum.reads(reads)?);
    }
    if let Some(sweeps) = fields.optional("sweeps")? {
        (classical, quantum) = (classical.sweeps(sweeps)?, quantum.sweeps(sweeps)?);
    }
    if let Some(beta) = fields.read_optional("beta_max", number)? {
        classical = classical.last_beta(beta)?;
    }
    if let Some(slices) = fields.optional("slices")? {
        quantum = quantum.slices(slices)?;
    }
    if let Some(temperature) = fields.read_optional("temperature", number)? {
        quantum = quantum.temperature(temperature)?;
    }
    let name: &str = fields.optional("adjudicator")?.unwrap_or("exact");
    let adjudicator = match &*name.trim().to_lowercase() {
        "exact" => Adjudicator::new(Exact::new()),
        "schrodinger" | "schrödinger" => Adjudicator::new(evolution),
        "sa" => Adjudicator::new(classical),
        "sqa" => Adjudicator::new(quantum),
        _ => {
            let known = ["exact", "schrodinger", "sa", "sqa"];
            return Err(InstanceError::unknown_name("adjudicator", name, known).into());
        }
    };
    Ok(match fields.read_optional("epsilon", number)? {
        Some(epsilon) => adjudicator.epsilon(epsilon)?,
        None => adjudicator,
    })
}
