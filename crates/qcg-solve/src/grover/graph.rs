//! The same algorithm on the graph of any ruleset.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};
use qcg_core::{Limit, Meter, Nimber, Outcome, Player, Ruleset, SolveError, resolved::Resolved};

use super::{Grover, GroverError, Search, oracle::Simulator, within};
use crate::{
    Query, Solution,
    question::{
        Mode, Move, Position,
        game::{Playable, movers, refuse_oversized},
    },
};

/// Each node is a position with a player to move. The starts come first: Left's, and in a partizan
/// game Right's. A node's moves are in the order of [`Ruleset::successors`].
struct Graph {
    /// Where each node's moves begin in `targets`, and then where the last one's end.
    offsets: Vec<usize>,
    targets: Vec<u32>,
}

fn push<T>(list: &mut Vec<T>, item: T, meter: &Meter) -> Result<(), Limit> {
    if list.len() == list.capacity() {
        meter.reserve(size_of_val(list.as_slice()))?;
    }
    list.push(item);
    Ok(())
}

fn explore<R: Ruleset>(
    game: &R,
    start: &R::Position,
    players: &[Player],
    meter: &Meter,
) -> Result<Graph, Limit> {
    let hasher = DefaultHashBuilder::default();
    let mut nodes: Vec<(u64, (R::Position, Player))> = Vec::new();
    let mut table = HashTable::<u32>::new();
    let mut intern = |nodes: &mut Vec<(u64, _)>, node| {
        let hash = hasher.hash_one(&node);
        if let Some(&id) = table.find(hash, |&id| nodes[id as usize].1 == node) {
            return Ok(id);
        }
        let id = u32::try_from(nodes.len()).map_err(|_| Limit::Size)?;
        if table.len() == table.capacity() {
            meter.reserve(2 * table.allocation_size())?;
        }
        push(nodes, (hash, node), meter)?;
        table.insert_unique(hash, id, |&id| nodes[id as usize].0);
        meter.count_state().map(|()| id)
    };
    for &player in players {
        intern(&mut nodes, (start.clone(), player))?;
    }
    let (mut offsets, mut targets) = (vec![0], Vec::new());
    while let Some((_, (position, player))) = nodes.get(offsets.len() - 1).cloned() {
        let next = if players.len() == 1 {
            player
        } else {
            player.opponent()
        };
        for (_, child) in game.successors(&position, player, meter) {
            push(&mut targets, intern(&mut nodes, (child, next))?, meter)?;
        }
        meter.status()?;
        push(&mut offsets, targets.len(), meter)?;
    }
    Ok(Graph { offsets, targets })
}

/// The answer for one start, with each move as its place in its node's list.
struct Side {
    value: u32,
    moves: Vec<usize>,
    line: Vec<usize>,
}

impl Graph {
    fn nodes(&self) -> usize {
        self.offsets.len() - 1
    }

    fn children(&self, node: usize) -> &[u32] {
        &self.targets[self.offsets[node]..self.offsets[node + 1]]
    }

    /// Every node, each after all that it leads to.
    fn backwards(&self, starts: usize, meter: &Meter) -> Result<Vec<u32>, GroverError> {
        #[derive(Clone, Copy)]
        enum Mark {
            Unseen,
            Open,
            Done,
        }
        let mut marks = vec![Mark::Unseen; self.nodes()];
        let mut order = Vec::with_capacity(self.nodes());
        let starts: Vec<u32> = (0..starts as u32).collect();
        let mut stack = vec![(None, starts.iter())];
        while let Some((node, children)) = stack.last_mut() {
            within(meter, meter.tick(1))?;
            if let Some(&child) = children.next() {
                match marks[child as usize] {
                    Mark::Unseen => {
                        marks[child as usize] = Mark::Open;
                        let frame = (Some(child), self.children(child as usize).iter());
                        within(meter, push(&mut stack, frame, meter))?;
                    }
                    Mark::Open => return Err(SolveError::Cycle.into()),
                    Mark::Done => {}
                }
            } else {
                if let Some(node) = *node {
                    marks[node as usize] = Mark::Done;
                    order.push(node);
                }
                stack.pop();
            }
        }
        Ok(order)
    }

    /// The truth table for a search among the moves of `node` for one to a node of this `value`.
    fn search(&self, node: usize, values: &[u32], value: u32) -> Search {
        let mut search = Search::unmarked(self.children(node).len());
        for (item, &child) in self.children(node).iter().enumerate() {
            search.set(item, values[child as usize] == value);
        }
        search
    }

    /// The answer for each start, and the queries made.
    fn solve(
        &self,
        settings: &Grover,
        starts: usize,
        query: Query,
        mode: Mode,
        meter: &Meter,
    ) -> Result<(Vec<Side>, u64), GroverError> {
        within(meter, meter.reserve(13 * self.nodes()))?;
        // Only a search with something to find can miss: one a node for an outcome, and at most
        // one a move for a nimber or a list of winning moves.
        let searches = if mode == Mode::Nimber {
            self.targets.len()
        } else {
            self.nodes()
        } + if query.all_moves {
            self.offsets[starts]
        } else {
            0
        };
        let plan = settings.plan(self.nodes(), searches);
        let mut simulator = Simulator::new(settings, meter);
        let mut values = vec![0; self.nodes()];
        // The winning move found, or else the first move.
        let mut choices = vec![0u32; self.nodes()];
        for node in self.backwards(starts, meter)? {
            let node = node as usize;
            if self.children(node).is_empty() {
                values[node] = mode.terminal();
                continue;
            }
            // A nimber is the first value that no move leads to. An outcome stops at 1.
            let mut value = 0;
            while value == 0 || mode == Mode::Nimber {
                within(meter, meter.tick(self.children(node).len()))?;
                match simulator.find(plan, &self.search(node, &values, value))? {
                    Some(item) if value == 0 => choices[node] = item as u32,
                    Some(_) => {}
                    None => break,
                }
                value += 1;
            }
            values[node] = value;
        }

        let mut sides = Vec::new();
        for start in 0..starts {
            let (mut moves, mut line) = (Vec::new(), Vec::new());
            let has_move = values[start] != 0 && !self.children(start).is_empty();
            if has_move && (query.winning_move || query.all_moves) {
                let mut search = self.search(start, &values, 0);
                let mut found = Some(choices[start] as usize);
                while let Some(item) = found {
                    moves.push(item);
                    search.set(item, false);
                    found = if query.all_moves {
                        simulator.find(plan, &search)?
                    } else {
                        None
                    };
                }
                moves.sort_unstable();
            }
            let mut node = start;
            while query.line && !self.children(node).is_empty() {
                line.push(choices[node] as usize);
                node = self.children(node)[choices[node] as usize] as usize;
            }
            sides.push(Side {
                value: values[start],
                moves,
                line,
            });
        }
        Ok((sides, simulator.queries))
    }
}

pub(super) fn solve<'g>(
    settings: &Grover,
    game: &Resolved<'g>,
    start: &Position<'g>,
    query: Query,
    mode: Mode,
    meter: &Meter,
) -> Result<Solution<Move<'g>>, GroverError> {
    within(meter, refuse_oversized(game, start, meter))?;
    let (players, game) = (movers(game.is_impartial), &Playable::new(game));
    let graph = within(meter, explore(game, start, players, meter))?;
    let (sides, queries) = graph.solve(settings, players.len(), query, mode, meter)?;

    let side = |player: Player| &sides[player.index() % sides.len()];
    let (mut winning_moves, mut lines) = ([Vec::new(), Vec::new()], [Vec::new(), Vec::new()]);
    for first in Player::BOTH {
        // An impartial game's graph was listed with Left's moves throughout.
        let mut mover = first.index() % players.len();
        let (mut position, mut line) = (start.clone(), side(first).line.iter());
        let mut moves = side(first).moves.as_slice();
        loop {
            let (step, mut next) = (line.next().copied(), None);
            let needed = step.max(moves.last().copied()).map_or(0, |last| last + 1);
            let successors = game.successors(&position, players[mover], meter);
            for (place, (label, child)) in successors.take(needed).enumerate() {
                if moves.binary_search(&place).is_ok() {
                    winning_moves[first.index()].push(label.clone());
                }
                if step == Some(place) {
                    lines[first.index()].push(label);
                    next = Some(child);
                }
            }
            let Some(next) = next else { break };
            (position, mover, moves) = (next, (mover + 1) % players.len(), &[]);
        }
    }
    within(meter, meter.status())?;
    let [left, right] = Player::BOTH.map(|player| side(player).value);
    Ok(Solution {
        nimber: (mode == Mode::Nimber).then(|| Nimber::new(left.into())),
        winning_moves,
        lines,
        queries: Some(queries),
        ..Solution::new(
            Outcome::from_wins(left != 0, right != 0),
            meter.stats(),
            "grover",
        )
    })
}
