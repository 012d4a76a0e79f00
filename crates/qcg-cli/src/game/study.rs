//! Questions other than who wins.

use std::any::Any;

use qcg_core::{Meter, Outcome, Player};
use qcg_solve::{Engine, Solver, polyspace, quantumness::Verdict};
use serde_json::Value;

use super::{
    Printable, Solved,
    erased::{Lift, Played},
};
use crate::{
    error::{Error, Result},
    search::Job,
};

/// The moves played in a game, for a study of another game of the same family.
#[derive(Debug)]
pub(crate) struct Moves(Box<dyn Any>);

pub(crate) enum Study {
    /// Judges any moves that were only noted.
    Moves,
    /// The same, and lists the realizations after them whatever the engine.
    Position,
    /// Judges them without a list whatever the engine, and gives [`Finding::Moves`].
    Record,
    /// Gives [`Finding::Quantumness`]. The first line leads to the witness, where the first list of
    /// winning moves is classical and the second quantum.
    Quantumness,
    /// Whether `moves`, from all the starts but the last, can reach what the classical moves `path`
    /// make of the last. If so it gives [`Finding::Realized`], and the choices as the first line.
    Realize { moves: Moves, path: Moves },
}

#[derive(Debug)]
pub(crate) enum Finding {
    Moves(Moves),
    /// The solution's own outcome is the lift's, and `first` begins its line.
    Quantumness {
        verdict: Verdict,
        classical: Outcome,
        first: Player,
    },
    Realized {
        start: usize,
    },
}

impl Study {
    /// Whether noted moves are judged by listing the realizations after them.
    pub(super) fn lists(&self, engine: Engine) -> bool {
        match self {
            Study::Moves => engine != Engine::Polyspace,
            Study::Position | Study::Quantumness => true,
            Study::Record | Study::Realize { .. } => false,
        }
    }
}

pub(super) struct Subject<'a, R: Printable> {
    pub(super) base: &'a R,
    pub(super) lift: Option<Lift<'a, R>>,
    pub(super) starts: &'a [R::Position],
    pub(super) played: &'a [Played<R>],
    pub(super) write: &'a dyn Fn(&[R::Move]) -> Value,
}

impl<R: Printable> Subject<'_, R> {
    pub(super) fn study(&self, study: Study, job: &Job<'_>) -> Result<Solved> {
        let mut solved = Solved {
            outcome: Outcome::Next,
            nimber: None,
            winning_moves: Default::default(),
            lines: Default::default(),
            stats: Default::default(),
            engine: "",
            queries: None,
            value: None,
            finding: None,
        };
        match study {
            Study::Moves | Study::Position => {}
            Study::Record => {
                solved.finding = Some(Finding::Moves(Moves(Box::new(self.played.to_vec()))));
            }
            Study::Quantumness => self.quantumness(&job.solver(), &mut solved)?,
            Study::Realize { moves, path } => {
                self.realize([moves, path], job.meter(), &mut solved)?
            }
        }
        Ok(solved)
    }

    fn classical_moves(&self, labels: &[R::Move]) -> Vec<Value> {
        labels.chunks(1).map(self.write).collect()
    }

    fn quantumness(&self, solver: &Solver, solved: &mut Solved) -> Result<()> {
        let Some((game, position)) = self.lift else {
            return Err(Error::input(
                "classical play has no lift to compare with: choose a flavor",
            ));
        };
        let rules = game.base().rules();
        let ([classical], true) = (
            position.realizations(),
            position.budget_left(&rules) == rules.budget(),
        ) else {
            return Err(Error::input(
                "quantumness is judged at a classical position: one realization, with no budget spent",
            ));
        };
        let found = solver.quantumness(game, classical)?;
        if let Some(witness) = found.witness() {
            solved.lines[0] = self.classical_moves(witness.line());
            solved.winning_moves[0] = self.classical_moves(witness.classical_moves());
            let quantum = witness
                .quantum_move()
                .map(|each| (self.write)(each.labels()));
            solved.winning_moves[1].extend(quantum);
        }
        (solved.outcome, solved.stats) = (found.quantum_outcome(), found.stats());
        solved.finding = Some(Finding::Quantumness {
            verdict: found.verdict(),
            classical: found.classical_outcome(),
            first: found
                .witness()
                .map_or(Player::Left, |witness| witness.first()),
        });
        Ok(())
    }

    fn realize(&self, lists: [Moves; 2], meter: &Meter, solved: &mut Solved) -> Result<()> {
        let lists = lists.map(|list| list.0.downcast::<Vec<Played<R>>>());
        let ([Ok(moves), Ok(path)], [starts @ .., target]) = (lists, self.starts) else {
            return Err(Error::input("the target belongs to another game"));
        };
        let mut target = target.clone();
        for (player, chosen) in path.iter() {
            let next = self.base.apply(&target, *player, &chosen.labels()[0]);
            target = next.ok_or_else(|| Error::input("the target's moves are not legal"))?;
        }
        if let Some(way) = polyspace::realize(self.base, starts, &moves, &target, meter)? {
            solved.lines[0] = self.classical_moves(way.choices());
            solved.finding = Some(Finding::Realized { start: way.start() });
        }
        Ok(())
    }
}
