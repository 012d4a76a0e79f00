//! The promise of [`Placement`]. A ruleset does not say which label is which site, so the check
//! looks for an assignment that explains every move.

use std::collections::{BTreeMap, BTreeSet};

use qcg_core::{Player, hints::Placement, resolved::Held};

use super::explore::{Finding, Inspector, require};

/// The most pairs visited in comparing two languages.
const PAIRS_VISITED: usize = 200;

/// Sets of open sites, none inside another.
type Sets = BTreeSet<BTreeSet<usize>>;

fn largest(all: Sets) -> Sets {
    let covered =
        |set: &BTreeSet<usize>| all.iter().any(|other| other != set && set.is_subset(other));
    let kept = all.iter().filter(|set| !set.is_empty() && !covered(set));
    kept.cloned().collect()
}

fn open(sets: &Sets) -> BTreeSet<usize> {
    sets.iter().flatten().copied().collect()
}

struct Sites<'a, 'g>(&'a dyn Placement<Held<'g>>);

impl<'g> Sites<'_, 'g> {
    fn of(&self, spot: &Held<'g>) -> Sets {
        largest(
            self.0
                .open_sites(spot)
                .into_iter()
                .map(BTreeSet::from_iter)
                .collect(),
        )
    }

    fn after(&self, sets: &Sets, site: usize) -> Sets {
        let closed = BTreeSet::from_iter(self.0.closes(site).into_iter().chain([site]));
        let holding = sets.iter().filter(|set| set.contains(&site));
        largest(holding.map(|set| set - &closed).collect())
    }

    /// False only if the two allow different lines of play. Different sets can allow the same.
    fn alike(&self, a: Sets, b: Sets) -> bool {
        let mut pending = vec![(a, b)];
        for _ in 0..PAIRS_VISITED {
            let Some((a, b)) = pending.pop() else { break };
            if a != b {
                if open(&a) != open(&b) {
                    return false;
                }
                let both = |site| (self.after(&a, site), self.after(&b, site));
                pending.extend(open(&a).into_iter().map(both));
            }
        }
        true
    }
}

impl<'g> Inspector<'g> {
    pub(super) fn placement(
        &self,
        hint: &dyn Placement<Held<'g>>,
    ) -> impl FnMut(&Held<'g>) -> Finding {
        let sites = Sites(hint);
        // For each player, the sites that each label could still be.
        let mut possible: [BTreeMap<Held<'g>, Vec<usize>>; 2] = Default::default();
        move |spot| {
            let sets = sites.of(spot);
            for site in open(&sets) {
                let highest = (site < hint.sites()).then(|| hint.closes(site).into_iter().max());
                require!(
                    highest.is_some_and(|highest| highest < Some(hint.sites())),
                    "site {site}, or one that it closes, is not among the {} sites",
                    hint.sites()
                );
            }
            for player in Player::BOTH {
                let mut own = open(&sets);
                own.retain(|&site| hint.owner(site) != Some(player.opponent()));
                let moves = self.moves_of(spot, player);
                require!(
                    own.len() == moves.len(),
                    "{player} has {} moves, but the open sites {own:?}",
                    moves.len()
                );
                let mut narrowed = possible[player.index()].clone();
                for (label, next) in moves {
                    let could_be = narrowed
                        .entry(label.clone())
                        .or_insert_with(|| Vec::from_iter(own.clone()));
                    let result = sites.of(&next);
                    could_be.retain(|&site| {
                        own.contains(&site) && sites.alike(sites.after(&sets, site), result.clone())
                    });
                    require!(
                        !could_be.is_empty(),
                        "{player}'s {label:?} leaves the open sites {result:?}, and no site that it can be turns {sets:?} into those"
                    );
                }
                let mut claims = BTreeMap::new();
                for could_be in narrowed.values() {
                    let count = claims.entry(could_be).or_insert(0);
                    *count += 1;
                    require!(
                        *count <= could_be.len(),
                        "{count} of {player}'s labels share the sites {could_be:?}"
                    );
                }
                possible[player.index()] = narrowed;
            }
            Ok(())
        }
    }
}
