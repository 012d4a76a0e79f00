//! Comparing the expected fields of an instance with what the solver finds.

use std::collections::BTreeSet;

use qcg_core::{
    Outcome, Player,
    value::{self, ParseValueError, Values},
};
use qcg_solve::Query;
use serde_json::Value;

use crate::{
    answer::{self, Questions, has_nimber},
    error::{Error, Result, Status},
    game::{Game, study::Study},
    instance::{
        Instance,
        json::{self, FromJson, Object},
    },
    output::brief,
    search::Job,
};

/// How an expected field is judged. `None` for a player means either, in an impartial game.
#[derive(Clone, Copy)]
enum Test {
    Outcome,
    Nimber,
    /// It names the player who wins, given whose turn it is.
    Winner,
    /// It is the same game, however it is written.
    Value,
    /// It is a winning move, whether or not the solver chose it.
    Move(Option<Player>),
    /// It lists the winning moves, in any order.
    Moves(Option<Player>),
    /// It is a whole game in which the winner never throws the win away.
    Line(Option<Player>),
}

const TESTS: &[(&str, Test)] = &[
    ("outcome", Test::Outcome),
    ("nimber", Test::Nimber),
    ("value", Test::Value),
    ("winner", Test::Winner),
    ("move", Test::Move(None)),
    ("left_move", Test::Move(Some(Player::Left))),
    ("right_move", Test::Move(Some(Player::Right))),
    ("winning_moves", Test::Moves(None)),
    ("left_winning_moves", Test::Moves(Some(Player::Left))),
    ("right_winning_moves", Test::Moves(Some(Player::Right))),
    ("line", Test::Line(None)),
    ("left_line", Test::Line(Some(Player::Left))),
    ("right_line", Test::Line(Some(Player::Right))),
];

/// The names of the fields that hold an expected answer, and of those that describe a simulation.
pub(crate) fn fields() -> impl Iterator<Item = &'static str> {
    let unjudged = ["queries", "probabilistic"];
    TESTS.iter().map(|&(name, _)| name).chain(unjudged)
}

/// An expected field that did not pass.
pub(crate) struct Failure {
    pub(crate) status: Status,
    pub(crate) text: String,
}

impl Failure {
    fn differs(text: String) -> Failure {
        let status = Status::Differs;
        Failure { status, text }
    }

    fn unless_equal<T: PartialEq + std::fmt::Display>(expected: T, found: T) -> Option<Failure> {
        (expected != found).then(|| {
            let (expected, found) = (brief(expected, 200), brief(found, 200));
            Failure::differs(format!("expected {expected}, found {found}"))
        })
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Failure {
            status: error.status(),
            text: error.to_string(),
        }
    }
}

/// Solves `instance` and judges every expected field that it carries. No failures means a pass.
pub(crate) fn compare(instance: &Instance<'_>, job: &Job<'_>) -> Result<Vec<Failure>> {
    let game = &*instance.game()?;
    let carried = |&(name, test)| Some((name, test, instance.fields().raw(name)?));
    let expected: Vec<_> = TESTS.iter().filter_map(carried).collect();
    if expected.is_empty() {
        return Err(Error::input(
            "the line expects nothing: give it a field such as \"outcome\"",
        ));
    }
    let questions = Questions {
        value: expected
            .iter()
            .any(|(name, ..)| ["nimber", "value"].contains(name)),
        ..Questions::default()
    };
    let mut solved = answer::solve(game, questions, job)?;
    let as_value = |nimber| Some((Values::new(), value::Value::from_nimber(nimber).ok()?));
    let mut judge = Judge {
        game,
        job,
        value: (solved.value.take()).or_else(|| solved.nimber.and_then(as_value)),
        answer: answer::object(game, questions, solved, None),
    };
    let failure = |(name, test, value)| {
        let result = judge.test(name, test, value);
        let Failure { status, text } = result.unwrap_or_else(|error| Some(error.into()))?;
        let text = format!("{name}: {text}");
        Some(Failure { status, text })
    };
    Ok(expected.into_iter().filter_map(failure).collect())
}

impl From<ParseValueError> for Error {
    fn from(error: ParseValueError) -> Self {
        match error {
            ParseValueError::Unknown(limit) => limit.into(),
            other => Error::input(other),
        }
    }
}

struct Judge<'a> {
    game: &'a dyn Game,
    job: &'a Job<'a>,
    value: Option<(Values, value::Value)>,
    answer: Object,
}

impl Judge<'_> {
    fn test(&mut self, name: &str, test: Test, expected: &Value) -> Result<Option<Failure>> {
        match (test, self.answer.get(name)) {
            (Test::Move(side), _) => self.winning_move(self.mover(name, side)?, expected),
            (Test::Moves(side), _) => self.winning_moves(self.mover(name, side)?, expected),
            (Test::Line(side), _) => self.line(self.mover(name, side)?, expected),
            (Test::Nimber, _) if !has_nimber(self.game) => {
                Err(qcg_core::SolveError::NoNimber.into())
            }
            (Test::Value, _) => self.value(expected),
            (_, None) => Ok(Some(Failure {
                status: Status::Unknown,
                text: "it is not computed for this game".to_owned(),
            })),
            (Test::Outcome, Some(found)) => {
                Ok(Failure::unless_equal(outcome(expected)?, outcome(found)?))
            }
            (Test::Nimber, Some(found)) => Ok(Failure::unless_equal(
                u64::from_json(expected)?,
                u64::from_json(found)?,
            )),
            (Test::Winner, Some(found)) => Ok(Failure::unless_equal(
                self.player_name(expected)?,
                self.player_name(found)?,
            )),
        }
    }

    fn value(&mut self, expected: &Value) -> Result<Option<Failure>> {
        let Some((values, found)) = &mut self.value else {
            return Err(match self.game.is_misere() {
                true => Error::input("misère games have no canonical form"),
                false => qcg_core::Limit::Size.into(),
            });
        };
        let text = match expected {
            Value::Number(number) => &number.to_string(),
            other => <&str>::from_json(other)?,
        };
        let differs = values.parse(text, self.job.meter())? != *found;
        let [text, found] = [brief(text, 200), brief(values.display(*found), 200)];
        Ok(differs.then(|| Failure::differs(format!("expected {text}, found {found}"))))
    }

    /// The name that `value` spells. JSON's `true` and `false` count as their own text.
    fn player_name(&self, value: &Value) -> Result<&'static str> {
        let text = (value.as_str()).map_or_else(|| value.to_string(), str::to_owned);
        let names = self.game.winner_names().unwrap_or_default();
        let spelt = |name: &&str| name.eq_ignore_ascii_case(text.trim());
        (names.into_iter().find(spelt))
            .ok_or_else(|| json::expected(format!("{:?} or {:?}", names[0], names[1]), value))
    }

    fn mover(&self, name: &str, side: Option<Player>) -> Result<Player> {
        side.or(self.game.is_impartial().then_some(Player::Left))
            .ok_or_else(|| {
                Error::Input(format!(
                    "the game is partizan: use left_{name} or right_{name}"
                ))
            })
    }

    fn winner(&self, game: &dyn Game, first: Player) -> Result<Player> {
        Ok(game.solve(Query::new(), self.job)?.outcome.winner(first))
    }

    /// Plays an expected move. A well-formed move that is refused is a difference.
    fn play(&self, game: &mut dyn Game, player: Player, chosen: &Value) -> Result<Option<Failure>> {
        game.normalize_move(chosen)?;
        let played = game.play(player, chosen, self.job.meter());
        match played.and_then(|()| game.study(Study::Moves, self.job).map(drop)) {
            Err(Error::Input(refusal)) => Ok(Some(Failure::differs(refusal))),
            other => other.map(|()| None),
        }
    }

    fn winning_move(&self, player: Player, chosen: &Value) -> Result<Option<Failure>> {
        let mut game = self.game.fork();
        if let Some(refused) = self.play(&mut *game, player, chosen)? {
            return Ok(Some(refused));
        }
        let loses = self.winner(&*game, player.opponent())? != player;
        Ok(loses.then(|| Failure::differs(format!("{chosen} does not win"))))
    }

    fn winning_moves(&self, player: Player, expected: &Value) -> Result<Option<Failure>> {
        let expected = json::list(expected, |each| self.game.normalize_move(each))?;
        let solved = self.game.solve(Query::new().all_moves(), self.job)?;
        let [expected, found] = [&expected, &solved.winning_moves[player.index()]]
            .map(|moves| moves.iter().map(Value::to_string).collect::<BTreeSet<_>>());
        let wrong = expected
            .difference(&found)
            .map(|each| format!("{each} does not win"));
        let missing = found
            .difference(&expected)
            .map(|each| format!("{each} wins too"));
        Ok(wrong.chain(missing).next().map(Failure::differs))
    }

    fn line(&self, first: Player, expected: &Value) -> Result<Option<Failure>> {
        let moves = json::list(expected, |each| self.game.normalize_move(each))?;
        let winner = self.winner(self.game, first)?;
        let (mut game, mut player) = (self.game.fork(), first);
        for (index, chosen) in moves.iter().enumerate() {
            if let Some(refused) = self.play(&mut *game, player, chosen)? {
                return Ok(Some(refused));
            }
            if player == winner && self.winner(&*game, player.opponent())? != winner {
                return Ok(Some(Failure::differs(format!(
                    "item {index} throws the win away"
                ))));
            }
            player = player.opponent();
        }
        let unfinished = game.can_move(player, self.job.meter())?;
        Ok(unfinished.then(|| Failure::differs("it stops before the game is over".to_owned())))
    }
}

fn outcome(value: &Value) -> Result<Outcome> {
    <&str>::from_json(value)?.parse().map_err(Error::input)
}
