//! The top of a game tree, or of a winning strategy, grown level by level.

use std::collections::{HashMap, VecDeque};

use qcg_core::Player;
use qcg_solve::Query;

use crate::{
    error::{Error, Result},
    game::{Game, View},
    output::brief,
    search::Job,
};

/// A tree's positions are solved one by one. Without `--timeout`, each gets this long.
const PATIENCE: std::time::Duration = std::time::Duration::from_secs(10);

#[derive(Clone, Copy, Debug)]
pub(super) struct Reach {
    /// Whether the winner has only one move in each position.
    pub(super) strategy: bool,
    pub(super) depth: usize,
    pub(super) nodes: usize,
    pub(super) boards: usize,
}

#[derive(Debug)]
pub(super) struct Node {
    pub(super) view: View,
    pub(super) text: String,
    pub(super) mover: Player,
    /// `None` if a limit was reached.
    pub(super) winner: Option<Player>,
    pub(super) depth: usize,
    /// Each move, and the node that it leads to.
    pub(super) children: Vec<(String, usize)>,
    /// The earlier node with the same position and mover, where its moves are.
    pub(super) same_as: Option<usize>,
    /// Whether some of its moves are left out for want of room.
    pub(super) is_cut: bool,
}

/// A child comes after its parent, and the root is first.
#[derive(Debug)]
pub(super) struct Tree {
    pub(super) subject: String,
    pub(super) names: [String; 2],
    pub(super) nodes: Vec<Node>,
    pub(super) is_full: bool,
}

impl Tree {
    pub(super) fn grow(
        root: Box<dyn Game>,
        first: Player,
        reach: Reach,
        job: &Job<'_>,
    ) -> Result<Tree> {
        let mut tree = Tree {
            subject: "Game tree".into(),
            names: Player::BOTH.map(|player| root.player_name(player)),
            nodes: Vec::new(),
            is_full: false,
        };
        let (mut queue, mut seen) = (VecDeque::from([(root, first, 0)]), HashMap::new());
        // Once one position has proved too hard, the others are not tried.
        let mut is_solving = true;
        while let Some((game, mover, depth)) = queue.pop_front() {
            let place = tree.nodes.len();
            let earliest = *seen
                .entry((game.identity(job.meter())?, mover))
                .or_insert(place);
            let mut node = Node {
                view: game.view(reach.boards, job.meter())?,
                text: game.show_position(),
                mover,
                winner: None,
                depth,
                children: Vec::new(),
                same_as: None,
                is_cut: false,
            };
            if earliest != place {
                let original = &tree.nodes[earliest];
                let has_moves = original.is_cut || !original.children.is_empty();
                (node.winner, node.same_as) = (original.winner, has_moves.then_some(earliest));
                tree.nodes.push(node);
                continue;
            }
            let mut moves = None;
            if is_solving {
                let job = job.search().job_within(
                    job.search()
                        .timeout()
                        .or((!reach.strategy).then_some(PATIENCE)),
                );
                match game.solve(Query::new().winning_move(), &job) {
                    Ok(solved) if solved.queries.is_some() => {
                        return Err(Error::input("a tree needs an exact engine"));
                    }
                    Ok(mut solved) => {
                        node.winner = Some(solved.outcome.winner(mover));
                        let winning = std::mem::take(&mut solved.winning_moves[mover.index()]);
                        moves = (reach.strategy && node.winner == Some(mover)).then_some(winning);
                    }
                    Err(Error::Unknown { .. }) if !reach.strategy => is_solving = false,
                    Err(error) => return Err(error),
                }
            }
            let taken = place + 1 + queue.len();
            let room = if depth < reach.depth {
                reach.nodes - taken
            } else {
                0
            };
            let moves = moves.map_or_else(|| game.moves(mover, room + 1, job.meter()), Ok)?;
            node.is_cut = moves.len() > room;
            tree.is_full |= node.is_cut && depth < reach.depth;
            for (child, chosen) in (taken..).zip(moves.iter().take(room)) {
                node.children
                    .push((brief(game.show_move(chosen)?, 60), child));
                queue.push_back((game.after(mover, chosen, job)?, mover.opponent(), depth + 1));
            }
            tree.nodes.push(node);
        }
        if let Some(winner) = tree.nodes[0].winner.filter(|_| reach.strategy) {
            tree.subject = format!("How {} wins", tree.names[winner.index()]);
        }
        Ok(tree)
    }

    /// Whose turn it is at a node, and how that player fares.
    pub(super) fn caption(&self, node: &Node) -> String {
        let verdict = match node.winner {
            Some(winner) if winner == node.mover => " wins",
            Some(_) => " loses",
            None => "",
        };
        format!("{} to move{verdict}", self.names[node.mover.index()])
    }
}
