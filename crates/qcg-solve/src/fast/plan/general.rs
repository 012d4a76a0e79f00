//! The plan for any ruleset.
//!
//! It takes turns between searching lazily and listing the classical game, with twice the effort
//! each round. So a short proof is found without the list, and a long search soon gets the minimal
//! automaton, if the classical game is small enough to have one.

use std::{cell::RefCell, rc::Rc};

use qcg_core::{Budget, Flavor, Limit, Player, Ruleset};

use super::{Plan, Setting};
use crate::{
    fast::{
        automaton::Automaton,
        couples::by_outcomes,
        explorer::{Explorer, Source},
        search::{self, Core},
        space::{dense::Dense, sparse::Sparse},
        universe::{compiled::Compiled, lazy::Lazy},
    },
    oracle::Halt,
};

/// Classical moves listed for each state searched.
const MOVES_PER_STATE: u64 = 64;
/// About the most memory that one listed move can need, with its position and the automaton.
const BYTES_PER_MOVE: u64 = 64;

struct General<'a, B: Ruleset> {
    explorer: Rc<RefCell<Explorer<'a, B>>>,
    /// How many positions the starts are.
    starts: usize,
    stages: Stages<'a>,
}

/// The part that is the same for every ruleset.
struct Stages<'a> {
    source: Rc<RefCell<dyn Source + 'a>>,
    core: Box<dyn Core + 'a>,
    name: &'static str,
    /// The states at which this round ends.
    quota: u64,
    listed_positions: u32,
    listed_moves: u64,
    setting: Setting<'a>,
}

pub(super) fn plan<'a, B: Ruleset>(
    base: &'a B,
    starts: &[&B::Position],
    setting: Setting<'a>,
) -> Result<Box<dyn Plan<B::Position> + 'a>, Halt> {
    let mut explorer = Explorer::new(base);
    for player in Player::BOTH {
        for &start in starts {
            explorer.number(start.clone(), player, setting.meter)?;
        }
    }
    let starts = explorer.len();
    let explorer = Rc::new(RefCell::new(explorer));
    Ok(Box::new(General {
        stages: Stages::new(explorer.clone(), setting),
        explorer,
        starts,
    }))
}

impl<B: Ruleset> Plan<B::Position> for General<'_, B> {
    fn value(
        &mut self,
        realizations: &[B::Position],
        budget: Budget,
        player: Player,
    ) -> Result<u32, Halt> {
        let Setting {
            laws,
            meter,
            tuning,
            ..
        } = self.stages.setting;
        let number = |position: &B::Position| {
            self.explorer
                .borrow_mut()
                .number(position.clone(), player, meter)
                .map(u64::from)
        };
        let numbers = realizations
            .iter()
            .map(number)
            .collect::<Result<Vec<_>, _>>()?;
        loop {
            if let Some(value) = self.stages.core.value(
                &numbers,
                laws.context(budget, player),
                self.stages.quota,
                meter,
            )? {
                return Ok(value);
            }
            if self.stages.quota == tuning.first_round {
                self.explorer
                    .borrow_mut()
                    .find_symmetries(self.starts, meter)?;
            }
            self.stages.next_round()?;
        }
    }

    fn name(&self) -> &'static str {
        self.stages.name
    }
}

impl<'a> Stages<'a> {
    fn new(source: Rc<RefCell<dyn Source + 'a>>, setting: Setting<'a>) -> Self {
        let lazy = Lazy(Rc::clone(&source));
        let core = by_outcomes(setting.laws, setting.mode, |laws, mode| {
            search::solo(Sparse::new(lazy, laws, mode), mode)
        });
        Stages {
            source,
            core,
            name: "lazy",
            quota: setting.tuning.first_round,
            listed_positions: 0,
            listed_moves: 0,
            setting,
        }
    }

    fn next_round(&mut self) -> Result<(), Halt> {
        let Setting {
            laws,
            mode,
            tuning,
            meter,
        } = self.setting;
        let allowed = self.quota.saturating_mul(MOVES_PER_STATE);
        self.quota = self.quota.checked_mul(2).ok_or(Limit::States)?;
        let roomy = allowed < 1 << 16 || meter.has_room(allowed.saturating_mul(BYTES_PER_MOVE));
        if allowed > tuning.listed_moves || !roomy || !self.list(allowed)? {
            return Ok(());
        }
        let automaton = Automaton::new(
            &mut *self.source.borrow_mut(),
            !laws.counts_realizations(),
            meter,
        )?;
        self.quota = u64::MAX;
        let height = automaton.height();
        // In a short game of flavour D, the outlooks that lists carry settle most states.
        let short = height <= tuning.short_game && laws.flavor == Flavor::D && laws.by_language();
        let bitmaps = automaton.len() <= tuning.bitmap_nodes && !short;
        self.name = if bitmaps { "bitmap" } else { "automaton" };
        self.core = match automaton.symmetries() {
            _ if !bitmaps => {
                let small_nimbers = height.min(automaton.breadth()) <= tuning.small_nimbers;
                let compiled = Compiled::new(automaton, meter)?;
                let make =
                    |laws, mode| search::threaded(Sparse::new(compiled, laws, mode), mode, tuning);
                if small_nimbers {
                    by_outcomes(laws, mode, make)
                } else {
                    make(laws, mode)
                }
            }
            0 => search::threaded(Dense::<1>::new(automaton, laws, meter)?, mode, tuning),
            1..4 => search::threaded(Dense::<4>::new(automaton, laws, meter)?, mode, tuning),
            4..8 => search::threaded(Dense::<8>::new(automaton, laws, meter)?, mode, tuning),
            _ => search::threaded(Dense::<24>::new(automaton, laws, meter)?, mode, tuning),
        };
        Ok(())
    }

    /// Lists the classical game until `allowed` moves are listed. Returns whether that is all of it.
    fn list(&mut self, allowed: u64) -> Result<bool, Limit> {
        let mut source = self.source.borrow_mut();
        while (self.listed_positions as usize) < source.len() {
            if self.listed_moves >= allowed {
                return Ok(false);
            }
            self.listed_moves += source
                .edges(self.listed_positions, self.setting.meter)?
                .len() as u64;
            self.listed_positions += 1;
        }
        Ok(true)
    }
}
