//! Formulas as other projects publish them. These tests do nothing where the files are absent.

use std::{fs, io, path::Path};

use qcg_core::{Decider, Limits, Misere, Player, Quantum};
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

/// The files that can be solved, with their truth, and then the others.
const SMALL: [(&str, bool); 3] = [
    ("qdimacs-example1.qdimacs", true),
    ("extended.qdimacs", true),
    ("test2.qdimacs", false),
];
const LARGE: [&str; 3] = [
    "uf20-01.cnf",
    "aim-100-1_6-no-1.cnf",
    "qdimacs-example2.qdimacs",
];

fn read(name: &str) -> Option<FormulaFile> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/samples");
    Some(FormulaFile::parse(fs::read(folder.join(name)).ok()?).unwrap())
}

#[test]
fn every_formula_goes_through_every_reduction_from_qbf() {
    for file in SMALL
        .map(|(name, _)| name)
        .into_iter()
        .chain(LARGE)
        .filter_map(read)
    {
        for entry in catalog::entries::<Solver>()
            .iter()
            .filter(|entry| entry.name().starts_with("qbf-"))
        {
            let reduced = entry.reduce_formula(&file).unwrap();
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
    for (name, recorded) in SMALL {
        let Some(file) = read(name) else { continue };
        let formula = AlternatingQbf::try_from(&file).unwrap();
        assert_eq!(
            truth(QbfToGeography.then(Subdivide), &formula, 2_000_000),
            Some(recorded),
            "{name}"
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
        println!("{name}: {others:?}");
        assert!(!others.contains(&Some(!recorded)), "{name}: {others:?}");
    }
}
