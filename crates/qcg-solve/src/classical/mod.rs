//! Classical normal play, split into components.
//!
//! Splitting finds the whole value of every component, while a search for the outcome stops at the
//! first winning move. Either can be faster by any factor. So for an outcome each gets a short try,
//! and then the search takes over, unless the start is already a sum of large parts.

mod board;
mod evaluator;
mod fold;
mod heaps;
pub(crate) mod octal;
mod positions;
mod shape;
mod sites;

use qcg_core::{Limit, Meter, Nimber, Ruleset, value::Values};

use self::{evaluator::Evaluated, heaps::Sequence};
pub(crate) use self::{
    evaluator::Evaluator,
    heaps::{nim_moves, subtraction_period},
};
use crate::{
    Query, Solution,
    memoised::Memo,
    oracle::{Halt, Mode, Oracle},
    question::Question,
    root::{Root, refuse_oversized},
};

/// Placement games with at most this many sites are not worth setting up for.
const FEW_SITES: usize = 10;
/// The states that the search for an outcome gets before splitting is tried.
const FIRST_TRY: u64 = 1 << 15;
/// The work that splitting then gets: a few tenths of a second.
const SECOND_TRY: usize = 1 << 26;
/// A start with this many different parts is split however long it takes.
const MANY_PARTS: usize = 3;

/// What is kept between questions about a game with positions `P`.
pub(crate) struct Splits<P> {
    heaps: Sequence,
    rows: octal::Rows,
    evaluated: Option<Box<Evaluated<P>>>,
    /// A position whose outcome a try has not found, so that asking again does not repeat the try.
    tried: Option<(P, Try)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Try {
    Search,
    Split,
}

impl<P> Splits<P> {
    pub(crate) fn new() -> Self {
        Splits {
            heaps: Sequence::default(),
            rows: octal::Rows::default(),
            evaluated: None,
            tried: None,
        }
    }

    /// The tables that hold no position, and so do not depend on the game's types.
    pub(crate) fn without_positions<Q>(self) -> Splits<Q> {
        Splits {
            heaps: self.heaps,
            rows: self.rows,
            evaluated: self
                .evaluated
                .map(|kept| Box::new(kept.without_positions())),
            tried: None,
        }
    }

    /// A move that leaves the nimber `target`, if the game is octal and has too many moves to try.
    pub(crate) fn octal_move<R: Ruleset>(
        &mut self,
        question: &Question<'_, R>,
        target: u64,
    ) -> Result<Option<R::Move>, Limit> {
        octal::move_to(question, &mut self.rows, target)
    }

    /// The evaluator for the play from the position of `question`.
    pub(crate) fn evaluator<'a, R: Ruleset<Position = P>>(
        &'a mut self,
        question: &Question<'a, R>,
        values: &'a mut Values,
    ) -> Evaluator<'a, R> {
        let kept = self
            .evaluated
            .get_or_insert_with(|| Box::new(Evaluated::new()));
        Evaluator::new(question, kept, values)
    }

    /// The answer, unless the game does not split or the search in `memo` should take over.
    pub(crate) fn try_answer<R: Ruleset<Position = P>>(
        &mut self,
        question: &Question<'_, R>,
        memo: &mut Memo<P, R::Move>,
        values: &mut Values,
    ) -> Option<Result<Solution<R::Move>, Halt>>
    where
        P: Clone + Eq,
    {
        let (position, hints) = (question.position, question.game.hints());
        if question.mode == Mode::Misere {
            return None;
        }
        if let Some(hint) = hints.heap_game() {
            return Some(heaps::answer(question, hint, &mut self.heaps));
        }
        if let Some(hint) = hints.octal_game() {
            return Some(octal::answer(question, hint, &mut self.rows));
        }
        match hints.placement() {
            Some(placement) if placement.sites() <= FEW_SITES => return None,
            None if hints.components().is_none() => return None,
            _ => {}
        }
        if question.mode == Mode::Nimber {
            return self.split(question, values, None);
        }
        let tried = self.tried.as_ref().filter(|tried| tried.0 == *position);
        match tried.map(|tried| tried.1) {
            Some(Try::Split) => return None,
            Some(Try::Search) => {}
            None => {
                if self.evaluated.is_some()
                    && let Some(known) = self.split(question, values, Some(Bound::Always(0)))
                {
                    return Some(known);
                }
                if let Some(answer) = search_briefly(question, memo) {
                    return Some(answer);
                }
            }
        }
        let answer = self.split(question, values, Some(Bound::IfFewParts(SECOND_TRY)));
        self.tried = match answer {
            Some(Ok(_)) => None,
            Some(Err(_)) => Some((position.clone(), Try::Search)),
            None => Some((position.clone(), Try::Split)),
        };
        answer
    }

    /// The answer from the values of the components, unless that takes more work than `bound`.
    fn split<R: Ruleset<Position = P>>(
        &mut self,
        question: &Question<'_, R>,
        values: &mut Values,
        bound: Option<Bound>,
    ) -> Option<Result<Solution<R::Move>, Halt>> {
        let (game, position) = (question.game, question.position);
        let mut evaluator = self.evaluator(question, values);
        let mut split = || {
            refuse_oversized(game, position, question.meter)?;
            let Some(parts) = evaluator.distinct_parts()? else {
                return Ok(None);
            };
            let allowance = match bound {
                Some(Bound::Always(work)) => Some(work),
                Some(Bound::IfFewParts(work)) => (parts < MANY_PARTS).then_some(work),
                None => None,
            };
            let value = evaluator.evaluate_within(position, allowance)?;
            let nimber = value.as_nimber().filter(|_| game.is_impartial());
            answer_with(question, &mut evaluator, nimber).map(Some)
        };
        match split() {
            // Values also need numbers to be small and play out of turn to end. The search does not.
            Err(_) if question.meter.status().is_ok() => None,
            answer => answer.transpose(),
        }
    }
}

/// When the work of splitting is bounded, and by how much.
#[derive(Clone, Copy)]
enum Bound {
    Always(usize),
    IfFewParts(usize),
}

/// The general search's answer, if it comes quickly.
fn search_briefly<R: Ruleset>(
    question: &Question<'_, R>,
    memo: &mut Memo<R::Position, R::Move>,
) -> Option<Result<Solution<R::Move>, Halt>> {
    let (solver, meter) = (&question.solver.clone().threads(1), question.meter);
    let brief = &Meter::new(&solver.limits.clone().states(FIRST_TRY));
    let answer = memo.answer(&Question {
        solver,
        meter: brief,
        ..*question
    });
    let counted = (0..brief.stats().states()).try_for_each(|_| meter.count_state());
    match answer {
        Err(Halt::Limit(Limit::States)) => None,
        // The search that follows finds the fault again, and keeps the evidence.
        Err(Halt::Limit(Limit::Broken)) => None,
        Err(halt) => Some(Err(halt)),
        Ok(solution) => Some(counted.map_err(Halt::from).map(|()| Solution {
            stats: meter.stats(),
            ..solution
        })),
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
    if query.moves_wanted() > 0 || query.line {
        refuse_oversized(question.game, question.position, question.meter)?;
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
