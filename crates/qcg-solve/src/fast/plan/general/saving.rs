//! The general plan's part in a checkpoint.

use qcg_core::{LiftView, Ruleset};

use super::{General, Listed, Stage};
use crate::{
    fast::{
        chart::{Chart, Places, Starts},
        explorer::{Explorer, NumberedGame},
        intake::Intake,
        plan::{Section, Setting, saved},
        rules::Rules,
        space::sparse::Sparse,
        universe::lazy::Lazy,
    },
    log::{CheckpointError, Namer, Part, Terms, Writer},
    oracle::{Halt, Mode},
};

/// Before it takes facts about another start, which may follow from its own, a plan lists as much as a
/// search of this many states would.
const RECALL_QUOTA: u64 = 1 << 10;

impl<P, M> General<P, M> {
    /// The plan that goes on with the chart of `part`, which is about the play from `start`.
    pub(in crate::fast::plan) fn retraced<B: Ruleset>(
        lift: &LiftView<'_, B, P, M>,
        start: &[B::Position],
        (part, name): (&Part, &Namer<M>),
        setting: Setting<'_>,
    ) -> Result<Self, CheckpointError> {
        let mut plan = General::new(lift, start, 0, setting)?;
        let game = &mut Explorer::new(lift, &mut plan.explored).named(name);
        let starts = &game.find_starts(start);
        let chart = Chart::retrace(part, game, starts, setting.meter)?;
        plan.chart = Some(Box::new(chart.ok_or(CheckpointError::Changed)?));
        Ok(plan)
    }

    /// Writes what is settled about the play from `start`, or from wherever its chart begins.
    pub(in crate::fast::plan) fn save<B: Ruleset>(
        &mut self,
        lift: &LiftView<'_, B, P, M>,
        start: &[B::Position],
        mode: Mode,
        name: &Namer<M>,
        writer: &mut Writer<'_>,
    ) {
        let game = &mut Explorer::new(lift, &mut self.explored).named(name);
        let (starts, rules) = (&game.find_starts(start), Rules::new(lift.rules()));
        (self.stage).save(game, &mut self.chart, starts, (rules, mode), writer);
    }

    /// Takes from `sections` the facts about positions of this plan that it has not yet seen.
    pub(in crate::fast::plan) fn recall<B: Ruleset>(
        &mut self,
        lift: &LiftView<'_, B, P, M>,
        sections: &[Section<P, M>],
        setting: Setting<'_>,
    ) -> Result<(), Halt> {
        self.bookmark.go_through(sections, &mut |section, record| {
            let Some(start) = &section.start else {
                return Ok(());
            };
            let game = &mut Explorer::new(lift, &mut self.explored).named(&section.name);
            let part = &section.part;
            let own = self.chart.as_deref().filter(|it| it.part == part.number);
            let quota = if own.is_some() { 0 } else { RECALL_QUOTA };
            self.stage.get_ready(game, quota, setting)?;
            let starts = &game.find_starts(lift.superposition()(start).realizations());
            self.stage.recall(game, starts, part, own, record, setting)
        })
    }
}

impl Stage {
    fn save(
        &mut self,
        game: &mut dyn NumberedGame,
        kept: &mut Option<Box<Chart>>,
        starts: Starts<'_>,
        (rules, mode): (Rules, Mode),
        writer: &mut Writer<'_>,
    ) {
        // After a save that failed, the chart may be ahead of the file.
        kept.take_if(|_| writer.wants_all);
        if let Some(chart) = kept {
            chart.extend(game, writer);
        }
        let has_starts = |it: &Chart| {
            starts
                .iter()
                .flatten()
                .all(|&each| it.place(each).is_some())
        };
        if !kept.as_deref().is_some_and(has_starts) {
            let Some(chart) = Chart::begin(starts, mode == Mode::Nimber, writer) else {
                return;
            };
            kept.insert(Box::new(chart)).extend(game, writer);
        }
        let chart = kept.as_deref().expect("there is a chart by now");
        match self {
            Stage::Listed(Listed {
                search, examples, ..
            }) => {
                let place = |node| chart.place(examples[node as usize]);
                saved::write(search.open(), chart.part, writer, place);
            }
            Stage::Lazy(rounds) => {
                let space = &mut Sparse::new(Lazy(game), rules, mode);
                let place = |word| chart.place(word as u32);
                saved::write((&mut rounds.searcher, space), chart.part, writer, place);
            }
        }
    }

    /// Finds the symmetries, and lists as much of `game` as a search of `quota` states would.
    fn get_ready(
        &mut self,
        game: &mut dyn NumberedGame,
        quota: u64,
        setting: Setting<'_>,
    ) -> Result<(), Halt> {
        if let Stage::Lazy(rounds) = self {
            rounds.examine(game, setting.meter)?;
        }
        while let Stage::Lazy(rounds) = self
            && rounds.quota < quota
        {
            if rounds.next_round(game, setting)? {
                *self = Stage::Listed(rounds.listed(game, setting)?);
            }
        }
        Ok(())
    }

    /// Takes the facts of `part`, which is about the play from `starts`, and may be the plan's `own` chart.
    fn recall(
        &mut self,
        game: &mut dyn NumberedGame,
        starts: Starts<'_>,
        part: &Part,
        own: Option<&Chart>,
        record: &mut usize,
        setting: Setting<'_>,
    ) -> Result<(), Halt> {
        let (rules, tuning, meter) = (setting.rules, setting.tuning, setting.meter);
        let places = match own {
            Some(chart) => &chart.places,
            None if part.heading.terms == Terms::Lines => {
                &Places::follow(&part.heading.legend, game, starts, meter)?
            }
            None => &match Chart::retrace(part, game, starts, meter) {
                Ok(Some(chart)) => chart.places,
                Err(CheckpointError::Unknown(limit)) => return Err(limit.into()),
                _ => return Ok(()),
            },
        };
        if let Stage::Lazy(rounds) = self
            && (0..game.len() as u32).all(|position| game.is_listed(position))
        {
            *self = Stage::Listed(rounds.listed(game, setting)?);
        }
        let word = |place| places.number(place).map(u64::from);
        match self {
            Stage::Listed(Listed {
                search, positions, ..
            }) => {
                let word = |place| word(place).filter(|&word| word < *positions as u64);
                let intake = Intake::new(search.open(), tuning, meter);
                saved::read(part, record, intake, rules, &word, &|_| false)
            }
            Stage::Lazy(rounds) => {
                rounds.has_recalled = true;
                rounds.with_space(game, setting, |searcher, space| {
                    let intake = Intake::new((searcher, space), tuning, meter);
                    let is_near = |place| places.is_near_start(place);
                    saved::read(part, record, intake, rules, &word, &is_near)
                })
            }
        }
    }
}
