//! Whatever the library or the command saves reads back as the same game.

pub(crate) mod random;

use std::fs;

use qcg::{
    Budget, Flavor, Game, Meter, Registry,
    tangled::{Instance, Resources},
};
use serde_json::Value;

use self::random::Dice;
use crate::{quoted, run};

/// All that decides how a game goes on.
fn facts(game: &Game) -> impl PartialEq + std::fmt::Debug + use<> {
    let texts = |moves: Vec<qcg::Move>| Vec::from_iter(moves.iter().map(ToString::to_string));
    let played = texts(game.played().into_iter().map(|it| it.1).collect());
    let position = (
        game.realizations().unwrap().to_vec(),
        game.budget_left().unwrap(),
    );
    (
        game.describe(),
        game.turn(),
        position,
        played,
        texts(game.moves().unwrap()),
    )
}

fn play_on(game: &mut Game, dice: &mut Dice) {
    for _ in 0..dice.below(4) {
        let moves = game.moves().unwrap();
        if !moves.is_empty() {
            game.play(&moves[dice.below(moves.len())]).unwrap();
        }
    }
}

#[test]
fn the_library_reads_back_any_game() {
    let (registry, mut dice) = (Registry::built_in(), Dice(1));
    let read = |it: &Value| {
        Game::from_json(&registry, &it.to_string()).unwrap_or_else(|error| panic!("{it}: {error}"))
    };
    for family in registry.iter().flat_map(|family| [family; 20]) {
        let mut game = read(&dice.instance(&registry, family));
        game = match dice.below(8) {
            0 => game.flavor(Flavor::ALL[dice.below(Flavor::ALL.len())]),
            1 => game.width(2 + dice.below(2)).unwrap(),
            2 => game.budget([Budget::Shared(1), Budget::default()][dice.below(2)]),
            3 => game.misere(),
            4 => game.clone().classical().unwrap_or(game),
            _ => game,
        };
        for _ in 0..2 {
            play_on(&mut game, &mut dice);
            if dice.below(4) == 0 {
                game.undo().unwrap();
            }
            let saved = game.to_instance().unwrap().into();
            let again = read(&saved);
            assert_eq!(facts(&again), facts(&game), "{saved}");
            game = again;
        }
    }
}

#[test]
fn play_saves_the_game_that_was_typed() {
    let (registry, mut dice) = (Registry::built_in(), Dice(2));
    for family in registry.iter().flat_map(|family| [family; 4]) {
        let (start, folder) = (
            dice.instance(&registry, family).to_string(),
            tempfile::tempdir().unwrap(),
        );
        let [first, second] = ["first.json", "second.json"].map(|name| folder.path().join(name));
        fs::write(&first, &start).unwrap();
        let mut game = Game::from_json(&registry, &start).unwrap();
        play_on(&mut game, &mut dice);
        let typed = String::from_iter(game.played().iter().map(|it| format!("{}\n", it.1)));
        let played = run(
            &format!("play {} --as both", quoted(&first)),
            format!("{typed}/save {}\n", second.display()),
        );
        assert!(
            played.status == 0 && !played.out.contains("No: "),
            "{start}: {}{}",
            played.out,
            played.err
        );
        let saved = Game::from_json(&registry, &fs::read_to_string(second).unwrap()).unwrap();
        assert_eq!(facts(&saved), facts(&game), "{start}");
    }
}

#[test]
fn tangled_reads_back_with_its_adjudicator() {
    let (mut dice, meter) = (Dice(3), Meter::unlimited());
    let read = |text: &str| {
        Instance::read(
            &serde_json::from_str(text).unwrap(),
            &mut Resources::new(1, 0),
        )
        .unwrap()
    };
    let facts = |it: &Instance| {
        let judge = format!(
            "{:?} {:?}",
            it.adjudicator(),
            it.adjudicator().sampler().settings()
        );
        (
            it.game().clone(),
            it.state().clone(),
            judge,
            it.score(&meter).unwrap().line().to_string(),
        )
    };
    for _ in 0..40 {
        let start = dice.tangled().to_string();
        let (mut game, mut moves) = (read(&start), Vec::new());
        for _ in 0..dice.below(12) {
            let actions = game.game().actions(game.state());
            if let Some(&action) = actions.get(dice.below(actions.len().max(1))) {
                moves.push(game.game().number(action).to_string());
                game.play(action).unwrap();
            }
        }
        assert_eq!(
            facts(&read(&game.line().to_string())),
            facts(&game),
            "{start}"
        );

        let flags = format!("--moves '[{}]' --format instance", moves.join(","));
        let exported = run(&format!("tangled export '{start}' {flags}"), "");
        assert_eq!(facts(&read(&exported.out)), facts(&game), "{start}");

        if game.game().mover(game.state()).is_some() {
            let folder = tempfile::tempdir().unwrap();
            let (file, people) = (
                folder.path().join("Game.json"),
                vec!["human"; game.game().players()].join(","),
            );
            let typed = format!("{}\nsave {}\n", moves.join("\n"), file.display());
            run(&format!("tangled play '{start}' --agents {people}"), typed);
            assert_eq!(
                facts(&read(&fs::read_to_string(file).unwrap())),
                facts(&game),
                "{start}"
            );
        }
    }
}
