//! Instances of Geography.

use qcg_games::{
    Geography,
    petgraph::{Directed, Undirected},
};
use rand::Rng;
use serde::ser::SerializeMap;

use super::{Graph, Instance, Source, Start, enumerate, graph::renumber, line::write_varying};
use crate::ReduceError;

/// Directed Geography from a classical start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DirectedGeography {
    graph: Graph,
    token: usize,
}

impl DirectedGeography {
    /// The arcs of `graph`, with the token on `token`.
    pub fn new(graph: Graph, token: usize) -> Result<Self, ReduceError> {
        graph.check([token])?;
        Ok(DirectedGeography { graph, token })
    }

    /// The arcs.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// Where the token starts.
    pub fn token(&self) -> usize {
        self.token
    }
}

impl Instance for DirectedGeography {
    type Game = Geography;
    const GAME: &'static str = "geography";

    fn start(&self) -> Result<Start<Geography>, ReduceError> {
        let game = Geography::new(&self.graph.to_petgraph::<Directed>()?, self.token)?;
        Ok(Start::new(vec![game.start()], game))
    }

    fn write_fields<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        write(map, true, std::slice::from_ref(&self.graph), self.token)
    }

    fn entries(&self) -> u64 {
        self.graph.edge_count()
    }
}

/// The size is the number of arcs. Loops count, and the token can reach every vertex.
impl Source for DirectedGeography {
    const MAX_SIZE: usize = 8;

    fn all(size: usize) -> Box<dyn Iterator<Item = Self>> {
        let graphs = enumerate::rooted_digraphs(size).into_iter();
        Box::new(graphs.map(|graph| DirectedGeography { graph, token: 0 }))
    }

    fn random(size: usize, rng: &mut dyn Rng) -> Self {
        let graph = Graph::random(size, rng);
        DirectedGeography { graph, token: 0 }
    }

    fn simpler(&self) -> Vec<Self> {
        let boards = simpler(&self.graph, self.token);
        boards
            .map(|(graph, token)| DirectedGeography { graph, token })
            .collect()
    }

    /// Small digraphs keep their winner in flavour D with no gadget at all. The board of
    /// ∃x1 (x1)(¬x1), with 7 vertices, does not.
    fn traps() -> Vec<Self> {
        let diamond = [(0, 1), (0, 2), (1, 3), (2, 3), (3, 4)];
        let clauses = [(4, 5), (5, 1), (4, 6), (6, 2)];
        let graph = Graph::from_edges(7, diamond.into_iter().chain(clauses));
        vec![DirectedGeography { graph, token: 0 }]
    }
}

/// Undirected Geography from a classical, poly-wide or poly-move start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UndirectedGeography {
    /// At least one.
    boards: Vec<Graph>,
    token: usize,
    moves: Vec<Vec<usize>>,
}

impl UndirectedGeography {
    /// The edges of `graph`, with the token on `token`.
    pub fn new(graph: Graph, token: usize) -> Result<Self, ReduceError> {
        graph.check([token])?;
        Ok(UndirectedGeography {
            boards: vec![graph],
            token,
            moves: Vec::new(),
        })
    }

    /// Adds a realization with other edges on the same vertices.
    #[must_use]
    pub fn or(mut self, graph: Graph) -> Self {
        self.boards.push(graph);
        self
    }

    /// Adds moves already played, each a list of vertices.
    #[must_use]
    pub fn after(mut self, moves: impl IntoIterator<Item = Vec<usize>>) -> Self {
        self.moves.extend(moves);
        self
    }

    /// The edges of each realization.
    pub fn boards(&self) -> &[Graph] {
        &self.boards
    }

    /// Where the token starts.
    pub fn token(&self) -> usize {
        self.token
    }

    /// The moves already played.
    pub fn moves(&self) -> &[Vec<usize>] {
        &self.moves
    }

    fn classical((graph, token): (Graph, usize)) -> Self {
        Self::new(graph, token).expect("a small graph that holds its token")
    }
}

impl Instance for UndirectedGeography {
    type Game = Geography;
    const GAME: &'static str = "geography";

    fn start(&self) -> Result<Start<Geography>, ReduceError> {
        let mut game = Geography::new(&self.boards[0].to_petgraph::<Undirected>()?, self.token)?;
        let mut starts = vec![game.start()];
        for board in &self.boards[1..] {
            starts.push(game.add_graph(&board.to_petgraph::<Undirected>()?, self.token)?);
        }
        Ok(Start::new(starts, game).after(self.moves.clone()))
    }

    fn write_fields<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        write(map, false, &self.boards, self.token)?;
        if !self.moves.is_empty() {
            map.serialize_entry("moves", &self.moves)?;
        }
        Ok(())
    }

    fn entries(&self) -> u64 {
        self.boards.iter().map(Graph::edge_count).sum()
    }
}

/// Classical starts. The size is the number of vertices: every connected graph, with every start.
impl Source for UndirectedGeography {
    const MAX_SIZE: usize = 9;

    fn all(size: usize) -> Box<dyn Iterator<Item = Self>> {
        let graphs = enumerate::rooted_connected_graphs(size).into_iter();
        Box::new(graphs.map(|graph| Self::classical((graph, 0))))
    }

    fn random(size: usize, rng: &mut dyn Rng) -> Self {
        Self::classical((Graph::random(size, rng), 0))
    }

    fn simpler(&self) -> Vec<Self> {
        simpler(&self.boards[0], self.token)
            .map(Self::classical)
            .collect()
    }
}

fn simpler(graph: &Graph, token: usize) -> impl Iterator<Item = (Graph, usize)> {
    let graphs = graph.simpler().into_iter();
    graphs.filter_map(move |(graph, gone)| Some((graph, renumber(token, gone)?)))
}

fn write<M: SerializeMap>(
    map: &mut M,
    directed: bool,
    boards: &[Graph],
    token: usize,
) -> Result<(), M::Error> {
    map.serialize_entry("directed", &directed)?;
    map.serialize_entry("vertices", &boards[0].vertices())?;
    map.serialize_entry("start", &token)?;
    write_varying(map, "edges", boards.iter())
}
