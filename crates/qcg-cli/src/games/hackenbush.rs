//! `hackenbush`.

use qcg_games::{Hackenbush, hackenbush::Colour, petgraph::Undirected};
use serde_json::Value;

use super::{Family, Numbers, choice, graph};
use crate::{
    error::{Error, Result},
    game::{self, Game},
    instance::{Field, Instance, Shape, json},
};

pub(super) const FAMILY: Family = Family {
    name: "hackenbush",
    summary: "cut an edge, and all that loses the ground (vertex 0) falls; a label is the edge's place in the list",
    fields: &[
        graph::VERTICES,
        Field::new(
            "edges",
            Shape::Pairs,
            "The edges, as 0-1:blue,1-2:red,0-3:green; Left cuts blue, Right red, and both green",
        )
        .implied(""),
        Field::new("cut", Shape::List, "Edges that are already cut").varies(),
    ],
    example: "4 --edges 0-1:blue,1-2:red,0-3:green",
    build,
};

impl graph::Weight for Colour {
    fn edge(value: &Value) -> Result<(&Value, &Value, Colour)> {
        let [u, v, colour] = json::tuple(value, "an edge [u, v, colour]")?;
        Ok((u, v, choice("colour", colour, Colour::ALL, Colour::name)?))
    }
}

fn build(instance: &Instance<'_>) -> Result<Box<dyn Game>> {
    let graph = graph::read::<Colour, Undirected>(instance.fields(), instance.meter())?;
    let rules = Hackenbush::from_graph(&graph).map_err(Error::input)?;
    let starts = instance.starts(|fields| {
        let cut: Option<Vec<usize>> = fields.optional("cut")?;
        rules
            .position(cut.unwrap_or_default())
            .map_err(Error::input)
    })?;
    game::build(instance, rules, starts, Numbers)
}
