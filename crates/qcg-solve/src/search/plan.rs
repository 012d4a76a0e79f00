//! The method that keeps a few tables, each of which represents only some positions.

use qcg_core::{Limit, Meter, resolved::Resolved};

use super::share::{self, Searching};
use crate::{
    log::{CheckpointError, Terms},
    question::{
        Answer, Ask, Halt, Mode, Question,
        errand::Errand,
        method::{AnyMethod, Method, Methods, Saving, Section},
    },
};

/// The plans that are kept for each mode. A partizan game may need one for each player.
const KEPT: usize = 2;

/// A table for the play from one start, and the way to write positions for it. It checks each
/// position that it is asked about, and one that no plan takes gets a new plan.
pub(crate) trait Plan<'g>: Searching<'g> + Sized {
    /// The terms of the checkpoints that it reads.
    const TERMS: &'static [Terms];
    /// Whether it answers [`Ask::Prospect`].
    const HAS_PROSPECTS: bool = false;

    /// The plan for the start of `question`, if there can be one. `newest` was used last.
    fn new(question: &Question<'_, 'g>, newest: Option<&Self>) -> Result<Option<Self>, Limit>;

    /// The realizations of the position as words, if this plan can represent them.
    fn words(&mut self, question: &Question<'_, 'g>) -> Result<Option<Vec<u64>>, Limit>;

    fn save(&mut self, has_nimbers: bool, saving: &mut Saving<'_, '_, 'g>);

    /// Fails if a rule that `section` rests on has changed. It gives a plan if the check has done
    /// much of the work of making one.
    fn check(
        section: &Section<'g>,
        game: &Resolved<'g>,
        meter: &Meter,
    ) -> Result<Option<Self>, CheckpointError>;

    /// Takes the facts that it can use, from `record` on.
    fn recall(
        &mut self,
        section: &Section<'g>,
        record: &mut usize,
        question: &Question<'_, 'g>,
    ) -> Result<(), Halt>;
}

struct Kept<P> {
    plan: P,
    /// The next section and record that it has not been offered.
    bookmark: (usize, usize),
}

struct Planned<'g, P> {
    /// For outcomes and for nimbers, the newest first.
    plans: [Vec<Kept<P>>; 2],
    /// Facts stay in the checkpoint until there is a plan to take them.
    sections: [Vec<Section<'g>>; 2],
}

/// The method whose plans are `P`.
pub(crate) fn planned<'g, P: Plan<'g> + 'g>() -> AnyMethod<'g> {
    Box::new(Planned::<P> {
        plans: Default::default(),
        sections: Default::default(),
    })
}

fn keep<P>(plans: &mut Vec<Kept<P>>, plan: P) {
    plans.truncate(KEPT - 1);
    plans.reserve_exact(1);
    plans.insert(
        0,
        Kept {
            plan,
            bookmark: (0, 0),
        },
    );
}

impl<'g, P: Plan<'g>> Planned<'g, P> {
    /// The plan that was used last, with all that it can take from the checkpoint.
    fn newest(&mut self, table: usize, question: &Question<'_, 'g>) -> Result<&mut P, Halt> {
        let Kept { plan, bookmark } = &mut self.plans[table][0];
        while let Some(section) = self.sections[table].get(bookmark.0) {
            plan.recall(section, &mut bookmark.1, question)?;
            *bookmark = (bookmark.0 + 1, 0);
        }
        Ok(plan)
    }
}

impl<'g, P: Plan<'g>> Method<'g> for Planned<'g, P> {
    fn answer(&mut self, question: &Question<'_, 'g>, _: &mut Methods<'_, 'g>) -> Answer<'g> {
        let is_known =
            question.is_about_value() || (P::HAS_PROSPECTS && question.ask == Ask::Prospect);
        if !is_known || question.mode == Mode::Form {
            return Ok(None);
        }
        let table = usize::from(question.mode == Mode::Nimber);
        let plans = &mut self.plans[table];
        if question.may_begin {
            let Some(plan) = P::new(question, plans.first().map(|it| &it.plan))? else {
                return Ok(None);
            };
            keep(plans, plan);
        }
        for place in 0..plans.len() {
            if let Some(words) = plans[place].plan.words(question)? {
                plans.swap(0, place);
                return self.newest(table, question)?.answer(&words, question);
            }
        }
        Ok(None)
    }

    /// A seat is asked about one start only, so all seats make the same plan.
    fn run(&mut self, errand: Errand<'_, 'g>, question: &Question<'_, 'g>) -> Result<(), Halt> {
        if !cfg!(feature = "cluster") {
            return Ok(());
        }
        let table = usize::from(question.mode == Mode::Nimber);
        let plans = &mut self.plans[table];
        if !matches!(errand, Errand::Tell(..))
            && (plans.first_mut())
                .map_or(Ok(None), |it| it.plan.words(question))?
                .is_none()
            && let Some(plan) = P::new(question, plans.first().map(|it| &it.plan))?
        {
            keep(plans, plan);
        }
        match plans.is_empty() {
            true => Ok(()),
            false => share::run(self.newest(table, question)?, errand, question),
        }
    }

    fn save(&mut self, saving: &mut Saving<'_, '_, 'g>) {
        for (plans, has_nimbers) in self.plans.iter_mut().zip([false, true]) {
            plans
                .iter_mut()
                .for_each(|it| it.plan.save(has_nimbers, saving));
        }
    }

    fn restore(
        &mut self,
        section: &Section<'g>,
        game: &Resolved<'g>,
        meter: &Meter,
    ) -> Result<bool, CheckpointError> {
        let heading = &section.part.heading;
        let (is_ours, table) = (
            P::TERMS.contains(&heading.terms),
            usize::from(heading.has_nimbers),
        );
        if is_ours {
            if let Some(plan) = P::check(section, game, meter)? {
                keep(&mut self.plans[table], plan);
            }
            self.sections[table].push(section.clone());
        }
        Ok(is_ours)
    }
}
