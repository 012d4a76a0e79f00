//! The laws of every ruleset.

use std::{collections::BTreeSet, ops::ControlFlow};

use qcg_core::{Meter, Player, Ruleset, resolved::Held};

use super::explore::{Finding, Inspector, require};

fn gather<T>(list: &mut Vec<T>, item: T) -> ControlFlow<()> {
    list.push(item);
    match list.len() > super::MAX_LABELS {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    }
}

impl<'g> Inspector<'g> {
    pub(super) fn labels_are_distinct(&self, spot: &Held<'g>) -> Finding {
        for player in Player::BOTH {
            let mut seen = BTreeSet::new();
            for label in self.labels(spot, player) {
                require!(
                    seen.insert(label.clone()),
                    "{player}'s {label:?} is listed twice"
                );
            }
        }
        Ok(())
    }

    /// `pool` holds labels from other positions, which the lift may offer here.
    pub(super) fn moves_agree(&self, spot: &Held<'g>, pool: &BTreeSet<Held<'g>>) -> Finding {
        for player in Player::BOTH {
            let labels = self.labels(spot, player);
            let listed = BTreeSet::from_iter(labels.iter().cloned());
            for label in pool.union(&listed) {
                let shown = || format!("{player}'s {label:?}");
                match (listed.contains(label), self.game.apply(spot, player, label)) {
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
            // A label that is refused stops the meter, and the list then differs.
            let (mut each_move, mut each_successor, meter) =
                (Vec::new(), Vec::new(), &Meter::unlimited());
            (self.game).for_each_move(spot, player, |label| gather(&mut each_move, label));
            (self.game).for_each_successor(spot, player, meter, |label, next| {
                gather(&mut each_successor, (label, next))
            });
            require!(
                each_move == labels,
                "`for_each_move` differs from `moves` for {player}, or they change between calls"
            );
            let (played, lists) = (
                self.moves_of(spot, player),
                [
                    self.listed(self.game.successors(spot, player, meter)),
                    each_successor,
                ],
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

    pub(super) fn moves_of(&self, spot: &Held<'g>, player: Player) -> Vec<(Held<'g>, Held<'g>)> {
        let arcs = self.arcs(spot);
        let own = arcs.iter().filter(|arc| arc.0 == player);
        own.map(|arc| (arc.1.clone(), arc.2.clone())).collect()
    }

    pub(super) fn is_impartial_at(&self, spot: &Held<'g>) -> Finding {
        let [left, right] = Player::BOTH.map(|p| BTreeSet::from_iter(self.moves_of(spot, p)));
        match left.symmetric_difference(&right).next() {
            Some((label, _)) => Err(format!("{label:?} is not the same move for both players")),
            None => Ok(()),
        }
    }
}
