//! Searches that are too large for the literal engine, against a plain mex over sets of heaps.

use std::collections::{BTreeSet, HashMap};

use qcg_core::{Flavor, Kernel, Limits, Quantum, Vectors};
use qcg_games::{Heaps, Nim};

use super::{SEARCHES, Tuning, UNHINTED, WhenFull, nimber, tunings};
use crate::{Query, Solver};

/// The nimber of quantum Nim in flavour D at width 2. It keeps only the realizations that no other
/// lies over, which the comparisons with the literal engine show to be sound.
fn defined(state: Vec<Vec<u64>>, known: &mut HashMap<Vec<Vec<u64>>, u64>) -> u64 {
    if let Some(&nimber) = known.get(&state) {
        return nimber;
    }
    let take = |heap: usize, amount: u64| {
        let able = state.iter().filter(|heaps| heaps[heap] >= amount).cloned();
        Vec::from_iter(able.map(|mut heaps| {
            heaps[heap] -= amount;
            heaps
        }))
    };
    let alone = Vec::from_iter((0..state[0].len()).flat_map(|heap| {
        let results = (1..).map(move |amount| take(heap, amount));
        results.take_while(|results| !results.is_empty())
    }));
    let mut children = BTreeSet::new();
    for (place, a) in alone.iter().enumerate() {
        for b in &alone[..=place] {
            let all = BTreeSet::from_iter(a.iter().chain(b));
            let is_under =
                |x: &Vec<u64>, y: &Vec<u64>| x != y && x.iter().zip(y).all(|(x, y)| x <= y);
            let maximal = all.iter().filter(|x| !all.iter().any(|y| is_under(x, y)));
            children.insert(Vec::from_iter(maximal.map(|&heaps| heaps.clone())));
        }
    }
    let reached = BTreeSet::from_iter(children.into_iter().map(|child| defined(child, known)));
    let nimber = (0..).find(|value| !reached.contains(value)).unwrap();
    known.insert(state, nimber);
    nimber
}

#[test]
fn nimbers_too_large_for_a_set_of_bits() {
    let (quantum, classical) = (Quantum::new(Nim), Quantum::new(Nim).width(1).unwrap());
    for tuning in tunings() {
        if tuning.0.when_full == WhenFull::GiveUp {
            assert_eq!(nimber(&quantum, &[66], tuning).0, 66, "{tuning:?}");
            for (x, y) in [(49, 1), (49, 2), (50, 0), (62, 2), (130, 1)] {
                assert_eq!(nimber(&classical, &[x, y], tuning).0, x ^ y, "{tuning:?}");
            }
        }
    }
}

/// The symmetries of these heaps fill each number of lanes.
#[test]
fn every_kernel_finds_the_defined_nimbers() {
    let game = Quantum::new(Nim);
    for heaps in [&[5, 4][..], &[5, 5], &[2, 2, 2], &[1; 5], &[22, 1]] {
        let expected = defined(vec![heaps.to_vec()], &mut HashMap::new());
        for kernel in Kernel::available() {
            let tuning = Tuning {
                vectors: Vectors::up_to(kernel),
                first_round: 1,
                short_game: 0,
                ..Tuning::default()
            };
            let (found, engine, _) = nimber(&game, heaps, (tuning, UNHINTED));
            assert_eq!(
                (found, engine),
                (expected, "bitmap"),
                "{kernel:?} {heaps:?}"
            );
        }
    }
}

/// A bound that leaves only classical moves keeps these small, while their bitmaps have every width that is compiled apart.
#[test]
fn every_kernel_handles_wide_bitmaps() {
    let game = Quantum::new(Nim)
        .flavor(Flavor::C)
        .max_realizations(1)
        .unwrap();
    for heaps in [
        &[9, 8][..],
        &[14, 12],
        &[18, 15],
        &[12, 12],
        &[4, 4, 4],
        &[2, 2, 2, 2],
    ] {
        for kernel in Kernel::available() {
            let tuning = Tuning {
                vectors: Vectors::up_to(kernel),
                first_round: 1,
                ..Tuning::default()
            };
            let (found, engine, _) = nimber(&game, heaps, (tuning, UNHINTED));
            let expected = heaps.iter().fold(0, |sum, heap| sum ^ heap);
            assert_eq!(
                (found, engine),
                (expected, "bitmap"),
                "{kernel:?} {heaps:?}"
            );
        }
    }
}

#[test]
fn forgetting_costs_states_and_changes_no_nimber() {
    let game = Quantum::new(Nim);
    for (methods, most_bytes) in [(SEARCHES, 8_000), (UNHINTED, 16_000)] {
        let keeping = Tuning::default();
        let forgetting = Tuning {
            when_full: WhenFull::Forget { most_bytes },
            ..keeping
        };
        let [kept, forgot] =
            [keeping, forgetting].map(|tuning| nimber(&game, &[7, 7], (tuning, methods)));
        assert_eq!((kept.0, forgot.0), (2, 2));
        assert!(forgot.2 > kept.2, "{kept:?} {forgot:?}");
    }
}

#[test]
fn an_unfinished_search_says_how_far_it_got() {
    let game = Quantum::new(Nim);
    let start = game.start(Heaps::from([10, 9]));
    let stats = |query, states| {
        let solver = Solver::new().limits(Limits::new().states(states));
        match solver.solve(&game, &start, query) {
            Err(qcg_core::SolveError::Unknown { stats, .. }) => stats,
            other => panic!("{other:?}"),
        }
    };
    let [early, late] = [200, 8000].map(|states| stats(Query::new().nimber(), states));
    assert!(early.least_nimber().unwrap() < late.least_nimber().unwrap());
    assert!(late.least_nimber().unwrap() <= 19);
    let moves = stats(Query::new().all_moves(), 200);
    let (settled, all) = moves.root_moves().unwrap();
    assert!(0 < settled && settled < all && moves.least_nimber().is_none());
    let finished = Solver::new().solve(&game, &start, Query::new()).unwrap();
    assert_eq!(finished.stats().root_moves(), None);
}
