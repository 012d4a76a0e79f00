use super::*;

const FAMILIES: [Family; 3] = [Family::Random, Family::Balanced, Family::Hard];

/// The winning moves of each position, straight from the definition.
fn winning_moves(game: &SubtractionMatrix) -> Vec<usize> {
    let mut counts: Vec<usize> = Vec::new();
    for from in 0..=game.start() {
        let wins = |&to: &usize| game.allows(from, to) && counts[to] == 0;
        counts.push((0..from).filter(wins).count());
    }
    counts
}

#[test]
fn checks_and_generators_meet_the_definitions() {
    for family in FAMILIES {
        for (seed, stones) in [0, 1, 2, 3, 7, 63, 64, 65, 128, 201]
            .repeat(4)
            .into_iter()
            .enumerate()
        {
            let game = SubtractionMatrix::generate(family, stones, seed as u64).unwrap();
            let counts = winning_moves(&game);
            let wins: Vec<_> = counts.iter().map(|&count| count > 0).collect();
            let winning = wins.iter().filter(|&&each| each).count();
            let gap = winning.abs_diff(stones - winning);
            assert_eq!(game.winning_positions(), wins);
            assert!(game.is_balanced(gap) && (gap == 0 || !game.is_balanced(gap - 1)));
            assert_eq!(game.is_sensitive(), counts.iter().all(|&count| count < 2));
            assert!(family == Family::Random || winning == stones / 2);
            assert!(stones < 63 || game.is_sensitive() == (family == Family::Hard));
        }
    }
}

#[test]
fn every_source_gives_the_same_game() {
    for family in FAMILIES {
        let game = SubtractionMatrix::generate(family, 130, 5).unwrap();
        let inner = game.clone();
        let copies = [
            SubtractionMatrix::from_rows(game.rows()),
            SubtractionMatrix::from_fn(130, move |from, to| inner.allows(from, to)),
            Ok(game.clone()),
        ];
        for copy in copies.map(Result::unwrap) {
            for from in 0..=132 {
                let legal = |taken: &usize| copy.apply(&from, Player::Left, taken).is_some();
                let expected = || (0..=140).rev().filter(legal);
                assert!(copy.moves(&from, Player::Left).eq(expected()));
                assert!(game.moves(&from, Player::Left).eq(expected()));
            }
        }
    }
}

#[test]
fn bad_matrices_are_refused() {
    let error = |rows: &[&str]| SubtractionMatrix::from_rows(rows).unwrap_err().to_string();
    assert!(error(&["1", "01", "11"]).starts_with("row 3 has length 2"));
    assert!(error(&["10", "11"]).contains("must be triangular"));
    assert_eq!(
        error(&["1", "0é"]),
        "row 2 has 'é' in column 1: expected 0 or 1"
    );
    assert!(SubtractionMatrix::generate(Family::Hard, usize::MAX, 0).is_err());
}

/// Khadiev and Kravchenko's Lemma 1, for games drawn as the hard family draws them.
#[test]
fn one_flipped_bit_often_changes_the_winner_of_a_hard_game() {
    let (stones, mut flips, mut changes) = (48, 0, 0);
    for seed in 0..40 {
        let game = SubtractionMatrix::generate(Family::Hard, stones, seed).unwrap();
        if game.winning_positions()[stones] {
            continue;
        }
        let bits = (1..=stones).flat_map(|from| (0..from).map(move |to| (from, to)));
        for bit in bits.step_by(5) {
            let game = game.clone();
            let flipped = move |from, to| game.allows(from, to) != ((from, to) == bit);
            let flipped = SubtractionMatrix::from_fn(stones, flipped).unwrap();
            changes += usize::from(flipped.winning_positions()[stones]);
            flips += 1;
        }
    }
    assert!(flips > 2000 && changes * 24 > flips, "{changes} of {flips}");
}
