//! The order in which the moves of one or two labels are listed.
//!
//! A move is promising if it leaves few replies, few realizations, few replies that would win
//! classically, and the opponent with poor prospects. A pair is seldom better than either of its
//! labels, and the first few moves decide most states. So at first only the best labels are paired.
//!
//! A history heuristic saves no time over this fixed order, and no other weights save more than a fifth of
//! the states. Counting the other player's moves too makes Clobber 4×4 open 70% more.

use qcg_core::Flavor;

use super::{outlook::Outlook, results, universe::Universe};
use crate::{question::Mode, search::permits::Permits};

/// Bit `i` of a label's note is set once the move with the label `i` places before it has been listed.
type Live = results::Live<u128>;

/// Bits for one label's place in a ranked move.
pub(super) const PLACE_BITS: u32 = 24;
/// The labels that are paired at first.
const SHORTLIST: usize = 5;

/// The places of a move's labels among the live ones. They are equal for a classical move.
pub(super) type Places = [usize; 2];

/// A move as a word that sorts by its rank.
#[inline(always)]
pub(super) fn ranked(rank: u64, [first, second]: Places) -> u64 {
    (rank << PLACE_BITS | second as u64) << PLACE_BITS | first as u64
}

#[inline(always)]
pub(super) fn places(ranked: u64) -> Places {
    let place = |bits: u64| bits as usize % (1 << PLACE_BITS);
    [place(ranked), place(ranked >> PLACE_BITS)]
}

/// What ranking needs to know about a state and the game.
#[derive(Clone, Copy)]
pub(super) struct Judge {
    /// The flavour, if outlooks give verdicts.
    judges: Option<Flavor>,
    /// The Nim heap beside which a child must be lost.
    pub(super) heap: u64,
    pub(super) by_prospect: bool,
    pub(super) distinct: bool,
    /// In how many realizations a classical move must be legal.
    pub(super) quorum: usize,
    /// Whether pairs are among the moves to rank.
    pub(super) paired: bool,
}

/// The moves that are waiting to be listed.
#[derive(Clone, Debug, Default)]
pub(super) struct Order {
    /// Each is a rank and two places among the live labels. The next one is last.
    ranked: Vec<u64>,
    /// Whether only the moves of the best labels have been ranked.
    pub(super) is_partial: bool,
    /// Whether a move was left out because its outlook showed that it does not lead to the value sought.
    pub(super) has_judged: bool,
}

impl Judge {
    /// The same for only the classical moves that are legal in a `quorum`, and for pairs if they are `paired`.
    #[inline(always)]
    pub(super) fn among(self, quorum: usize, paired: bool) -> Judge {
        Judge {
            quorum,
            paired,
            ..self
        }
    }

    /// For a search for a child with the value `sought`, among all moves of one or two labels.
    #[inline(always)]
    pub(super) fn new(universe: &impl Universe, rules: Permits, mode: Mode, sought: u32) -> Judge {
        let heap = u64::from(sought) + u64::from(mode == Mode::Misere);
        let judges = rules
            .sure_moves()
            .filter(|&it| it == Flavor::D || heap == 0);
        Judge {
            judges,
            heap,
            by_prospect: judges == Some(Flavor::D) && heap == 0 && universe.has_sharp_prospects(),
            distinct: universe.has_distinct_labels(),
            quorum: 1,
            paired: true,
        }
    }

    #[inline(always)]
    pub(super) fn verdict(&self, outlook: &Outlook) -> Option<bool> {
        match self.judges? {
            Flavor::D => outlook.verdict(self.heap, self.distinct),
            flavor => outlook.verdict_by_pairs(flavor, self.distinct),
        }
    }

    #[inline(always)]
    pub(super) fn rank(&self, outlook: &Outlook, size: u32) -> u64 {
        // Both describe normal play with no heap beside it.
        let (threats, prospect) = match self.heap {
            0 => (
                (outlook.labels & !outlook.refuted).count_ones(),
                outlook.prospect,
            ),
            _ => (0, 0),
        };
        let choice = outlook.labels.count_ones() + 2 * (threats + threats.min(1)) + size.min(255);
        u64::from(prospect + if self.by_prospect { 0 } else { choice })
    }
}

impl Order {
    /// Ranks the moves not listed yet, or if `briefly` perhaps only the best of them. Returns true at
    /// once if an outlook shows that one leads to the value sought.
    #[inline(always)]
    pub(super) fn rank(&mut self, live: &[Live], judge: &Judge, briefly: bool) -> bool {
        self.ranked.clear();
        self.is_partial = briefly && judge.paired && live.len() > SHORTLIST;
        if self.is_partial {
            let mut best = [u64::MAX; SHORTLIST];
            for (place, one) in live.iter().enumerate() {
                // Two labels that each lose at once can still win together, but only near the end.
                if one.outlook.prolonged == 0 || judge.verdict(&one.outlook) != Some(true) {
                    let mut other = judge.rank(&one.outlook, one.size) << PLACE_BITS | place as u64;
                    for kept in &mut best {
                        (*kept, other) = (other.min(*kept), other.max(*kept));
                    }
                }
            }
            let count = best.iter().filter(|&&it| it != u64::MAX).count();
            let places = best.map(|it| it as usize % (1 << PLACE_BITS));
            for (before, &b) in places[..count].iter().enumerate() {
                for &a in &places[..=before] {
                    if self.add(live, a.min(b), a.max(b), judge) {
                        return true;
                    }
                }
            }
            self.is_partial = !self.ranked.is_empty();
        }
        if !self.is_partial {
            for second in 0..live.len() {
                for first in if judge.paired { 0 } else { second }..=second {
                    if self.add(live, first, second, judge) {
                        return true;
                    }
                }
            }
        }
        self.ranked.sort_unstable();
        self.ranked.reverse();
        false
    }

    #[inline(always)]
    fn add(&mut self, live: &[Live], first: usize, second: usize, judge: &Judge) -> bool {
        let (a, b) = (&live[first], &live[second]);
        let is_listed = b.note != 0 && b.note >> (second - first) & 1 == 1;
        if is_listed || (first == second && (b.legal_in as usize) < judge.quorum) {
            return false;
        }
        let outlook = a.outlook | b.outlook;
        if let Some(wins) = judge.verdict(&outlook) {
            self.has_judged = true;
            return !wins;
        }
        let rank = judge.rank(&outlook, a.size + if first == second { 0 } else { b.size });
        self.ranked.push(ranked(rank, [first, second]));
        false
    }

    /// The places of the labels of the next move. They are equal for a classical move.
    #[inline(always)]
    pub(super) fn next(&mut self, live: &mut [Live]) -> Option<(usize, usize)> {
        let [first, second] = places(self.ranked.pop()?);
        live[second].note |= 1 << (second - first);
        Some((first, second))
    }

    pub(super) fn len(&self) -> usize {
        self.ranked.len()
    }
}
