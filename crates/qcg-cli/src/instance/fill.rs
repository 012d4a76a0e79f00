//! The fields of an instance, filled in from a graph, a formula or a board that has been read.

use qcg_core::{Meter, Player};
use qcg_games::io::{BoardFile, FormulaFile, GraphFile, Quantifier, Square};
use serde_json::{Value, json};

use super::{
    Fields,
    json::Object,
    names::{self, Names},
    numbers, takes,
};
use crate::{
    error::{Error, Result},
    games::Family,
    output::counted,
};

const VALUE: usize = size_of::<Value>();

/// What became of a file, for the user.
pub(super) struct Filled {
    /// Its size, as `10 vertices, 15 edges`.
    pub(super) summary: String,
    /// What the game leaves out of it.
    pub(super) warning: Option<String>,
}

/// Whether the family's edges have weights.
pub(super) fn is_weighted(family: &Family) -> bool {
    takes(family, "side")
}

/// Sets a field that the file alone may give.
fn put(object: &mut Object, name: &str, value: impl Into<Value>) -> Result<()> {
    match object.insert(name.to_owned(), value.into()) {
        None | Some(Value::Null) => Ok(()),
        Some(_) => Err(Error::Input(format!(
            "{name:?} comes from the file, so it cannot be given too"
        ))),
    }
}

/// The vertices that `object` already speaks of are taken by the file's names.
pub(super) fn graph(
    object: &mut Object,
    family: &Family,
    graph: &GraphFile,
    meter: &Meter,
) -> Result<Filled> {
    let (vertices, edges) = (graph.vertices(), graph.edges().len());
    put(object, "vertices", vertices)?;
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
            names.resolve(object, true)?;
        }
    }
    let weighted = is_weighted(family);
    meter.reserve(edges * VALUE * (3 + usize::from(weighted)))?;
    let mut listed = Vec::with_capacity(edges);
    for (from, to, weight) in graph.edges() {
        meter.tick(1)?;
        listed.push(Value::Array(if !weighted {
            vec![from.into(), to.into()]
        } else if weight.fract() == 0.0 {
            vec![from.into(), to.into(), (weight as i64).into()]
        } else {
            return Err(Error::Input(format!(
                "{} needs whole weights, but one is {weight}; \
                 multiplying them all by one positive number leaves the game as it is",
                family.name
            )));
        }));
    }
    put(object, "edges", listed)?;
    if weighted && !object.contains_key("side") {
        meter.reserve(vertices * VALUE)?;
        put(object, "side", vec![Value::from(0); vertices])?;
    }
    let has_directions = takes(family, "directed");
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
                family.name
            )
        }),
    })
}

pub(super) fn formula(
    object: &mut Object,
    family: &Family,
    formula: &FormulaFile,
    meter: &Meter,
) -> Result<Filled> {
    let (variables, clauses) = (formula.variables(), formula.clauses());
    let literals: usize = clauses.iter().map(Vec::len).sum();
    meter.reserve((clauses.len() + literals) * VALUE)?;
    let mut listed = Vec::with_capacity(clauses.len());
    for clause in clauses {
        meter.tick(1 + clause.len())?;
        listed.push(Value::from(&clause[..]));
    }
    put(object, "clauses", listed)?;

    let given = |name| object.get(name).is_some_and(|value| !value.is_null());
    let in_blocks = takes(family, "level");
    let mut warning = None;
    if in_blocks && !["level", "block", "first"].into_iter().any(given) {
        let order = in_equal_blocks(object, formula, meter)?;
        numbers::apply(object, &order, variables, meter)?;
    } else if takes(family, "ending") {
        let order = formula.alternating();
        put(object, "variables", order.variables())?;
        numbers::apply(object, order.numbers(), variables, meter)?;
    } else {
        if !in_blocks {
            put(object, "variables", variables)?;
        }
        let ignored = format!("{} does not use the file's quantifiers here", family.name);
        warning = formula.is_quantified().then_some(ignored);
    }
    let variables = counted(variables, "variable", "variables");
    let summary = format!(
        "{variables}, {}",
        counted(clauses.len(), "clause", "clauses")
    );
    Ok(Filled { summary, warning })
}

/// Sets the fields of Quantum Level, and returns the variables in order, with each block of the
/// prefix padded to the length of the longest.
fn in_equal_blocks(object: &mut Object, formula: &FormulaFile, meter: &Meter) -> Result<Vec<u32>> {
    let prefix = formula.prefix();
    let longest = prefix.iter().map(|block| block.1.len()).max().unwrap_or(0);
    if prefix.len().saturating_mul(longest) > 2 * qcg_games::io::MAX_VARIABLES {
        return Err(Error::Input(format!(
            "{} blocks of {longest} variables are too many",
            prefix.len()
        )));
    }
    meter.reserve(prefix.len() * longest * size_of::<u32>())?;
    let outermost = prefix.first().map_or(Quantifier::Exists, |block| block.0);
    put(object, "level", prefix.len())?;
    put(object, "block", longest)?;
    put(
        object,
        "first",
        (outermost == Quantifier::Exists).to_string(),
    )?;
    let (mut order, mut padding) = (Vec::new(), formula.variables() as u32 + 1..);
    for (_, block) in prefix {
        order.extend(block);
        order.extend(padding.by_ref().take(longest - block.len()));
    }
    Ok(order)
}

pub(super) fn board(
    object: &mut Object,
    family: &Family,
    board: &BoardFile,
    meter: &Meter,
) -> Result<Filled> {
    let (rows, columns) = (board.rows(), board.columns());
    put(object, "rows", rows)?;
    put(object, "columns", columns)?;
    let kinds = [
        (Square::Blocked, "covered", "covered cells"),
        (Square::Stone(Player::Left), "left", "stones"),
        (Square::Stone(Player::Right), "right", "stones"),
    ];
    for (square, field, what) in kinds {
        match board.cells(square).next() {
            None => {}
            Some(_) if takes(family, field) => {
                meter.reserve(board.cells(square).count() * 3 * VALUE)?;
                let cells = board.cells(square).map(|at| json!([at.row(), at.column()]));
                put(object, field, Value::from_iter(cells))?;
            }
            Some(cell) => {
                let game = family.name;
                return Err(Error::Input(format!(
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
