//! Whole runs on matrix games.

use qcg_core::{Limit, Limits, Outcome, SolveError};
use qcg_games::subtraction_matrix::{Family, SubtractionMatrix};

use crate::grover::{Algorithm, Backend, Experiment, Grover, GroverError, Sample, exponent};

const QUANTUM: [Algorithm; 3] = [
    Algorithm::Paper,
    Algorithm::GroverRow,
    Algorithm::GroverLosers,
];

fn games() -> impl Iterator<Item = SubtractionMatrix> {
    let sizes = [0, 1, 2, 13, 63, 64, 65, 128, 150].repeat(3);
    sizes.into_iter().zip(0..).flat_map(|(stones, seed)| {
        [Family::Random, Family::Balanced, Family::Hard]
            .map(|family| SubtractionMatrix::generate(family, stones, seed).unwrap())
    })
}

fn measure(experiment: Experiment, settings: &Grover) -> Vec<Sample> {
    experiment
        .samples(settings)
        .unwrap()
        .map(Result::unwrap)
        .collect()
}

/// A classical algorithm that reads the matrix one bit at a time.
struct Plain<'g> {
    game: &'g SubtractionMatrix,
    algorithm: Algorithm,
    wins: Vec<Option<bool>>,
    queries: u64,
}

impl Plain<'_> {
    fn solve(&mut self, from: usize) -> bool {
        let skips = matches!(
            self.algorithm,
            Algorithm::LosingColumns | Algorithm::TopDown
        );
        let mut wins = false;
        for to in 0..from {
            if skips && self.wins[to] == Some(true)
                || wins && self.algorithm != Algorithm::WholeMatrix
            {
                continue;
            }
            self.queries += 1;
            wins |= self.game.allows(from, to) && !self.wins[to].unwrap_or_else(|| self.solve(to));
        }
        self.wins[from] = Some(wins);
        wins
    }
}

#[test]
fn classical_counts_are_those_of_reading_bit_by_bit() {
    for game in games() {
        let stones = game.start();
        for &algorithm in Algorithm::ALL.iter().filter(|each| !each.is_quantum()) {
            let mut plain = Plain {
                game: &game,
                algorithm,
                wins: vec![None; stones + 1],
                queries: 0,
            };
            for from in
                (0..=stones).filter(|&from| algorithm != Algorithm::TopDown || from == stones)
            {
                plain.solve(from);
            }
            let run = Grover::new().algorithm(algorithm).run(&game).unwrap();
            assert_eq!(run.queries(), plain.queries, "{algorithm} on {stones}");
            assert!((0..=stones).map(|at| run.wins(at)).eq(plain.wins));
            assert!(!run.is_probabilistic() && run.error_bound() == 0.0);
        }
    }
}

#[test]
fn every_algorithm_finds_the_winner_and_a_winning_move() {
    for game in games() {
        let (stones, wins) = (game.start(), game.winning_positions());
        for &algorithm in Algorithm::ALL {
            for backend in [Backend::Rotation, Backend::StateVector] {
                let run = Grover::new()
                    .algorithm(algorithm)
                    .backend(backend)
                    .run(&game)
                    .unwrap();
                assert_eq!(run.outcome() == Outcome::Next, wins[stones]);
                assert!((0..=stones).all(|at| run.wins(at).is_none_or(|found| found == wins[at])));
                if let Some(taken) = run.winning_move() {
                    assert!(game.allows(stones, stones - taken) && !wins[stones - taken]);
                }
                assert_eq!(run.is_probabilistic(), algorithm.is_quantum());
                assert!(backend == Backend::StateVector || run.simulator_amplitudes() == 0);
            }
        }
    }
}

#[test]
fn the_papers_repetitions_keep_its_error_bound() {
    let experiment = Experiment::new(Family::Hard, [32, 64])
        .algorithms(QUANTUM)
        .runs(200);
    let [rotation, vector] = [Backend::Rotation, Backend::StateVector]
        .map(|backend| measure(experiment.clone(), &Grover::new().backend(backend)));
    for (rotation, vector) in rotation.iter().zip(&vector) {
        for sample in [rotation, vector] {
            assert_eq!(sample.repeats(), Some(2 * sample.stones().ilog2()));
            assert_eq!(sample.error_bound(), 1.0 / sample.stones() as f64);
            assert!(sample.error_rate() <= sample.error_bound(), "{sample:?}");
        }
        let gap = rotation.mean_queries() - vector.mean_queries();
        assert!(gap.abs() < 7.0 * rotation.standard_error().unwrap());
    }
}

#[test]
fn without_repetitions_it_errs_equally_on_both_back_ends() {
    let experiment = Experiment::new(Family::Hard, [128])
        .algorithms(QUANTUM)
        .runs(300);
    let [rotation, vector] = [Backend::Rotation, Backend::StateVector].map(|backend| {
        measure(
            experiment.clone(),
            &Grover::new().backend(backend).repeats(0),
        )
    });
    for (rotation, vector) in rotation.iter().zip(&vector) {
        for sample in [rotation, vector] {
            assert!(
                sample.error_rate() > 0.2 && sample.answer_error_rate() > 0.02,
                "{sample:?}"
            );
        }
        assert!((rotation.error_rate() - vector.error_rate()).abs() < 0.2);
    }
}

#[test]
fn the_error_allowed_sets_the_repetitions() {
    let game = SubtractionMatrix::generate(Family::Hard, 64, 0).unwrap();
    for (allowed, repeats) in [(1.0, [6, 6]), (1e-3, [16, 16]), (1e-20, [73, 87])] {
        for (algorithm, repeats) in QUANTUM.into_iter().zip(repeats) {
            let run = Grover::new()
                .algorithm(algorithm)
                .error(allowed)
                .unwrap()
                .run(&game)
                .unwrap();
            assert!(run.error_bound() <= allowed);
            assert_eq!(run.repeats(), Some(repeats));
        }
    }
    for bad in [0.0, -1.0, 1.5, f64::NAN] {
        assert!(Grover::new().error(bad).is_err());
    }
}

#[test]
fn experiments_depend_on_the_seed_alone() {
    let experiment = Experiment::new(Family::Hard, [64, 128, 256]).runs(5);
    let samples = measure(experiment.clone(), &Grover::new());
    assert_eq!(
        samples,
        measure(experiment.clone(), &Grover::new().threads(3))
    );
    assert_ne!(samples, measure(experiment, &Grover::new().seed(1)));
    let whole = samples
        .iter()
        .filter(|sample| sample.algorithm() == Algorithm::WholeMatrix);
    assert!(exponent(whole).is_some_and(|fitted| (fitted - 1.9916).abs() < 1e-3));
    assert_eq!(exponent(&samples[..3]), None);
    // A change here changes every published count.
    let means: Vec<_> = samples[..7].iter().map(Sample::mean_queries).collect();
    assert_eq!(
        means,
        [2080.0, 1518.6, 818.4, 264.8, 10871.2, 2082.8, 1423.2]
    );
}

#[test]
fn limits_stop_a_run() {
    let game = SubtractionMatrix::generate(Family::Hard, 4000, 0).unwrap();
    let stopped = |error| {
        matches!(
            error,
            GroverError::Solve(SolveError::Unknown {
                limit: Limit::States,
                ..
            })
        )
    };
    let settings = Grover::new().limits(Limits::new().states(10));
    for &algorithm in Algorithm::ALL {
        assert!(stopped(
            settings
                .clone()
                .algorithm(algorithm)
                .run(&game)
                .unwrap_err()
        ));
    }
    let experiment = Experiment::new(Family::Hard, [4000]);
    assert!(stopped(
        experiment
            .samples(&settings)
            .unwrap()
            .next()
            .unwrap()
            .unwrap_err()
    ));
}
