//! The plan for games of claiming cells, such as Hex, with few cells still in doubt.

use qcg_core::{Budget, Limit, Player, Ruleset, hints::Claiming};

use super::{Plan, Setting};
use crate::{
    fast::{
        search::{self, Core},
        space::sparse::Sparse,
        universe::{
            claims::{Claims, MAX_CELLS},
            placement::bits,
        },
    },
    oracle::Halt,
};

struct Claimed<'a, C> {
    game: &'a dyn Claiming<C>,
    /// The cells that do not belong to one player in every start.
    open: Vec<usize>,
    core: Box<dyn Core>,
    setting: Setting<'a>,
}

pub(super) fn plan<'a, B: Ruleset>(
    base: &'a B,
    starts: &[&B::Position],
    mut setting: Setting<'a>,
) -> Option<Box<dyn Plan<B::Position> + 'a>> {
    // Stopped positions are all one word, so words cannot be counted.
    let game = base
        .hints()
        .claiming()
        .filter(|_| !setting.laws.counts_realizations() && !base.is_impartial())?;
    let fixed = Player::BOTH.map(|player| {
        starts.iter().fold(u64::MAX, |common, start| {
            common & game.claimed(start, player)
        })
    });
    let open: Vec<usize> = (0..game.cells()?.min(64))
        .filter(|cell| (fixed[0] | fixed[1]) >> cell & 1 == 0)
        .collect();
    if open.len() > MAX_CELLS {
        return None;
    }
    let keeps_fixed = |images: &Vec<usize>| {
        fixed.iter().all(|&cells| {
            bits(cells).all(|cell| {
                images
                    .get(cell)
                    .is_some_and(|image| cells >> image & 1 == 1)
            })
        })
    };
    let on_open = |images: Vec<usize>| {
        open.iter()
            .map(|&cell| open.binary_search(images.get(cell)?).ok())
            .collect()
    };
    let symmetries: Vec<Vec<usize>> = game
        .cell_symmetries()
        .into_iter()
        .filter(keeps_fixed)
        .filter_map(on_open)
        .collect();
    let stops = |player: Player, set| {
        game.stops(
            player,
            bits(set).fold(fixed[player.index()], |cells, bit| cells | 1 << open[bit]),
        )
    };
    // If a limit stops this, it stops the general plan too.
    let claims = Claims::new(open.len(), stops, &symmetries, setting.meter).ok()?;
    setting.laws = setting.laws.with_turns();
    let core = search::threaded(
        Sparse::new(claims, setting.laws, setting.mode),
        setting.mode,
        setting.tuning,
    );
    Some(Box::new(Claimed {
        game,
        open,
        core,
        setting,
    }))
}

impl<C> Plan<C> for Claimed<'_, C> {
    fn value(&mut self, realizations: &[C], budget: Budget, player: Player) -> Result<u32, Halt> {
        let word = |position| {
            let claimed = Player::BOTH.map(|player| self.game.claimed(position, player));
            if Player::BOTH
                .into_iter()
                .any(|player| self.game.stops(player, claimed[player.index()]))
            {
                return Claims::stopped(self.open.len());
            }
            let pack = |cells: u64| {
                self.open
                    .iter()
                    .rev()
                    .fold(0, |word, cell| word << 1 | cells >> cell & 1)
            };
            pack(claimed[0]) | pack(claimed[1]) << MAX_CELLS
        };
        let words: Vec<u64> = realizations.iter().map(word).collect();
        let context = self.setting.laws.context(budget, player);
        self.core
            .value(&words, context, u64::MAX, self.setting.meter)?
            .ok_or(Limit::States.into())
    }

    fn name(&self) -> &'static str {
        "claiming"
    }
}
