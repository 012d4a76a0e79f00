//! The quantum formula games that collapse to a formula with few quantifier blocks.
//!
//! Each reduction writes that formula as a classical QBF, with unused variables between those of one
//! block. So it says who wins the quantum game, and the harness checks that by two different searches.

use std::collections::HashSet;

use qcg_core::{Flavor, Meter};
use qcg_games::{
    Cnf, QuantumLevel,
    qbf::{Ending, Order, Side},
};

use crate::{
    Claim, Image, Instance, Play, ReduceError, Reduction,
    error::require,
    instances::{AlternatingQbf, FormulaGame},
    reduction::{Built, reduce_without_limits},
};

/// `clauses` under `prefix`, which gives each of the variables from 1 up to its player, outermost first.
fn quantified(
    prefix: impl Iterator<Item = (usize, Side)> + Clone,
    clauses: impl Iterator<Item = impl AsRef<[i32]>>,
) -> Result<AlternatingQbf, ReduceError> {
    let (mut places, mut last) = (vec![0; prefix.clone().count() + 1], 0);
    for (variable, side) in prefix {
        last += if (last % 2 == 0) == (side == Side::True) {
            1
        } else {
            2
        };
        places[variable] = last;
    }
    let rename = |&literal: &i32| literal.signum() * places[literal.unsigned_abs() as usize];
    let clauses = clauses.map(|clause| clause.as_ref().iter().map(rename).collect::<Vec<_>>());
    Ok(AlternatingQbf::new(Cnf::new(last as usize, clauses)?))
}

/// All the variables of `first`, and then all the other player's.
fn two_blocks(variables: usize, first: Side) -> impl Iterator<Item = (usize, Side)> + Clone {
    [first, first.opponent()].into_iter().flat_map(move |side| {
        let least = if side == Side::True { 1 } else { 2 };
        (least..=variables)
            .step_by(2)
            .map(move |variable| (variable, side))
    })
}

fn constant(truth: bool) -> Result<AlternatingQbf, ReduceError> {
    Ok(AlternatingQbf::new(Cnf::new(
        1,
        [[1], [if truth { 1 } else { -1 }]],
    )?))
}

/// Who wins a formula game from its start, in some flavours (Theorems 6.1 to 6.3, 6.7 and 6.8).
///
/// Below, ∃∀ means that one assignment of True's variables satisfies the formula against all of
/// False's, and ∀∃ that each of False's has an answer. "Odd" and "even" count the variables, of which
/// there must be at least one. The order of play does not matter, except where stated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Collapse {
    /// `phantom` in D and C': ∃∀ if odd and ∀∃ if even, which is the reverse of the paper's. On a
    /// superposition, it is of the AND of the formulas if odd and of their OR if even.
    Phantom,
    /// `phantom` in A: True wins just when odd.
    PhantomA,
    /// `phantom` in B, in fixed order: the formula is valid if odd, and satisfiable if even.
    PhantomB,
    /// `phantom` in C: ∀∃ if odd and ∃∀ if even.
    PhantomC,
    /// `merged` in D and C': ∀∃ if odd and ∃∀ if even.
    Merged,
    /// `clause-selector` in D and C': ∃∀.
    ClauseSelector,
    /// `literal-selector` in D and C': each clause has an odd variable or is a tautology. That takes
    /// linear time, although the paper calls the game co-NP-complete.
    LiteralSelector,
}

impl Reduction for Collapse {
    type Source = FormulaGame;
    type Target = AlternatingQbf;

    fn claims(&self) -> Vec<Claim> {
        let flavors: &[Flavor] = match self {
            Collapse::PhantomA => &[Flavor::A],
            Collapse::PhantomB => &[Flavor::B],
            Collapse::PhantomC => &[Flavor::C],
            _ => &[Flavor::D, Flavor::CPrime],
        };
        flavors
            .iter()
            .map(|&flavor| Claim::new(flavor, Play::CLASSICAL))
            .collect()
    }

    reduce_without_limits!();

    fn reduce_within(&self, source: &FormulaGame, meter: &Meter) -> Built<Self> {
        let ending = match self {
            Collapse::Merged => Ending::Merged,
            Collapse::ClauseSelector => Ending::ClauseSelector,
            Collapse::LiteralSelector => Ending::LiteralSelector,
            _ => Ending::Phantom,
        };
        if source.ending() != ending {
            let reason = format!("this reduction takes the {} ending", ending.name());
            return Err(ReduceError::OutOfScope(reason.into()));
        }
        let n = source.variables();
        meter.reserve(8 * (n + source.entries() as usize))?;
        require(n > 0, "this reduction takes at least one variable")?;
        // The player who assigns the last variable.
        let last = if n % 2 == 1 { Side::True } else { Side::False };
        let clauses = || source.only_formula().map(Cnf::clauses);
        let target = match self {
            Collapse::Phantom if last == Side::True || source.formulas().len() == 1 => quantified(
                two_blocks(n, last),
                source.formulas().iter().flat_map(Cnf::clauses),
            ),
            Collapse::Phantom => any_formula(source.formulas()),
            Collapse::PhantomA => clauses().and_then(|_| constant(last == Side::True)),
            Collapse::PhantomB => {
                require(
                    source.order() == Order::Fixed,
                    "this reduction takes the fixed order",
                )?;
                quantified(
                    (1..=n).map(|variable| (variable, last.opponent())),
                    clauses()?,
                )
            }
            Collapse::PhantomC | Collapse::Merged => {
                quantified(two_blocks(n, last.opponent()), clauses()?)
            }
            Collapse::ClauseSelector => quantified(two_blocks(n, Side::True), clauses()?),
            Collapse::LiteralSelector => constant(clauses()?.all(|clause| {
                let set: HashSet<i32> = clause.iter().copied().collect();
                clause
                    .iter()
                    .any(|literal| literal % 2 != 0 || set.contains(&-literal))
            })),
        };
        target.map(Image::new)
    }
}

/// ∀∃ of the OR of `formulas`: True also picks, with one new variable each, a formula to satisfy.
fn any_formula(formulas: &[Cnf]) -> Result<AlternatingQbf, ReduceError> {
    let n = formulas[0].variables();
    let picks = n + 1..=n + formulas.len();
    let mut clauses = vec![picks.clone().map(|pick| pick as i32).collect()];
    for (formula, pick) in formulas.iter().zip(picks.clone()) {
        clauses.extend(
            formula
                .clauses()
                .map(|clause| [clause, &[-(pick as i32)]].concat()),
        );
    }
    let prefix = two_blocks(n, Side::False).chain(picks.map(|pick| (pick, Side::True)));
    quantified(prefix, clauses.into_iter())
}

/// Theorem 6.9: in flavour D, True wins Quantum Level just when the formula with one quantifier for
/// each block is true. The first block is the first player's.
#[derive(Clone, Copy, Debug)]
pub struct CollapseLevel(Side);

impl CollapseLevel {
    /// For the games in which `first` moves first. If that is False, the winner swaps: the first
    /// player of the target is always True.
    pub fn new(first: Side) -> Self {
        CollapseLevel(first)
    }
}

impl Reduction for CollapseLevel {
    type Source = QuantumLevel;
    type Target = AlternatingQbf;

    fn claims(&self) -> Vec<Claim> {
        let claim = Claim::new(Flavor::D, Play::CLASSICAL);
        vec![if self.0 == Side::True {
            claim
        } else {
            claim.swapped()
        }]
    }

    fn reduce(&self, game: &QuantumLevel) -> Built<Self> {
        let sides = [self.0, self.0.opponent()];
        require(
            game.first() == self.0,
            "this reduction takes games with the other first player",
        )?;
        let prefix = (0..game.formula().variables())
            .map(|index| (index + 1, sides[index / game.block() % 2]));
        quantified(prefix, game.formula().clauses()).map(Image::new)
    }
}
