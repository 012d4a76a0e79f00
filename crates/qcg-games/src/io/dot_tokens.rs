//! The tokens of DOT.

use std::borrow::Cow;

use super::{ReadError, text};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'t> {
    /// A name, a numeral, or the inside of a quoted or HTML string.
    Id(Cow<'t, str>),
    /// A keyword in lower case, an edge operator, or punctuation.
    Mark(&'static str),
    End,
}

const KEYWORDS: [&str; 6] = ["node", "edge", "graph", "digraph", "subgraph", "strict"];
const MARKS: [&str; 10] = ["--", "->", ";", "[", "]", "=", ",", "{", "}", ":"];

pub(super) struct Lexer<'t> {
    rest: &'t str,
    line: usize,
}

fn in_name(character: char) -> bool {
    character.is_ascii_alphanumeric()
        || character == '_'
        || !character.is_ascii() && !text::is_blank(character)
}

impl<'t> Lexer<'t> {
    pub(super) fn new(rest: &'t str) -> Self {
        Lexer { rest, line: 1 }
    }

    /// The next token and the line on which it starts.
    pub(super) fn next(&mut self) -> Result<(Token<'t>, usize), ReadError> {
        self.skip_blanks()?;
        let line = self.line;
        let token = match self.rest.chars().next() {
            None => Token::End,
            Some('"') => Token::Id(self.strings()?),
            Some('<') => Token::Id(self.html()?.into()),
            Some(first) => match MARKS.iter().find(|mark| self.rest.starts_with(**mark)) {
                Some(mark) => {
                    self.rest = &self.rest[mark.len()..];
                    Token::Mark(mark)
                }
                None => self.word(first)?,
            },
        };
        Ok((token, line))
    }

    /// Moves past `length` bytes.
    fn take(&mut self, length: usize) -> &'t str {
        let (taken, rest) = self.rest.split_at(length);
        self.line += text::line_of(taken, length) - 1;
        self.rest = rest;
        taken
    }

    fn skip_blanks(&mut self) -> Result<(), ReadError> {
        loop {
            let rest = self.rest;
            let length = if rest.starts_with('#') || rest.starts_with("//") {
                rest.find('\n').unwrap_or(rest.len())
            } else if let Some(comment) = rest.strip_prefix("/*") {
                4 + comment.find("*/").ok_or_else(|| self.unclosed("comment"))?
            } else {
                rest.len() - rest.trim_start_matches(text::is_blank).len()
            };
            if length == 0 {
                return Ok(());
            }
            self.take(length);
        }
    }

    fn unclosed(&self, what: &str) -> ReadError {
        ReadError::at(self.line, format_args!("this {what} is never closed"))
    }

    fn word(&mut self, first: char) -> Result<Token<'t>, ReadError> {
        let start = usize::from(first == '-');
        let after = self.rest[start..].trim_start_matches(|c| in_name(c) || c == '.');
        let word = &self.rest[..self.rest.len() - after.len()];
        let digits = word[start..].bytes().filter(u8::is_ascii_digit).count();
        let points = word.bytes().filter(|&byte| byte == b'.').count();
        let numeral = digits > 0 && points < 2 && start + digits + points == word.len();
        let name = in_name(first) && !first.is_ascii_digit() && points == 0;
        if !numeral && !name {
            // Graphviz would split a word such as `2a` in two, which nobody means.
            let found = &self.rest[..word.len().max(first.len_utf8())];
            let wanted = "a name, a number or a string in quotes";
            return Err(ReadError::expected(self.line, wanted, found));
        }
        self.rest = after;
        let keyword = KEYWORDS.iter().find(|key| key.eq_ignore_ascii_case(word));
        Ok(keyword.map_or(Token::Id(word.into()), |key| Token::Mark(key)))
    }

    /// Quoted strings joined by `+`.
    fn strings(&mut self) -> Result<Cow<'t, str>, ReadError> {
        let mut joined = self.string()?;
        loop {
            self.skip_blanks()?;
            if !self.rest.starts_with('+') {
                return Ok(joined);
            }
            self.take(1);
            self.skip_blanks()?;
            if !self.rest.starts_with('"') {
                return Err(ReadError::at(self.line, "a string must follow `+`"));
            }
            joined.to_mut().push_str(&self.string()?);
        }
    }

    fn string(&mut self) -> Result<Cow<'t, str>, ReadError> {
        let mut escaped = false;
        let closes = |byte: u8| {
            let closes = byte == b'"' && !escaped;
            escaped = byte == b'\\' && !escaped;
            closes
        };
        let length = self.rest[1..].bytes().position(closes);
        let length = length.ok_or_else(|| self.unclosed("string"))?;
        let inside = &self.take(length + 2)[1..=length];
        if !inside.contains('\\') {
            return Ok(inside.into());
        }
        let (mut plain, mut characters) = (String::new(), inside.chars());
        while let Some(character) = characters.next() {
            match (character == '\\').then(|| characters.next()).flatten() {
                None => plain.push(character),
                Some('\n') => {}
                Some('"') => plain.push('"'),
                Some(other) => plain.extend(['\\', other]),
            }
        }
        Ok(plain.into())
    }

    fn html(&mut self) -> Result<&'t str, ReadError> {
        let mut depth = 0_usize;
        let closes = |byte: u8| {
            depth = depth + usize::from(byte == b'<') - usize::from(byte == b'>');
            depth == 0
        };
        let end = self.rest.bytes().position(closes);
        let end = end.ok_or_else(|| self.unclosed("HTML string"))?;
        Ok(&self.take(end + 1)[1..end])
    }
}
