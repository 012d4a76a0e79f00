//! The memoised search: the fast engine where it applies, and the literal one elsewhere.

use qcg_core::{Player, Ruleset};

use crate::{
    Engine, Solution,
    fast::{Ask, Plans, Request},
    literal::Literal,
    oracle::{Halt, Mode, Oracle},
    question::Question,
    root::{Root, refuse_oversized},
};

/// The tables of both engines, in one [`Mode`], for a game with positions `P` and moves `M`.
pub(crate) struct Memo<P, M> {
    pub(crate) mode: Mode,
    pub(crate) plans: Plans<P, M>,
    literal: Option<Box<Literal<P>>>,
}

impl<P, M> Memo<P, M> {
    pub(crate) fn new(mode: Mode) -> Self {
        Memo {
            mode,
            plans: Plans::new(),
            literal: None,
        }
    }

    /// The tables that hold no position, and so do not depend on the game's types.
    pub(crate) fn without_positions<Q, N>(self) -> Memo<Q, N> {
        Memo {
            plans: self.plans.without_positions(),
            ..Memo::new(self.mode)
        }
    }

    pub(crate) fn answer<R: Ruleset<Position = P, Move = M>>(
        &mut self,
        question: &Question<'_, R>,
    ) -> Result<Solution<M>, Halt> {
        self.search(question, |root| {
            root.answer(question.position, question.query)
        })
    }

    /// Lets `ask` search the play from the position of `question`.
    pub(crate) fn search<R: Ruleset<Position = P, Move = M>, T>(
        &mut self,
        question: &Question<'_, R>,
        ask: impl FnOnce(&mut Root<'_, R>) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let (game, mode, meter) = (question.game, self.mode, question.meter);
        refuse_oversized(game, question.position, meter)?;
        let request = Request {
            start: question.position,
            later: question.later,
            mode,
            tuning: &question.solver.tuning,
            meter,
            ask: Ask::Value,
            has_planned: false,
        };
        let oracle = &mut Searching {
            game,
            memo: self,
            request,
            uses_hints: question.solver.engine != Engine::Literal,
            has_asked: false,
            name: "literal",
        };
        ask(&mut Root {
            game,
            mode,
            meter,
            oracle,
        })
    }
}

struct Searching<'a, R: Ruleset> {
    game: &'a R,
    memo: &'a mut Memo<R::Position, R::Move>,
    request: Request<'a, R::Position>,
    uses_hints: bool,
    /// Whether the plan for this question has been made, for prospects.
    has_asked: bool,
    /// The method that the fast engine used last.
    name: &'static str,
}

impl<R: Ruleset> Oracle<R::Position> for Searching<'_, R> {
    fn value(&mut self, position: &R::Position, player: Player) -> Result<u32, Halt> {
        let (game, memo, request) = (self.game, &mut *self.memo, &mut self.request);
        if self.uses_hints
            && let Some(found) = memo.plans.value(game, position, player, request)
        {
            let (value, name) = found?;
            self.name = name;
            return Ok(value);
        }
        let literal = (memo.literal).get_or_insert_with(|| Box::new(Literal::new(request.mode)));
        literal.value(game, position, player, request.meter)
    }

    fn has_value(
        &mut self,
        position: &R::Position,
        player: Player,
        value: u32,
        searches: bool,
    ) -> Result<bool, Halt> {
        if !searches && !self.uses_hints {
            return Ok(false);
        }
        self.request.ask = if searches {
            Ask::Is(value)
        } else {
            Ask::IsKnown(value)
        };
        let found = self.value(position, player);
        self.request.ask = Ask::Value;
        Ok(found? == value)
    }

    fn prospect(&mut self, position: &R::Position, player: Player) -> Result<u32, Halt> {
        if self.request.mode != Mode::Normal || self.game.is_impartial() {
            return Ok(0);
        }
        // Asking makes the plan.
        if !std::mem::replace(&mut self.has_asked, true) {
            self.has_value(position, player, 0, false)?;
        }
        Ok((self.memo.plans.prospect(self.game, position, player)).unwrap_or(0))
    }

    fn name(&self) -> &'static str {
        self.name
    }
}
