//! Answering and checking one line of JSON, as `qcg batch` and `qcg check` do.

use std::fmt;

use qcg_core::Meter;
use qcg_games::instance::{Object, Registry, json};
use qcg_solve::Query;
use serde_json::Value;

use super::{Session, spelt};
#[cfg(feature = "tangled")]
use crate::tangled;
use crate::{Error, Failure, Game, Line, Result};

/// The answer to one instance line, or the error that stands in its place.
#[derive(Debug)]
pub struct Reply {
    id: Option<Value>,
    result: Result<Line>,
}

impl Reply {
    /// Why there is no answer.
    pub fn error(&self) -> Option<&Error> {
        self.result.as_ref().err()
    }

    /// Says where the line came from, in the error if there is one.
    #[must_use]
    pub fn at(mut self, place: impl fmt::Display) -> Reply {
        self.result = self.result.map_err(|error| error.at(place));
        self
    }

    /// The line that `qcg batch` prints: the instance's `id`, then the answer or the error.
    pub fn into_line(self) -> Line {
        let line = self.result.unwrap_or_else(|error| Line::from(&error));
        Line::new().with_some("id", self.id).then(line)
    }
}

/// Whether `object` names Tangled, or is a state object of its makers', which names none.
pub fn is_tangled(object: &Object) -> bool {
    match object.get("game") {
        Some(Value::String(name)) => name.trim().eq_ignore_ascii_case("tangled"),
        Some(_) => false,
        None => object.contains_key("num_nodes"),
    }
}

impl Session {
    /// Answers one instance in JSON, of any game in `registry` or of Tangled. The answer has a
    /// winning move as well as all that `query` asks. Reading and searching share the limits.
    ///
    /// ```
    /// use qcg::{Query, Registry, Session};
    ///
    /// let instance = r#"{"game":"nim","heaps":[2,2],"id":7}"#;
    /// let reply = Session::new().answer_line(&Registry::built_in(), instance, Query::new().nimber());
    /// assert!(reply.into_line().to_string().starts_with(r#"{"id":7,"outcome":"N","nimber":1,"#));
    /// ```
    pub fn answer_line(
        &mut self,
        registry: &Registry,
        line: impl AsRef<[u8]>,
        query: Query,
    ) -> Reply {
        let mut id = None;
        let result = self.answer_text(registry, line.as_ref(), query.winning_move(), &mut id);
        Reply { id, result }
    }

    fn answer_text(
        &mut self,
        registry: &Registry,
        text: &[u8],
        query: Query,
        id: &mut Option<Value>,
    ) -> Result<Line> {
        let meter = &self.meter();
        let object = json::parse_object(text, meter)?;
        *id = object.get("id").cloned();
        if is_tangled(&object) {
            #[cfg(feature = "tangled")]
            return tangled::answer(&object, self.resources(), meter);
            #[cfg(not(feature = "tangled"))]
            return Err(crate::ErrorKind::MissingFeature("tangled").into());
        }
        let game = Game::from_instance(&registry.instance(&object, meter)?)?;
        drop(object);
        Ok(spelt(self.search(None, &game, query, meter)?, meter)?.to_line())
    }

    /// Solves one instance in JSON, and judges every expected answer that it carries. It passes if
    /// there are no failures.
    pub fn check_line(&mut self, registry: &Registry, line: impl AsRef<[u8]>) -> Vec<Failure> {
        (self.check_text(registry, line.as_ref(), &self.meter()))
            .unwrap_or_else(|error| vec![error.into()])
    }

    fn check_text(
        &mut self,
        registry: &Registry,
        text: &[u8],
        meter: &Meter,
    ) -> Result<Vec<Failure>> {
        let object = json::parse_object(text, meter)?;
        match is_tangled(&object) {
            #[cfg(feature = "tangled")]
            true => tangled::compare(&object, self.resources(), meter),
            #[cfg(not(feature = "tangled"))]
            true => Err(crate::ErrorKind::MissingFeature("tangled").into()),
            false => self.compare(&registry.instance(&object, meter)?),
        }
    }

    #[cfg(feature = "tangled")]
    pub(crate) fn resources(&mut self) -> &mut tangled::Resources {
        let (_, threads, seed, _) = self.settings.settings();
        (self.tangled).get_or_insert_with(|| tangled::Resources::new(threads, seed))
    }
}
