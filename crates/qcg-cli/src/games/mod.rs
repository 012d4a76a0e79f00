//! The registry of games. To add one, write its file and list its [`Family`] here.

mod board;
mod graph;
mod heaps;

mod domineering;
mod geography;
mod hex;
mod maxcut;
mod nim;
mod node_kayles;
mod snort;
mod subtraction;

use crate::{
    error::{Result, unknown_name},
    game::Game,
    instance::{Field, Instance},
};

pub(crate) const FAMILIES: &[&Family] = &[
    &nim::FAMILY,
    &subtraction::FAMILY,
    &domineering::FAMILY,
    &hex::FAMILY,
    &node_kayles::FAMILY,
    &snort::FAMILY,
    &geography::FAMILY,
    &maxcut::FAMILY,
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
    let plain = |byte: u8| {
        if byte == b'_' {
            b'-'
        } else {
            byte.to_ascii_lowercase()
        }
    };
    let named = |family: &&Family| family.name.bytes().eq(name.trim().bytes().map(plain));
    let names = FAMILIES.iter().map(|family| family.name);
    (FAMILIES.iter().copied().find(named)).ok_or_else(|| unknown_name("game", name, names))
}
