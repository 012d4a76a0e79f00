//! The questions that can be asked of a game, and the answer as a JSON object.

use std::fmt::{self, Write};

use clap::Args;
use qcg_core::{
    Limit, Meter, Player,
    value::{self, Values},
};
use qcg_solve::Query;
use serde_json::Value;

use crate::{
    error::{Error, Result},
    game::{Game, Solved},
    instance::json::Object,
    search::Job,
};

/// The most bytes in the text of a value.
const LONGEST_VALUE: usize = 1 << 26;

// What to find besides the outcome and a winning move.
#[derive(Args, Clone, Copy, Debug, Default)]
#[command(next_help_heading = "Questions")]
pub(crate) struct Questions {
    /// Add the nimber, or in a partizan game the canonical form; misère games have neither
    #[arg(long)]
    pub(crate) value: bool,

    /// Add every winning move
    #[arg(long)]
    pub(crate) all_moves: bool,

    /// Add a whole game in which the winner plays only winning moves
    #[arg(long)]
    pub(crate) line: bool,
}

/// Each first player whom an answer speaks of, with the prefix of that player's fields.
pub(crate) fn sides(game: &dyn Game) -> &'static [(Player, &'static str)] {
    if game.is_impartial() {
        &[(Player::Left, "")]
    } else {
        &[(Player::Left, "left_"), (Player::Right, "right_")]
    }
}

pub(crate) fn has_nimber(game: &dyn Game) -> bool {
    game.is_impartial() && !game.is_misere()
}

pub(crate) fn answer(game: &dyn Game, questions: Questions, job: &Job<'_>) -> Result<Object> {
    let mut solved = solve(game, questions, job)?;
    let value = solved.value.take();
    let text = value.map(|(values, value)| spell(&values, value, job.meter()));
    Ok(object(game, questions, solved, text.transpose()?))
}

/// The text of a value, which can be exponentially longer than the value is large.
pub(crate) fn spell(values: &Values, value: value::Value, meter: &Meter) -> Result<String> {
    struct Bounded<'m>(String, &'m Meter);

    impl Write for Bounded<'_> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0.push_str(text);
            let fits = self.0.len() <= LONGEST_VALUE && self.1.tick(1).is_ok();
            fits.then_some(()).ok_or(fmt::Error)
        }
    }

    let mut text = Bounded(String::new(), meter);
    match write!(text, "{}", values.display(value)) {
        Ok(()) => Ok(text.0),
        Err(fmt::Error) => Err(meter.status().err().unwrap_or(Limit::Size).into()),
    }
}

pub(crate) fn solve(game: &dyn Game, questions: Questions, job: &Job<'_>) -> Result<Solved> {
    let mut query = Query::new().winning_move();
    if questions.value && !game.is_misere() {
        query = query.nimber();
    }
    if questions.all_moves {
        query = query.all_moves();
    }
    if questions.line {
        query = query.line();
    }
    game.solve(query, job)
}

pub(crate) fn object(
    game: &dyn Game,
    questions: Questions,
    mut solved: Solved,
    value: Option<String>,
) -> Object {
    let mut answer = Object::with_capacity(8);
    answer.insert("outcome".into(), solved.outcome.to_string().into());
    if let Some(names) = game.winner_names() {
        let winner = solved.outcome.winner(game.turn());
        answer.insert("winner".into(), names[winner.index()].into());
    }
    if let Some(nimber) = solved.nimber {
        answer.insert("nimber".into(), nimber.get().into());
    }
    answer.extend(value.map(|text| ("value".to_owned(), text.into())));
    for &(player, prefix) in sides(game) {
        let moves = std::mem::take(&mut solved.winning_moves[player.index()]);
        if let Some(first) = moves.first() {
            answer.insert(format!("{prefix}move"), first.clone());
        }
        if questions.all_moves {
            answer.insert(format!("{prefix}winning_moves"), moves.into());
        }
        if questions.line {
            let line = std::mem::take(&mut solved.lines[player.index()]);
            answer.insert(format!("{prefix}line"), line.into());
        }
    }
    if let Some(queries) = solved.queries {
        answer.insert("queries".into(), queries.into());
        answer.insert("probabilistic".into(), true.into());
    }
    answer.insert("states".into(), solved.stats.states().into());
    answer.insert("engine".into(), solved.engine.into());
    answer
}

/// The line that a program reads: the answer or what stands in its place, after the `id`.
pub(crate) fn json_line(id: Option<Value>, result: Result<Object>) -> Value {
    let entry = |key: &str, value: Value| (key.to_owned(), value);
    let mut object = result.unwrap_or_else(|error| match error {
        Error::Unknown { limit, states } => Object::from_iter([
            entry("outcome", "unknown".into()),
            entry("reason", limit.to_string().into()),
            entry("states", states.into()),
        ]),
        other => Object::from_iter([entry("error", other.to_string().into())]),
    });
    if let Some(id) = id {
        object.shift_insert(0, "id".into(), id);
    }
    Value::Object(object)
}
