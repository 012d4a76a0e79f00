//! The moves that led to each realization, for pictures that show them.

use std::collections::{BTreeMap, btree_map::Entry};

use qcg_core::{AnyMove, AnyPosition, Meter, Player, Ruleset};

use super::{Game, Move};
use crate::Result;

/// The labels that were played on every way to one realization, each with its player.
type Trail<'a> = Vec<(Player, &'a AnyMove)>;

impl Game {
    /// The trail of each realization after the moves `played`. A label that only some ways to a
    /// realization use is left out.
    #[allow(
        clippy::mutable_key_type,
        reason = "the box is a cell, but no position changes"
    )]
    pub(super) fn trails<'a>(
        &self,
        played: &'a [(Player, Move)],
        meter: &Meter,
    ) -> Result<BTreeMap<AnyPosition, Trail<'a>>> {
        let mut trails = BTreeMap::<AnyPosition, Trail<'_>>::new();
        for start in self.starts() {
            trails.insert(start.clone(), Vec::new());
        }
        for (player, chosen) in played {
            for (position, trail) in std::mem::take(&mut trails) {
                for label in chosen.labels() {
                    meter.tick(1 + trail.len())?;
                    let Some(next) = self.rules.classical.apply(&position, *player, label) else {
                        continue;
                    };
                    let longer = [&trail[..], &[(*player, label)]].concat();
                    match trails.entry(next) {
                        Entry::Vacant(place) => drop(place.insert(longer)),
                        Entry::Occupied(other) => other.into_mut().retain(|it| longer.contains(it)),
                    }
                }
            }
        }
        Ok(trails)
    }
}
