//! Sets of samples, and estimates from them.

use qcg_core::Meter;

use crate::{Error, Model, Moments};

/// A listed distribution has at most two to this power of states.
pub(crate) const LISTED_BITS: u32 = 26;

/// States of a model with weights: either random reads, or a whole distribution.
#[derive(Clone, Debug, PartialEq)]
pub struct SampleSet {
    spins: usize,
    /// Rows of [`words`] words. A set bit is +1.
    bits: Vec<u64>,
    /// Empty if every weight is 1.
    weights: Vec<f64>,
    /// How many rows in a run share random choices. `None` for a whole distribution.
    batch: Option<usize>,
}

/// One state in a [`SampleSet`].
#[derive(Clone, Copy, Debug)]
pub struct Sample<'a> {
    spins: usize,
    bits: &'a [u64],
    weight: f64,
}

/// A mean and its uncertainty.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The weighted mean.
    pub mean: f64,
    /// Zero for a whole distribution, and infinite for a single read.
    pub standard_error: f64,
}

/// The words in one row.
pub(crate) fn words(spins: usize) -> usize {
    spins.div_ceil(64).max(1)
}

impl Sample<'_> {
    /// The value of a spin, −1 or +1.
    ///
    /// # Panics
    /// If `spin` is out of range.
    #[inline]
    pub fn spin(&self, spin: usize) -> i8 {
        assert!(spin < self.spins, "the spin is out of range");
        (self.bits[spin / 64] >> (spin % 64) & 1) as i8 * 2 - 1
    }

    /// The values of all the spins.
    pub fn to_vec(&self) -> Vec<i8> {
        (0..self.spins).map(|spin| self.spin(spin)).collect()
    }

    /// How often it was read or, in a whole distribution, its probability.
    pub fn weight(&self) -> f64 {
        self.weight
    }

    /// The sum of the spins.
    #[inline]
    pub(crate) fn sum(&self) -> f64 {
        let up: u32 = self.bits.iter().map(|word| word.count_ones()).sum();
        2.0 * f64::from(up) - self.spins as f64
    }
}

impl SampleSet {
    /// Independent reads: each state, and how often it came up.
    pub fn from_reads<S: AsRef<[i8]>>(
        spins: usize,
        reads: impl IntoIterator<Item = (S, u64)>,
    ) -> Result<SampleSet, Error> {
        let (mut bits, mut weights) = (Vec::new(), Vec::new());
        for (row, (state, times)) in reads.into_iter().enumerate() {
            let state = state.as_ref();
            if state.len() != spins || state.iter().any(|z| z.unsigned_abs() != 1) {
                return Err(Error::BadSample { row, spins });
            }
            if times > 0 {
                let pack =
                    |word: &[i8]| word.iter().rfold(0, |all, &z| all << 1 | u64::from(z > 0));
                bits.extend(state.chunks(64).map(pack));
                weights.push(times as f64);
                bits.resize(weights.len() * words(spins), 0);
            }
        }
        if weights.is_empty() {
            return Err(Error::NoSamples);
        }
        Ok(SampleSet {
            weights,
            ..SampleSet::batched(spins, bits, 1)
        })
    }

    /// Reads of which each run of `batch` is independent of the other runs.
    pub(crate) fn batched(spins: usize, bits: Vec<u64>, batch: usize) -> SampleSet {
        SampleSet {
            spins,
            bits,
            weights: Vec::new(),
            batch: Some(batch),
        }
    }

    /// A whole distribution.
    pub(crate) fn listed(spins: usize, bits: Vec<u64>, weights: Vec<f64>) -> SampleSet {
        SampleSet {
            spins,
            bits,
            weights,
            batch: None,
        }
    }

    /// The whole distribution of a model whose connected parts are independent.
    pub(crate) fn by_parts(
        model: &Model,
        meter: &Meter,
        mut of: impl FnMut(&Model) -> Result<SampleSet, Error>,
    ) -> Result<SampleSet, Error> {
        let (spins, words) = (model.spins(), words(model.spins()));
        let mut whole = SampleSet::listed(spins, vec![0; words], vec![1.0]);
        for component in model.components() {
            let part = of(&component.model)?;
            let rows = whole.len() * part.len();
            if rows > 1 << LISTED_BITS {
                return Err(Error::TooManyStates(LISTED_BITS));
            }
            meter.reserve(rows * (words + 1) * 8)?;
            let mut bits = Vec::with_capacity(rows * words);
            let mut weights = Vec::with_capacity(rows);
            for own in part.iter() {
                let mut spread = vec![0; words];
                for (place, spin) in component.members.iter().enumerate() {
                    spread[spin / 64] |= u64::from(own.spin(place) > 0) << (spin % 64);
                }
                for rest in whole.iter() {
                    meter.tick(1)?;
                    bits.extend(rest.bits.iter().zip(&spread).map(|(a, b)| a | b));
                    weights.push(rest.weight * own.weight);
                }
            }
            whole = SampleSet::listed(spins, bits, weights);
        }
        Ok(whole)
    }

    /// The number of spins.
    pub fn spins(&self) -> usize {
        self.spins
    }

    fn len(&self) -> usize {
        self.bits.len() / words(self.spins)
    }

    /// The number of reads, unless this is a whole distribution.
    pub fn reads(&self) -> Option<u64> {
        self.batch.map(|_| self.total() as u64)
    }

    fn total(&self) -> f64 {
        match self.weights[..] {
            [] => self.len() as f64,
            _ => self.weights.iter().sum(),
        }
    }

    /// The samples. There is at least one, and a state may come more than once.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Sample<'_>> {
        let rows = self.bits.chunks_exact(words(self.spins)).enumerate();
        rows.map(|(row, bits)| Sample {
            spins: self.spins,
            bits,
            weight: self.weights.get(row).copied().unwrap_or(1.0),
        })
    }

    /// The mean of a function of the state, which is called twice on each sample.
    ///
    /// Reads that ran in the lanes of one vector share the order of their proposals. The standard
    /// error allows for that: it is the larger of the errors over reads and over such batches.
    pub fn estimate(&self, value: impl Fn(Sample<'_>) -> f64) -> Estimate {
        let total = self.total();
        let sum: f64 = self.iter().map(|each| each.weight * value(each)).sum();
        let mean = sum / total + 0.0;
        let standard_error = match self.batch {
            None => 0.0,
            Some(_) if total < 2.0 => f64::INFINITY,
            Some(batch) => {
                let (mut by_read, mut by_batch) = (0.0, 0.0);
                let (mut samples, batches) = (self.iter(), self.len().div_ceil(batch));
                for _ in 0..batches {
                    let mut together = 0.0;
                    for each in samples.by_ref().take(batch) {
                        let deviation = value(each) - mean;
                        by_read += each.weight * deviation * deviation;
                        together += deviation;
                    }
                    by_batch += together * together;
                }
                let mut variance = by_read * total / (total - 1.0);
                if batch > 1 && batches > 1 {
                    variance = variance.max(by_batch * batches as f64 / (batches - 1) as f64);
                }
                variance.sqrt() / total
            }
        };
        Estimate {
            mean,
            standard_error,
        }
    }

    /// The [influence](Moments::influence) of each spin, in time linear in the set's size.
    pub fn influences(&self) -> Vec<f64> {
        let mut sums = vec![0.0; self.spins];
        for sample in self.iter() {
            let all = sample.weight * sample.sum();
            for (spin, sum) in sums.iter_mut().enumerate() {
                *sum += f64::from(sample.spin(spin)) * all;
            }
        }
        let total = self.total();
        sums.iter().map(|sum| (sum - total) / total).collect()
    }

    /// The means and correlations, in time proportional to the samples times the pairs of spins.
    pub fn moments(&self, meter: &Meter) -> Result<Moments, Error> {
        let spins = self.spins;
        meter.reserve(spins.saturating_mul(spins).saturating_mul(16))?;
        let (mut means, mut pairs) = (vec![0.0; spins], vec![0.0; spins * spins]);
        let mut z = vec![0.0; spins];
        for sample in self.iter() {
            meter.tick(1 + spins * spins / 64)?;
            for (spin, z) in z.iter_mut().enumerate() {
                *z = sample.spin(spin).into();
            }
            for u in 0..spins {
                let weighted = sample.weight * z[u];
                means[u] += weighted;
                for (pair, z) in pairs[u * spins..][..u].iter_mut().zip(&z) {
                    *pair += weighted * z;
                }
            }
        }
        let total = self.total();
        let means = means.iter().map(|sum| sum / total).collect();
        Ok(Moments::new(means, |u, v| pairs[v * spins + u] / total))
    }
}
