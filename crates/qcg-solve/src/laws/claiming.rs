//! The promise of [`Claiming`].

use std::collections::BTreeSet;

use qcg_core::{Player, hints::Claiming, resolved::Held};

use super::{
    explore::{Finding, Inspector, require},
    hints::Pairing,
};

impl<'g> Inspector<'g> {
    pub(super) fn claiming(
        &self,
        hint: &dyn Claiming<Held<'g>>,
        cells: usize,
    ) -> impl FnMut(&Held<'g>) -> Finding {
        let (symmetries, mut pairings) = (hint.cell_symmetries(), [Pairing::new(), Pairing::new()]);
        move |spot| {
            require!(
                cells <= 64,
                "there are {cells} cells, which is more than 64"
            );
            let claimed = |spot: &Held<'g>| Player::BOTH.map(|player| hint.claimed(spot, player));
            let held = claimed(spot);
            let members = |set: u64| (0..cells).filter(move |cell| set >> cell & 1 == 1);
            let free = Vec::from_iter(members(!(held[0] | held[1])));
            require!(
                free.len() as u32 + held[0].count_ones() + held[1].count_ones() == cells as u32,
                "a cell is held twice, or is not among the {cells} cells"
            );
            let is_stopped = Player::BOTH
                .iter()
                .any(|&player| hint.stops(player, held[player.index()]));
            for player in Player::BOTH {
                let own = held[player.index()];
                let stops = hint.stops(player, own);
                require!(
                    !stops || free.iter().all(|cell| hint.stops(player, own | 1 << cell)),
                    "{player}'s cells stop play, but not with one more"
                );
                for images in &symmetries {
                    let is_permutation = images.len() == cells
                        && BTreeSet::from_iter(images.iter().copied())
                            .into_iter()
                            .eq(0..cells);
                    require!(is_permutation, "{images:?} is no permutation of the cells");
                    let image = members(own).fold(0, |set, cell| set | 1 << images[cell]);
                    require!(
                        hint.stops(player, image) == stops,
                        "{images:?} changes whether {player}'s cells stop play"
                    );
                }
                let moves = self.moves_of(spot, player);
                let wanted = if is_stopped { 0 } else { free.len() };
                require!(
                    moves.len() == wanted,
                    "{player} has {} moves, but {wanted} cells to claim",
                    moves.len()
                );
                for (label, next) in moves {
                    let after = claimed(&next);
                    let takes = |&&cell: &&usize| {
                        let mut expected = held;
                        expected[player.index()] |= 1 << cell;
                        after == expected
                    };
                    let cell = free.iter().find(takes);
                    require!(
                        cell.is_some_and(
                            |&cell| pairings[player.index()].admits(label.clone(), cell)
                        ),
                        "{player}'s {label:?} does not claim one cell of its own"
                    );
                }
            }
            Ok(())
        }
    }
}
