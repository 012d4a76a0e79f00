//! The fields and labels of the graph games.

use qcg_core::Meter;
use qcg_games::{
    GraphError, MAX_VERTICES,
    petgraph::{EdgeType, Graph, graph::NodeIndex},
};
use serde_json::Value;

use crate::{
    error::{Error, Result},
    game::Notation,
    instance::{
        Field, Fields, Shape,
        json::{self, FromJson},
    },
};

pub(super) const VERTICES: Field = Field::new(
    "vertices",
    Shape::One,
    "The number of vertices, which count from 0",
)
.positional();

pub(super) const EDGES: Field =
    Field::new("edges", Shape::Pairs, "The edges, as 0-1,1-2").implied("");

/// Room for a vertex or an edge in a `petgraph` graph and in the game that is made from it.
const BYTES_PER_VERTEX: usize = 20;
const BYTES_PER_EDGE: usize = 56;

/// What an edge carries after its two ends.
pub(super) trait Weight: Sized {
    fn edge(value: &Value) -> Result<(&Value, &Value, Self)>;
}

impl Weight for () {
    fn edge(value: &Value) -> Result<(&Value, &Value, ())> {
        json::tuple(value, "an edge [u, v]").map(|[u, v]| (u, v, ()))
    }
}

impl Weight for i64 {
    fn edge(value: &Value) -> Result<(&Value, &Value, i64)> {
        let [u, v, weight] = json::tuple(value, "an edge [u, v, weight]")?;
        Ok((u, v, i64::from_json(weight)?))
    }
}

/// The graph that `vertices` and `edges` describe.
pub(super) fn read<W: Weight, D: EdgeType>(
    fields: Fields<'_>,
    meter: &Meter,
) -> Result<Graph<(), W, D>> {
    let vertices: usize = fields.get("vertices")?;
    if vertices > MAX_VERTICES {
        return Err(GraphError::TooLarge(vertices).into());
    }
    let edges = fields
        .raw("edges")
        .and_then(Value::as_array)
        .map_or(0, Vec::len);
    meter.reserve(vertices * BYTES_PER_VERTEX + edges * BYTES_PER_EDGE)?;
    let mut graph = Graph::with_capacity(vertices, edges);
    for _ in 0..vertices {
        graph.add_node(());
    }
    let end = |value| match usize::from_json(value)? {
        vertex if vertex < vertices => Ok(NodeIndex::new(vertex)),
        vertex => Err(Error::from(GraphError::NoSuchVertex { vertex, vertices })),
    };
    fields.read("edges", |edges| {
        json::list(edges, |edge| {
            let (u, v, weight) = W::edge(edge)?;
            graph.add_edge(end(u)?, end(v)?, weight);
            Ok(())
        })
    })?;
    Ok(graph)
}

/// An optional list of vertices.
pub(super) fn vertices(fields: Fields<'_>, name: &str) -> Result<Vec<usize>> {
    Ok(fields.optional(name)?.unwrap_or_default())
}

impl From<GraphError> for Error {
    fn from(error: GraphError) -> Self {
        Error::input(error)
    }
}

/// A label is the vertex's number.
pub(super) struct Vertices;

impl Notation<usize> for Vertices {
    fn read(&self, value: &Value) -> Result<usize> {
        usize::from_json(value)
    }

    fn write(&self, &vertex: &usize) -> Value {
        vertex.into()
    }
}
