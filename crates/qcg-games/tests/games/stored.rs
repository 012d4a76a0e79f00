//! Values survive `serde`, and values that break an invariant do not get in.

use std::fmt::Debug;

use qcg_core::{
    Budget, Flavor, LiftRules, Misere, Nimber, Outcome, Player, Quantum, QuantumMove, Summand,
    Superposition,
};
use qcg_games::{
    petgraph::Undirected,
    qbf::{Ending, Order, Side},
    subtraction_matrix::SubtractionMatrix,
    *,
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use crate::{graph, random_edges, random_formula, random_hackenbush, reachable};

trait Stored: Serialize + DeserializeOwned + PartialEq + Debug {}

impl<T: Serialize + DeserializeOwned + PartialEq + Debug> Stored for T {}

fn spelt<T: Stored>(value: T, stored: Value) {
    assert_eq!(json!(value), stored);
    assert_eq!(T::deserialize(stored).unwrap(), value);
}

fn refused<T: Stored>(stored: Value, cause: &str) {
    let error = T::deserialize(stored).unwrap_err().to_string();
    assert!(error.contains(cause), "{error}");
}

fn survives<R: CheckPosition<Position: Stored, Move: Stored>>(game: &R, start: R::Position) {
    for position in reachable(game, start) {
        assert_eq!(
            game.deserialize_position(json!(position)).unwrap(),
            position
        );
        for label in Player::BOTH.iter().flat_map(|&p| game.moves(&position, p)) {
            assert_eq!(
                serde_json::from_value::<R::Move>(json!(label)).unwrap(),
                label
            );
        }
    }
}

/// `stored` is well formed, and is no position of `game`.
fn foreign<R: CheckPosition<Position: Stored>>(game: &R, stored: Value) {
    let position = serde_json::from_value(stored).unwrap();
    assert!(game.check_position(&position).is_err(), "{position:?}");
}

#[test]
fn every_position_and_move_survives() {
    survives(&Nim, Heaps::from([2, 0, 3]));
    survives(&Subtraction::new([2]).unwrap(), Heaps::from([5]));
    survives(&TrileanNim, Heaps::from([2, 1]));
    macro_rules! from_start {
        ($($game:expr),* $(,)?) => {$({
            let game = $game;
            survives(&game, game.start());
        })*};
    }
    from_start!(
        BooleanNim::new(3).unwrap(),
        SubtractionMatrix::from_rows(["1", "01", "110"]).unwrap(),
        Domineering::new(3, 3).unwrap(),
        Hex::new(2, 3).unwrap(),
        Cram::new(2, 3).unwrap(),
        Chomp::new(2, 3).unwrap(),
        Clobber::new(2, 3).unwrap(),
        NoGo::new(2, 2).unwrap(),
        Col::new(&graph::<Undirected>(3, [(0, 1, 1)]))
            .unwrap()
            .with_reserved([0], [2])
            .unwrap(),
        Atropos::new(3).unwrap(),
        BrusselsSprouts::new(1).unwrap(),
    );
    for (seed, variables) in (0..12).zip((1..=4).cycle()) {
        let graph = graph::<Undirected>(4, random_edges(seed, 0, 4));
        let formula = random_formula(seed, 0, variables, true);
        assert_eq!(
            serde_json::from_value::<Cnf>(json!(formula)).unwrap(),
            formula
        );
        from_start!(
            Geography::new(&graph, 0).unwrap(),
            NodeKayles::new(&graph).unwrap(),
            BigraphNodeKayles::new(&graph, [1, 2]).unwrap(),
            Snort::new(&graph).unwrap(),
            MaxCut::new(&graph, &[false; 4]).unwrap(),
            random_hackenbush(seed, 60),
            AvoidTrue::new(random_formula(seed, 0, 4, false)).unwrap(),
            QuantumLevel::new(formula.clone(), variables, 1, Side::False).unwrap(),
        );
        for (&order, &ending) in Order::ALL
            .iter()
            .flat_map(|o| Ending::ALL.iter().map(move |e| (o, e)))
        {
            let mut game = Qbf::new(Cnf::new(variables, [[1]]).unwrap(), order, ending);
            let start = game.add_formula(formula.clone()).unwrap();
            survives(&game, start);
        }
    }
    let mut builder = Explicit::builder();
    builder.arc("a", "\"b\"", "⟨");
    survives(&builder.build().unwrap(), "a".into());
    for budget in [
        Budget::Unlimited,
        Budget::Shared(2),
        Budget::PerPlayer(1, 2),
    ] {
        let game = Misere::new(Quantum::new(Nim).budget(budget));
        survives(&game, game.base().start(Heaps::from([2, 2])));
    }
}

#[test]
fn settings_keep_their_spelling() {
    let rules = LiftRules::new(Flavor::CPrime).with_budget(Budget::PerPlayer(1, 2));
    spelt(
        rules.with_max_realizations(4).unwrap(),
        json!({"flavor": "C'", "width": 2, "max_realizations": 4, "budget": {"per_player": [1, 2]}}),
    );
    assert_eq!(
        serde_json::from_str::<LiftRules>("{}").unwrap(),
        LiftRules::default()
    );
    spelt(
        (Player::Right, Outcome::Next, Nimber::new(3)),
        json!(["right", "N", 3]),
    );
    spelt(
        Summand::<u8, Cell>::Second(Cell::new(1, 2)),
        json!({"second": [1, 2]}),
    );
    spelt(
        QuantumMove::new([Take::new(1, 1), Take::new(0, 2)]),
        json!([[0, 2], [1, 1]]),
    );
    spelt(
        [qbf::Move::Literal(-1), qbf::Move::End],
        json!([{"literal": -1}, "end"]),
    );
    spelt((Order::Free, Side::False), json!(["free", "false"]));
    Ending::ALL
        .iter()
        .for_each(|&ending| spelt(ending, json!(ending.name())));
    hackenbush::Colour::ALL
        .iter()
        .for_each(|&colour| spelt(colour, json!(colour.name())));
    let jumbled: Superposition<u8> = serde_json::from_str(r#"{"realizations":[2,1,2]}"#).unwrap();
    assert_eq!(jumbled.realizations(), [1, 2]);
}

fn progress(literals: &[i32], unsatisfied: u32, played: u32, stage: Value) -> Value {
    let assignment =
        json!({"formula": 0, "literals": literals, "unsatisfied": unsatisfied, "refuted": false});
    json!({"assignment": assignment, "played": played, "stage": stage})
}

#[test]
fn broken_values_are_refused() {
    refused::<LiftRules>(json!({"width": 0}), "at least 1");
    refused::<LiftRules>(json!({"max_realizations": 0}), "at least 1");
    refused::<LiftRules>(json!({"flavour": "A"}), "unknown field");
    refused::<Flavor>(json!("E"), "not a flavour");
    refused::<Superposition<u8>>(json!({"realizations": []}), "at least one");
    refused::<QuantumMove<u8>>(json!([]), "label");
    refused::<QuantumMove<u8>>(json!([1, 2, 1]), "label");
    refused::<SmallSet>(json!([u64::MAX]), "too large");
    refused::<Take>(json!([0, 0]), "at least one");
    refused::<Domino>(json!([[0, 0], [1, 1]]), "neighbouring");
    refused::<Cnf>(json!({"variables": 1, "clauses": [[2]]}), "literal 2");
    refused::<qbf::Move>(json!({"knockout": 0}), "count from 1");
    refused::<avoid_true::Position>(json!([0]), "count from 1");
    refused::<qbf::Position>(
        progress(&[1, -1], 0, 2, json!("playing")),
        "both true and false",
    );
    refused::<qbf::Position>(progress(&[i32::MIN], 0, 1, json!("playing")), "too large");
    refused::<qbf::Position>(
        progress(&[1], 0, u32::MAX, json!("playing")),
        "moves played",
    );
    refused::<geography::Position>(json!({"graph": 0, "token": 1, "visited": [0]}), "visited");
    refused::<snort::Position>(
        json!({"tokens": [[0], [0]], "open": [[], []]}),
        "both players",
    );
    refused::<snort::Position>(json!({"tokens": [[0], []], "open": [[], [0]]}), "open");
    let stones = json!({"rows": 1, "columns": 1, "left": [[0, 1]], "right": []});
    refused::<hex::Position>(stones, "off the board");
    let vast = json!({"rows": u32::MAX, "columns": u32::MAX, "covered": []});
    refused::<domineering::Position>(vast, "too large");
    refused::<atropos::Position>(
        json!({"size": 1, "painted": [[1, 1, 1, 0]], "last": null}),
        "triangle",
    );
    refused::<atropos::Paint>(json!([1, 1, 1, 3]), "no colour 3");
    refused::<brussels_sprouts::Position>(json!([[[0, 0]]]), "twice");
    refused::<brussels_sprouts::Curve>(json!([1]), "two different arms");
}

#[test]
fn positions_of_other_games_are_refused() {
    let edge = graph::<Undirected>(2, [(0, 1, 1)]);
    foreign(&TrileanNim, json!([3]));
    foreign(&BooleanNim::new(2).unwrap(), json!([2]));
    foreign(&SubtractionMatrix::from_rows(["1"]).unwrap(), json!(2));
    foreign(&Explicit::builder().build().unwrap(), json!("a"));
    foreign(&NodeKayles::new(&edge).unwrap(), json!([2]));
    foreign(&BigraphNodeKayles::new(&edge, []).unwrap(), json!([2]));
    foreign(&MaxCut::new(&edge, &[true; 2]).unwrap(), json!([true]));
    foreign(
        &Snort::new(&edge).unwrap(),
        json!({"tokens": [[0], []], "open": [[1], [1]]}),
    );
    let game = Geography::new(&edge, 0).unwrap();
    foreign(&game, json!({"graph": 1, "token": 0, "visited": [0]}));
    foreign(&game, json!({"graph": 0, "token": 2, "visited": [2]}));
    let game = Hackenbush::new(3, [0, 1].map(|v| (v, v + 1, hackenbush::Colour::Red))).unwrap();
    foreign(&game, json!([1]));
    foreign(&game, json!([0, 2]));
    foreign(
        &Hex::new(2, 3).unwrap(),
        json!(Hex::new(3, 2).unwrap().start()),
    );
    foreign(
        &Domineering::new(2, 3).unwrap(),
        json!(Domineering::new(3, 2).unwrap().start()),
    );
    foreign(
        &Atropos::new(2).unwrap(),
        json!(Atropos::new(3).unwrap().start()),
    );
    foreign(&BrusselsSprouts::new(1).unwrap(), json!([[[0, 1]]]));
    foreign(
        &Quantum::new(TrileanNim),
        json!({"realizations": [[1], [3]]}),
    );
    foreign(
        &Quantum::demi(Nim),
        json!({"realizations": [[1]], "spent": [1, 0]}),
    );

    let formula = Cnf::new(3, [[1, 3]]).unwrap();
    foreign(&AvoidTrue::new(formula.clone()).unwrap(), json!([4]));
    let game = Qbf::new(formula.clone(), Order::Fixed, Ending::LiteralSelector);
    assert!(
        game.deserialize_position(progress(&[1], 0, 1, json!("playing")))
            .is_ok()
    );
    foreign(&game, progress(&[1], 1, 1, json!("playing")));
    foreign(&game, progress(&[3], 0, 1, json!("playing")));
    foreign(&game, progress(&[1], 0, 2, json!("playing")));
    foreign(&game, progress(&[1], 0, 1, json!("over")));
    foreign(&game, progress(&[1, 2, 3], 0, 4, json!({"challenged": 1})));
    let game = QuantumLevel::new(formula, 3, 1, Side::True).unwrap();
    let mut skipped = json!(game.start());
    skipped["played"] = 1.into();
    foreign(&game, skipped);
}

#[test]
fn tangled_moves_and_settings_survive() {
    use tangled::{Action, Board, Colour, Seat};
    let actions = [Action::Claim(2), Action::Colour(0, Colour::Grey)];
    spelt(actions, json!([{"claim": 2}, {"colour": [0, "grey"]}]));
    spelt((Seat::BLUE, Board::P3), json!([1, Board::P3.name()]));
    refused::<Seat>(json!(255), "no seat");
}

#[test]
fn boards_and_pins_are_spelt_out_and_checked() {
    let (amazons, at) = (Amazons::new(2, 2).unwrap(), Cell::new);
    let board = amazons
        .position([at(0, 0)], [at(1, 1)], [at(0, 1)])
        .unwrap();
    let stored =
        json!({"rows": 2, "columns": 2, "left": [[0, 0]], "right": [[1, 1]], "covered": [[0, 1]]});
    spelt(board.clone(), stored.clone());
    survives(&amazons, board);
    foreign(&Clobber::new(2, 2).unwrap(), stored.clone());
    foreign(&Amazons::new(2, 3).unwrap(), stored);
    let full = json!({"rows": 1, "columns": 2, "left": [[0, 0]], "right": [[0, 1]], "covered": []});
    foreign(&NoGo::new(1, 2).unwrap(), full);
    refused::<chomp::Position>(
        json!({"rows": 2, "columns": 2, "eaten": [[0, 1]]}),
        "eaten too",
    );
    spelt(
        octal::Position::new([3, 0, 1]),
        json!([[0, 0, 3], [2, 0, 1]]),
    );
    survives(&Octal::new("0.77").unwrap(), octal::Position::new([4, 2]));
    refused::<octal::Position>(json!([[0, 0, 2], [0, 2, 1]]), "gap");
    refused::<octal::Position>(json!([[0, u64::MAX, 2]]), "past the largest");
}
