//! The backward pass against alpha-beta, and solved boards as files.

use std::{
    collections::{HashMap, HashSet},
    env,
};

use qcg_ising::{
    Error, Limit, Limits, Meter, Schedule, SimulatedAnnealing,
    tangled::{
        Adjudicator, Agent, Backward, Board, FileError, Match, PerfectAgent, RandomAgent, Seat,
        SolvedBoard, State, Tangled, Verdict, solve,
    },
};

use crate::{
    meter,
    tangled::{exact, quick, random_state},
};

fn every_state(game: &Tangled, start: &State) -> Vec<State> {
    let (mut states, mut seen, mut done) = (vec![start.clone()], HashSet::new(), 0);
    while let Some(state) = states.get(done).cloned() {
        for action in game.actions(&state) {
            let mut next = state.clone();
            game.play_unchecked(&mut next, action);
            states.extend(seen.insert(next.clone()).then_some(next));
        }
        done += 1;
    }
    states
}

fn agree(game: &Tangled, board: &SolvedBoard, states: &[State], adjudicator: &Adjudicator) {
    // Counted scores must be the same to the last bit, and so must the moves.
    let counted = !adjudicator.sampler().is_costly();
    let meter = &meter();
    for state in states {
        let wanted = solve(game, state, adjudicator, meter).unwrap();
        let score = board.score(state, adjudicator, meter).unwrap();
        if counted {
            assert_eq!(score.to_bits(), wanted.score.to_bits(), "{state:?}");
            let found = board.solution(state, adjudicator, meter).unwrap();
            assert_eq!(
                (found.verdict, found.action),
                (wanted.verdict, wanted.action)
            );
        } else {
            assert!((score - wanted.score).abs() < 1e-9, "{state:?}");
        }
    }
}

fn agree_everywhere(game: &Tangled, start: &State, adjudicator: &Adjudicator) {
    let everything = Backward::new().keep(u64::MAX).threads(2);
    let board = everything
        .solve(game, start, adjudicator, &meter())
        .unwrap();
    let states = every_state(game, start);
    let endings = states.iter().filter(|state| game.is_over(state));
    assert_eq!(board.endings(), endings.count() as u64);
    // Plain minimax. Each state comes before its options in the list.
    let (mut known, meter) = (HashMap::new(), &meter());
    for state in states.iter().rev() {
        let options = game.actions(state).into_iter().map(|action| {
            let mut next = state.clone();
            game.play_unchecked(&mut next, action);
            known[&next]
        });
        let wanted = match game.mover(state) {
            None => adjudicator
                .adjudicate(game, state, meter)
                .unwrap()
                .score
                .unwrap(),
            Some(Seat::RED) => options.fold(f64::MIN, f64::max),
            Some(_) => options.fold(f64::MAX, f64::min),
        };
        assert!((board.score(state, adjudicator, meter).unwrap() - wanted).abs() < 1e-9);
        known.insert(state, wanted);
    }
    // A search from each of a million states is slow, so the largest boards get a share of them.
    let all = states.len() < 20_000 || env::var_os("QCG_EVERY_STATE").is_some();
    let searched = Vec::from_iter(states.into_iter().step_by(if all { 1 } else { 37 }));
    agree(game, &board, &searched, adjudicator);
}

#[test]
fn every_state_of_the_boards_with_up_to_7_edges_has_its_minimax_score() {
    for board in Board::ALL.iter().filter(|it| it.game().edges().len() <= 7) {
        let game = board.game();
        agree_everywhere(&game, &game.start(), &exact());
        agree_everywhere(&game, &board.fixed_start(), &exact());
        agree_everywhere(&game, &board.fixed_start(), &Adjudicator::new(quick()));
    }
}

#[test]
fn odd_boards_and_later_starts_agree_with_alpha_beta() {
    let quantum = Adjudicator::new(quick());
    for game in [
        Tangled::new(2, []).unwrap(),
        Tangled::new(5, [(3, 4), (1, 0), (1, 2), (0, 2), (2, 3)]).unwrap(),
        Tangled::new(6, [(0, 1), (0, 2), (4, 5)]).unwrap(),
        // It has more automorphisms than are used, so those used are no group.
        Tangled::new(9, [(7, 8)]).unwrap(),
    ] {
        agree_everywhere(&game, &game.start(), &exact());
        agree_everywhere(&game, &game.start(), &quantum);
    }
    let counted = exact();
    for seed in 0..40 {
        let game = [Board::K4, Board::Prism, Board::Moser][seed % 3].game();
        let start = random_state(&game, seed % 6, seed as u64);
        agree_everywhere(
            &game,
            &start,
            if seed % 4 == 0 { &quantum } else { &counted },
        );
    }
}

#[test]
fn seeded_petersen_states_agree_with_alpha_beta() {
    let (game, adjudicator) = (Board::Petersen.game(), exact());
    for (seed, keep) in [(1, u64::MAX), (2, 100_000), (3, 0)] {
        let (start, solver) = (random_state(&game, 11, seed), Backward::new().keep(keep));
        let board = solver
            .threads(2)
            .solve(&game, &start, &adjudicator, &meter())
            .unwrap();
        let examples = solver.examples(&game, &start, &adjudicator, 30, seed, &meter());
        let states = Vec::from_iter(examples.unwrap().into_iter().map(|it| it.0));
        agree(&game, &board, &states, &adjudicator);
    }
}

#[test]
fn close_endings_are_counted_and_judged() {
    let (game, start) = (Board::K3.game(), Board::K3.fixed_start());
    // With ε = 0, a score of 0 with any error is too close, and red can force nothing better.
    for (epsilon, depends) in [(0.0, true), (0.5, false)] {
        let adjudicator = Adjudicator::new(quick()).epsilon(epsilon).unwrap();
        let board = Backward::new()
            .solve(&game, &start, &adjudicator, &meter())
            .unwrap();
        let close = every_state(&game, &start).into_iter().filter(|state| {
            game.is_over(state)
                && adjudicator
                    .adjudicate(&game, state, &meter())
                    .unwrap()
                    .too_close
        });
        assert_eq!(board.close_endings(), close.count() as u64);
        assert_eq!(board.close_endings() > 0, depends);
        assert_eq!(board.depends_on_close_endings(), depends);
    }
}

#[test]
fn only_a_built_in_schedule_has_an_allowance_for_its_fit() {
    let game = Board::Barbell.game();
    let state = game
        .state(&[1, 0, 0, 0, 2, 0, 3, 2, 2, 3, 2, 3, 2])
        .unwrap();
    let table = Schedule::new([[0.0, 2.8, 0.3], [0.5, 0.1, 2.5], [1.0, 0.0, 7.3]]).unwrap();
    for (schedule, gap, close) in [
        (Schedule::first_fit(), 1e-3, true),
        (Schedule::default(), 1e-3, false),
        (Schedule::default(), 2e-4, true),
        (table, 2e-4, false),
    ] {
        let adjudicator = Adjudicator::new(quick().schedule(schedule));
        let score = adjudicator
            .adjudicate(&game, &state, &meter())
            .unwrap()
            .score;
        let near = adjudicator.epsilon(score.unwrap().abs() + gap).unwrap();
        assert_eq!(
            near.adjudicate(&game, &state, &meter()).unwrap().too_close,
            close
        );
    }
}

#[test]
fn what_cannot_be_solved_is_refused_before_the_work() {
    let (game, solver) = (Board::Petersen.game(), Backward::new());
    let (start, quantum) = (game.start(), Adjudicator::new(quick()));
    let small = || Meter::new(&Limits::new().added_memory(400 << 20).states(0));
    let refusal = solver.solve(&game, &start, &exact(), &small());
    assert!(matches!(refusal, Err(Error::BoardTooLarge { .. })));
    let small = Meter::new(&Limits::new().added_memory(400 << 20));
    let unknown = solver.best_play(&game, &start, &quantum, &small);
    assert_eq!(unknown, Err(Limit::Memory.into()));
    let (cube, sampled) = (
        Board::Tesseract.game(),
        Adjudicator::new(SimulatedAnnealing::new()),
    );
    for (game, adjudicator) in [(&cube, &quantum), (&game, &sampled)] {
        let refusal = solver.solve(game, &game.start(), adjudicator, &meter());
        assert!(matches!(refusal, Err(Error::NoBackwardPass(_))));
    }
}

#[test]
fn perfect_play_makes_no_mistake_and_random_play_does() {
    let (game, adjudicator, meter) = (Board::Prism.game(), exact(), &meter());
    let start = game.start();
    let board = Backward::new()
        .solve(&game, &start, &adjudicator, meter)
        .unwrap();
    let agents: [&dyn Agent; 2] = [&RandomAgent, &PerfectAgent];
    let series = Match::new().games(200).unwrap();
    let records = series
        .run(&game, &start, &agents, &adjudicator, meter)
        .unwrap();
    let [random, perfect] = board
        .mistakes(&start, &records, &adjudicator, meter)
        .unwrap();
    assert_eq!((perfect.mistakes, perfect.score_lost), (0, 0.0));
    assert_eq!(perfect.moves + random.moves, 200 * 11);
    // The start is a draw, and perfect play never gives a win back.
    let decided = records
        .iter()
        .filter(|it| it.adjudication.verdict != Some(Verdict::Draw));
    assert_eq!(random.mistakes, decided.count() as u64);
    assert!(random.games > 50 && records.iter().all(|it| it.winner() != Some(0)));
}

fn load(mut bytes: &[u8], board: Board, adjudicator: &Adjudicator) -> Result<(), FileError> {
    let (game, start) = (board.game(), board.fixed_start());
    let loaded = SolvedBoard::load(&mut bytes, &game, &start, adjudicator, &meter())?;
    assert!(adjudicator.solved_board(&game, &start).is_some());
    agree(
        &game,
        &loaded,
        &every_state(&game, loaded.start()),
        adjudicator,
    );
    Ok(())
}

#[test]
fn a_saved_board_opens_only_as_it_was_saved() {
    let (game, start) = (Board::K3.game(), Board::K3.fixed_start());
    let quantum = || Adjudicator::new(quick());
    let (adjudicator, mut bytes) = (quantum(), Vec::new());
    let board = Backward::new()
        .solve(&game, &start, &adjudicator, &meter())
        .unwrap();
    board.save(&adjudicator, &mut bytes).unwrap();
    load(&bytes, Board::K3, &quantum()).unwrap();

    let refusal = |bytes: &[u8], board, adjudicator| load(bytes, board, &adjudicator).unwrap_err();
    assert!(matches!(
        refusal(&bytes, Board::P3, quantum()),
        FileError::OtherBoard
    ));
    let shorter = Schedule::default().between(0.001, 0.9).unwrap();
    for other in [
        exact(),
        quantum().epsilon(0.4).unwrap(),
        Adjudicator::new(quick().anneal_time(2.5).unwrap()),
        Adjudicator::new(quick().schedule(shorter)),
    ] {
        assert_eq!(board.score(&start, &other, &meter()), Err(Error::NotSolved));
        let refusal = refusal(&bytes, Board::K3, other);
        assert!(matches!(refusal, FileError::OtherAdjudicator { .. }));
    }
    let free = SolvedBoard::load(&mut &bytes[..], &game, &game.start(), &quantum(), &meter());
    assert!(matches!(free, Err(FileError::OtherStart(_))));
    for place in 0..bytes.len() {
        let mut spoilt = bytes.clone();
        spoilt[place] ^= 0x10;
        for bytes in [&spoilt[..], &bytes[..place]] {
            assert!(matches!(
                refusal(bytes, Board::K3, quantum()),
                FileError::NotABoard | FileError::Version(_) | FileError::Damaged
            ));
        }
    }
}

/// The first two files are older than commit 888183f, which wrote the others. Never write them again.
#[test]
fn files_of_version_1_keep_opening() {
    let first = || quick().schedule(Schedule::first_fit());
    let counted = include_bytes!("../data/diamond-exact-1.solved");
    load(counted, Board::Diamond, &exact()).unwrap();
    let evolved = include_bytes!("../data/k3-schrodinger-1.solved");
    load(evolved, Board::K3, &Adjudicator::new(first())).unwrap();
    let refusal = load(evolved, Board::K3, &Adjudicator::new(quick()));
    assert!(matches!(refusal, Err(FileError::OtherAdjudicator { .. })));

    let usual = Adjudicator::new(first().anneal_time(350.0).unwrap());
    load(
        include_bytes!("../data/k3-free-first-fit-1.solved"),
        Board::K3,
        &usual,
    )
    .unwrap();
    let table = Schedule::new([[0.0, 8.0, 1.0], [0.5, 1.0, 2.0], [1.0, 0.0, 4.0]]).unwrap();
    let table =
        Adjudicator::new(quick().schedule(table.as_makers().between(0.001, 0.999).unwrap()));
    load(
        include_bytes!("../data/k3-table-1.solved"),
        Board::K3,
        &table,
    )
    .unwrap();

    let part = quick().schedule(Schedule::first_fit().between(0.1, 0.9).unwrap());
    let part = Adjudicator::new(part).epsilon(0.0).unwrap();
    load(
        include_bytes!("../data/k3-doubtful-1.solved"),
        Board::K3,
        &part,
    )
    .unwrap();
    let board = part
        .solved_board(&Board::K3.game(), &Board::K3.fixed_start())
        .unwrap();
    assert!(board.depends_on_close_endings() && board.close_endings() == 8);

    let game = Tangled::new(4, [(2, 1), (0, 1), (0, 2), (3, 2)]).unwrap();
    let (start, judge) = (game.state(&[1, 0, 0, 0, 0, 0, 0, 0]).unwrap(), exact());
    let mut own = &include_bytes!("../data/own-board-1.solved")[..];
    let board = SolvedBoard::load(&mut own, &game, &start, &judge, &meter()).unwrap();
    agree(&game, &board, &every_state(&game, &start), &exact());
}
