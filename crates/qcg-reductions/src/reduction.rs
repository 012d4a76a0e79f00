//! The trait of reductions, and their composition.

use std::collections::HashMap;

use qcg_core::Meter;

use crate::{Claim, Instance, ReduceError, instances::Label};

/// A map from the instances of one game to those of another, with what it promises.
pub trait Reduction {
    /// What it takes.
    type Source: Instance;
    /// What it makes.
    type Target: Instance;

    /// Everything that it promises about each instance that it accepts. The first is the usual one.
    fn claims(&self) -> Vec<Claim>;

    /// Builds the target, or gives [`ReduceError::OutOfScope`] where it promises nothing.
    fn reduce(
        &self,
        source: &Self::Source,
    ) -> Result<Image<Self::Source, Self::Target>, ReduceError>;

    /// The same under the limits of `meter`, or [`ReduceError::Stopped`]. By default the limits are
    /// looked at only afterwards. If a target can be far larger than its source, build it here, call
    /// [`Meter::tick`] as you go, and let `reduce` pass [`Meter::unlimited`].
    fn reduce_within(
        &self,
        source: &Self::Source,
        meter: &Meter,
    ) -> Result<Image<Self::Source, Self::Target>, ReduceError> {
        let image = self.reduce(source)?;
        meter.tick(usize::MAX)?;
        Ok(image)
    }

    /// This reduction and then `next`. The result claims only what follows from claims of the two
    /// that play the middle game in the same way.
    fn then<N: Reduction<Source = Self::Target>>(self, next: N) -> Then<Self, N>
    where
        Self: Sized,
    {
        Then(self, next)
    }
}

/// What the reduction `R` makes of a source.
pub(crate) type Built<R> =
    Result<Image<<R as Reduction>::Source, <R as Reduction>::Target>, ReduceError>;

/// Defines `reduce` for a reduction that does its work in `reduce_within`.
macro_rules! reduce_without_limits {
    () => {
        fn reduce(&self, source: &Self::Source) -> Built<Self> {
            self.reduce_within(source, &Meter::unlimited())
        }
    };
}
pub(crate) use reduce_without_limits;

/// `items`, until `meter` reaches a limit. Look at its status before using what was made of them.
pub(crate) fn metered<T>(items: impl Iterator<Item = T>, meter: &Meter) -> impl Iterator<Item = T> {
    items.take_while(|_| meter.tick(1).is_ok())
}

/// The target `T` that a reduction made of a source `S`, and the way back for its moves.
#[derive(Clone, Debug)]
pub struct Image<S: Instance, T: Instance> {
    target: T,
    back: HashMap<Label<T>, Label<S>>,
}

impl<S: Instance, T: Instance> Image<S, T> {
    /// `target`, with no move mapped back.
    pub fn new(target: T) -> Self {
        let back = HashMap::new();
        Image { target, back }
    }

    /// Says which label of the source each of some labels of the target stands for. This promises
    /// that a winning first move made of such labels is a winning move of the source.
    #[must_use]
    pub fn with_labels(mut self, pairs: impl IntoIterator<Item = (Label<T>, Label<S>)>) -> Self {
        self.back.extend(pairs);
        self
    }

    /// [`with_labels`](Self::with_labels) under the limits of `meter`.
    pub(crate) fn with_labels_within(
        mut self,
        pairs: impl IntoIterator<Item = (Label<T>, Label<S>)>,
        meter: &Meter,
    ) -> Result<Self, ReduceError> {
        for (label, meaning) in pairs {
            if self.back.len() == self.back.capacity() {
                meter.reserve(3 * self.back.len() * size_of::<(Label<T>, Label<S>)>())?;
            }
            meter.tick(1)?;
            self.back.insert(label, meaning);
        }
        meter.status()?;
        Ok(self)
    }

    /// The instance made.
    pub fn target(&self) -> &T {
        &self.target
    }

    /// The instance made.
    pub fn into_target(self) -> T {
        self.target
    }

    /// The labels of the source's move that a move of the target stands for, in increasing order.
    /// It is `None` for a move that only works the gadgets.
    pub fn move_back(&self, labels: &[Label<T>]) -> Option<Vec<Label<S>>> {
        let mapped = labels.iter().map(|label| self.back.get(label).cloned());
        let mut mapped: Vec<_> = mapped.collect::<Option<_>>()?;
        mapped.sort_unstable();
        mapped.dedup();
        Some(mapped)
    }

    pub(crate) fn into_parts(self) -> (T, HashMap<Label<T>, Label<S>>) {
        (self.target, self.back)
    }
}

/// Two reductions, one after the other. [`Reduction::then`] makes it.
#[derive(Clone, Copy, Debug)]
pub struct Then<A, B>(A, B);

impl<A: Reduction, B: Reduction<Source = A::Target>> Reduction for Then<A, B> {
    type Source = A::Source;
    type Target = B::Target;

    fn claims(&self) -> Vec<Claim> {
        let (mut claims, later) = (Vec::new(), self.1.claims());
        for first in self.0.claims() {
            for claim in later.iter().filter_map(|&next| first.then(next)) {
                if !claims.contains(&claim) {
                    claims.push(claim);
                }
            }
        }
        claims
    }

    reduce_without_limits!();

    fn reduce_within(&self, source: &A::Source, meter: &Meter) -> Built<Self> {
        let first = self.0.reduce_within(source, meter)?;
        let Image { target, back } = self.1.reduce_within(&first.target, meter)?;
        let through = |(label, middle)| Some((label, first.back.get(&middle)?.clone()));
        Image::new(target).with_labels_within(back.into_iter().filter_map(through), meter)
    }
}
