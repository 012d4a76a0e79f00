//! Users' text, made fit to show.

use std::fmt::{self, Write as _};

/// The first `most` characters of `text`, followed by `…` if there were more. The rest of a long
/// text is never formatted.
///
/// ```
/// assert_eq!(qcg_games::picture::brief(123456, 3), "123…");
/// ```
pub fn brief(text: impl fmt::Display, most: usize) -> String {
    struct Clipped {
        kept: String,
        room: usize,
    }
    impl fmt::Write for Clipped {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            for character in text.chars() {
                self.room = self.room.checked_sub(1).ok_or(fmt::Error)?;
                self.kept.push(character);
            }
            Ok(())
        }
    }
    let mut clipped = Clipped {
        kept: String::new(),
        room: most,
    };
    if write!(clipped, "{text}").is_err() {
        clipped.kept.push('…');
    }
    clipped.kept
}

fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{fffe}' | '\u{ffff}'
        )
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with U+FFFD in place of each character that would upset a terminal, XML or DOT: a control
/// character, a line or paragraph separator, or a mark that changes the direction of the text.
pub fn printable(text: &str) -> String {
    text.replace(is_unprintable, "\u{fffd}")
}

/// `text` with each character that [`printable`] replaces written as in JSON, unless it is
/// one of `kept`. A line of JSON keeps its meaning.
///
/// ```
/// assert_eq!(qcg_games::picture::escape(&"a\u{1b}\t\n", &['\t']), "a\\u001b\t\\n");
/// ```
pub fn escape(text: &dyn fmt::Display, kept: &[char]) -> String {
    let text = text.to_string();
    let is_bad = |it| is_unprintable(it) && !kept.contains(&it);
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) || !text.contains(is_bad) {
        return text;
    }
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            _ if !is_bad(character) => escaped.push(character),
            '\n' => escaped.push_str("\\n"),
            _ => drop(write!(escaped, "\\u{:04x}", u32::from(character))),
        }
    }
    escaped
}
