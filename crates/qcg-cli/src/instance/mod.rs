//! An instance: one JSON object that names a game, a position and the rules of the lift.

pub(crate) mod args;
mod fields;
mod files;
mod fill;
pub(crate) mod json;
mod names;
mod numbers;
mod renamed;
pub(crate) mod source;
pub(crate) mod text;

use qcg_core::{Budget, Flavor, LiftRules, Meter, Player};
use serde_json::Value;

pub(crate) use fields::{Field, Fields, Shape};
use json::{FromJson, Object};
use names::Names;
use numbers::Numbers;
use renamed::Renamed;

use crate::{
    error::{Error, Result, unknown_name},
    expect,
    game::Game,
    games::{self, Family},
};

/// The fields that every game takes.
#[rustfmt::skip]
pub(crate) const COMMON: &[Field] = &[
    Field::new("flavor", Shape::One, "A, B, C, C' (or C-prime), D, or classical for no lift [default: D]"),
    Field::new("width", Shape::One, "The most labels in one quantum move [default: 2]"),
    Field::new("max_realizations", Shape::One, "The most realizations that a quantum move may leave"),
    Field::new("budget", Shape::One, "The quantum moves allowed: a shared number, or LEFT,RIGHT"),
    Field::new("misere", Shape::Flag, "The last player to move loses"),
    Field::new("realizations", Shape::Json, "A superposed start: a list of objects that override the game's fields"),
    Field::new("moves", Shape::Moves, "Moves already played, Left first: `;` between moves and `|` between labels"),
];

/// Fields that change nothing: notes, and the parts of an answer that depend on the engine.
const NOTES: &[&str] = &["id", "source", "comment", "states", "engine"];

fn takes(family: &Family, name: &str) -> bool {
    family.fields.iter().any(|field| field.name == name)
}

/// Whether the family is played on a graph, and a label is a vertex of it.
fn has_vertex_labels(family: &Family) -> bool {
    takes(family, "vertices") && takes(family, "edges") && family.name != "hackenbush"
}

/// An instance whose game and field names are known to be right.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Instance<'j> {
    family: &'static Family,
    fields: Fields<'j>,
    meter: &'j Meter,
}

impl<'j> Instance<'j> {
    pub(crate) fn new(object: &'j Object, meter: &'j Meter) -> Result<Self> {
        let fields = Fields::new(object);
        let Some(name) = fields.optional("game")? else {
            let misspelt = |key: &&String| strsim::osa_distance(&key.to_lowercase(), "game") < 2;
            return Err(
                match object
                    .keys()
                    .filter(|key| key.len() < 6 && *key != "game")
                    .find(misspelt)
                {
                    Some(key) => unknown_name("field", key, ["game"]),
                    None => Error::input("the field \"game\" is missing"),
                },
            );
        };
        let family = games::find(name)?;
        let known = || {
            let declared = family.fields.iter().chain(COMMON).map(|field| field.name);
            let rest = NOTES.iter().copied().chain(expect::fields());
            let names = has_vertex_labels(family).then_some(names::FIELD);
            let numbers = takes(family, "clauses").then_some(numbers::FIELD);
            ["game"]
                .into_iter()
                .chain(declared)
                .chain(names)
                .chain(numbers)
                .chain(rest)
        };
        match object.keys().find(|key| known().all(|name| name != *key)) {
            Some(key) => Err(unknown_name("field", key, known()).at(family.name)),
            None => Ok(Instance {
                family,
                fields,
                meter,
            }),
        }
    }

    pub(crate) fn family(&self) -> &'static Family {
        self.family
    }

    pub(crate) fn fields(&self) -> Fields<'j> {
        self.fields
    }

    /// The account to charge before building anything large.
    pub(crate) fn meter(&self) -> &'j Meter {
        self.meter
    }

    /// The game, with the instance's moves played.
    pub(crate) fn game(&self) -> Result<Box<dyn Game>> {
        let mut game = match Names::new(self.fields, self.meter)? {
            Some(names) => Renamed::wrap(self.build_with(&names)?, names),
            None => (self.family.build)(self)?,
        };
        if let Some(numbers) = Numbers::new(self.fields)? {
            game = Renamed::wrap(game, numbers);
        }
        let mut player = Player::Left;
        self.fields.read_optional("moves", |moves| {
            json::list(moves, |chosen| {
                game.play(player, chosen, self.meter)?;
                player = player.opponent();
                Ok(())
            })
        })?;
        Ok(game)
    }

    fn build_with(&self, names: &Names) -> Result<Box<dyn Game>> {
        let (mut fields, mut resolved) = (self.fields, Object::new());
        if names::are_used(fields.base()) {
            // A copy is as large as what was parsed, and nothing can stop it half way.
            self.meter
                .reserve(fields.base().values().map(json::footprint).sum())?;
            resolved.clone_from(fields.base());
            names.resolve(&mut resolved, false)?;
            fields = Fields::new(&resolved);
        }
        let built = (self.family.build)(&Instance { fields, ..*self });
        built.map_err(|error| match error {
            // Any other number in such a message is one that names no vertex.
            Error::Input(cause) if cause.contains("both players") => {
                Error::Input(renamed::reword(&cause, names))
            }
            other => other,
        })
    }

    /// Calls `start` with the fields of each realization, or once with the instance's own.
    pub(crate) fn starts<P>(
        &self,
        mut start: impl FnMut(Fields<'j>) -> Result<P>,
    ) -> Result<Vec<P>> {
        let listed = self.fields.read_optional("realizations", |list| {
            json::list(list, |realization| {
                // One start can be as large as the whole graph, so look at the limits every time.
                self.meter.tick(usize::MAX)?;
                start(self.realization(realization)?)
            })
        })?;
        listed.map_or_else(|| Ok(vec![start(self.fields)?]), Ok)
    }

    fn realization(&self, value: &'j Value) -> Result<Fields<'j>> {
        let own = value
            .as_object()
            .ok_or_else(|| json::expected("an object", value))?;
        let varying = || {
            let fields = self.family.fields.iter().filter(|field| field.varies);
            fields.map(|field| field.name)
        };
        for (key, value) in own {
            let repeats = key != "moves" && self.fields.raw(key) == Some(value);
            if repeats || varying().any(|name| name == key) {
                continue;
            }
            let mut declared = self.family.fields.iter().chain(COMMON);
            return Err(if declared.any(|field| field.name == key) {
                let (game, varying) = (self.family.name, varying().collect::<Vec<_>>());
                Error::Input(format!(
                    "a realization of {game} may override {varying:?}, but not {key:?}"
                ))
            } else {
                unknown_name("field", key, varying())
            });
        }
        Ok(self.fields.under(own))
    }

    /// The rules of the lift, or `None` for classical play.
    pub(crate) fn lift(&self) -> Result<Option<LiftRules>> {
        let fields = self.fields;
        let mut rules = LiftRules::default();
        if let Some(width) = fields.optional("width")? {
            rules = rules.with_width(width).map_err(Error::input)?;
        }
        if let Some(most) = fields.optional("max_realizations")? {
            rules = rules.with_max_realizations(most).map_err(Error::input)?;
        }
        rules = rules.with_budget(fields.optional("budget")?.unwrap_or_default());
        let flavor = match fields.optional::<&str>("flavor")? {
            None => Flavor::default(),
            Some(name) if name.trim().eq_ignore_ascii_case("classical") => return Ok(None),
            Some(name) => name.parse().map_err(|_| {
                unknown_name("flavor", name, ["A", "B", "C", "C'", "D", "classical"])
            })?,
        };
        Ok(Some(rules.with_flavor(flavor)))
    }

    /// The game and its rules, for a person.
    pub(crate) fn describe(&self) -> Result<String> {
        let mut parts = vec![self.family().name.to_owned()];
        if let Some(rules) = self.lift()? {
            parts.push(format!(
                "flavour {}, width {}",
                rules.flavor(),
                rules.width()
            ));
            parts.extend(
                rules
                    .max_realizations()
                    .map(|most| format!("at most {most} realizations")),
            );
            parts.extend(match rules.budget() {
                Budget::Shared(moves) => Some(format!("shared budget {moves}")),
                Budget::PerPlayer(left, right) => {
                    Some(format!("budget {left} for Left and {right} for Right"))
                }
                _ => None,
            });
        } else {
            parts.push("classical".to_owned());
        }
        parts.extend(self.is_misere()?.then(|| "misère".to_owned()));
        Ok(parts.join(", "))
    }

    pub(crate) fn is_misere(&self) -> Result<bool> {
        Ok(self.fields.optional("misere")?.unwrap_or(false))
    }
}

impl FromJson<'_> for Budget {
    fn from_json(value: &Value) -> Result<Self> {
        if value.is_number() {
            return u32::from_json(value).map(Budget::Shared);
        }
        let [left, right] = json::tuple(value, "a number or [left, right]")?;
        Ok(Budget::PerPlayer(
            u32::from_json(left)?,
            u32::from_json(right)?,
        ))
    }
}
