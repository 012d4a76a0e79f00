//! Reading a schedule's rows from a table, however it was saved.

use super::ScheduleError;

pub(super) const COLUMNS: [&str; 3] = ["s", "A", "B"];

pub(super) struct Table {
    /// The rows `[s, A, B]` in GHz, each with its line.
    pub(super) rows: Vec<(usize, [f64; 3])>,
    /// Whether the header is the one that D-Wave publishes.
    pub(super) is_dwave: bool,
}

pub(super) fn read(text: &str) -> Result<Table, ScheduleError> {
    let text = qcg_games::io::decode(text.as_bytes()).unwrap_or(text.into());
    let text = text.replace("\r\n", "\n");
    let mut header: Option<(usize, Vec<String>)> = None;
    // NumPy writes its header as a comment.
    let (mut commented, mut layout) = (None, None);
    let mut rows = Vec::new();
    for (line, text) in (1..).zip(text.split(['\n', '\r'])) {
        if let Some(comment) = text
            .trim_start()
            .strip_prefix('#')
            .filter(|_| layout.is_none())
        {
            commented = Some((line, cells(comment)))
                .filter(|it| places(&it.1).is_some())
                .or(commented);
        }
        let cells = cells(uncommented(text));
        if cells.is_empty() {
            continue;
        }
        if layout.is_none() && cells.iter().all(|cell| number(cell).is_none()) {
            // The header is the last line of words, unless an earlier one names the columns.
            let named = header.as_ref().is_some_and(|it| places(&it.1).is_some());
            if !named && cells.len() >= COLUMNS.len() {
                header = Some((line, cells));
            } else if let Some((_, names)) = header.as_mut().filter(|_| named) {
                // A line of words under the header may give its units.
                (names.iter_mut().zip(cells)).for_each(|(name, more)| *name += &format!(" {more}"));
            }
            continue;
        }
        if layout.is_none() && header.is_none() && is_title(&cells) {
            continue;
        }
        header = header.or(commented.take());
        let (places, expected) = match (layout, &header) {
            (Some(known), _) => known,
            (None, None) => ([0, 1, 2], COLUMNS.len()),
            (None, &Some((line, ref names))) => {
                let places = places(names).ok_or(ScheduleError::Header { line })?;
                (places, names.len())
            }
        };
        layout = Some((places, expected));
        let found = cells.len();
        if found > expected || places.iter().any(|&place| place >= found) {
            return Err(ScheduleError::Columns {
                line,
                expected,
                found,
            });
        }
        let [s, a, b] = [0, 1, 2].map(|index| {
            let cell = &cells[places[index]];
            number(cell).ok_or_else(|| ScheduleError::NotANumber {
                line,
                column: COLUMNS[index],
                found: cell.chars().take(40).collect(),
            })
        });
        rows.push((line, [s?, a?, b?]));
    }
    let mut is_dwave = false;
    if let Some(((line, names), (places, _))) = header.zip(layout) {
        is_dwave = true;
        for index in [1, 2] {
            let (name, column) = (&names[places[index]], COLUMNS[index]);
            let per_ghz =
                per_ghz(name).map_err(|unit| ScheduleError::Unit { line, column, unit })?;
            rows.iter_mut().for_each(|row| row.1[index] /= per_ghz);
            is_dwave &= words(name).map(str::to_lowercase).skip(1).eq(["s", "ghz"]);
        }
    }
    Ok(Table { rows, is_dwave })
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    (name.split(|c: char| !c.is_alphanumeric())).filter(|word| !word.is_empty())
}

/// How many of the unit in a column's name make a GHz. The error is a unit that cannot be used.
fn per_ghz(name: &str) -> Result<f64, String> {
    let mut found = 1.0;
    for word in words(name).skip(1) {
        found = match &*word.to_lowercase() {
            "ghz" => return Ok(1.0),
            "thz" => 1e-3,
            "mhz" => 1e3,
            "khz" => 1e6,
            "hz" => 1e9,
            "j" | "joule" | "joules" | "k" | "mk" | "kelvin" | "ev" | "mev" | "rad" => {
                return Err(word.to_owned());
            }
            _ => found,
        };
    }
    Ok(found)
}

/// The line up to a `#`, unless that begins a spreadsheet's error, which stands where a number should.
fn uncommented(line: &str) -> &str {
    const ERRORS: [&str; 7] = ["DIV/0!", "N/A", "NAME?", "NULL!", "NUM!", "REF!", "VALUE!"];
    match line.split_once('#') {
        Some((before, after)) if !ERRORS.iter().any(|it| after.starts_with(it)) => before,
        _ => line,
    }
}

/// A title may hold numbers, such as a year, but starts with a word and is mostly words.
fn is_title(cells: &[String]) -> bool {
    let numbers = cells.iter().filter(|cell| number(cell).is_some()).count();
    cells[0].starts_with(char::is_alphabetic) && 2 * numbers <= cells.len()
}

/// The cells of a line, less any empty ones at its end.
fn cells(line: &str) -> Vec<String> {
    // A comma may be a decimal mark, so it separates cells only if nothing else does.
    let mut cells: Vec<String> = match b";\t|,".iter().find(|mark| line.as_bytes().contains(mark)) {
        None => line.split_whitespace().map(str::to_owned).collect(),
        Some(&mark) => {
            let mut reader = csv::ReaderBuilder::new();
            reader.has_headers(false).delimiter(mark);
            let mut reader = reader.buffer_capacity(256).from_reader(line.as_bytes());
            let record = reader.records().flatten().next().unwrap_or_default();
            let plain = |cell: &str| cell.trim().trim_matches('"').to_owned();
            record.iter().map(plain).collect()
        }
    };
    while cells.last().is_some_and(String::is_empty) {
        cells.pop();
    }
    cells
}

fn number(cell: &str) -> Option<f64> {
    cell.replace(',', ".").replace('−', "-").parse().ok()
}

/// Where a header puts s, A and B. A name may go on, as in `A(s) (GHz)`.
fn places(names: &[String]) -> Option<[usize; 3]> {
    let [s, a, b] = COLUMNS.map(|column| {
        let mut matching = (0..names.len()).filter(|&place| {
            let word = names[place].split(|c: char| !c.is_alphanumeric()).next();
            word.is_some_and(|word| word.eq_ignore_ascii_case(column))
        });
        matching.next().filter(|_| matching.next().is_none())
    });
    Some([s?, a?, b?])
}
