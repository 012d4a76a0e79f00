//! Any game, classical or quantum, behind one object-safe trait.
//!
//! The commands see only [`Game`], whose moves are JSON lists of labels. A family of games supplies
//! a ruleset, its starts and a [`Notation`] to [`build`], which does the rest.

use std::{fmt::Display, rc::Rc, slice};

use qcg_core::{
    Meter, Misere, Nimber, Outcome, Player, Quantum, QuantumMove, Refusal, Ruleset, RulesetExt,
    Stats, Superposition,
};
use qcg_solve::{Query, Solver};
use serde_json::Value;

use crate::{
    error::{Error, Result},
    instance::{Instance, json},
    output::brief,
};

/// The most characters of a position that are shown.
const POSITION_LENGTH: usize = 400;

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

    fn can_move(&self, player: Player, meter: &Meter) -> Result<bool>;

    /// Plays a move, or says why it is refused and changes nothing.
    fn play(&mut self, player: Player, chosen: &Value, meter: &Meter) -> Result<()>;

    fn solve(&self, solver: &Solver, query: Query) -> Result<Solved>;
}

/// A [`qcg_solve::Solution`] with its moves in JSON. The pairs are Left's, then Right's.
#[derive(Debug)]
pub(crate) struct Solved {
    pub(crate) outcome: Outcome,
    pub(crate) nimber: Option<Nimber>,
    pub(crate) winning_moves: [Vec<Value>; 2],
    pub(crate) lines: [Vec<Value>; 2],
    pub(crate) stats: Stats,
    pub(crate) engine: &'static str,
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
pub(crate) trait Printable: Ruleset<Position: Display, Move: Display> + 'static {}

impl<R: Ruleset<Position: Display, Move: Display> + 'static> Printable for R {}

/// The game of `ruleset` from `starts`, lifted or not and misère or not as `instance` says.
pub(crate) fn build<R: Printable>(
    instance: &Instance<'_>,
    ruleset: R,
    mut starts: Vec<R::Position>,
    notation: impl Notation<R::Move>,
) -> Result<Box<dyn Game>> {
    let notation = Rc::new(notation);
    let misere = instance.is_misere()?;
    if let Some(rules) = instance.lift()? {
        let quantum = Quantum::with_rules(ruleset, rules);
        return Ok(Box::new(Erased::<R, _> {
            position: quantum.superpose(starts).map_err(Error::input)?,
            rules: Rc::new(Misere::when(misere, quantum)),
            turn: Player::Left,
            notation,
        }));
    }
    starts.dedup();
    let [position] = <[_; 1]>::try_from(starts).map_err(|_| {
        Error::input(
            "classical play needs exactly one realization; \
             for classical moves on a superposition use flavor D with budget 0",
        )
    })?;
    Ok(Box::new(Erased::<R, _> {
        position,
        rules: Rc::new(Misere::when(misere, ruleset)),
        turn: Player::Left,
        notation,
    }))
}

/// `R` played classically or lifted. These are the only two types that a solver is compiled for.
trait Layer<R: Ruleset>: Ruleset<Position: Display> + 'static {
    fn labels(chosen: &Self::Move) -> &[R::Move];

    fn play_labels(
        &self,
        position: &Self::Position,
        player: Player,
        labels: &[R::Move],
        meter: &Meter,
    ) -> Result<Self::Position, Refusal>;
}

impl<R: Printable> Layer<R> for Misere<R> {
    fn labels(chosen: &R::Move) -> &[R::Move] {
        slice::from_ref(chosen)
    }

    fn play_labels(
        &self,
        position: &R::Position,
        player: Player,
        labels: &[R::Move],
        meter: &Meter,
    ) -> Result<R::Position, Refusal> {
        meter.tick(1).map_err(Refusal::Unknown)?;
        match labels {
            [] => Err(Refusal::Empty),
            [label] => (self.play(position, player, label)).map_err(|error| error.reason().clone()),
            _ => Err(Refusal::rule("classical play has no quantum moves")),
        }
    }
}

impl<R: Printable> Layer<R> for Misere<Quantum<R>> {
    fn labels(chosen: &QuantumMove<R::Move>) -> &[R::Move] {
        chosen.labels()
    }

    fn play_labels(
        &self,
        position: &Superposition<R::Position>,
        player: Player,
        labels: &[R::Move],
        meter: &Meter,
    ) -> Result<Self::Position, Refusal> {
        let chosen = QuantumMove::new(labels.iter().cloned());
        self.base().play_within(position, player, &chosen, meter)
    }
}

struct Erased<R: Printable, L: Layer<R>> {
    rules: Rc<L>,
    position: L::Position,
    turn: Player,
    notation: Rc<dyn Notation<R::Move>>,
}

impl<R: Printable, L: Layer<R>> Erased<R, L> {
    fn read(&self, chosen: &Value) -> Result<Vec<R::Move>> {
        if !chosen.is_array() {
            return Err(json::expected("a move, which is a list of labels", chosen));
        }
        let mut labels = json::list(chosen, |label| self.notation.read(label))?;
        labels.sort_unstable();
        Ok(labels)
    }

    fn write(&self, labels: &[R::Move]) -> Value {
        labels
            .iter()
            .map(|label| self.notation.write(label))
            .collect()
    }

    fn write_all(&self, moves: &[L::Move]) -> Vec<Value> {
        moves
            .iter()
            .map(|each| self.write(L::labels(each)))
            .collect()
    }
}

impl<R: Printable, L: Layer<R>> Game for Erased<R, L> {
    fn is_impartial(&self) -> bool {
        self.rules.is_impartial()
    }

    fn is_misere(&self) -> bool {
        self.rules.is_misere()
    }

    fn turn(&self) -> Player {
        self.turn
    }

    fn winner_names(&self) -> Option<[&'static str; 2]> {
        self.notation.winner_names()
    }

    fn fork(&self) -> Box<dyn Game> {
        Box::new(Erased::<R, L> {
            rules: Rc::clone(&self.rules),
            position: self.position.clone(),
            turn: self.turn,
            notation: Rc::clone(&self.notation),
        })
    }

    fn show_position(&self) -> String {
        brief(&self.position, POSITION_LENGTH)
    }

    fn show_move(&self, chosen: &Value) -> Result<String> {
        let labels = self.read(chosen)?;
        let shown: Vec<_> = labels.iter().map(|each| self.notation.show(each)).collect();
        Ok(match &shown[..] {
            [only] => only.clone(),
            _ => format!("⟨{}⟩", shown.join(" | ")),
        })
    }

    fn normalize_move(&self, chosen: &Value) -> Result<Value> {
        Ok(self.write(&self.read(chosen)?))
    }

    fn can_move(&self, player: Player, meter: &Meter) -> Result<bool> {
        let first = self.rules.successors(&self.position, player, meter).next();
        meter.status()?;
        Ok(first.is_some())
    }

    fn play(&mut self, player: Player, chosen: &Value, meter: &Meter) -> Result<()> {
        let labels = self.read(chosen)?;
        self.position = match self
            .rules
            .play_labels(&self.position, player, &labels, meter)
        {
            Ok(next) => next,
            Err(Refusal::Unknown(limit)) => return Err(limit.into()),
            Err(reason) => {
                let shown = brief(self.show_move(chosen)?, 100);
                return Err(Error::Input(if self.is_impartial() {
                    format!("the move {shown} is refused: {reason}")
                } else {
                    format!("{player}'s move {shown} is refused: {reason}")
                }));
            }
        };
        self.turn = player.opponent();
        Ok(())
    }

    fn solve(&self, solver: &Solver, query: Query) -> Result<Solved> {
        let solution = solver.solve(&*self.rules, &self.position, query)?;
        Ok(Solved {
            outcome: solution.outcome(),
            nimber: solution.nimber(),
            winning_moves: Player::BOTH
                .map(|player| self.write_all(solution.winning_moves(player))),
            lines: Player::BOTH.map(|player| self.write_all(solution.line(player))),
            stats: solution.stats(),
            engine: solution.engine(),
        })
    }
}
