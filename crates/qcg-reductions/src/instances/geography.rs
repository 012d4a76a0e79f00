//! Instances of Geography.

use std::{fmt::Debug, marker::PhantomData};

use qcg_games::{
    Geography,
    petgraph::{Directed, EdgeType, Undirected},
};
use rand::Rng;
use serde::ser::SerializeMap;

use super::{Graph, Instance, Source, Start, enumerate, line::write_varying, renumber};
use crate::ReduceError;

/// Directed Geography from a classical start.
pub type DirectedGeography = GeographyBoard<Directed>;

/// Undirected Geography from a classical, poly-wide or poly-move start.
pub type UndirectedGeography = GeographyBoard<Undirected>;

/// Geography on a graph whose edges are `petgraph`'s `Directed` or `Undirected`.
#[derive(Clone, Debug)]
pub struct GeographyBoard<D> {
    /// At least one.
    boards: Vec<Graph>,
    token: usize,
    moves: Vec<Vec<usize>>,
    direction: PhantomData<D>,
}

impl<D> GeographyBoard<D> {
    /// The edges of `graph`, with the token on `token`.
    pub fn new(graph: Graph, token: usize) -> Result<Self, ReduceError> {
        graph.check([token])?;
        Ok(GeographyBoard {
            boards: vec![graph],
            token,
            moves: Vec::new(),
            direction: PhantomData,
        })
    }

    /// The edges of the first realization.
    pub fn graph(&self) -> &Graph {
        &self.boards[0]
    }

    /// Where the token starts.
    pub fn token(&self) -> usize {
        self.token
    }

    fn from_vertex_0(graph: Graph) -> Self {
        Self::new(graph, 0).expect("a small graph that has a vertex")
    }

    fn on_simpler_graphs(&self) -> Vec<Self> {
        let board = |(graph, gone)| Self::new(graph, renumber(self.token, gone)?).ok();
        self.graph()
            .simpler()
            .into_iter()
            .filter_map(board)
            .collect()
    }
}

/// Not derived, because `Directed` and `Undirected` cannot be compared.
impl<D> PartialEq for GeographyBoard<D> {
    fn eq(&self, other: &Self) -> bool {
        (&self.boards, self.token, &self.moves) == (&other.boards, other.token, &other.moves)
    }
}

impl<D> Eq for GeographyBoard<D> {}

impl UndirectedGeography {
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

    /// The moves already played.
    pub fn moves(&self) -> &[Vec<usize>] {
        &self.moves
    }
}

impl<D: EdgeType + Clone + Debug> Instance for GeographyBoard<D> {
    type Game = Geography;
    const GAME: &'static str = "geography";

    fn start(&self) -> Result<Start<Geography>, ReduceError> {
        let mut game = Geography::new(&self.graph().to_petgraph::<D>()?, self.token)?;
        let mut starts = vec![game.start()];
        for board in &self.boards[1..] {
            starts.push(game.add_graph(&board.to_petgraph::<D>()?, self.token)?);
        }
        Ok(Start::new(starts, game).after(self.moves.clone()))
    }

    fn write_fields<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        map.serialize_entry("directed", &D::is_directed())?;
        map.serialize_entry("vertices", &self.graph().vertices())?;
        map.serialize_entry("start", &self.token)?;
        write_varying(map, "edges", self.boards.iter())?;
        if !self.moves.is_empty() {
            map.serialize_entry("moves", &self.moves)?;
        }
        Ok(())
    }

    fn entries(&self) -> u64 {
        self.boards.iter().map(Graph::edge_count).sum()
    }
}

/// The size is the number of arcs. Loops count, and the token can reach every vertex.
impl Source for DirectedGeography {
    const MAX_SIZE: usize = 8;

    fn all(size: usize) -> Box<dyn Iterator<Item = Self>> {
        let graphs = enumerate::rooted_digraphs(size).into_iter();
        Box::new(graphs.map(Self::from_vertex_0))
    }

    fn random(size: usize, rng: &mut dyn Rng) -> Self {
        Self::from_vertex_0(Graph::random(size, rng))
    }

    fn simpler(&self) -> Vec<Self> {
        self.on_simpler_graphs()
    }

    /// Small digraphs keep their winner in flavour D with no gadget at all. The board of
    /// ∃x1 (x1)(¬x1), with 7 vertices, does not.
    fn traps() -> Vec<Self> {
        let diamond = [(0, 1), (0, 2), (1, 3), (2, 3), (3, 4)];
        let clauses = [(4, 5), (5, 1), (4, 6), (6, 2)];
        let graph = Graph::from_edges(7, diamond.into_iter().chain(clauses));
        vec![Self::from_vertex_0(graph)]
    }
}

/// Classical starts. The size is the number of vertices: every connected graph, with every start.
impl Source for UndirectedGeography {
    const MAX_SIZE: usize = 9;

    fn all(size: usize) -> Box<dyn Iterator<Item = Self>> {
        let graphs = enumerate::rooted_connected_graphs(size).into_iter();
        Box::new(graphs.map(Self::from_vertex_0))
    }

    fn random(size: usize, rng: &mut dyn Rng) -> Self {
        Self::from_vertex_0(Graph::random(size, rng))
    }

    fn simpler(&self) -> Vec<Self> {
        self.on_simpler_graphs()
    }
}
