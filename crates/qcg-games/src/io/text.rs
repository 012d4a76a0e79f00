//! Bytes to text, and text to lines, words and numbers, however the file was saved.

use std::{borrow::Cow, iter::Zip, ops::RangeFrom, str};

use qcg_core::{Limits, Meter};
use unicode_normalization::UnicodeNormalization;

use super::{ReadError, decode};

const COMPRESSED: [&[u8]; 5] = [
    b"\x1f\x8b",
    b"BZh91AY",
    b"\xfd7zXZ",
    b"\x28\xb5\x2f\xfd",
    b"PK\x03\x04",
];

/// The meter of a reader that was given none: no time limit, and the default limit on memory.
pub(super) fn default_meter() -> Meter {
    Meter::new(&Limits::new())
}

/// The text of a graph, formula or board, with LF for every line end.
pub(super) fn of_file<'t>(bytes: &'t [u8], meter: &Meter) -> Result<Cow<'t, str>, ReadError> {
    if COMPRESSED.iter().any(|magic| bytes.starts_with(magic)) {
        return Err(ReadError::at(1, "the file is compressed; unpack it first"));
    }
    if bytes.contains(&b'\r') || str::from_utf8(bytes).is_err() {
        meter.reserve(3 * bytes.len())?;
    }
    let mut text = decode(bytes)?;
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    let refuse = |mark: char, cause: &str| match text.find(mark) {
        Some(place) => Err(ReadError::at(line_of(&text, place), cause)),
        None => Ok(()),
    };
    let zero = "this is not text: it holds a zero byte; if it is UTF-16, save it as UTF-8 or give \
                the command `--encoding utf-16le`";
    refuse('\0', zero)?;
    let joined = "a byte order mark is inside the text, as after joining files; delete it";
    refuse('\u{feff}', joined)?;
    Ok(text)
}

/// The one spelling of names that look alike: composed as in Unicode's NFC, with plain spaces.
pub(crate) fn normal(name: Cow<'_, str>) -> Cow<'_, str> {
    if name.is_ascii() {
        return name;
    }
    let composed = String::from_iter(name.nfc());
    composed.replace(['\u{a0}', '\u{202f}'], " ").into()
}

/// The number of the line that holds the byte at `place`.
pub(super) fn line_of(text: &str, place: usize) -> usize {
    1 + text[..place].bytes().filter(|&byte| byte == b'\n').count()
}

/// White space, with or without width, or the end mark of DOS.
pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{1a}')
}

pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

/// The lines of a text that are not blank, trimmed and with their numbers.
#[derive(Clone)]
pub(super) struct Lines<'t>(Zip<RangeFrom<usize>, str::Lines<'t>>);

pub(super) fn lines(text: &str) -> Lines<'_> {
    Lines((1..).zip(text.lines()))
}

impl<'t> Iterator for Lines<'t> {
    type Item = (usize, &'t str);

    fn next(&mut self) -> Option<Self::Item> {
        let mut trimmed = self.0.by_ref().map(|(number, line)| (number, trim(line)));
        trimmed.find(|(_, line)| !line.is_empty())
    }
}

/// The words of a line of numbers. Commas and semicolons separate them too, as spreadsheets write.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    let parts = line.split(|c| is_blank(c) || c == ',' || c == ';');
    parts.filter(|part| !part.is_empty())
}

/// Whether the line is a comment in the style of a script, of TeX or of C, or a fence of Markdown.
pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '%']) || line.starts_with("//") || line.starts_with("```")
}

/// Whether a line of a table is a comment, or the `sep=;` that Excel reads and writes. A
/// spreadsheet's word for a formula that failed is no comment.
pub(super) fn is_filler(line: &str) -> bool {
    let failures = ["#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?"];
    let has_failed = || failures.iter().any(|cell| line.starts_with(cell));
    is_comment(line) && !has_failed() || line.len() <= 5 && line.starts_with("sep=")
}

/// A whole number, with either kind of minus sign. One too large for the type comes out clamped,
/// so that it meets the caller's limit.
pub(super) fn integer(word: &str) -> Option<i128> {
    let negated = word.strip_prefix(['-', '−']);
    let digits = negated.or(word.strip_prefix('+')).unwrap_or(word);
    let size = digits.bytes().try_fold(0, |size: i128, byte| {
        let digit = byte.is_ascii_digit().then(|| i128::from(byte - b'0'))?;
        Some((size * 10 + digit).min(1 << 100))
    });
    let size = size.filter(|_| !digits.is_empty())?;
    Some(if negated.is_some() { -size } else { size })
}

/// A whole number that is not negative.
pub(super) fn count(word: &str) -> Option<i128> {
    integer(word).filter(|&number| number >= 0)
}

/// Pushes `item`, and asks `meter` before the list grows.
pub(super) fn push<T>(list: &mut Vec<T>, item: T, meter: &Meter) -> Result<(), ReadError> {
    if list.len() == list.capacity() {
        meter.reserve(size_of_val(&list[..]))?;
    }
    list.push(item);
    Ok(meter.tick(1)?)
}

/// A finite number in decimal or scientific notation.
pub(super) fn real(word: &str) -> Option<f64> {
    let number = match word.strip_prefix('−') {
        Some(size) => -size.parse::<f64>().ok()?,
        None => word.parse().ok()?,
    };
    number.is_finite().then_some(number)
}

pub(super) fn is_number(word: &str) -> bool {
    real(word).is_some()
}

/// Like [`integer`], but also `3.0` and `3e+00`, as numerical programs write whole numbers.
pub(super) fn whole(word: &str) -> Option<i128> {
    let exact = |number: &f64| number.fract() == 0.0 && number.abs() < (1u64 << 53) as f64;
    let written_as_real = || {
        real(word)
            .filter(|_| word.contains(['.', '+']))
            .filter(exact)
    };
    integer(word).or_else(|| written_as_real().map(|number| number as i128))
}

/// A whole number that is written just as it would be printed.
pub(super) fn plain(word: &str) -> Option<i64> {
    let padded = matches!(
        word.as_bytes(),
        [b'+', ..] | [b'0', _, ..] | [b'-', b'0', ..]
    );
    word.parse().ok().filter(|_| !padded)
}

/// Splits at each separator that is outside quotes and round brackets. A quote or a bracket that
/// follows a letter opens nothing, and nor does a bracket that is never closed.
pub(super) fn pieces(
    line: &str,
    is_separator: impl Fn(char) -> bool,
) -> impl Iterator<Item = &str> {
    let (mut quoted, mut depth, mut in_word) = (false, 0usize, false);
    let closes = line.contains(')');
    line.split(move |c: char| {
        match c {
            '"' if quoted || !in_word => quoted = !quoted,
            '(' if !quoted && closes && (depth > 0 || !in_word) => depth += 1,
            ')' if !quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        in_word = c.is_alphanumeric();
        !quoted && depth == 0 && is_separator(c)
    })
}

/// The [`pieces`] that are not empty, without their quotes. One whose quote is not closed is `None`.
pub(super) fn names(
    line: &str,
    is_separator: impl Fn(char) -> bool,
) -> impl Iterator<Item = Option<Cow<'_, str>>> {
    let filled = pieces(line, is_separator)
        .map(trim)
        .filter(|piece| !piece.is_empty());
    filled.map(|piece| match piece.strip_prefix('"') {
        Some(rest) => Some(trim(rest.strip_suffix('"')?).replace("\"\"", "\"").into()),
        None => Some(piece.into()),
    })
}

/// Whether `text` starts with `start`, in either case.
pub(super) fn opens(text: &str, start: &str) -> bool {
    (text.get(..start.len())).is_some_and(|own| own.eq_ignore_ascii_case(start))
}

/// The lines that are neither comments nor a spreadsheet's empty rows.
pub(super) fn content(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    lines(text).filter(|(_, line)| !is_comment(line) && words(line).next().is_some())
}

/// The comments above the first other line, without their marks.
pub(super) fn heading(text: &str) -> impl Iterator<Item = &str> {
    let comments = lines(text)
        .map(|(_, line)| line)
        .take_while(|line| is_comment(line));
    comments.map(|line| trim(line.trim_start_matches(['#', '%'])))
}

/// The words of a line of numbers, up to any comment.
pub(super) fn numbers(line: &str) -> impl Iterator<Item = &str> + Clone {
    words(line).take_while(|word| !is_comment(word))
}
