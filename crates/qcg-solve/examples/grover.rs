//! Measures the Grover simulator.
//!
//! ```text
//! grover iterate QUBITS [THREADS]                  seconds for one iteration on a state vector
//! grover queries FAMILY RUNS SIZES [ALGORITHMS]    mean queries; the lists are comma-separated
//! ```

use std::{env, error::Error, hint::black_box, str::FromStr, time::Instant};

use qcg_core::Limits;
use qcg_solve::grover::{Algorithm, Experiment, Grover, Search, StateVector, exponent};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

fn list<T: FromStr<Err: Error + 'static>>(text: &str) -> Result<Vec<T>> {
    text.split(',').map(|each| Ok(each.parse()?)).collect()
}

/// Times each iteration of a search for one item, and prints the median.
fn iterate(qubits: u32, threads: usize) -> Result {
    let items = 1usize.checked_shl(qubits).ok_or("too many qubits")?;
    let search = Search::new(items, [items - 1])?;
    let mut state = StateVector::new(&search, &Limits::new())?.threads(threads);
    let iterations = search.best_iterations().clamp(1, 1000);
    let mut times = Vec::new();
    for _ in 0..iterations {
        let started = Instant::now();
        black_box(&mut state).iterate();
        times.push(started.elapsed());
    }
    let found = state.amplitudes()[items - 1].powi(2);
    assert!((found - search.success_probability(iterations)).abs() < 1e-9);
    times.sort();
    println!("{}", times[times.len() / 2].as_secs_f64());
    Ok(())
}

fn queries(experiment: Experiment, algorithms: &[Algorithm]) -> Result {
    let experiment = experiment.algorithms(algorithms.iter().copied());
    let mut samples = Vec::new();
    for sample in experiment.samples(&Grover::new())? {
        let sample = sample?;
        println!(
            "{:>8} {:<15} {:>14.1} ± {:<12.1} error rate {}",
            sample.stones(),
            sample.algorithm(),
            sample.mean_queries(),
            sample.standard_error().unwrap_or(f64::NAN),
            sample.error_rate()
        );
        samples.push(sample);
    }
    for &algorithm in algorithms {
        if let Some(fitted) = exponent(samples.iter().filter(|each| each.algorithm() == algorithm))
        {
            println!("exponent {algorithm:<15} {fitted:.3}");
        }
    }
    Ok(())
}

fn main() -> Result {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["iterate", qubits] => iterate(qubits.parse()?, 1),
        ["iterate", qubits, threads] => iterate(qubits.parse()?, threads.parse()?),
        ["queries", family, runs, sizes, ref rest @ ..] if rest.len() <= 1 => {
            let algorithms = rest
                .first()
                .map_or(Ok(Algorithm::ALL.to_vec()), |names| list(names))?;
            let experiment = Experiment::new(family.parse()?, list(sizes)?).runs(runs.parse()?);
            queries(experiment, &algorithms)
        }
        _ => Err(
            "usage: grover iterate QUBITS [THREADS] | queries FAMILY RUNS SIZES [ALGORITHMS]"
                .into(),
        ),
    }
}
