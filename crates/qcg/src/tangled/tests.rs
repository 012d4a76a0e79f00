use qcg_core::{Limit, Limits, Meter};
use qcg_games::{
    instance::Object,
    tangled::{Action, Board, Colour},
};
use qcg_ising::{
    Exact, Schrodinger,
    tangled::{Adjudicator, Match},
};

use super::*;
use crate::FailureKind;

fn object(json: &str) -> Object {
    serde_json::from_str(json).unwrap()
}

fn read(json: &str) -> Instance {
    Instance::read(&object(json), &mut Resources::new(1, 0)).unwrap()
}

fn meter() -> Meter {
    Meter::new(&Limits::new())
}

#[test]
fn an_instance_is_read_back_from_its_line_and_from_the_makers_state() {
    let ours = read(r#"{"board":"p3","moves":[0]}"#);
    let line = r#"{"game":"tangled","vertices":3,"edges":[[0,1],[1,2]],"players":2,"state":[1,0,0,0,0],"epsilon":0.5,"anneal_time":350.0}"#;
    assert_eq!(ours.line().to_string(), line);
    let makers = r#"{"num_nodes":3,"edges":[[0,1,0],[1,2,0]],"player1_node":0,"player2_node":-1}"#;
    for other in [read(line), read(makers)] {
        assert_eq!((other.game(), other.state()), (ours.game(), ours.state()));
    }
}

#[test]
fn an_adjudicator_that_was_made_in_code_is_read_back_or_refused() {
    let (game, start) = (Board::K3.game(), Board::K3.fixed_start());
    let line = |judge| {
        Instance::new(game.clone(), &start, judge)
            .unwrap()
            .line()
            .to_string()
    };
    let exact = line(Adjudicator::new(Exact::new()).epsilon(0.125).unwrap());
    assert_eq!(read(&exact).adjudicator().draw_margin(), 0.125);
    let other = object(&line(Adjudicator::new(Schrodinger::new())));
    assert!(Instance::read(&other, &mut Resources::new(1, 0)).is_err());
}

#[test]
fn the_makers_graph_id_sets_epsilon() {
    let edges = "[[0,2,1],[0,3,1],[0,6,2],[1,3,1],[1,4,3],[1,7,3],[2,4,3],[2,8,3],[3,9,1],[4,5,1],\
        [5,6,1],[5,9,3],[6,7,1],[7,8,3],[8,9,2]]";
    let winner = |more: &str| {
        let line = format!(
            r#"{{"num_nodes":10,"edges":{edges},"player1_node":5,"player2_node":7,{more}}}"#
        );
        let instance = Instance::read(&object(&line), &mut Resources::new(1, 0)).ok()?;
        let verdict = instance.score(&meter()).unwrap().adjudication().verdict;
        verdict.map(|it| it.to_string())
    };
    assert_eq!(winner(r#""graph_id":5"#).unwrap(), "blue");
    for other in ["0", "null", r#"5,"epsilon":0.5"#, r#"12,"epsilon":0.5"#] {
        assert_eq!(winner(&format!(r#""graph_id":{other}"#)).unwrap(), "draw");
    }
    assert_eq!(winner(r#""graph_id":12"#), None);
}

#[test]
fn json_keeps_its_released_order() {
    let start = read(r#"{"board":"k2"}"#);
    let games = Match::new().games(1).unwrap();
    let series = Series::play(&start, &["perfect"; 2], &games, &meter()).unwrap();
    let line = series.line(&meter()).unwrap().to_string();
    let fields = [
        "agents",
        "wins",
        "draws",
        "games",
        "seats",
        "moves",
        "state",
        "score",
        "influence",
        "winner",
    ];
    assert!(
        fields.map(|name| line.find(name).unwrap()).is_sorted(),
        "{line}"
    );
    assert!(
        start
            .dimod()
            .starts_with(r#"{"type":"BinaryQuadraticModel","version":{"#)
    );
}

#[test]
fn expected_fields_fail_in_their_own_ways() {
    let line = r#"{"board":"p3","state":"10223","score":1,"winner":"red","move":0}"#;
    let failures = compare(&object(line), &mut Resources::new(1, 0), &meter()).unwrap();
    assert_eq!(
        Vec::from_iter(failures.iter().map(|each| (each.field(), each.kind()))),
        [
            (Some("score"), FailureKind::Differs),
            (Some("move"), FailureKind::Bad)
        ]
    );
}

#[test]
fn a_limit_is_no_answer() {
    let meter = Meter::new(&Limits::new().states(1000));
    let error = read(r#"{"board":"petersen"}"#).solve(&meter).unwrap_err();
    assert_eq!(error.limit(), Some(Limit::States));
    assert!(error.states() >= 1000);
}

#[test]
fn what_belongs_to_another_board_is_refused() {
    let (small, large) = (Board::K2.game(), Board::K4.game());
    assert!(Instance::new(small, &large.start(), Adjudicator::new(Exact::new())).is_err());
    let (mut small, foreign) = (read(r#"{"board":"k2"}"#), Action::Colour(5, Colour::Green));
    assert!(small.play(foreign).is_err());
    assert_eq!(small.show_action(foreign), "edge 5 green");
}
