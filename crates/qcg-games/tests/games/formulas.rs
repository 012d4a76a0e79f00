//! Avoid True, the formula games and Quantum Level, against the plain reading of their rules.

use std::collections::BTreeSet;

use qcg_core::{Player, Quantum, Ruleset, RulesetExt};
use qcg_games::{
    qbf::{Ending, Move, Order, Side},
    *,
};

use crate::{counts::perft, hints::check_dominance, laws, mover_wins, random_formula, reachable};

fn labels() -> Vec<Move> {
    let literals = || (-5..=5).chain([i32::MIN, i32::MAX]);
    (literals().map(Move::Literal))
        .chain(literals().map(Move::Knockout))
        .chain([0, 1, 2, 3, 4, 1 << 32, usize::MAX].map(Move::Clause))
        .chain([Move::End, Move::Pass])
        .collect()
}

/// The truth of `formula` under `prefix`, in which each variable is marked true if it is existential.
fn truth(formula: &Cnf, prefix: &[(usize, bool)], values: u32) -> bool {
    let Some((&(variable, exists), rest)) = prefix.split_first() else {
        return formula.evaluate(|variable| values >> variable & 1 == 1);
    };
    let mut branches = (0..2).map(|value| truth(formula, rest, values | value << variable));
    branches.any(|holds| holds == exists) == exists
}

/// True's variables and False's: alternating, or with all of `outer`'s first.
fn prefix(variables: usize, outer: Option<Side>) -> Vec<(usize, bool)> {
    let mut prefix: Vec<_> = (1..=variables).map(|v| (v, v % 2 == 1)).collect();
    prefix.sort_by_key(|&(_, exists)| outer.map(|side| exists != (side == Side::True)));
    prefix
}

#[test]
fn listing_and_applying_agree_and_goals_are_tracked() {
    for (seed, variables) in (0..40).zip((1..=4).cycle()) {
        let formula = random_formula(seed, 0, variables, true);
        for &order in Order::ALL {
            for &ending in Ending::ALL {
                let game = Qbf::new(formula.clone(), order, ending);
                laws::check(&game, game.start(), &labels());
                for position in reachable(&game, game.start()) {
                    let made: Vec<i32> = position.literals().collect();
                    let mut clauses = formula.clauses();
                    let satisfied = clauses.clone().all(|c| c.iter().any(|l| made.contains(l)));
                    let refuted = clauses.any(|c| c.iter().all(|l| made.contains(&-l)));
                    assert_eq!(position.meets_goal(Side::True), satisfied);
                    assert_eq!(position.meets_goal(Side::False), refuted);
                }
            }
        }
        let game = QuantumLevel::new(formula, variables, 1, Side::False).unwrap();
        laws::check(&game, game.start(), &labels());
    }
}

#[test]
fn classical_play_decides_the_alternating_formula() {
    for (seed, variables) in (0..200).zip((1..=5).cycle()) {
        let formula = random_formula(seed, 0, variables, true);
        let expected = truth(&formula, &prefix(variables, None), 0);
        for &ending in Ending::ALL {
            let game = Qbf::new(formula.clone(), Order::Fixed, ending);
            assert_eq!(
                mover_wins(&game, &game.start()),
                expected,
                "{ending} {formula}"
            );
        }
    }
}

#[test]
fn quantum_play_gathers_the_quantifiers() {
    for (seed, variables) in (0..90).zip((2..=4).cycle()) {
        let formula = random_formula(seed, 0, variables, true);
        let last = [Side::False, Side::True][variables % 2];
        for (ending, outer) in [
            (Ending::Phantom, last),
            (Ending::Merged, last.opponent()),
            (Ending::ClauseSelector, Side::True),
        ] {
            let expected = truth(&formula, &prefix(variables, Some(outer)), 0);
            let game = Quantum::new(Qbf::new(formula.clone(), Order::Fixed, ending));
            let start = game.start(game.base().start());
            assert_eq!(mover_wins(&game, &start), expected, "{ending} {formula}");
        }
    }
}

#[test]
fn quantum_level_decides_a_quantifier_for_each_block() {
    let shapes = [(1, 2), (2, 1), (3, 1), (2, 2), (4, 1)];
    for (seed, (level, block)) in (0..60).zip(shapes.into_iter().cycle()) {
        let formula = random_formula(seed, 0, level * block, true);
        for first in [Side::True, Side::False] {
            let exists = |variable: usize| {
                ((variable - 1) / block).is_multiple_of(2) == (first == Side::True)
            };
            let prefix: Vec<_> = (1..=level * block).map(|v| (v, exists(v))).collect();
            let game =
                Quantum::new(QuantumLevel::new(formula.clone(), level, block, first).unwrap());
            let first_wins = mover_wins(&game, &game.start(game.base().start()));
            assert_eq!(
                first_wins == (first == Side::True),
                truth(&formula, &prefix, 0)
            );
        }
    }
    let game = QuantumLevel::new(Cnf::new(6, [[1]]).unwrap(), 3, 2, Side::True).unwrap();
    let schedule = [1, 3, 2, 4, 1, 1, 2, 2, 2, 3, 3, 4, 4, 4, 5, 5, 6, 6];
    assert!(game.schedule().eq(schedule));
}

#[test]
fn equal_formulas_share_a_start() {
    let formula = |clauses: &[&[i32]]| Cnf::new(2, clauses).unwrap();
    let mut game = Qbf::new(formula(&[&[1, 2], &[-1]]), Order::Fixed, Ending::Tko);
    let same = game.add_formula(formula(&[&[2, 1, 2], &[-1]])).unwrap();
    let other = game.add_formula(formula(&[&[1]])).unwrap();
    assert_eq!(same, game.start());
    assert!(game.moves(&same, Player::Left).eq([Move::Literal(-1)]));
    assert!(game.moves(&other, Player::Left).eq([Move::Literal(1)]));
    let (expected, found) = (2, 3);
    let larger = game.add_formula(Cnf::new(3, [[3]]).unwrap());
    assert_eq!(larger, Err(FormulaError::WrongSize { expected, found }));
}

#[test]
fn avoid_true_follows_its_rule_on_both_sides_of_a_word() {
    let mut ordered = 0;
    for (seed, skipped) in (0..90).zip([0, 59, 62].into_iter().cycle()) {
        let formula = random_formula(seed, skipped, 5, false);
        let game = AvoidTrue::new(formula.clone()).unwrap();
        let start = game.position(1..=skipped).unwrap();
        let labels: Vec<_> = (0..skipped + 7).chain([usize::MAX]).collect();
        laws::check(&game, start.clone(), &labels);
        let positions = reachable(&game, start);
        ordered += check_dominance(&game, &positions);
        let hint = game.hints().placement().unwrap();
        for position in positions {
            let legal = (1..=skipped + 5).filter(|&set| {
                !position.is_true(set) && !formula.evaluate(|v| v == set || position.is_true(v))
            });
            assert!(game.moves(&position, Player::Left).eq(legal.clone()));
            let sets = hint.open_sites(&position);
            let open: BTreeSet<usize> = sets.iter().flatten().map(|site| site + 1).collect();
            assert!(open.into_iter().eq(legal.clone()));
            for variable in legal {
                let others = |set: &Vec<usize>| {
                    let rest = set.iter().copied().filter(|&site| site != variable - 1);
                    set.contains(&(variable - 1))
                        .then(|| rest.collect::<Vec<_>>())
                };
                let next = game.play(&position, Player::Left, &variable).unwrap();
                assert_eq!(
                    hint.open_sites(&next),
                    Vec::from_iter(sets.iter().filter_map(others))
                );
            }
        }
    }
    assert!(ordered > 0);
    let game = AvoidTrue::new(Cnf::new(3, [vec![1, 2], vec![3]]).unwrap()).unwrap();
    assert_eq!(perft(&game, &game.start()), [3, 2, 0]);
}

#[test]
fn thousands_of_variables_play_to_the_end() {
    const N: i32 = 4000;
    let chain = Cnf::new(N as usize, (1..N).map(|v| [v, v + 1])).unwrap();
    fn length<R: Ruleset>(game: &R, start: R::Position) -> usize {
        let first =
            |at: &R::Position| game.apply(at, Player::Left, &game.moves(at, Player::Left).next()?);
        std::iter::successors(Some(start), first).count() - 1
    }
    let game = Qbf::new(chain.clone(), Order::Fixed, Ending::Phantom);
    assert_eq!(length(&game, game.start()), 4001);
    let game = QuantumLevel::new(chain.clone(), 2, 2000, Side::True).unwrap();
    assert_eq!(length(&game, game.start()), 12_003);
    let game = AvoidTrue::new(chain).unwrap();
    assert_eq!(length(&game, game.start()), 3998);
}

#[test]
fn bad_formulas_are_refused() {
    for literal in [0, 3, -3, i32::MIN] {
        let (clause, variables) = (1, 2);
        let error = FormulaError::BadLiteral {
            clause,
            literal,
            variables,
        };
        assert_eq!(Cnf::new(2, [[1], [literal]]), Err(error));
    }
    let huge = Cnf::new(usize::MAX, [[1]]);
    assert_eq!(huge, Err(FormulaError::TooManyVariables(usize::MAX)));
    let (formula, clause, literal) = (Cnf::new(2, [[1, -2]]).unwrap(), 0, -2);
    let negated = AvoidTrue::new(formula.clone());
    assert_eq!(
        negated.err(),
        Some(FormulaError::Negated { clause, literal })
    );
    let level = |level, block| QuantumLevel::new(formula.clone(), level, block, Side::True).err();
    assert_eq!(level(0, 2), Some(FormulaError::EmptyBlocks));
    let (expected, found) = (usize::MAX, 2);
    assert_eq!(
        level(usize::MAX, 2),
        Some(FormulaError::WrongSize { expected, found })
    );
}
