//! The means, correlations and influences of a distribution over spins.

use qcg_core::Meter;

use crate::{Error, Model};

/// The first and second moments of a distribution over spins.
///
/// The methods that take a spin panic if it is out of range.
#[derive(Clone, Debug, PartialEq)]
pub struct Moments {
    means: Vec<f64>,
    /// Square, by rows.
    pairs: Vec<f64>,
    pub(crate) error: f64,
    pub(crate) drift: Drift,
    pub(crate) counts: Option<Counts>,
}

/// How far the results of a built-in schedule may be from those of the makers' table.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Drift {
    /// For each correlation C, in units of √(1 − C²). A coarse fit turns the wave a little.
    pub(crate) turn: f64,
    /// For each influence. The corners of the table excite the wave, and no smooth fit has them.
    pub(crate) ripple: f64,
}

/// Moments over equally likely states, before the division by their number.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Counts {
    pub(crate) total: i128,
    pub(crate) singles: Vec<i128>,
    /// Square, by rows.
    pub(crate) pairs: Vec<i128>,
}

impl Counts {
    pub(crate) fn zero(spins: usize, meter: &Meter) -> Result<Counts, Error> {
        meter.reserve(spins.saturating_mul(spins).saturating_mul(24))?;
        Ok(Counts {
            total: 0,
            singles: vec![0; spins],
            pairs: vec![0; spins * spins],
        })
    }

    pub(crate) fn set_pair(&mut self, u: usize, v: usize, sum: i128) {
        let spins = self.singles.len();
        (self.pairs[u * spins + v], self.pairs[v * spins + u]) = (sum, sum);
    }
}

impl Moments {
    /// Calls `pair` once for each `u < v`.
    pub(crate) fn new(means: Vec<f64>, mut pair: impl FnMut(usize, usize) -> f64) -> Moments {
        let spins = means.len();
        let mut pairs = vec![1.0; spins * spins];
        for u in 0..spins {
            for v in u + 1..spins {
                let value = pair(u, v) + 0.0;
                (pairs[u * spins + v], pairs[v * spins + u]) = (value, value);
            }
        }
        Moments {
            means,
            pairs,
            error: 0.0,
            drift: Drift::default(),
            counts: None,
        }
    }

    pub(crate) fn counted(counts: Counts) -> Moments {
        let share = |sum: i128| sum as f64 / counts.total as f64;
        let spins = counts.singles.len();
        let means = counts.singles.iter().copied().map(share).collect();
        let moments = Moments::new(means, |u, v| share(counts.pairs[u * spins + v]));
        let counts = Some(counts);
        Moments { counts, ..moments }
    }

    /// The moments of a model whose connected parts are independent.
    pub(crate) fn by_parts(
        model: &Model,
        meter: &Meter,
        mut of: impl FnMut(&Model) -> Result<Moments, Error>,
    ) -> Result<Moments, Error> {
        let (spins, components) = (model.spins(), model.components());
        if components.len() == 1 {
            return of(model);
        }
        meter.reserve(spins.saturating_mul(spins).saturating_mul(8))?;
        let (mut means, mut home) = (vec![0.0; spins], vec![(0, 0); spins]);
        let mut parts = Vec::new();
        for component in &components {
            let part = of(&component.model)?;
            for (place, &spin) in component.members.iter().enumerate() {
                (means[spin], home[spin]) = (part.mean(place), (parts.len(), place));
            }
            parts.push(part);
        }
        let mut whole = Moments::new(means.clone(), |u, v| match (home[u], home[v]) {
            ((a, u), (b, v)) if a == b => parts[a].correlation(u, v),
            _ => means[u] * means[v],
        });
        // A field spreads one part's error to the influences in the others.
        let errors = || parts.iter().map(|part| part.error);
        whole.error = errors().fold(0.0, f64::max);
        let largest = parts.iter().max_by_key(|part| part.spins());
        whole.drift = largest.map_or(Drift::default(), |part| part.drift);
        if !model.is_even() {
            whole.error = whole.error * spins as f64 + errors().sum::<f64>();
        }
        Ok(whole)
    }

    /// The number of spins.
    pub fn spins(&self) -> usize {
        self.means.len()
    }

    /// ⟨z<sub>u</sub>⟩.
    pub fn mean(&self, u: usize) -> f64 {
        self.means[u]
    }

    /// ⟨z<sub>u</sub> z<sub>v</sub>⟩, with no product of means taken off.
    #[inline]
    pub fn correlation(&self, u: usize, v: usize) -> f64 {
        self.row(u)[v]
    }

    #[inline]
    fn row(&self, u: usize) -> &[f64] {
        &self.pairs[u * self.spins()..][..self.spins()]
    }

    /// The sum of the correlations of `u` with every other spin, coupled to it or not.
    pub fn influence(&self, u: usize) -> f64 {
        self.row(u).iter().sum::<f64>() - 1.0
    }

    /// An estimate of the largest numerical error in a mean or an influence. It leaves out the
    /// noise of sampling, which [`SampleSet::estimate`](crate::SampleSet::estimate) gives.
    pub fn error(&self) -> f64 {
        self.error
    }

    /// How far the influence of `u` may be from what the makers' table gives.
    pub(crate) fn drift_of(&self, u: usize) -> f64 {
        let spreads = self.row(u).iter().map(|c| (1.0 - c * c).max(0.0).sqrt());
        self.drift.turn * spreads.sum::<f64>() + self.drift.ripple
    }

    /// A bound on how far a mean or an influence differs, whatever signs the spins are given.
    pub(crate) fn distance(&self, other: &Moments) -> f64 {
        let gap = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| (a - b).abs()).sum::<f64>();
        let rows = (0..self.spins()).map(|u| gap(self.row(u), other.row(u)));
        let gaps = rows.chain([gap(&self.means, &other.means)]);
        // Unlike `f64::max`, this keeps a NaN.
        gaps.max_by(|a, b| a.abs().total_cmp(&b.abs()))
            .unwrap_or(0.0)
    }
}
