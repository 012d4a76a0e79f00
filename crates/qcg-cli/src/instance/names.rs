//! The names by which a graph's vertices are known in moves and answers.

use std::collections::HashMap;

use qcg_core::Meter;
use serde_json::Value;

use super::{
    Fields,
    json::{self, Object},
    renamed::Renaming,
    text::written_name,
};
use crate::{
    error::{Error, Result, unknown_name},
    game::Game,
    output::brief,
};

/// The field that every family takes whose labels are vertices.
pub(super) const FIELD: &str = "names";

/// The fields that hold a vertex or a list of them.
const VERTEX_FIELDS: &[&str] = &["start", "left", "right", "removed"];

/// Room for a name in both directions, not counting its text.
const BYTES_PER_NAME: usize = 160;

/// A name for each vertex. The number 7 and the string `"7"` are the same name.
#[derive(Debug)]
pub(super) struct Names {
    listed: Vec<Value>,
    places: HashMap<String, usize>,
}

/// The text of a name as it is given in JSON or read from a flag.
fn spelling(name: &Value) -> Option<String> {
    match name {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(name.to_string()),
        // A flag's text is split into words before anyone knows that it is one name.
        Value::Array(words) if words.len() > 1 && !words.iter().any(Value::is_array) => {
            let words: Option<Vec<_>> = words.iter().map(spelling).collect();
            Some(words?.join(" "))
        }
        _ => None,
    }
}

impl Names {
    pub(super) fn new(fields: Fields<'_>, meter: &Meter) -> Result<Option<Names>> {
        fields.read_optional(FIELD, |list| {
            let count = list.as_array().map_or(0, Vec::len);
            meter.reserve(count * BYTES_PER_NAME)?;
            let mut places = HashMap::with_capacity(count);
            let listed = json::list(list, |name| {
                meter.tick(1)?;
                let text = spelling(name).filter(|_| name.is_string() || name.is_number());
                let text = text.ok_or_else(|| json::expected("a string or a number", name))?;
                match places.insert(text, places.len()) {
                    None => Ok(name.clone()),
                    Some(_) => Err(Error::Input(format!("{} is there twice", brief(name, 60)))),
                }
            })?;
            match fields.optional::<usize>("vertices")? {
                Some(vertices) if vertices != count => Err(Error::Input(format!(
                    "there are {vertices} vertices, but {count} names"
                ))),
                _ => Ok(Names { listed, places }),
            }
        })
    }

    /// Turns the names in the fields of a position into the numbers that the family reads. A string
    /// is always a name, and a number is one if `numbers_too`.
    pub(super) fn resolve(&self, object: &mut Object, numbers_too: bool) -> Result<()> {
        let one = |value: &mut Value| {
            if numbers_too && !value.is_null() || value.is_string() {
                *value = self.inward(value)?;
            }
            Ok(())
        };
        for (key, value) in object {
            let resolved = match (key.as_str(), value) {
                ("realizations", Value::Array(all)) => (all.iter_mut())
                    .filter_map(Value::as_object_mut)
                    .try_for_each(|each| self.resolve(each, numbers_too)),
                ("edges", Value::Array(edges)) => (edges.iter_mut())
                    .filter_map(Value::as_array_mut)
                    .try_for_each(|edge| edge.iter_mut().take(2).try_for_each(one)),
                (key, _) if !VERTEX_FIELDS.contains(&key) => Ok(()),
                (key, Value::Array(list)) if key != "start" => list.iter_mut().try_for_each(one),
                (_, value) => one(value),
            };
            resolved.map_err(|error| error.at(format_args!("{key:?}")))?;
        }
        Ok(())
    }
}

/// Whether a field of the position gives a vertex by a string, and so needs [`Names::resolve`].
pub(super) fn are_used(object: &Object) -> bool {
    fn has_string(value: &Value) -> bool {
        match value {
            Value::Array(items) => items.iter().any(has_string),
            Value::Object(realization) => are_used(realization),
            other => other.is_string(),
        }
    }
    let keys = VERTEX_FIELDS.iter().chain(&["edges", "realizations"]);
    keys.filter_map(|key| object.get(*key)).any(has_string)
}

impl Renaming for Names {
    fn inward(&self, name: &Value) -> Result<Value> {
        let text = spelling(name).ok_or_else(|| json::expected("a vertex's name", name))?;
        if let Some(&vertex) = self.places.get(&text) {
            return Ok(vertex.into());
        }
        let short: Vec<_> = self.listed.iter().take(13).flat_map(spelling).collect();
        Err(
            if short.len() <= 12 && short.iter().all(|name| name.len() < 60) {
                unknown_name("vertex", &text, short.iter().map(String::as_str))
            } else {
                Error::Input(format!("the graph has no vertex {:?}", brief(text, 60)))
            },
        )
    }

    fn outward(&self, vertex: &Value) -> Value {
        let place = vertex.as_u64().and_then(|place| place.try_into().ok());
        let name = place.and_then(|place: usize| self.listed.get(place));
        name.unwrap_or(vertex).clone()
    }

    fn show_move(&self, _: &dyn Game, chosen: &Value) -> Result<String> {
        let shown = json::list(chosen, |name| Ok(written_name(name)))?;
        Ok(match &shown[..] {
            [only] => only.clone(),
            _ => format!("⟨{}⟩", shown.join(" | ")),
        })
    }

    fn show_number(&self, vertex: usize) -> Option<String> {
        Some(brief(written_name(self.listed.get(vertex)?), 60))
    }
}
