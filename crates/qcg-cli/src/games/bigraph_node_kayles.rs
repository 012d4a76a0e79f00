//! `bigraph-node-kayles`.

use qcg_games::{BigraphNodeKayles, petgraph::Undirected};

use super::{Family, graph};
use crate::{
    error::Result,
    game::{self, Game},
    instance::{Field, Instance, Shape},
};

pub(super) const FAMILY: Family = Family {
    name: "bigraph-node-kayles",
    summary: "take a vertex of your own, and its neighbours go too; a label is the vertex",
    fields: &[
        graph::VERTICES,
        graph::EDGES,
        Field::new("left", Shape::List, "Left's vertices; the rest are Right's"),
        Field::new("removed", Shape::List, "Vertices that are already gone").varies(),
    ],
    example: "4 --edges 0-1,1-2,2-3 --left 0,2",
    build,
};

fn build(instance: &Instance<'_>) -> Result<Box<dyn Game>> {
    let fields = instance.fields();
    let graph = graph::read::<(), Undirected>(fields, instance.meter())?;
    let rules = BigraphNodeKayles::new(&graph, fields.get::<Vec<usize>>("left")?)?;
    let starts =
        instance.starts(|fields| Ok(rules.position(graph::vertices(fields, "removed")?)?))?;
    game::build(instance, rules, starts, graph::Vertices)
}
