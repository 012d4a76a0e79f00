//! Classical positions as shapes, which are then drawn for a terminal, as SVG or as DOT.

mod boards;
pub(crate) mod dot;
mod games;
mod network;
pub(crate) mod svg;
pub(crate) mod terminal;

use qcg_core::{Player, Ruleset};
use serde_json::Value;

pub(crate) use self::boards::Painter;
use crate::{instance::text::written_name, output::brief};

/// The most heaps, cells, vertices, or variables and clauses in a picture.
pub(crate) const MOST_PARTS: usize = 2000;
/// The most edges or literals in a picture.
const MOST_LINKS: usize = 20_000;

/// A ruleset whose positions have pictures.
pub(crate) trait Depict: Ruleset {
    fn picture(&self, position: &Self::Position) -> Picture;
}

#[derive(Debug)]
pub(crate) struct Picture {
    shape: Shape,
    /// What the shape does not show.
    note: String,
}

#[derive(Debug)]
enum Shape {
    Heaps(Vec<u64>),
    Cells(Tiling, Vec<Vec<Spot>>),
    Graph(Graph),
    Formula(Formula),
    /// The note says everything.
    Words,
    /// The note is the start of the position's text.
    TooLarge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tiling {
    Squares,
    /// Each row starts half a cell further right.
    Hexagons,
    /// Each row is centred.
    Triangle,
}

/// The colour of a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Plain,
    Blue,
    Red,
    Green,
    /// The token, or the last move.
    Gold,
    Gone,
}

impl From<Option<Player>> for Mark {
    fn from(owner: Option<Player>) -> Mark {
        owner.map_or(Mark::Plain, |owner| [Mark::Blue, Mark::Red][owner.index()])
    }
}

/// A cell or a vertex. Its symbol says as much as its colour, for those who cannot see that.
#[derive(Clone, Copy, Debug)]
struct Spot {
    mark: Mark,
    symbol: &'static str,
}

impl Spot {
    const FREE: Spot = Spot::new(Mark::Plain, ".");

    const fn new(mark: Mark, symbol: &'static str) -> Spot {
        Spot { mark, symbol }
    }

    fn owned(owner: Option<Player>) -> Spot {
        Spot::new(
            owner.into(),
            owner.map_or(".", |owner| ["L", "R"][owner.index()]),
        )
    }
}

#[derive(Clone, Debug, Default)]
struct Graph {
    directed: bool,
    /// Whether moves name edges rather than vertices.
    played_on_edges: bool,
    vertices: Vec<(Value, Spot)>,
    edges: Vec<Edge>,
}

#[derive(Clone, Debug)]
struct Edge {
    ends: (usize, usize),
    mark: Mark,
    label: String,
}

#[derive(Debug)]
struct Formula {
    /// The number that the user knows each variable by, and its value.
    variables: Vec<(Value, Option<bool>)>,
    clauses: Vec<Vec<i32>>,
}

impl Graph {
    /// A name for a person. A terminal shows it as moves spell it.
    fn name(&self, vertex: usize, spelt: bool) -> String {
        let name = &self.vertices[vertex].0;
        match name.as_str() {
            Some(text) if !spelt => brief(text, 24),
            _ => brief(written_name(name), 60),
        }
    }
}

impl Formula {
    /// The name of `literal`'s variable, and whether the literal is true.
    fn literal(&self, literal: i32) -> (&Value, Option<bool>) {
        let (name, value) = &self.variables[literal.unsigned_abs() as usize - 1];
        (name, value.map(|value| value == (literal > 0)))
    }

    /// Whether `clause` is satisfied, if that is settled.
    fn verdict(&self, clause: &[i32]) -> Option<bool> {
        let any = |wanted| clause.iter().any(|&each| self.literal(each).1 == wanted);
        (any(Some(true)) || !any(None)).then(|| any(Some(true)))
    }

    /// Each clause joined to its variables: in red where they are negated.
    fn graph(&self) -> Graph {
        let variables = self
            .variables
            .iter()
            .map(|(name, value)| (format!("x{name}"), *value));
        let clauses = (self.clauses.iter().enumerate())
            .map(|(place, clause)| (format!("C{place}"), self.verdict(clause)));
        let edges = (self.variables.len()..)
            .zip(&self.clauses)
            .flat_map(|(place, clause)| {
                clause.iter().map(move |&literal| Edge {
                    ends: (place, literal.unsigned_abs() as usize - 1),
                    mark: if literal < 0 { Mark::Red } else { Mark::Plain },
                    label: if literal < 0 { "¬" } else { "" }.into(),
                })
            });
        Graph {
            vertices: (variables.chain(clauses))
                .map(|(name, value)| (name.into(), truth(value)))
                .collect(),
            edges: edges.collect(),
            ..Graph::default()
        }
    }
}

fn truth(value: Option<bool>) -> Spot {
    match value {
        Some(true) => Spot::new(Mark::Green, "T"),
        Some(false) => Spot::new(Mark::Red, "F"),
        None => Spot::FREE,
    }
}

impl Picture {
    pub(crate) fn is_too_large(&self) -> bool {
        matches!(self.shape, Shape::TooLarge)
    }

    /// Puts the user's terms in place of the plain numbering of vertices or variables.
    pub(crate) fn rename(
        &mut self,
        label: impl Fn(&Value) -> Value,
        text: impl Fn(&str) -> String,
    ) {
        match &mut self.shape {
            Shape::Graph(graph) => graph
                .vertices
                .iter_mut()
                .for_each(|(name, _)| *name = label(name)),
            Shape::Formula(formula) => formula
                .variables
                .iter_mut()
                .for_each(|(name, _)| *name = label(name)),
            _ => {}
        }
        self.note = text(&self.note);
    }
}

/// `text` with a stand-in for each character that would upset a terminal, XML or DOT.
fn printable(text: &str) -> String {
    let is_bad = |each: char| each.is_control() || matches!(each, '\u{fffe}' | '\u{ffff}');
    text.replace(is_bad, "\u{fffd}")
}
