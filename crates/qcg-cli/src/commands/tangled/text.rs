//! States, actions and adjudications as people read and type them.

use qcg_games::tangled::{Action, Colour, State, Tangled};
use qcg_ising::tangled::{Adjudication, Verdict};

use crate::error::{Error, Result, unknown_name};

/// Six decimals at most, with no trailing zero.
pub(super) fn decimal(value: f64) -> String {
    let text = format!("{:.6}", (value * 1e6).round() / 1e6 + 0.0);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

pub(super) fn verdict(verdict: Verdict, too_close: bool) -> String {
    let doubt = match too_close {
        true => ", but the score is too close to the threshold to call",
        false => "",
    };
    match verdict {
        Verdict::Win(seat) => format!("{seat} wins{doubt}"),
        Verdict::Draw => format!("a draw{doubt}"),
    }
}

pub(super) fn adjudication(game: &Tangled, state: &State, found: &Adjudication) -> String {
    let mut lines = vec!["vertex  influence".to_owned()];
    for (vertex, &influence) in found.influence.iter().enumerate() {
        let owner = state.owner(vertex).map(|seat| format!("  {seat}"));
        let influence = (influence * 1e6).round() / 1e6 + 0.0;
        lines.push(format!(
            "{vertex:>6} {influence:>10.6}{}",
            owner.unwrap_or_default()
        ));
    }
    lines.push(match found.score.zip(found.verdict) {
        None => "There is no score until every player has a vertex.".to_owned(),
        Some((score, result)) => {
            let error = found.standard_error.map(|it| format!(" ± {}", decimal(it)));
            let when = match game.is_over(state) {
                true => "",
                false => " with the uncoloured edges grey",
            };
            let (score, result) = (decimal(score), verdict(result, found.too_close));
            format!(
                "Score {score}{}{when}: {result}.",
                error.unwrap_or_default()
            )
        }
    });
    lines.join("\n")
}

/// The entries, as STATE takes them.
pub(super) fn entries(state: &State) -> String {
    let entries: Vec<String> = state.entries().iter().map(u8::to_string).collect();
    entries.join(",")
}

/// The owners and the free vertices, then the edges by colour.
pub(super) fn board(game: &Tangled, state: &State) -> String {
    let mut lines = Vec::new();
    let mut line = |name: String, items: Vec<String>| {
        lines.extend((!items.is_empty()).then(|| format!("  {name:<11}{}", items.join(" "))));
    };
    for owner in game.seats().map(Some).chain([None]) {
        let vertices = (0..game.vertices()).filter(|&vertex| state.owner(vertex) == owner);
        let name = owner.map_or("free".to_owned(), |seat| seat.to_string());
        line(name, vertices.map(|vertex| vertex.to_string()).collect());
    }
    for colour in Colour::ALL.map(Some).into_iter().chain([None]) {
        let edges = game.edges().iter().enumerate();
        let edges = edges.filter(|&(edge, _)| state.colour(edge) == colour);
        let name = colour.map_or("uncoloured".to_owned(), |colour| colour.to_string());
        line(name, edges.map(|(_, (u, v))| format!("{u}-{v}")).collect());
    }
    lines.join("\n")
}

/// `claim 3` or `0-2 green`.
pub(super) fn action(game: &Tangled, action: Action) -> String {
    match action {
        Action::Claim(vertex) => format!("claim {vertex}"),
        Action::Colour(edge, colour) => {
            let (u, v) = game.edges()[edge];
            format!("{u}-{v} {colour}")
        }
    }
}

/// Reads what [`action`] writes, or an action's number.
pub(super) fn parse_action(game: &Tangled, text: &str) -> Result<Action> {
    let unreadable = || Error::input("type a move such as `claim 3` or `0-2 green`, or `help`");
    let number = |word: &str| word.parse::<usize>().map_err(|_| unreadable());
    let words = text
        .split([' ', '\t', '-', ','])
        .filter(|it| !it.is_empty());
    match words.collect::<Vec<_>>()[..] {
        _ if text.starts_with('-') => Err(unreadable()),
        [only] => Ok(game.action(number(only)?)?),
        ["claim", vertex] => Ok(Action::Claim(number(vertex)?)),
        [u, v, name] => {
            let (u, v) = (number(u)?, number(v)?);
            let edge = (game.edges().iter()).position(|&ends| ends == (u, v) || ends == (v, u));
            let edge = edge.ok_or_else(|| Error::Input(format!("there is no edge {u}-{v}")))?;
            let colour = match name {
                "grey" | "gray" | "1" => Colour::Grey,
                "green" | "2" => Colour::Green,
                "purple" | "3" => Colour::Purple,
                _ => return Err(unknown_name("colour", name, ["grey", "green", "purple"])),
            };
            Ok(Action::Colour(edge, colour))
        }
        _ => Err(unreadable()),
    }
}
