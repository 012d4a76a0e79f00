//! A game whose moves are written in the user's terms: a graph's names, or a formula's numbers.
//!
//! A family reads and writes labels in its plain numbering. [`Renamed`] translates at the edge, so
//! that no family has to.

use std::rc::Rc;

use qcg_core::{Meter, Player};
use qcg_solve::{
    Query,
    agent::{Agent, Basis},
};
use serde_json::Value;

use super::{json, text::parse_move};
use crate::{
    error::{Error, Result},
    game::{Game, Solved, View, study::Study},
    output::brief,
    search::Job,
};

/// The translation between the user's labels and a family's.
pub(super) trait Renaming {
    fn inward(&self, label: &Value) -> Result<Value>;

    fn outward(&self, label: &Value) -> Value;

    /// A move of `game` that is in the user's terms, for a person.
    fn show_move(&self, game: &dyn Game, chosen: &Value) -> Result<String>;

    /// The user's text for the vertex or variable `number`.
    fn show_number(&self, number: usize) -> Option<String>;
}

/// The words after which the games write a vertex or a variable.
const LEADS: &[&str] = &["vertex", "at", "on", "variable", "literal"];

/// A game's `text` about a position or a refusal, with the user's terms for each number that is in
/// a set or follows one of [`LEADS`].
pub(super) fn reword(text: &str, renaming: &dyn Renaming) -> String {
    let (mut worded, mut rest, mut in_set) = (String::new(), text, false);
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let (before, number) = rest.split_at(start);
        rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = &number[..number.len() - rest.len()];
        in_set = (before.rfind(['{', '}'])).map_or(in_set, |at| before[at..].starts_with('{'));
        let mut words = before.rsplit([' ', '⟨', '(', '¬']);
        let led = match words.next() {
            Some("" | "-") => words.next().is_some_and(|word| LEADS.contains(&word)),
            sign => sign == Some("x"),
        };
        worded.push_str(before);
        match number.parse().ok().and_then(|at| renaming.show_number(at)) {
            // The text may have been cut in the middle of a number.
            _ if rest.starts_with('…') => {}
            Some(own) if in_set || led => worded.push_str(&own),
            _ => worded.push_str(number),
        }
    }
    worded + rest
}

pub(super) struct Renamed {
    game: Box<dyn Game>,
    renaming: Rc<dyn Renaming>,
}

impl Renamed {
    pub(super) fn wrap(game: Box<dyn Game>, renaming: impl Renaming + 'static) -> Box<dyn Game> {
        let renaming = Rc::new(renaming);
        Box::new(Renamed { game, renaming })
    }

    fn inward(&self, chosen: &Value) -> Result<Value> {
        if !chosen.is_array() {
            return Err(json::expected("a move, which is a list of labels", chosen));
        }
        json::list(chosen, |label| self.renaming.inward(label)).map(Value::Array)
    }

    fn outward(&self, chosen: &Value) -> Value {
        let labels = chosen.as_array().into_iter().flatten();
        labels.map(|label| self.renaming.outward(label)).collect()
    }

    fn translated(&self, result: Result<Solved>) -> Result<Solved> {
        let mut solved = result.map_err(|error| self.reworded(error))?;
        let lists = solved.winning_moves.iter_mut().chain(&mut solved.lines);
        for chosen in lists.flatten() {
            *chosen = self.outward(chosen);
        }
        Ok(solved)
    }

    /// The error in the user's terms, if it is the refusal of a move. Any call can give one, since a
    /// move may be judged long after it was played.
    fn reworded(&self, error: Error) -> Error {
        let Error::Input(message) = &error else {
            return error;
        };
        let Some((head, reason)) = message.split_once(" is refused: ") else {
            return error;
        };
        let (whose, shown) = head.split_once("move ").unwrap_or_default();
        let chosen = parse_move(shown).map(|chosen| self.outward(&chosen));
        // A very long move was cut short, and cannot be read back.
        let shown = chosen.and_then(|chosen| self.show_move(&chosen));
        let shown = brief(shown.unwrap_or_else(|_| "⟨…⟩".into()), 100);
        let reason = reword(reason, &*self.renaming);
        Error::Input(format!("{whose}move {shown} is refused: {reason}"))
    }
}

impl Game for Renamed {
    fn is_impartial(&self) -> bool {
        self.game.is_impartial()
    }

    fn is_misere(&self) -> bool {
        self.game.is_misere()
    }

    fn turn(&self) -> Player {
        self.game.turn()
    }

    fn winner_names(&self) -> Option<[&'static str; 2]> {
        self.game.winner_names()
    }

    fn fork(&self) -> Box<dyn Game> {
        let (game, renaming) = (self.game.fork(), Rc::clone(&self.renaming));
        Box::new(Renamed { game, renaming })
    }

    fn show_position(&self) -> String {
        reword(&self.game.show_position(), &*self.renaming)
    }

    fn show_move(&self, chosen: &Value) -> Result<String> {
        self.renaming
            .show_move(&*self.game, &self.normalize_move(chosen)?)
    }

    fn normalize_move(&self, chosen: &Value) -> Result<Value> {
        Ok(self.outward(&self.game.normalize_move(&self.inward(chosen)?)?))
    }

    fn view(&self, most: usize, meter: &Meter) -> Result<View> {
        let mut view = (self.game.view(most, meter)).map_err(|error| self.reworded(error))?;
        for picture in &mut view.pictures {
            picture.rename(
                |label| self.renaming.outward(label),
                |text| reword(text, &*self.renaming),
            );
        }
        Ok(view)
    }

    fn identity(&self, meter: &Meter) -> Result<String> {
        (self.game.identity(meter)).map_err(|error| self.reworded(error))
    }

    fn moves(&self, player: Player, most: usize, meter: &Meter) -> Result<Vec<Value>> {
        let moves = (self.game.moves(player, most, meter)).map_err(|error| self.reworded(error))?;
        Ok(moves.iter().map(|chosen| self.outward(chosen)).collect())
    }

    fn choose(&self, agent: &Agent, meter: &Meter) -> Result<Option<(Value, Basis)>> {
        let choice = (self.game.choose(agent, meter)).map_err(|error| self.reworded(error))?;
        Ok(choice.map(|(chosen, basis)| (self.outward(&chosen), basis)))
    }

    fn play(&mut self, player: Player, chosen: &Value, meter: &Meter) -> Result<()> {
        let played = self.game.play(player, &self.inward(chosen)?, meter);
        played.map_err(|error| self.reworded(error))
    }

    fn solve(&self, query: Query, job: &Job<'_>) -> Result<Solved> {
        self.translated(self.game.solve(query, job))
    }

    fn study(&self, study: Study, job: &Job<'_>) -> Result<Solved> {
        self.translated(self.game.study(study, job))
    }
}
