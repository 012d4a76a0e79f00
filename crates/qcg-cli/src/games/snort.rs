//! `snort`.

use qcg_games::{Snort, petgraph::Undirected};

use super::{Family, graph};
use crate::{
    error::Result,
    game::{self, Game},
    instance::{Field, Instance, Shape},
};

pub(super) const FAMILY: Family = Family {
    name: "snort",
    summary: "colour a vertex that has no neighbour of the other colour; a label is the vertex",
    fields: &[
        graph::VERTICES,
        graph::EDGES,
        Field::new("left", Shape::List, "Vertices that hold Left's tokens").varies(),
        Field::new("right", Shape::List, "Vertices that hold Right's tokens").varies(),
    ],
    example: "5 --edges 0-1,1-2,2-3,3-4 --left 0",
    build,
};

fn build(instance: &Instance<'_>) -> Result<Box<dyn Game>> {
    let rules = Snort::new(&graph::read::<(), Undirected>(
        instance.fields(),
        instance.meter(),
    )?)?;
    let starts = instance.starts(|fields| {
        Ok(rules.position(
            graph::vertices(fields, "left")?,
            graph::vertices(fields, "right")?,
        )?)
    })?;
    game::build(instance, rules, starts, graph::Vertices)
}
