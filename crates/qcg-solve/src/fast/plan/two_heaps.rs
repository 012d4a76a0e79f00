//! The plan for Nim on one or two small heaps.

use qcg_core::{Budget, Limit, Player, Ruleset, hints::HeapGame};

use super::{Plan, Setting};
use crate::{
    fast::{
        laws::Context,
        search::{self, Core},
        space::staircase::{MAX_SIDE, Staircase},
    },
    oracle::Halt,
};

struct TwoHeaps<'a, C> {
    game: &'a dyn HeapGame<C>,
    /// The heaps that are not empty in every start.
    heaps: Vec<usize>,
    core: Box<dyn Core>,
    setting: Setting<'a>,
}

pub(super) fn plan<'a, B: Ruleset>(
    base: &'a B,
    starts: &[&B::Position],
    setting: Setting<'a>,
) -> Option<Box<dyn Plan<B::Position> + 'a>> {
    let laws = setting.laws;
    let game = base
        .hints()
        .heap_game()
        .filter(|game| game.amounts().is_none())?;
    if !laws.by_language() || laws.has_budget() || laws.width(Context(0)) < 2 {
        return None;
    }
    let (mut heaps, mut side) = (Vec::new(), 1);
    for (heap, &size) in starts
        .iter()
        .flat_map(|start| game.heaps(start).iter().enumerate())
    {
        if size > 0 && !heaps.contains(&heap) {
            heaps.push(heap);
        }
        if heaps.len() > 2 || size >= MAX_SIDE as u64 {
            return None;
        }
        side = side.max(size as usize + 1);
    }
    Some(Box::new(TwoHeaps {
        game,
        heaps,
        core: core(side, setting),
        setting,
    }))
}

fn core(side: usize, setting: Setting<'_>) -> Box<dyn Core> {
    search::threaded(
        Staircase::new(side, setting.laws.flavor),
        setting.mode,
        setting.tuning,
    )
}

impl<C> Plan<C> for TwoHeaps<'_, C> {
    fn value(&mut self, realizations: &[C], _: Budget, _: Player) -> Result<u32, Halt> {
        let pair = |position| {
            let sizes = self.game.heaps(position);
            self.heaps.iter().fold(0, |pair, &heap| {
                pair << 32 | sizes.get(heap).copied().unwrap_or(0)
            })
        };
        let pairs: Vec<u64> = realizations.iter().map(pair).collect();
        self.core
            .value(&pairs, Context(0), u64::MAX, self.setting.meter)?
            .ok_or(Limit::States.into())
    }

    fn name(&self) -> &'static str {
        "staircase"
    }
}
