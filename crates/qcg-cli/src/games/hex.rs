//! `hex`.

use qcg_games::Hex;

use super::{Family, board};
use crate::{
    error::Result,
    game::{self, Game},
    instance::{Field, Instance, Shape},
};

pub(super) const FAMILY: Family = Family {
    name: "hex",
    summary: "Left joins top to bottom and Right joins the sides; a label is ROW,COLUMN",
    fields: &[
        board::ROWS,
        board::COLUMNS,
        Field::new("left", Shape::Pairs, "Left's stones, as ROW-COLUMN,...").varies(),
        Field::new("right", Shape::Pairs, "Right's stones").varies(),
    ],
    example: "2 3",
    build,
};

fn build(instance: &Instance<'_>) -> Result<Box<dyn Game>> {
    let fields = instance.fields();
    let rules = Hex::new(fields.get("rows")?, fields.get("columns")?)?;
    let starts = instance.starts(|fields| {
        Ok(rules.position(
            board::cells(fields, "left")?,
            board::cells(fields, "right")?,
        )?)
    })?;
    game::build(instance, rules, starts, board::Cells)
}
