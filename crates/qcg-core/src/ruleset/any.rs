//! Any ruleset as one type.

use std::{
    any::{Any, type_name},
    fmt,
    ops::ControlFlow,
    sync::Arc,
};

use super::{
    AnyMove, AnyPosition, Impartial, Ruleset,
    erased::{Erased, Holders, Item},
    hints::{HeapGame, Hints},
    lazy::lazily,
    numbered::{Numbered, Store},
    shape::Shape,
    typed::{Cast, DynRuleset, Typed, dyn_ruleset},
};
use crate::{Meter, Player, Refusal};

/// A ruleset whose type is erased. It keeps every hint, is cheap to clone, and is `Send + Sync`.
///
/// Use it to choose a game at run time, and to put different games in one list or
/// [`SumOf`](crate::SumOf). It also tells the solvers that several threads may call the ruleset, so
/// that every method can use them. For that, erase the classical game and then lift or add it.
///
/// ```
/// use qcg_core::{AnyMove, AnyPosition, AnyRuleset, FnRuleset, Player, Ruleset};
///
/// let halve = FnRuleset::impartial(|&n: &u32| (n > 0).then_some(()), |&n, ()| (n > 0).then_some(n / 2));
/// let game = AnyRuleset::new(halve);
/// let next = game.apply(&AnyPosition::new(9u32), Player::Left, &AnyMove::new(()));
/// assert_eq!(next, Some(AnyPosition::new(4u32)));
/// ```
///
/// Its `Kind` is [`Impartial`] so that a nimber can be asked for; whether the game really is
/// impartial is told by [`is_impartial`](Ruleset::is_impartial).
///
/// # Panics
///
/// Its methods panic on a position of the wrong type. A label of the wrong type is just illegal.
#[derive(Clone)]
pub struct AnyRuleset {
    rules: Arc<dyn SharedRuleset>,
    name: &'static str,
    impartial: bool,
    misere: bool,
}

impl AnyRuleset {
    /// Erases the type of `game`. One that is already erased stays as it is.
    pub fn new<R>(game: R) -> Self
    where
        R: Ruleset<Position: Send + Sync + 'static, Move: Send + Sync + 'static>
            + Send
            + Sync
            + 'static,
    {
        if let Some(erased) = (&game as &dyn Any).downcast_ref::<AnyRuleset>() {
            return erased.clone();
        }
        AnyRuleset {
            name: type_name::<R>(),
            impartial: game.is_impartial(),
            misere: game.is_misere(),
            rules: Arc::new(Typed(game, Boxing)),
        }
    }

    /// The ruleset, if it is an `R`.
    pub fn downcast_ref<R: Any>(&self) -> Option<&R> {
        self.rules.as_any().downcast_ref()
    }

    /// The same game under misère play if `active`, and unchanged otherwise.
    #[doc(hidden)]
    #[must_use]
    pub fn misere_when(mut self, active: bool) -> Self {
        self.misere |= active;
        self
    }
}

impl Ruleset for AnyRuleset {
    type Kind = Impartial;
    type Position = AnyPosition;
    type Move = AnyMove;

    dyn_ruleset!();

    fn is_misere(&self) -> bool {
        self.misere
    }

    fn shape(&self) -> Shape<'_, AnyPosition, AnyMove> {
        self.rules.shape()
    }

    fn erase(&self) -> (Erased<'_>, Holders<'_, AnyPosition, AnyMove>) {
        Holders::erase(self, |alternate| self.rules.numbering(alternate))
    }
}

trait SharedRuleset: DynRuleset<AnyPosition, AnyMove> + Send + Sync {
    fn as_any(&self) -> &dyn Any;
    fn shape(&self) -> Shape<'_, AnyPosition, AnyMove>;
    fn numbering(&self, alternate: bool) -> Box<dyn Numbered<AnyPosition, AnyMove> + '_>;
}

impl<R> SharedRuleset for Typed<R, Boxing>
where
    R: Ruleset<Position: Send + Sync + 'static, Move: Send + Sync + 'static>
        + Send
        + Sync
        + 'static,
{
    fn as_any(&self) -> &dyn Any {
        &self.0
    }

    fn shape(&self) -> Shape<'_, AnyPosition, AnyMove> {
        self.0.shape().hide(Boxing)
    }

    fn numbering(&self, alternate: bool) -> Box<dyn Numbered<AnyPosition, AnyMove> + '_> {
        let mut store = Box::new(Store::new(&self.0, alternate));
        store.share = |store| Some(store);
        Box::new(Typed(store as Box<dyn Numbered<_, _>>, Boxing))
    }
}

#[derive(Clone, Copy)]
struct Boxing;

impl<P: Item + Any + Send + Sync, M: Item + Any + Send + Sync> Cast<P, M> for Boxing {
    type Position = AnyPosition;
    type Move = AnyMove;

    fn hide_position(self, position: P) -> AnyPosition {
        AnyPosition::new(position)
    }

    fn hide_label(self, label: M) -> AnyMove {
        AnyMove::new(label)
    }

    fn position(self, position: &AnyPosition) -> &P {
        position.typed()
    }

    fn label(self, label: &AnyMove) -> Option<&M> {
        label.downcast_ref()
    }

    fn heaps<'p>(self, hint: &dyn HeapGame<P>, position: &'p AnyPosition) -> &'p [u64] {
        hint.heaps(position.typed())
    }
}

impl fmt::Debug for AnyRuleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AnyRuleset({})", self.name)
    }
}
