//! `node-kayles`.

use qcg_games::{NodeKayles, petgraph::Undirected};

use super::{Family, graph};
use crate::{
    error::Result,
    game::{self, Game},
    instance::{Field, Instance, Shape},
};

pub(super) const FAMILY: Family = Family {
    name: "node-kayles",
    summary: "take a vertex, and its neighbours go too; a label is the vertex",
    fields: &[
        graph::VERTICES,
        graph::EDGES,
        Field::new("removed", Shape::List, "Vertices that are already gone").varies(),
    ],
    example: "4 --edges 0-1,1-2,2-3",
    build,
};

fn build(instance: &Instance<'_>) -> Result<Box<dyn Game>> {
    let rules = NodeKayles::new(&graph::read::<(), Undirected>(
        instance.fields(),
        instance.meter(),
    )?)?;
    let starts =
        instance.starts(|fields| Ok(rules.position(graph::vertices(fields, "removed")?)?))?;
    game::build(instance, rules, starts, graph::Vertices)
}
