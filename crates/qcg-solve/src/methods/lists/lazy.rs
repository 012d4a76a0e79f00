//! A ruleset explored only as far as the search needs.

use qcg_core::{Limit, Meter, Player};

use crate::{
    question::Mode,
    search::{
        explore::{Explored, Explorer, label_bit},
        permits::Permits,
        searcher::{Lender, Spaces},
        space::Space,
        sparse::{Sparse, universe::Universe},
    },
};

struct Lazy<'a>(Explorer<'a>);

/// The spaces of a lazy search, which between calls do not hold the game.
pub(super) struct LazySpaces<'a, 'g> {
    pub(super) explored: &'a mut Explored<'g>,
    pub(super) resting: &'a mut Vec<Option<Sparse<()>>>,
    pub(super) rules: (Permits, Mode),
}

impl Spaces for LazySpaces<'_, '_> {
    fn lend(&mut self, helpers: usize, work: &mut dyn FnMut(&mut dyn Space, &mut [Lender<'_>])) {
        let ((explorer, guests), rules) = (self.explored.explorers(helpers), self.rules);
        (self.resting).resize(self.resting.len().max(1 + guests.len()), None);
        let (own, others) = self.resting.split_at_mut(1);
        let lenders = (guests.into_iter().zip(others)).map(|(mut guest, resting)| -> Lender<'_> {
            Box::new(move |work| wake(resting, guest.explorer(), rules, work))
        });
        let lenders = &mut Vec::from_iter(lenders);
        wake(&mut own[0], explorer, rules, &mut |space| {
            work(space, lenders)
        });
    }
}

fn wake(
    resting: &mut Option<Sparse<()>>,
    explorer: Explorer<'_>,
    (rules, mode): (Permits, Mode),
    work: &mut dyn FnMut(&mut dyn Space),
) {
    let space = resting
        .take()
        .unwrap_or_else(|| Sparse::new((), rules, mode));
    let mut space = space.with_universe(Lazy(explorer));
    work(&mut space);
    *resting = Some(space.with_universe(()));
}

impl Universe for Lazy<'_> {
    type Word = u64;

    const IS_NUMBERED: bool = true;

    #[inline(always)]
    fn bit(label: u32) -> u64 {
        label_bit(label)
    }

    #[inline(always)]
    fn moves(
        &mut self,
        position: u64,
        _: Player,
        meter: &Meter,
        mut each: impl FnMut(u32, u64),
    ) -> Result<(), Limit> {
        (self.0).for_each_edge(position as u32, meter, |label, next| {
            each(label, next.into())
        })
    }

    fn is_dense(&self) -> bool {
        self.0.is_dense()
    }

    #[inline(always)]
    fn signature(&mut self, position: u64, _: Player) -> u64 {
        self.0.signature(position as u32)
    }

    fn is_ordered(&self) -> bool {
        self.0.has_dominance()
    }

    fn covers(&mut self, larger: u64, smaller: u64) -> bool {
        larger == smaller || self.0.dominates(larger as u32, smaller as u32)
    }

    fn symmetries(&self) -> usize {
        self.0.symmetries()
    }

    /// Deeper down, most images are new positions that the ruleset must make and nothing else needs.
    /// With all of them, Clobber 4×4 opens a fifth fewer states and takes twice as long.
    fn symmetric_depth(&self) -> usize {
        2
    }

    fn image(&mut self, symmetry: usize, position: u64, meter: &Meter) -> Result<u64, Limit> {
        self.0
            .image(symmetry, position as u32, meter)
            .map(u64::from)
    }
}
