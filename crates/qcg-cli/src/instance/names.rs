//! The names by which a graph's vertices are known in moves and answers.
//!
//! A graph family reads and writes vertices as numbers from 0. With the field `names`, its game is
//! wrapped in [`Named`], which translates at the edge.

use std::{collections::HashMap, rc::Rc};

use qcg_core::{Meter, Player};
use qcg_solve::{Query, Solver};
use serde_json::Value;

use super::{
    Fields,
    json::{self, Object},
    text::written_name,
};
use crate::{
    error::{Error, Result, unknown_name},
    game::{Game, Solved},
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

    fn vertex(&self, name: &Value) -> Result<Value> {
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

    fn name(&self, vertex: &Value) -> Value {
        let place = vertex.as_u64().and_then(|place| place.try_into().ok());
        let name = place.and_then(|place: usize| self.listed.get(place));
        name.unwrap_or(vertex).clone()
    }

    /// Turns the names in the fields of a position into the numbers that the family reads. A string
    /// is always a name, and a number is one if `numbers_too`.
    pub(super) fn resolve(&self, object: &mut Object, numbers_too: bool) -> Result<()> {
        let one = |value: &mut Value| {
            if numbers_too && !value.is_null() || value.is_string() {
                *value = self.vertex(value)?;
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

    /// `text` with each number that stands for a vertex replaced by its name: those in a set, and
    /// those after the words that the games put before a vertex.
    fn reword(&self, text: &str) -> String {
        let (mut worded, mut rest, mut in_set) = (String::new(), text, false);
        while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
            let (before, number) = rest.split_at(start);
            rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
            let number = &number[..number.len() - rest.len()];
            in_set = (before.rfind(['{', '}'])).map_or(in_set, |at| before[at..].starts_with('{'));
            let last_word = before
                .strip_suffix(' ')
                .unwrap_or("")
                .rsplit([' ', '⟨', '('])
                .next();
            let is_vertex = in_set || matches!(last_word, Some("vertex" | "at" | "on"));
            worded.push_str(before);
            match number
                .parse()
                .ok()
                .and_then(|at: usize| self.listed.get(at))
            {
                // The text may have been cut in the middle of a number.
                _ if is_vertex && rest.starts_with('…') => {}
                Some(name) if is_vertex => worded.push_str(&brief(written_name(name), 60)),
                _ => worded.push_str(number),
            }
        }
        worded + rest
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

/// A graph game whose labels are names.
pub(super) struct Named {
    game: Box<dyn Game>,
    names: Rc<Names>,
}

impl Named {
    pub(super) fn wrap(game: Box<dyn Game>, names: Names) -> Box<dyn Game> {
        let names = Rc::new(names);
        Box::new(Named { game, names })
    }

    fn inward(&self, chosen: &Value) -> Result<Value> {
        if !chosen.is_array() {
            return Err(json::expected("a move, which is a list of labels", chosen));
        }
        json::list(chosen, |name| self.names.vertex(name)).map(Value::Array)
    }

    fn outward(&self, chosen: &Value) -> Value {
        let labels = chosen.as_array().into_iter().flatten();
        labels.map(|vertex| self.names.name(vertex)).collect()
    }
}

impl Game for Named {
    fn is_impartial(&self) -> bool {
        self.game.is_impartial()
    }

    fn is_misere(&self) -> bool {
        self.game.is_misere()
    }

    fn turn(&self) -> Player {
        self.game.turn()
    }

    fn winner_names(&self) -> Option<[&'static str; 2]> {
        self.game.winner_names()
    }

    fn fork(&self) -> Box<dyn Game> {
        let (game, names) = (self.game.fork(), Rc::clone(&self.names));
        Box::new(Named { game, names })
    }

    fn show_position(&self) -> String {
        self.names.reword(&self.game.show_position())
    }

    fn show_move(&self, chosen: &Value) -> Result<String> {
        let shown = json::list(&self.normalize_move(chosen)?, |name| Ok(written_name(name)))?;
        Ok(match &shown[..] {
            [only] => only.clone(),
            _ => format!("⟨{}⟩", shown.join(" | ")),
        })
    }

    fn normalize_move(&self, chosen: &Value) -> Result<Value> {
        Ok(self.outward(&self.game.normalize_move(&self.inward(chosen)?)?))
    }

    fn can_move(&self, player: Player, meter: &Meter) -> Result<bool> {
        self.game.can_move(player, meter)
    }

    fn play(&mut self, player: Player, chosen: &Value, meter: &Meter) -> Result<()> {
        let message = match self.game.play(player, &self.inward(chosen)?, meter) {
            Err(Error::Input(message)) => message,
            other => return other,
        };
        let whose = message.split_once("move ").map(|parts| parts.0);
        let reason = message.split_once(" is refused: ").map(|parts| parts.1);
        Err(Error::Input(match whose.zip(reason) {
            Some((whose, reason)) => {
                let (shown, reason) = (self.show_move(chosen)?, self.names.reword(reason));
                format!("{whose}move {} is refused: {reason}", brief(shown, 100))
            }
            None => self.names.reword(&message),
        }))
    }

    fn solve(&self, solver: &Solver, query: Query) -> Result<Solved> {
        let mut solved = self.game.solve(solver, query)?;
        let lists = solved.winning_moves.iter_mut().chain(&mut solved.lines);
        for chosen in lists.flatten() {
            *chosen = self.outward(chosen);
        }
        Ok(solved)
    }
}

/// An error from building a game, with its vertices called by their names.
pub(super) fn reworded(error: Error, names: &Names) -> Error {
    match error {
        Error::Input(message) if message.contains("both players") => {
            Error::Input(names.reword(&message))
        }
        other => other,
    }
}
