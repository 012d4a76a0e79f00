//! Sends each question about one game to the best engine, and holds the tables that they fill.

use qcg_core::{
    Meter, Nimber, Player, Ruleset, SolveError,
    value::{Value, Values},
};

use crate::{
    Engine, Query, Solution, Solver,
    classical::{self, Splits},
    fast::{FormFinder, Forms},
    glance::look_over,
    matching,
    memoised::Memo,
    oracle::{Halt, Mode, Oracle},
    polyspace,
    question::{Question, mode},
    root::refuse_oversized,
    sum::Parts,
};

/// What one call from outside works with.
pub(crate) struct Call<'a> {
    pub(crate) solver: &'a Solver,
    pub(crate) meter: &'a Meter,
    /// The tables hold values of this store, so all calls on one set of tables give the same one.
    pub(crate) values: &'a mut Values,
}

impl<'a> Call<'a> {
    pub(crate) fn new(solver: &'a Solver, meter: &'a Meter, values: &'a mut Values) -> Self {
        Call {
            solver,
            meter,
            values,
        }
    }

    /// `query` about a game under normal play.
    pub(crate) fn question<'q, R: Ruleset>(
        &self,
        game: &'q R,
        position: &'q R::Position,
        query: Query,
    ) -> Question<'q, R>
    where
        'a: 'q,
    {
        Question {
            solver: self.solver,
            game,
            position,
            later: &[],
            query,
            mode: if query.nimber {
                Mode::Nimber
            } else {
                Mode::Normal
            },
            meter: self.meter,
        }
    }
}

/// All that is known about a game with positions `P` and moves `M`. It borrows nothing.
pub(crate) struct Tables<P, M> {
    outcomes: Memo<P, M>,
    nimbers: Memo<P, M>,
    splits: Splits<P>,
    forms: Forms<P, M>,
    /// For a sum, the tables of each part between calls. The types of a part have no name outside
    /// a visit, so these hold none of its positions.
    parts: Vec<Tables<(), ()>>,
}

impl<P, M> Tables<P, M> {
    pub(crate) fn new<R: Ruleset<Position = P>>(game: &R) -> Self {
        let play = if game.is_misere() {
            Mode::Misere
        } else {
            Mode::Normal
        };
        Tables {
            outcomes: Memo::new(play),
            nimbers: Memo::new(Mode::Nimber),
            splits: Splits::new(),
            forms: Forms::new(),
            parts: Vec::new(),
        }
    }

    /// The tables of outcomes and of nimbers.
    pub(crate) fn memos(&mut self) -> [&mut Memo<P, M>; 2] {
        [&mut self.outcomes, &mut self.nimbers]
    }

    /// The tables that hold no position, and so do not depend on the game's types.
    pub(crate) fn without_positions<Q, N>(self) -> Tables<Q, N> {
        Tables {
            outcomes: self.outcomes.without_positions(),
            nimbers: self.nimbers.without_positions(),
            splits: self.splits.without_positions(),
            forms: Forms::new(),
            parts: self.parts,
        }
    }
}

/// A game together with its tables.
pub(crate) struct Session<'g, R: Ruleset> {
    game: &'g R,
    tables: Tables<R::Position, R::Move>,
    /// The parts, if the game is a sum under normal play.
    parts: Option<Parts<'g, R::Position, R::Move>>,
}

impl<'g, R: Ruleset> Session<'g, R> {
    pub(crate) fn new(game: &'g R) -> Self {
        Session::resume(game, Tables::new(game))
    }

    pub(crate) fn resume(game: &'g R, mut tables: Tables<R::Position, R::Move>) -> Self {
        let parts = Parts::of(game, std::mem::take(&mut tables.parts));
        Session {
            game,
            tables,
            parts,
        }
    }

    pub(crate) fn into_tables(self) -> Tables<R::Position, R::Move> {
        Tables {
            parts: self.parts.map_or_else(Vec::new, Parts::into_tables),
            ..self.tables
        }
    }

    pub(crate) fn is_sum(&self) -> bool {
        self.parts.is_some()
    }

    pub(crate) fn game(&self) -> &'g R {
        self.game
    }

    /// Answers `query` with the engine that the solver names.
    pub(crate) fn solve(
        &mut self,
        call: &mut Call<'_>,
        position: &R::Position,
        later: &[R::Position],
        query: Query,
    ) -> Result<Solution<R::Move>, SolveError> {
        let question = &Question {
            later,
            mode: mode(self.game, query)?,
            ..call.question(self.game, position, query)
        };
        look_over(self.game, position, call.meter).map_err(|limit| call.meter.unknown(limit))?;
        let answer = match call.solver.engine {
            Engine::Auto => self.best(call, question),
            Engine::Literal => self.memo(question.mode).answer(question),
            Engine::Polyspace => return polyspace::answer(question),
            Engine::Matching => return matching::answer(question),
            #[cfg(feature = "grover")]
            Engine::Grover => return crate::grover::answer(question),
            #[cfg(not(feature = "grover"))]
            Engine::Grover => {
                let reason = "this program was built without the feature `grover`";
                return Err(SolveError::unsupported("grover", reason));
            }
        };
        answer.map_err(|halt| halt.into_error(call.meter))
    }

    pub(crate) fn memo(&mut self, mode: Mode) -> &mut Memo<R::Position, R::Move> {
        match mode {
            Mode::Nimber => &mut self.tables.nimbers,
            Mode::Normal | Mode::Misere => &mut self.tables.outcomes,
        }
    }

    /// The answer of the fastest sound engine.
    pub(crate) fn best(
        &mut self,
        call: &mut Call<'_>,
        question: &Question<'_, R>,
    ) -> Result<Solution<R::Move>, Halt> {
        if let Some(parts) = &mut self.parts {
            return parts.answer(call, question);
        }
        if let Some(answer) = matching::try_answer(question) {
            return Ok(answer?);
        }
        let Tables {
            splits, outcomes, ..
        } = &mut self.tables;
        (splits.try_answer(question, outcomes, call.values))
            .unwrap_or_else(|| self.memo(question.mode).answer(question))
    }

    /// The nimber of a position of an impartial game under normal play.
    pub(crate) fn nimber(
        &mut self,
        call: &mut Call<'_>,
        position: &R::Position,
    ) -> Result<Nimber, Halt> {
        let question = call.question(self.game, position, Query::new().nimber());
        let nimber = self.best(call, &question)?.nimber;
        Ok(nimber.expect("every engine gives the nimber when it is asked for"))
    }

    /// Up to `wanted` moves that leave the nimber `target`.
    pub(crate) fn moves_to(
        &mut self,
        call: &mut Call<'_>,
        position: &R::Position,
        target: u64,
        wanted: usize,
    ) -> Result<Vec<R::Move>, Halt> {
        if let Some(parts) = &mut self.parts {
            return parts.moves_to(call, position, target, wanted);
        }
        let query = match wanted {
            1 => Query::new().winning_move(),
            _ => Query::new().all_moves(),
        };
        let question = &call.question(self.game, position, query);
        if let Some(moves) = classical::nim_moves(question, target, wanted)? {
            return Ok(moves);
        }
        if wanted == 1
            && let Some(chosen) = self.tables.splits.octal_move(question, target)?
        {
            return Ok(vec![chosen]);
        }
        let oracle = &mut Target {
            session: self,
            call,
            target,
        };
        let [moves, _] = classical::answer_with(question, oracle, None)?.winning_moves;
        Ok(moves)
    }

    /// The canonical form of a position under normal play.
    pub(crate) fn value(
        &mut self,
        call: &mut Call<'_>,
        position: &R::Position,
    ) -> Result<Value, Halt> {
        if self.game.is_impartial() {
            return Ok(Value::from_nimber(self.nimber(call, position)?)?);
        }
        if let Some(parts) = &mut self.parts {
            return parts.value(call, position);
        }
        refuse_oversized(self.game, position, call.meter)?;
        if let Some(mut finder) = self.form_finder(call)
            && let Some(value) = finder.form(position)?
        {
            return Ok(value);
        }
        let question = &call.question(self.game, position, Query::new());
        (self.tables.splits.evaluator(question, call.values)).evaluate(position)
    }

    /// The method for the values of a lift, unless the literal search is asked for.
    fn form_finder<'a>(&'a mut self, call: &'a mut Call<'_>) -> Option<FormFinder<'a, R>> {
        (call.solver.engine != Engine::Literal).then_some(FormFinder {
            forms: &mut self.tables.forms,
            game: self.game,
            values: call.values,
            tuning: &call.solver.tuning,
            meter: call.meter,
        })
    }

    pub(crate) fn solve_with_value(
        &mut self,
        call: &mut Call<'_>,
        position: &R::Position,
        query: Query,
    ) -> Result<(Solution<R::Move>, Value), SolveError> {
        let meter = call.meter;
        if self.game.is_misere() {
            let reason = "misère games have no canonical form";
            return Err(SolveError::unsupported("value", reason));
        }
        if self.game.is_impartial() {
            let solution = self.solve(call, position, &[], query.nimber())?;
            let nimber = solution.nimber().ok_or(SolveError::NoNimber)?;
            let value = Value::from_nimber(nimber).map_err(|limit| meter.unknown(limit))?;
            return Ok((solution, value));
        }
        let query = Query {
            nimber: false,
            ..query
        };
        self.partizan(call, position, query)
            .map_err(|halt| halt.into_error(meter))
    }

    fn partizan(
        &mut self,
        call: &mut Call<'_>,
        position: &R::Position,
        query: Query,
    ) -> Result<(Solution<R::Move>, Value), Halt> {
        look_over(self.game, position, call.meter)?;
        let question = &call.question(self.game, position, query);
        if let Some(parts) = self
            .parts
            .as_mut()
            .filter(|_| call.solver.engine != Engine::Literal)
        {
            let value = parts.value(call, position)?;
            return Ok((parts.answer(call, question)?, value));
        }
        refuse_oversized(self.game, position, call.meter)?;
        if let Some(mut finder) = self.form_finder(call)
            && let Some(value) = finder.form(position)?
        {
            return Ok((classical::answer_with(question, &mut finder, None)?, value));
        }
        let evaluator = &mut self.tables.splits.evaluator(question, call.values);
        let value = evaluator.evaluate(position)?;
        Ok((classical::answer_with(question, evaluator, None)?, value))
    }
}

/// Counts a position as lost just when it has the nimber `target`.
struct Target<'a, 'g, 'c, R: Ruleset> {
    session: &'a mut Session<'g, R>,
    call: &'a mut Call<'c>,
    target: u64,
}

impl<R: Ruleset> Oracle<R::Position> for Target<'_, '_, '_, R> {
    fn value(&mut self, position: &R::Position, player: Player) -> Result<u32, Halt> {
        let game = self.session.game;
        let hints = game.hints();
        let splits = hints.heap_game().is_some()
            || hints.octal_game().is_some()
            || hints.placement().is_some()
            || hints.components().is_some();
        // A search can rule out one nimber far sooner than it finds the right one.
        let is_target = match u32::try_from(self.target) {
            Ok(target) if !splits => {
                let question = &self.call.question(game, position, Query::new().nimber());
                (self.session.memo(Mode::Nimber)).search(question, |root| {
                    root.oracle.has_value(position, player, target, true)
                })?
            }
            _ => self.session.nimber(self.call, position)?.get() == self.target,
        };
        Ok(u32::from(!is_target))
    }

    fn name(&self) -> &'static str {
        "nimbers"
    }
}
