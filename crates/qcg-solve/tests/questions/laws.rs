//! The law check catches each kind of fault, and shrinks it.

use qcg_core::{
    Impartial, Player, Ruleset,
    hints::{Claiming, Components, Dominance, HeapGame, Hints, Placement, Symmetry, TokenGraph},
};
use qcg_games::Nim;
use qcg_solve::laws::{self, Check, Law, LawError};

/// Take 1 or 2 from one of two heaps, with one law broken.
struct Faulty(Option<Law>);

type Pair = [u64; 2];

impl Faulty {
    fn breaks(&self, law: Law) -> bool {
        self.0 == Some(law)
    }
}

impl Ruleset for Faulty {
    type Kind = Impartial;
    type Position = Pair;
    type Move = (usize, u64);

    fn moves(&self, heaps: &Pair, player: Player) -> impl Iterator<Item = (usize, u64)> {
        let mut labels = vec![(0, 1), (0, 2), (1, 1), (1, 2)];
        labels.extend(self.breaks(Law::DistinctLabels).then_some((1, 2)));
        labels.retain(|&label| label != (0, 1) || !self.breaks(Law::MovesAgree) || heaps[1] == 0);
        labels.retain(|label| self.apply(heaps, player, label).is_some());
        labels.into_iter()
    }

    fn apply(&self, heaps: &Pair, player: Player, &(heap, taken): &(usize, u64)) -> Option<Pair> {
        let mut next = *heaps;
        next[heap] = next[heap].checked_sub(taken)?;
        if self.breaks(Law::PlayEnds) && next == [0, 0] {
            next = [2, 0];
        }
        (!self.breaks(Law::Impartial) || player == Player::Left || taken == 1).then_some(next)
    }

    fn hints(&self) -> Hints<'_, Pair, (usize, u64)> {
        let sound = Hints::new().with_dominance(self).with_symmetry(self);
        let sound = sound.with_heap_game(self).with_components(self);
        match self.0 {
            Some(Law::Placement) => sound.with_placement(self),
            Some(Law::Claiming) => sound.with_claiming(self),
            Some(Law::TokenGraph) => sound.with_token_graph(self),
            _ => sound,
        }
    }
}

impl Dominance<Pair> for Faulty {
    fn dominates(&self, larger: &Pair, smaller: &Pair) -> bool {
        // The slack shows only after a move, since two is the most that can be taken.
        let slack = u64::from(self.breaks(Law::Dominance) && larger[0] >= 2);
        larger[0] + slack >= smaller[0] && larger[1] >= smaller[1]
    }
}

impl Symmetry<Pair, (usize, u64)> for Faulty {
    fn symmetries(&self, _: &Pair) -> usize {
        1
    }

    fn map_position(&self, _: usize, &[a, b]: &Pair) -> Pair {
        [b, a]
    }

    fn map_label(&self, _: usize, _: &Pair, &(heap, taken): &(usize, u64)) -> (usize, u64) {
        (
            if self.breaks(Law::Symmetry) {
                heap
            } else {
                1 - heap
            },
            taken,
        )
    }
}

impl HeapGame<Pair> for Faulty {
    fn heaps<'p>(&self, heaps: &'p Pair) -> &'p [u64] {
        heaps
    }

    fn amounts(&self) -> Option<&[u64]> {
        (!self.breaks(Law::HeapGame)).then_some(&[1, 2])
    }
}

impl Components<Pair> for Faulty {
    fn components(&self, &[a, b]: &Pair) -> Vec<Pair> {
        match self.breaks(Law::Components) {
            true => vec![[a + b, 0]],
            false => vec![[a, 0], [b, 0]],
        }
    }
}

/// Nobody holds the cell that a move should claim.
impl Claiming<Pair> for Faulty {
    fn cells(&self) -> Option<usize> {
        Some(4)
    }

    fn claimed(&self, _: &Pair, _: Player) -> u64 {
        0
    }

    fn stops(&self, _: Player, _: u64) -> bool {
        false
    }
}

/// The right sites are open, but a heap does not run out all at once.
impl Placement<Pair> for Faulty {
    fn sites(&self) -> usize {
        4
    }

    fn owner(&self, _: usize) -> Option<Player> {
        None
    }

    fn closes(&self, site: usize) -> Vec<usize> {
        vec![site ^ 1]
    }

    fn open_sites(&self, heaps: &Pair) -> Vec<Vec<usize>> {
        vec![
            (0..4)
                .filter(|site| heaps[site / 2] > *site as u64 % 2)
                .collect(),
        ]
    }
}

impl TokenGraph<Pair> for Faulty {
    fn vertices(&self) -> usize {
        100
    }

    fn token(&self, heaps: &Pair) -> usize {
        heaps[0] as usize
    }

    fn unvisited_neighbours(&self, _: &Pair, vertex: usize, list: &mut Vec<usize>) {
        list.extend((vertex.saturating_sub(2)..vertex).rev());
    }
}

#[test]
fn each_broken_law_is_named_with_a_small_counterexample() {
    // Too large to check everywhere, so the sample and the shrinking both count.
    let start = [40, 30];
    assert!(laws::check(&Faulty(None), &start).unwrap().comparisons() > 50);
    for (law, most_objects) in [
        (Law::PlayEnds, 2),
        (Law::DistinctLabels, 2),
        // Only the unlisted move leads from [2, 1] to [1, 1].
        (Law::MovesAgree, 3),
        (Law::Impartial, 2),
        (Law::Dominance, 5),
        (Law::Symmetry, 1),
        (Law::HeapGame, 3),
        (Law::Placement, 2),
        (Law::Claiming, 1),
        (Law::Components, 2),
        (Law::TokenGraph, 2),
    ] {
        let Err(LawError::Broken(violation)) = laws::check(&Faulty(Some(law)), &start) else {
            panic!("{law:?} was not caught");
        };
        assert_eq!(violation.law(), law, "{violation}");
        let objects: u64 = violation.positions().iter().flatten().sum();
        assert!(objects <= most_objects, "{violation}");
    }
}

#[test]
fn the_message_gives_the_line_that_refutes_a_dominance() {
    let message = laws::check(&Faulty(Some(Law::Dominance)), &[3, 0])
        .unwrap_err()
        .to_string();
    assert_eq!(
        message,
        "the law Dominance fails at [2, 0] and [3, 0]: the first is said to dominate the second, \
         but only the second allows Left's (0, 1), Left's (0, 2)"
    );
}

/// Counts up for ever.
struct Counter;

impl Ruleset for Counter {
    type Kind = Impartial;
    type Position = u64;
    type Move = ();

    fn moves(&self, _: &u64, _: Player) -> impl Iterator<Item = ()> {
        [()].into_iter()
    }

    fn apply(&self, count: &u64, _: Player, (): &()) -> Option<u64> {
        Some(count + 1)
    }
}

#[test]
fn endless_and_huge_games_give_errors() {
    let endless = Check::new().longest_game(1000).run(&Counter, [0]);
    assert!(matches!(endless, Err(LawError::Broken(it)) if it.law() == Law::PlayEnds));
    assert_eq!(
        laws::check(&Nim, &[u64::MAX].into()),
        Err(LawError::TooLarge)
    );
    assert_eq!(Check::new().run(&Nim, []), Err(LawError::NoStart));
}
