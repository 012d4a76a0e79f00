//! Moves facts between the tables of the plans and a checkpoint.
//!
//! A table's keys mean nothing outside it. So its space turns each key back into words, and its plan
//! turns each word into the game's own terms. Facts stay in the file, and each plan reads those that
//! it can use before its first search.

use qcg_core::{LiftView, LiftVisitor, Meter, Ruleset};

use super::{Ask, General, Plans, Setting, Special, claiming, keep, placement, two_heaps};
use crate::{
    fast::{
        Tuning,
        candidates::Candidates,
        intake::Intake,
        rules::Rules,
        search::{Searcher, State},
        space::Space,
        table::{Entry, Visit},
    },
    log::{CheckpointError, Fact, Heading, Namer, Part, Reader, Terms, Writer},
    oracle::{Halt, Mode},
};

/// A part of a checkpoint about a game with positions `P` and moves `M`.
pub(crate) struct Section<P, M> {
    pub(crate) part: Part,
    /// The position of its origin, if its terms need that and the caller could make it.
    pub(crate) start: Option<P>,
    pub(crate) name: Namer<M>,
}

/// The next record of facts that a plan has not been offered.
#[derive(Default)]
pub(super) struct Bookmark {
    section: usize,
    record: usize,
}

type Offer<'a, P, M> = dyn FnMut(&Section<P, M>, &mut usize) -> Result<(), Halt> + 'a;

impl Bookmark {
    /// Offers each section that is left, with its next record. After an error it goes on from there.
    pub(super) fn go_through<P, M>(
        &mut self,
        sections: &[Section<P, M>],
        offer: &mut Offer<'_, P, M>,
    ) -> Result<(), Halt> {
        while let Some(section) = sections.get(self.section) {
            offer(section, &mut self.record)?;
            (self.section, self.record) = (self.section + 1, 0);
        }
        Ok(())
    }
}

/// Writes to `part` each unsaved state for all of whose words there is a `code`.
pub(super) fn write(
    (searcher, space): (&mut Searcher, &mut dyn Space),
    part: usize,
    writer: &mut Writer<'_>,
    code: impl Fn(u64) -> Option<u64>,
) {
    let visit = match writer.wants_all {
        true => Visit::All,
        false => Visit::Unsaved,
    };
    let mut codes = Vec::new();
    searcher.entries(space, visit, &mut |State { words, context }, entry| {
        codes.clear();
        codes.extend(words.iter().map_while(|&word| code(word)));
        let is_named = codes.len() == words.len();
        if let Some(candidates) = entry.candidates().filter(|_| is_named && !words.is_empty()) {
            let fact = Fact {
                realizations: &codes,
                mover: context.player(),
                cost: entry.cost() as u64,
                budgets: context.budgets(),
                values: (candidates.exact())
                    .map_or(candidates.bits() << 1, |value| u64::from(value) << 1 | 1),
            };
            writer.fact(part, &fact);
        }
        is_named
    });
}

/// Gives `intake` each fact of `part`, from `record` on, for all of whose codes there is a `word`.
pub(super) fn read(
    part: &Part,
    record: &mut usize,
    mut intake: Intake<'_>,
    rules: Rules,
    word: &dyn Fn(u64) -> Option<u64>,
    is_near_start: &dyn Fn(u64) -> bool,
) -> Result<(), Halt> {
    let (mut codes, mut words) = (Vec::new(), Vec::new());
    while let Some(bytes) = part.facts(*record) {
        let mut reader = Reader(&bytes);
        while let Some(fact) = reader.fact(&mut codes) {
            words.clear();
            words.extend(fact.realizations.iter().map_while(|&code| word(code)));
            let candidates = match (fact.values >> 1, fact.values & 1, part.heading.has_nimbers) {
                (value @ ..2, 1, _) | (value @ ..0x8000_0000, 1, true) => {
                    Some(Candidates::exactly(value as u32))
                }
                (bits, 0, true) => Candidates::from_word(bits & Candidates::ANY_NIMBER.word()),
                _ => None,
            };
            let is_whole = words.len() == fact.realizations.len() && !words.is_empty();
            if let Some(candidates) = candidates.filter(|_| is_whole) {
                let (words, context) = (&words, rules.context_with(fact.budgets, fact.mover));
                let is_near = fact.realizations.iter().any(|&code| is_near_start(code));
                let entry = Entry::saved(candidates, fact.cost);
                intake.add(State { words, context }, entry, is_near)?;
            }
        }
        intake.flush()?;
        *record += 1;
    }
    Ok(())
}

impl<P, M> Plans<P, M> {
    /// Keeps `section` for the plans, unless a rule that its facts rest on has changed.
    pub(crate) fn adopt<R: Ruleset<Position = P, Move = M>>(
        &mut self,
        game: &R,
        section: Section<P, M>,
        mode: Mode,
        meter: &Meter,
    ) -> Result<(), CheckpointError> {
        let checking = Checking {
            plans: self,
            section: &section,
            mode,
            meter,
        };
        (game.visit_lift(checking))
            .unwrap_or_else(|| check_hint(game, &section.part.heading, meter))?;
        self.sections.push(section);
        Ok(())
    }

    /// Writes what the tables hold and the file does not.
    pub(crate) fn save<R: Ruleset<Position = P, Move = M>>(
        &mut self,
        game: &R,
        start: &P,
        mode: Mode,
        name: &Namer<M>,
        writer: &mut Writer<'_>,
    ) {
        let saving = Saving {
            plans: self,
            start,
            mode,
            name,
            writer,
        };
        if game.visit_lift(saving).is_none() {
            self.save_special(game, mode, writer);
        }
    }

    fn save_special<B: Ruleset>(&mut self, base: &B, mode: Mode, writer: &mut Writer<'_>) {
        let hints = base.hints();
        for (plan, _) in &mut self.special {
            match plan {
                Special::TwoHeaps(plan) => hints.heap_game().map(|it| plan.save(it, mode, writer)),
                Special::Placed(plan) => hints.placement().map(|it| plan.save(it, mode, writer)),
                Special::Claimed(plan) => hints.claiming().map(|it| plan.save(it, mode, writer)),
            };
        }
    }

    /// Offers each special plan the facts that it has not seen.
    pub(super) fn feed_special<B: Ruleset>(
        &mut self,
        base: &B,
        setting: Setting<'_>,
    ) -> Result<(), Halt> {
        for (plan, bookmark) in &mut self.special {
            bookmark.go_through(
                &self.sections,
                &mut |Section { part, .. }, record| match plan {
                    Special::TwoHeaps(plan) => plan.recall(part, record, setting),
                    Special::Placed(plan) => plan.recall(part, record, setting),
                    Special::Claimed(plan) => (base.hints().claiming())
                        .map_or(Ok(()), |hint| plan.recall(hint, part, record, setting)),
                },
            )?;
        }
        Ok(())
    }
}

/// Fails if the facts under `heading` rest on a hint that `base` no longer gives.
fn check_hint<B: Ruleset>(
    base: &B,
    heading: &Heading,
    meter: &Meter,
) -> Result<(), CheckpointError> {
    let (hints, legend) = (base.hints(), &heading.legend);
    let digest = match heading.terms {
        _ if heading.digest == 0 => return Ok(()),
        Terms::Outlines => hints.heap_game().map(two_heaps::digest),
        Terms::Sites => hints.placement().map(|it| placement::digest(it, legend)),
        Terms::Cells => (hints
            .claiming()
            .map(|it| claiming::digest(it, legend, meter)))
        .transpose()?,
        Terms::Heaps | Terms::Lines | Terms::Chart => None,
    };
    (digest == Some(heading.digest))
        .then_some(())
        .ok_or(CheckpointError::Changed)
}

struct Checking<'a, P, M> {
    plans: &'a mut Plans<P, M>,
    section: &'a Section<P, M>,
    mode: Mode,
    meter: &'a Meter,
}

impl<'g, P, M> LiftVisitor<'g, P, M> for Checking<'_, P, M> {
    type Output = Result<(), CheckpointError>;

    fn visit<B: Ruleset>(self, lift: LiftView<'g, B, P, M>) -> Self::Output {
        let Section { part, start, name } = self.section;
        let Some(start) = start
            .as_ref()
            .filter(|_| part.heading.terms == Terms::Chart)
        else {
            return check_hint(lift.base(), &part.heading, self.meter);
        };
        let setting = Setting {
            rules: Rules::new(lift.rules()),
            ask: Ask::Value,
            mode: self.mode,
            tuning: &Tuning::default(),
            meter: self.meter,
        };
        // Checking a chart explores all that its search had, so the plan is kept.
        let start = lift.superposition()(start).realizations();
        let plan = General::retraced(&lift, start, (part, name), setting)?;
        keep(&mut self.plans.general, plan);
        Ok(())
    }
}

struct Saving<'a, 'w, P, M> {
    plans: &'a mut Plans<P, M>,
    start: &'a P,
    mode: Mode,
    name: &'a Namer<M>,
    writer: &'a mut Writer<'w>,
}

impl<'g, P, M> LiftVisitor<'g, P, M> for Saving<'_, '_, P, M> {
    type Output = ();

    fn visit<B: Ruleset>(self, lift: LiftView<'g, B, P, M>) {
        self.plans.save_special(lift.base(), self.mode, self.writer);
        let start = lift.superposition()(self.start).realizations();
        for plan in &mut self.plans.general {
            plan.save(&lift, start, self.mode, self.name, self.writer);
        }
    }
}
