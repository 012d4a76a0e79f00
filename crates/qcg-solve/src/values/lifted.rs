//! Quantum placement games as sets of masks of open sites. Such a position is one part: a quantum
//! move can touch two components, so it never splits.

use qcg_core::{
    Budget, Flavor, LiftRules, LiftView, LiftVisitor, Limit, Meter, Player, Ruleset, Superposition,
    hints::Placement,
};
use smallvec::SmallVec;

use crate::{
    classical::{
        board::{Board, Mask, site},
        fold::{Options, Parts, Step},
        positions::Numbering,
    },
    polyspace::choices::{Allowance, Choices},
};

const WORDS: usize = 1;
type Masks = SmallVec<[Mask<WORDS>; 4]>;

pub(super) struct Build<'a, P> {
    pub(super) position: &'a P,
    pub(super) meter: &'a Meter,
}

impl<'a, P, M> LiftVisitor<'a, P, M> for Build<'a, P> {
    type Output = Result<Option<Box<dyn Parts<P> + 'a>>, Limit>;

    fn visit<B: Ruleset>(self, lift: LiftView<'a, B, P, M>) -> Self::Output {
        let (base, rules, view) = (lift.base(), lift.rules(), lift.superposition());
        // A bound counts positions, and different positions can have the same open sites.
        let (Some(placement), None) = (base.hints().placement(), rules.max_realizations()) else {
            return Ok(None);
        };
        let mut names = Vec::new();
        for realization in view(self.position).realizations() {
            let sets = placement.open_sites(realization);
            let several = sets.len() != 1;
            names.extend(sets.into_iter().flatten());
            self.meter.tick(names.len())?;
            names.sort_unstable();
            names.dedup();
            if names.len() > 64 * WORDS || (several && !only_language(rules)) {
                return Ok(None);
            }
        }
        let sets = Sets {
            board: Board::new(names, &site(placement), self.meter)?,
            numbering: Numbering::new(),
            rules,
            meter: self.meter,
        };
        Ok(Some(Box::new(Lifted {
            placement,
            view,
            sets,
        })))
    }
}

/// Whether play depends only on the union of the realizations' languages, so that a mask inside
/// another can be dropped.
fn only_language(rules: LiftRules) -> bool {
    !matches!(rules.flavor(), Flavor::C | Flavor::CPrime)
}

struct Lifted<'a, P, C> {
    placement: &'a dyn Placement<C>,
    view: fn(&P) -> &Superposition<C>,
    sets: Sets<'a>,
}

impl<P, C> Parts<P> for Lifted<'_, P, C> {
    fn terms(&mut self, position: &P, steps: &mut Vec<Step>) -> Result<bool, Limit> {
        let position = (self.view)(position);
        let open = (position.realizations().iter()).map(|each| self.placement.open_sites(each));
        (self.sets).read(
            open.collect(),
            position.budget_left(&self.sets.rules),
            steps,
        )
    }
}

impl<P, C> Options for Lifted<'_, P, C> {
    fn options(
        &mut self,
        part: u32,
        who: &[Player],
        steps: &mut Vec<Step>,
    ) -> Result<usize, Limit> {
        self.sets.options(part, who, steps).map(|()| 0)
    }
}

struct Sets<'a> {
    board: Board<WORDS>,
    numbering: Numbering<(Masks, Allowance)>,
    rules: LiftRules,
    meter: &'a Meter,
}

impl Sets<'_> {
    fn read(
        &mut self,
        realizations: Vec<Vec<Vec<usize>>>,
        budget: Budget,
        steps: &mut Vec<Step>,
    ) -> Result<bool, Limit> {
        if !only_language(self.rules) && realizations.iter().any(|sets| sets.len() != 1) {
            return Ok(false);
        }
        let sets = realizations.iter().flatten();
        let Some(mut masks) = Option::from_iter(sets.map(|set| self.board.mask(set))) else {
            return Ok(false);
        };
        self.reduce(&mut masks)?;
        let state = (masks, Allowance::new(budget));
        steps.push(Step::Plus(self.numbering.number(state, self.meter)?));
        Ok(true)
    }

    fn reduce(&self, masks: &mut Masks) -> Result<(), Limit> {
        // A mask comes after all that contain it.
        masks.sort_unstable_by(|a, b| b.cmp(a));
        masks.dedup();
        if only_language(self.rules) {
            let mut kept = 0;
            for index in 0..masks.len() {
                self.meter.tick(kept / 16)?;
                let mask = masks[index];
                if !masks[..kept].iter().any(|&other| (mask - other).is_empty()) {
                    masks[kept] = mask;
                    kept += 1;
                }
            }
            masks.truncate(kept);
        }
        self.meter.tick(1 + masks.len() / 4)
    }

    fn options(&mut self, part: u32, who: &[Player], steps: &mut Vec<Step>) -> Result<(), Limit> {
        let (masks, allowance) = self.numbering.get(part).clone();
        for &player in who {
            let playable = self.board.playable[player.index()];
            let live = masks.iter().fold(Mask::EMPTY, |all, &mask| all | mask) & playable;
            let movable = masks.iter().filter(|&&mask| !(mask & playable).is_empty());
            let counts = [masks.len() as u64, movable.count() as u64];
            let (mut results, mut legal_in) = (Vec::new(), Vec::new());
            for site in live.sites() {
                let open = masks.iter().filter(|mask| mask.contains(site));
                let mut result: Masks = open.map(|&mask| mask - self.board.closes[site]).collect();
                legal_in.push(result.len() as u64);
                self.reduce(&mut result)?;
                results.push(result);
            }
            let mut choices = Choices::new(self.rules, allowance, player, &legal_in, counts);
            while let Some(labels) = choices.next() {
                let each = labels.iter().flat_map(|&label| &results[label]);
                let mut next: Masks = each.copied().collect();
                self.reduce(&mut next)?;
                let state = (next, allowance.after(player, labels.len()));
                steps.push(Step::Plus(self.numbering.number(state, self.meter)?));
                steps.push(Step::End(player));
            }
        }
        Ok(())
    }
}
