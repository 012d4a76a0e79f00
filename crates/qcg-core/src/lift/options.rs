//! Lists the moves of a quantum position lazily: the classical ones, then pairs, then triples.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use super::Quantum;
use crate::{Meter, Player, QuantumMove, Ruleset, Superposition, superposition::union};

type Successor<R> = (
    QuantumMove<<R as Ruleset>::Move>,
    Superposition<<R as Ruleset>::Position>,
);

/// Every permitted move with its result. With no meter there are no limits.
pub(super) fn all<R: Ruleset>(
    game: &Quantum<R>,
    position: &Superposition<R::Position>,
    player: Player,
    meter: Option<&Meter>,
) -> impl Iterator<Item = Successor<R>> {
    let quorum = match meter {
        Some(meter) => game.classical_quorum(position, player, meter),
        None => game.classical_quorum(position, player, &Meter::unlimited()),
    };
    options(game, position, player, meter, quorum.ok())
}

/// The permitted quantum moves with their results.
pub(super) fn quantum<R: Ruleset>(
    game: &Quantum<R>,
    position: &Superposition<R::Position>,
    player: Player,
    meter: &Meter,
) -> impl Iterator<Item = Successor<R>> {
    options(game, position, player, Some(meter), None)
}

/// `quorum` is the number of realizations that must accept a classical move, if one is allowed.
fn options<R: Ruleset>(
    game: &Quantum<R>,
    position: &Superposition<R::Position>,
    player: Player,
    meter: Option<&Meter>,
    quorum: Option<usize>,
) -> impl Iterator<Item = Successor<R>> {
    let realizations = position.realizations();
    let width = if game.has_budget(position, player) {
        game.rules.width()
    } else {
        1
    };
    let most = game.rules.max_realizations().unwrap_or(usize::MAX);
    let mut offered = realizations
        .iter()
        .enumerate()
        .flat_map(move |(index, each)| {
            game.base
                .moves(each, player)
                .map(move |label| (index, label))
        });
    let mut seen = BTreeSet::new();
    let mut live: Vec<Live<R>> = Vec::new();
    // Indices into `live`, increasing. Subsets of one size come in colexicographic order, which
    // needs a label only when every subset of the earlier ones is done.
    let mut subset: SmallVec<[usize; 4]> = (0..if quorum.is_some() { 1 } else { 2 }).collect();
    let (mut size_had_move, mut unlimited) = (false, None);

    std::iter::from_fn(move || {
        let meter = meter.unwrap_or_else(|| unlimited.get_or_insert_with(Meter::unlimited));
        while subset.len() <= width {
            meter.tick(1).ok()?;
            if subset[subset.len() - 1] >= live.len() {
                if let Some((first, label)) = offered.next() {
                    if realizations.len() == 1 || seen.insert(label.clone()) {
                        let (result, legal_in) =
                            game.advance(&realizations[first..], player, &label, meter);
                        if legal_in == 0 {
                            meter.refused(&realizations[first], player, &label);
                        }
                        meter.status().ok()?;
                        live.push(Live {
                            label,
                            result,
                            legal_in,
                        });
                    }
                } else if subset.len() == 1 || size_had_move {
                    subset = (0..=subset.len()).collect();
                    size_had_move = false;
                } else {
                    // A larger set of labels can only leave more realizations.
                    return None;
                }
                continue;
            }
            let next = match *subset.as_slice() {
                [only] => quorum
                    .filter(|&needed| live[only].legal_in >= needed)
                    .map(|_| Superposition {
                        realizations: live[only].result.clone(),
                        spent: position.spent,
                    }),
                _ => {
                    let pair = union(&live[subset[0]].result, &live[subset[1]].result);
                    let whole = subset[2..]
                        .iter()
                        .fold(pair, |so_far, &more| union(&so_far, &live[more].result));
                    meter.tick(whole.len()).ok()?;
                    (whole.len() <= most).then(|| game.after_quantum_move(position, player, whole))
                }
            };
            let found = next.map(|next| {
                (
                    QuantumMove::new(subset.iter().map(|&each| live[each].label.clone())),
                    next,
                )
            });
            step(&mut subset);
            if found.is_some() {
                size_had_move = true;
                return found;
            }
        }
        None
    })
}

/// A live label, what it alone gives, and the number of realizations that accept it.
struct Live<R: Ruleset> {
    label: R::Move,
    result: Vec<R::Position>,
    legal_in: usize,
}

/// Moves to the next subset of the same size in colexicographic order.
fn step(subset: &mut [usize]) {
    let mut place = 0;
    while place + 1 < subset.len() && subset[place] + 1 == subset[place + 1] {
        subset[place] = place;
        place += 1;
    }
    subset[place] += 1;
}
