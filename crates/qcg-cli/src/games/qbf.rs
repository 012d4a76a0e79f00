//! `qbf`.

use qcg_games::{
    Qbf,
    qbf::{Ending, Order, Side},
};

use super::{Family, choice, formula};
use crate::{
    error::Result,
    game::{self, Game},
    instance::{Field, Instance, Shape},
};

pub(super) const FAMILY: Family = Family {
    name: "qbf",
    summary: "True and False assign the odd and even variables in turn; a label is the literal",
    fields: &[
        formula::VARIABLES,
        formula::CLAUSES.varies(),
        Field::new(
            "order",
            Shape::One,
            "fixed (QBF) or free (QSAT) [default: fixed]",
        )
        .implied("fixed"),
        Field::new(
            "ending",
            Shape::One,
            "phantom, merged, clause-selector, literal-selector, tko, haymaker or ko [default: phantom]",
        )
        .implied("phantom"),
    ],
    example: "2 --clauses '1,2;-1,-2' --ending phantom",
    build,
};

fn build(instance: &Instance<'_>) -> Result<Box<dyn Game>> {
    let fields = instance.fields();
    let order = fields.read("order", |name| {
        choice("order", name, Order::ALL, Order::name)
    })?;
    let ending = fields.read("ending", |name| {
        choice("ending", name, Ending::ALL, Ending::name)
    })?;
    let (rules, starts) = formula::with_starts(
        instance,
        fields.get("variables")?,
        |formula| Ok(Qbf::new(formula, order, ending)),
        Qbf::start,
        Qbf::add_formula,
    )?;
    game::build(
        instance,
        rules,
        starts,
        formula::Literals { first: Side::True },
    )
}
