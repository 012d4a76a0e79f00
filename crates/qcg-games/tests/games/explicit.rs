//! Games given as data.

use qcg_core::{Player, Ruleset};
use qcg_games::{
    explicit::{Builder, ExplicitError, Name},
    petgraph::{Directed, Undirected, algo::is_cyclic_directed},
    *,
};

use crate::{counts::perft, graph, laws, random_edges, reachable};

fn with_arcs(arcs: impl IntoIterator<Item = (usize, usize)>) -> Builder {
    let mut builder = Explicit::builder();
    for (from, to) in arcs {
        builder.arc(from.to_string(), to.to_string(), to.to_string());
    }
    builder
}

#[test]
fn a_game_written_out_plays_as_it_did() {
    for seed in 0..10 {
        let snort = Snort::new(&graph::<Undirected>(4, random_edges(seed, 0, 4))).unwrap();
        let mut builder = Explicit::builder();
        for from in reachable(&snort, snort.start()) {
            for player in Player::BOTH {
                for label in snort.moves(&from, player) {
                    let to = snort.apply(&from, player, &label).unwrap();
                    builder.arc_for(player, from.to_string(), to.to_string(), label.to_string());
                }
            }
        }
        let game = builder.build().unwrap();
        let start = game.position(&snort.start().to_string()).unwrap();
        assert!(!game.is_impartial());
        assert_eq!(perft::<_, 5>(&game, &start), perft(&snort, &snort.start()));
        laws::check(&game, start, &["", "0", "1", "2", "3", "4"].map(Name::from));
    }
}

#[test]
fn shared_arcs_serve_both_players() {
    let mut builder = with_arcs([(0, 1), (0, 1)]);
    let moves = |game: &Explicit| Player::BOTH.map(|p| game.moves(&"0".into(), p).count());
    let game = builder.clone().build().unwrap();
    assert_eq!((game.is_impartial(), moves(&game)), (true, [1, 1]));
    builder.arc_for(Player::Right, "0", "2", "2");
    let game = builder.clone().build().unwrap();
    assert_eq!((game.is_impartial(), moves(&game)), (false, [1, 2]));
    assert_eq!(
        game.position("3"),
        Err(ExplicitError::NoSuchPosition("3".into()))
    );
    builder.arc_for(Player::Right, "0", "2", "1");
    let error = builder.build().unwrap_err().to_string();
    assert_eq!(error, r#"the label "1" leads from "0" to both "1" and "2""#);
}

#[test]
fn every_cycle_is_found_and_shown() {
    let mut cycles = 0;
    for seed in 0..300 {
        let edges = random_edges(seed, 0, 7);
        let arcs: Vec<_> = edges.iter().map(|&(from, to, _)| (from, to)).collect();
        let built = with_arcs(arcs.iter().copied()).build();
        assert_eq!(
            built.is_err(),
            is_cyclic_directed(&graph::<Directed>(7, edges))
        );
        if let Err(ExplicitError::Cycle(names)) = built {
            let at = |place: usize| names[place % names.len()].as_str().parse().unwrap();
            assert!((0..names.len()).all(|place| arcs.contains(&(at(place), at(place + 1)))));
            cycles += 1;
        }
    }
    assert!((100..290).contains(&cycles));
}

#[test]
fn long_paths_need_no_call_stack() {
    const N: usize = 200_000;
    let mut builder = with_arcs((0..N).map(|from| (from, from + 1)));
    assert_eq!(builder.clone().build().unwrap().positions().len(), N + 1);
    builder.arc(N.to_string(), "1", "back");
    let error = builder.build().unwrap_err().to_string();
    assert!(
        error.contains(r#""20" → (199960 more) → "199981""#),
        "{error}"
    );
    assert!(error.ends_with(r#""200000" → "1""#));
}
