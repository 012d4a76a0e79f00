//! What the next three moves look like, in a form that a union of realizations inherits by OR.
//!
//! That lets a search settle a child near the end of the game, or one that loses at once, without
//! building it.

use std::ops::BitOr;

use qcg_core::Flavor;

/// Sets of the mover's labels, each label as one bit, modulo 64.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Outlook {
    /// All labels. It is 0 exactly when there is no move.
    pub(crate) labels: u64,
    /// At least those after which there is another move.
    pub(crate) answered: u64,
    /// At least those after which there are two more.
    pub(crate) prolonged: u64,
    /// Those thought to lose in classical play. This only orders moves.
    pub(crate) refuted: u64,
    /// How well the mover stands in the best realization, counted in moves to choose from. This too
    /// only orders moves. With the sum over all realizations, Hex 4×3 needs 70 times the states.
    pub(crate) prospect: u32,
}

impl BitOr for Outlook {
    type Output = Outlook;

    #[inline(always)]
    fn bitor(self, other: Outlook) -> Outlook {
        Outlook {
            labels: self.labels | other.labels,
            answered: self.answered | other.answered,
            prolonged: self.prolonged | other.prolonged,
            refuted: self.refuted | other.refuted,
            prospect: self.prospect.max(other.prospect),
        }
    }
}

impl Outlook {
    /// The outlook of a position about which only the labels are known.
    pub(crate) fn vague(labels: u64) -> Outlook {
        Outlook {
            labels,
            answered: labels,
            prolonged: labels,
            refuted: labels,
            prospect: 0,
        }
    }

    /// Adds a label, given the outlook of the position that it leads to.
    #[inline(always)]
    pub(crate) fn add(&mut self, label: u32, next: &Outlook) {
        let bit = |holds: bool| u64::from(holds) << (label % 64);
        self.labels |= bit(true);
        self.answered |= bit(next.labels != 0);
        self.prolonged |= bit(next.answered != 0);
        self.refuted |= bit(next.labels != next.refuted);
    }

    /// Whether the mover wins in flavour D, with a Nim heap of size `heap` beside the game, if the
    /// outlook shows it. Misère play with no heap has the same verdicts as a heap of 1.
    ///
    /// A label that ends the game leads to nimber 0, and one after which the longest line has one move
    /// leads to nimber 1. No nimber exceeds the length of the longest line. `distinct` says that no
    /// two labels share a bit, without which an ending label can hide behind another.
    #[inline(always)]
    pub(crate) fn verdict(&self, heap: u64, distinct: bool) -> Option<bool> {
        let reaches_zero = self.labels & !self.answered != 0;
        let reaches_one = self.answered & !self.prolonged != 0;
        if (heap == 0 && reaches_zero) || (heap == 1 && reaches_one) {
            Some(true)
        } else if self.prolonged != 0 {
            None
        } else if reaches_zero {
            Some(heap != 1 + u64::from(reaches_one))
        } else {
            (distinct || self.labels == 0 || heap > 2).then_some(heap != 0)
        }
    }

    /// The same under normal play with no heap, in another `flavor`, where any two labels make a move.
    #[inline(always)]
    pub(crate) fn verdict_by_pairs(&self, flavor: Flavor, distinct: bool) -> Option<bool> {
        let is_several = |bits: u64| bits & bits.wrapping_sub(1) != 0;
        let (ending, has_pair) = (self.labels & !self.answered, is_several(self.labels));
        match flavor {
            _ if is_several(ending) => Some(true),
            _ if self.labels == 0 => Some(false),
            _ if !distinct => None,
            Flavor::A => (!has_pair).then_some(false),
            Flavor::C => None,
            // Here a player who has a label has a move.
            _ if !has_pair && ending != 0 => Some(true),
            _ => (self.prolonged == 0 && (ending == 0 || flavor == Flavor::B)).then_some(false),
        }
    }
}
