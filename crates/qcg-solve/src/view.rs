//! Any game as the lift of a classical game. One that is no lift is its own, at width 1.

use std::slice;

use qcg_core::{Budget, LiftRules, LiftView, LiftVisitor, QuantumMove, Ruleset};

/// A game with positions `P` and moves `M`, as a lift of the classical game `B`.
pub(crate) enum View<'g, B: Ruleset, P, M> {
    Lifted(LiftView<'g, B, P, M>),
    /// The game is `B` itself, and the functions change nothing.
    Classical {
        game: &'g B,
        pack: fn(B::Position) -> P,
        unpack: fn(&P) -> &B::Position,
        pack_label: fn(B::Move) -> M,
        unpack_label: fn(&M) -> &B::Move,
    },
}

/// Work that needs the type of the classical game.
pub(crate) trait Viewer<'g, P, M> {
    type Output;

    fn view<B: Ruleset>(self, view: View<'g, B, P, M>) -> Self::Output;
}

/// Shows `game` to `viewer`.
pub(crate) fn view<'g, R: Ruleset, V: Viewer<'g, R::Position, R::Move>>(
    game: &'g R,
    viewer: V,
) -> V::Output {
    struct IfLifted<'a, V>(&'a mut Option<V>);

    impl<'g, P, M, V: Viewer<'g, P, M>> LiftVisitor<'g, P, M> for IfLifted<'_, V> {
        type Output = Option<V::Output>;

        fn visit<B: Ruleset>(self, lift: LiftView<'g, B, P, M>) -> Self::Output {
            Some(self.0.take()?.view(View::Lifted(lift)))
        }
    }

    let mut viewer = Some(viewer);
    (game.visit_lift(IfLifted(&mut viewer)).flatten()).unwrap_or_else(|| {
        let viewer = viewer.expect("a ruleset that visits returns the result");
        viewer.view(View::Classical {
            game,
            pack: |position| position,
            unpack: |position| position,
            pack_label: |label| label,
            unpack_label: |label| label,
        })
    })
}

impl<'g, B: Ruleset, P, M> View<'g, B, P, M> {
    /// The classical game.
    pub(crate) fn base(&self) -> &'g B {
        match self {
            View::Lifted(lift) => lift.base(),
            View::Classical { game, .. } => game,
        }
    }

    pub(crate) fn rules(&self) -> LiftRules {
        match self {
            View::Lifted(lift) => lift.rules(),
            View::Classical { .. } => LiftRules::default().with_width(1).expect("1 is a width"),
        }
    }

    pub(crate) fn realizations<'p>(&self, position: &'p P) -> &'p [B::Position] {
        match self {
            View::Lifted(lift) => lift.superposition()(position).realizations(),
            View::Classical { unpack, .. } => slice::from_ref(unpack(position)),
        }
    }

    pub(crate) fn budget_left(&self, position: &P) -> Budget {
        match self {
            View::Lifted(lift) => lift.superposition()(position).budget_left(&lift.rules()),
            View::Classical { .. } => Budget::Unlimited,
        }
    }

    /// Stores a classical position in a value of type `P`, so that it can outlive the view. Only
    /// [`unpack`](Self::unpack) may read that value.
    pub(crate) fn pack(&self, position: B::Position) -> P {
        match self {
            View::Lifted(lift) => lift.pack(position),
            View::Classical { pack, .. } => pack(position),
        }
    }

    pub(crate) fn unpack<'p>(&self, packed: &'p P) -> &'p B::Position {
        match self {
            View::Lifted(lift) => lift.unpack(packed),
            View::Classical { unpack, .. } => unpack(packed),
        }
    }

    /// The move that plays `label` alone.
    pub(crate) fn pack_label(&self, label: B::Move) -> M {
        match self {
            View::Lifted(lift) => lift.own_move(QuantumMove::new([label])),
            View::Classical { pack_label, .. } => pack_label(label),
        }
    }

    pub(crate) fn unpack_label<'m>(&self, packed: &'m M) -> &'m B::Move {
        match self {
            View::Lifted(lift) => &lift.quantum_move(packed).labels()[0],
            View::Classical { unpack_label, .. } => unpack_label(packed),
        }
    }
}
