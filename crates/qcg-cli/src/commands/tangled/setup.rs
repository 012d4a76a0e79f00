//! A Tangled instance: its field names, and its adjudicator.

use std::rc::Rc;

use qcg_games::tangled::{Board, State, Tangled};
use qcg_ising::{
    Exact, Schedule, Schrodinger, SimulatedAnnealing, SimulatedQuantumAnnealing,
    tangled::Adjudicator,
};
use serde_json::{Value, json};

use super::{Resources, line, position::Position};
use crate::{
    error::{Error, Result, unknown_name},
    instance::{
        Fields,
        json::{self, Object},
    },
};

#[rustfmt::skip]
const POSITION: &[&str] = &[
    "game", "board", "vertices", "edges", "players", "fixed", "state", "moves",
    "num_nodes", "player1_node", "player2_node",
];
#[rustfmt::skip]
const SETTINGS: &[&str] = &[
    "adjudicator", "epsilon", "anneal_time", "schedule", "reads", "sweeps", "slices", "temperature",
];
/// Fields that change nothing: notes, parts of an answer, and the makers' bookkeeping.
#[rustfmt::skip]
const NOTES: &[&str] = &[
    "id", "source", "comment", "states", "standard_error", "too_close", "correlations", "tolerance",
    "graph_id", "player1_id", "player2_id", "turn_count", "current_player_index",
];

/// Whether `object` names this game, or is a state object of the makers', which names none.
pub(crate) fn is_tangled(object: &Object) -> bool {
    match object.get("game") {
        Some(Value::String(name)) => name.trim().eq_ignore_ascii_case("tangled"),
        Some(_) => false,
        None => object.contains_key("num_nodes"),
    }
}

pub(super) struct Setup {
    pub(super) game: Tangled,
    pub(super) state: State,
    pub(super) adjudicator: Rc<Adjudicator>,
}

impl Setup {
    /// A sampler gets `threads` of the run's threads.
    pub(super) fn new(object: &Object, resources: &Resources, threads: usize) -> Result<Setup> {
        if let Some(other) = object.get("game").filter(|_| !is_tangled(object)) {
            return Err(json::expected("\"tangled\"", other).at("\"game\""));
        }
        let known = [POSITION, SETTINGS, line::EXPECTED, NOTES].concat();
        if let Some(key) = object.keys().find(|key| !known.contains(&key.as_str())) {
            return Err(unknown_name("field", key, known).at("tangled"));
        }
        let fields = Fields::new(object);
        let Position { board, game, state } = Position::read(fields)?;
        let settings: Vec<_> = SETTINGS.iter().map(|name| fields.raw(name)).collect();
        let settings = json!([board.map(Board::name), threads, settings]);
        let make = || adjudicator(fields, board, resources.seed, threads);
        Ok(Setup {
            game,
            state,
            adjudicator: resources.adjudicator(settings, make)?,
        })
    }
}

pub(super) fn number(value: &Value) -> Result<f64> {
    (value.as_f64()).ok_or_else(|| json::expected("a finite number", value))
}

fn schedule(value: &Value) -> Result<Schedule> {
    let rows = json::list(value, |row| {
        let [s, a, b] = json::tuple(row, "a row [s, A, B]")?;
        Ok([number(s)?, number(a)?, number(b)?])
    })?;
    Schedule::new(rows).map_err(Error::input)
}

/// Every setting is checked, whichever back end it belongs to.
fn adjudicator(
    fields: Fields<'_>,
    board: Option<Board>,
    seed: u64,
    threads: usize,
) -> Result<Adjudicator> {
    let schedule = fields.read_optional("schedule", schedule)?;
    let schedule = schedule.unwrap_or_default();
    let mut evolution = Schrodinger::new().schedule(schedule.clone());
    let mut classical = SimulatedAnnealing::new().seed(seed).threads(threads);
    let quantum = SimulatedQuantumAnnealing::new().schedule(schedule);
    let mut quantum = quantum.seed(seed).threads(threads);
    let time = fields.read_optional("anneal_time", number)?;
    if let Some(time) = time.or(board.map(Board::anneal_time)) {
        evolution = evolution.anneal_time(time)?;
    }
    if let Some(reads) = fields.optional("reads")? {
        (classical, quantum) = (classical.reads(reads)?, quantum.reads(reads)?);
    }
    if let Some(sweeps) = fields.optional("sweeps")? {
        (classical, quantum) = (classical.sweeps(sweeps)?, quantum.sweeps(sweeps)?);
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
            return Err(unknown_name("adjudicator", name, known));
        }
    };
    let epsilon = fields.read_optional("epsilon", number)?;
    Ok(match epsilon.or(board.map(Board::epsilon)) {
        Some(epsilon) => adjudicator.epsilon(epsilon)?,
        None => adjudicator,
    })
}
