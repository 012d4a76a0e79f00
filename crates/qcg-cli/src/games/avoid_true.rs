//! `avoid-true`.

use qcg_games::AvoidTrue;

use super::{Family, Numbers, formula};
use crate::{
    error::Result,
    game::{self, Game},
    instance::{Field, Instance, Shape},
};

pub(super) const FAMILY: Family = Family {
    name: "avoid-true",
    summary: "set a variable true, leaving some clause unsatisfied; a label is the variable",
    fields: &[
        formula::VARIABLES,
        Field::new("clauses", Shape::Lists, "The clauses, as '1,2;2,3'"),
        Field::new("true", Shape::List, "Variables that are already true").varies(),
    ],
    example: "4 --clauses '1,2;2,3;4'",
    build,
};

fn build(instance: &Instance<'_>) -> Result<Box<dyn Game>> {
    let fields = instance.fields();
    let rules = AvoidTrue::new(formula::read(instance, fields, fields.get("variables")?)?)?;
    let starts = instance.starts(|fields| {
        let set: Option<Vec<usize>> = fields.optional("true")?;
        Ok(rules.position(set.unwrap_or_default())?)
    })?;
    game::build(instance, rules, starts, Numbers)
}
