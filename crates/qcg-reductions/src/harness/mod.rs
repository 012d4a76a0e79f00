//! Checking a reduction by solving both of its sides.

mod judge;
mod report;
mod table;

use qcg_core::Decider;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

pub use report::{Counterexample, Report, Tally, Verdict};

use crate::{Claim, Instance, ReduceError, Reduction, Source, error::at_most};
use judge::{Built, Finding, Judge};

/// The largest size of a random instance.
const MAX_RANDOM_SIZE: u64 = 256;
/// How many random instances in a row may be out of a reduction's scope before the drawing stops.
const DRAWS: usize = 10_000;

/// Which instances and claims to check a reduction on.
///
/// By default: all of its claims, on every instance up to size 3, on the source's
/// [traps](Source::traps), and on no random one. The same settings give the same instances on every
/// run.
#[derive(Clone, Debug)]
pub struct Harness {
    up_to: Option<usize>,
    traps: bool,
    random: (usize, usize),
    seed: u64,
    claims: Option<Vec<Claim>>,
    stop_at_failure: bool,
}

impl Default for Harness {
    fn default() -> Self {
        Harness {
            up_to: Some(3),
            traps: true,
            random: (0, 0),
            seed: 0,
            claims: None,
            stop_at_failure: false,
        }
    }
}

impl Harness {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Checks every instance up to `size`, smallest first, or with `None` lists none.
    #[must_use]
    pub fn up_to(mut self, size: impl Into<Option<usize>>) -> Self {
        self.up_to = size.into();
        self
    }

    /// Whether to check the source's [traps](Source::traps).
    #[must_use]
    pub fn traps(mut self, traps: bool) -> Self {
        self.traps = traps;
        self
    }

    /// Checks `count` [random](Source::random) instances of about `size` that the reduction accepts.
    #[must_use]
    pub fn random(mut self, count: usize, size: usize) -> Self {
        self.random = (count, size);
        self
    }

    /// Seeds the random instances.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Checks these claims in place of the reduction's own.
    #[must_use]
    pub fn claims(mut self, claims: impl IntoIterator<Item = Claim>) -> Self {
        self.claims = Some(claims.into_iter().collect());
        self
    }

    /// Stops at the first failure, and does not count the others.
    #[must_use]
    pub fn stop_at_failure(mut self) -> Self {
        self.stop_at_failure = true;
        self
    }

    /// Checks `reduction`, for use in a test.
    ///
    /// # Panics
    ///
    /// With the report as its message, unless the verdict is [`Verdict::Passed`].
    #[track_caller]
    pub fn assert<R: Reduction<Source: Source>>(&self, reduction: &R, solver: &impl Decider) {
        match self.check(reduction, solver) {
            Ok(report) => assert!(report.verdict() == Verdict::Passed, "\n{report}"),
            Err(error) => panic!("{error}"),
        }
    }

    /// Checks `reduction`. It fails only if a size is more than the source can make.
    pub fn check<R: Reduction<Source: Source> + ?Sized>(
        &self,
        reduction: &R,
        solver: &impl Decider,
    ) -> Result<Report, ReduceError> {
        let (count, size) = self.random;
        at_most(
            self.up_to.unwrap_or(0) as u64,
            R::Source::MAX_SIZE as u64,
            "as the size to list",
        )?;
        at_most(size as u64, MAX_RANDOM_SIZE, "as the size to draw")?;
        let listed = self
            .up_to
            .into_iter()
            .flat_map(|most| 0..=most)
            .flat_map(R::Source::all);
        let traps = self.traps.then(R::Source::traps).into_iter().flatten();
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        let accepted =
            |source: &_| !matches!(reduction.reduce(source), Err(ReduceError::OutOfScope(_)));
        let draw = |_| {
            (0..DRAWS)
                .map(|_| R::Source::random(size, &mut rng))
                .find(accepted)
        };
        let sources = listed.chain(traps).chain((0..count).map_while(draw));
        Ok(self.check_instances(reduction, solver, sources))
    }

    /// Checks `reduction` on `sources` and on nothing else.
    pub fn check_instances<R: Reduction<Source: Source> + ?Sized>(
        &self,
        reduction: &R,
        solver: &impl Decider,
        sources: impl IntoIterator<Item = R::Source>,
    ) -> Report {
        let claims = self.claims.clone().unwrap_or_else(|| reduction.claims());
        let reduce = |source: &R::Source| reduction.reduce(source);
        self.run(claims, &reduce, solver, &mut sources.into_iter())
    }

    /// Compiled once for each pair of games, however many reductions join them.
    fn run<S: Source, T: Instance>(
        &self,
        claims: Vec<Claim>,
        reduce: &dyn Fn(&S) -> Built<S, T>,
        solver: &impl Decider,
        sources: &mut dyn Iterator<Item = S>,
    ) -> Report {
        let blank = |claim| Tally {
            claim,
            held: [0; 2],
            failed: 0,
            undecided: 0,
        };
        let mut report = Report {
            tallies: claims.into_iter().map(blank).collect(),
            counterexample: None,
            first_undecided: None,
        };
        for source in sources {
            let built = reduce(&source);
            for tally in &mut report.tallies {
                let claim = tally.claim;
                let judge = |source: &S, built: &_| {
                    Judge {
                        source,
                        claim,
                        solver,
                    }
                    .judge(built)
                };
                match judge(&source, &built) {
                    Finding::Skipped => {}
                    Finding::Held(wins) => tally.held[usize::from(wins)] += 1,
                    Finding::Undecided(cause) => {
                        tally.undecided += 1;
                        let describe = || format!("{cause}: {}", source.json_line(claim.source()));
                        report.first_undecided.get_or_insert_with(describe);
                    }
                    Finding::Failed(found) => {
                        tally.failed += 1;
                        let shrunk =
                            || shrink(source.clone(), *found, |each| judge(each, &reduce(each)));
                        report.counterexample.get_or_insert_with(shrunk);
                    }
                }
            }
            if self.stop_at_failure && report.counterexample.is_some() {
                break;
            }
        }
        report
    }
}

/// Moves to a simpler instance that also fails, for as long as there is one.
fn shrink<S: Source>(
    mut source: S,
    mut found: Counterexample,
    judge: impl Fn(&S) -> Finding,
) -> Counterexample {
    let failing = |candidate: S| match judge(&candidate) {
        Finding::Failed(found) => Some((candidate, *found)),
        _ => None,
    };
    while let Some(next) = source.simpler().into_iter().find_map(failing) {
        (source, found) = next;
    }
    found
}
