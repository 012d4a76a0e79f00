//! Canonical forms of a lift, and bounds on them, in a checkpoint.

use qcg_core::{Meter, Player, resolved::Resolved};

use super::{Followers, Stage, search::Lesson};
use crate::{
    log::{CheckpointError, Fact, Terms},
    question::{
        method::{Saving, Section},
        tuning::Tuning,
    },
    search::{explore::chart::Chart, permits::Permits},
};

/// A fact's value is this many times the number of a form, plus what it says about that form: 4 if the
/// state equals it, and otherwise twice the player, plus 1 if he likes the state at least as well.
const KINDS: u64 = 5;

impl<'g> Followers<'g> {
    pub(super) fn save(
        &mut self,
        Saving {
            start,
            name,
            writer,
            ..
        }: &mut Saving<'_, '_, 'g>,
    ) {
        let Stage::Searching(search) = &mut self.stage else {
            return;
        };
        let (starts, heading) = (&self.explored.find_starts(start), (Terms::Forms, false));
        let game = &mut self.explored.named(name);
        let Some(chart) = Chart::updated(&mut self.chart, game, starts, heading, writer) else {
            return;
        };
        let examples = search.states.automaton.examples();
        search.teach(writer.wants_all, &mut |states, state, lesson| {
            let (nodes, context) = states.read(state);
            let places = nodes
                .iter()
                .map(|&node| chart.place(examples[node as usize]));
            let (form, kind) = match lesson {
                Lesson::Is(form) => (form, KINDS - 1),
                Lesson::Compares(form, player, holds) => {
                    (form, 2 * player.index() as u64 + u64::from(holds))
                }
            };
            if let Some(places) = places.collect::<Option<Vec<_>>>() {
                let fact = Fact::plain(&places, KINDS * writer.form(form) + kind);
                let budgets = context.budgets();
                writer.fact(chart.part, &Fact { budgets, ..fact });
            }
        });
    }

    /// Checks the chart of `section`, which begins where this does, and takes its facts.
    pub(super) fn restore(
        &mut self,
        section: &Section<'g>,
        game: &Resolved<'g>,
        meter: &Meter,
    ) -> Result<(), CheckpointError> {
        let (starts, rules) = (
            &self.explored.find_starts(&self.start),
            Permits::new(game.rules),
        );
        let chart = Chart::retrace(
            &section.part,
            &mut self.explored.named(&section.name),
            starts,
            meter,
        )?;
        let chart = chart.ok_or(CheckpointError::Changed)?;
        self.list(game, &Tuning::default(), meter)?;
        let Stage::Searching(search) = &mut self.stage else {
            return Ok(());
        };
        let listed = search.states.automaton.positions() as u32;
        section.part.each_fact(meter, &mut |fact| {
            let number = |&place: &u64| chart.places.number(place).filter(|&it| it < listed);
            let numbers = Option::<Vec<_>>::from_iter(fact.realizations.iter().map(number));
            let Some((numbers, form)) = numbers.zip(section.form(fact.values / KINDS)) else {
                return Ok(());
            };
            let lesson = match (fact.values % KINDS) as usize {
                kind @ ..4 => Lesson::Compares(form, Player::BOTH[kind / 2], kind % 2 == 1),
                _ => Lesson::Is(form),
            };
            let context = rules.context_with(fact.budgets, Player::Left);
            let state = search.states.of(&numbers, context, meter)?;
            search.learn(state, lesson, meter)
        })?;
        self.chart = Some(Box::new(chart));
        Ok(())
    }
}
