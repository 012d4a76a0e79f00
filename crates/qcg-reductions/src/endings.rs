//! Reductions to the formula games whose endings keep them PSPACE-hard, and one between flavours.

use qcg_core::{Flavor, Meter};
use qcg_games::{
    Cnf,
    qbf::{Ending, Move, Order},
};

use crate::{
    Claim, Image, ReduceError, Reduction,
    claim::from_and_to_classical,
    error::require,
    geography::literals,
    instances::{AlternatingQbf, FormulaGame},
    reduction::{Built, metered, reduce_without_limits},
};

/// The game on the old clauses, with variable v as `place(v)` and `escape` added to each, and then
/// the `gadgets`.
fn spread(
    source: &Cnf,
    place: impl Fn(i32) -> i32,
    escape: &[i32],
    gadgets: &mut dyn Iterator<Item = Vec<i32>>,
    (variables, ending): (i32, Ending),
    meter: &Meter,
) -> Result<Image<AlternatingQbf, FormulaGame>, ReduceError> {
    let rename = |literal: i32| literal.signum() * place(literal.abs());
    let old = source.clauses().map(|clause| {
        let renamed = clause.iter().map(|&literal| rename(literal));
        renamed.chain(escape.iter().copied()).collect()
    });
    let formula = Cnf::new(variables as usize, metered(old.chain(gadgets), meter))?;
    meter.status()?;
    let labels =
        literals(source.variables()).map(|each| (Move::Literal(rename(each)), Move::Literal(each)));
    Image::new(FormulaGame::new(formula, Order::Fixed, ending)).with_labels_within(labels, meter)
}

/// Theorem 6.4, repaired: variable v becomes 4v − 3 if it is odd and 4v − 2 if it is even. The
/// variables after it let the opponent collapse or punish a superposition of its values.
#[derive(Clone, Copy, Debug, Default)]
pub struct QbfToTko;

impl Reduction for QbfToTko {
    type Source = AlternatingQbf;
    type Target = FormulaGame;

    fn claims(&self) -> Vec<Claim> {
        from_and_to_classical(&[Flavor::D])
    }

    reduce_without_limits!();

    fn reduce_within(&self, source: &AlternatingQbf, meter: &Meter) -> Built<Self> {
        let n = source.formula().variables().max(1) as i32;
        let z = 4 * n + 2 * (n % 2);
        let place = |v: i32| 4 * v - 2 - v % 2;
        let gadget = |v: i32| match (place(v), v % 2) {
            (i, 1) => vec![
                vec![i, -(i + 1), i + 2],
                vec![-i, i + 1, -(i + 2)],
                vec![i + 1, i + 4, z],
                vec![-(i + 1), -(i + 4), z],
                vec![i + 3, -(i + 3)],
            ],
            (i, _) => vec![vec![i, i + 1], vec![i + 2, -(i + 2)]],
        };
        spread(
            source.formula(),
            place,
            &[],
            &mut (1..=n).flat_map(gadget),
            (z, Ending::Tko),
            meter,
        )
    }
}

/// Theorems 6.5 and 6.6, renumbered: variable v becomes 3v − 2, and its owner must give 3v the
/// opposite value, which a superposition cannot do in every realization.
#[derive(Clone, Copy, Debug)]
pub struct QbfToKnockout(Ending);

impl QbfToKnockout {
    /// To the `ko` ending.
    pub fn ko() -> Self {
        QbfToKnockout(Ending::Ko)
    }

    /// To the `haymaker` ending.
    pub fn haymaker() -> Self {
        QbfToKnockout(Ending::Haymaker)
    }
}

impl Reduction for QbfToKnockout {
    type Source = AlternatingQbf;
    type Target = FormulaGame;

    fn claims(&self) -> Vec<Claim> {
        from_and_to_classical(&[Flavor::D])
    }

    reduce_without_limits!();

    fn reduce_within(&self, source: &AlternatingQbf, meter: &Meter) -> Built<Self> {
        let n = source.formula().variables().max(1).next_multiple_of(2) as i32;
        let t = 3 * n + 1;
        let place = |v: i32| 3 * v - 2;
        let gadget = |v: i32| {
            let i = place(v);
            let echo = |sign: i32| {
                [sign * i, sign * (i + 2)]
                    .into_iter()
                    .chain((v % 2 == 0).then_some(-t))
                    .collect()
            };
            [echo(1), echo(-1), vec![i + 1, -(i + 1)]]
        };
        spread(
            source.formula(),
            place,
            &[t, t + 1],
            &mut (1..=n).flat_map(gadget),
            (t + 1, self.0),
            meter,
        )
    }
}

/// Theorems 6.3 and 6.8 in flavour C, repaired: each clause of a `clause-selector` game is written
/// twice, so that False can name it by a quantum move.
#[derive(Clone, Copy, Debug, Default)]
pub struct RepeatClauses;

impl Reduction for RepeatClauses {
    type Source = FormulaGame;
    type Target = FormulaGame;

    fn claims(&self) -> Vec<Claim> {
        vec![Claim::new(Flavor::D, Flavor::C)]
    }

    fn reduce(&self, source: &FormulaGame) -> Built<Self> {
        let (formula, ending) = (source.only_formula()?, source.ending());
        require(
            ending == Ending::ClauseSelector,
            "this reduction takes the clause-selector ending",
        )?;
        let twice = Cnf::new(
            formula.variables(),
            formula.clauses().flat_map(|clause| [clause; 2]),
        )?;
        Ok(Image::new(FormulaGame::new(twice, source.order(), ending)))
    }
}
