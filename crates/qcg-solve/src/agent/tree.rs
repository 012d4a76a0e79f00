//! UCT on numbered nodes, with progressive widening: a node earns its children as it is visited.

use qcg_core::Limit;

use super::Basis;

/// The weight of uncertainty beside a mean reward between 0 and 1.
const EXPLORATION: f64 = 0.7;

/// The positions of a tree. The root is node 0, and each new node takes the next number.
pub(super) trait World {
    /// Makes another child of `node`, if one is left. A node with any move has a first child.
    fn expand(&mut self, node: usize) -> Result<bool, Limit>;

    /// The number of moves in a random game from `node`, or `None` if it was given up as too long.
    fn playout(&mut self, node: usize) -> Result<Option<usize>, Limit>;
}

#[derive(Default)]
struct Node {
    children: Vec<usize>,
    is_complete: bool,
    visits: f64,
    /// For the player who moved here.
    wins: f64,
}

struct Tree {
    nodes: Vec<Node>,
    misere: bool,
    path: Vec<usize>,
}

/// The most visited child of the root, after `playouts` or at a limit.
pub(super) fn search(
    world: &mut dyn World,
    misere: bool,
    playouts: u64,
) -> Result<Option<(usize, Basis)>, Limit> {
    let mut tree = Tree {
        nodes: vec![Node::default()],
        misere,
        path: Vec::new(),
    };
    for _ in 0..playouts.max(1) {
        let grown = tree.grow(world);
        let root = &tree.nodes[0];
        match grown {
            Err(limit)
                if root.children.is_empty()
                    || matches!(limit, Limit::Cancelled | Limit::Broken) =>
            {
                return Err(limit);
            }
            Err(_) => break,
            Ok(()) if root.is_complete && root.children.len() < 2 => break,
            Ok(()) => {}
        }
    }
    let Some(best) = tree.best_child(0, |child| child.visits + child.wins / (child.visits + 1.0))
    else {
        return Ok(None);
    };
    let Node { visits, wins, .. } = tree.nodes[best];
    let estimate = Basis::Estimate {
        playouts: tree.nodes[0].visits as u64,
        win_rate: if visits > 0.0 { wins / visits } else { 0.5 },
    };
    Ok(Some((best, estimate)))
}

impl Tree {
    fn best_child(&self, node: usize, score: impl Fn(&Node) -> f64) -> Option<usize> {
        let children = self.nodes[node].children.iter();
        let scored = children.map(|&child| (score(&self.nodes[child]), child));
        Some(scored.max_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }

    /// Walks down to a new node or the end of the game, plays out, and records the result.
    fn grow(&mut self, world: &mut dyn World) -> Result<(), Limit> {
        self.path.clear();
        let mut at = 0;
        loop {
            self.path.push(at);
            let number = self.nodes.len();
            let node = &mut self.nodes[at];
            if !node.is_complete && (node.children.len() as f64) < 8.0 + 3.0 * node.visits.sqrt() {
                if world.expand(at)? {
                    node.children.push(number);
                    self.nodes.push(Node::default());
                    self.path.push(number);
                    at = number;
                    break;
                }
                node.is_complete = true;
            }
            let spread = EXPLORATION * node.visits.ln().sqrt();
            let bound = |child: &Node| child.wins / child.visits + spread / child.visits.sqrt();
            match self.best_child(at, bound) {
                Some(child) => at = child,
                None => break,
            }
        }
        let last_mover_wins = |moves: usize| f64::from(moves.is_multiple_of(2) != self.misere);
        let mut reward = world.playout(at)?.map_or(0.5, last_mover_wins);
        for &node in self.path.iter().rev() {
            self.nodes[node].visits += 1.0;
            self.nodes[node].wins += reward;
            reward = 1.0 - reward;
        }
        Ok(())
    }
}
