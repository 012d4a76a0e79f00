//! This method's part in a checkpoint.

use qcg_core::{Meter, resolved::Resolved};

use super::{General, Listed, Stage};
use crate::{
    log::{CheckpointError, Terms},
    question::{
        Halt, Mode, Question,
        method::{Saving, Section},
        tuning::Tuning,
    },
    search::{
        explore::chart::{Chart, Places},
        facts::{Intake, one_by_one, read_facts, write_facts},
        searcher::Spaces,
    },
};

/// Before it takes facts about another start, which may follow from its own, a plan lists as much as a
/// search of this many states would.
const RECALL_QUOTA: u64 = 1 << 10;

impl<'g> General<'g> {
    /// The plan that goes on with the chart of `section`. Checking a chart explores all that its search
    /// had, so that work is kept.
    pub(super) fn retraced(
        section: &Section<'g>,
        game: &Resolved<'g>,
        meter: &Meter,
    ) -> Result<Option<Self>, CheckpointError> {
        let heading = &section.part.heading;
        let Some(start) = section
            .start
            .as_ref()
            .filter(|_| heading.terms == Terms::Chart)
        else {
            return Ok(None);
        };
        let mode = match (heading.has_nimbers, game.is_misere) {
            (true, _) => Mode::Nimber,
            (false, true) => Mode::Misere,
            (false, false) => Mode::Normal,
        };
        let mut plan = General::at(game, start, mode, &Tuning::default(), meter)?;
        let starts = &plan.explored.find_starts(start);
        let chart = Chart::retrace(
            &section.part,
            &mut plan.explored.named(&section.name),
            starts,
            meter,
        )?;
        plan.chart = Some(Box::new(chart.ok_or(CheckpointError::Changed)?));
        Ok(Some(plan))
    }

    /// Writes what is settled about the play from the start, or from wherever its chart begins.
    pub(super) fn write(
        &mut self,
        has_nimbers: bool,
        Saving {
            start,
            name,
            writer,
            ..
        }: &mut Saving<'_, '_, 'g>,
    ) {
        let (starts, heading) = (
            &self.explored.find_starts(start),
            (Terms::Chart, has_nimbers),
        );
        let chart = Chart::updated(
            &mut self.chart,
            &mut self.explored.named(name),
            starts,
            heading,
            writer,
        );
        let Some(chart) = chart else { return };
        match &mut self.stage {
            Stage::Listed(Listed {
                search, examples, ..
            }) => {
                let place = |node| chart.place(examples[node as usize]);
                write_facts(search.open(), chart.part, writer, &place);
            }
            Stage::TooDeep => {}
            Stage::Lazy(rounds) => {
                let (searcher, mut spaces) = rounds.open(&mut self.explored, self.rules);
                spaces.lend(0, &mut |space, _| {
                    write_facts((searcher, space), chart.part, writer, &|word| {
                        chart.place(word as u32)
                    });
                });
            }
        }
    }

    /// Takes from `section` the facts about positions of this plan.
    pub(super) fn read(
        &mut self,
        section: &Section<'g>,
        record: &mut usize,
        question: &Question<'_, 'g>,
    ) -> Result<(), Halt> {
        let (Some(start), part, meter) = (&section.start, &section.part, question.meter) else {
            return Ok(());
        };
        let is_own = self.chart.as_ref().is_some_and(|it| it.part == part.number);
        self.explored.find_symmetries(meter)?;
        while !is_own && matches!(&self.stage, Stage::Lazy(it) if it.quota < RECALL_QUOTA) {
            self.next_round(question)?;
        }
        let (starts, is_classical) = (
            &self.explored.find_starts(start),
            self.explored.is_classical(),
        );
        let mut game = self.explored.named(&section.name);
        let foreign = match part.heading.terms {
            _ if is_own => None,
            Terms::Lines => Some(Places::follow(
                &part.heading.legend,
                &mut game,
                starts,
                meter,
            )?),
            _ => match Chart::retrace(part, &mut game, starts, meter) {
                Ok(Some(chart)) => Some(chart.places),
                Err(CheckpointError::Unknown(limit)) => return Err(limit.into()),
                _ => return Ok(()),
            },
        };
        let is_listed = matches!(self.stage, Stage::Lazy(_))
            && !is_classical
            && (0..game.len() as u32).all(|position| game.is_listed(position));
        drop(game);
        if is_listed {
            self.finish_listing(question)?;
        }
        let places = foreign
            .as_ref()
            .or(self.chart.as_ref().map(|it| &it.places));
        let (places, rules) = (places.expect("the chart is ours or theirs"), self.rules.0);
        let word = |place| places.number(place).map(u64::from);
        let (positions, mut result) = (self.stage.positions() as u64, Ok(()));
        let word = one_by_one(|place| word(place).filter(|&word| word < positions));
        if let Stage::Lazy(rounds) = &mut self.stage {
            rounds.has_recalled = true;
        }
        self.stage
            .lend(&mut self.explored, self.rules, &mut |searcher, space| {
                let intake = Intake::new((searcher, space), question);
                let is_near = &|place| places.is_near_start(place);
                result = read_facts(part, record, intake, rules, (1, &word), is_near);
            });
        result
    }
}
