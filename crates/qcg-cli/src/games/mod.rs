//! The registry of games. To add one, write its file and list its [`Family`] here.

mod board;
mod formula;
mod graph;
mod heaps;

mod atropos;
mod avoid_true;
mod bigraph_node_kayles;
mod boolean_nim;
mod brussels_sprouts;
mod domineering;
mod explicit;
mod geography;
mod hackenbush;
mod hex;
mod maxcut;
mod nim;
mod node_kayles;
mod qbf;
mod quantum_level;
mod snort;
mod subtraction;
mod subtraction_matrix;
mod trilean_nim;

use serde_json::Value;

use crate::{
    error::{Error, Result, unknown_name},
    game::{Game, Notation},
    instance::{Field, Fields, Instance, json::FromJson},
};

pub(crate) const FAMILIES: &[&Family] = &[
    &nim::FAMILY,
    &boolean_nim::FAMILY,
    &trilean_nim::FAMILY,
    &subtraction::FAMILY,
    &subtraction_matrix::FAMILY,
    &domineering::FAMILY,
    &hex::FAMILY,
    &node_kayles::FAMILY,
    &bigraph_node_kayles::FAMILY,
    &snort::FAMILY,
    &geography::FAMILY,
    &maxcut::FAMILY,
    &hackenbush::FAMILY,
    &atropos::FAMILY,
    &brussels_sprouts::FAMILY,
    &avoid_true::FAMILY,
    &qbf::FAMILY,
    &quantum_level::FAMILY,
    &explicit::FAMILY,
];

/// What the command line knows of one game.
#[derive(Debug)]
pub(crate) struct Family {
    /// The value of `game`.
    pub(crate) name: &'static str,
    /// The rules in a line.
    pub(crate) summary: &'static str,
    /// Its fields besides the common ones. Positional fields are taken in this order.
    pub(crate) fields: &'static [Field],
    /// What follows `qcg solve NAME` in an example. The tests run it.
    pub(crate) example: &'static str,
    /// Reads the fields, usually to hand them to [`crate::game::build`].
    pub(crate) build: fn(&Instance<'_>) -> Result<Box<dyn Game>>,
}

/// The game of this name, in any case and with `_` for `-`.
pub(crate) fn find(name: &str) -> Result<&'static Family> {
    if spells(name, "tangled") {
        return Err(Error::input(
            "Tangled has commands of its own: see `qcg tangled --help`",
        ));
    }
    let named = |family: &&Family| spells(name, family.name);
    let names = FAMILIES.iter().map(|family| family.name);
    (FAMILIES.iter().copied().find(named)).ok_or_else(|| unknown_name("game", name, names))
}

/// Whether `text` is `name`, in any case and with `_` for `-`.
pub(crate) fn spells(text: &str, name: &str) -> bool {
    let plain = |byte: u8| match byte {
        b'_' => b'-',
        _ => byte.to_ascii_lowercase(),
    };
    name.bytes().eq(text.trim().bytes().map(plain))
}

/// The one of `options` whose `name` is `value`.
fn choice<T: Copy>(
    kind: &str,
    value: &Value,
    options: &[T],
    name: fn(T) -> &'static str,
) -> Result<T> {
    let text = <&str>::from_json(value)?;
    let mut options = options.iter().copied();
    let names = options.clone().map(name);
    let found = options.find(|&option| spells(text, name(option)));
    found.ok_or_else(|| unknown_name(kind, text, names))
}

/// The fields from which to make a game whose realizations may override `name`. Where every one of
/// them does, the instance need not have it.
fn base<'j>(instance: &Instance<'j>, name: &str) -> Result<Fields<'j>> {
    let own = instance.fields();
    if own.raw(name).is_some() {
        return Ok(own);
    }
    let realizations = instance.starts(Ok)?;
    let all_override = realizations.iter().all(|each| each.overrides(name));
    let first = realizations.first().filter(|_| all_override);
    Ok(first.copied().unwrap_or(own))
}

/// A label is a number that names no vertex.
struct Numbers;

impl Notation<usize> for Numbers {
    fn read(&self, value: &Value) -> Result<usize> {
        usize::from_json(value)
    }

    fn write(&self, &number: &usize) -> Value {
        number.into()
    }
}
