//! `quantum-level`.

use qcg_games::{FormulaError, QuantumLevel};

use super::{Family, formula};
use crate::{
    error::Result,
    game::{self, Game},
    instance::{Field, Instance, Shape},
};

pub(super) const FAMILY: Family = Family {
    name: "quantum-level",
    summary: "play literals on a fixed schedule of blocks of variables; a label is the literal",
    fields: &[
        Field::new("level", Shape::One, "The number of blocks").positional(),
        Field::new("block", Shape::One, "The number of variables in a block").positional(),
        Field::new(
            "first",
            Shape::One,
            "Who moves first: true or false [default: true]",
        )
        .implied("true"),
        formula::CLAUSES.varies(),
    ],
    example: "2 1 --clauses '1,2;-1,-2'",
    build,
};

fn build(instance: &Instance<'_>) -> Result<Box<dyn Game>> {
    let fields = instance.fields();
    let (level, block): (usize, usize) = (fields.get("level")?, fields.get("block")?);
    let first = fields.get("first")?;
    if level == 0 || block == 0 {
        return Err(FormulaError::EmptyBlocks.into());
    }
    let (rules, starts) = formula::with_starts(
        instance,
        level.saturating_mul(block),
        |formula| Ok(QuantumLevel::new(formula, level, block, first)?),
        QuantumLevel::start,
        QuantumLevel::add_formula,
    )?;
    game::build(instance, rules, starts, formula::Literals { first })
}
