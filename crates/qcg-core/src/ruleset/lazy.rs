//! Lets a method return a boxed iterator that borrows from several of its arguments.
//!
//! `Ruleset::moves` gives the ruleset and the position unrelated lifetimes. A boxed `dyn`
//! can name only one, but an `async` block can hold the box across a suspension without naming any.

use std::{
    cell::Cell,
    future::poll_fn,
    iter,
    rc::Rc,
    task::{Context, Poll, Waker},
};

use super::typed::List;

/// Where a block leaves each item for the iterator that runs it.
pub(super) struct Outlet<T>(Rc<Cell<Option<T>>>);

impl<T> Outlet<T> {
    /// Hands over `items`, one each time that the block is resumed.
    pub(super) async fn give(self, mut items: List<'_, T>) {
        poll_fn(move |_| {
            self.0.set(items());
            Poll::Pending
        })
        .await
    }
}

/// The items that `block` gives to its outlet. Each is made only when it is asked for.
pub(super) fn lazily<T, F: Future<Output = ()>>(
    block: impl FnOnce(Outlet<T>) -> F,
) -> impl Iterator<Item = T> {
    let slot = Rc::new(Cell::new(None));
    let mut running = Box::pin(block(Outlet(Rc::clone(&slot))));
    iter::from_fn(move || {
        let _always_pending = running
            .as_mut()
            .poll(&mut Context::from_waker(Waker::noop()));
        slot.take()
    })
}
