//! Avoid True: set a variable of a positive formula to true, without satisfying the formula.
//!
//! All variables start false. A move sets one more to true, and is legal only if some clause is
//! still unsatisfied afterwards. A label is the variable, counted from 1. The game is impartial,
//! and is from Schaefer, "On the complexity of some two-person perfect-information games" (1978).
//!
//! ```
//! use qcg_core::{Player, Ruleset, RulesetExt};
//! use qcg_games::{AvoidTrue, Cnf};
//!
//! let game = AvoidTrue::new(Cnf::new(3, [vec![1, 2], vec![3]])?)?;
//! let next = game.play(&game.start(), Player::Left, &1)?;
//! assert!(game.moves(&next, Player::Right).eq([2])); // x3 would satisfy the formula
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "json")]
pub(crate) mod instance;
#[cfg(feature = "serde")]
mod stored;

use std::fmt;

use qcg_core::{
    Impartial, Player, Refusal, Ruleset,
    hints::{Dominance, Hints, Placement},
};

use crate::{Cnf, FormulaError, SmallSet, pieces::cnf::variable_of};

/// The ruleset of [Avoid True](self).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AvoidTrue {
    formula: Cnf,
    /// Each clause as bits, if the variables fit a word.
    masks: Option<Vec<u64>>,
}

/// The variables that are true.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(
    /// Variable v is member v − 1.
    pub(crate) SmallSet,
);

impl Position {
    /// Whether `variable` is true.
    #[inline]
    pub fn is_true(&self, variable: usize) -> bool {
        variable > 0 && self.0.contains(variable - 1)
    }

    /// The true variables, in increasing order.
    pub fn true_variables(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|index| index + 1)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.true_variables()).finish()
    }
}

impl AvoidTrue {
    /// The game on `formula`, which must have no negated variable.
    pub fn new(formula: Cnf) -> Result<Self, FormulaError> {
        for (clause, literals) in formula.clauses().enumerate() {
            if let Some(&literal) = literals.iter().find(|&&literal| literal < 0) {
                return Err(FormulaError::Negated { clause, literal });
            }
        }
        let mask = |clause: &[i32]| clause.iter().fold(0, |mask, v| mask | 1 << (v - 1));
        let masks = (formula.variables() <= 64).then(|| formula.clauses().map(mask).collect());
        Ok(AvoidTrue { formula, masks })
    }

    /// The position in which every variable is false.
    pub fn start(&self) -> Position {
        Position::default()
    }

    /// The position in which just `variables` are true. If they satisfy the formula, it has no move.
    pub fn position(
        &self,
        variables: impl IntoIterator<Item = usize>,
    ) -> Result<Position, FormulaError> {
        let index = |variable| Ok(self.formula.check_variable(variable)? - 1);
        let set: Result<SmallSet, FormulaError> = variables.into_iter().map(index).collect();
        set.map(Position)
    }

    /// The formula.
    pub fn formula(&self) -> &Cnf {
        &self.formula
    }

    /// The clauses that have no true variable in `position`, in order.
    pub fn unsatisfied(&self, position: &Position) -> impl Iterator<Item = &[i32]> {
        let is_true = |&literal: &i32| position.is_true(variable_of(literal));
        let clauses = self.formula.clauses();
        clauses.filter(move |clause| !clause.iter().any(is_true))
    }

    fn false_variables(&self, position: &Position) -> SmallSet {
        SmallSet::full(self.formula.variables()).without(position.0.iter())
    }

    /// The false variables that some unsatisfied clause lacks.
    fn playable(&self, position: &Position) -> SmallSet {
        if let Some(masks) = &self.masks {
            let set = position.0.word(0);
            let open = masks.iter().filter(|&mask| mask & set == 0);
            let fatal = open.fold(u64::MAX, |fatal, mask| fatal & mask);
            let all = ((1u128 << self.formula.variables()) - 1) as u64;
            return SmallSet::from_word(all & !set & !fatal);
        }
        let mut open = self.unsatisfied(position);
        let Some(first) = open.next() else {
            return SmallSet::new();
        };
        let mut fatal: Vec<usize> = indices(first).collect();
        while let Some(clause) = open.next().filter(|_| !fatal.is_empty()) {
            let clause: SmallSet = indices(clause).collect();
            fatal.retain(|&index| clause.contains(index));
        }
        self.false_variables(position).without(fatal)
    }
}

fn indices(clause: &[i32]) -> impl Iterator<Item = usize> {
    clause.iter().map(|&literal| variable_of(literal) - 1)
}

impl Ruleset for AvoidTrue {
    type Kind = Impartial;
    type Position = Position;
    type Move = usize;

    #[inline]
    fn moves(&self, position: &Position, _: Player) -> impl Iterator<Item = usize> {
        self.playable(position)
            .into_members()
            .map(|index| index + 1)
    }

    #[inline]
    fn apply(&self, position: &Position, _: Player, &variable: &usize) -> Option<Position> {
        if self.formula.check_variable(variable).is_err() || position.is_true(variable) {
            return None;
        }
        let next = Position(position.0.with(variable - 1));
        let legal = match &self.masks {
            Some(masks) => masks.iter().any(|mask| mask & next.0.word(0) == 0),
            None => self.unsatisfied(&next).next().is_some(),
        };
        legal.then_some(next)
    }

    fn refusal(&self, position: &Position, _: Player, &variable: &usize) -> Refusal {
        Refusal::rule(match self.formula.check_variable(variable) {
            Err(error) => error.to_string(),
            Ok(_) if position.is_true(variable) => "the variable is already true".to_owned(),
            Ok(_) => "no clause would be left unsatisfied".to_owned(),
        })
    }

    fn hints(&self) -> Hints<'_, Position, usize> {
        Hints::new().with_placement(self).with_dominance(self)
    }
}

/// Variable v is site v − 1. A line of play is legal just when it avoids one unsatisfied clause.
impl Placement<Position> for AvoidTrue {
    fn sites(&self) -> usize {
        self.formula.variables()
    }

    fn owner(&self, _: usize) -> Option<Player> {
        None
    }

    fn closes(&self, _: usize) -> Vec<usize> {
        Vec::new()
    }

    fn open_sites(&self, position: &Position) -> Vec<Vec<usize>> {
        let free = self.false_variables(position);
        let outside = |clause| free.without(indices(clause)).iter().collect();
        let mut sets: Vec<Vec<usize>> = self.unsatisfied(position).map(outside).collect();
        if sets.is_empty() {
            sets.push(Vec::new());
        }
        sets
    }
}

/// Fewer true variables leave more free, and more clauses unsatisfied.
impl Dominance<Position> for AvoidTrue {
    fn dominates(&self, larger: &Position, smaller: &Position) -> bool {
        larger.0.is_subset(&smaller.0)
    }
}
