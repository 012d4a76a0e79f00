//! The tree of choices: one branch for each start and each way to pick a label from every move.
//! Its leaves are the realizations, some of them several times.

use std::{collections::BTreeMap, ops::ControlFlow};

use qcg_core::{Limit, Meter, Player, QuantumMove, Ruleset};

use super::search::{Census, Cursor};
use crate::question::{Halt, game::MAX_LABELS};

pub(super) type Played<M> = (Player, QuantumMove<M>);

/// A node on the branch that is being walked, and how many of its labels have been tried.
pub(super) type Fork<P> = (P, usize);

/// Shows `leaf` the branch to each leaf, with the number of its start, until it breaks. `enter` is
/// shown each node with its depth, and may rule it out.
pub(super) fn walk<R: Ruleset, T>(
    game: &R,
    (starts, moves): (&[R::Position], &[Played<R::Move>]),
    meter: &Meter,
    mut enter: impl FnMut(usize, &R::Position) -> bool,
    mut leaf: impl FnMut(usize, &[Fork<R::Position>]) -> ControlFlow<T>,
) -> Result<Option<T>, Limit> {
    let mut branch = Vec::with_capacity(moves.len() + 1);
    for (number, start) in starts.iter().enumerate() {
        branch.push((start.clone(), 0));
        while let Some(depth) = branch.len().checked_sub(1) {
            meter.tick(1)?;
            let Some((player, chosen)) = moves.get(depth) else {
                if let ControlFlow::Break(found) = leaf(number, &branch) {
                    return Ok(Some(found));
                }
                branch.pop();
                continue;
            };
            let (position, tried) = &mut branch[depth];
            let Some(label) = chosen.labels().get(*tried) else {
                branch.pop();
                continue;
            };
            *tried += 1;
            let next = game.apply(position, *player, label);
            branch.extend((next.filter(|next| enter(depth + 1, next))).map(|next| (next, 0)));
        }
    }
    Ok(None)
}

/// A point of the game at which the tree had one leaf. Walks begin at the latest.
struct Trunk<P> {
    moves: usize,
    player: Player,
    position: P,
}

/// A tree of choices that a search extends and cuts back.
pub(super) struct Tree<'a, R: Ruleset> {
    game: &'a R,
    starts: &'a [R::Position],
    moves: Vec<Played<R::Move>>,
    /// The live labels at each point whose census stands.
    labels: Vec<Vec<R::Move>>,
    trunks: Vec<Trunk<R::Position>>,
    meter: &'a Meter,
}

impl<'a, R: Ruleset> Tree<'a, R> {
    pub(super) fn new(
        game: &'a R,
        starts: &'a [R::Position],
        moves: Vec<Played<R::Move>>,
        meter: &'a Meter,
    ) -> Self {
        Tree {
            game,
            starts,
            moves,
            labels: Vec::new(),
            trunks: Vec::new(),
            meter,
        }
    }

    /// The move made of these labels of the latest census.
    pub(super) fn chosen(&self, indices: &[usize]) -> QuantumMove<R::Move> {
        let labels = self.labels.last().map_or(&[][..], Vec::as_slice);
        QuantumMove::new(indices.iter().map(|&index| labels[index].clone()))
    }
}

impl<R: Ruleset> Cursor for Tree<'_, R> {
    fn census(&mut self, player: Player) -> Result<Census, Halt> {
        let (game, meter) = (self.game, self.meter);
        let tree = match self.trunks.last() {
            Some(trunk) => (
                std::slice::from_ref(&trunk.position),
                &self.moves[trunk.moves..],
            ),
            None => (self.starts, &self.moves[..]),
        };
        let (mut live, mut counts, mut first) = (BTreeMap::new(), [0; 2], None);
        let leaf = |_, branch: &[Fork<R::Position>]| {
            let position = &branch[branch.len() - 1].0;
            if first.is_none() {
                // Under alternate play a position comes back after an even number of moves.
                let earlier = branch.iter().rev().skip(2).step_by(2);
                let movers = tree.1.iter().rev().skip(1).step_by(2);
                if (earlier.zip(movers)).any(|(fork, by)| by.0 == player && fork.0 == *position) {
                    return ControlFlow::Break(Halt::Cycle);
                }
                first = Some(position.clone());
            }
            let mut movable = false;
            for label in game.moves(position, player) {
                movable = true;
                *live.entry(label).or_insert(0) += 1;
                match meter.tick(1) {
                    Err(limit) => return ControlFlow::Break(limit.into()),
                    _ if live.len() > MAX_LABELS => return ControlFlow::Break(Limit::Size.into()),
                    _ => {}
                }
            }
            counts = [counts[0] + 1, counts[1] + u64::from(movable)];
            ControlFlow::Continue(())
        };
        if let Some(halt) = walk(game, tree, meter, |_, _| true, leaf)? {
            return Err(halt);
        }
        // Only labels that `moves` lists are played, so a tree with no leaf shows a broken ruleset.
        if let (0, Some(((mover, chosen), before))) = (counts[0], tree.1.split_last()) {
            let label = &chosen.labels()[0];
            let lists = |_, branch: &[Fork<R::Position>]| {
                let position = &branch[branch.len() - 1].0;
                match game.moves(position, *mover).any(|it| it == *label) {
                    true => ControlFlow::Break(meter.refused(position, *mover, label)),
                    false => ControlFlow::Continue(()),
                }
            };
            let found = walk(game, (tree.0, before), meter, |_, _| true, lists)?;
            return Err(found.unwrap_or(Limit::Broken).into());
        }
        if let (1, Some(position), false) = (counts[0], first, tree.1.is_empty()) {
            // Brent's test for a cycle: compare with the trunk at the last power of two.
            let mark = (self.trunks.len().checked_ilog2()).map(|log| &self.trunks[(1 << log) - 1]);
            if mark.is_some_and(|mark| mark.player == player && mark.position == position) {
                return Err(Halt::Cycle);
            }
            self.trunks.push(Trunk {
                moves: self.moves.len(),
                player,
                position,
            });
        }
        let (labels, legal_in) = live.into_iter().unzip();
        self.labels.push(labels);
        Ok(Census { legal_in, counts })
    }

    fn forget_census(&mut self) {
        self.labels.pop();
    }

    fn play(&mut self, player: Player, labels: &[usize]) {
        self.moves.push((player, self.chosen(labels)));
    }

    fn undo(&mut self) {
        self.moves.pop();
        self.trunks.pop_if(|trunk| trunk.moves > self.moves.len());
    }
}
