//! `maxcut`.

use qcg_games::{MaxCut, petgraph::Undirected};
use serde_json::Value;

use super::{Family, graph};
use crate::{
    error::{Error, Result},
    game::{self, Game},
    instance::{
        Field, Instance, Shape,
        json::{self, FromJson},
    },
};

pub(super) const FAMILY: Family = Family {
    name: "maxcut",
    summary: "move a vertex across a cut so that its weight rises; a label is the vertex",
    fields: &[
        graph::VERTICES,
        Field::new(
            "edges",
            Shape::Pairs,
            "The edges and their weights, as 0-1:5,1-2:-3",
        )
        .implied(""),
        Field::new("side", Shape::List, "0 or 1 for each vertex").varies(),
    ],
    example: "3 --edges 0-1:5,1-2:2,0-2:1 --side 0,0,0",
    build,
};

fn build(instance: &Instance<'_>) -> Result<Box<dyn Game>> {
    let graph = graph::read::<i64, Undirected>(instance.fields(), instance.meter())?;
    let rules = MaxCut::new(&graph, &vec![false; graph.node_count()])?;
    let starts = instance.starts(|fields| {
        fields.read("side", |sides| {
            rules
                .position(&json::list(sides, side)?)
                .map_err(Error::from)
        })
    })?;
    game::build(instance, rules, starts, graph::Vertices)
}

fn side(value: &Value) -> Result<bool> {
    match u64::from_json(value) {
        Ok(side @ 0..=1) => Ok(side == 1),
        _ => Err(json::expected("0 or 1", value)),
    }
}
