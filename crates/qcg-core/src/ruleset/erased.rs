//! The one type of ruleset for which the solvers, the law check and the prover are compiled.

use std::{fmt::Debug, hash::Hash, marker::PhantomData, ops::ControlFlow, rc::Rc};

use super::{
    Impartial, Ruleset,
    held::{Held, Holder},
    hints::{HeapGame, Hints},
    lazy::lazily,
    numbered::{Definition, Numbered, definition},
    typed::{Cast, DynRuleset, Typed, dyn_ruleset},
};
use crate::{Meter, Player, Refusal, Superposition};

/// A numbering of the positions and labels of an [`Erased`] ruleset.
pub type Numbering<'g> = Box<dyn Numbered<Held<'g>, Held<'g>> + 'g>;

/// Makes a [`Definition`] with no position in it yet.
pub type Define<'g> = Rc<dyn Fn() -> Box<dyn Definition<Superposition<Held<'g>>> + 'g> + 'g>;

/// The moves and hints of a borrowed ruleset, under normal play. Unlike an
/// [`AnyRuleset`](super::AnyRuleset) it asks nothing of that ruleset's types, and so stays on its thread.
#[derive(Clone)]
pub struct Erased<'g> {
    rules: Rc<dyn DynRuleset<Held<'g>, Held<'g>> + 'g>,
    impartial: bool,
    number: Rc<dyn Fn(bool) -> Numbering<'g> + 'g>,
    pub(super) define: Define<'g>,
}

impl<'g> Erased<'g> {
    /// A new numbering, in which the players may `alternate`.
    pub fn numbering(&self, alternate: bool) -> Numbering<'g> {
        (self.number)(alternate)
    }
}

impl<'g> Ruleset for Erased<'g> {
    type Kind = Impartial;
    type Position = Held<'g>;
    type Move = Held<'g>;

    dyn_ruleset!();
}

/// What a position or a label must be.
pub trait Item: Clone + Ord + Hash + Debug {}

impl<T: Clone + Ord + Hash + Debug> Item for T {}

/// The way between the positions `P` and labels `M` of one ruleset and those of its [`Erased`] form.
pub struct Holders<'g, P, M>(Holder<P>, Holder<M>, PhantomData<&'g (P, M)>);

impl<'g, P: Item, M: Item> Holders<'g, P, M> {
    /// Erases `game`, whose numberings `number` makes.
    pub(super) fn erase<R: Ruleset<Position = P, Move = M> + ?Sized>(
        game: &'g R,
        number: impl Fn(bool) -> Box<dyn Numbered<P, M> + 'g> + 'g,
    ) -> (Erased<'g>, Self) {
        let cast: Self = Holders(Holder::new(), Holder::new(), PhantomData);
        let read = move |it: &Superposition<_>| cast.position(&it.realizations[0]).clone();
        let erased = Erased {
            rules: Rc::new(Typed(game, cast)),
            impartial: game.is_impartial(),
            number: Rc::new(move |alternate| Box::new(Typed(number(alternate), cast))),
            define: Rc::new(move || definition(game, read)),
        };
        (erased, cast)
    }

    pub fn hide(self, position: &P) -> Held<'g> {
        self.hide_position(position.clone())
    }

    pub fn show(self, position: &Held<'g>) -> P {
        self.position(position).clone()
    }

    pub fn show_label(self, label: &Held<'g>) -> M {
        self.label(label).expect("a label of this game").clone()
    }
}

impl<'g, P: Item, M: Item> Cast<P, M> for Holders<'g, P, M> {
    type Position = Held<'g>;
    type Move = Held<'g>;

    fn hide_position(self, position: P) -> Held<'g> {
        self.0.hide(position)
    }

    fn hide_label(self, label: M) -> Held<'g> {
        self.1.hide(label)
    }

    fn position(self, position: &Self::Position) -> &P {
        self.0.show(position).expect("a position of this game")
    }

    fn label(self, label: &Self::Move) -> Option<&M> {
        self.1.show(label)
    }

    fn heaps<'p>(self, hint: &dyn HeapGame<P>, position: &'p Held<'g>) -> &'p [u64] {
        hint.heaps(self.position(position))
    }
}

impl<P, M> Clone for Holders<'_, P, M> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P, M> Copy for Holders<'_, P, M> {}
