//! The lift against a second, naive reading of its definition.

use std::collections::{BTreeMap, BTreeSet};

use qcg_core::{
    Budget, Flavor, Impartial, LiftError, LiftRules, Misere, Player, Quantum, QuantumMove, Refusal,
    Ruleset, RulesetExt, Sum, Summand,
};

/// Take 1, 2, 3 or 5 counters, but never 3 from an even pile. Different piles often merge.
struct Pile;

const TAKES: [u64; 4] = [1, 2, 3, 5];

impl Ruleset for Pile {
    type Kind = Impartial;
    type Position = u64;
    type Move = u64;

    fn moves(&self, pile: &u64, player: Player) -> impl Iterator<Item = u64> {
        TAKES
            .into_iter()
            .filter(move |take| self.apply(pile, player, take).is_some())
    }

    fn apply(&self, pile: &u64, _: Player, take: &u64) -> Option<u64> {
        let allowed = TAKES.contains(take) && (*take != 3 || pile % 2 == 1);
        pile.checked_sub(*take)
            .filter(|_| allowed)
            .map(|left| left.min(4))
    }
}

fn members<T: Copy>(all: &[T], mask: usize) -> Vec<T> {
    (0..all.len())
        .filter(|bit| mask >> bit & 1 == 1)
        .map(|bit| all[bit])
        .collect()
}

fn by_definition(rules: LiftRules, piles: &[u64]) -> BTreeMap<Vec<u64>, Vec<u64>> {
    let after = |pile: &u64, take: &u64| Pile.apply(pile, Player::Left, take);
    let mut moves = BTreeMap::new();
    let mut singles = Vec::new();
    for takes in (1..16).map(|mask| members(&TAKES, mask)) {
        if !takes
            .iter()
            .all(|take| piles.iter().any(|pile| after(pile, take).is_some()))
        {
            continue;
        }
        let result: BTreeSet<_> = takes
            .iter()
            .flat_map(|take| piles.iter().filter_map(|pile| after(pile, take)))
            .collect();
        if takes.len() == 1 {
            singles.push((takes, Vec::from_iter(result)));
        } else if takes.len() <= rules.width()
            && result.len() <= rules.max_realizations().unwrap_or(99)
            && rules.budget() != Budget::Shared(0)
        {
            moves.insert(takes, Vec::from_iter(result));
        }
    }
    let no_quantum_move = moves.is_empty();
    moves.extend(singles.into_iter().filter(|(takes, _)| {
        match rules.flavor() {
            Flavor::A => false,
            Flavor::B => no_quantum_move,
            Flavor::C => piles.iter().all(|pile| after(pile, &takes[0]).is_some()),
            Flavor::CPrime => piles
                .iter()
                .all(|pile| *pile == 0 || after(pile, &takes[0]).is_some()),
            Flavor::D => true,
        }
    }));
    moves
}

#[test]
fn listing_and_playing_follow_the_definition() {
    let mut all_rules = Vec::new();
    for flavor in Flavor::ALL {
        for width in 1..=4 {
            let rules = LiftRules::new(flavor).with_width(width).unwrap();
            all_rules.extend([
                rules,
                rules.with_budget(Budget::Shared(0)),
                rules.with_budget(Budget::Shared(1)),
            ]);
            all_rules.extend((1..4).map(|most| rules.with_max_realizations(most).unwrap()));
        }
    }
    for rules in all_rules {
        let game = Quantum::with_rules(Pile, rules);
        for piles in (1..128).map(|mask| members(&[0, 1, 2, 3, 4, 7, 10], mask)) {
            let expected = by_definition(rules, &piles);
            let start = game.superpose(piles).unwrap();
            let mut listed: Vec<_> = game
                .moves(&start, Player::Left)
                .map(|each| each.labels().to_vec())
                .collect();
            listed.sort();
            assert!(listed.iter().eq(expected.keys()), "{rules:?} {start}");
            for takes in (0..16).map(|mask| members(&TAKES, mask)) {
                let played = game.apply(&start, Player::Left, &QuantumMove::new(takes.clone()));
                assert_eq!(
                    played.map(|next| next.realizations().to_vec()).as_ref(),
                    expected.get(&takes)
                );
            }
        }
    }
}

#[test]
fn a_refused_move_says_why() {
    let why = |game: Quantum<Pile>, piles: &[u64], takes: &[u64]| {
        let start = game.superpose(piles.iter().copied()).unwrap();
        game.play(
            &start,
            Player::Left,
            &QuantumMove::new(takes.iter().copied()),
        )
        .unwrap_err()
        .reason()
        .clone()
    };
    let lift = |flavor| Quantum::new(Pile).flavor(flavor);
    assert_eq!(why(lift(Flavor::D), &[3], &[]), Refusal::Empty);
    assert_eq!(why(lift(Flavor::D), &[3], &[1, 1]), Refusal::RepeatedLabel);
    assert!(matches!(
        why(lift(Flavor::D), &[3], &[1, 2, 3]),
        Refusal::TooWide {
            labels: 3,
            width: 2,
            ..
        }
    ));
    assert!(matches!(
        why(lift(Flavor::D), &[3], &[1, 5]),
        Refusal::DeadLabel { index: 1, .. }
    ));
    assert_eq!(
        why(Quantum::demi(Pile), &[3], &[1, 2]),
        Refusal::BudgetSpent
    );
    assert!(matches!(
        why(lift(Flavor::D).max_realizations(1).unwrap(), &[3], &[1, 2]),
        Refusal::TooManyRealizations {
            realizations: 2,
            ..
        }
    ));
    assert_eq!(why(lift(Flavor::A), &[3], &[1]), Refusal::NeverClassical);
    assert_eq!(why(lift(Flavor::B), &[3], &[1]), Refusal::QuantumMoveExists);
    assert_eq!(why(lift(Flavor::C), &[0, 3], &[1]), Refusal::Unsafe);
    assert_eq!(
        why(lift(Flavor::CPrime), &[1, 3], &[2]),
        Refusal::Disrespectful
    );
}

#[test]
fn each_player_spends_their_own_budget() {
    let game = Quantum::new(Pile).budget(Budget::PerPlayer(1, 2));
    let pair = QuantumMove::new([1, 2]);
    let next = game.play(&game.start(9), Player::Left, &pair).unwrap();
    assert_eq!(next.budget_left(&game.rules()), Budget::PerPlayer(0, 2));
    assert!(game.apply(&next, Player::Left, &pair).is_none());
    assert!(game.apply(&next, Player::Right, &pair).is_some());
    assert!(!game.is_impartial());
}

#[test]
fn impossible_settings_are_errors() {
    assert_eq!(
        LiftRules::default().with_width(0),
        Err(LiftError::ZeroWidth)
    );
    assert_eq!(
        LiftRules::default().with_max_realizations(0),
        Err(LiftError::ZeroRealizations)
    );
    assert_eq!(
        Quantum::new(Pile).superpose([]),
        Err(LiftError::NoRealizations)
    );
    assert!(Sum::new(Pile, Misere::new(Pile)).is_err());
}

#[test]
fn one_quantum_move_can_touch_both_parts_of_a_sum() {
    let game = Quantum::new(Sum::new(Pile, Pile).unwrap());
    let both = QuantumMove::new([Summand::First(1), Summand::Second(2)]);
    let next = game.play(&game.start((3, 3)), Player::Left, &both).unwrap();
    assert_eq!(next.realizations(), [(2, 3), (3, 1)]);
    assert_eq!(both.to_string(), "⟨first:1 | second:2⟩");
}
