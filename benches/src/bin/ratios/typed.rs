//! Solves instances with each game as its own type, as a user of the library would.
//!
//! The `qcg` command erases the types of its games, which slows the literal search. Timing that
//! would raise every ratio, so this stands in for `qcg batch --engine literal`. It also runs the
//! games that the command does not have.

use std::{
    fs,
    io::{BufWriter, Write, stdout},
};

use qcg_benches::{
    Result,
    games::{Chomp, Clobber, PlainNim, ToadsAndFrogs, Wythoff},
};
use qcg_core::{LiftRules, Quantum, Ruleset, forward, hints::Hints, value::Values};
use qcg_games::{
    AvoidTrue, Cnf, Domineering, Geography, Hackenbush, Heaps, Hex, Nim, NoGo, NodeKayles, Snort,
    hackenbush::Colour,
    petgraph::graph::{DiGraph, UnGraph},
};
use qcg_solve::{Engine, Query, Solver};
use serde_json::{Value, from_value, json};

/// Prints the outcome of each line of the file `path`, and its value too if `valued`.
pub fn batch(path: &str, engine: Engine, valued: bool) -> Result<()> {
    let solver = Solver::new().engine(engine).threads(1);
    let mut output = BufWriter::new(stdout().lock());
    for line in fs::read_to_string(path)?.lines() {
        let instance = serde_json::from_str(line)?;
        writeln!(output, "{}", answer(&instance, &solver, valued)?)?;
    }
    Ok(output.flush()?)
}

/// A game that offers its `Symmetry` hint at most, and that only if the flag is set.
struct Unaided<R>(R, bool);

impl<R: Ruleset> Ruleset for Unaided<R> {
    type Kind = R::Kind;
    type Position = R::Position;
    type Move = R::Move;

    forward!(self.0: moves, apply, conventions, engines);

    fn hints(&self) -> Hints<'_, R::Position, R::Move> {
        match self.0.hints().symmetry().filter(|_| self.1) {
            Some(symmetry) => Hints::new().with_symmetry(symmetry),
            None => Hints::new(),
        }
    }
}

fn answer(instance: &Value, solver: &Solver, valued: bool) -> Result<Value> {
    let field = |name: &str| instance[name].clone();
    let number = |name| from_value::<usize>(field(name));
    let edges = || from_value::<Vec<(u32, u32)>>(field("edges"));
    let hinted = instance["hinted"] == true;
    let mut rules = LiftRules::new(instance["flavor"].as_str().unwrap_or("D").parse()?);
    if instance.get("width").is_some() {
        rules = rules.with_width(number("width")?)?;
    }
    if instance.get("max_realizations").is_some() {
        rules = rules.with_max_realizations(number("max_realizations")?)?;
    }
    macro_rules! from {
        ($game:expr, $start:expr) => {
            solve(&Quantum::with_rules($game, rules), $start, solver, valued)
        };
        ($game:expr) => {{
            let game = $game;
            let start = game.start();
            from!(game, start)
        }};
    }
    match instance["game"].as_str().unwrap_or_default() {
        "nim" => from!(Nim, Heaps::from(from_value::<Vec<u64>>(field("heaps"))?)),
        "domineering" => {
            let game = Domineering::new(number("rows")?, number("columns")?)?;
            let start = game.start();
            from!(Unaided(game, hinted), start)
        }
        "hex" => from!(Hex::new(number("rows")?, number("columns")?)?),
        "snort" => from!(Snort::new(&UnGraph::<(), ()>::from_edges(edges()?))?),
        "node-kayles" => from!(NodeKayles::new(&UnGraph::<(), ()>::from_edges(edges()?))?),
        "geography" => {
            let graph = DiGraph::<(), ()>::from_edges(edges()?);
            from!(Geography::new(&graph, number("start")?)?)
        }
        "avoid-true" => {
            let clauses: Vec<Vec<_>> = from_value(field("clauses"))?;
            from!(AvoidTrue::new(Cnf::new(number("variables")?, clauses)?)?)
        }
        "hackenbush" => {
            let mut edges = Vec::new();
            for (from, to, name) in from_value::<Vec<(_, _, String)>>(field("edges"))? {
                let colour = Colour::ALL.iter().find(|colour| colour.name() == name);
                edges.push((from, to, *colour.ok_or("an edge has no colour")?));
            }
            from!(Hackenbush::new(number("vertices")?, edges)?)
        }
        "own-nim" => from!(PlainNim, from_value(field("heaps"))?),
        "own-wythoff" => from!(Wythoff, from_value(field("heaps"))?),
        "own-clobber" => from!(Clobber::new(number("rows")?, number("columns")?, hinted)),
        "own-chomp" => from!(Chomp::new(number("rows")?, number("columns")?, hinted)),
        "own-nogo" => {
            let game = NoGo::new(number("rows")?, number("columns")?)?;
            let start = game.start();
            from!(Unaided(game, false), start)
        }
        "own-toads" => {
            let start = ToadsAndFrogs::start(number("each")?, number("blanks")?);
            from!(ToadsAndFrogs, start)
        }
        other => Err(format!("there is no typed game called {other:?}").into()),
    }
}

fn solve<R: Ruleset>(
    game: &Quantum<R>,
    start: R::Position,
    solver: &Solver,
    valued: bool,
) -> Result<Value> {
    let (start, query) = (game.start(start), Query::new().winning_move());
    let (solution, value) = if valued {
        let mut values = Values::new();
        let (solution, value) = solver.solve_with_value(game, &start, query, &mut values)?;
        (solution, Some(values.display(value).to_string()))
    } else {
        (solver.solve(game, &start, query)?, None)
    };
    Ok(json!({
        "outcome": solution.outcome().to_string(),
        "nimber": solution.nimber().map(|nimber| nimber.get()),
        "value": value,
        "states": solution.stats().states(),
    }))
}
