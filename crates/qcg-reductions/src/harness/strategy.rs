//! Drawing and shrinking instances with a `proptest` strategy.

use proptest::{
    strategy::{Strategy, ValueTree},
    test_runner::{Config, RngAlgorithm, TestRng, TestRunner},
};
use qcg_core::{Decider, Ruleset};

use super::{
    Counterexample, DRAWS, Harness, Judging, Report, Trial, failure,
    judge::{Finding, judge},
    table::Typed,
};
use crate::{Claim, FnReduction};

/// The most instances to try while shrinking one failure.
const SHRINK_STEPS: usize = 10_000;

impl Harness {
    /// How many instances [`check_strategy`](Self::check_strategy) checks. The default is 100.
    #[must_use]
    pub fn cases(mut self, cases: usize) -> Self {
        self.cases = cases;
        self
    }

    /// Checks a reduction made of closures on instances drawn from `strategy`, and shrinks a failure
    /// as the strategy does. It needs the feature `proptest`.
    ///
    /// The same [`seed`](Self::seed) gives the same instances with one version of `proptest`. Those
    /// that the reduction skips are drawn again. If the strategy runs dry, the run is undecided.
    pub fn check_strategy<T: Strategy, G: Ruleset, H: Ruleset>(
        &self,
        reduction: &FnReduction<'_, T::Value, G, H>,
        solver: &impl Decider,
        strategy: T,
    ) -> Report {
        let solver = Typed(solver);
        let judge = |instance: &T::Value, claims: &[Claim]| {
            judge(&reduction.case(instance), claims, &solver, &solver)
        };
        let mut seed = [0; 32];
        seed[..8].copy_from_slice(&self.seed.to_le_bytes());
        let runner = |rng| TestRunner::new_with_rng(Config::default(), rng);
        let mut seeds = runner(TestRng::from_seed(RngAlgorithm::ChaCha, &seed));
        let mut draw = || {
            for _ in 0..DRAWS {
                // A runner counts what filters reject, so each draw has a new one.
                let tree = strategy.new_tree(&mut runner(seeds.new_rng()));
                let tree = tree.map_err(|reason| format!("the strategy gave up: {reason}"))?;
                if !reduction.case(&tree.current()).is_out_of_scope() {
                    return Ok(tree);
                }
            }
            Err(format!("the reduction skipped {DRAWS} instances in a row"))
        };
        let mut dry = None;
        let trees = (0..self.cases).map_while(|_| draw().map_err(|cause| dry = Some(cause)).ok());
        let trial = |tree| {
            Box::new(Drawn {
                tree,
                judge: &judge,
            }) as _
        };
        let mut report = self.run(reduction.claims().to_vec(), &mut trees.map(trial));
        if let Some(cause) = dry {
            report.cut_short(cause);
        }
        report
    }
}

struct Drawn<'a, T: ValueTree> {
    tree: T,
    judge: &'a Judging<'a, T::Value>,
}

impl<T: ValueTree> Trial for Drawn<'_, T> {
    fn judge(&self, claims: &[Claim]) -> Vec<Finding> {
        (self.judge)(&self.tree.current(), claims)
    }

    fn shrink(&mut self, mut found: Counterexample) -> Counterexample {
        let mut fails = true;
        for _ in 0..SHRINK_STEPS {
            let moved = match fails {
                true => self.tree.simplify(),
                false => self.tree.complicate(),
            };
            if !moved {
                break;
            }
            let simpler = failure(self.judge, &self.tree.current(), found.claim);
            fails = simpler.is_some();
            found = simpler.unwrap_or(found);
        }
        found
    }
}
