//! The fast engine. `docs/architecture.md` says why it is sound.
//!
//! A *plan* turns the positions of a classical ruleset into words. A *space* makes a superposition
//! of such words into a key and lists its children, and one search serves every space.

mod automaton;
mod couples;
mod explorer;
mod laws;
mod outlook;
mod plan;
mod search;
mod space;
mod table;
#[cfg(test)]
mod tests;
mod tuning;
mod universe;
mod worker;

use qcg_core::{
    Budget, Flavor, LiftRules, LiftView, LiftVisitor, Meter, Player, Ruleset, Superposition,
};

pub(crate) use self::tuning::Tuning;
use self::{
    laws::Laws,
    plan::{Plan, Setting},
};
use crate::oracle::{Halt, Mode, Oracle};

pub(crate) type Boxed<'a, P> = Box<dyn Oracle<P> + 'a>;

/// The fast engine for the play from `starts`, or `None` where it has nothing to offer: a game that
/// is not a lift, and gives no hint that helps.
pub(crate) fn oracle<'a, R: Ruleset>(
    game: &'a R,
    starts: &'a [R::Position],
    mode: Mode,
    tuning: Tuning,
    meter: &'a Meter,
) -> Result<Option<Boxed<'a, R::Position>>, Halt> {
    if let Some(lifted) = game.visit_lift(Build {
        starts,
        mode,
        tuning,
        meter,
    }) {
        return lifted.map(Some);
    }
    // Classical play is the lift with no quantum move.
    let rules = LiftRules::new(Flavor::D).with_budget(Budget::Shared(0));
    let setting = Setting {
        laws: Laws::new(rules),
        mode,
        tuning,
        meter,
    };
    let Some(plan) = plan::for_placement(game, &Vec::from_iter(starts), setting) else {
        return Ok(None);
    };
    Ok(Some(Box::new(Classical(plan))))
}

struct Build<'a, P> {
    starts: &'a [P],
    mode: Mode,
    tuning: Tuning,
    meter: &'a Meter,
}

impl<'a, P, M> LiftVisitor<'a, P, M> for Build<'a, P> {
    type Output = Result<Boxed<'a, P>, Halt>;

    fn visit<B: Ruleset>(self, lift: LiftView<'a, B, P, M>) -> Self::Output {
        let (base, rules, view) = (lift.base(), lift.rules(), lift.superposition());
        let Build {
            starts,
            mode,
            tuning,
            meter,
        } = self;
        let realizations: Vec<_> = starts
            .iter()
            .flat_map(|start| view(start).realizations())
            .collect();
        let plan = plan::choose(
            base,
            &realizations,
            Setting {
                laws: Laws::new(rules),
                mode,
                tuning,
                meter,
            },
        )?;
        Ok(Box::new(Lifted { plan, rules, view }))
    }
}

/// A plan for classical positions `C`, answering for the lift's positions `P`.
struct Lifted<'a, P, C> {
    plan: Box<dyn Plan<C> + 'a>,
    rules: LiftRules,
    view: fn(&P) -> &Superposition<C>,
}

impl<P, C> Oracle<P> for Lifted<'_, P, C> {
    fn value(&mut self, position: &P, player: Player) -> Result<u32, Halt> {
        let position = (self.view)(position);
        self.plan.value(
            position.realizations(),
            position.budget_left(&self.rules),
            player,
        )
    }

    fn name(&self) -> &'static str {
        self.plan.name()
    }
}

struct Classical<'a, P>(Box<dyn Plan<P> + 'a>);

impl<P> Oracle<P> for Classical<'_, P> {
    fn value(&mut self, position: &P, player: Player) -> Result<u32, Halt> {
        self.0
            .value(std::slice::from_ref(position), Budget::Shared(0), player)
    }

    fn name(&self) -> &'static str {
        self.0.name()
    }
}
