//! Chooses how to represent a game, and changes to a costlier set-up only when the search has
//! grown enough to repay it.

mod claiming;
mod general;
mod placement;
mod two_heaps;

pub(super) use placement::plan as for_placement;
use qcg_core::{Budget, Meter, Player, Ruleset};

use super::{Tuning, laws::Laws};
use crate::oracle::{Halt, Mode};

/// Solves superpositions of classical positions `C`.
pub(super) trait Plan<C> {
    fn value(&mut self, realizations: &[C], budget: Budget, player: Player) -> Result<u32, Halt>;

    fn name(&self) -> &'static str;
}

/// What every plan is told.
#[derive(Clone, Copy, Debug)]
pub(super) struct Setting<'a> {
    pub(super) laws: Laws,
    pub(super) mode: Mode,
    pub(super) tuning: Tuning,
    pub(super) meter: &'a Meter,
}

/// The best sound plan for play in which every realization comes from one of `starts`.
pub(super) fn choose<'a, B: Ruleset>(
    base: &'a B,
    starts: &[&B::Position],
    setting: Setting<'a>,
) -> Result<Box<dyn Plan<B::Position> + 'a>, Halt> {
    let special = || {
        two_heaps::plan(base, starts, setting)
            .or_else(|| placement::plan(base, starts, setting))
            .or_else(|| claiming::plan(base, starts, setting))
    };
    match setting.tuning.special_spaces.then(special).flatten() {
        Some(plan) => Ok(plan),
        None => general::plan(base, starts, setting),
    }
}
