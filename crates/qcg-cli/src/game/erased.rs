//! The one implementation of [`Game`] for all rulesets.

use std::{cell::OnceCell, rc::Rc, slice};

use qcg_core::{
    Budget, Limit, Limits, Meter, Misere, Player, Quantum, QuantumMove, Refusal, Ruleset,
    RulesetExt, SolveError, Superposition, value::Values,
};
use qcg_solve::{
    Engine, Query, Solver,
    agent::{Agent, Basis},
    polyspace::History,
};
use serde_json::{Value, json};

use super::{
    Game, Notation, Printable, Solved, View,
    study::{Study, Subject},
};
use crate::{
    error::{Error, Result},
    instance::{Instance, json},
    output::brief,
    search::Job,
};

/// The most characters of a position that are shown.
const POSITION_LENGTH: usize = 400;
/// Moves from a superposition of more realizations than this are only noted.
const LISTED: usize = 1 << 12;

type Lifted<R> = Misere<Quantum<R>>;
pub(super) type Lift<'a, R> = (&'a Lifted<R>, &'a Superposition<<R as Ruleset>::Position>);
pub(super) type Played<R> = (Player, QuantumMove<<R as Ruleset>::Move>);

/// The game of `ruleset` from `starts`, lifted or not and misère or not as `instance` says.
pub(crate) fn build<R: Printable>(
    instance: &Instance<'_>,
    ruleset: R,
    mut starts: Vec<R::Position>,
    notation: impl Notation<R::Move>,
) -> Result<Box<dyn Game>> {
    let notation = Rc::new(notation);
    let misere = instance.is_misere()?;
    if let Some(rules) = instance.lift()? {
        let quantum = Quantum::with_rules(ruleset, rules);
        let position = (quantum.superpose(starts.iter().cloned())).map_err(Error::input)?;
        let rules = Misere::when(misere, quantum);
        return Ok(Erased::<R, _>::boxed(rules, position, starts, notation));
    }
    starts.dedup();
    let [position] = &starts[..] else {
        return Err(Error::input(
            "classical play needs exactly one realization; \
             for classical moves on a superposition use flavor D with budget 0",
        ));
    };
    let (rules, position) = (Misere::when(misere, ruleset), position.clone());
    Ok(Erased::<R, _>::boxed(rules, position, starts, notation))
}

/// `R` played classically or lifted. These are the only two types that a solver is compiled for.
trait Layer<R: Ruleset>: Ruleset<Position: std::fmt::Display> + 'static {
    fn labels(chosen: &Self::Move) -> &[R::Move];

    fn classical(&self) -> &R;

    fn realizations(position: &Self::Position) -> &[R::Position];

    fn lifted<'a>(&'a self, _: &'a Self::Position) -> Option<Lift<'a, R>> {
        None
    }

    fn play_labels(
        &self,
        position: &Self::Position,
        player: Player,
        labels: &[R::Move],
        meter: &Meter,
    ) -> Result<Self::Position, Refusal>;
}

impl<R: Printable> Layer<R> for Misere<R> {
    fn labels(chosen: &R::Move) -> &[R::Move] {
        slice::from_ref(chosen)
    }

    fn realizations(position: &R::Position) -> &[R::Position] {
        slice::from_ref(position)
    }

    fn classical(&self) -> &R {
        self.base()
    }

    fn play_labels(
        &self,
        position: &R::Position,
        player: Player,
        labels: &[R::Move],
        meter: &Meter,
    ) -> Result<R::Position, Refusal> {
        meter.tick(1).map_err(Refusal::Unknown)?;
        match labels {
            [] => Err(Refusal::Empty),
            [label] => (self.play(position, player, label)).map_err(|error| error.reason().clone()),
            _ => Err(Refusal::rule("classical play has no quantum moves")),
        }
    }
}

impl<R: Printable> Layer<R> for Lifted<R> {
    fn labels(chosen: &QuantumMove<R::Move>) -> &[R::Move] {
        chosen.labels()
    }

    fn classical(&self) -> &R {
        self.base().base()
    }

    fn realizations(position: &Self::Position) -> &[R::Position] {
        position.realizations()
    }

    fn lifted<'a>(&'a self, position: &'a Self::Position) -> Option<Lift<'a, R>> {
        Some((self, position))
    }

    fn play_labels(
        &self,
        position: &Superposition<R::Position>,
        player: Player,
        labels: &[R::Move],
        meter: &Meter,
    ) -> Result<Self::Position, Refusal> {
        let chosen = QuantumMove::new(labels.iter().cloned());
        self.base().play_within(position, player, &chosen, meter)
    }
}

struct Erased<R: Printable, L: Layer<R>> {
    rules: Rc<L>,
    notation: Rc<dyn Notation<R::Move>>,
    /// In the order of the instance.
    starts: Rc<[R::Position]>,
    played: Vec<Played<R>>,
    /// The position after the first `made` of the moves played. The others are only noted.
    position: L::Position,
    made: usize,
    /// The position after the noted moves too, once it has been needed.
    latest: OnceCell<L::Position>,
}

impl<R: Printable, L: Layer<R>> Erased<R, L> {
    fn boxed(
        rules: L,
        position: L::Position,
        starts: Vec<R::Position>,
        notation: Rc<dyn Notation<R::Move>>,
    ) -> Box<dyn Game> {
        Box::new(Erased::<R, L> {
            rules: Rc::new(rules),
            notation,
            starts: starts.into(),
            played: Vec::new(),
            position,
            made: 0,
            latest: OnceCell::new(),
        })
    }

    fn refused(&self, (player, chosen): &Played<R>, reason: Refusal) -> Error {
        let shown = brief(self.show(chosen.labels()), 100);
        match reason {
            Refusal::Unknown(limit) => limit.into(),
            _ if self.is_impartial() => {
                Error::Input(format!("the move {shown} is refused: {reason}"))
            }
            _ => Error::Input(format!("{player}'s move {shown} is refused: {reason}")),
        }
    }

    fn refused_late(&self, index: usize, reason: Refusal) -> Error {
        (self.refused(&self.played[index], reason)).at(format_args!("\"moves\": item {index}"))
    }

    /// The position after all the moves played.
    fn latest(&self, meter: &Meter) -> Result<&L::Position> {
        let mut reached = None;
        for index in (self.made..self.played.len()).filter(|_| self.latest.get().is_none()) {
            let (player, chosen) = &self.played[index];
            let from = reached.as_ref().unwrap_or(&self.position);
            let next = self
                .rules
                .play_labels(from, *player, chosen.labels(), meter);
            reached = Some(next.map_err(|reason| self.refused_late(index, reason))?);
        }
        Ok(match reached {
            Some(reached) => self.latest.get_or_init(|| reached),
            None => self.latest.get().unwrap_or(&self.position),
        })
    }

    /// The position after all the moves played, without a list of its realizations. The noted moves
    /// are checked under `meter`.
    fn history<'a>(&self, lift: Lift<'a, R>, meter: &Meter) -> Result<History<'a, Lifted<R>>> {
        let mut history = History::new(lift.0, lift.1)?;
        for (index, (player, chosen)) in self.played.iter().enumerate().skip(self.made) {
            (history.play(*player, chosen.clone(), meter))
                .map_err(|reason| self.refused_late(index, reason))?;
        }
        Ok(history)
    }

    /// Classical Nim whose winning moves lie too far down the ruleset's list for a solver to name
    /// them. Here a label can be spelt as `[heap, taken]`, and playing it checks the spelling.
    fn huge_nim(&self, solver: &Solver, query: Query) -> Option<Solved> {
        let (rules, position) = (&*self.rules, &self.position);
        let hint = rules.hints().heap_game();
        let hint = hint.filter(|hint| hint.amounts().is_none() && query != query.line())?;
        let solution = solver.solve(rules, position, Query::new().nimber()).ok()?;
        let nimber = solution.nimber()?.get();
        let heaps = hint.heaps(position).iter().enumerate();
        let lowered = heaps.filter(|&(_, size)| size ^ nimber < *size);
        let (mut moves, meter) = (Vec::new(), Meter::new(&Limits::new()));
        for (heap, size) in lowered.take(if query == query.all_moves() {
            usize::MAX
        } else {
            1
        }) {
            let chosen = json!([[heap, size - (size ^ nimber)]]);
            let next = rules.play_labels(position, Player::Left, &self.read(&chosen).ok()?, &meter);
            let sum = hint
                .heaps(&next.ok()?)
                .iter()
                .fold(0, |sum, size| sum ^ size);
            moves.push((sum == 0).then_some(chosen)?);
        }
        Some(Solved {
            nimber: solution.nimber().filter(|_| query == query.nimber()),
            winning_moves: [moves.clone(), moves],
            ..Solved::new(&solution, |_| Vec::new())
        })
    }

    fn show(&self, labels: &[R::Move]) -> String {
        let shown: Vec<_> = labels.iter().map(|each| self.notation.show(each)).collect();
        match &shown[..] {
            [only] => only.clone(),
            _ => format!("⟨{}⟩", shown.join(" | ")),
        }
    }

    fn read(&self, chosen: &Value) -> Result<Vec<R::Move>> {
        if !chosen.is_array() {
            return Err(json::expected("a move, which is a list of labels", chosen));
        }
        let mut labels = json::list(chosen, |label| self.notation.read(label))?;
        labels.sort_unstable();
        Ok(labels)
    }

    fn write(&self, labels: &[R::Move]) -> Value {
        labels
            .iter()
            .map(|label| self.notation.write(label))
            .collect()
    }

    fn write_all(&self, moves: &[L::Move]) -> Vec<Value> {
        moves
            .iter()
            .map(|each| self.write(L::labels(each)))
            .collect()
    }
}

impl<R: Printable, L: Layer<R>> Game for Erased<R, L> {
    fn is_impartial(&self) -> bool {
        self.rules.is_impartial()
    }

    fn is_misere(&self) -> bool {
        self.rules.is_misere()
    }

    fn turn(&self) -> Player {
        (self.played.last()).map_or(Player::Left, |(player, _)| player.opponent())
    }

    fn winner_names(&self) -> Option<[&'static str; 2]> {
        self.notation.winner_names()
    }

    fn fork(&self) -> Box<dyn Game> {
        Box::new(Erased::<R, L> {
            rules: Rc::clone(&self.rules),
            notation: Rc::clone(&self.notation),
            starts: Rc::clone(&self.starts),
            played: self.played.clone(),
            position: self.position.clone(),
            made: self.made,
            latest: self.latest.clone(),
        })
    }

    fn show_position(&self) -> String {
        let shown = brief(&self.position, POSITION_LENGTH);
        match self.played.len() - self.made {
            0 => shown,
            _ => format!("{shown} and the moves after it"),
        }
    }

    fn show_move(&self, chosen: &Value) -> Result<String> {
        Ok(self.show(&self.read(chosen)?))
    }

    fn normalize_move(&self, chosen: &Value) -> Result<Value> {
        Ok(self.write(&self.read(chosen)?))
    }

    fn view(&self, most: usize, meter: &Meter) -> Result<View> {
        let position = self.latest(meter)?;
        let (all, lift) = (L::realizations(position), self.rules.lifted(position));
        let picture = |each| self.rules.classical().picture(each);
        Ok(View {
            pictures: all.iter().take(most).map(picture).collect(),
            realizations: all.len(),
            budget_left: lift.map_or(Budget::Unlimited, |(game, position)| {
                position.budget_left(&game.base().rules())
            }),
        })
    }

    fn identity(&self, meter: &Meter) -> Result<String> {
        Ok(format!("{:?}", self.latest(meter)?))
    }

    fn moves(&self, player: Player, most: usize, meter: &Meter) -> Result<Vec<Value>> {
        let listed = self.rules.successors(self.latest(meter)?, player, meter);
        let moves = listed
            .take(most)
            .map(|(chosen, _)| self.write(L::labels(&chosen)))
            .collect();
        meter.status()?;
        Ok(moves)
    }

    fn choose(&self, agent: &Agent, meter: &Meter) -> Result<Option<(Value, Basis)>> {
        let choice = agent.choose(&*self.rules, self.latest(meter)?, self.turn())?;
        Ok(choice.map(|choice| (self.write(L::labels(choice.chosen())), choice.basis())))
    }

    fn play(&mut self, player: Player, chosen: &Value, meter: &Meter) -> Result<()> {
        let played = (player, QuantumMove::new(self.read(chosen)?));
        if let Some(latest) = self.latest.take() {
            (self.position, self.made) = (latest, self.played.len());
        }
        let is_large = self
            .rules
            .lifted(&self.position)
            .is_some_and(|(game, position)| {
                position.realizations().len() > LISTED
                    && game.base().rules().max_realizations().is_none()
            });
        if !is_large {
            let next = (self.rules).play_labels(&self.position, player, played.1.labels(), meter);
            self.position = next.map_err(|reason| self.refused(&played, reason))?;
            self.made += 1;
        }
        self.played.push(played);
        Ok(())
    }

    fn study(&self, study: Study, job: &Job<'_>) -> Result<Solved> {
        let noted = self.made < self.played.len();
        let position = match self.rules.lifted(&self.position) {
            Some(lift) if noted && !study.lists(job.engine()) => {
                self.history(lift, job.meter()).map(|_| &self.position)?
            }
            _ => self.latest(job.meter())?,
        };
        let subject = Subject {
            base: self.rules.classical(),
            lift: self.rules.lifted(position),
            starts: &self.starts,
            played: &self.played,
            write: &|labels| self.write(labels),
        };
        subject.study(study, job)
    }

    fn solve(&self, query: Query, job: &Job<'_>) -> Result<Solved> {
        let (lift, engine) = (self.rules.lifted(&self.position), job.engine());
        let noted = self.made < self.played.len();
        if query == query.nimber() && !self.is_impartial() {
            let (rules, mut values) = (&*self.rules, Values::new());
            let position = self.latest(job.meter())?;
            let (solution, value) =
                job.solver()
                    .solve_with_value(rules, position, query, &mut values)?;
            return Ok(Solved {
                value: Some((values, value)),
                ..Solved::new(&solution, |moves| self.write_all(moves))
            });
        }
        if let Some(lift) = lift
            && engine == Engine::Polyspace
            && (noted || query == query.line())
        {
            let solution = self
                .history(lift, job.meter())?
                .solve(&job.solver(), query)?;
            let write = |each: &QuantumMove<_>| self.write(each.labels());
            return Ok(Solved::new(&solution, |moves| {
                moves.iter().map(write).collect()
            }));
        }
        // The search gets the time that listing the realizations leaves.
        let (position, solver) = (self.latest(job.meter())?, &job.solver());
        match solver.solve(&*self.rules, position, query) {
            Ok(solution) => Ok(Solved::new(&solution, |moves| self.write_all(moves))),
            Err(
                error @ SolveError::Unknown {
                    limit: Limit::Size, ..
                },
            ) if engine == Engine::Auto => {
                (self.huge_nim(solver, query)).ok_or_else(|| error.into())
            }
            Err(error) => Err(error.into()),
        }
    }
}
