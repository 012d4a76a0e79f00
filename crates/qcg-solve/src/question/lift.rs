//! Lifts whose classical game is known at compile time.

use std::{rc::Rc, sync::Arc};

use qcg_core::{Misere, Quantum, QuantumMove, Ruleset, Superposition};

/// [`Quantum`], or something that has its moves: [`Misere`] around it, a reference, an [`Rc`] or an
/// [`Arc`].
///
/// The solvers find a lift by themselves, and do not need this trait. It is for
/// the tools whose answers hold *classical* positions, and which must therefore name their type:
/// [`Solver::quantumness`](crate::Solver::quantumness) and [`History`](crate::polyspace::History).
/// Implement it for a wrapper of your own that leaves the moves as they are:
///
/// ```
/// use qcg_core::{Impartial, Quantum, QuantumMove, Ruleset, Superposition, forward};
/// use qcg_games::{Heaps, Nim, Take};
/// use qcg_solve::{Lift, Solver, quantumness::Verdict};
///
/// struct Mine(Quantum<Nim>);
///
/// impl Ruleset for Mine {
///     type Kind = Impartial;
///     type Position = Superposition<Heaps>;
///     type Move = QuantumMove<Take>;
///
///     forward!(self.0: moves, apply, rest);
/// }
///
/// impl Lift for Mine {
///     type Base = Nim;
///
///     fn quantum(&self) -> &Quantum<Nim> {
///         &self.0
///     }
/// }
///
/// let found = Solver::new().quantumness(&Mine(Quantum::new(Nim)), &Heaps::from([2, 2]))?;
/// assert_eq!(found.verdict(), Verdict::Strongly);
/// # Ok::<(), qcg_core::SolveError>(())
/// ```
///
/// For an erased game, lift the erased classical game: `Quantum<AnyRuleset>` is a `Lift`.
pub trait Lift:
    Ruleset<
        Position = Superposition<<Self::Base as Ruleset>::Position>,
        Move = QuantumMove<<Self::Base as Ruleset>::Move>,
    >
{
    /// The classical game.
    type Base: Ruleset;

    /// The lift itself.
    fn quantum(&self) -> &Quantum<Self::Base>;
}

impl<R: Ruleset> Lift for Quantum<R> {
    type Base = R;

    fn quantum(&self) -> &Quantum<R> {
        self
    }
}

impl<L: Lift> Lift for Misere<L> {
    type Base = L::Base;

    fn quantum(&self) -> &Quantum<L::Base> {
        self.base().quantum()
    }
}

macro_rules! pointers {
    ($($pointer:ty),+) => {$(
        impl<L: Lift> Lift for $pointer {
            type Base = L::Base;

            fn quantum(&self) -> &Quantum<L::Base> {
                (**self).quantum()
            }
        }
    )+};
}

pointers!(&L, Rc<L>, Arc<L>);
