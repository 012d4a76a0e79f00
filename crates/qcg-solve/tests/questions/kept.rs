//! Searches that are kept between questions, and families that share one.

use std::sync::{Arc, atomic::AtomicBool};

use qcg_core::{
    AnyRuleset, Flavor, Limit, Limits, Misere, Player, Quantum, Ruleset, SolveError, Sum,
};
use qcg_games::{Domineering, Heaps, Hex, Nim, NodeKayles, Subtraction};
use qcg_solve::{
    Query, Search, Solution, Solver,
    agent::{Agent, Basis},
};

use super::{literal, path};

/// Asks again and again under a limit of `states`, and checks that the limit was met on the way.
fn in_steps<R: Ruleset>(
    search: &mut Search<R>,
    solver: Solver,
    states: u64,
    position: &R::Position,
    query: Query,
) -> Solution<R::Move> {
    let solver = solver.limits(Limits::new().states(states));
    for stops in 0..100_000 {
        match search.solve(&solver, position, query) {
            Ok(solution) => {
                assert!(stops > 0, "{position:?} is too easy");
                return solution;
            }
            Err(SolveError::Unknown { limit, .. }) => assert_eq!(limit, Limit::States),
            Err(other) => panic!("{other}"),
        }
    }
    panic!("the search of {position:?} makes no progress");
}

fn nimber_in_steps<R: Ruleset>(game: R, solver: Solver, position: &R::Position) -> u64 {
    let search = &mut Search::new(game);
    let solution = in_steps(search, solver, 50, position, Query::new().nimber());
    solution.nimber().unwrap().get()
}

#[test]
fn small_steps_finish_a_long_search() {
    for (flavor, heaps) in [
        (Flavor::D, vec![6, 6]),
        (Flavor::D, vec![3, 3, 3]),
        (Flavor::C, vec![5, 4]),
    ] {
        let game = Quantum::new(Nim).flavor(flavor);
        let start = game.start(Heaps::from(heaps));
        let nimber = Solver::new().nimber(&game, &start).unwrap().get();
        for threads in [1, 2] {
            assert_eq!(
                nimber_in_steps(&game, Solver::new().threads(threads), &start),
                nimber
            );
        }
    }
    let game = Quantum::new(Nim);
    assert_eq!(
        nimber_in_steps(&game, literal(), &game.start(Heaps::from([3, 4]))),
        1
    );

    let start = game.start(Heaps::from([7, 7]));
    let sum = Sum::new(&game, Nim).unwrap();
    assert_eq!(
        nimber_in_steps(sum, Solver::new(), &(start, Heaps::from([4]))),
        6
    );
}

#[test]
fn values_survive_a_limit() {
    let game = Domineering::new(4, 4).unwrap();
    for solver in [Solver::new(), literal()] {
        let mut search = Search::new(&game);
        let solver = solver.limits(Limits::new().states(20));
        let mut ask = || search.solve_with_value(&solver, &game.start(), Query::new());
        assert!(ask().is_err());
        let (_, value) = (0..10_000).find_map(|_| ask().ok()).unwrap();
        assert_eq!(
            literal().value(&game, &game.start(), search.values()),
            Ok(value)
        );
    }
}

#[test]
fn a_search_is_right_after_each_kind_of_limit() {
    let game = Quantum::new(Nim);
    for heaps in [vec![8, 8], vec![3, 3, 3]] {
        let start = game.start(Heaps::from(heaps));
        let expected = Some(Solver::new().nimber(&game, &start).unwrap());
        let mut search = Search::new(&game);
        for limits in [
            Limits::new().states(300),
            Limits::new().cancel(Arc::new(AtomicBool::new(true))),
            Limits::new().added_memory(0),
        ] {
            let found = search.solve(&Solver::new().limits(limits), &start, Query::new().nimber());
            assert!(found.is_err() || found.unwrap().nimber() == expected);
        }
        let found = search.solve(&Solver::new(), &start, Query::new().nimber());
        assert_eq!(found.unwrap().nimber(), expected);
    }
}

#[test]
fn a_second_question_reuses_the_first() {
    fn check<R: Ruleset>(game: R, start: R::Position) {
        let (mut search, solver) = (Search::new(game), Solver::new());
        let first = search.solve(&solver, &start, Query::new()).unwrap().stats();
        let alone = solver
            .solve(search.game(), &start, Query::new())
            .unwrap()
            .stats();
        assert_eq!(first.states(), alone.states());
        let again = search.solve(&solver, &start, Query::new()).unwrap().stats();
        assert!(again.states() * 10 < first.states(), "{first:?} {again:?}");
    }
    let hex = Hex::new(3, 3).unwrap();
    check(Quantum::new(&hex), Quantum::new(&hex).start(hex.start()));
    let kayles = NodeKayles::new(&path(12)).unwrap();
    check(
        Quantum::new(&kayles),
        Quantum::new(&kayles).start(kayles.start()),
    );
    check(
        Quantum::new(Nim),
        Quantum::new(Nim).start(Heaps::from([3, 3, 3])),
    );
    check(Misere::new(&kayles), kayles.start());
}

#[test]
fn unrelated_positions_are_answered_rightly() {
    let heaps: [&[u64]; 9] = [
        &[2, 2],
        &[3, 3],
        &[0, 1, 3],
        &[2, 2, 2],
        &[4],
        &[1, 1, 1, 1],
        &[3, 2, 1],
        &[],
        &[3, 2],
    ];
    for flavor in Flavor::ALL {
        let game = Quantum::new(Nim).flavor(flavor);
        let family = heaps.map(|heaps| game.start(Heaps::from(heaps.to_vec())));
        let expected = family
            .each_ref()
            .map(|start| literal().nimber(&game, start).ok());
        let (mut search, query) = (Search::new(&game), Query::new().nimber());
        let kept = family
            .each_ref()
            .map(|start| search.solve(&Solver::new(), start, query));
        assert_eq!(kept.map(|found| found.unwrap().nimber()), expected);
        let mut shared = Vec::new();
        let each =
            Solver::new().solve_each(&game, &family, query, |found| shared.push(found.nimber()));
        assert_eq!((each, &shared[..]), (Ok(()), &expected[..]));
    }
    // The period of the small heaps does not hold once the large amount can be taken.
    let game = Subtraction::new([1, 2, 100]).unwrap();
    let mut search = Search::new(&game);
    for size in [90, 300, 95, 101, 1000] {
        let heap = Heaps::from([size]);
        let found = search
            .solve(&Solver::new(), &heap, Query::new().nimber())
            .unwrap();
        assert_eq!(found.nimber(), literal().nimber(&game, &heap).ok());
    }
}

#[test]
fn each_member_of_a_family_gets_its_own_best_engine() {
    fn check<R: Ruleset>(game: &R, family: &[R::Position]) {
        let (solver, query) = (
            Solver::new().limits(Limits::new().states(1 << 20)),
            Query::new().nimber(),
        );
        let describe =
            |found: Solution<R::Move>| (found.nimber(), found.engine(), found.stats().states());
        let alone = Vec::from_iter(
            family
                .iter()
                .map(|each| describe(solver.solve(game, each, query).unwrap())),
        );
        let mut shared = Vec::new();
        solver
            .solve_each(game, family, query, |found| shared.push(describe(found)))
            .unwrap();
        assert!(
            shared
                .iter()
                .zip(&alone)
                .all(|(a, b)| (a.0, a.1) == (b.0, b.1)),
            "{shared:?} {alone:?}"
        );
        assert!(shared[family.len() - 1].2 <= alone.iter().map(|each| each.2).sum());
    }
    check(&Nim, &[Heaps::from([3, 4]), Heaps::from([300, 400, 500])]);
    let kayles = NodeKayles::new(&path(90)).unwrap();
    check(&kayles, &[kayles.start(), kayles.start()]);
    let game = Quantum::new(Nim);
    let family = [vec![5, 5], vec![3, 3, 3], vec![8, 8]];
    check(&game, &family.map(|heaps| game.start(Heaps::from(heaps))));
}

#[test]
fn an_agent_wins_with_a_kept_search_that_changes_threads() {
    let game = Quantum::new(AnyRuleset::new(Nim));
    let mut position = game.start(qcg_core::AnyPosition::new(Heaps::from([2, 2, 2])));
    let mut search = Search::new(game);
    let winner = literal()
        .solve(search.game(), &position, Query::new())
        .unwrap();
    let winner = winner.outcome().winner(Player::Left);
    let loser = std::thread::spawn(move || {
        let (agent, mut player) = (Agent::new().playouts(5), Player::Left);
        while let Some(choice) = agent.choose_in(&mut search, &position, player).unwrap() {
            assert_eq!(choice.basis() == Basis::Wins, player == winner);
            position = search
                .game()
                .apply(&position, player, choice.chosen())
                .unwrap();
            player = player.opponent();
        }
        player
    });
    assert_eq!(loser.join().unwrap(), winner.opponent());
}
