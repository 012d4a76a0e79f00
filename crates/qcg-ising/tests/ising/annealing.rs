//! The Monte Carlo back ends.

use qcg_ising::{
    Limit, Limits, Meter, Model, SampleSet, Sampler, Schedule, SimulatedAnnealing,
    SimulatedQuantumAnnealing,
};

use crate::{literal, meter, random_model};

const READS: usize = 40_000;
/// The temperature in millikelvin at which kT is 1 GHz.
const ONE_GHZ: f64 = 47.992_43;

/// Every state's frequency is within 4.5 standard deviations, and `slack`, of its probability.
#[track_caller]
fn assert_follows(samples: &SampleSet, wanted: &[f64], slack: f64) {
    assert_eq!(samples.reads(), Some(READS as u64));
    for (found, p) in literal::histogram(samples).iter().zip(wanted) {
        let allowed = 4.5 * (p * (1.0 - p) / READS as f64).sqrt() + 2.0 / READS as f64;
        assert!((found - p).abs() < allowed + slack, "{found}, not {p}");
    }
}

fn annealer(sweeps: usize) -> SimulatedAnnealing {
    SimulatedAnnealing::new()
        .reads(READS)
        .unwrap()
        .sweeps(sweeps)
        .unwrap()
}

#[test]
fn annealing_at_one_temperature_is_boltzmann() {
    for (seed, beta) in (0..6).zip([0.3, 0.8].into_iter().cycle()) {
        let model = random_model(3 + seed as usize % 3, seed / 2);
        let weights = literal::energies(&model)
            .into_iter()
            .map(|e| (-beta * e).exp());
        let sampler = annealer(200).beta_range(beta, beta).unwrap().seed(seed);
        let samples = sampler.sample(&model, &meter()).unwrap();
        assert_follows(&samples, &literal::normalised(weights), 0.0);
    }
}

#[test]
fn a_short_anneal_follows_its_markov_chain() {
    let model = random_model(4, 3);
    let energies = literal::energies(&model);
    let mut wanted = vec![1.0 / 16.0; 16];
    for beta in [0.2f64, 0.6, 1.8].into_iter().flat_map(|beta| [beta; 4]) {
        let before = wanted.clone();
        for (from, to) in (0..16).flat_map(|z| (0..4).map(move |u| (z, z ^ 1 << u))) {
            let flow = before[from] / 4.0 * (beta * (energies[from] - energies[to])).exp().min(1.0);
            wanted[from] -= flow;
            wanted[to] += flow;
        }
    }
    // Three sweeps leave the reads of a batch strongly alike, which the standard error must show.
    let sampler = annealer(3).beta_range(0.2, 1.8).unwrap();
    let samples = sampler.sample(&model, &meter()).unwrap();
    for (state, p) in wanted.into_iter().enumerate() {
        let found = samples.estimate(|z| f64::from(literal::index(&z.to_vec()) == state));
        // A state so rare that it was never read has no scatter, but independent reads would have.
        let error = found.standard_error.max((p / READS as f64).sqrt());
        assert!((found.mean - p).abs() < 4.5 * error, "{found:?}, not {p}");
    }
}

#[test]
fn standard_errors_match_the_scatter_between_seeds() {
    let model = random_model(6, 2);
    for sweeps in [1, 16] {
        let estimate = |seed| {
            let sampler = annealer(sweeps).reads(1600).unwrap().seed(seed);
            let samples = sampler.sample(&model, &meter()).unwrap();
            samples.estimate(|z| model.energy(&z.to_vec()))
        };
        let all: Vec<_> = (0..300).map(estimate).collect();
        let mean = all.iter().map(|it| it.mean).sum::<f64>() / 300.0;
        let scatter: f64 = all.iter().map(|it| (it.mean - mean).powi(2)).sum();
        let stated: f64 = all.iter().map(|it| it.standard_error.powi(2)).sum();
        assert!(
            (0.85..1.15).contains(&(scatter / stated).sqrt()),
            "{scatter} {stated}"
        );
    }
}

fn held(a: f64, b: f64, slices: usize) -> SimulatedQuantumAnnealing {
    let schedule = Schedule::new([[0.0, a, b], [1.0, a, b]]).unwrap();
    let sampler = SimulatedQuantumAnnealing::new()
        .schedule(schedule)
        .slices(slices);
    sampler
        .unwrap()
        .temperature(ONE_GHZ)
        .unwrap()
        .reads(READS)
        .unwrap()
}

#[test]
fn path_integrals_are_boltzmann_on_the_slices() {
    let (a, b, model) = (0.9, 1.2, random_model(3, 5));
    let energies = literal::energies(&model);
    for slices in [2, 4] {
        let step = 1.0 / slices as f64;
        let mut wanted = vec![0.0; 8];
        for path in 0..1usize << (3 * slices) {
            let slice = |k: usize| path >> (3 * (k % slices)) & 7;
            let factor = |k| {
                let flips = (slice(k) ^ slice(k + 1)).count_ones() as i32;
                (-step * b * energies[slice(k)]).exp() * (step * a).tanh().powi(flips)
            };
            wanted[slice(0)] += (0..slices).map(factor).product::<f64>();
        }
        let samples = held(a, b, slices).sample(&model, &meter()).unwrap();
        assert_follows(&samples, &literal::normalised(wanted), 0.0);
    }
}

#[test]
fn many_slices_give_the_quantum_thermal_state() {
    let model = Model::new(2, [(0, 1, -1.0)]).unwrap();
    let model = model.with_fields([(0, 0.5)]).unwrap();
    let energies = literal::energies(&model);
    let diagonal = |z: usize| {
        let mut term: Vec<f64> = (0..4).map(|other| f64::from(other == z)).collect();
        (1..40).fold(1.0, |sum, power| {
            let next = literal::hamiltonian(&energies, (1.0, 1.0), &term);
            term = literal::plus(&[0.0; 4], -1.0 / f64::from(power), &next);
            sum + term[z]
        })
    };
    let sampler = held(1.0, 1.0, 12).sweeps(200).unwrap();
    let samples = sampler.sample(&model, &meter()).unwrap();
    assert_follows(&samples, &literal::normalised((0..4).map(diagonal)), 0.002);
}

#[test]
fn samples_depend_on_the_seed_and_not_on_the_threads() {
    let model = random_model(70, 1);
    let run = |seed, threads| {
        let classical = annealer(2).reads(1001).unwrap().seed(seed).threads(threads);
        let quantum = held(1.0, 1.0, 2).reads(1001).unwrap().sweeps(1).unwrap();
        let quantum = quantum.seed(seed).threads(threads);
        [&classical as &dyn Sampler, &quantum].map(|it| it.sample(&model, &meter()).unwrap())
    };
    let alone = run(1, 1);
    assert_eq!(alone[0].reads(), Some(1001));
    assert!(alone == run(1, 2) && alone == run(1, 7));
    assert!(alone.iter().zip(&run(2, 1)).all(|(a, b)| a != b));
}

#[test]
fn the_random_streams_are_pinned() {
    let model = random_model(5, 1);
    let (classical, quantum) = (
        annealer(16).beta_range(0.1, 0.1).unwrap(),
        held(9.0, 0.1, 4),
    );
    let found = [
        &classical.reads(4).unwrap() as &dyn Sampler,
        &quantum.reads(4).unwrap(),
    ]
    .map(|it| {
        let samples = it.sample(&model, &meter()).unwrap();
        samples
            .iter()
            .map(|z| literal::index(&z.to_vec()))
            .collect::<Vec<_>>()
    });
    assert_eq!(found, [[20, 4, 10, 0], [14, 14, 20, 27]]);
}

#[test]
fn limits_stop_every_thread() {
    let endless = annealer(1_000_000).threads(3);
    let brief = Meter::new(&Limits::new().time(std::time::Duration::from_millis(100)));
    assert_eq!(
        endless.sample(&random_model(9, 0), &brief),
        Err(Limit::Time.into())
    );
    let huge = annealer(1).reads(1_000_000_000).unwrap();
    let small = Meter::new(&Limits::new().memory(1 << 30));
    assert_eq!(
        huge.sample(&random_model(9, 0), &small),
        Err(Limit::Memory.into())
    );
    assert!(annealer(1).reads(0).is_err() && annealer(1).beta_range(2.0, 1.0).is_err());
}
