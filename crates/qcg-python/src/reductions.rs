//! The built-in reductions and their harness.

use pyo3::prelude::*;
use qcg::{
    Flavor, Solver,
    reduce::{self, TargetPlay},
    reductions::Verdict,
    serde_json::Value,
};

use crate::{control::Control, named, object};

/// A claim, and the instances checked, failed and undecided under it.
type Tally = (String, u64, u64, u64);
/// The verdict, the report's text, its tallies, and the source of its counterexample.
type Checked = (&'static str, String, Vec<Tally>, Option<String>);

#[pyfunction]
pub fn reductions() -> Vec<&'static str> {
    reduce::Reducer::all()
        .iter()
        .map(reduce::Reducer::name)
        .collect()
}

/// A reduction's name, and how its targets are played.
#[pyclass(frozen, module = "qcgames._native")]
pub struct Reducer {
    name: String,
    flavor: Option<String>,
    width: Option<usize>,
}

impl Reducer {
    fn find(&self) -> qcg::Result<reduce::Reducer> {
        let play = self
            .width
            .into_iter()
            .fold(TargetPlay::new(), TargetPlay::width);
        reduce::Reducer::named(&self.name)?.targeting(match self.flavor.as_deref() {
            None => play,
            Some(name) if name.trim().eq_ignore_ascii_case("classical") => play.flavor(None),
            Some(name) => play.flavor(named::<Flavor>(name)?),
        })
    }
}

#[pymethods]
impl Reducer {
    #[new]
    fn new(name: String, flavor: Option<String>, width: Option<usize>) -> Reducer {
        Reducer {
            name,
            flavor,
            width,
        }
    }

    fn line(&self, py: Python<'_>, control: &Control) -> PyResult<String> {
        control.run(py, |_| {
            let reducer = self.find()?;
            Ok(reducer
                .to_line()
                .with("claimed", reducer.is_claimed())
                .to_string())
        })
    }

    fn reduce(&self, py: Python<'_>, source: &str, control: &Control) -> PyResult<String> {
        control.metered(py, |meter| {
            let target = self.find()?.reduce(&object(source, meter)?, meter)?;
            Ok(Value::Object(target.to_object(meter)?).to_string())
        })
    }

    fn check(
        &self,
        py: Python<'_>,
        sizes: (Option<usize>, Option<usize>),
        random: usize,
        seed: u64,
        threads: usize,
        control: &Control,
    ) -> PyResult<Checked> {
        control.run(py, |limits| {
            let reducer = self.find()?;
            let (listed, drawn) = reducer.sizes();
            let harness = (reducer.harness().seed(seed).limits(limits.clone()))
                .up_to(sizes.0.unwrap_or(listed))
                .random(random, sizes.1.unwrap_or(drawn));
            let report = reducer.check(&harness, &Solver::new().threads(threads).limits(limits))?;
            let verdict = match report.verdict() {
                Verdict::Passed => "passed",
                Verdict::Failed => "failed",
                Verdict::OneWinner => "one-winner",
                _ => "undecided",
            };
            let tallies = (report.tallies().iter()).map(|it| {
                (
                    it.claim().to_string(),
                    it.checked(),
                    it.failed(),
                    it.undecided(),
                )
            });
            let source = report
                .counterexample()
                .map(|it| it.source_line().to_owned());
            Ok((verdict, report.to_string(), tallies.collect(), source))
        })
    }
}
