//! Formulas from CNF and QDIMACS files.

use std::io;

use qcg_core::{Decider, Limits, Meter, Misere, Player, Quantum};
use qcg_games::io::FormulaFile;
use qcg_reductions::{
    Instance, Reduction,
    avoid_true::QbfToAvoidTrue,
    catalog,
    endings::{QbfToKnockout, QbfToTko},
    geography::{QbfToGeography, Subdivide},
    instances::AlternatingQbf,
    kayles::{QbfToBigraph, QbfToNodeKayles},
};
use qcg_solve::Solver;

/// Files that can be solved, with their truth.
const SMALL: [(&str, bool); 3] = [
    (
        "c x2 copies x1\np cnf 2 2\na 1 0\ne 2 0\n1 -2 0\n-1 2 0\n",
        true,
    ),
    (
        "c x3 is free\np cnf 3 2\na 2 0\ne 1 0\n3 2 0\n1 -2 -3 0\n",
        true,
    ),
    (
        "c x1 must foresee x2\np cnf 2 2\ne 1 0\na 2 0\n1 -2 0\n-1 2 0\n",
        false,
    ),
];

/// A formula with no prefix: three clauses for each variable, over its neighbours in a ring.
fn ring(variables: i32) -> String {
    let at = |variable: i32| variable % variables + 1;
    let clause = |index| {
        let (first, step) = (index / 3, index % 3 + 1);
        format!(
            "{} -{} {} 0\n",
            at(first),
            at(first + step),
            at(first + 2 * step + 1)
        )
    };
    let clauses = String::from_iter((0..3 * variables).map(clause));
    format!("p cnf {variables} {}\n{clauses}", 3 * variables)
}

#[test]
fn every_formula_goes_through_every_reduction_from_qbf() {
    let small = SMALL.map(|(text, _)| text.to_owned());
    for text in small.into_iter().chain([20, 100].map(ring)) {
        let file = FormulaFile::parse(text).unwrap();
        for entry in catalog::entries()
            .iter()
            .filter(|entry| entry.name().starts_with("qbf-"))
        {
            let reduced = entry.reduce_formula(&file, &Meter::unlimited()).unwrap();
            assert!(reduced.entries() > file.clauses().len() as u64);
            if reduced.entries() < 100_000 {
                reduced
                    .write_json(&mut io::sink(), entry.claims()[0].target(), &[])
                    .unwrap();
            }
        }
    }
}

/// Whether the first player wins the target in flavour D, if this many states settle it.
fn truth<R: Reduction<Source = AlternatingQbf>>(
    reduction: R,
    formula: &AlternatingQbf,
    states: u64,
) -> Option<bool>
where
    <R::Target as Instance>::Game: Clone,
{
    let start = reduction.reduce(formula).unwrap().target().start().unwrap();
    let game = Misere::when(false, Quantum::new(start.game().clone()));
    let position = game.base().start(start.realizations()[0].clone());
    Solver::new()
        .limits(Limits::new().states(states))
        .wins(&game, &position, Player::Left)
        .ok()
}

#[test]
fn the_small_ones_keep_their_truth() {
    for (text, recorded) in SMALL {
        let file = FormulaFile::parse(text).unwrap();
        let formula = AlternatingQbf::try_from(&file).unwrap();
        assert_eq!(
            truth(QbfToGeography.then(Subdivide), &formula, 2_000_000),
            Some(recorded),
            "{text}"
        );
        let states = 2_000;
        let others = [
            truth(QbfToNodeKayles, &formula, states),
            truth(QbfToBigraph, &formula, states),
            truth(QbfToTko, &formula, states),
            truth(QbfToKnockout::ko(), &formula, states),
            truth(QbfToKnockout::haymaker(), &formula, states),
            truth(QbfToAvoidTrue, &formula, states),
        ];
        assert!(others.contains(&Some(recorded)), "{text}: {others:?}");
        assert!(!others.contains(&Some(!recorded)), "{text}: {others:?}");
    }
}
