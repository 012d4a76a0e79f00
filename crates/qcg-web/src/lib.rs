//! The WebAssembly module of the playground. It turns requests in JSON into calls of the `qcg` crate.
//!
//! `page/protocol.ts` describes every request and reply. An instance crosses as text, and so does each
//! label, so that JavaScript never rounds a large number in one.

mod form;
mod record;
mod ruleset;
mod shown;
mod tangled;
#[cfg(test)]
mod tests;

use std::time::Duration;

use qcg::{
    Error, Failure, FailureKind, Limit, Limits, Meter, Registry, Result, Session,
    games::instance::json,
    serde_json::{self, Value, json},
    tangled::{Resources, is_tangled},
};
use serde::Deserialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::record::Record;

#[cfg(test)]
fn progress(_states: f64) {}

#[cfg(not(test))]
#[wasm_bindgen]
extern "C" {
    /// Tells the page how many states the running search has opened.
    #[wasm_bindgen(js_namespace = globalThis, js_name = qcgProgress)]
    fn progress(states: f64);
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Kind {
    Catalogue,
    SetUp,
    Check,
    View,
    Parse,
    Preview,
    Figure,
    Choose,
    Outcome,
    Value,
    Classical,
    Marks,
    Strategy,
}

#[derive(Deserialize)]
struct Request {
    kind: Kind,
    seconds: f64,
    megabytes: u32,
    /// A limit that is reached at the same point on every run, which suits tests.
    states: Option<u64>,
    #[serde(default)]
    instance: String,
    /// How many of the instance's moves are played. By default, all.
    at: Option<usize>,
    #[serde(default)]
    boards: usize,
    #[serde(default)]
    labels: Vec<String>,
    #[serde(default)]
    text: String,
    #[serde(default)]
    seed: u32,
    #[serde(default)]
    changes: form::Changes,
}

/// A position that the page asks about: one of a ruleset, or a state of Tangled. A move is a list of
/// labels in JSON.
trait Position {
    /// All that the page shows of it, with pictures of up to `boards` realizations.
    fn view(&self, boards: usize, meter: &Meter) -> Result<Value>;

    /// The labels of a move that a person typed.
    fn parse(&self, text: &str) -> Result<Vec<Value>>;

    /// What the move would do, or why it is refused.
    fn preview(&self, labels: Vec<Value>, record: &Record, meter: &Meter) -> Result<Value>;

    /// The position as an SVG file.
    fn figure(&self, meter: &Meter) -> Result<String>;

    /// The engine's move, and what it knows of it.
    fn choose(&mut self, time: Duration, seed: u64, meter: &Meter) -> Result<(Vec<Value>, Value)>;

    /// The result of best play, with the value if `with_value`.
    fn verdict(&mut self, with_value: bool, meter: &Meter) -> Result<Value>;

    /// The same for each realization, played classically.
    fn classical(&mut self, meter: &Meter) -> Result<Value>;

    /// Each move, marked by its result.
    fn marks(&mut self, meter: &Meter) -> Result<Value>;

    /// How best play goes on.
    fn strategy(&mut self, meter: &Meter) -> Result<Value>;
}

/// The games, and all that has been learnt about the one in hand.
#[wasm_bindgen]
pub struct Playground {
    registry: Registry,
    session: Session,
    resources: Resources,
    played: ruleset::Played,
}

impl Default for Playground {
    fn default() -> Self {
        Playground::new()
    }
}

#[wasm_bindgen]
impl Playground {
    /// A playground of the built-in games.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Playground {
        Playground {
            registry: Registry::built_in(),
            session: Session::new(),
            resources: Resources::new(1, 0),
            played: ruleset::Played::default(),
        }
    }

    /// The reply to `request`. `file` holds the bytes of the file that it names, if it names one.
    pub fn call(&mut self, request: &str, file: &[u8]) -> String {
        let request = serde_json::from_str(request).map_err(Error::other);
        let reply = match request.and_then(|request| self.answer(&request, file)) {
            Ok(answer) => json!({ "answer": answer }),
            Err(error) => json!({
                "error": error.to_string(),
                "limit": error.limit().map(|limit| match limit {
                    Limit::Time => "time",
                    Limit::Memory => "memory",
                    _ => "size",
                }),
            }),
        };
        reply.to_string()
    }
}

impl Playground {
    fn answer(&mut self, request: &Request, file: &[u8]) -> Result<Value> {
        let time = Duration::try_from_secs_f64(request.seconds).map_err(Error::other)?;
        let limits = (Limits::new().memory(u64::from(request.megabytes) << 20))
            .progress(|stats| progress(stats.states() as f64));
        let limits = (request.states.into_iter()).fold(limits.time(time), Limits::states);
        let meter = &Meter::new(&limits);
        self.session = std::mem::take(&mut self.session)
            .seed(request.seed.into())
            .limits(limits);
        match request.kind {
            Kind::Catalogue => form::catalogue(&self.registry),
            Kind::Check => {
                let failures = self.session.check_line(&self.registry, &request.instance);
                let is_undecided = |it: &Failure| it.kind() == FailureKind::Undecided;
                let shown = |it| json!({ "isUndecided": is_undecided(it), "text": it.to_string() });
                Ok(failures.iter().map(shown).collect())
            }
            Kind::SetUp => {
                let record = Record::read(&request.instance, None, meter)?;
                form::set_up(&self.registry, record, &request.changes, file, meter)
            }
            _ => self.ask(request, time, meter),
        }
    }

    /// Answers a request about one position.
    fn ask(&mut self, request: &Request, time: Duration, meter: &Meter) -> Result<Value> {
        let record = &Record::read(&request.instance, request.at, meter)?;
        let position: &mut dyn Position = match is_tangled(&record.start) {
            true => &mut tangled::State::read(record, &mut self.resources)?,
            false => &mut (self.played).reach(&self.registry, record, &mut self.session, meter)?,
        };
        let texts = |labels: &[Value]| Value::from_iter(labels.iter().map(Value::to_string));
        match request.kind {
            Kind::Parse => Ok(texts(&position.parse(&request.text)?)),
            Kind::Preview => {
                let read = |label: &String| json::parse(label.as_bytes(), meter);
                let labels = request.labels.iter().map(read).collect::<Result<_, _>>()?;
                position.preview(labels, record, meter)
            }
            Kind::Figure => Ok(position.figure(meter)?.into()),
            Kind::Choose => {
                let (labels, mut choice) = position.choose(time, request.seed.into(), meter)?;
                choice["labels"] = texts(&labels);
                Ok(choice)
            }
            Kind::Outcome => position.verdict(false, meter),
            Kind::Value => position.verdict(true, meter),
            Kind::Classical => position.classical(meter),
            Kind::Marks => position.marks(meter),
            Kind::Strategy => position.strategy(meter),
            _ => {
                let mut view = position.view(request.boards, meter)?;
                view["instance"] = record.text(&record.moves).into();
                view["position"] = record.text(record.played()).into();
                view["at"] = record.at.into();
                form::describe(&self.registry, &record.start, &mut view)?;
                Ok(view)
            }
        }
    }
}
