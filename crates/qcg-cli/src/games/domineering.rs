//! `domineering`.

use qcg_games::{Domineering, Domino};
use serde_json::Value;

use super::{
    Family,
    board::{self, Cells},
};
use crate::{
    error::Result,
    game::{self, Game, Notation},
    instance::{Field, Instance, Shape, json},
};

pub(super) const FAMILY: Family = Family {
    name: "domineering",
    summary: "cover two cells, Left vertically and Right horizontally; a label is (0,0)-(1,0)",
    fields: &[
        board::ROWS,
        board::COLUMNS,
        Field::new(
            "covered",
            Shape::Pairs,
            "Cells that are not free, as ROW-COLUMN,...",
        )
        .varies(),
    ],
    example: "3 4",
    build,
};

fn build(instance: &Instance<'_>) -> Result<Box<dyn Game>> {
    let fields = instance.fields();
    let rules = Domineering::new(fields.get("rows")?, fields.get("columns")?)?;
    let starts = instance.starts(|fields| Ok(rules.position(board::cells(fields, "covered")?)?))?;
    game::build(instance, rules, starts, Dominoes)
}

/// A label is two cells, in either order.
struct Dominoes;

impl Notation<Domino> for Dominoes {
    fn read(&self, value: &Value) -> Result<Domino> {
        let [a, b] = json::tuple(value, "a label [[row, column], [row, column]]")?;
        Ok(Domino::new(Cells.read(a)?, Cells.read(b)?))
    }

    fn write(&self, domino: &Domino) -> Value {
        domino
            .cells()
            .iter()
            .map(|cell| Cells.write(cell))
            .collect()
    }
}
