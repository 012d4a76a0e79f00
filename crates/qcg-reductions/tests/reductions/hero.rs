//! Undirected Geography on every connected graph of up to 7 vertices, from every start.

use qcg_core::{Player, Quantum, QuantumMove, Ruleset, RulesetExt, Superposition};
use qcg_games::geography::{Geography, Position};
use qcg_reductions::{
    Harness, Instance, Source, geography::WideMoves, instances::UndirectedGeography,
};
use qcg_solve::matching::Hero;

use crate::solver;

/// Tries every move that the literal lift allows the opponent, and counts the finished games.
fn lines_won(game: &Quantum<&Geography>, position: &Superposition<Position>, hero: &Hero) -> u64 {
    let after = |chosen: QuantumMove<usize>| {
        let mut hero = hero.clone();
        let reply = QuantumMove::new([hero.reply(chosen.labels()).unwrap()]);
        let between = game.play(position, Player::Right, &chosen).unwrap();
        lines_won(
            game,
            &game.play(&between, Player::Left, &reply).unwrap(),
            &hero,
        )
    };
    game.moves(position, Player::Right)
        .map(after)
        .sum::<u64>()
        .max(1)
}

#[test]
fn the_hero_beats_every_line() {
    let (mut starts, mut first, mut lines) = (0, 0, 0);
    for board in (1..=7).flat_map(UndirectedGeography::all) {
        let start = board.start().unwrap();
        let (game, hero) = (
            Quantum::new(start.game()),
            Hero::new(start.game(), &start.realizations()[0]).unwrap(),
        );
        let mut position = game.start(start.realizations()[0].clone());
        if let Some(to) = hero.opening() {
            position = game
                .play(&position, Player::Left, &QuantumMove::new([to]))
                .unwrap();
            first += 1;
        }
        lines += lines_won(&game, &position, &hero);
        starts += 1;
    }
    assert_eq!(starts, 4787);
    assert!(
        0 < first && first < starts && lines > 100_000,
        "{first} {lines}"
    );
}

#[test]
fn width_3_keeps_the_classical_winner() {
    Harness::new().up_to(7).assert(&WideMoves, &solver());
}
