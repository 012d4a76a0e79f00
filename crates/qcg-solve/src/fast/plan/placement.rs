//! The plan for placement games with at most 64 open sites.

use qcg_core::{Budget, Limit, Player, Ruleset, hints::Placement};

use super::{Plan, Setting};
use crate::{
    fast::{
        couples::by_outcomes,
        search::{self, Core},
        space::sparse::Sparse,
        universe::placement::{Board, Masks},
    },
    oracle::Halt,
};

struct Placed<'a, C> {
    game: &'a dyn Placement<C>,
    /// The game's number for each bit of a mask, increasing.
    sites: Vec<usize>,
    core: Box<dyn Core>,
    /// The board and the starts, until the symmetries have been looked for.
    unexamined: Option<(Board, Vec<u64>)>,
    setting: Setting<'a>,
}

pub(in crate::fast) fn plan<'a, B: Ruleset>(
    base: &'a B,
    starts: &[&B::Position],
    mut setting: Setting<'a>,
) -> Option<Box<dyn Plan<B::Position> + 'a>> {
    // Different positions can have one mask, so masks cannot be counted.
    let game = base
        .hints()
        .placement()
        .filter(|_| !setting.laws.counts_realizations())?;
    let (mut sets, mut sites) = (Vec::new(), Vec::new());
    for start in starts {
        let open = game.open_sites(start);
        if open.len() > 1 && !setting.laws.by_language() {
            return None;
        }
        for &site in open.iter().flatten() {
            if let Err(place) = sites.binary_search(&site) {
                sites.insert(place, site);
            }
            if sites.len() > 64 {
                return None;
            }
        }
        sets.extend(open);
    }
    let mut board = Board {
        sites: sites.len(),
        closes: [0; 64],
        playable: [0; 2],
    };
    for (bit, &site) in sites.iter().enumerate() {
        board.closes[bit] = mask(&sites, &game.closes(site)) | 1 << bit;
        for player in Player::BOTH {
            board.playable[player.index()] |=
                u64::from(game.owner(site) != Some(player.opponent())) << bit;
        }
    }
    if board.playable[0] != board.playable[1] {
        setting.laws = setting.laws.with_turns();
    }
    let masks = sets.iter().map(|set| mask(&sites, set)).collect();
    let core = core(Masks::new(board.clone()), setting);
    Some(Box::new(Placed {
        game,
        sites,
        core,
        unexamined: Some((board, masks)),
        setting,
    }))
}

fn core(masks: Masks, setting: Setting<'_>) -> Box<dyn Core> {
    by_outcomes(setting.laws, setting.mode, |laws, mode| {
        search::threaded(Sparse::new(masks, laws, mode), mode, setting.tuning)
    })
}

/// The bits of those of `members` that are among `sites`.
fn mask(sites: &[usize], members: &[usize]) -> u64 {
    members
        .iter()
        .filter_map(|site| sites.binary_search(site).ok())
        .fold(0, |mask, bit| mask | 1 << bit)
}

impl<C> Plan<C> for Placed<'_, C> {
    fn value(&mut self, realizations: &[C], budget: Budget, player: Player) -> Result<u32, Halt> {
        let mut masks = Vec::new();
        for realization in realizations {
            let open = self.game.open_sites(realization);
            masks.extend(open.iter().map(|set| mask(&self.sites, set)));
            masks.extend(open.is_empty().then_some(0));
        }
        let context = self.setting.laws.context(budget, player);
        loop {
            let quota = if self.unexamined.is_some() {
                4 * self.setting.tuning.first_round
            } else {
                u64::MAX
            };
            if let Some(value) = self
                .core
                .value(&masks, context, quota, self.setting.meter)?
            {
                return Ok(value);
            }
            let (board, starts) = self.unexamined.take().ok_or(Limit::States)?;
            self.core = core(Masks::symmetric(board, &starts), self.setting);
        }
    }

    fn name(&self) -> &'static str {
        "placement"
    }
}
