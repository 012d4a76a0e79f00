//! Boards drawn in ASCII.

use qcg_core::{Meter, Player};

use super::{ReadError, text};
use crate::{Cell, MAX_CELLS};

/// What is on a cell of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Square {
    /// Nothing: `.`, `_` or `0`.
    Free,
    /// Covered, or not part of the board: `#`, `X` or `1`.
    Blocked,
    /// Left's `L` or `B` (blue or black), or Right's `R` or `W` (red or white).
    Stone(Player),
}

impl Square {
    fn of(symbol: char) -> Option<Square> {
        Some(match symbol.to_ascii_uppercase() {
            '.' | '_' | '0' => Square::Free,
            '#' | 'X' | '1' => Square::Blocked,
            'L' | 'B' => Square::Stone(Player::Left),
            'R' | 'W' => Square::Stone(Player::Right),
            _ => return None,
        })
    }
}

/// A rectangular board, drawn with one [`Square`]'s symbol for each cell, in either case.
///
/// Each row has a line, with no gap between them, or else all are on one line and end at `/` or `|`.
/// Spaces or commas may part all the cells of a row, so a Hex board may slant. A line that starts
/// with `//`, or with `#` and goes on in words, is a comment.
///
/// Cells may also be the numbers `0.0` and `1.0`.
///
/// ```
/// use qcg_games::{Cell, Domineering, io::{BoardFile, Square}};
///
/// let board = BoardFile::parse("..#\n...\n")?;
/// assert_eq!(board.cells(Square::Blocked).collect::<Vec<_>>(), [Cell::new(0, 2)]);
/// let game = Domineering::new(board.rows(), board.columns())?;
/// assert_eq!(game.position(board.cells(Square::Blocked))?.to_string(), "..#/...");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardFile {
    columns: usize,
    squares: Vec<Square>,
}

/// How one game's boards are drawn.
#[derive(Clone, Default)]
pub(crate) struct Dialect {
    /// Symbols with a meaning that comes before the usual one.
    pub(crate) letters: Vec<(&'static str, Square)>,
    /// Whether the first cell is always free, whatever its symbol, and rows may stop short.
    pub(crate) staircase: bool,
}

impl BoardFile {
    /// Reads a board of at least one cell.
    pub fn parse(bytes: impl AsRef<[u8]>) -> Result<Self, ReadError> {
        Self::parse_within(bytes.as_ref(), &text::default_meter())
    }

    /// Like [`parse`](Self::parse), within the limits of `meter`.
    pub fn parse_within(bytes: &[u8], meter: &Meter) -> Result<Self, ReadError> {
        Self::parse_with(bytes, &Dialect::default(), meter)
    }

    pub(crate) fn parse_with(
        bytes: &[u8],
        dialect: &Dialect,
        meter: &Meter,
    ) -> Result<Self, ReadError> {
        let square = |symbol| own_meaning(&dialect.letters, symbol).or(Square::of(symbol));
        let text = text::of_file(bytes, meter)?;
        let lines = text::lines(&text).filter(|(_, line)| !is_comment(line, &square));
        let in_numbers = is_in_numbers(lines.clone().map(|(_, line)| line));
        // Where no cell is marked as free, a spreadsheet's empty cells at the rim may be meant so.
        let marks_free = lines
            .clone()
            .any(|(_, line)| line.contains(['.', '_', '0']));
        let has_gap = |line: &str| has_empty_cell(line) && !is_comment(line, &square);
        if !marks_free && let Some(place) = text.lines().position(has_gap) {
            return Err(ReadError::at(place + 1, EMPTY));
        }
        let (mut squares, mut rows) = (Vec::new(), Vec::<(usize, usize)>::new());
        let mut is_whole = false;
        for (number, line) in lines.clone() {
            meter.tick(1 + line.len() / 16)?;
            let earlier = rows.last().map(|&(line, _)| line);
            let own = line
                .trim_end_matches([',', ';', ' ', '\t'])
                .split(['/', '|']);
            for row in own.map(text::trim).filter(|row| !row.is_empty()) {
                let start = squares.len();
                for symbol in symbols(number, row, in_numbers)?.chars() {
                    let wrong = || ReadError::expected(number, SYMBOLS, &symbol.to_string());
                    squares.push(square(symbol).ok_or_else(wrong)?);
                    ReadError::bound(number, squares.len(), "cells", MAX_CELLS)?;
                }
                is_whole |= rows.last().is_some_and(|&(line, _)| line == number);
                if earlier.is_some_and(|earlier| is_whole || number > earlier + 1) {
                    let cause = "this may be a second board, and a file holds one; put the rows on \
                                 lines with no gap between them, or all on one line";
                    return Err(ReadError::at(number, cause));
                }
                text::push(&mut rows, (number, squares.len() - start), meter)?;
            }
        }
        let empty = || ReadError::at(1, "there is no board in the file");
        let &(first, columns) = rows.first().ok_or_else(empty)?;
        if !in_numbers {
            refuse_mixed_symbols(&dialect.letters, lines)?;
        }
        let is_wrong = |found| found > columns || found < columns && !dialect.staircase;
        if let Some(&(line, found)) = rows.iter().find(|row| is_wrong(row.1)) {
            let cause = format_args!("a row has {found} cells, but the first has {columns}");
            return Err(ReadError::at(line, cause));
        } else if dialect.staircase {
            let cells = rows.len().saturating_mul(columns);
            ReadError::bound(first, cells, "cells", MAX_CELLS)?;
            squares = staircase(&squares, &rows)?;
        }
        Ok(BoardFile { columns, squares })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.squares.len() / self.columns
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The cells that hold `square`, row by row.
    pub fn cells(&self, square: Square) -> impl Iterator<Item = Cell> + '_ {
        let places = (0..self.squares.len()).filter(move |&place| self.squares[place] == square);
        places.map(|place| Cell::new((place / self.columns) as u32, (place % self.columns) as u32))
    }
}

fn own_meaning(letters: &[(&str, Square)], symbol: char) -> Option<Square> {
    let is_symbol = |letter: char| letter.eq_ignore_ascii_case(&symbol);
    let own = letters.iter().find(|(own, _)| own.contains(is_symbol));
    own.map(|&(_, square)| square)
}

/// The whole rectangle of a staircase, in which the cells that are like the first are free. Each of
/// `rows` is a line and a length.
fn staircase(drawn: &[Square], rows: &[(usize, usize)]) -> Result<Vec<Square>, ReadError> {
    let (line, columns) = rows[0];
    let is_reversed = drawn[0] == Square::Blocked;
    if is_reversed && drawn.len() > 1 && !drawn[1..].contains(&Square::Blocked) {
        let cause = "the first cell may be all that is left, or marked as the poisoned one; write `.` for each cell that is left";
        return Err(ReadError::at(line, cause));
    }
    let mut drawn = drawn.iter().map(|&square| match square {
        Square::Free if is_reversed => Square::Blocked,
        Square::Blocked if is_reversed => Square::Free,
        other => other,
    });
    let mut squares = Vec::new();
    for (count, &(_, length)) in (1..).zip(rows) {
        squares.extend(drawn.by_ref().take(length));
        squares.resize(count * columns, Square::Blocked);
    }
    Ok(squares)
}

/// Refuses symbols that may mean something else beside each other.
fn refuse_mixed_symbols<'t>(
    letters: &[(&str, Square)],
    lines: impl Iterator<Item = (usize, &'t str)> + Clone,
) -> Result<(), ReadError> {
    let symbols = lines.flat_map(|(number, line)| line.chars().map(move |it| (number, it)));
    let find = |is: &dyn Fn(char) -> bool| symbols.clone().find(|&(_, symbol)| is(symbol));
    let meanings = |symbol| (own_meaning(letters, symbol), Square::of(symbol));
    let is_own = |square| square != Square::Free && letters.iter().any(|own| own.1 == square);
    let usual = find(&|it| matches!(meanings(it), (None, Some(usual)) if is_own(usual)));
    let twofold =
        find(&|it| matches!(meanings(it), (Some(own), Some(usual)) if own != usual && is_own(own)));
    let (mark, digit) = (
        find(&|it| "._#".contains(it)),
        find(&|it| "01".contains(it)),
    );
    let (((_, one), (line, other)), doubt) = match (usual.zip(twofold), mark.zip(digit)) {
        (Some(pair), _) => (pair, "have its usual meaning or this game's own"),
        (_, Some(pair)) => (pair, "be a cell or the label of a row or column"),
        _ => return Ok(()),
    };
    let advice = "write only `.`, `#` for a covered cell, and L and R for the stones";
    let cause = format_args!("beside {one:?}, {other:?} may {doubt}: {advice}");
    Err(ReadError::at(line, cause))
}

const SYMBOLS: &str = "`.` (free), `#` (covered), `L` or `R`, with no labels, titles or another \
                       program's settings round them";

const EMPTY: &str = "a cell is empty; write `.` for a free one";

fn has_empty_cell(row: &str) -> bool {
    let mut fields = row.split([',', ';', '\t']);
    row.contains([',', ';', '\t']) && fields.any(|it| text::trim(it).trim_matches('"').is_empty())
}

/// The symbols of a row, which is one word or a word for each cell.
fn symbols(line: usize, row: &str, in_numbers: bool) -> Result<String, ReadError> {
    let wrong = |wanted| Err(ReadError::expected(line, wanted, row));
    let words = text::words(row).map(|word| word.trim_matches('"'));
    let is_spaced = words.clone().nth(1).is_some();
    let digit = |word| match text::real(word) {
        Some(0.0) => Ok("0"),
        Some(1.0) => Ok("1"),
        _ => Err(ReadError::expected(line, "0 (free) or 1 (covered)", word)),
    };
    if row.contains(',') && row.contains(';') {
        wrong("one kind of separator, and a point in a decimal")
    } else if has_empty_cell(row) || words.clone().any(str::is_empty) {
        Err(ReadError::at(line, EMPTY))
    } else if in_numbers {
        words.map(digit).collect()
    } else if is_spaced && words.clone().any(|word| word.chars().count() != 1) {
        wrong("one row, spaced throughout or not at all, and no title or program's settings")
    } else {
        Ok(words.collect())
    }
}

/// Whether the cells are written as `0.0` or `1.0e+00`.
fn is_in_numbers<'t>(lines: impl Iterator<Item = &'t str> + Clone) -> bool {
    let is_number = |word: &str| !word.starts_with('.') && text::real(word).is_some();
    let has_point = |line: &str| line.contains(['.', '+']);
    lines.clone().flat_map(text::words).all(is_number) && lines.clone().any(has_point)
}

/// `#` is also a cell, so a comment needs a word: a row with one wrong kind of symbol is still an error.
fn is_comment(line: &str, square: &dyn Fn(char) -> Option<Square>) -> bool {
    let is_word = |word: &str| {
        let foreign = word.chars().filter(|&c| square(c).is_none());
        let mut letters = foreign.filter(|c| c.is_alphabetic());
        letters
            .next()
            .is_some_and(|first| letters.any(|other| other != first))
    };
    let in_words = line.starts_with('#') && text::words(line).any(is_word);
    text::is_filler(line) && (in_words || !line.starts_with(['#', '%']))
}
