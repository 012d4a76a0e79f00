//! The strategies keep to their bounds, cover their range, and shrink.

use std::collections::{BTreeSet, HashSet};

use proptest::{
    prelude::*,
    strategy::ValueTree,
    test_runner::{Config, RngAlgorithm, TestError, TestRng, TestRunner},
};
use qcg_core::{Budget, Quantum, Ruleset};
use qcg_games::{petgraph::algo::is_cyclic_undirected, *};

use crate::reachable;

fn runner() -> TestRunner {
    let config = Config {
        failure_persistence: None,
        ..Config::default()
    };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
}

/// What `measure` gives on many draws.
fn seen<S: Strategy, T: Ord>(strategy: S, measure: impl Fn(S::Value) -> T) -> BTreeSet<T> {
    let mut runner = runner();
    let mut draw = || strategy.new_tree(&mut runner).unwrap().current();
    (0..600).map(|_| measure(draw())).collect()
}

fn smallest<S: Strategy>(strategy: S, is_wanted: impl Fn(&S::Value) -> bool) -> S::Value {
    let test = |value| match is_wanted(&value) {
        true => Err(TestCaseError::fail("found")),
        false => Ok(()),
    };
    match runner().run(&strategy, test) {
        Err(TestError::Fail(_, value)) => value,
        other => panic!("{other:?}"),
    }
}

#[test]
fn sizes_fill_their_bounds() {
    let range = |range: std::ops::RangeInclusive<usize>| BTreeSet::from_iter(range);
    assert_eq!(seen(strategies::graph(4), |g| g.node_count()), range(1..=4));
    assert_eq!(seen(strategies::graph(4), |g| g.edge_count()), range(0..=6));
    assert_eq!(
        seen(strategies::digraph(3), |g| g.edge_count()),
        range(0..=6)
    );
    assert_eq!(
        seen(strategies::heaps(2, 2), |heaps| heaps).len(),
        1 + 3 + 9
    );
    assert_eq!(
        seen(strategies::formula(3, 4, 2), |f| f.clauses().len()),
        range(0..=4)
    );
    assert_eq!(seen(strategies::formula(2, 1, 1), |f| f).len(), 3 + 5);
    let positive = seen(strategies::positive_formula(3, 4, 2), |f| {
        AvoidTrue::new(f).is_ok()
    });
    assert_eq!(positive, [true].into());
    assert_eq!(
        seen(strategies::qbf(2, 2, 2), |g| (g.order(), g.ending())).len(),
        14
    );
    let standing = |game: Hackenbush| (game.start().standing().len(), game.edges().len());
    assert!(
        seen(strategies::hackenbush(5), standing)
            .into_iter()
            .eq((0..=5).zip(0..))
    );
    for partizan in [false, true] {
        let kinds = seen(strategies::explicit(5, 3, partizan), |game| {
            !game.is_impartial()
        });
        assert_eq!(kinds, [false, partizan].into());
    }
    let kind = |rules: qcg_core::LiftRules| {
        let limited = [
            rules.max_realizations().is_some(),
            rules.budget() != Budget::Unlimited,
        ];
        (rules.flavor(), rules.width(), limited)
    };
    assert_eq!(seen(strategies::lift_rules(3), kind).len(), 5 * 2 * 4);
}

#[test]
fn positions_are_the_reachable_ones() {
    let game = Domineering::new(2, 3).unwrap();
    let all = reachable(&game, game.start());
    assert_eq!(
        seen(strategies::position(&game, game.start(), 5), |p| p),
        all
    );
    let starts = strategies::superposition(Quantum::new(&game), game.start(), 2, 3);
    let starts = seen(starts, |start| start.realizations().to_vec());
    assert!(starts.iter().flatten().all(|each| all.contains(each)));
    assert_eq!(
        HashSet::from([1, 2, 3]),
        starts.iter().map(Vec::len).collect()
    );
}

#[test]
fn failures_shrink() {
    let cyclic = smallest(strategies::graph(6), |graph| is_cyclic_undirected(graph));
    assert!(cyclic.edge_count() <= 4, "{cyclic:?}");
    let refuted = smallest(strategies::formula(6, 8, 3), |formula| {
        !formula.evaluate(|_| true)
    });
    assert_eq!(refuted.to_string(), "(¬x1)");
    let heaps = strategies::position(Nim, Heaps::from([9, 9]), 6);
    let lowered = smallest(heaps, |heaps| heaps.sizes()[0] < 9);
    assert!(matches!(lowered.sizes(), [7 | 8, 9]), "{lowered}");
}
