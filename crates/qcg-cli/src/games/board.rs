//! The fields and labels of the board games.

use qcg_games::{BoardError, Cell};
use serde_json::{Value, json};

use crate::{
    error::{Error, Result},
    game::Notation,
    instance::{
        Field, Fields, Shape,
        json::{FromJson, tuple},
    },
};

pub(super) const ROWS: Field = Field::new("rows", Shape::One, "The number of rows").positional();

pub(super) const COLUMNS: Field =
    Field::new("columns", Shape::One, "The number of columns").positional();

/// An optional list of cells.
pub(super) fn cells(fields: Fields<'_>, name: &str) -> Result<Vec<Cell>> {
    Ok(fields.optional(name)?.unwrap_or_default())
}

impl FromJson<'_> for Cell {
    fn from_json(value: &Value) -> Result<Self> {
        let [row, column] = tuple(value, "a cell [row, column]")?;
        Ok(Cell::new(u32::from_json(row)?, u32::from_json(column)?))
    }
}

impl From<BoardError> for Error {
    fn from(error: BoardError) -> Self {
        Error::input(error)
    }
}

/// A label is `[row, column]`.
pub(super) struct Cells;

impl Notation<Cell> for Cells {
    fn read(&self, value: &Value) -> Result<Cell> {
        Cell::from_json(value)
    }

    fn write(&self, cell: &Cell) -> Value {
        json!([cell.row(), cell.column()])
    }
}
