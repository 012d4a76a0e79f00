//! Quantum positions and moves.

use std::fmt;

use smallvec::SmallVec;

use crate::{Budget, LiftRules};

/// A quantum position: a non-empty set of classical positions, and the budget spent so far.
///
/// It prints as a ket, `⟨(1, 2) | (2, 1)⟩`. Make one with [`Quantum::start`](crate::Quantum::start)
/// or [`Quantum::superpose`](crate::Quantum::superpose).
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Superposition<P> {
    /// Sorted and distinct.
    pub(crate) realizations: Vec<P>,
    pub(crate) spent: [u32; 2],
}

impl<P> Superposition<P> {
    /// The start that has just this realization.
    #[doc(hidden)]
    pub fn of(position: P) -> Self {
        Superposition {
            realizations: vec![position],
            spent: [0; 2],
        }
    }

    /// The same position in another type, whose order must be the same.
    pub(crate) fn map<Q>(&self, convert: impl Fn(&P) -> Q) -> Superposition<Q> {
        Superposition {
            realizations: self.realizations.iter().map(convert).collect(),
            spent: self.spent,
        }
    }

    /// The realizations, in increasing order.
    pub fn realizations(&self) -> &[P] {
        &self.realizations
    }

    /// What is left here of the budget that `rules` give.
    pub fn budget_left(&self, rules: &LiftRules) -> Budget {
        rules.budget().less(self.spent)
    }
}

impl<P: fmt::Display> fmt::Display for Superposition<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        ket(f, &self.realizations, P::fmt)
    }
}

/// A move of the lift: one label (a classical move) or several in superposition.
///
/// Several labels print as a ket, `⟨a | b⟩`, and one prints as itself.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct QuantumMove<M>(SmallVec<[M; 2]>);

impl<M: Ord> QuantumMove<M> {
    /// The move made of `labels`, in any order. It is checked when it is played.
    pub fn new(labels: impl IntoIterator<Item = M>) -> Self {
        let mut labels: SmallVec<[M; 2]> = labels.into_iter().collect();
        labels.sort_unstable();
        QuantumMove(labels)
    }
}

impl<M> QuantumMove<M> {
    /// The same move in another type, whose order must be the same.
    pub(crate) fn map<N>(&self, convert: impl Fn(&M) -> N) -> QuantumMove<N> {
        QuantumMove(self.0.iter().map(convert).collect())
    }

    /// The labels, in increasing order.
    pub fn labels(&self) -> &[M] {
        &self.0
    }

    /// Whether there is exactly one label.
    pub fn is_classical(&self) -> bool {
        self.0.len() == 1
    }
}

impl<M: fmt::Display> fmt::Display for QuantumMove<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.labels() {
            [label] => label.fmt(f),
            labels => ket(f, labels, M::fmt),
        }
    }
}

impl<M: fmt::Debug> fmt::Debug for QuantumMove<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        ket(f, self.labels(), M::fmt)
    }
}

fn ket<T>(
    f: &mut fmt::Formatter<'_>,
    items: &[T],
    write: fn(&T, &mut fmt::Formatter<'_>) -> fmt::Result,
) -> fmt::Result {
    f.write_str("⟨")?;
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            f.write_str(" | ")?;
        }
        write(item, f)?;
    }
    f.write_str("⟩")
}

/// The union of two sorted sets.
pub(crate) fn union<P: Ord + Clone>(a: &[P], b: &[P]) -> Vec<P> {
    let mut both = Vec::with_capacity(a.len() + b.len());
    let (mut i, mut j) = (0, 0);
    while i < a.len() && j < b.len() {
        let order = a[i].cmp(&b[j]);
        both.push(if order.is_le() {
            a[i].clone()
        } else {
            b[j].clone()
        });
        i += usize::from(order.is_le());
        j += usize::from(order.is_ge());
    }
    both.extend_from_slice(&a[i..]);
    both.extend_from_slice(&b[j..]);
    both
}
