//! Any game, classical or quantum, behind one object-safe trait.
//!
//! The commands see only [`Game`], whose moves are JSON lists of labels. A family of games supplies
//! a ruleset, its starts and a [`Notation`] to [`build`], which does the rest.

mod erased;
pub(crate) mod study;

use std::fmt::Display;

pub(crate) use erased::build;
use qcg_core::{Budget, Meter, Nimber, Outcome, Player, Ruleset, Stats, value};
use qcg_solve::{
    Query, Solution,
    agent::{Agent, Basis},
};
use serde_json::Value;

use self::study::{Finding, Study};
use crate::{
    error::Result,
    picture::{Depict, Picture},
    search::Job,
};

/// A position with its rules.
pub(crate) trait Game {
    fn is_impartial(&self) -> bool;

    fn is_misere(&self) -> bool;

    /// Whose turn it is after the moves played so far. Left starts.
    fn turn(&self) -> Player;

    /// See [`Notation::winner_names`].
    fn winner_names(&self) -> Option<[&'static str; 2]>;

    /// A copy that can be played on separately. The rules are shared.
    fn fork(&self) -> Box<dyn Game>;

    /// The position for a person, cut short if it is long.
    fn show_position(&self) -> String;

    /// A move for a person, in the notation that `--moves` reads.
    fn show_move(&self, chosen: &Value) -> Result<String>;

    /// The move as answers spell it, so that equal moves are equal values.
    fn normalize_move(&self, chosen: &Value) -> Result<Value>;

    /// The position, with pictures of up to `most` realizations.
    fn view(&self, most: usize, meter: &Meter) -> Result<View>;

    /// A text that two games of one instance share just when their positions are equal.
    fn identity(&self, meter: &Meter) -> Result<String>;

    /// The first `most` moves of `player`, the classical ones first.
    fn moves(&self, player: Player, most: usize, meter: &Meter) -> Result<Vec<Value>>;

    fn can_move(&self, player: Player, meter: &Meter) -> Result<bool> {
        Ok(!self.moves(player, 1, meter)?.is_empty())
    }

    /// Plays a move, or says why it is refused and changes nothing.
    ///
    /// A move from a very large superposition is only noted, so that the polynomial-space engine
    /// need not list what follows. It is then judged by the next call that needs the position.
    fn play(&mut self, player: Player, chosen: &Value, meter: &Meter) -> Result<()>;

    /// Asking a partizan game for its nimber gives its value.
    fn solve(&self, query: Query, job: &Job<'_>) -> Result<Solved>;

    fn study(&self, study: Study, job: &Job<'_>) -> Result<Solved>;

    /// The move of `agent` for the player whose turn it is, if there is any.
    fn choose(&self, agent: &Agent, meter: &Meter) -> Result<Option<(Value, Basis)>>;
}

impl dyn Game {
    /// The game after `player` has played `chosen`, with its realizations listed.
    pub(crate) fn after(
        &self,
        player: Player,
        chosen: &Value,
        job: &Job<'_>,
    ) -> Result<Box<dyn Game>> {
        let mut next = self.fork();
        next.play(player, chosen, job.meter())?;
        next.study(Study::Position, job)?;
        Ok(next)
    }

    /// What a person calls `player`.
    pub(crate) fn player_name(&self, player: Player) -> String {
        match self.winner_names().map(|names| names[player.index()]) {
            Some(name) => name[..1].to_uppercase() + &name[1..],
            None => player.to_string(),
        }
    }
}

#[derive(Debug)]
pub(crate) struct View {
    pub(crate) pictures: Vec<Picture>,
    /// How many there are, pictured or not.
    pub(crate) realizations: usize,
    pub(crate) budget_left: Budget,
}

impl View {
    /// Words for the realizations that have no picture, if there are any.
    pub(crate) fn unpictured(&self) -> Option<String> {
        let more = self.realizations - self.pictures.len();
        (more > 0).then(|| format!("and {more} more"))
    }
}

/// A [`Solution`] with its moves in JSON. The pairs are Left's, then Right's.
#[derive(Debug)]
pub(crate) struct Solved {
    pub(crate) outcome: Outcome,
    pub(crate) nimber: Option<Nimber>,
    pub(crate) winning_moves: [Vec<Value>; 2],
    pub(crate) lines: [Vec<Value>; 2],
    pub(crate) stats: Stats,
    pub(crate) engine: &'static str,
    /// The simulated queries behind an answer that can be wrong.
    pub(crate) queries: Option<u64>,
    pub(crate) value: Option<(value::Values, value::Value)>,
    pub(crate) finding: Option<Finding>,
}

impl Solved {
    fn new<M>(solution: &Solution<M>, write: impl Fn(&[M]) -> Vec<Value>) -> Solved {
        Solved {
            outcome: solution.outcome(),
            nimber: solution.nimber(),
            winning_moves: Player::BOTH.map(|player| write(solution.winning_moves(player))),
            lines: Player::BOTH.map(|player| write(solution.line(player))),
            stats: solution.stats(),
            engine: solution.engine(),
            queries: solution.queries(),
            value: None,
            finding: None,
        }
    }
}

/// How the labels `M` of a game are written. It may hold data, such as the names of vertices.
pub(crate) trait Notation<M: Display>: 'static {
    fn read(&self, value: &Value) -> Result<M>;

    fn write(&self, label: &M) -> Value;

    fn show(&self, label: &M) -> String {
        label.to_string()
    }

    /// The names of Left, who moves first from the start, and of Right. With them an answer has
    /// a `winner`.
    fn winner_names(&self) -> Option<[&'static str; 2]> {
        None
    }
}

/// A ruleset that the command line can print.
pub(crate) trait Printable:
    Ruleset<Position: Display, Move: Display> + Depict + 'static
{
}

impl<R: Ruleset<Position: Display, Move: Display> + Depict + 'static> Printable for R {}
