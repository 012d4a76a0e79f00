//! `geography`.

use qcg_games::{
    Geography,
    petgraph::{Directed, EdgeType, Undirected},
};

use super::{Family, graph};
use crate::{
    error::Result,
    game::{self, Game},
    instance::{Field, Instance, Shape},
};

pub(super) const FAMILY: Family = Family {
    name: "geography",
    summary: "move a token along an edge to an unvisited vertex; a label is that vertex",
    fields: &[
        graph::VERTICES,
        graph::EDGES.varies(),
        Field::new("start", Shape::One, "The token's vertex [default: 0]")
            .implied("0")
            .varies(),
        Field::new("directed", Shape::Flag, "Edges go one way only").implied("false"),
    ],
    example: "4 --edges 0-1,1-2,2-0,2-3 --start 0 --directed",
    build: |instance| match instance.fields().get("directed")? {
        true => build::<Directed>(instance),
        false => build::<Undirected>(instance),
    },
};

fn build<D: EdgeType>(instance: &Instance<'_>) -> Result<Box<dyn Game>> {
    let read = |fields| graph::read::<(), D>(fields, instance.meter());
    let mut rules = Geography::new(&read(super::base(instance, "edges")?)?, 0)?;
    let starts = instance.starts(|fields| {
        let start = fields.get("start")?;
        Ok(if fields.overrides("edges") {
            rules.add_graph(&read(fields)?, start)?
        } else {
            rules.start_at(start)?
        })
    })?;
    game::build(instance, rules, starts, graph::Vertices)
}
