//! The experiment that counts queries against n.

use std::{
    fs::File,
    io::Write,
    iter,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use clap::{Args, value_parser};
use qcg_core::Limits;
use qcg_games::subtraction_matrix::{Family, MAX_STONES};
use qcg_solve::grover::{Algorithm, Backend, Experiment, Grover, Sample, exponent};

use super::plot::{Plot, Series};
use crate::{
    error::{Error, Result},
    output,
    progress::Progress,
};

const SMALLEST: u32 = 16;
const HEADER: &str = "family,n,algorithm,runs,mean_queries,standard_error,error_rate,\
                      answer_error_rate,error_bound,repeats";

#[derive(Args, Debug)]
pub(super) struct Scaling {
    /// The matrix games to draw: random, balanced, or hard (balanced and sensitive)
    #[arg(long, value_name = "NAME", default_value_t = Family::Hard)]
    family: Family,

    /// Measure n = 16, 32, 64 and so on, and last this n
    #[arg(long, value_name = "N", default_value_t = 4096, value_parser = stones())]
    max: u32,

    /// Measure these n instead
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = stones(), conflicts_with = "max")]
    sizes: Vec<u32>,

    /// The games of each size
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..))]
    runs: u32,

    /// Classical: whole-matrix, early-exit, losing-columns, top-down. Quantum: paper, grover-row,
    /// grover-losers [default: all]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    algorithms: Vec<Algorithm>,

    /// How to simulate: rotation or state-vector
    #[arg(long, value_name = "NAME", default_value_t)]
    backend: Backend,

    /// The chance allowed that a run gets any position wrong [default: 1/n, as in the paper]
    #[arg(long, value_name = "P")]
    error: Option<f64>,

    /// Repeat each search this often, whatever the error
    #[arg(long, value_name = "R", conflicts_with = "error")]
    repeats: Option<u32>,

    /// Write the table to this file, and only the fitted exponents to standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    /// Write a log-log plot to this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    /// The most threads [default: the available cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,

    /// Stop after this long, and keep the sizes that are finished
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<f64>,

    /// Stop rather than use more memory [default: half of the machine's]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u64).range(1..1 << 40))]
    memory: Option<u64>,

    /// The seed of the games and the measurements
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

fn stones() -> clap::builder::RangedI64ValueParser<u32> {
    value_parser!(u32).range(1..=MAX_STONES as i64)
}

/// A file of results. It is created before the work, so that a bad path costs no time.
struct Target<'p>(&'p Path, File);

impl<'p> Target<'p> {
    fn create(path: Option<&'p Path>) -> Result<Option<Self>> {
        let create = |path| File::create(path).map(|file| Target(path, file));
        path.map(|path| create(path).map_err(|error| Error::input(error).at(path.display())))
            .transpose()
    }

    fn line(&self, text: &str) -> Result<()> {
        writeln!(&self.1, "{text}").map_err(|error| Error::input(error).at(self.0.display()))
    }
}

impl Scaling {
    fn settings(&self, progress: &Progress) -> Result<Grover> {
        let progress = progress.clone();
        let mut limits = Limits::new().progress(move |stats| progress.searched(stats.states()));
        match self.timeout {
            Some(seconds) if seconds > 0.0 => {
                limits = limits.time(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
            }
            Some(_) => {
                return Err(Error::input(
                    "--timeout must be a positive number of seconds",
                ));
            }
            None => {}
        }
        if let Some(megabytes) = self.memory {
            limits = limits.memory(megabytes << 20);
        }
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let settings = Grover::new()
            .backend(self.backend)
            .seed(self.seed)
            .threads(self.threads.map_or_else(cores, usize::from))
            .limits(limits);
        Ok(match (self.error, self.repeats) {
            (Some(allowed), _) => settings.error(allowed)?,
            (_, Some(repeats)) => settings.repeats(repeats),
            _ => settings,
        })
    }

    fn sizes(&self) -> Vec<usize> {
        let mut sizes = self.sizes.clone();
        if sizes.is_empty() {
            let doubling = iter::successors(Some(SMALLEST), |size| Some(2 * size));
            sizes.extend(
                doubling
                    .take_while(|&size| size < self.max)
                    .chain([self.max]),
            );
        }
        sizes.sort_unstable();
        sizes.dedup();
        sizes.into_iter().map(|size| size as usize).collect()
    }

    fn row(&self, sample: &Sample) -> String {
        let cells = [
            self.family.to_string(),
            sample.stones().to_string(),
            sample.algorithm().to_string(),
            sample.runs().to_string(),
            format!("{:.2}", sample.mean_queries()),
            sample
                .standard_error()
                .map(|error| format!("{error:.2}"))
                .unwrap_or_default(),
            sample.error_rate().to_string(),
            sample.answer_error_rate().to_string(),
            sample.error_bound().to_string(),
            sample
                .repeats()
                .map(|repeats| repeats.to_string())
                .unwrap_or_default(),
        ];
        cells.join(",")
    }

    pub(super) fn run(&self) -> Result<()> {
        let progress = Progress::new();
        let settings = self.settings(&progress)?;
        let mut algorithms = Algorithm::ALL.to_vec();
        algorithms.retain(|each| self.algorithms.is_empty() || self.algorithms.contains(each));
        let experiment = Experiment::new(self.family, self.sizes())
            .algorithms(algorithms.iter().copied())
            .runs(self.runs);
        let mut measurements = experiment.samples(&settings)?;
        if self.csv.is_some() && self.csv == self.svg {
            return Err(Error::input("--csv and --svg name the same file"));
        }
        let csv = Target::create(self.csv.as_deref().filter(|&path| path != Path::new("-")))?;
        let svg = Target::create(self.svg.as_deref())?;
        let print = |text: &str| progress.above(|| output::line(text));
        let write = |text: &str| {
            csv.as_ref()
                .map_or_else(|| print(text), |file| file.line(text))
        };

        write(HEADER)?;
        let mut samples = Vec::new();
        let finished = measurements.try_for_each(|sample| {
            let sample = sample?;
            write(&self.row(&sample)).map(|()| samples.push(sample))
        });

        // Small games are far from the asymptote, so the fit takes the larger half of the sizes.
        let mut sizes: Vec<_> = samples.iter().map(Sample::stones).collect();
        sizes.dedup();
        let fitted_from = sizes
            .get(sizes.len().saturating_sub(1) / 2)
            .copied()
            .unwrap_or(0);
        let series = algorithms.iter().map(|&algorithm| {
            let samples: Vec<_> = samples
                .iter()
                .filter(|each| each.algorithm() == algorithm)
                .collect();
            let exponent = exponent(
                samples
                    .iter()
                    .copied()
                    .filter(|each| each.stones() >= fitted_from),
            );
            Series {
                algorithm,
                samples,
                exponent,
            }
        });
        let series: Vec<_> = series.collect();
        if let Some(svg) = svg {
            let plot = Plot {
                family: self.family,
                runs: self.runs,
                fitted_from,
                series: &series,
            };
            svg.line(&plot.to_string())?;
        }
        if csv.is_some() && sizes.len() > 1 {
            print(&format!("exponents fitted from n = {fitted_from} on:"))?;
            for Series {
                algorithm,
                exponent,
                ..
            } in &series
            {
                exponent.map_or(Ok(()), |exponent| {
                    print(&format!("{algorithm:<15}{exponent:>5.2}"))
                })?;
            }
        }
        finished
    }
}
