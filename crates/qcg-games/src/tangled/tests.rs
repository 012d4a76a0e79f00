use std::collections::HashSet;

use super::*;

fn reachable(game: &Tangled) -> HashSet<State> {
    let (mut seen, mut waiting) = (HashSet::from([game.start()]), vec![game.start()]);
    while let Some(state) = waiting.pop() {
        let mut legal = Vec::new();
        for number in 0..game.action_count() {
            let (action, mut next) = (game.action(number).unwrap(), state.clone());
            assert_eq!(game.number(action), number);
            if game.play(&mut next, action).is_ok() {
                legal.push(action);
                waiting.extend(seen.insert(next.clone()).then(|| next.clone()));
                game.undo_unchecked(&mut next, action);
            }
            assert_eq!(next, state);
        }
        assert_eq!(legal, game.actions(&state));
        let complete = game.seats().all(|seat| state.vertex_of(seat).is_some());
        assert_eq!(legal.is_empty(), complete && state.uncoloured() == 0);
        assert_eq!(legal.is_empty(), game.is_over(&state));
    }
    seen
}

#[test]
fn exactly_the_reachable_states_are_accepted() {
    for (vertices, edges, players) in [
        (2, 0, 2),
        (2, 1, 2),
        (3, 2, 3),
        (4, 4, 2),
        (4, 4, 3),
        (4, 3, 4),
    ] {
        let ends = [(0, 1), (1, 2), (2, 3), (0, 3)].into_iter().take(edges);
        let game = Tangled::new(vertices, ends).unwrap();
        let game = game.with_players(players).unwrap();
        let length = (vertices + edges) as u32;
        let entries = |code: u32| (0..length).map(move |at| (code / 5u32.pow(at) % 5) as u8);
        let state = |code| game.state(&entries(code).collect::<Vec<_>>()).ok();
        let accepted: HashSet<_> = (0..5u32.pow(length)).filter_map(state).collect();
        assert_eq!(accepted, reachable(&game));
    }
}

#[test]
fn the_triangle_has_its_published_final_states_and_numbers() {
    let game = Board::K3.game();
    let states = reachable(&game);
    assert_eq!(states.iter().filter(|it| game.is_over(it)).count(), 162);
    assert_eq!(game.action(2), Ok(Action::Claim(2)));
    assert_eq!(game.action(7), Ok(Action::Colour(1, Colour::Green)));
    assert!(game.action(12).is_err());

    let mut state = game.state(&[0, 0, 0, 2, 3, 0]).unwrap();
    let refusal = game.play(&mut state, Action::Colour(2, Colour::Grey));
    assert_eq!(refusal, Err(TangledError::MustClaim(Seat::RED)));
}

#[test]
fn the_boards_have_their_sizes_and_symmetries() {
    #[rustfmt::skip]
    let wanted = [
        (2, 1, 2), (3, 2, 2), (3, 3, 6), (4, 5, 4), (4, 6, 24), (6, 6, 12), (6, 7, 8), (6, 9, 12),
        (7, 11, 8), (10, 15, 120), (16, 32, 384), (60, 90, 24),
    ];
    for (board, wanted) in Board::ALL.iter().zip(wanted) {
        let game = board.game();
        let automorphisms = game.automorphisms(&game.start(), 1000).len();
        assert_eq!((game.vertices(), game.edges().len(), automorphisms), wanted);
        assert_eq!(board.name().to_uppercase().parse(), Ok(*board));
        assert_eq!(game.mover(&board.fixed_start()), Some(Seat::RED));
    }
    let game = Board::Petersen.game();
    assert_eq!(
        game.automorphisms(&Board::Petersen.fixed_start(), 1000)
            .len(),
        2
    );
}

#[test]
fn bad_boards_are_refused() {
    assert_eq!(Tangled::new(3, [(1, 1)]), Err(TangledError::Loop(1)));
    assert_eq!(
        Tangled::new(3, [(0, 1), (1, 0)]),
        Err(TangledError::RepeatedEdge(1, 0))
    );
    assert!(Tangled::new(3, [(0, 3)]).is_err() && Tangled::new(1, []).is_err());
    assert!(Tangled::new(usize::MAX, []).is_err() && Board::K3.game().with_players(4).is_err());
}

#[test]
fn a_picture_shows_every_vertex_and_edge() {
    let forest = Tangled::new(12, [(0, 1), (1, 2), (5, 6)]).unwrap();
    for game in Board::ALL.iter().map(|board| board.game()).chain([forest]) {
        let svg = game.svg(&game.start(), &vec![-1.5; game.vertices()]);
        assert_eq!(svg.matches("<circle").count(), game.vertices());
        assert_eq!(svg.matches(">−1.50<").count(), game.vertices());
        assert_eq!(svg.matches("<line").count(), game.edges().len() + 4);
        assert!(!svg.contains("NaN") && !svg.contains("inf"));
    }
}
