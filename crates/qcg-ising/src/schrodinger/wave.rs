//! The state vector of a connected model: its basis, its start and its measurement.

use qcg_core::Meter;

use crate::{Error, Model, Moments, SampleSet};

pub(super) const LANES: usize = 8;
pub(super) const LANE_BITS: usize = 3;
const MOST_ITERATIONS: usize = 200_000;

/// The amplitudes of eight states in a row.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Block {
    pub(super) re: [f64; LANES],
    pub(super) im: [f64; LANES],
}

/// A state's index has a bit for each spin, set for +1. Lanes past the last state stay zero.
#[derive(Clone)]
pub(super) struct Wave(pub(super) Vec<Block>);

impl Wave {
    pub(super) fn probabilities(&self) -> impl Iterator<Item = f64> {
        let squared = |it: &Block, lane: usize| it.re[lane].powi(2) + it.im[lane].powi(2);
        (self.0.iter()).flat_map(move |block| (0..LANES).map(move |lane| squared(block, lane)))
    }
}

pub(super) struct Basis {
    pub(super) spins: usize,
    /// Whether each state also stands for its opposite. The last spin is then −1 and has no bit,
    /// and flipping it is the same as flipping all the others.
    pub(super) folded: bool,
    /// Padded to whole blocks.
    pub(super) energies: Vec<f64>,
    pub(super) levels: Option<Levels>,
    pub(super) strength: f64,
}

/// The distinct energies, when there are at most sixteen, as on most boards of Tangled.
pub(super) struct Levels {
    pub(super) count: usize,
    pub(super) energies: [[f64; LANES]; 2],
    /// The level of each state.
    pub(super) places: Vec<u8>,
}

impl Levels {
    fn find(all: &[f64]) -> Option<Levels> {
        let (mut energies, mut count) = ([[0.0; LANES]; 2], 0);
        let known = energies.as_flattened_mut();
        let place = |energy: &f64| {
            let place = known[..count].iter().position(|each| each == energy);
            let place = place.unwrap_or(count);
            *known.get_mut(place)? = *energy;
            count = count.max(place + 1);
            Some(place as u8)
        };
        let places = all.iter().map(place).collect::<Option<_>>()?;
        Some(Levels {
            count,
            energies,
            places,
        })
    }
}

impl Basis {
    pub(super) fn new(model: &Model, meter: &Meter) -> Result<Basis, Error> {
        let spins = model.spins();
        let folded = model.is_even() && spins > LANE_BITS;
        let bits = spins - usize::from(folded);
        meter.reserve(64 << bits)?;
        let mut energies = Vec::with_capacity(1 << bits);
        energies.push(model.energy(&vec![-1; spins]));
        for spin in 0..bits {
            for state in 0..1usize << spin {
                meter.tick(1)?;
                let signed = |&(v, j): &(usize, f64)| if state >> v & 1 == 1 { j } else { -j };
                let pull: f64 = model.neighbours(spin).iter().map(signed).sum();
                energies.push(energies[state] + 2.0 * (model.fields()[spin] + pull));
            }
        }
        energies.resize(energies.len().max(LANES), 0.0);
        Ok(Basis {
            spins,
            folded,
            levels: Levels::find(&energies),
            energies,
            strength: model.strength(),
        })
    }

    pub(super) fn bits(&self) -> usize {
        self.spins - usize::from(self.folded)
    }

    /// The ground state of −a Σ X + b E, by power iteration. It is positive, so the uniform state
    /// overlaps it well, and an anneal starts with a wide gap, so few iterations are needed.
    pub(super) fn ground_state(&self, a: f64, b: f64, meter: &Meter) -> Result<Wave, Error> {
        let size = 1usize << self.bits();
        let energies = &self.energies[..size];
        let highest = energies.iter().copied().fold(f64::MIN, f64::max);
        let mut current = vec![(size as f64).sqrt().recip(); size];
        let mut next = vec![0.0; size];
        for _ in 0..MOST_ITERATIONS {
            meter.tick(size)?;
            // The shift by a·n/2 keeps the top of the spectrum from competing with the bottom.
            let shift = self.spins as f64 / 2.0;
            for ((next, own), energy) in next.iter_mut().zip(&current).zip(energies) {
                *next = (shift + b / a * (highest - energy)) * own;
            }
            for half in (0..self.bits()).map(|bit| 1 << bit) {
                for (next, own) in next.chunks_mut(2 * half).zip(current.chunks(2 * half)) {
                    let (low, high) = next.split_at_mut(half);
                    add(low, own[half..].iter());
                    add(high, own[..half].iter());
                }
            }
            if self.folded {
                add(&mut next, current.iter().rev());
            }
            let scale = next.iter().map(|x| x * x).sum::<f64>().sqrt().recip();
            let mut change = 0.0;
            for (own, next) in current.iter_mut().zip(&next) {
                change += (next * scale - *own).powi(2);
                *own = next * scale;
            }
            if change.sqrt() < 1e-12 {
                let mut blocks = vec![Block::default(); size.div_ceil(LANES)];
                for (block, part) in blocks.iter_mut().zip(current.chunks(LANES)) {
                    block.re[..part.len()].copy_from_slice(part);
                }
                return Ok(Wave(blocks));
            }
        }
        Err(Error::NotConverged(
            "the ground state at the start of the schedule, where A is small beside B,",
        ))
    }

    /// Reads every moment off the Walsh–Hadamard transform of the probabilities.
    pub(super) fn moments(&self, wave: &Wave) -> Moments {
        let mut sums: Vec<f64> = wave.probabilities().collect();
        for half in (0..self.bits()).map(|bit| 1 << bit) {
            for both in sums.chunks_mut(2 * half) {
                let (low, high) = both.split_at_mut(half);
                for (low, high) in low.iter_mut().zip(high) {
                    (*low, *high) = (*low + *high, *low - *high);
                }
            }
        }
        let mask = |spin: usize| (1 << spin) & ((1 << self.bits()) - 1);
        let mean = |spin| match self.folded {
            true => 0.0,
            false => -sums[mask(spin)] / sums[0],
        };
        let means = (0..self.spins).map(mean).collect();
        Moments::new(means, |u, v| sums[mask(u) | mask(v)] / sums[0])
    }

    pub(super) fn distribution(&self, wave: &Wave) -> SampleSet {
        let mut weights: Vec<f64> = wave.probabilities().take(1 << self.bits()).collect();
        if self.folded {
            weights.iter_mut().for_each(|weight| *weight /= 2.0);
            weights.extend_from_within(..);
            weights[1 << self.bits()..].reverse();
        }
        SampleSet::listed(self.spins, (0..1 << self.spins).collect(), weights)
    }
}

fn add<'a>(sums: &mut [f64], terms: impl Iterator<Item = &'a f64>) {
    (sums.iter_mut().zip(terms)).for_each(|(sum, term)| *sum += term);
}
