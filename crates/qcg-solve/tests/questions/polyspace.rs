//! The polynomial-space engine against the literal lift, and its memory.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
    collections::BTreeSet,
};

use qcg_core::{
    Flavor, Impartial, Limits, Meter, Misere, Outcome, Player, Quantum, QuantumMove, Refusal,
    Ruleset, SolveError,
};
use qcg_games::{Heaps, Nim, Subtraction, Take};
use qcg_solve::{Engine, Query, Solver, polyspace::History};
use rand::RngExt;

use crate::{answers, literal, random_game, random_rules, rng};

thread_local! {
    /// The bytes that this thread holds, and their peak.
    static BYTES: Cell<(isize, isize)> = const { Cell::new((0, 0)) };
}

struct Counting;

fn count(change: isize) {
    let (held, peak) = BYTES.get();
    BYTES.set((held + change, peak.max(held + change)));
}

// SAFETY: every request goes unchanged to the system's allocator.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn peak_bytes<T>(run: impl FnOnce() -> T) -> (T, isize) {
    BYTES.set((0, 0));
    (run(), BYTES.get().1)
}

fn polyspace() -> Solver {
    Solver::new().engine(Engine::Polyspace)
}

/// The players write this many bits. Then there is one more move, if all of them are ones.
struct Bits(u32);

impl Ruleset for Bits {
    type Kind = Impartial;
    /// The bits written, after a leading 1.
    type Position = u64;
    type Move = u64;

    fn moves(&self, &bits: &u64, _: Player) -> impl Iterator<Item = u64> {
        0..2 * u64::from(bits.ilog2() < self.0 || bits == (2 << self.0) - 1)
    }

    fn apply(&self, bits: &u64, player: Player, &bit: &u64) -> Option<u64> {
        (self.moves(bits, player).any(|label| label == bit)).then_some(2 * bits + bit)
    }
}

/// In flavour A every move superposes both bits, so `n` moves make 2ⁿ different realizations, and
/// the last of them alone decides the game.
#[test]
fn memory_stays_linear_while_the_realizations_pass_a_million() {
    let solve = |solver: Solver, bits| {
        let game = Quantum::new(Bits(bits)).flavor(Flavor::A);
        let (outcome, bytes) = peak_bytes(|| solver.outcome(&game, &game.start(1)));
        assert_eq!(outcome, Ok(Outcome::Next));
        bytes
    };
    let [small, large] = [10, 20].map(|bits| solve(polyspace(), bits));
    let listed = solve(literal(), 20);
    println!("polyspace: {small} bytes for 2^10, {large} for 2^20; literal: {listed} for 2^20");
    assert!(large <= 3 * small && large < 32 << 10, "{small}, {large}");
    assert!(listed > 8 << 20, "{listed}");
}

#[test]
fn a_start_after_many_quantum_moves_takes_no_list() {
    let (game, meter) = (Quantum::new(Bits(20)), Meter::new(&Limits::new()));
    let ((), bytes) = peak_bytes(|| {
        let mut history = History::new(&game, &game.start(1)).unwrap();
        for player in Player::BOTH.into_iter().cycle().take(20) {
            history
                .play(player, QuantumMove::new([0, 1]), &meter)
                .unwrap();
        }
        let solution = history.solve(&Solver::new(), Query::new()).unwrap();
        assert_eq!(solution.outcome(), Outcome::Next);
    });
    assert!(bytes < 32 << 10, "{bytes}");
}

#[test]
fn it_agrees_with_the_literal_lift_along_random_games() {
    let (rng, meter) = (&mut rng(4), &Meter::new(&Limits::new()));
    for _ in 0..400 {
        let base = random_game(rng, 5);
        let misere = rng.random_bool(0.3);
        let game = Misere::when(misere, Quantum::with_rules(&base, random_rules(rng)));
        let starts = ["5", "4"][..rng.random_range(1..3)]
            .iter()
            .map(|s| base.position(s).unwrap());
        let start = game.base().superpose(starts).unwrap();
        assert_eq!(
            answers(&polyspace(), &game, &start),
            answers(&literal(), &game, &start)
        );
        let (classical, top) = (Misere::when(misere, &base), &start.realizations()[0]);
        assert_eq!(
            answers(&polyspace(), &classical, top),
            answers(&literal(), &classical, top)
        );

        let (mut history, mut position) = (History::new(&game, &start).unwrap(), start.clone());
        for _ in 0..6 {
            let labels =
                (0..rng.random_range(0..4)).map(|_| ["a", "b", "c"][rng.random_range(0..3)].into());
            let (chosen, player) = (
                QuantumMove::new(Vec::from_iter(labels)),
                Player::BOTH[rng.random_range(0..2)],
            );
            let expected = game.base().play_within(&position, player, &chosen, meter);
            match (history.play(player, chosen, meter), expected) {
                (Ok(()), Ok(next)) => position = next,
                (Err(found), Err(expected)) => {
                    // A dead label may quote any one realization.
                    let dead = matches!(expected, Refusal::DeadLabel { .. });
                    assert!(found == expected || dead, "{found}; {expected}");
                }
                other => panic!("{other:?}"),
            }
        }
        let mut query = Query::new().all_moves().line();
        if game.is_impartial() && !misere {
            query = query.nimber();
        }
        let found = history.solve(&Solver::new(), query).unwrap();
        let expected = literal().solve(&game, &position, query).unwrap();
        assert_eq!(
            (found.outcome(), found.nimber()),
            (expected.outcome(), expected.nimber())
        );
        for first in Player::BOTH {
            let moves = [&found, &expected].map(|it| BTreeSet::from_iter(it.winning_moves(first)));
            assert_eq!(moves[0], moves[1]);
            let (mut reached, mut player) = (position.clone(), first);
            for chosen in found.line(first) {
                (reached, player) = (
                    game.apply(&reached, player, chosen).unwrap(),
                    player.opponent(),
                );
            }
            assert!(game.moves(&reached, player).next().is_none());
            assert_eq!(player == found.outcome().winner(first), misere);
        }
        for target in base.positions() {
            let way = history.realize(target, meter).unwrap();
            assert_eq!(way.is_some(), position.realizations().contains(target));
            let Some(way) = way else { continue };
            let mut reached = start.realizations()[way.start()].clone();
            for ((player, chosen), label) in history.moves().iter().zip(way.choices()) {
                assert!(chosen.labels().contains(label));
                reached = base.apply(&reached, *player, label).unwrap();
            }
            assert_eq!(reached, *target);
        }
    }
}

#[test]
fn realizations_that_merge_are_not_walked_twice() {
    let (game, meter) = (Quantum::new(Nim), Meter::new(&Limits::new()));
    let mut history = History::new(&game, &game.start([90, 90].into())).unwrap();
    for _ in 0..80 {
        let chosen = QuantumMove::new([Take::new(0, 1), Take::new(1, 1)]);
        history.play(Player::Left, chosen, &meter).unwrap();
    }
    assert!(history.realize(&[90, 10].into(), &meter).unwrap().is_some());
    assert_eq!(history.realize(&[50, 51].into(), &meter), Ok(None));
}

/// Two labels, each of which goes round a ring of three.
struct Ring;

impl Ruleset for Ring {
    type Kind = Impartial;
    type Position = u8;
    type Move = u8;

    fn moves(&self, _: &u8, _: Player) -> impl Iterator<Item = u8> {
        1..3
    }

    fn apply(&self, place: &u8, _: Player, step: &u8) -> Option<u8> {
        (1..3).contains(step).then(|| (place + step) % 3)
    }
}

#[test]
fn long_games_loops_and_bounds() {
    let game = Quantum::new(Subtraction::new([1]).unwrap());
    let outcome = polyspace().outcome(&game, &game.start(Heaps::from([100_001])));
    assert_eq!(outcome, Ok(Outcome::Next));
    for flavor in Flavor::ALL {
        let game = Quantum::new(Ring).flavor(flavor);
        assert_eq!(
            polyspace().outcome(&game, &game.start(0)),
            Err(SolveError::Cycle)
        );
    }
    let game = game.max_realizations(2).unwrap();
    let refused = polyspace().outcome(&game, &game.start(Heaps::from([2])));
    assert!(matches!(refused, Err(SolveError::Unsupported { .. })));
}
