//! What `qcg value` says of a value.

use qcg_core::{Meter, Player, value::Notation};
use serde_json::{Value, json};

use super::CanonicalForm;
use crate::{Line, Result};

/// Something to report besides the value, its outcome, its temperature and its mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Detail {
    /// The fields `left_stop` and `right_stop`.
    Stops,
    /// The field `birthday`.
    Birthday,
    /// The field `reduced`.
    Reduced,
    /// The field `atomic_weight`, which is null if the value has none.
    AtomicWeight,
    /// The fields `left_wall` and `right_wall`, each a list of corners `[temperature, stop]`.
    Thermograph,
}

impl CanonicalForm {
    /// The line that `qcg value --json` prints. Every number in it but the birthday is a string, so
    /// that fractions stay exact.
    pub fn describe(&self, details: &[Detail], notation: Notation, meter: &Meter) -> Result<Line> {
        let text = |form: &CanonicalForm| form.text(notation, meter);
        let graph = self.thermograph(meter)?;
        let temperature = match self.as_number() {
            Some(_) => self.temperature(meter)?,
            None => graph.mast().0,
        };
        let mut line = Line::new()
            .with("value", text(self)?)
            .with("outcome", self.outcome().to_string())
            .with("temperature", text(&temperature.into())?)
            .with("mean", text(&graph.mast().1.into())?);
        let wall = |player| {
            let corners = graph.wall(player).iter();
            Value::from_iter(corners.map(|it| json!([it.0.to_string(), it.1.to_string()])))
        };
        for detail in details {
            line = match detail {
                Detail::Stops => line
                    .with("left_stop", text(&self.stops()[0].into())?)
                    .with("right_stop", text(&self.stops()[1].into())?),
                Detail::Birthday => line.with("birthday", self.birthday(meter)?),
                Detail::Reduced => line.with("reduced", text(&self.reduced(meter)?)?),
                Detail::AtomicWeight => {
                    let weight = self.atomic_weight(meter)?;
                    line.with("atomic_weight", weight.as_ref().map(text).transpose()?)
                }
                Detail::Thermograph => line
                    .with("left_wall", wall(Player::Left))
                    .with("right_wall", wall(Player::Right)),
            };
        }
        Ok(line)
    }
}
