//! Wrappers that pass methods on to the ruleset inside them, and the pointers that do so.

use std::{rc::Rc, sync::Arc};

use crate::Ruleset;

/// Writes the methods of [`Ruleset`] that a wrapper passes on to a field of its own. The wrapper
/// must have the same positions and labels as that field.
///
/// ```
/// use qcg_core::{Player, Refusal, Ruleset, forward};
///
/// /// Gives its own reason for every refusal.
/// struct Curt<R>(R);
///
/// impl<R: Ruleset> Ruleset for Curt<R> {
///     type Kind = R::Kind;
///     type Position = R::Position;
///     type Move = R::Move;
///
///     fn refusal(&self, _: &R::Position, _: Player, _: &R::Move) -> Refusal {
///         Refusal::rule("no")
///     }
///
///     forward!(self.0: moves, apply, conventions, hints, engines);
/// }
/// ```
///
/// After the colon, list methods by name or by group:
///
/// | Name | Forwards | Right for |
/// |---|---|---|
/// | `moves`, `apply`, `refusal`, `is_impartial`, `is_misere`, `hints` | that method | |
/// | `conventions` | `is_impartial` and `is_misere` | a wrapper that treats both players alike |
/// | `engines` | `successors`, `for_each_move`, `for_each_successor`, and that the game is a lift or a sum | a wrapper that changes no move |
/// | `rest` | `refusal` and `conventions`; also `hints` and `engines`, if `moves` and `apply` are both in the list | any wrapper |
///
/// With `engines` or `hints` a solver may go straight to the game inside, so a wrapper that changes
/// the moves must not name `engines`, nor any hint that it has made false.
#[macro_export]
macro_rules! forward {
    ($this:ident . $field:tt : $($method:ident),+ $(,)?) => {
        $crate::forward!(@each $this, $this.$field, $($method)+);
        $crate::forward!(@unchanged $this, $this.$field, [] $($method)+);
    };
    // Counts `moves`, `apply` and `rest` in the list. With all three, the moves are unchanged.
    (@unchanged $this:ident, $inner:expr, [+ + +] $($others:ident)*) => {
        $crate::forward!(@each $this, $inner, hints engines);
    };
    (@unchanged $this:ident, $inner:expr, [$($seen:tt)*]) => {};
    (@unchanged $this:ident, $inner:expr, [$($seen:tt)*] moves $($others:ident)*) => {
        $crate::forward!(@unchanged $this, $inner, [$($seen)* +] $($others)*);
    };
    (@unchanged $this:ident, $inner:expr, [$($seen:tt)*] apply $($others:ident)*) => {
        $crate::forward!(@unchanged $this, $inner, [$($seen)* +] $($others)*);
    };
    (@unchanged $this:ident, $inner:expr, [$($seen:tt)*] rest $($others:ident)*) => {
        $crate::forward!(@unchanged $this, $inner, [$($seen)* +] $($others)*);
    };
    (@unchanged $this:ident, $inner:expr, [$($seen:tt)*] $other:ident $($others:ident)*) => {
        $crate::forward!(@unchanged $this, $inner, [$($seen)*] $($others)*);
    };
    (@each $this:ident, $inner:expr, $($method:ident)+) => {
        $($crate::forward!(@$method $this, $inner);)+
    };
    (@rest $this:ident, $inner:expr) => {
        $crate::forward!(@each $this, $inner, refusal conventions);
    };
    (@conventions $this:ident, $inner:expr) => {
        $crate::forward!(@each $this, $inner, is_impartial is_misere);
    };
    (@moves $this:ident, $inner:expr) => {
        fn moves(
            &$this,
            position: &Self::Position,
            player: $crate::Player,
        ) -> impl ::core::iter::Iterator<Item = Self::Move> {
            $crate::Ruleset::moves(&$inner, position, player)
        }
    };
    (@apply $this:ident, $inner:expr) => {
        fn apply(
            &$this,
            position: &Self::Position,
            player: $crate::Player,
            label: &Self::Move,
        ) -> ::core::option::Option<Self::Position> {
            $crate::Ruleset::apply(&$inner, position, player, label)
        }
    };
    (@refusal $this:ident, $inner:expr) => {
        fn refusal(
            &$this,
            position: &Self::Position,
            player: $crate::Player,
            label: &Self::Move,
        ) -> $crate::Refusal {
            $crate::Ruleset::refusal(&$inner, position, player, label)
        }
    };
    (@is_impartial $this:ident, $inner:expr) => {
        fn is_impartial(&$this) -> bool {
            $crate::Ruleset::is_impartial(&$inner)
        }
    };
    (@is_misere $this:ident, $inner:expr) => {
        fn is_misere(&$this) -> bool {
            $crate::Ruleset::is_misere(&$inner)
        }
    };
    (@hints $this:ident, $inner:expr) => {
        fn hints(&$this) -> $crate::hints::Hints<'_, Self::Position, Self::Move> {
            $crate::Ruleset::hints(&$inner)
        }
    };
    (@engines $this:ident, $inner:expr) => {
        fn successors(
            &$this,
            position: &Self::Position,
            player: $crate::Player,
            meter: &$crate::Meter,
        ) -> impl ::core::iter::Iterator<Item = (Self::Move, Self::Position)> {
            $crate::Ruleset::successors(&$inner, position, player, meter)
        }

        fn for_each_move(
            &$this,
            position: &Self::Position,
            player: $crate::Player,
            each: impl ::core::ops::FnMut(Self::Move) -> ::core::ops::ControlFlow<()>,
        ) {
            $crate::Ruleset::for_each_move(&$inner, position, player, each)
        }

        fn for_each_successor(
            &$this,
            position: &Self::Position,
            player: $crate::Player,
            meter: &$crate::Meter,
            each: impl ::core::ops::FnMut(Self::Move, Self::Position) -> ::core::ops::ControlFlow<()>,
        ) {
            $crate::Ruleset::for_each_successor(&$inner, position, player, meter, each)
        }

        fn shape(&$this) -> $crate::resolved::Shape<'_, Self::Position, Self::Move> {
            $crate::Ruleset::shape(&$inner)
        }
    };
    // For a wrapper of the type `$game` that changes neither its moves nor its hints.
    (@erase $this:ident, $inner:expr, $game:ty) => {
        const IS_LIFT: bool = <$game>::IS_LIFT;

        fn erase(
            &$this,
        ) -> ($crate::resolved::Erased<'_>, $crate::resolved::Holders<'_, Self::Position, Self::Move>) {
            $crate::Ruleset::erase(&$inner)
        }
    };
}

/// `Box` is left out: other crates may implement `Ruleset` for a box of their own type.
macro_rules! pointers {
    ($($pointer:ty),+) => {$(
        impl<R: Ruleset + ?Sized> Ruleset for $pointer {
            type Kind = R::Kind;
            type Position = R::Position;
            type Move = R::Move;

            forward!(@each self, **self, moves apply rest hints engines);
            forward!(@erase self, **self, R);
        }
    )+};
}

pointers!(&R, Rc<R>, Arc<R>);
