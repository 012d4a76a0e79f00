//! Metropolis moves on 32 reads at once.
//!
//! The reads propose the same site at the same time, so no lane needs a gather, and each accepts by
//! a random number of its own. Nothing here fuses a multiplication with an addition, so every
//! instruction set gives the same samples.

use std::f32::consts::{FRAC_1_SQRT_2, LN_2};

use qcg_core::{Limit, Meter};
use rand::Rng;

use crate::Model;

pub(super) const LANES: usize = 32;

/// One spin, as ±1, or one number, in each read.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([f32; LANES]);

/// The model in single precision.
pub(super) struct Lattice(Vec<Site>);

struct Site {
    field: f32,
    neighbours: Box<[(u32, f32)]>,
}

impl Lattice {
    pub(super) fn new(model: &Model) -> Lattice {
        let single = |&(next, coupling): &(usize, f64)| (next as u32, coupling as f32);
        let site = |spin| Site {
            field: model.fields()[spin] as f32,
            neighbours: model.neighbours(spin).iter().map(single).collect(),
        };
        Lattice((0..model.spins()).map(site).collect())
    }
}

impl Site {
    /// The factor of this spin in the energy.
    #[inline(always)]
    fn pull(&self, spins: &[Lanes]) -> [f32; LANES] {
        let mut pull = [self.field; LANES];
        for &(next, coupling) in &self.neighbours {
            let next = &spins[next as usize].0;
            for lane in 0..LANES {
                pull[lane] += coupling * next[lane];
            }
        }
        pull
    }
}

/// Blackman and Vigna's xoshiro128+ in each lane, and SplitMix64 for the sites.
#[derive(Clone, Copy)]
struct Dice {
    lanes: [[u32; LANES]; 4],
    shared: u64,
}

impl Dice {
    #[inline(always)]
    fn words(&mut self) -> [u32; LANES] {
        let [a, b, c, d] = &mut self.lanes;
        let mut words = [0; LANES];
        for lane in 0..LANES {
            words[lane] = a[lane].wrapping_add(d[lane]);
            let shifted = b[lane] << 9;
            c[lane] ^= a[lane];
            d[lane] ^= b[lane];
            b[lane] ^= c[lane];
            a[lane] ^= d[lane];
            c[lane] ^= shifted;
            d[lane] = d[lane].rotate_left(11);
        }
        words
    }

    #[inline(always)]
    fn below(&mut self, bound: usize) -> usize {
        self.shared = self.shared.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.shared ^ self.shared >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((u128::from(mixed ^ mixed >> 31) * bound as u128) >> 64) as usize
    }

    /// For each lane, the sign bit with probability min(1, exp(gain)), and otherwise zero.
    #[inline(always)]
    fn accept(&mut self, gains: [f32; LANES]) -> [u32; LANES] {
        let mut flips = self.words();
        for lane in 0..LANES {
            flips[lane] = u32::from(gains[lane] >= log_uniform(flips[lane])) << 31;
        }
        flips
    }
}

/// The logarithm of the number in (0, 1] that a random word stands for, to about 10⁻⁶.
#[inline(always)]
fn log_uniform(word: u32) -> f32 {
    let bits = ((word >> 1 | 1) as i32 as f32).to_bits() as i32;
    let exponent = bits.wrapping_sub(FRAC_1_SQRT_2.to_bits() as i32) >> 23;
    let mantissa = f32::from_bits(bits.wrapping_sub(exponent << 23) as u32);
    let z = (mantissa - 1.0) / (mantissa + 1.0);
    let square = z * z;
    exponent.wrapping_sub(31) as f32 * LN_2 + z * (2.0 + square * (0.666_556 + square * 0.412_02))
}

impl Lanes {
    #[inline(always)]
    fn flip(&mut self, signs: [u32; LANES]) {
        for (spin, sign) in self.0.iter_mut().zip(signs) {
            *spin = f32::from_bits(spin.to_bits() ^ sign);
        }
    }
}

/// One read in each lane. With several slices, those of one slice lie together.
pub(super) struct Replicas {
    spins: Vec<Lanes>,
    dice: Dice,
}

impl Replicas {
    pub(super) fn new(sites: usize, mut random: impl Rng) -> Replicas {
        let lanes = [[(); LANES]; 4].map(|row| row.map(|()| random.next_u32()));
        let shared = random.next_u64();
        Replicas {
            spins: vec![Lanes([1.0; LANES]); sites],
            dice: Dice { lanes, shared },
        }
    }

    /// Makes every spin uniformly random.
    pub(super) fn scramble(&mut self) {
        for spin in &mut self.spins {
            spin.flip(self.dice.words().map(|word| word & 1 << 31));
        }
    }

    /// Sets the bits of the first `spins` sites in as many rows as there are.
    pub(super) fn read(&self, spins: usize, rows: &mut [u64]) {
        for (lane, row) in rows.chunks_mut(crate::samples::words(spins)).enumerate() {
            for (word, sites) in row.iter_mut().zip(self.spins[..spins].chunks(64)) {
                *word = (sites.iter()).rfold(0, |all, it| all << 1 | u64::from(it.0[lane] > 0.0));
            }
        }
    }
}

/// One sweep at each inverse temperature.
#[inline(always)]
pub(super) fn cool(
    replicas: &mut Replicas,
    lattice: &Lattice,
    betas: &[f32],
    meter: &Meter,
) -> Result<(), Limit> {
    let (spins, mut dice) = (&mut replicas.spins[..], replicas.dice);
    for twice in betas.iter().map(|beta| 2.0 * beta) {
        meter.tick(1 + spins.len() / 16)?;
        for _ in 0..spins.len() {
            let site = dice.below(spins.len());
            let (pull, words) = (lattice.0[site].pull(spins), dice.words());
            let own = &mut spins[site].0;
            for lane in 0..LANES {
                let accepted = twice * own[lane] * pull[lane] >= log_uniform(words[lane]);
                own[lane] = if accepted { -own[lane] } else { own[lane] };
            }
        }
    }
    replicas.dice = dice;
    Ok(())
}

/// One sweep for each `(weight, bond)`, under the action
/// weight·Σ E(slice) − bond·Σ z·(z in the next slice), with the slices in a ring.
#[inline(always)]
pub(super) fn tunnel(
    replicas: &mut Replicas,
    lattice: &Lattice,
    actions: &[(f32, f32)],
    meter: &Meter,
) -> Result<(), Limit> {
    let (spins, mut dice) = (&mut replicas.spins[..], replicas.dice);
    let count = lattice.0.len();
    let slices = spins.len() / count.max(1);
    for &(weight, bond) in actions {
        meter.tick(1 + spins.len() / 16)?;
        for _ in 0..spins.len() {
            let (site, slice) = (dice.below(count), dice.below(slices));
            let before = slice.checked_sub(1).unwrap_or(slices - 1);
            let after = if slice + 1 < slices { slice + 1 } else { 0 };
            let [own, before, after] = [slice, before, after].map(|each| each * count + site);
            let mut gains = lattice.0[site].pull(&spins[slice * count..]);
            for (lane, gain) in gains.iter_mut().enumerate() {
                let held = spins[before].0[lane] + spins[after].0[lane];
                *gain = (weight * *gain - bond * held) * 2.0 * spins[own].0[lane];
            }
            spins[own].flip(dice.accept(gains));
        }
        // Flipping a spin in every slice leaves the bonds alone.
        for _ in 0..count {
            let (site, mut gains) = (dice.below(count), [0.0; LANES]);
            for slice in spins.chunks(count) {
                let pull = lattice.0[site].pull(slice);
                for lane in 0..LANES {
                    gains[lane] += 2.0 * weight * pull[lane] * slice[site].0[lane];
                }
            }
            let flips = dice.accept(gains);
            (spins.chunks_mut(count)).for_each(|slice| slice[site].flip(flips));
        }
    }
    replicas.dice = dice;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_logarithm_is_accurate_and_never_positive() {
        let small = (0..32).map(|bit| 1 << bit);
        for word in (0..=u32::MAX).step_by(65_537).chain(small) {
            let exact = (f64::from(word >> 1 | 1) / 2f64.powi(31)).ln();
            let found = f64::from(log_uniform(word));
            assert!(found <= 0.0 && (found - exact).abs() < 2e-6, "{word}");
        }
    }
}
