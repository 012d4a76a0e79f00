//! The definitions, written with no thought of speed. A state's index has a set bit for each +1.

use std::f64::consts::TAU;

use qcg_ising::{Model, Moments, SampleSet, Schedule};

pub fn state(index: usize, spins: usize) -> Vec<i8> {
    (0..spins).map(|u| (index >> u & 1) as i8 * 2 - 1).collect()
}

pub fn index(state: &[i8]) -> usize {
    state
        .iter()
        .rfold(0, |all, &z| 2 * all + usize::from(z > 0))
}

pub fn energies(model: &Model) -> Vec<f64> {
    let energy = |index| model.energy(&state(index, model.spins()));
    (0..1 << model.spins()).map(energy).collect()
}

pub fn normalised(weights: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let weights: Vec<f64> = weights.into_iter().collect();
    let total: f64 = weights.iter().sum();
    weights.iter().map(|weight| weight / total).collect()
}

pub fn ground(model: &Model) -> Vec<f64> {
    let energies = energies(model);
    let least = energies.iter().copied().fold(f64::MAX, f64::min);
    normalised(energies.iter().map(|&energy| f64::from(energy == least)))
}

pub fn histogram(samples: &SampleSet) -> Vec<f64> {
    let mut weights = vec![0.0; 1 << samples.spins()];
    for sample in samples.iter() {
        weights[index(&sample.to_vec())] += sample.weight();
    }
    normalised(weights)
}

/// The mean of the product of some spins.
pub fn mean(distribution: &[f64], spins: &[usize]) -> f64 {
    let sign = |index: usize, u: &usize| (index >> u & 1) as f64 * 2.0 - 1.0;
    let product = |index| spins.iter().map(|u| sign(index, u)).product::<f64>();
    (distribution.iter().enumerate()).fold(0.0, |sum, (index, p)| sum + p * product(index))
}

#[track_caller]
pub fn assert_moments(found: &Moments, distribution: &[f64], tolerance: f64) {
    for u in 0..found.spins() {
        assert!((found.mean(u) - mean(distribution, &[u])).abs() <= tolerance);
        for v in 0..found.spins() {
            let (found, wanted) = (found.correlation(u, v), mean(distribution, &[u, v]));
            assert!((found - wanted).abs() <= tolerance, "{found}, not {wanted}");
        }
    }
}

/// H ψ for a real ψ.
pub fn hamiltonian(energies: &[f64], (a, b): (f64, f64), wave: &[f64]) -> Vec<f64> {
    let flipped = |z: usize| {
        (0..wave.len().ilog2())
            .map(|u| wave[z ^ 1 << u])
            .sum::<f64>()
    };
    let entry = |z| b * energies[z] * wave[z] - a * flipped(z);
    (0..wave.len()).map(entry).collect()
}

pub fn plus(base: &[f64], factor: f64, other: &[f64]) -> Vec<f64> {
    base.iter()
        .zip(other)
        .map(|(x, y)| x + factor * y)
        .collect()
}

/// Classical Runge–Kutta on the whole state vector, real parts first.
pub fn evolve(model: &Model, schedule: &Schedule, time: f64, steps: u32) -> Vec<f64> {
    let (energies, (first, last)) = (energies(model), schedule.range());
    let size = energies.len();
    let mut wave = vec![1.0; size];
    for _ in 0..1000 {
        let slope = hamiltonian(&energies, schedule.at(first), &wave);
        wave = normalised(plus(&wave, -0.04, &slope));
    }
    wave.resize(2 * size, 0.0);
    let slope = |s: f64, wave: &[f64]| {
        let [re, im] =
            [0, size].map(|at| hamiltonian(&energies, schedule.at(s), &wave[at..][..size]));
        let both = im.into_iter().chain(re.into_iter().map(|x| -x));
        both.map(|x| TAU * time * x).collect::<Vec<_>>()
    };
    let h = (last - first) / f64::from(steps);
    for s in (0..steps).map(|step| first + h * f64::from(step)) {
        let k1 = slope(s, &wave);
        let k2 = slope(s + h / 2.0, &plus(&wave, h / 2.0, &k1));
        let k3 = slope(s + h / 2.0, &plus(&wave, h / 2.0, &k2));
        let k4 = slope(s + h, &plus(&wave, h, &k3));
        for (weight, k) in [(6.0, k1), (3.0, k2), (3.0, k3), (6.0, k4)] {
            wave = plus(&wave, h / weight, &k);
        }
    }
    normalised((0..size).map(|z| wave[z].powi(2) + wave[size + z].powi(2)))
}
