//! Quantumness against its definition.

use qcg_core::{Decider, Misere, Player, Quantum, QuantumMove, Ruleset};
use qcg_games::{Explicit, Heaps, Nim, explicit::Name};
use qcg_solve::{Solver, quantumness::Verdict};
use rand::RngExt;

use crate::{literal, random_game, random_rules, rng};

type Lifted<'g> = Misere<Quantum<&'g Explicit>>;

/// Whether `player`, moving first, wins the classical game and the lift.
fn wins(game: &Lifted<'_>, at: &Name, player: Player) -> [bool; 2] {
    let classical = Misere::when(game.is_misere(), *game.base().base());
    let lifted = literal().wins(game, &game.base().start(at.clone()), player);
    [
        literal().wins(&classical, at, player).unwrap(),
        lifted.unwrap(),
    ]
}

fn strategy_works(game: &Lifted<'_>, at: &Name, mover: Player, winner: Player) -> bool {
    let (base, start) = (game.base().base(), game.base().start(at.clone()));
    let permitted = |label: &Name| {
        game.apply(&start, mover, &QuantumMove::new([label.clone()]))
            .is_some()
    };
    let mut options = (base.moves(at, mover).filter(permitted))
        .map(|label| base.apply(at, mover, &label).unwrap());
    let rival = mover.opponent();
    if mover != winner {
        return options.all(|next| strategy_works(game, &next, rival, winner));
    }
    base.moves(at, mover).next().is_none()
        || options.any(|next| {
            wins(game, &next, rival) == [false; 2] && strategy_works(game, &next, rival, winner)
        })
}

#[test]
fn verdicts_and_witnesses_follow_the_definition() {
    let (rng, mut seen) = (&mut rng(5), [0; 3]);
    for _ in 0..600 {
        let base = random_game(rng, 7);
        let game = Misere::when(
            rng.random_bool(0.3),
            Quantum::with_rules(&base, random_rules(rng)),
        );
        let start = base.position("7").unwrap();
        let found = Solver::new().quantumness(&game, &start).unwrap();
        let results = Player::BOTH.map(|first| (first, wins(&game, &start, first)));
        let works = |&(first, [won, _]): &(Player, [bool; 2])| {
            strategy_works(
                &game,
                &start,
                first,
                if won { first } else { first.opponent() },
            )
        };
        let expected = match () {
            () if results.iter().any(|(_, [a, b])| a != b) => Verdict::Strongly,
            () if results.iter().all(works) => Verdict::NotAtAll,
            () => Verdict::Weakly,
        };
        assert_eq!(found.verdict(), expected);
        seen[expected as usize] += 1;

        let Some(witness) = found.witness() else {
            continue;
        };
        let (mut at, mut player) = (start, witness.first());
        for label in witness.line() {
            (at, player) = (base.apply(&at, player, label).unwrap(), player.opponent());
        }
        assert_eq!((&at, player), (witness.position(), witness.player()));
        assert_ne!(wins(&game, &at, player), [false; 2]);
        let wins_lift = |chosen: &QuantumMove<Name>| {
            let next = game.apply(&game.base().start(at.clone()), player, chosen);
            next.is_some_and(|next| !literal().wins(&game, &next, player.opponent()).unwrap())
        };
        assert!(witness.quantum_move().is_none_or(wins_lift));
        for label in witness.classical_moves() {
            assert!(
                !wins(
                    &game,
                    &base.apply(&at, player, label).unwrap(),
                    player.opponent()
                )[0]
            );
            assert!(!wins_lift(&QuantumMove::new([label.clone()])));
        }
    }
    assert!(seen.iter().all(|&count| count > 50), "{seen:?}");
}

#[test]
fn the_smallest_nim_position_is_two_and_two() {
    let heaps = (0..9).flat_map(|total| (0..=total).map(move |a| Heaps::from([a, total - a])));
    let family = heaps.map(|heaps| (Quantum::new(Nim), heaps));
    let found = Solver::new().first_where_quantumness_matters(family, Verdict::Weakly);
    let (_, position, why) = found.unwrap().unwrap();
    assert_eq!(
        (position, why.verdict()),
        (Heaps::from([2, 2]), Verdict::Strongly)
    );
}
