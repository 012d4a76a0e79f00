//! A ruleset that breaks a law gets an error and no answer.

use qcg::{
    Agent, Engine, Game, Impartial, Misere, Player, Query, Ruleset, Session,
    core::{FnRuleset, forward},
    games::{Heaps, Nim},
    solve::laws::{self, Law, LawError},
};

/// Take one or two from a heap, where `apply` refuses to take two from `faulty`.
fn forgetful(faulty: u32) -> Game {
    let apply = move |&heap: &u32, &taken: &u32| {
        let is_move = (1..=2).contains(&taken) && (heap, taken) != (faulty, 2);
        heap.checked_sub(taken).filter(|_| is_move)
    };
    let moves = |&heap: &u32| (1..=heap.min(2)).rev();
    Game::new(FnRuleset::impartial(moves, apply), 5)
}

#[test]
fn a_listed_label_that_is_refused_is_an_error_in_every_engine() {
    for faulty in [5, 3] {
        let lifted = forgetful(faulty);
        for game in [lifted.clone().classical().unwrap(), lifted] {
            let names_it = |error: qcg::Error| {
                let evidence =
                    format!("`moves` lists 2 for Left at {faulty}, but `apply` refuses it");
                let text = error.to_string().replace("Right", "Left");
                assert!(
                    error.limit().is_none() && text.contains(&evidence),
                    "{error}"
                );
            };
            let query = Query::new().nimber();
            for engine in [Engine::Auto, Engine::Literal, Engine::Polyspace] {
                names_it(
                    Session::new()
                        .engine(engine)
                        .solve(&game, query)
                        .unwrap_err(),
                );
            }
            let grover = Session::new()
                .engine(Engine::Grover)
                .solve(&game, Query::new());
            names_it(grover.unwrap_err());
            names_it(Session::new().prove(&game, query).unwrap_err());
            if faulty == 5 {
                names_it(game.moves().unwrap_err());
                names_it(Session::new().choose(&game, &Agent::new()).unwrap_err());
            }
        }
    }
}

#[test]
fn a_repeated_label_or_a_false_claim_to_be_impartial_is_an_error() {
    for faulty in [3, 2] {
        let moves = move |&heap: &u32| vec![(); heap.min(1) as usize + usize::from(heap == faulty)];
        let game = Game::new(
            FnRuleset::impartial(moves, |heap, ()| heap.checked_sub(1)),
            3,
        );
        let error = game.nimber().unwrap_err().to_string();
        assert!(
            error.contains(&format!("lists () twice at {faulty}")),
            "{error}"
        );
    }

    struct OnlyLeft;

    impl Ruleset for OnlyLeft {
        type Kind = Impartial;
        type Position = bool;
        type Move = ();

        fn moves(&self, is_open: &bool, player: Player) -> impl Iterator<Item = ()> {
            self.apply(is_open, player, &()).map(drop).into_iter()
        }

        fn apply(&self, &is_open: &bool, player: Player, (): &()) -> Option<bool> {
            (is_open && player == Player::Left).then_some(false)
        }
    }

    let error = Game::new(OnlyLeft, true).outcome().unwrap_err();
    assert!(
        error.to_string().contains("said to be impartial"),
        "{error}"
    );
}

/// A wrapper in which every move empties all the heaps.
macro_rules! sweeping {
    ($name:ident, $($forwarded:ident),+) => {
        struct $name<R>(R);

        impl<R: Ruleset<Position = Heaps>> Ruleset for $name<R> {
            type Kind = R::Kind;
            type Position = Heaps;
            type Move = R::Move;

            fn apply(&self, heaps: &Heaps, player: Player, label: &R::Move) -> Option<Heaps> {
                self.0.apply(heaps, player, label).map(|_| Heaps::from([0, 0]))
            }

            forward!(self.0: $($forwarded),+);
        }
    };
}

#[test]
fn a_wrapper_that_forwards_the_rest_keeps_its_own_moves_and_the_convention() {
    sweeping!(Sweeping, moves, rest);
    let game = Game::new(Sweeping(Nim), Heaps::from([3, 3]));
    assert_eq!(game.nimber().unwrap().get(), 1);
    assert_eq!(game.classical().unwrap().nimber().unwrap().get(), 1);
    assert!(Sweeping(Misere::new(Nim)).is_misere());
}

#[test]
fn the_law_check_catches_a_wrapper_whose_moves_a_solver_would_bypass() {
    sweeping!(Bypassed, moves, engines);
    let Err(LawError::Broken(violation)) = laws::check(&Bypassed(Nim), &Heaps::from([2, 1])) else {
        panic!("the check passed");
    };
    assert_eq!(violation.law(), Law::MovesAgree);
}
