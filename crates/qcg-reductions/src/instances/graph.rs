//! The graphs that gadgets are built in.

use std::ops::Range;

use qcg_games::{
    GraphError, MAX_VERTICES,
    petgraph::{self, EdgeType},
};
use rand::{Rng, RngExt};
use serde::{Serialize, Serializer};

use super::{renumber, without_one};
use crate::{
    ReduceError,
    error::{MAX_ENTRIES, at_most},
};

/// A list of edges on the vertices from 0 up. The game says whether they are directed.
///
/// Edges from one vertex to consecutive ones are kept as one run, so that the nearly complete graphs
/// of some reductions take little memory. It is written as a list of pairs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Graph {
    vertices: usize,
    runs: Vec<(usize, Range<usize>)>,
}

impl Graph {
    /// This many vertices and no edge.
    pub fn new(vertices: usize) -> Graph {
        let runs = Vec::new();
        Graph { vertices, runs }
    }

    /// The vertices from 0 up to the largest in `edges`, and at least `vertices` of them.
    pub fn from_edges(vertices: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Graph {
        let mut graph = Graph::new(vertices);
        graph.add_edges(edges);
        graph
    }

    /// Adds `N` vertices, and returns their numbers.
    pub fn add_vertices<const N: usize>(&mut self) -> [usize; N] {
        let first = self.add_range(N).start;
        std::array::from_fn(|index| first + index)
    }

    /// Adds edges, and any vertices that they need.
    pub fn add_edges(&mut self, edges: impl IntoIterator<Item = (usize, usize)>) {
        for (from, to) in edges {
            self.vertices = self.vertices.max(from.max(to).saturating_add(1));
            self.join(from, to..to.saturating_add(1));
        }
    }

    /// The number of vertices.
    pub fn vertices(&self) -> usize {
        self.vertices
    }

    /// The edges, in the order added.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        let runs = self.runs.iter();
        runs.flat_map(|(from, run)| run.clone().map(move |to| (*from, to)))
    }

    /// The number of edges, with repeats.
    pub fn edge_count(&self) -> u64 {
        self.runs.iter().map(|(_, run)| run.len() as u64).sum()
    }

    pub(crate) fn add_range(&mut self, count: usize) -> Range<usize> {
        self.vertices += count;
        self.vertices - count..self.vertices
    }

    /// Adds an edge from `from` to each vertex of `run`. They must all exist.
    pub(crate) fn join(&mut self, from: usize, run: Range<usize>) {
        match self.runs.last_mut() {
            _ if run.is_empty() => {}
            Some((last, before)) if *last == from && before.end == run.start => {
                before.end = run.end
            }
            _ => self.runs.push((from, run)),
        }
    }

    pub(crate) fn runs(&self) -> &[(usize, Range<usize>)] {
        &self.runs
    }

    /// Checks the number of vertices, and that each of `named` is one.
    pub(crate) fn check(&self, named: impl IntoIterator<Item = usize>) -> Result<(), GraphError> {
        let vertices = self.vertices;
        if vertices > MAX_VERTICES {
            return Err(GraphError::TooLarge(vertices));
        }
        let missing = named.into_iter().find(|&vertex| vertex >= vertices);
        missing.map_or(Ok(()), |vertex| {
            Err(GraphError::NoSuchVertex { vertex, vertices })
        })
    }

    pub(super) fn to_petgraph<D: EdgeType>(
        &self,
    ) -> Result<petgraph::Graph<(), (), D>, ReduceError> {
        self.check([])?;
        at_most(self.edge_count(), MAX_ENTRIES / 4, "edges to play on")?;
        let mut graph = petgraph::Graph::with_capacity(self.vertices, self.edge_count() as usize);
        for _ in 0..self.vertices {
            graph.add_node(());
        }
        graph.extend_with_edges(self.edges().map(|(from, to)| (from as u32, to as u32)));
        Ok(graph)
    }

    /// From `size / 2` to `size` vertices, most of them reachable from vertex 0, and no loop.
    pub(super) fn random(size: usize, rng: &mut dyn Rng) -> Graph {
        let vertices = rng.random_range(size.div_ceil(2)..=size).max(1);
        let mut edges = Vec::new();
        for to in 1..vertices {
            edges.extend(rng.random_bool(0.9).then(|| (rng.random_range(0..to), to)));
        }
        for _ in 0..rng.random_range(0..=vertices) {
            edges.push((rng.random_range(0..vertices), rng.random_range(0..vertices)));
        }
        edges.retain(|(from, to)| from != to);
        edges.sort_unstable();
        edges.dedup();
        Graph::from_edges(vertices, edges)
    }

    /// Each graph with one vertex deleted, one edge contracted or one edge deleted, and the vertex
    /// that has gone.
    pub(super) fn simpler(&self) -> Vec<(Graph, Option<usize>)> {
        let edges: Vec<_> = self.edges().collect();
        let without = |gone: usize, heir: Option<usize>| {
            let rename = |vertex| renumber(if vertex == gone { heir? } else { vertex }, Some(gone));
            let kept = edges
                .iter()
                .filter(|&&edge| Some(edge) != heir.map(|heir| (heir, gone)));
            let kept = kept.filter_map(|&(from, to)| rename(from).zip(rename(to)));
            (Graph::from_edges(self.vertices - 1, kept), Some(gone))
        };
        let deleted = (0..self.vertices).map(|gone| without(gone, None));
        let proper = edges.iter().filter(|(from, to)| from != to);
        let contracted = proper.map(|&(from, to)| without(to, Some(from)));
        let thinned =
            without_one(&edges).map(|edges| (Graph::from_edges(self.vertices, edges), None));
        deleted.chain(contracted).chain(thinned).collect()
    }
}

impl Serialize for Graph {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.edges())
    }
}
