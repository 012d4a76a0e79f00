//! Whether quantum moves change a classical position's outcome or strategy, after Burke, Ferland
//! and Teng, "Quantum Combinatorial Games: Structures and Computational Complexity", Definitions
//! 5.1 to 5.3.
//!
//! Quantumness matters *strongly* if the two outcome classes differ. Otherwise it does *not*
//! matter if, whoever starts, the winner has one classical winning strategy whose every move is
//! also permitted and winning in the lift, for as long as the loser makes classical moves. If there
//! is no such strategy, it matters *weakly*.
//!
//! ```
//! use qcg_core::Quantum;
//! use qcg_games::{Heaps, Nim, Take};
//! use qcg_solve::{Solver, quantumness::Verdict};
//!
//! let judge = |heaps| Solver::new().quantumness(&Quantum::new(Nim), &Heaps::from(heaps));
//! assert_eq!(judge([1, 2])?.verdict(), Verdict::NotAtAll);
//! assert_eq!(judge([2, 2])?.verdict(), Verdict::Strongly);
//!
//! let found = judge([4, 2])?;
//! assert_eq!(found.verdict(), Verdict::Weakly);
//! let witness = found.witness().expect("it matters");
//! assert_eq!(witness.classical_moves(), [Take::new(0, 2)]);
//! assert_eq!(witness.quantum_move().expect("a win").labels(), [Take::new(0, 1)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod strategy;

use std::fmt;

use qcg_core::{
    Meter, Outcome, Player, QuantumMove, Ruleset, SolveError, Stats, resolved::resolve,
};

use self::strategy::judge;
use crate::{Lift, Solver};

/// How much quantumness matters. The order is that of strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// A classical winning strategy still works.
    NotAtAll,
    /// The outcome is the same, but no classical winning strategy works.
    Weakly,
    /// The outcome changes.
    Strongly,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["not at all", "weakly", "strongly"][*self as usize])
    }
}

/// The answer of [`Solver::quantumness`], for classical positions `P` and labels `M`.
#[derive(Clone, Debug)]
pub struct Quantumness<P, M> {
    classical: Outcome,
    quantum: Outcome,
    witness: Option<Witness<P, M>>,
    stats: Stats,
}

impl<P, M> Quantumness<P, M> {
    /// How much quantumness matters.
    pub fn verdict(&self) -> Verdict {
        match self.witness {
            None => Verdict::NotAtAll,
            Some(_) if self.classical == self.quantum => Verdict::Weakly,
            Some(_) => Verdict::Strongly,
        }
    }

    /// Who wins the classical game.
    pub fn classical_outcome(&self) -> Outcome {
        self.classical
    }

    /// Who wins the lift.
    pub fn quantum_outcome(&self) -> Outcome {
        self.quantum
    }

    /// Where the two games part, unless quantumness does not matter.
    pub fn witness(&self) -> Option<&Witness<P, M>> {
        self.witness.as_ref()
    }

    /// The work done.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

/// A classical position at which no move wins both the classical game and the lift, although the
/// mover wins at least one of them.
#[derive(Clone, Debug)]
pub struct Witness<P, M> {
    first: Player,
    line: Vec<M>,
    position: P,
    classical_moves: Vec<M>,
    quantum_move: Option<QuantumMove<M>>,
}

impl<P, M> Witness<P, M> {
    /// Who begins the [`line`](Self::line).
    pub fn first(&self) -> Player {
        self.first
    }

    /// The classical moves that lead here, in which the winner's win both games. It is empty when
    /// quantumness matters strongly.
    pub fn line(&self) -> &[M] {
        &self.line
    }

    /// The position after the line.
    pub fn position(&self) -> &P {
        &self.position
    }

    /// Who is to move there.
    pub fn player(&self) -> Player {
        Player::BOTH[(self.first.index() + self.line.len()) % 2]
    }

    /// Every move that wins the classical game. In the lift each loses or is not permitted.
    pub fn classical_moves(&self) -> &[M] {
        &self.classical_moves
    }

    /// A move that wins the lift, if there is one.
    pub fn quantum_move(&self) -> Option<&QuantumMove<M>> {
        self.quantum_move.as_ref()
    }
}

/// The first member of a family in which quantumness matters enough, with the reason.
pub type Smallest<L, R> = (
    L,
    <R as Ruleset>::Position,
    Quantumness<<R as Ruleset>::Position, <R as Ruleset>::Move>,
);

impl Solver {
    /// Whether [quantumness matters](self) at the classical `position` of the lift `game`.
    ///
    /// It needs the outcomes of many followers, so it always memoises. [`Engine::Literal`] makes it
    /// ignore the hints, and the other engines change nothing.
    ///
    /// [`Engine::Literal`]: crate::Engine::Literal
    pub fn quantumness<R: Ruleset, L: Lift<Base = R>>(
        &self,
        game: &L,
        position: &R::Position,
    ) -> Result<Quantumness<R::Position, R::Move>, SolveError> {
        let (lift, meter) = (game.quantum(), &Meter::new(&self.limits));
        let (mut view, start) = (resolve(lift), &lift.start(position.clone()));
        view.game.is_misere = game.is_misere();
        let found = judge(self, &view.game, &(view.position)(start), meter);
        let found = found.map_err(|halt| halt.into_error(meter))?;
        let own_move = |chosen: &_| (view.label)(start, chosen);
        let labels = |labels: Vec<_>| {
            let label = |it| own_move(&QuantumMove::new([it])).labels()[0].clone();
            Vec::from_iter(labels.into_iter().map(label))
        };
        let witness = found.witness.map(|witness| {
            let (line, mut position, mut mover) =
                (labels(witness.line), position.clone(), witness.first);
            for label in &line {
                position =
                    (lift.base().apply(&position, mover, label)).expect("it has been played");
                mover = mover.opponent();
            }
            Witness {
                first: witness.first,
                line,
                position,
                classical_moves: labels(witness.classical_moves),
                quantum_move: witness.quantum_move.as_ref().map(own_move),
            }
        });
        Ok(Quantumness {
            classical: found.classical,
            quantum: found.quantum,
            witness,
            stats: found.stats,
        })
    }

    /// The first lift and position of `family` at which quantumness matters `at_least` so much.
    /// List the family from small to large. Each member has the full limits, and one that reaches
    /// them ends the search, since a later member would not be known to be the smallest.
    pub fn first_where_quantumness_matters<R: Ruleset, L: Lift<Base = R>>(
        &self,
        family: impl IntoIterator<Item = (L, R::Position)>,
        at_least: Verdict,
    ) -> Result<Option<Smallest<L, R>>, SolveError> {
        for (game, position) in family {
            let found = self.quantumness(&game, &position)?;
            if found.verdict() >= at_least {
                return Ok(Some((game, position, found)));
            }
        }
        Ok(None)
    }
}
