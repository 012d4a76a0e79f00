//! Classical normal play, split into components.
//!
//! Splitting finds the whole value of every component, while a search for the outcome stops at the
//! first winning move. Either can be faster by any factor. So for an outcome each gets a short try,
//! and then the search takes over, unless the start is already a sum of large parts.

pub(crate) mod board;
pub(crate) mod fold;
mod heaps;
pub(crate) mod positions;
mod shape;
mod sites;

use std::slice;

use qcg_core::{
    Limit, Meter, Nimber, Player, Ruleset, SolveError,
    value::{Value, Values},
};

use self::{
    fold::{Fold, Parts},
    positions::Positions,
};
use crate::{
    Query, Solution,
    oracle::{Halt, Mode, Oracle},
    root::{Root, refuse_oversized},
    solver::Question,
};

/// Placement games with at most this many sites are not worth setting up for.
const FEW_SITES: usize = 10;
/// The states that the search for an outcome gets before splitting is tried.
const FIRST_TRY: u64 = 1 << 15;
/// The work that splitting then gets: a few tenths of a second.
const SECOND_TRY: usize = 1 << 26;
/// A start with this many different parts is split however long it takes.
const MANY_PARTS: usize = 3;

pub(crate) fn try_answer<R: Ruleset>(
    question: &Question<'_, R>,
) -> Option<Result<Solution<R::Move>, SolveError>> {
    let (game, meter, hints) = (question.game, question.meter, question.game.hints());
    if question.mode == Mode::Misere {
        return None;
    }
    if let Some(hint) = hints.heap_game() {
        return Some(heaps::answer(question, hint).map_err(|halt| halt.into_error(meter)));
    }
    match hints.placement() {
        Some(placement) if placement.sites() <= FEW_SITES => return None,
        None if hints.components().is_none() => return None,
        _ => {}
    }
    if question.mode == Mode::Normal
        && let Some(answer) = search_briefly(question)
    {
        return Some(answer);
    }
    let values = &mut Values::new();
    let mut split = || {
        refuse_oversized(game, question.position)?;
        let Some(mut evaluator) = Evaluator::split(game, question.position, values, meter)? else {
            return Ok(None);
        };
        if question.mode == Mode::Normal && evaluator.distinct(question.position)? < MANY_PARTS {
            evaluator.fold.allowance = SECOND_TRY;
        }
        let value = evaluator.evaluate(question.position)?;
        evaluator.fold.allowance = usize::MAX;
        let nimber = value.as_nimber().filter(|_| game.is_impartial());
        answer_with(question, &mut evaluator, nimber).map(Some)
    };
    match split() {
        // Values also need numbers to be small and play out of turn to end. The search does not.
        Err(_) if meter.status().is_ok() => None,
        answer => answer.map_err(|halt| halt.into_error(meter)).transpose(),
    }
}

/// The general search's answer, if it comes quickly.
fn search_briefly<R: Ruleset>(
    question: &Question<'_, R>,
) -> Option<Result<Solution<R::Move>, SolveError>> {
    let (solver, meter) = (question.solver.clone().threads(1), question.meter);
    let brief = &Meter::new(&solver.limits.clone().states(FIRST_TRY));
    let starts = slice::from_ref(question.position);
    let answer = solver.search(question.game, starts, question.mode, brief, |root| {
        root.answer(question.position, question.query)
    });
    if let Err(limit) = (0..brief.stats().states()).try_for_each(|_| meter.count_state()) {
        return Some(Err(meter.unknown(limit)));
    }
    match answer {
        Err(SolveError::Unknown {
            limit: Limit::States,
            ..
        }) => None,
        answer => Some(answer),
    }
}

/// Finds the moves that `question` asks for, from an oracle that tells only wins from losses.
pub(crate) fn answer_with<R: Ruleset>(
    question: &Question<'_, R>,
    oracle: &mut dyn Oracle<R::Position>,
    nimber: Option<Nimber>,
) -> Result<Solution<R::Move>, Halt> {
    let lost = nimber == Some(Nimber::new(0));
    let query = Query {
        nimber: false,
        winning_move: question.query.winning_move && !lost,
        all_moves: question.query.all_moves && !lost,
        ..question.query
    };
    if query != Query::new() {
        refuse_oversized(question.game, question.position)?;
    }
    let mut root = Root {
        game: question.game,
        mode: Mode::Normal,
        meter: question.meter,
        oracle,
    };
    let mut solution = root.answer(question.position, query)?;
    solution.nimber = nimber.filter(|_| question.query.nimber);
    Ok(solution)
}

/// Finds the values of the positions `P` of one game.
pub(crate) struct Evaluator<'a, P> {
    parts: Box<dyn Parts<P> + 'a>,
    fold: Fold<'a>,
    name: &'static str,
}

impl<'a, P> Evaluator<'a, P> {
    pub(crate) fn new(parts: Box<dyn Parts<P> + 'a>, fold: Fold<'a>, name: &'static str) -> Self {
        Evaluator { parts, fold, name }
    }

    /// The evaluator for the play from `start`, if `game` says how to split it.
    pub(crate) fn split<R: Ruleset<Position = P>>(
        game: &'a R,
        start: &P,
        values: &'a mut Values,
        meter: &'a Meter,
    ) -> Result<Option<Self>, Limit> {
        let fold = Fold::new(values, game.is_impartial(), meter);
        Ok(parts(game, start, meter)?.map(|parts| Evaluator::new(parts, fold, "components")))
    }

    pub(crate) fn evaluate(&mut self, position: &P) -> Result<Value, Halt> {
        let mut terms = Vec::new();
        if !self.parts.terms(position, &mut terms)? {
            return Err(Limit::Size.into());
        }
        self.fold.sum(&mut *self.parts, terms)
    }

    pub(crate) fn values(&mut self) -> &mut Values {
        self.fold.values
    }

    /// The number of different parts of `position`.
    fn distinct(&mut self, position: &P) -> Result<usize, Limit> {
        let mut terms = Vec::new();
        self.parts.terms(position, &mut terms)?;
        terms.sort_unstable();
        terms.dedup();
        Ok(terms.len())
    }
}

/// The components of the play from `start`, if `game` says how to find them.
pub(crate) fn parts<'a, R: Ruleset>(
    game: &'a R,
    start: &R::Position,
    meter: &'a Meter,
) -> Result<Option<Box<dyn Parts<R::Position> + 'a>>, Limit> {
    let hints = game.hints();
    if let Some(placement) = hints.placement()
        && let Some(parts) = sites::parts(placement, start, meter)?
    {
        return Ok(Some(parts));
    }
    Ok((hints.components()).map(|_| Box::new(Positions::new(game, true, meter)) as _))
}

impl<P> Oracle<P> for Evaluator<'_, P> {
    fn value(&mut self, position: &P, player: Player) -> Result<u32, Halt> {
        let value = self.evaluate(position)?;
        let winner = self.fold.values.outcome(value).winner(player);
        Ok(u32::from(winner == player))
    }

    fn name(&self) -> &'static str {
        self.name
    }
}
