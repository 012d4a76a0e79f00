//! The laws of every ruleset.

use std::collections::BTreeSet;

use qcg_core::Player;

use super::{
    explore::{Explorer, Finding, require},
    numbered::{Label, Spot},
};

impl Explorer<'_> {
    pub(super) fn labels_are_distinct(&self, spot: &Spot) -> Finding {
        for player in Player::BOTH {
            let mut seen = BTreeSet::new();
            for label in self.rules.moves(spot, player) {
                require!(
                    seen.insert(label),
                    "{} is listed twice",
                    self.show_move(player, label)
                );
            }
        }
        Ok(())
    }

    /// `pool` holds labels from other positions, which the lift may offer here.
    pub(super) fn moves_agree(&self, spot: &Spot, pool: &BTreeSet<Label>) -> Finding {
        for player in Player::BOTH {
            let labels = self.rules.moves(spot, player);
            let listed = BTreeSet::from_iter(labels.iter().copied());
            for &label in pool.union(&listed) {
                let shown = || self.show_move(player, label);
                match (
                    listed.contains(&label),
                    self.rules.apply(spot, player, label),
                ) {
                    (true, None) => {
                        return Err(format!("`moves` lists {}, but `apply` refuses it", shown()));
                    }
                    (false, Some(_)) => {
                        return Err(format!(
                            "`apply` accepts {}, but `moves` does not list it",
                            shown()
                        ));
                    }
                    _ => {}
                }
            }
            require!(
                self.rules.each_move(spot, player) == labels,
                "`for_each_move` differs from `moves` for {player}, or they change between calls"
            );
            let (played, lists) = (
                self.moves_of(spot, player),
                self.rules.successors(spot, player),
            );
            for (list, method) in lists.iter().zip(["successors", "for_each_successor"]) {
                require!(
                    *list == played,
                    "`{method}` differs from `moves` and `apply` for {player}, or they change between calls"
                );
            }
        }
        Ok(())
    }

    pub(super) fn moves_of(&self, spot: &Spot, player: Player) -> Vec<(Label, Spot)> {
        let arcs = self.arcs(spot);
        let own = arcs.iter().filter(|arc| arc.0 == player);
        own.map(|arc| (arc.1, arc.2.clone())).collect()
    }

    pub(super) fn is_impartial_at(&self, spot: &Spot) -> Finding {
        let [left, right] = Player::BOTH.map(|p| BTreeSet::from_iter(self.moves_of(spot, p)));
        match left.symmetric_difference(&right).next() {
            Some(&(label, _)) => Err(format!(
                "{} is not the same move for both players",
                self.rules.show_label(label)
            )),
            None => Ok(()),
        }
    }
}
