//! Quantified formulas and the games played on them.

use qcg_games::{
    Cnf, FormulaError, Qbf, QuantumLevel,
    io::FormulaFile,
    qbf::{Ending, Order, Side},
};
use rand::{Rng, RngExt, seq::IndexedRandom};
use serde::ser::SerializeMap;

use super::{
    Instance, Source, Start, clauses,
    line::{List, write_varying},
    without_one,
};
use crate::{ReduceError, error::require};

/// The formula ∃x1 ∀x2 ∃x3 …, as a game that the first player wins classically just when it is true.
///
/// It is played and written as the formula game in fixed order with the phantom ending.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AlternatingQbf(Cnf);

impl AlternatingQbf {
    /// `formula`, with its odd variables existential and its even ones universal.
    pub fn new(formula: Cnf) -> Self {
        AlternatingQbf(formula)
    }

    /// The formula under the quantifiers.
    pub fn formula(&self) -> &Cnf {
        &self.0
    }

    fn game(&self) -> FormulaGame {
        FormulaGame::new(self.0.clone(), Order::Fixed, Ending::Phantom)
    }
}

/// With unused variables put in where the file's prefix does not alternate.
impl TryFrom<&FormulaFile> for AlternatingQbf {
    type Error = ReduceError;

    fn try_from(file: &FormulaFile) -> Result<Self, ReduceError> {
        let padded = file.alternating();
        Ok(AlternatingQbf(Cnf::new(
            padded.variables(),
            padded.clauses(),
        )?))
    }
}

impl Instance for AlternatingQbf {
    type Game = Qbf;
    const GAME: &'static str = "qbf";

    fn start(&self) -> Result<Start<Qbf>, ReduceError> {
        self.game().start()
    }

    fn write_fields<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        self.game().write_fields(map)
    }

    fn entries(&self) -> u64 {
        clauses::literal_count(&self.0)
    }
}

/// The size is the larger of the numbers of variables and of literals.
impl Source for AlternatingQbf {
    const MAX_SIZE: usize = clauses::MAX_SIZE;

    fn all(size: usize) -> Box<dyn Iterator<Item = Self>> {
        Box::new(clauses::all(size, true).map(AlternatingQbf))
    }

    fn random(size: usize, rng: &mut dyn Rng) -> Self {
        AlternatingQbf(clauses::random(
            clauses::random_variables(size, rng),
            true,
            rng,
        ))
    }

    fn simpler(&self) -> Vec<Self> {
        clauses::simpler(&self.0)
            .into_iter()
            .map(AlternatingQbf)
            .collect()
    }

    fn traps() -> Vec<Self> {
        clauses::traps().into_iter().map(AlternatingQbf).collect()
    }
}

/// A formula game, on one formula or on a superposition of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormulaGame {
    /// At least one, all over the same variables.
    formulas: Vec<Cnf>,
    order: Order,
    ending: Ending,
}

impl FormulaGame {
    /// The game on `formula`.
    pub fn new(formula: Cnf, order: Order, ending: Ending) -> Self {
        FormulaGame {
            formulas: vec![formula],
            order,
            ending,
        }
    }

    /// Adds a realization with another formula over the same variables.
    pub fn or(mut self, formula: Cnf) -> Result<Self, ReduceError> {
        let (expected, found) = (self.variables(), formula.variables());
        if found != expected {
            return Err(FormulaError::WrongSize { expected, found }.into());
        }
        self.formulas.push(formula);
        Ok(self)
    }

    /// The formula of each realization.
    pub fn formulas(&self) -> &[Cnf] {
        &self.formulas
    }

    /// The number of variables.
    pub fn variables(&self) -> usize {
        self.formulas[0].variables()
    }

    /// Which variable a player may assign.
    pub fn order(&self) -> Order {
        self.order
    }

    /// How the game ends.
    pub fn ending(&self) -> Ending {
        self.ending
    }

    /// The formula, if there is just one.
    pub(crate) fn only_formula(&self) -> Result<&Cnf, ReduceError> {
        require(
            self.formulas.len() == 1,
            "this reduction takes one formula, not a superposition",
        )?;
        Ok(&self.formulas[0])
    }

    /// The games on `formula` and on each superposition of its first clauses with its last ones.
    fn all_on(formula: Cnf) -> Vec<Self> {
        let part = |skip, take| {
            let clauses = formula.clauses().skip(skip).take(take);
            Cnf::new(formula.variables(), clauses).expect("a part of a formula")
        };
        let split = (1..formula.clauses().len()).map(|at| vec![part(0, at), part(at, usize::MAX)]);
        let mut games = Vec::new();
        for formulas in [vec![formula.clone()]].into_iter().chain(split) {
            for &order in Order::ALL {
                games.extend(Ending::ALL.iter().map(|&ending| FormulaGame {
                    formulas: formulas.clone(),
                    order,
                    ending,
                }));
            }
        }
        games
    }
}

impl Instance for FormulaGame {
    type Game = Qbf;
    const GAME: &'static str = "qbf";

    fn start(&self) -> Result<Start<Qbf>, ReduceError> {
        let game = Qbf::new(self.formulas[0].clone(), self.order, self.ending);
        Start::of_each(game, self.formulas.iter().cloned(), Qbf::add_formula)
    }

    fn write_fields<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        map.serialize_entry("order", self.order.name())?;
        map.serialize_entry("ending", self.ending.name())?;
        map.serialize_entry("variables", &self.variables())?;
        write_varying(
            map,
            "clauses",
            self.formulas.iter().map(|each| List(each.clauses())),
        )
    }

    fn entries(&self) -> u64 {
        self.formulas.iter().map(clauses::literal_count).sum()
    }
}

/// The size is the larger of the numbers of variables and of literals. Each formula comes in both
/// orders, with every ending, whole and cut into two realizations.
impl Source for FormulaGame {
    const MAX_SIZE: usize = clauses::MAX_SIZE;

    fn all(size: usize) -> Box<dyn Iterator<Item = Self>> {
        Box::new(clauses::all(size, true).flat_map(Self::all_on))
    }

    fn random(size: usize, rng: &mut dyn Rng) -> Self {
        let variables = clauses::random_variables(size, rng);
        let count = if rng.random_bool(0.7) {
            1
        } else {
            rng.random_range(2..=3)
        };
        FormulaGame {
            formulas: (0..count)
                .map(|_| clauses::random(variables, true, rng))
                .collect(),
            order: *Order::ALL.choose(rng).expect("an order"),
            ending: *Ending::ALL.choose(rng).expect("an ending"),
        }
    }

    fn simpler(&self) -> Vec<Self> {
        let all = &self.formulas;
        let mut lists: Vec<_> = without_one(all).filter(|list| !list.is_empty()).collect();
        for (first, count) in clauses::variable_runs(self.variables()) {
            lists.push(
                all.iter()
                    .map(|each| clauses::without_variables(each, first, count))
                    .collect(),
            );
        }
        for (index, formula) in all.iter().enumerate() {
            let thinner = clauses::thinner(formula).into_iter();
            lists.extend(thinner.map(|each| [&all[..index], &[each], &all[index + 1..]].concat()));
        }
        lists
            .into_iter()
            .map(|formulas| FormulaGame { formulas, ..*self })
            .collect()
    }

    fn traps() -> Vec<Self> {
        clauses::traps()
            .into_iter()
            .flat_map(Self::all_on)
            .collect()
    }
}

/// Quantum Level on `formula`, with each length of block and each first player.
fn levels_on(formula: Cnf) -> Vec<QuantumLevel> {
    let (variables, sides) = (formula.variables(), [Side::True, Side::False]);
    let settings = (1..=variables).flat_map(|level| sides.map(|first| (level, first)));
    let game = |(level, first)| QuantumLevel::new(formula.clone(), level, variables / level, first);
    settings.flat_map(game).collect()
}

/// The game from its start, on its first formula.
impl Instance for QuantumLevel {
    type Game = QuantumLevel;
    const GAME: &'static str = "quantum-level";

    fn start(&self) -> Result<Start<QuantumLevel>, ReduceError> {
        Ok(Start::new(vec![QuantumLevel::start(self)], self.clone()))
    }

    fn write_fields<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        map.serialize_entry("level", &self.level())?;
        map.serialize_entry("block", &self.block())?;
        map.serialize_entry("first", self.first().name())?;
        map.serialize_entry("clauses", &List(self.formula().clauses()))
    }

    fn entries(&self) -> u64 {
        clauses::literal_count(self.formula())
    }
}

/// The size is the larger of the numbers of variables and of literals. Each formula comes with each
/// length of block and each first player.
impl Source for QuantumLevel {
    const MAX_SIZE: usize = clauses::MAX_SIZE;

    fn all(size: usize) -> Box<dyn Iterator<Item = Self>> {
        Box::new(clauses::all(size, true).flat_map(levels_on))
    }

    fn random(size: usize, rng: &mut dyn Rng) -> Self {
        let mut games = levels_on(AlternatingQbf::random(size, rng).0);
        games.swap_remove(rng.random_range(0..games.len()))
    }

    fn simpler(&self) -> Vec<Self> {
        let formulas = clauses::simpler(self.formula());
        formulas.into_iter().flat_map(levels_on).collect()
    }

    fn traps() -> Vec<Self> {
        clauses::traps().into_iter().flat_map(levels_on).collect()
    }
}
