//! Positions and labels of any type.

use std::{
    any::{Any, type_name},
    cmp::Ordering,
    fmt::{self, Debug},
    hash::{Hash, Hasher},
};

use smallbox::{SmallBox, smallbox, space::S4};

/// Values of up to four words are stored in place, so most labels and positions need no allocation.
type Boxed = SmallBox<dyn Value, S4>;

trait Value: Any + Debug + Send + Sync {
    fn boxed_clone(&self) -> Boxed;
    fn equals(&self, other: &dyn Value) -> bool;
    fn compare(&self, other: &dyn Value) -> Ordering;
    fn hash_into(&self, state: &mut dyn Hasher);
    fn type_name(&self) -> &'static str;
}

impl<T: Any + Clone + Ord + Hash + Debug + Send + Sync> Value for T {
    fn boxed_clone(&self) -> Boxed {
        smallbox!(self.clone())
    }

    fn equals(&self, other: &dyn Value) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }

    fn compare(&self, other: &dyn Value) -> Ordering {
        match (other as &dyn Any).downcast_ref() {
            Some(other) => self.cmp(other),
            None => compare_types(self, other),
        }
    }

    fn hash_into(&self, mut state: &mut dyn Hasher) {
        self.hash(&mut state);
    }

    fn type_name(&self) -> &'static str {
        type_name::<T>()
    }
}

/// Names come first, because their order is the same in every build.
#[cold]
fn compare_types(a: &dyn Value, b: &dyn Value) -> Ordering {
    let key = |value: &dyn Value| (value.type_name(), (value as &dyn Any).type_id());
    key(a).cmp(&key(b))
}

macro_rules! erased_value {
    ($name:ident, $noun:literal) => {
        #[doc = concat!("A ", $noun, " of an [`AnyRuleset`](super::AnyRuleset).")]
        #[doc = "It compares, hashes and prints as the value inside it does."]
        pub struct $name(Boxed);

        impl $name {
            /// Erases the type of `value`. One that is already erased stays as it is.
            pub fn new<T: Any + Clone + Ord + Hash + Debug + Send + Sync>(value: T) -> Self {
                let mut value = Some(value);
                let erased = (&mut value as &mut dyn Any).downcast_mut::<Option<Self>>();
                match (erased.and_then(Option::take), value) {
                    (Some(erased), _) => erased,
                    (None, Some(value)) => $name(smallbox!(value)),
                    (None, None) => unreachable!("the value is taken only if it is erased"),
                }
            }

            /// The value, if it is a `T`.
            #[inline]
            pub fn downcast_ref<T: Any>(&self) -> Option<&T> {
                let itself = (self as &dyn Any).downcast_ref();
                itself.or_else(|| (&*self.0 as &dyn Any).downcast_ref())
            }
        }

        impl Clone for $name {
            #[inline]
            fn clone(&self) -> Self {
                $name((*self.0).boxed_clone())
            }
        }

        impl PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                (*self.0).equals(&*other.0)
            }
        }

        impl Eq for $name {}

        impl PartialOrd for $name {
            #[inline]
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }

        impl Ord for $name {
            #[inline]
            fn cmp(&self, other: &Self) -> Ordering {
                (*self.0).compare(&*other.0)
            }
        }

        impl Hash for $name {
            #[inline]
            fn hash<H: Hasher>(&self, state: &mut H) {
                (*self.0).hash_into(state);
            }
        }

        impl Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                (*self.0).fmt(f)
            }
        }
    };
}

erased_value!(AnyPosition, "position");
erased_value!(AnyMove, "label");

impl AnyPosition {
    /// The position of a ruleset whose positions are `P`. Any answer about another would be wrong.
    #[inline]
    pub(super) fn typed<P: Any>(&self) -> &P {
        (self.downcast_ref()).unwrap_or_else(|| self.mismatch(type_name::<P>()))
    }

    #[cold]
    fn mismatch(&self, wanted: &str) -> ! {
        let found = (*self.0).type_name();
        panic!(
            "this ruleset's positions are of type {wanted}, but it was given one of type {found}"
        )
    }
}
