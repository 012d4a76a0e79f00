//! The reserves of [`Race`] as lists of the game's own labels, for a proof.

use qcg_core::{
    Flavor, Meter, Player, Ruleset,
    resolved::{Held, Resolved},
};

use super::{Scope, board, hint, mask, race::Race, sets};
use crate::{question::Position, search::mask::Mask};

const W: usize = if cfg!(target_family = "wasm") { 1 } else { 4 };

pub(crate) struct Reserves<'g> {
    sites: Vec<usize>,
    race: Race<W>,
    /// Each player's label for each site.
    labels: [Vec<Option<Held<'g>>>; 2],
}

impl<'g> Reserves<'g> {
    /// For the play from `start`, if counting moves can settle it.
    pub(crate) fn new(game: &Resolved<'g>, start: &Position<'g>, meter: &Meter) -> Option<Self> {
        game.base.hints().placement()?;
        let Scope { sites, .. } = Scope::of(game, start, 64 * W)?;
        let board = board::<W>(hint(game), &sites);
        let race = (board.playable[0] != board.playable[1]).then(|| Race::new(&board))?;
        let open =
            |position: &Held<'g>| mask::<W>(&sites, hint(game).open_sites(position).first()?);
        // The hint does not say which label is which site, but playing it does.
        let labels = Player::BOTH.map(|player| {
            let mut labels = vec![None; sites.len()];
            for each in start.realizations() {
                let before = open(each).unwrap_or_default();
                for (label, next) in game.base.successors(each, player, meter) {
                    let (after, own) = (open(&next), before & board.playable[player.index()]);
                    let fits = |&site: &usize| after == Some(before - board.closes[site]);
                    if !labels.iter().flatten().any(|it| *it == label)
                        && let Some(site) =
                            own.sites().filter(fits).find(|&it| labels[it].is_none())
                    {
                        labels[site] = Some(label);
                    }
                }
            }
            labels
        });
        Some(Reserves {
            sites,
            race,
            labels,
        })
    }

    /// A classical move with which `mover` wins `position` in flavour D, and then the reserve that it leaves him.
    pub(crate) fn priority(
        &mut self,
        game: &Resolved<'g>,
        position: &Position<'g>,
        mover: Player,
    ) -> Option<Vec<Held<'g>>> {
        let sets = sets(game, position)?;
        let masks: Vec<Mask<W>> = Option::from_iter(sets.iter().map(|it| mask(&self.sites, it)))?;
        self.race.lift_ration();
        let [first, _] = self.race.winning_move(&masks, (mover, Flavor::D), 0)?;
        let [safe, exposed] = self.race.last_reserve(mover.opponent());
        let sites = [first as usize]
            .into_iter()
            .chain(exposed.sites())
            .chain(safe.sites());
        sites
            .map(|it| self.labels[mover.index()][it].clone())
            .collect()
    }
}
