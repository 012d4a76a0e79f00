//! Chooses how to represent a game, and changes to a costlier set-up only when the search has
//! grown enough to repay it.
//!
//! Every plan checks each position that it is asked about, and not only the one that it was made
//! for. A position that no plan takes gets a new plan.

mod claiming;
mod general;
mod placement;
mod saved;
mod two_heaps;

use std::slice;

use qcg_core::{Budget, LiftRules, LiftView, LiftVisitor, Limit, Meter, Player, Ruleset};

pub(crate) use self::saved::Section;
use self::{
    claiming::Claimed, general::General, placement::Placed, saved::Bookmark, two_heaps::TwoHeaps,
};
use super::{
    Tuning,
    candidates::{Candidates, Goal},
    rules::Rules,
    search::{Search, State},
};
use crate::oracle::{Halt, Mode};

/// The plans of each sort that are kept. A partizan game may need one for each player.
const KEPT: usize = 2;
/// The classical moves listed at first to learn whether the last start of a family leads to the
/// present one.
const LOOK_AHEAD: u64 = 1 << 14;
/// After a look ahead has failed, the next is twice as long. It waits until the plans for single
/// starts have made this many times as many moves, which keeps it to a small share of the time.
const PATIENCE: u64 = 8;

/// What the "value" that a plan gives must tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ask {
    Value,
    /// It is this number if the position has this value, and otherwise some other.
    Is(u32),
    /// The same with no search, so it is some other if nothing is known.
    IsKnown(u32),
}

impl Ask {
    fn goal(self) -> Goal {
        match self {
            Ask::Value => Goal::Value,
            Ask::Is(value) | Ask::IsKnown(value) => Goal::Is(value),
        }
    }

    fn answer(self, found: Candidates) -> u32 {
        match self {
            Ask::Value => found.least(),
            Ask::Is(value) | Ask::IsKnown(value) => found.exact().unwrap_or(!value),
        }
    }
}

/// What every plan is told.
#[derive(Clone, Copy, Debug)]
struct Setting<'a> {
    rules: Rules,
    ask: Ask,
    mode: Mode,
    tuning: &'a Tuning,
    meter: &'a Meter,
}

impl Setting<'_> {
    /// What `search` answers about `state`.
    fn ask(self, search: &mut Search, state: State<'_>) -> Result<u32, Halt> {
        Ok(self.ask.answer(match self.ask {
            Ask::IsKnown(_) => search.peek(state, self.meter)?,
            ask => search.settle(state, ask.goal(), self.tuning, self.meter)?,
        }))
    }
}

/// A superposition of classical positions `C`, and its mover.
struct Turn<'a, C> {
    realizations: &'a [C],
    budget: Budget,
    player: Player,
}

/// Classical play is the lift of width 1.
fn classical() -> LiftRules {
    LiftRules::default().with_width(1).expect("1 is a width")
}

impl<'a, C> Turn<'a, C> {
    fn classical(position: &'a C, player: Player) -> Self {
        Turn {
            realizations: slice::from_ref(position),
            budget: Budget::Unlimited,
            player,
        }
    }

    fn of<B: Ruleset<Position = C>, P, M>(
        lift: &LiftView<'_, B, P, M>,
        position: &'a P,
        player: Player,
    ) -> Self {
        let superposition = lift.superposition()(position);
        Turn {
            realizations: superposition.realizations(),
            budget: superposition.budget_left(&lift.rules()),
            player,
        }
    }
}

/// The realizations of each start that will be asked about later.
type Later<'i, 'a, C> = &'i mut dyn Iterator<Item = &'a [C]>;

/// A value, and the name of the method that found it.
type Found = (u32, &'static str);

/// A plan for one family of games, which a hint describes.
enum Special {
    TwoHeaps(TwoHeaps),
    Placed(Box<Placed>),
    Claimed(Claimed),
}

impl Special {
    /// The plan for the play from `start`, made large enough for the `later` starts that suit it.
    fn new<'a, B: Ruleset<Position: 'a>>(
        base: &B,
        start: &[B::Position],
        later: Later<'_, 'a, B::Position>,
        setting: Setting<'_>,
    ) -> Result<Option<Special>, Limit> {
        let (hints, rules) = (base.hints(), setting.rules);
        if let Some(hint) = hints.heap_game()
            && let Some(shape) = two_heaps::Shape::of(hint, start, rules)
        {
            let plan = TwoHeaps::new(shape.widened(hint, later), setting);
            return Ok(Some(Special::TwoHeaps(plan)));
        }
        if let Some(hint) = hints.placement()
            && let Some(shape) = placement::Shape::of(hint, start, rules)
        {
            let plan = Placed::new(hint, shape.widened(hint, later, rules), setting);
            return Ok(Some(Special::Placed(Box::new(plan))));
        }
        if let Some(hint) = hints.claiming().filter(|_| !base.is_impartial())
            && let Some(shape) = claiming::Shape::of(hint, start, rules)
        {
            return Ok(Some(Special::Claimed(Claimed::new(hint, shape, setting)?)));
        }
        Ok(None)
    }

    /// Whether [`new`](Self::new) would make a plan for `start`.
    fn suits<B: Ruleset>(base: &B, start: &[B::Position], rules: Rules) -> bool {
        let hints = base.hints();
        let claiming = hints.claiming().filter(|_| !base.is_impartial());
        (hints.heap_game()).is_some_and(|hint| two_heaps::Shape::of(hint, start, rules).is_some())
            || (hints.placement())
                .is_some_and(|hint| placement::Shape::of(hint, start, rules).is_some())
            || claiming.is_some_and(|hint| claiming::Shape::of(hint, start, rules).is_some())
    }

    /// `None` if this plan cannot represent the position.
    fn value<B: Ruleset>(
        &mut self,
        base: &B,
        turn: &Turn<'_, B::Position>,
        setting: Setting<'_>,
    ) -> Option<Result<Found, Halt>> {
        let hints = base.hints();
        let (value, name) = match self {
            Special::TwoHeaps(plan) => {
                (plan.value(hints.heap_game()?, turn, setting)?, "staircase")
            }
            Special::Placed(plan) => (plan.value(hints.placement()?, turn, setting)?, "placement"),
            Special::Claimed(plan) => (plan.value(hints.claiming()?, turn, setting)?, "claiming"),
        };
        Some(value.map(|value| (value, name)))
    }
}

/// One question's use of the fast engine, for a game with positions `P`.
pub(crate) struct Request<'a, P> {
    /// The position asked about. The values wanted are its own and those of its followers.
    pub(crate) start: &'a P,
    /// Positions that later questions will ask about.
    pub(crate) later: &'a [P],
    pub(crate) mode: Mode,
    pub(crate) ask: Ask,
    pub(crate) tuning: &'a Tuning,
    pub(crate) meter: &'a Meter,
    /// Whether this question has already tried to make a special plan.
    pub(crate) has_planned: bool,
}

/// The plans made so far for one game and one [`Mode`], the newest first.
pub(crate) struct Plans<P, M> {
    special: Vec<(Special, Bookmark)>,
    general: Vec<General<P, M>>,
    /// The moves listed by the last look ahead, and those made by all general plans but the newest.
    looked_ahead: u64,
    moves_made: u64,
    /// The parts of a checkpoint, from which each plan takes the facts that it can use.
    sections: Vec<Section<P, M>>,
}

impl<P, M> Plans<P, M> {
    pub(crate) fn new() -> Self {
        Plans {
            special: Vec::new(),
            general: Vec::new(),
            looked_ahead: 0,
            moves_made: 0,
            sections: Vec::new(),
        }
    }

    /// The plans that hold no position, and so do not depend on the game's types.
    pub(crate) fn without_positions<Q, N>(self) -> Plans<Q, N> {
        Plans {
            special: self.special,
            ..Plans::new()
        }
    }

    /// The value of `position` and the name of the method, or `None` where the fast engine has
    /// nothing to offer: a game that is not a lift, and gives no hint that helps.
    pub(crate) fn value<R: Ruleset<Position = P, Move = M>>(
        &mut self,
        game: &R,
        position: &P,
        player: Player,
        request: &mut Request<'_, P>,
    ) -> Option<Result<Found, Halt>> {
        let lifted = game.visit_lift(Lifted {
            plans: self,
            position,
            player,
            request,
        });
        if lifted.is_some() {
            return lifted;
        }
        let hints = game.hints();
        if hints.placement().is_none() && hints.claiming().is_none() {
            return None;
        }
        let (setting, turn) = (
            request.setting(classical()),
            Turn::classical(position, player),
        );
        (self.by_kept_special(game, &turn, setting))
            .or_else(|| self.by_new_special(game, &turn, slice::from_ref, request, setting))
    }

    /// How well `player` seems to stand in `position`, where a plan that has been made knows a far
    /// better order of moves than the fewest replies first.
    pub(crate) fn prospect<R: Ruleset<Position = P, Move = M>>(
        &mut self,
        game: &R,
        position: &P,
        player: Player,
    ) -> Option<u32> {
        let claimed = self.special.iter_mut().find_map(|(plan, _)| match plan {
            Special::Claimed(plan) => Some(plan),
            _ => None,
        });
        let claimed = claimed?;
        game.visit_lift(Prospect(claimed, position, player))
            .unwrap_or_else(|| {
                let turn = Turn::classical(position, player);
                claimed.prospect(game.hints().claiming()?, &turn, Rules::new(classical()))
            })
    }

    fn by_kept_special<B: Ruleset>(
        &mut self,
        base: &B,
        turn: &Turn<'_, B::Position>,
        setting: Setting<'_>,
    ) -> Option<Result<Found, Halt>> {
        if let Err(halt) = self.feed_special(base, setting) {
            return Some(Err(halt));
        }
        (self.special.iter_mut()).find_map(|(plan, _)| plan.value(base, turn, setting))
    }

    /// The answer of the general plan at the front.
    fn by_general<B: Ruleset>(
        &mut self,
        lift: &LiftView<'_, B, P, M>,
        words: &[u64],
        turn: &Turn<'_, B::Position>,
        setting: Setting<'_>,
    ) -> Result<Found, Halt> {
        self.general[0].recall(lift, &self.sections, setting)?;
        self.general[0].value(lift, words, turn, setting)
    }

    fn by_new_special<'a, B: Ruleset<Position: 'a>>(
        &mut self,
        base: &B,
        turn: &Turn<'_, B::Position>,
        realizations: impl Fn(&'a P) -> &'a [B::Position],
        request: &mut Request<'a, P>,
        setting: Setting<'_>,
    ) -> Option<Result<Found, Halt>> {
        if std::mem::replace(&mut request.has_planned, true) || !setting.tuning.special_spaces {
            return None;
        }
        let later = &mut request.later.iter().map(&realizations);
        match Special::new(base, realizations(request.start), later, setting) {
            Ok(plan) => {
                keep(&mut self.special, (plan?, Bookmark::default()));
                self.by_kept_special(base, turn, setting)
            }
            Err(limit) => Some(Err(limit.into())),
        }
    }
}

fn keep<T>(plans: &mut Vec<T>, plan: T) -> &mut T {
    plans.truncate(KEPT - 1);
    plans.reserve_exact(1);
    plans.insert(0, plan);
    &mut plans[0]
}

impl<'a, P> Request<'a, P> {
    fn setting(&self, rules: LiftRules) -> Setting<'a> {
        Setting {
            rules: Rules::new(rules),
            mode: self.mode,
            ask: self.ask,
            tuning: self.tuning,
            meter: self.meter,
        }
    }
}

struct Prospect<'a, P>(&'a mut Claimed, &'a P, Player);

impl<'g, P, M> LiftVisitor<'g, P, M> for Prospect<'_, P> {
    type Output = Option<u32>;

    fn visit<B: Ruleset>(self, lift: LiftView<'g, B, P, M>) -> Option<u32> {
        let (hint, turn) = (
            lift.base().hints().claiming()?,
            Turn::of(&lift, self.1, self.2),
        );
        self.0.prospect(hint, &turn, Rules::new(lift.rules()))
    }
}

struct Lifted<'a, 'r, P, M> {
    plans: &'a mut Plans<P, M>,
    position: &'a P,
    player: Player,
    request: &'a mut Request<'r, P>,
}

impl<'g, P, M> LiftVisitor<'g, P, M> for Lifted<'_, '_, P, M> {
    type Output = Result<Found, Halt>;

    fn visit<B: Ruleset>(self, lift: LiftView<'g, B, P, M>) -> Self::Output {
        let (plans, request) = (self.plans, self.request);
        let (base, view) = (lift.base(), lift.superposition());
        let setting = request.setting(lift.rules());
        let turn = &Turn::of(&lift, self.position, self.player);
        if let Some(found) = plans.by_kept_special(base, turn, setting) {
            return found;
        }
        let start = view(request.start).realizations();
        for place in 0..plans.general.len() {
            if let Some(words) = plans.general[place].words(&lift, start, turn, setting)? {
                plans.general.swap(0, place);
                return plans.by_general(&lift, &words, turn, setting);
            }
        }
        let local = &mut Request { ..*request };
        let found =
            plans.by_new_special(base, turn, |each| view(each).realizations(), local, setting);
        request.has_planned = true;
        if let Some(found) = found {
            return found;
        }
        // In a family the last start often leads to all the others, and then one plan serves them
        // all. Starts that are not related are better off with a plan each.
        let mut later = request.later.iter().map(|each| view(each).realizations());
        plans.moves_made += plans.general.first().map_or(0, General::moves_made);
        let moves = LOOK_AHEAD.max(2 * plans.looked_ahead);
        if (plans.looked_ahead == 0 || plans.moves_made >= PATIENCE * moves)
            && let Some(last) = later.rfind(|each| !Special::suits(base, each, setting.rules))
        {
            plans.looked_ahead = moves;
            let mut plan = General::new(&lift, last, moves, setting)?;
            if let Some(words) = plan.words(&lift, start, turn, setting)? {
                keep(&mut plans.general, plan);
                return plans.by_general(&lift, &words, turn, setting);
            }
        }
        let plan = keep(&mut plans.general, General::new(&lift, start, 0, setting)?);
        let words = plan.words(&lift, start, turn, setting)?;
        let words = words.expect("a new plan takes every follower of its start");
        plans.by_general(&lift, &words, turn, setting)
    }
}
