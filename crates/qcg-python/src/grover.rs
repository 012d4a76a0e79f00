//! The simulated Grover solver on generated subtraction games.

use pyo3::prelude::*;
use qcg::{
    Error, Line,
    games::subtraction_matrix::SubtractionMatrix,
    grover::Scaling,
    solve::grover::{Algorithm, Grover},
};

use crate::{Drawn, control::Control, drawn, named};

/// The table as CSV, each algorithm's exponent, and the plot.
type Scaled = (String, Vec<(String, Option<f64>)>, Drawn);

#[pyfunction]
pub fn grover_run(
    py: Python<'_>,
    family: &str,
    stones: usize,
    algorithm: Option<String>,
    error: Option<f64>,
    seed: u64,
    control: &Control,
) -> PyResult<String> {
    control.run(py, |limits| {
        let algorithm = algorithm.as_deref().map(named::<Algorithm>).transpose()?;
        let grover = Grover::new().algorithm(algorithm.unwrap_or_default());
        let grover = error
            .into_iter()
            .try_fold(grover.seed(seed).limits(limits), Grover::error)?;
        let game =
            SubtractionMatrix::generate(named(family)?, stones, seed).map_err(Error::other)?;
        let run = grover.run(&game)?;
        let line = Line::new()
            .with("outcome", run.outcome().to_string())
            .with("move", run.winning_move())
            .with("queries", run.queries())
            .with("probabilistic", run.is_probabilistic())
            .with("error_bound", run.error_bound());
        Ok(line.to_string())
    })
}

#[pyfunction]
pub fn grover_scaling(
    py: Python<'_>,
    family: &str,
    largest: usize,
    runs: u32,
    seed: u64,
    threads: usize,
    control: &Control,
) -> PyResult<Scaled> {
    control.run(py, |limits| {
        let grover = Grover::new()
            .seed(seed)
            .threads(threads)
            .limits(limits.clone());
        let report = Scaling::new(named(family)?)
            .up_to(largest)
            .runs(runs)
            .run(&grover)?;
        let exponents = report
            .algorithms()
            .iter()
            .map(|&it| (it.to_string(), report.exponent(it)));
        let plot = drawn(&report.drawing(), &qcg::Meter::new(&limits))?;
        Ok((report.csv(), exponents.collect(), plot))
    })
}
