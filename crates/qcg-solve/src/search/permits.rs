//! Which moves the lift permits, in the form that the searches read.

use qcg_core::{Budget, Flavor, LiftRules, Player};

use super::space::State;
use crate::question::{Mode, Position, Question};

/// The part of a state that is not its realizations: the budgets, as the mover sees them, and the
/// mover where the space needs to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Context(pub(crate) u64);

const RIGHT: u64 = 1 << 63;
/// Budgets are cut to this. No search can hold a line long enough to tell the difference.
const MOST: u64 = (1 << 31) - 1;

impl Context {
    pub(crate) fn player(self) -> Player {
        if self.0 & RIGHT == 0 {
            Player::Left
        } else {
            Player::Right
        }
    }

    pub(crate) fn with_players_swapped(self) -> Context {
        Context(self.0 ^ RIGHT)
    }

    /// The same budgets, as the other player sees them.
    pub(crate) fn with_budgets_swapped(self) -> Context {
        Context(self.0 & RIGHT | self.mine() << 31 | self.theirs())
    }

    /// The quantum moves left to the mover and to the other player.
    pub(crate) fn budgets(self) -> [u64; 2] {
        [self.mine(), self.theirs()]
    }

    fn mine(self) -> u64 {
        self.0 & MOST
    }

    fn theirs(self) -> u64 {
        (self.0 >> 31) & MOST
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Permits {
    pub(crate) flavor: Flavor,
    width: usize,
    /// The bound on realizations, or `usize::MAX`.
    pub(crate) cap: usize,
    budget: Budget,
    /// [`RIGHT`] if contexts record the mover, otherwise 0.
    turn: u64,
    lift: LiftRules,
}

impl Permits {
    pub(crate) fn new(rules: LiftRules) -> Permits {
        Permits {
            flavor: rules.flavor(),
            width: rules.width(),
            cap: rules.max_realizations().unwrap_or(usize::MAX),
            budget: rules.budget(),
            turn: 0,
            lift: rules,
        }
    }

    /// The same rules, with contexts that record the mover.
    pub(crate) fn with_turns(self) -> Permits {
        Permits {
            turn: RIGHT,
            ..self
        }
    }

    /// Whether realizations are counted, so that two with the same language may not merge.
    pub(crate) fn counts_realizations(&self) -> bool {
        self.cap != usize::MAX
    }

    /// Whether play depends only on the union of the realizations' languages, so that a
    /// realization whose language lies inside another's may be dropped.
    pub(crate) fn by_language(&self) -> bool {
        matches!(self.flavor, Flavor::A | Flavor::B | Flavor::D) && !self.counts_realizations()
    }

    /// Whether a realization in which the mover cannot move may be dropped.
    pub(crate) fn ignores_dead(&self) -> bool {
        self.flavor != Flavor::C && !self.counts_realizations()
    }

    /// Whether an outcome is sought where any one or two live labels make a move, and no more do. In the
    /// other flavours few pairs collapse, and trying the classical moves first opens up to four times the states.
    pub(crate) fn is_duel(&self, mode: Mode) -> bool {
        let is_free = self.flavor == Flavor::D && !self.has_budget() && self.by_language();
        mode != Mode::Nimber && self.width == 2 && is_free
    }

    /// The flavour, if a player can count on some moves whatever has been played: on each live label in D,
    /// and elsewhere on each pair of them.
    #[inline]
    pub(crate) fn sure_moves(&self) -> Option<Flavor> {
        let has_moves = self.flavor == Flavor::D || (self.width > 1 && !self.has_budget());
        (has_moves && !self.counts_realizations()).then_some(self.flavor)
    }

    pub(crate) fn has_budget(&self) -> bool {
        self.budget != Budget::Unlimited
    }

    pub(crate) fn context(&self, position: &Position<'_>, player: Player) -> Context {
        let left_over = position.budget_left(&self.lift);
        let moves = |player| left_over.available(player).map_or(0, u64::from);
        self.context_with([player, player.opponent()].map(moves), player)
    }

    /// The position of `question`, which has been written as `words`.
    pub(crate) fn state<'w>(&self, words: &'w [u64], question: &Question<'_, '_>) -> State<'w> {
        let context = match question.task {
            Some(task) => Context(task.context),
            None => self.context(question.position, question.player),
        };
        State { words, context }
    }

    /// The context with these [budgets](Context::budgets).
    pub(crate) fn context_with(&self, budgets: [u64; 2], player: Player) -> Context {
        let [mine, theirs] = budgets.map(|moves| MOST.min(moves));
        let turn = if player == Player::Right {
            self.turn
        } else {
            0
        };
        Context(turn | theirs << 31 | mine)
    }

    /// The most labels that the mover may play at once.
    #[inline]
    pub(crate) fn width(&self, context: Context) -> usize {
        if self.has_budget() && context.mine() == 0 {
            1
        } else {
            self.width
        }
    }

    /// The context after a move.
    #[inline]
    pub(crate) fn after(&self, context: Context, quantum: bool) -> Context {
        let mine = context.mine().saturating_sub(quantum.into());
        let theirs = if matches!(self.budget, Budget::Shared(_)) {
            mine
        } else {
            context.theirs()
        };
        Context(((context.0 & RIGHT) ^ self.turn) | mine << 31 | theirs)
    }

    /// In how many realizations a classical move must be legal, if one is allowed at all.
    /// `movable` of the `realizations` have a move.
    #[inline]
    pub(crate) fn quorum(
        &self,
        quantum_move_exists: bool,
        realizations: usize,
        movable: usize,
    ) -> Option<usize> {
        match self.flavor {
            Flavor::A => None,
            Flavor::B if quantum_move_exists => None,
            Flavor::B | Flavor::D => Some(1),
            Flavor::C => Some(realizations),
            Flavor::CPrime => Some(movable),
        }
    }
}
