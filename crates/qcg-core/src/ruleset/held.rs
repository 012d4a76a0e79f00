//! Positions and labels of any type, including those that borrow and those that cannot be sent to
//! another thread.
//!
//! [`Any`](std::any::Any) cannot tell such types apart, so each value carries the number of the
//! [`Holder`] that hid it, and only that holder gives it back.
#![allow(unsafe_code)]

use std::{
    cmp::Ordering,
    fmt::{self, Debug},
    hash::{Hash, Hasher},
    marker::PhantomData,
    ptr,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use smallbox::{SmallBox, smallbox};

/// There is room in place for an [`AnyPosition`](super::AnyPosition).
type Boxed<'g> = SmallBox<dyn Value + 'g, [u64; 5]>;

trait Value: Debug {
    fn boxed_clone<'g>(&self) -> Boxed<'g>
    where
        Self: 'g;

    /// # Safety
    ///
    /// `other` must have the type of `self`.
    unsafe fn compare(&self, other: &dyn Value) -> Ordering;

    fn hash_into(&self, state: &mut dyn Hasher);
}

impl<T: Clone + Ord + Hash + Debug> Value for T {
    fn boxed_clone<'g>(&self) -> Boxed<'g>
    where
        T: 'g,
    {
        smallbox!(self.clone())
    }

    unsafe fn compare(&self, other: &dyn Value) -> Ordering {
        // SAFETY: the caller promises that `other` is a `T`.
        self.cmp(unsafe { &*ptr::from_ref(other).cast() })
    }

    fn hash_into(&self, mut state: &mut dyn Hasher) {
        self.hash(&mut state);
    }
}

/// A position or a label of an [`Erased`](super::Erased) ruleset. It compares, hashes and prints as
/// the value inside it does.
pub struct Held<'g> {
    holder: u64,
    value: Boxed<'g>,
}

/// Hides values of type `T`, and shows them again. No two holders have the same number, and a holder
/// is invariant in `T`, so equal numbers mean equal types.
pub(super) struct Holder<T>(u64, PhantomData<fn(T) -> T>);

impl<T: Clone + Ord + Hash + Debug> Holder<T> {
    pub(super) fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Holder(NEXT.fetch_add(1, Relaxed), PhantomData)
    }

    pub(super) fn hide<'g>(self, value: T) -> Held<'g>
    where
        T: 'g,
    {
        let (holder, value): (_, Boxed<'g>) = (self.0, smallbox!(value));
        Held { holder, value }
    }

    pub(super) fn show<'a>(self, held: &'a Held<'_>) -> Option<&'a T> {
        // SAFETY: only `hide` on this holder gives a value this number.
        (held.holder == self.0).then(|| unsafe { &*ptr::from_ref(&*held.value).cast() })
    }
}

impl<T> Clone for Holder<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Holder<T> {}

impl Clone for Held<'_> {
    fn clone(&self) -> Self {
        let (holder, value) = (self.holder, (*self.value).boxed_clone());
        Held { holder, value }
    }
}

impl Ord for Held<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        // SAFETY: the values are compared only if one holder hid both.
        (self.holder.cmp(&other.holder))
            .then_with(|| unsafe { (*self.value).compare(&*other.value) })
    }
}

impl PartialOrd for Held<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Held<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Held<'_> {}

impl Hash for Held<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (*self.value).hash_into(state);
    }
}

impl Debug for Held<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (*self.value).fmt(f)
    }
}
