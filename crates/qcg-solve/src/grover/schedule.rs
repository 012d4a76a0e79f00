//! Search for an unknown number of marked items, after Boyer, Brassard, Høyer and Tapp, "Tight
//! bounds on quantum searching", section 4, cut off so that it ends when nothing is marked.
//!
//! This is the algorithm's side of the oracle: it never learns how many items are marked.

use std::iter;

use qcg_core::Limit;

use super::oracle::Oracle;

/// Up to this many items, looking at each costs less than a search that finds nothing.
pub(super) const SCANNED: usize = 12;
const GROWTH: f64 = 1.2;
/// With up to this many extra rounds R, a search misses with probability at most 2^−R. One round
/// can miss more often than not, and the margin that the rising rounds give is used up here.
const HALVING_ROUNDS: u32 = 42;
/// The most that one round at the full bound misses.
const ROUND_MISS: f64 = 0.62;

/// The bound on the iterations of each round: rising to √N, then `extra` more times √N.
pub(super) fn bounds(items: usize, extra: u32) -> impl Iterator<Item = u32> {
    let root = (items as f64).sqrt();
    iter::successors(Some(1.0), |bound| Some(bound * GROWTH))
        .take_while(move |&bound| bound < root)
        .chain((0..=extra).map(move |_| root))
        .map(|bound| bound.ceil() as u32)
}

/// How often a search is repeated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Plan {
    /// This many whole searches, whatever they find.
    Searches(u32),
    /// One search with this many extra rounds.
    Rounds(u32),
}

impl Plan {
    pub(super) fn with_repeats(whole: bool, repeats: u32) -> Plan {
        if whole {
            Plan::Searches(repeats.max(1))
        } else {
            Plan::Rounds(repeats)
        }
    }

    /// The plan that misses with probability at most 2^−`bits`.
    pub(super) fn with_certainty(whole: bool, bits: f64) -> Plan {
        let beyond = bits - f64::from(HALVING_ROUNDS);
        let repeats = if whole || beyond <= 0.0 {
            bits
        } else {
            f64::from(HALVING_ROUNDS) - beyond / ROUND_MISS.log2()
        };
        Plan::with_repeats(whole, repeats.ceil() as u32)
    }

    pub(super) fn repeats(self) -> u32 {
        let (Plan::Searches(repeats) | Plan::Rounds(repeats)) = self;
        repeats
    }

    /// A bound on the chance of finding nothing although an item is marked.
    pub(super) fn miss_bound(self) -> f64 {
        let (halving, rest) = match self {
            Plan::Searches(searches) => (searches, 0),
            Plan::Rounds(extra) => (
                extra.min(HALVING_ROUNDS),
                extra.saturating_sub(HALVING_ROUNDS),
            ),
        };
        (-f64::from(halving)).exp2() * ROUND_MISS.powf(rest.into())
    }

    /// Looks for a marked item. What it returns has been checked, so only `None` can be wrong.
    pub(super) fn find(self, oracle: &mut Oracle<'_, '_>) -> Result<Option<usize>, Limit> {
        if oracle.items() <= SCANNED {
            return Ok((0..oracle.items()).find(|&item| oracle.check(item)));
        }
        match self {
            Plan::Rounds(extra) => search(oracle, extra),
            Plan::Searches(searches) => {
                (0..searches).try_fold(None, |found, _| Ok(found.or(search(oracle, 0)?)))
            }
        }
    }
}

fn search(oracle: &mut Oracle<'_, '_>, extra: u32) -> Result<Option<usize>, Limit> {
    for bound in bounds(oracle.items(), extra) {
        let iterations = oracle.random_below(bound);
        let item = oracle.amplify_and_measure(iterations)?;
        if oracle.check(item) {
            return Ok(Some(item));
        }
    }
    Ok(None)
}
