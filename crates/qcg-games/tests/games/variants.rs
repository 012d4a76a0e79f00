//! Boolean Nim, Trilean Nim and Bigraph Node Kayles, against the games that they restrict.

use qcg_core::{Player, Ruleset};
use qcg_games::{petgraph::Undirected, *};

use crate::{
    children, graph,
    hints::{check_components, check_placement},
    laws, random_edges, reachable,
};

#[test]
fn small_heaps_play_as_nim() {
    let heap = |heap| [0, 1, 2, 3].map(|taken| Take::new(heap, taken));
    let labels = [0, 1, 2, 63, 64, 69, 70, usize::MAX].map(heap).concat();
    let game = BooleanNim::new(70).unwrap();
    let start = game.position([0, 63, 64, 69]).unwrap();
    laws::check(&game, start.clone(), &labels);
    check_placement(&game, start.clone());
    assert_eq!(check_components(&game, start.clone()), 4);
    for position in reachable(&game, start) {
        let sizes = game.sizes(&position);
        assert_eq!(
            game.position_from_sizes(sizes.sizes()).as_ref(),
            Ok(&position)
        );
        for label in &labels {
            let next = game.apply(&position, Player::Left, label);
            let expected = Nim.apply(&sizes, Player::Left, label);
            assert_eq!(next.map(|next| game.sizes(&next)), expected);
        }
    }
    let start = TrileanNim.position(&[2, 0, 1]).unwrap();
    laws::check(&TrileanNim, start.clone(), &labels);
    assert_eq!(reachable(&TrileanNim, start).len(), 6);

    let too_large = |size, most| HeapError::TooLarge {
        heap: 1,
        size,
        most,
    };
    assert_eq!(game.position_from_sizes(&[1, 2]), Err(too_large(2, 1)));
    assert_eq!(TrileanNim.position(&[2, 3]), Err(too_large(3, 2)));
    assert!(game.position([70]).is_err() && BooleanNim::new(usize::MAX).is_err());
}

#[test]
fn bigraph_node_kayles_shares_out_the_moves_of_node_kayles() {
    for (seed, first) in (0..32).zip([0, 62].into_iter().cycle()) {
        let graph = graph::<Undirected>(first + 5, random_edges(seed, first, 5));
        let left = (0..5).filter(|v| seed >> v & 1 == 1).map(|v| first + v);
        let game = BigraphNodeKayles::new(&graph, left.clone()).unwrap();
        let (kayles, start) = (
            NodeKayles::new(&graph).unwrap(),
            game.position(0..first).unwrap(),
        );
        assert!(game.moves(&start, Player::Left).eq(left));
        laws::check(
            &game,
            start.clone(),
            &Vec::from_iter((0..70).chain([usize::MAX])),
        );
        check_placement(&game, start.clone());
        check_components(&game, start.clone());
        for position in reachable(&game, start) {
            let mut both = Player::BOTH
                .map(|player| children(&game, &position, player))
                .concat();
            let mut expected = children(&kayles, &position, Player::Left);
            both.sort();
            expected.sort();
            assert_eq!(both, expected);
        }
    }
}
