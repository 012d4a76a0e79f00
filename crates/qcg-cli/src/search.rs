//! The options of every searching command, and the limits on one instance.

use std::{path::Path, thread, time::Duration};

use clap::{Args, value_parser};
use qcg_core::{Limits, Meter};
use qcg_solve::{Engine, Solver};

use crate::{error::Result, input::Input, progress::Progress};

/// The most bytes in the text of one instance.
const LONGEST_INSTANCE: u64 = 1 << 28;

#[derive(Args, Debug)]
#[command(next_help_heading = "Search")]
pub(crate) struct SearchArgs {
    /// How to search: auto picks the fastest exact engine, and literal follows the definition
    #[arg(long, value_name = "NAME", default_value_t)]
    engine: Engine,

    /// The most threads in a search [default: the available cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,

    /// Answer "unknown" after this long on one instance
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,

    /// Answer "unknown" rather than use more memory [default: half of the machine's]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u64).range(1..1 << 40))]
    memory: Option<u64>,

    /// The seed of the engines that make random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl SearchArgs {
    /// The options that can change an answer line, as resumable files record them.
    pub(crate) fn settings_text(&self) -> String {
        format!("engine={} seed={}", self.engine, self.seed)
    }

    /// The limits, as resumable files record them.
    pub(crate) fn limits_text(&self) -> String {
        let timeout = self.timeout.unwrap_or_default().as_millis();
        format!("timeout={timeout} memory={}", self.memory.unwrap_or(0))
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse() {
        Ok(seconds) if seconds > 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("expected a positive number of seconds"),
    }
}

/// The settings of a run, made once for all its instances. Dropping it clears the progress bar.
#[derive(Debug)]
pub(crate) struct Search {
    solver: Solver,
    limits: Limits,
    timeout: Option<Duration>,
    progress: Progress,
}

impl Search {
    pub(crate) fn new(args: &SearchArgs) -> Search {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let progress = Progress::new();
        let mut limits = Limits::new();
        if let Some(timeout) = args.timeout {
            limits = limits.time(timeout);
        }
        if let Some(megabytes) = args.memory {
            limits = limits.memory(megabytes << 20);
        }
        if progress.is_shown() {
            let progress = progress.clone();
            limits = limits.progress(move |stats| progress.searched(stats.states()));
        }
        Search {
            solver: Solver::new()
                .engine(args.engine)
                .threads(args.threads.map_or_else(cores, usize::from))
                .seed(args.seed),
            limits,
            timeout: args.timeout,
            progress,
        }
    }

    /// Opens a file of instances, none of which may fill the memory by its text alone.
    pub(crate) fn open(&self, path: &Path) -> Result<Input> {
        let longest = LONGEST_INSTANCE.min(self.limits.memory_bytes() / 2);
        Input::open(path, longest as usize)
    }

    pub(crate) fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Starts the clock on one instance.
    pub(crate) fn job(&self) -> Job<'_> {
        Job {
            search: self,
            meter: Meter::new(&self.limits),
        }
    }
}

/// The work on one instance. Reading it, playing its moves and searching share one time limit.
#[derive(Debug)]
pub(crate) struct Job<'s> {
    search: &'s Search,
    meter: Meter,
}

impl Job<'_> {
    /// The account for work outside a solver.
    pub(crate) fn meter(&self) -> &Meter {
        &self.meter
    }

    /// A solver with the time that is left.
    pub(crate) fn solver(&self) -> Solver {
        let mut limits = self.search.limits.clone();
        if let Some(timeout) = self.search.timeout {
            limits = limits.time(timeout.saturating_sub(self.meter.stats().elapsed()));
        }
        self.search.solver.clone().limits(limits)
    }
}
