//! Lifts whose classical game is known at compile time.

use qcg_core::{Misere, Quantum, QuantumMove, Ruleset, Superposition};

mod sealed {
    pub trait Sealed {}
    impl<R> Sealed for qcg_core::Quantum<R> {}
    impl<R> Sealed for qcg_core::Misere<qcg_core::Quantum<R>> {}
}

/// [`Quantum`], or [`Misere`] around it.
pub trait Lift:
    sealed::Sealed
    + Ruleset<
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

impl<R: Ruleset> Lift for Misere<Quantum<R>> {
    type Base = R;

    fn quantum(&self) -> &Quantum<R> {
        self.base()
    }
}
