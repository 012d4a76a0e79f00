//! Canonical forms of quantum positions. `docs/architecture.md` says why the method is sound.
//!
//! The classical game is listed with both players' moves at every position, and merged into an
//! automaton. [`states`] numbers the superpositions of its nodes, and [`search`] finds their values.

mod search;
mod states;

use qcg_core::{
    Flavor, LiftView, LiftVisitor, Meter, Player, Ruleset,
    value::{Value, Values},
};

use self::{search::FormSearch, states::States};
use super::{
    Tuning,
    automaton::Automaton,
    explorer::{Explored, Explorer, Listing, NumberedGame},
    rules::Rules,
};
use crate::oracle::{Halt, Oracle};

/// The most classical moves to list where quantum play may reach only a few of them.
const SHORT_LIST: u64 = 1 << 20;

/// What is known of the values of a lift with positions `P` and moves `M`.
pub(crate) struct Forms<P, M>(Option<Box<Plan<P, M>>>);

struct Plan<P, M> {
    explored: Explored<P, M>,
    stage: Stage,
}

enum Stage {
    Listing {
        listing: Listing,
        starts: usize,
    },
    Searching(Box<FormSearch>),
    /// The classical game is too large to list, or play out of turn need not end.
    Declined,
}

/// One question's use of [`Forms`].
pub(crate) struct FormFinder<'a, R: Ruleset> {
    pub(crate) forms: &'a mut Forms<R::Position, R::Move>,
    pub(crate) game: &'a R,
    pub(crate) values: &'a mut Values,
    pub(crate) tuning: &'a Tuning,
    pub(crate) meter: &'a Meter,
}

impl<P, M> Forms<P, M> {
    pub(crate) fn new() -> Self {
        Forms(None)
    }
}

impl<R: Ruleset> FormFinder<'_, R> {
    /// The value of `position`, or `None` if the game is not a lift that this method can take.
    pub(crate) fn form(&mut self, position: &R::Position) -> Result<Option<Value>, Halt> {
        let (values, meter) = (&mut *self.values, self.meter);
        let read = Read(self.forms, position, self.tuning, meter);
        let found = self.game.visit_lift(read).transpose()?.flatten();
        (found.map(|(search, state)| Ok(search.form(state, values, meter)?))).transpose()
    }
}

/// For the followers of a position that has a [`form`](FormFinder::form).
impl<R: Ruleset> Oracle<R::Position> for FormFinder<'_, R> {
    fn value(&mut self, position: &R::Position, player: Player) -> Result<u32, Halt> {
        let read = Read(self.forms, position, self.tuning, self.meter);
        let found = self.game.visit_lift(read).transpose()?.flatten();
        let (search, state) = found.expect("a plan takes every follower of its start");
        Ok(search.wins(state, player, self.values, self.meter)?.into())
    }

    fn name(&self) -> &'static str {
        "forms"
    }
}

/// Finds the search for a position and its state there, and makes a new plan if that is needed.
struct Read<'f, 'a, P, M>(&'f mut Forms<P, M>, &'a P, &'a Tuning, &'a Meter);

impl<'f, 'g, P, M> LiftVisitor<'g, P, M> for Read<'f, '_, P, M> {
    type Output = Result<Option<(&'f mut FormSearch, u32)>, Halt>;

    fn visit<B: Ruleset>(self, lift: LiftView<'g, B, P, M>) -> Self::Output {
        let Read(Forms(kept), position, tuning, meter) = self;
        let position = lift.superposition()(position);
        let realizations = position.realizations();
        let known = kept.as_mut().and_then(|plan| {
            let explorer = Explorer::new(&lift, &mut plan.explored);
            let numbers = realizations.iter();
            Option::from_iter(numbers.map(|each| explorer.find(each, Player::Left)))
                .filter(|numbers: &Vec<u32>| plan.stage.suits(numbers))
        });
        let (plan, numbers): (_, Vec<u32>) = match (kept, known) {
            (Some(plan), Some(numbers)) => (plan, numbers),
            (kept, _) => {
                let mut explored = Explored::out_of_turn();
                let mut explorer = Explorer::new(&lift, &mut explored);
                let number =
                    |each: &B::Position| explorer.number(each.clone(), Player::Left, meter);
                let numbers = Result::from_iter(realizations.iter().map(number))?;
                let stage = Stage::Listing {
                    listing: Listing::default(),
                    starts: realizations.len(),
                };
                (kept.insert(Box::new(Plan { explored, stage })), numbers)
            }
        };
        let rules = Rules::new(lift.rules());
        let game = &mut Explorer::new(&lift, &mut plan.explored);
        let Some(search) = plan.stage.search(game, rules, tuning, meter)? else {
            return Ok(None);
        };
        let context = rules.context(position.budget_left(&lift.rules()), Player::Left);
        let state = search.state(&numbers, context, meter)?;
        Ok(Some((search, state)))
    }
}

impl Stage {
    /// An unfinished listing suits only its own start, since a follower's may be far shorter.
    fn suits(&self, numbers: &[u32]) -> bool {
        match *self {
            Stage::Listing { starts, .. } => numbers.iter().copied().eq(0..starts as u32),
            _ => true,
        }
    }

    /// Finishes the listing, if it is under way.
    fn search(
        &mut self,
        game: &mut dyn NumberedGame,
        rules: Rules,
        tuning: &Tuning,
        meter: &Meter,
    ) -> Result<Option<&mut FormSearch>, Halt> {
        if let Stage::Listing { listing, starts } = self {
            // Elsewhere every classical follower is a realization of some quantum one, so the list
            // costs less than the literal search would.
            let most = match rules.flavor {
                Flavor::A => SHORT_LIST,
                Flavor::C | Flavor::CPrime if *starts > 1 => SHORT_LIST,
                _ => u64::MAX,
            };
            *self = if listing.extend(game, most.min(tuning.listed_moves), meter)? {
                game.find_symmetries(*starts, meter)?;
                match Automaton::new(game, !rules.counts_realizations(), meter) {
                    Err(Halt::Cycle) => Stage::Declined,
                    automaton => {
                        let states = States::new(automaton?, rules, meter)?;
                        Stage::Searching(Box::new(FormSearch::new(states, tuning.most_facts)))
                    }
                }
            } else {
                Stage::Declined
            };
        }
        Ok(match self {
            Stage::Searching(search) => Some(search),
            _ => None,
        })
    }
}
