//! Declaring the fields of an instance, and reading them.

use serde_json::Value;

use super::json::{FromJson, Object};
use crate::error::{Error, Result};

/// How a field is typed on the command line. Every shape also takes JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// `--name`, or `--name=false`.
    Flag,
    /// `3`, or a word. Several, as `1,2`, make a list.
    One,
    /// `1,2,3`.
    List,
    /// `0-1,1-2`, or `0-1:5,1-2:-3` with a third item.
    Pairs,
    /// `1,2; 3`.
    Lists,
    /// `0,1 | 1,1; 0,1`, or moves as they are printed.
    Moves,
    /// Only JSON.
    Json,
}

/// A key of the JSON object, which is also a flag of the command line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Field {
    pub(crate) name: &'static str,
    pub(crate) shape: Shape,
    pub(crate) help: &'static str,
    /// Whether a realization may override it.
    pub(crate) varies: bool,
    /// Whether it may be given by its place after the game's name. A list takes all that is left.
    pub(crate) positional: bool,
    /// What a command line that names the game and omits the field means. JSON must spell it out.
    pub(crate) implied: Option<&'static str>,
}

impl Field {
    pub(crate) const fn new(name: &'static str, shape: Shape, help: &'static str) -> Field {
        Field {
            name,
            shape,
            help,
            varies: false,
            positional: false,
            implied: None,
        }
    }

    pub(crate) const fn varies(mut self) -> Field {
        self.varies = true;
        self
    }

    pub(crate) const fn positional(mut self) -> Field {
        self.positional = true;
        self
    }

    pub(crate) const fn implied(mut self, text: &'static str) -> Field {
        self.implied = Some(text);
        self
    }
}

/// The fields of an instance, or of one realization laid over them. `null` counts as absent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fields<'j> {
    base: &'j Object,
    overrides: Option<&'j Object>,
}

fn present<'j>(object: &'j Object, name: &str) -> Option<&'j Value> {
    object.get(name).filter(|value| !value.is_null())
}

impl<'j> Fields<'j> {
    pub(crate) fn new(base: &'j Object) -> Self {
        let overrides = None;
        Fields { base, overrides }
    }

    pub(super) fn under(self, overrides: &'j Object) -> Self {
        let overrides = Some(overrides);
        Fields { overrides, ..self }
    }

    /// The instance's own object.
    pub(super) fn base(self) -> &'j Object {
        self.base
    }

    /// Whether this is a realization that sets `name` itself.
    pub(crate) fn overrides(self, name: &str) -> bool {
        self.overrides
            .is_some_and(|own| present(own, name).is_some())
    }

    pub(crate) fn raw(self, name: &str) -> Option<&'j Value> {
        let own = self.overrides.and_then(|own| present(own, name));
        own.or_else(|| present(self.base, name))
    }

    /// Reads a field that must be there.
    pub(crate) fn get<T: FromJson<'j>>(self, name: &str) -> Result<T> {
        self.read(name, T::from_json)
    }

    /// Reads a field that may be absent.
    pub(crate) fn optional<T: FromJson<'j>>(self, name: &str) -> Result<Option<T>> {
        self.read_optional(name, T::from_json)
    }

    /// Like [`get`](Self::get), with a reader of the caller's.
    pub(crate) fn read<T>(
        self,
        name: &str,
        read: impl FnOnce(&'j Value) -> Result<T>,
    ) -> Result<T> {
        self.read_optional(name, read)?
            .ok_or_else(|| Error::Input(format!("the field {name:?} is missing")))
    }

    /// Like [`optional`](Self::optional), with a reader of the caller's.
    pub(crate) fn read_optional<T>(
        self,
        name: &str,
        read: impl FnOnce(&'j Value) -> Result<T>,
    ) -> Result<Option<T>> {
        let value = self.raw(name).map(read).transpose();
        value.map_err(|error| error.at(format_args!("{name:?}")))
    }
}
