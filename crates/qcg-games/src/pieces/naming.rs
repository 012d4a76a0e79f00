//! What a user calls each vertex or variable.

use std::{fmt, panic::RefUnwindSafe, sync::Arc};

type Lookup = dyn Fn(usize) -> Option<String> + Send + Sync + RefUnwindSafe;

/// What an instance calls each vertex or variable, for the texts of positions and refusals.
///
/// A game counts them in its own way. The default calls each by that number.
#[derive(Clone, Default)]
pub struct Naming(Option<Arc<Lookup>>);

impl Naming {
    #[cfg(feature = "instance")]
    pub(crate) fn new(
        lookup: impl Fn(usize) -> Option<String> + Send + Sync + RefUnwindSafe + 'static,
    ) -> Naming {
        Naming(Some(Arc::new(lookup)))
    }

    /// The user's text for the vertex or variable that the game calls `number`.
    pub fn name(&self, number: usize) -> String {
        let own = self.0.as_ref().and_then(|lookup| lookup(number));
        own.unwrap_or_else(|| number.to_string())
    }

    /// The words for a move that is `verb` and then one name.
    #[cfg(feature = "instance")]
    pub(crate) fn after(
        self,
        verb: &'static str,
    ) -> impl Fn(&usize) -> String + Send + Sync + 'static {
        move |&number| format!("{verb}{}", self.name(number))
    }

    /// Writes the names of `members` as a set, such as `{a, c}`.
    pub(crate) fn write_set(
        &self,
        f: &mut fmt::Formatter<'_>,
        members: impl IntoIterator<Item = usize>,
    ) -> fmt::Result {
        f.write_str("{")?;
        for (place, member) in members.into_iter().enumerate() {
            f.write_str(if place == 0 { "" } else { ", " })?;
            f.write_str(&self.name(member))?;
        }
        f.write_str("}")
    }
}

impl fmt::Debug for Naming {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0.is_some() { "names" } else { "numbers" })
    }
}
