//! A whole classical game as an acyclic automaton, with positions of equal language merged.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};
use qcg_core::{Meter, resolved::Edge};

use super::Explorer;
use crate::question::Halt;

const UNSEEN: u32 = u32::MAX;
const ON_STACK: u32 = u32::MAX - 1;

/// Nodes are numbered so that every edge leads to a smaller one.
#[derive(Debug)]
pub(crate) struct Automaton {
    /// The node of each position of the game.
    node_of: Vec<u32>,
    /// Where each node's edges begin, and where the last one's end.
    starts: Vec<u32>,
    edges: Vec<Edge>,
    labels: usize,
    /// For each symmetry, the image of each node.
    images: Vec<Vec<u32>>,
}

impl Automaton {
    /// Compiles a game in which every position has been met. Positions stay apart unless `merge`.
    pub(crate) fn new(
        game: &mut Explorer<'_>,
        merge: bool,
        meter: &Meter,
    ) -> Result<Automaton, Halt> {
        let mut automaton = Automaton {
            node_of: Vec::new(),
            starts: vec![0],
            edges: Vec::new(),
            labels: 0,
            images: Vec::new(),
        };
        let hasher = DefaultHashBuilder::default();
        meter.reserve(game.len() * 32)?;
        let mut nodes: HashTable<(u64, u32)> = HashTable::new();
        let (mut renamed, mut stack) = (Vec::new(), Vec::new());
        automaton.node_of = vec![UNSEEN; game.len()];
        // Most moves lead to a later number, so this order reads the game from end to end.
        for root in (0..game.len() as u32).rev() {
            stack.extend((automaton.node_of(root) == UNSEEN).then_some((root, 0)));
            while let Some((position, visited)) = stack.last_mut() {
                automaton.node_of[*position as usize] = ON_STACK;
                let edges = game.edges(*position, meter)?;
                if let Some(skipped) = edges[*visited..]
                    .iter()
                    .position(|edge| automaton.node_of(edge.target) >= ON_STACK)
                {
                    *visited += skipped;
                    let target = edges[*visited].target;
                    if automaton.node_of(target) == ON_STACK {
                        return Err(Halt::Cycle);
                    }
                    stack.push((target, 0));
                    continue;
                }
                meter.tick(1 + edges.len() / 4)?;
                renamed.clear();
                renamed.extend(edges.iter().map(|edge| Edge {
                    target: automaton.node_of(edge.target),
                    ..*edge
                }));
                let mut node = automaton.len() as u32;
                if merge {
                    let hash = hasher.hash_one(&renamed);
                    let same =
                        |entry: &(u64, u32)| entry.0 == hash && automaton.edges(entry.1) == renamed;
                    node = nodes
                        .entry(hash, same, |entry| entry.0)
                        .or_insert((hash, node))
                        .get()
                        .1;
                }
                if node as usize == automaton.len() {
                    automaton.edges.extend_from_slice(&renamed);
                    automaton.starts.push(automaton.edges.len() as u32);
                }
                automaton.node_of[*position as usize] = node;
                stack.pop();
            }
        }
        automaton.labels = game.labels();
        automaton.add_symmetries(game, meter)?;
        Ok(automaton)
    }

    fn add_symmetries(&mut self, game: &mut Explorer<'_>, meter: &Meter) -> Result<(), Halt> {
        if game.symmetries() == 0 {
            return Ok(());
        }
        let example = self.examples();
        for symmetry in 0..game.symmetries() {
            let mut images = Vec::with_capacity(self.len());
            for &position in &example {
                images.extend(
                    self.node_of
                        .get(game.image(symmetry, position, meter)? as usize),
                );
            }
            if images.len() == self.len() {
                self.images.push(images);
            }
        }
        Ok(())
    }

    /// A position for each node.
    pub(crate) fn examples(&self) -> Vec<u32> {
        let mut examples = vec![0; self.len()];
        (0..)
            .zip(&self.node_of)
            .for_each(|(position, &node)| examples[node as usize] = position);
        examples
    }

    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// How many of the game's positions have a node.
    pub(crate) fn positions(&self) -> usize {
        self.node_of.len()
    }

    pub(crate) fn labels(&self) -> usize {
        self.labels
    }

    #[inline]
    pub(crate) fn node_of(&self, position: u32) -> u32 {
        self.node_of[position as usize]
    }

    /// By increasing label.
    #[inline]
    pub(crate) fn edges(&self, node: u32) -> &[Edge] {
        &self.edges[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    /// The length of the longest line.
    pub(crate) fn height(&self) -> usize {
        self.heights().into_iter().max().unwrap_or(0) as usize
    }

    /// The length of the longest line from each node.
    pub(crate) fn heights(&self) -> Vec<u32> {
        let mut heights = Vec::with_capacity(self.len());
        for node in 0..self.len() as u32 {
            let below = self
                .edges(node)
                .iter()
                .map(|edge| heights[edge.target as usize] + 1);
            heights.push(below.max().unwrap_or(0u32));
        }
        heights
    }

    pub(crate) fn symmetries(&self) -> usize {
        self.images.len()
    }

    #[inline]
    pub(crate) fn image(&self, symmetry: usize, node: u32) -> u32 {
        self.images[symmetry][node as usize]
    }

    /// For each node, the nodes whose language lies inside its own. Quadratic in the nodes.
    ///
    /// One language is inside another when each of its first labels is offered by the other, and
    /// what follows is inside what follows there.
    pub(crate) fn dominated(&self, meter: &Meter) -> Result<Vec<Vec<u32>>, Halt> {
        let nodes = self.len();
        let mut inside = vec![false; nodes * nodes];
        let mut follows = vec![UNSEEN; self.labels];
        let mut under = Vec::with_capacity(nodes);
        for larger in 0..nodes {
            meter.tick(nodes)?;
            let edges = self.edges(larger as u32);
            edges
                .iter()
                .for_each(|edge| follows[edge.label as usize] = edge.target);
            for smaller in 0..nodes {
                let own = self.edges(smaller as u32);
                inside[larger * nodes + smaller] = own.len() <= edges.len()
                    && own.iter().all(|edge| match follows[edge.label as usize] {
                        UNSEEN => false,
                        target => inside[target as usize * nodes + edge.target as usize],
                    });
            }
            edges
                .iter()
                .for_each(|edge| follows[edge.label as usize] = UNSEEN);
            under.push(
                (0..nodes as u32)
                    .filter(|&smaller| inside[larger * nodes + smaller as usize])
                    .collect(),
            );
        }
        Ok(under)
    }
}
