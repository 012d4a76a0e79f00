//! Instances of the games in which a move takes up a vertex or some cells.

use qcg_core::Player;
use qcg_games::{BigraphNodeKayles, Cell, Domineering, NodeKayles, Snort, petgraph::Undirected};
use rand::{Rng, RngExt};
use serde::ser::SerializeMap;

use super::{
    Graph, Instance, Source, Start, enumerate,
    line::{List, write_varying},
    renumber_all, require_some, simpler_with_lists, total,
};
use crate::ReduceError;

fn write_graph<M: SerializeMap>(map: &mut M, graph: &Graph) -> Result<(), M::Error> {
    map.serialize_entry("vertices", &graph.vertices())?;
    map.serialize_entry("edges", graph)
}

/// Node Kayles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KaylesBoard {
    graph: Graph,
    removed: Vec<Vec<usize>>,
}

impl KaylesBoard {
    /// The start on `graph`.
    pub fn new(graph: Graph) -> Result<Self, ReduceError> {
        Self::superposed(graph, vec![Vec::new()])
    }

    /// One realization for each list of vertices that are already gone.
    pub fn superposed(graph: Graph, removed: Vec<Vec<usize>>) -> Result<Self, ReduceError> {
        require_some(&removed)?;
        graph.check(removed.iter().flatten().copied())?;
        Ok(KaylesBoard { graph, removed })
    }

    /// The graph.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The vertices that are gone in each realization.
    pub fn removed(&self) -> &[Vec<usize>] {
        &self.removed
    }
}

impl Instance for KaylesBoard {
    type Game = NodeKayles;
    const GAME: &'static str = "node-kayles";

    fn start(&self) -> Result<Start<NodeKayles>, ReduceError> {
        let game = NodeKayles::new(&self.graph.to_petgraph::<Undirected>()?)?;
        Start::of_each(game, &self.removed, |game, gone| {
            game.position(gone.iter().copied())
        })
    }

    fn write_fields<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        write_graph(map, &self.graph)?;
        if total(&self.removed) > 0 {
            write_varying(map, "removed", self.removed.iter())?;
        }
        Ok(())
    }

    fn entries(&self) -> u64 {
        self.graph.edge_count() + total(&self.removed)
    }
}

/// The size is the number of vertices. Only random instances are superposed.
impl Source for KaylesBoard {
    const MAX_SIZE: usize = 8;

    fn all(size: usize) -> Box<dyn Iterator<Item = Self>> {
        Box::new(enumerate::graphs(size).into_iter().flat_map(Self::new))
    }

    fn random(size: usize, rng: &mut dyn Rng) -> Self {
        let graph = Graph::random(size, rng);
        let realizations = 0..rng.random_range(1..=2);
        let some = |_| {
            (0..graph.vertices())
                .filter(|_| rng.random_bool(0.15))
                .collect()
        };
        let removed = realizations.map(some).collect();
        KaylesBoard { graph, removed }
    }

    fn simpler(&self) -> Vec<Self> {
        let (graph, removed) = (&self.graph, &self.removed);
        simpler_with_lists(graph, removed, graph.simpler(), Self::superposed)
    }
}

/// Bigraph Node Kayles from a classical start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bigraph {
    graph: Graph,
    left: Vec<usize>,
}

impl Bigraph {
    /// `graph`, in which Left owns the vertices `left` and Right owns the rest.
    pub fn new(graph: Graph, left: Vec<usize>) -> Result<Self, ReduceError> {
        graph.check(left.iter().copied())?;
        Ok(Bigraph { graph, left })
    }

    /// The graph.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// Left's vertices.
    pub fn left(&self) -> &[usize] {
        &self.left
    }
}

impl Instance for Bigraph {
    type Game = BigraphNodeKayles;
    const GAME: &'static str = "bigraph-node-kayles";

    fn start(&self) -> Result<Start<BigraphNodeKayles>, ReduceError> {
        let graph = self.graph.to_petgraph::<Undirected>()?;
        let game = BigraphNodeKayles::new(&graph, self.left.iter().copied())?;
        Ok(Start::new(vec![game.start()], game))
    }

    fn write_fields<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        write_graph(map, &self.graph)?;
        map.serialize_entry("left", &self.left)
    }

    fn entries(&self) -> u64 {
        self.graph.edge_count() + self.left.len() as u64
    }
}

/// The size is the number of vertices: every graph, with every way to share out its vertices.
impl Source for Bigraph {
    const MAX_SIZE: usize = 8;

    fn all(size: usize) -> Box<dyn Iterator<Item = Self>> {
        Box::new(enumerate::graphs(size).into_iter().flat_map(move |graph| {
            (0..1usize << size).map(move |bits| Bigraph {
                graph: graph.clone(),
                left: (0..size).filter(|vertex| bits >> vertex & 1 == 1).collect(),
            })
        }))
    }

    /// Half of them are bipartite.
    fn random(size: usize, rng: &mut dyn Rng) -> Self {
        let (whole, bipartite) = (Graph::random(size, rng), rng.random_bool(0.5));
        let left: Vec<_> = (0..whole.vertices())
            .filter(|_| rng.random_bool(0.5))
            .collect();
        let kept = |(a, b): &(usize, usize)| !bipartite || left.contains(a) != left.contains(b);
        let graph = Graph::from_edges(whole.vertices(), whole.edges().filter(kept));
        Bigraph { graph, left }
    }

    fn simpler(&self) -> Vec<Self> {
        let graphs = self.graph.simpler().into_iter();
        graphs
            .flat_map(|(graph, gone)| Self::new(graph, renumber_all(&self.left, gone)))
            .collect()
    }
}

/// Snort, with tokens already placed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SnortBoard {
    graph: Graph,
    left: Vec<Vec<usize>>,
    right: Vec<usize>,
}

impl SnortBoard {
    /// One realization for each list of Left's tokens. Right's tokens are the same in all.
    pub fn new(
        graph: Graph,
        left: Vec<Vec<usize>>,
        right: Vec<usize>,
    ) -> Result<Self, ReduceError> {
        require_some(&left)?;
        graph.check(left.iter().flatten().chain(&right).copied())?;
        Ok(SnortBoard { graph, left, right })
    }

    /// The graph.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The tokens of `player` in each realization.
    pub fn tokens(&self, player: Player) -> impl Iterator<Item = &[usize]> {
        (self.left.iter()).map(move |left| &[left, &self.right][player.index()][..])
    }
}

impl Instance for SnortBoard {
    type Game = Snort;
    const GAME: &'static str = "snort";

    fn start(&self) -> Result<Start<Snort>, ReduceError> {
        let game = Snort::new(&self.graph.to_petgraph::<Undirected>()?)?;
        Start::of_each(game, &self.left, |game, left| {
            game.position(left.clone(), self.right.clone())
        })
    }

    fn write_fields<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        write_graph(map, &self.graph)?;
        map.serialize_entry("right", &self.right)?;
        write_varying(map, "left", self.left.iter())
    }

    fn entries(&self) -> u64 {
        self.graph.edge_count() + total(&self.left)
    }
}

/// Domineering, with cells already covered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DomineeringBoard {
    game: Domineering,
    covered: Vec<Vec<Cell>>,
}

impl DomineeringBoard {
    /// One realization for each list of covered cells.
    pub fn new(rows: usize, columns: usize, covered: Vec<Vec<Cell>>) -> Result<Self, ReduceError> {
        require_some(&covered)?;
        let game = Domineering::new(rows, columns)?;
        game.position(covered.iter().flatten().copied())?;
        Ok(DomineeringBoard { game, covered })
    }
}

impl Instance for DomineeringBoard {
    type Game = Domineering;
    const GAME: &'static str = "domineering";

    fn start(&self) -> Result<Start<Domineering>, ReduceError> {
        Start::of_each(self.game.clone(), &self.covered, |game, cells| {
            game.position(cells.iter().copied())
        })
    }

    fn write_fields<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        map.serialize_entry("rows", &self.game.rows())?;
        map.serialize_entry("columns", &self.game.columns())?;
        let lists = self.covered.iter();
        let lists = lists.map(|cells| List(cells.iter().map(|cell| (cell.row(), cell.column()))));
        write_varying(map, "covered", lists)
    }

    fn entries(&self) -> u64 {
        total(&self.covered)
    }
}
