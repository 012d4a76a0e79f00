//! The fields of an instance, filled in from a graph, a formula or a board that has been read.

use qcg_core::{Meter, Player};
use serde_json::{Value, json};

use super::{
    ErrorKind, Family, Fields, FileKind, GraphKind, InstanceError, Object, Result,
    family::Ground,
    field::Role,
    names::{self, Names},
};
use crate::io::{BoardFile, FormulaFile, GraphFile, GraphReader, ReadError, Square};

const VALUE: usize = size_of::<Value>();

/// What became of a file, for the user.
#[derive(Clone, Debug)]
pub struct Filled {
    summary: String,
    warning: Option<String>,
}

impl Filled {
    /// The file's size, as `10 vertices, 15 edges`.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// What the game leaves out of the file, if anything.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }
}

/// `1 edge`, or `2 edges`.
fn counted(count: usize, one: &str, several: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { several })
}

/// Sets a field that the file alone may give.
pub(crate) fn put(object: &mut Object, name: &str, value: impl Into<Value>) -> Result<()> {
    match object.insert(name.to_owned(), value.into()) {
        None | Some(Value::Null) => Ok(()),
        Some(_) => Err(ErrorKind::GivenByFile { field: name.into() }.into()),
    }
}

impl Family {
    fn takes_no(&self, kind: FileKind) -> InstanceError {
        InstanceError::invalid(format_args!("{} takes no {}", self.name(), kind.name()))
    }

    /// A reader of the graphs that suit this game and the fields that `object` already has.
    pub fn graph_reader(&self, object: &Object) -> Result<GraphReader> {
        let mut reader =
            GraphReader::new().weighted(self.graph_kind() == Some(GraphKind::Weighted));
        reader.follows_arcs = self.graph_kind() == Some(GraphKind::Directed);
        let directed = Fields::new(object).optional("directed")?;
        Ok(directed.map_or(reader, |directed| reader.directed(directed)))
    }

    /// Reads a board file, with the game's [own letters](Self::with_board_letters).
    pub fn parse_board(&self, bytes: &[u8], meter: &Meter) -> Result<BoardFile, ReadError> {
        BoardFile::parse_with(bytes, &self.dialect, meter)
    }

    /// Adds the fields that describe `graph`. A vertex that `object` already speaks of is taken by
    /// the file's name for it.
    pub fn fill_graph(
        &self,
        object: &mut Object,
        graph: &GraphFile,
        meter: &Meter,
    ) -> Result<Filled> {
        let Ground::Graph(kind, fill) = self.ground else {
            return Err(self.takes_no(FileKind::Graph));
        };
        let (vertices, edges) = (graph.vertices(), graph.edges().len());
        put(object, "vertices", vertices)?;
        if !graph.aliases.is_empty() {
            meter.reserve(vertices * 4 * VALUE)?;
            names::replace_aliases(self, object, graph)?;
        }
        if graph.has_names() {
            meter.reserve(vertices * VALUE)?;
            let name = |name: std::borrow::Cow<'_, str>| {
                meter.tick(1)?;
                // Larger numbers do not survive most readers of JSON.
                let number = name
                    .parse()
                    .ok()
                    .filter(|n: &i64| n.unsigned_abs() < 1 << 53);
                let number = number.filter(|number| number.to_string() == name);
                Ok(number.map_or_else(|| name.into(), Value::from))
            };
            let listed: Result<Vec<Value>> = graph.names().map(name).collect();
            put(object, names::FIELD, listed?)?;
            if let Some(names) = Names::new(Fields::new(object), meter)? {
                names.resolve(self, object, true)?;
            }
        }
        let weighted = kind == GraphKind::Weighted;
        meter.reserve(edges * VALUE * (3 + usize::from(weighted)))?;
        let mut listed = Vec::with_capacity(edges);
        for (from, to, weight) in graph.edges() {
            meter.tick(1)?;
            listed.push(Value::Array(if !weighted {
                vec![from.into(), to.into()]
            } else if weight.fract() == 0.0 {
                vec![from.into(), to.into(), (weight as i64).into()]
            } else {
                return Err(InstanceError::invalid(format!(
                    "{} needs whole weights, but one is {weight}; \
                 multiplying them all by one positive number leaves the game as it is",
                    self.name()
                )));
            }));
        }
        put(object, "edges", listed)?;
        fill(object, vertices, meter)?;
        let has_directions = kind == GraphKind::Directed;
        if has_directions {
            object.insert("directed".into(), graph.is_directed().into());
        }
        let edges = match graph.is_directed() {
            true => counted(edges, "arc", "arcs"),
            false => counted(edges, "edge", "edges"),
        };
        Ok(Filled {
            summary: format!("{}, {edges}", counted(vertices, "vertex", "vertices")),
            warning: (graph.is_directed() && !has_directions).then(|| {
                format!(
                    "{} has no directions, so each arc is read as an edge",
                    self.name()
                )
            }),
        })
    }

    /// Adds the fields that describe `formula`.
    pub fn fill_formula(
        &self,
        object: &mut Object,
        formula: &FormulaFile,
        meter: &Meter,
    ) -> Result<Filled> {
        let Ground::Formula(fill) = self.ground else {
            return Err(self.takes_no(FileKind::Formula));
        };
        let (variables, clauses) = (formula.variables(), formula.clauses());
        let literals: usize = clauses.iter().map(Vec::len).sum();
        meter.reserve((clauses.len() + literals) * VALUE)?;
        let mut listed = Vec::with_capacity(clauses.len());
        for clause in clauses {
            meter.tick(1 + clause.len())?;
            listed.push(Value::from(&clause[..]));
        }
        put(object, "clauses", listed)?;
        let ignored = !fill(object, formula, meter)? && formula.is_quantified();
        let warning =
            ignored.then(|| format!("{} does not use the file's quantifiers here", self.name()));
        let variables = counted(variables, "variable", "variables");
        let summary = format!(
            "{variables}, {}",
            counted(clauses.len(), "clause", "clauses")
        );
        Ok(Filled { summary, warning })
    }

    /// Adds the fields that describe `board`.
    pub fn fill_board(
        &self,
        object: &mut Object,
        board: &BoardFile,
        meter: &Meter,
    ) -> Result<Filled> {
        let Ground::Board = self.ground else {
            return Err(self.takes_no(FileKind::Board));
        };
        let (rows, columns) = (board.rows(), board.columns());
        put(object, "rows", rows)?;
        put(object, "columns", columns)?;
        let kinds = [
            (Square::Blocked, "covered cells"),
            (Square::Stone(Player::Left), "stones"),
            (Square::Stone(Player::Right), "stones"),
        ];
        for (square, what) in kinds {
            let field = self
                .fields()
                .iter()
                .find(|it| it.role == Role::Cells(square));
            match (board.cells(square).next(), field) {
                (None, Some(field)) if field.always_filled && !object.contains_key(field.name) => {
                    put(object, field.name, json!([]))?
                }
                (None, _) => {}
                (Some(_), Some(field)) => {
                    meter.reserve(board.cells(square).count() * 3 * VALUE)?;
                    let cells = board.cells(square).map(|at| json!([at.row(), at.column()]));
                    put(object, field.name, Value::from_iter(cells))?;
                }
                (Some(cell), None) => {
                    let game = self.name();
                    return Err(InstanceError::invalid(format!(
                        "{game} has no {what}, but the board has one at {cell}"
                    )));
                }
            }
        }
        let (rows, columns) = (
            counted(rows, "row", "rows"),
            counted(columns, "column", "columns"),
        );
        let summary = format!("{rows}, {columns}");
        Ok(Filled {
            summary,
            warning: None,
        })
    }
}
