//! A game as the page keeps it: an instance, and how many of its moves are on the board.

use qcg::{
    Error, Line, Meter, Result,
    games::instance::{Fields, Instance, Object, json},
    serde_json::Value,
};

/// The longest instance, in bytes. A longer one might not fit in the address.
const LONGEST: usize = 500_000;

pub(crate) struct Record {
    /// The instance, with no moves and no expected answers.
    pub(crate) start: Object,
    pub(crate) moves: Vec<Value>,
    /// The moves after this many have been taken back.
    pub(crate) at: usize,
}

impl Record {
    pub(crate) fn read(text: &str, at: Option<usize>, meter: &Meter) -> Result<Record> {
        if text.len() > LONGEST {
            return Err(Error::other(format!(
                "the instance has {} bytes, and the playground takes at most {LONGEST}",
                text.len()
            )));
        }
        let mut start = json::parse_object(text.as_bytes(), meter)?;
        let listed = |moves| json::list(moves, |it| Ok(it.clone()));
        let moves = (Fields::new(&start).read_optional("moves", listed)?).unwrap_or_default();
        for name in (Instance::ANSWER_FIELDS.iter()).chain(&["moves", "score", "influence"]) {
            start.remove(*name);
        }
        match at.unwrap_or(moves.len()) {
            at if at <= moves.len() => Ok(Record { start, moves, at }),
            at => Err(Error::other(format!(
                "it is at move {at}, but the game has only {}",
                moves.len()
            ))),
        }
    }

    pub(crate) fn played(&self) -> &[Value] {
        &self.moves[..self.at]
    }

    /// The instance with `moves`. It names its game first and its moves last.
    pub(crate) fn text(&self, moves: &[Value]) -> String {
        let first = Line::new().with_some("game", self.start.get("game").cloned());
        (first.then(self.start.clone().into_iter().collect()))
            .with_some("moves", Some(moves).filter(|moves| !moves.is_empty()))
            .to_string()
    }

    /// The instance in which `chosen` follows the moves on the board.
    pub(crate) fn after(&self, chosen: Value) -> String {
        self.text(&[self.played(), &[chosen]].concat())
    }
}

/// Says which of an instance's moves is at fault, counting from 1 as the page does.
pub(crate) fn in_move(index: usize) -> impl Fn(Error) -> Error {
    move |error| error.at(format_args!("move {}", index + 1))
}
