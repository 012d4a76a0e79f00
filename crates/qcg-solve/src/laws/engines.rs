//! The fast engines against the literal search.

use std::{cmp::Reverse, collections::BTreeSet, slice};

use qcg_core::{
    Budget, Flavor, LiftRules, Limits, Misere, Player, Quantum, Ruleset, SolveError,
    resolved::Held, value::Values,
};

use super::{
    Law,
    explore::{Fault, Finding, Inspector, require},
};
use crate::{Engine, Query, Solver};

/// Lifts are compared at this many positions, the largest with at most `FOLLOWERS` followers.
const POSITIONS: usize = 3;
const FOLLOWERS: usize = 24;
/// A comparison is dropped if the literal search needs more states than this.
const QUANTUM_STATES: u64 = 600;
const CLASSICAL_STATES: u64 = 10_000;

fn settings() -> impl Iterator<Item = LiftRules> {
    let [b, d] = [Flavor::B, Flavor::D].map(LiftRules::new);
    let budgets = [
        b.with_budget(Budget::Shared(1)),
        d.with_budget(Budget::PerPlayer(1, 0)),
    ];
    let bounds = [d.with_width(3), d.with_max_realizations(3)];
    (Flavor::ALL.map(LiftRules::new).into_iter())
        .chain(budgets)
        .chain(bounds.into_iter().flatten())
}

/// Compares the engines on one position. Returns whether the literal search finished.
fn agree<R: Ruleset>(game: &R, position: &R::Position, states: u64) -> Result<bool, String> {
    let mut values = Values::new();
    let mut ask = |solver: Solver| {
        let query = Query::new().all_moves();
        let solution = solver.solve(game, position, query)?;
        let moves = Player::BOTH.map(|p| BTreeSet::from_iter(solution.winning_moves(p).to_vec()));
        let value = (!game.is_misere()).then(|| solver.value(game, position, &mut values));
        Ok::<_, SolveError>((solution.outcome(), value.transpose()?, moves))
    };
    let literal = Solver::new().engine(Engine::Literal);
    let Ok(literal) = ask(literal.limits(Limits::new().states(states))) else {
        return Ok(false);
    };
    let fast = ask(Solver::new().limits(Limits::new().states(1000 * states)));
    let fast = fast.map_err(|error| format!("only the fast engine fails ({error})"))?;
    require!(
        fast.0 == literal.0,
        "the fast engine's outcome is {}, not {}",
        fast.0,
        literal.0
    );
    if let Some((found, right)) = fast.1.zip(literal.1) {
        let shown = [found, right].map(|value| values.display(value));
        require!(
            found == right,
            "the fast engine's value is {}, not {}",
            shown[0],
            shown[1]
        );
    }
    require!(
        fast.2 == literal.2,
        "the fast engine finds other winning moves"
    );
    Ok(true)
}

impl<'g> Inspector<'g> {
    /// Compares the lifts of the superposition of `spots`, if they are small, and classical play.
    fn engines_agree(&self, spots: &[Held<'g>], lifts: bool, compared: &mut usize) -> Finding {
        for (misere, play) in [(false, "normal"), (true, "misère")] {
            if let [spot] = spots {
                let finished = agree(&Misere::when(misere, &self.game), spot, CLASSICAL_STATES);
                *compared += usize::from(
                    finished.map_err(|why| format!("{why}, in classical {play} play"))?,
                );
            }
            for rules in settings().filter(|_| lifts) {
                let game = Quantum::with_rules(&self.game, rules);
                let start = game
                    .superpose(spots.to_vec())
                    .map_err(|error| error.to_string())?;
                let finished = agree(&Misere::when(misere, game), &start, QUANTUM_STATES);
                *compared += usize::from(
                    finished.map_err(|why| format!("{why}, in {play} play under {rules:?}"))?,
                );
            }
        }
        Ok(())
    }

    /// Returns the number of comparisons that finished.
    pub(super) fn engines(
        &self,
        starts: &[Held<'g>],
        sample: &[Held<'g>],
    ) -> Result<usize, Fault<'g>> {
        let size = |spot: &Held<'g>| self.followers(slice::from_ref(spot), FOLLOWERS + 1).len();
        let mut small = Vec::from_iter(
            sample
                .iter()
                .filter(|spot| size(spot) <= FOLLOWERS)
                .cloned(),
        );
        small.sort_by_cached_key(|spot| Reverse(size(spot)));
        small.truncate(POSITIONS);
        let mut compared = 0;
        let cases = small.chunks(1).chain(small.windows(2));
        self.hold(Law::Engines, cases, &mut |case| {
            self.engines_agree(case, true, &mut compared)
        })?;
        let cases = starts.chunks(1);
        self.hold(Law::Engines, cases, &mut |case| {
            self.engines_agree(case, false, &mut compared)
        })?;
        Ok(compared)
    }
}
