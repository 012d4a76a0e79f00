//! A game together with tables that borrow it.
//!
//! The tables hold positions of the classical games inside a lift or a sum. Those types have no name
//! outside the game's own methods, so they can only be kept behind `dyn`, with the lifetime of a borrow.
#![allow(unsafe_code)]

use std::{marker::PhantomData, mem::transmute, ptr, rc::Rc};

use qcg_core::{
    Ruleset,
    resolved::{View, resolve},
};

use crate::{question::Position, shape::tables::Tables};

/// What a search keeps between questions.
#[derive(Default)]
pub(super) struct Memory<'g> {
    /// Taken out during a call, so that a panic in the ruleset leaves none half changed.
    pub(super) tables: Option<Tables<'g>>,
    /// The position at which the last call ran out of memory.
    pub(super) too_large: Option<Position<'g>>,
}

/// `'static` stands for the life of `game`, which is dropped last.
pub(super) struct Bound<R: Ruleset> {
    memory: Memory<'static>,
    view: View<'static, R::Position, R::Move>,
    /// It is never cloned. Unlike a `Box`, it may be moved while its contents are borrowed.
    game: Rc<R>,
}

// SAFETY: every `Rc` in here has all its clones in here. The rest is references into the game, which
// moves along, and parts of its positions and labels.
unsafe impl<R: Ruleset<Position: Send, Move: Send> + Send> Send for Bound<R> {}

// SAFETY: a shared reference gives nothing but the game.
unsafe impl<R: Ruleset + Sync> Sync for Bound<R> {}

/// A [`Bound`] while it is borrowed for `'g`.
pub(super) struct Open<'a, 'g, R: Ruleset> {
    pub(super) view: &'a View<'g, R::Position, R::Move>,
    pub(super) memory: &'a mut Memory<'g>,
    outlives: PhantomData<&'g R>,
}

impl<R: Ruleset> Bound<R> {
    pub(super) fn new(game: R) -> Self {
        let game = Rc::new(game);
        // SAFETY: the game stays where it is, unchanged, for as long as the view does.
        let view = unsafe {
            transmute::<View<'_, R::Position, R::Move>, View<'static, R::Position, R::Move>>(
                resolve(&*game),
            )
        };
        Bound {
            memory: Memory::default(),
            view,
            game,
        }
    }

    pub(super) fn game(&self) -> &R {
        &self.game
    }

    pub(super) fn open<T>(&mut self, work: impl for<'g> FnOnce(Open<'_, 'g, R>) -> T) -> T {
        let (view, memory) = (ptr::from_ref(&self.view), ptr::from_mut(&mut self.memory));
        // SAFETY: only the lifetime changes. `work` must do for any lifetime that `R` outlives, so it can
        // neither take a borrow of the game out, nor put in one that ends sooner than the game.
        let (view, memory) = unsafe { (&*view.cast(), &mut *memory.cast()) };
        work(Open {
            view,
            memory,
            outlives: PhantomData,
        })
    }
}
