//! A checkpoint of a user's game is refused once she has changed a rule that its facts rest on.

use qcg::{
    Flavor, Game, Impartial, Partizan, Player, Query, Registry, Ruleset, Session,
    core::hints::{Claiming, Dominance, Hints, Placement},
};

use crate::checkpoints::save;

/// What becomes of the checkpoint of `old` when it is given to `new`: the error, or else the states
/// that are still needed. The answer must then be right.
fn carried_over(old: &Game, new: &Game) -> Result<u64, String> {
    let query = if old.has_nimber() {
        Query::new().nimber()
    } else {
        Query::new()
    };
    let (mut session, mut file) = (Session::new(), Vec::new());
    save(&mut session, old, query, &mut file).unwrap();
    (session.restore(&Registry::new(), new, file)).map_err(|error| error.to_string())?;
    let [helped, alone] = [session.solve(new, query), new.solve(query)].map(Result::unwrap);
    assert_eq!(
        (helped.outcome(), helped.nimber()),
        (alone.outcome(), alone.nimber())
    );
    Ok(helped.stats().states())
}

fn is_refused(old: &Game, new: &Game) -> bool {
    carried_over(old, new).is_err_and(|error| error.contains("have changed"))
}

/// Take 1, 2 or 3 from a heap, except that one move may be barred.
#[derive(Clone, Copy, Default)]
struct Late {
    barred: Option<(u32, u32)>,
    is_backwards: bool,
    is_ordered: bool,
}

impl Ruleset for Late {
    type Kind = Impartial;
    type Position = u32;
    type Move = u32;

    fn moves(&self, heap: &u32, player: Player) -> impl Iterator<Item = u32> {
        let mut labels = Vec::from_iter(1..=3);
        if self.is_backwards {
            labels.reverse();
        }
        (labels.into_iter()).filter(move |taken| self.apply(heap, player, taken).is_some())
    }

    fn apply(&self, &heap: &u32, _: Player, &taken: &u32) -> Option<u32> {
        let is_allowed = (1..=3).contains(&taken) && self.barred != Some((heap, taken));
        heap.checked_sub(taken).filter(|_| is_allowed)
    }

    fn hints(&self) -> Hints<'_, u32, u32> {
        match self.is_ordered {
            true => Hints::new().with_dominance(self),
            false => Hints::new(),
        }
    }
}

impl Dominance<u32> for Late {
    fn dominates(&self, larger: &u32, smaller: &u32) -> bool {
        larger >= smaller
    }
}

#[test]
fn a_move_that_changes_late_in_the_game_is_noticed() {
    let game = |rules: Late| Game::new(rules, 300).flavor(Flavor::A);
    let old = game(Late::default());
    for barred in [(1, 1), (2, 2), (7, 3), (40, 1), (90, 2)] {
        let barred = Some(barred);
        assert!(
            is_refused(
                &old,
                &game(Late {
                    barred,
                    ..Late::default()
                })
            ),
            "{barred:?}"
        );
    }
    // A move that cannot arise, and the order of the list, are no part of the game.
    let (barred, is_backwards) = (Some((301, 1)), true);
    let same = game(Late {
        barred,
        is_backwards,
        is_ordered: false,
    });
    assert_eq!(carried_over(&old, &same), Ok(0));
}

#[test]
fn a_hint_that_a_lazy_search_relied_on_is_part_of_the_rules() {
    // The classical game is far too long to list, and the search is stopped early.
    let game = |is_ordered| {
        Game::new(
            Late {
                is_ordered,
                ..Late::default()
            },
            1 << 30,
        )
        .flavor(Flavor::A)
    };
    let mut session = Session::new().limits(qcg::Limits::new().states(300));
    let mut file = Vec::new();
    assert!(save(&mut session, &game(true), Query::new(), &mut file).is_err());
    let restored =
        |is_ordered| Session::new().restore(&Registry::new(), &game(is_ordered), file.clone());
    assert!(restored(true).is_ok());
    assert!(
        restored(false)
            .unwrap_err()
            .to_string()
            .contains("have changed")
    );
}

/// A row of seats, in which a guest keeps the next seats empty. The hint may say that the last keeps one more.
struct Seats(bool);

impl Ruleset for Seats {
    type Kind = Impartial;
    type Position = u16;
    type Move = usize;

    fn moves(&self, &free: &u16, _: Player) -> impl Iterator<Item = usize> {
        (0..8).filter(move |seat| free >> seat & 1 == 1)
    }

    fn apply(&self, &free: &u16, _: Player, &seat: &usize) -> Option<u16> {
        (seat < 8 && free >> seat & 1 == 1).then_some(free & !(0b111 << seat >> 1))
    }

    fn hints(&self) -> Hints<'_, u16, usize> {
        Hints::new().with_placement(self)
    }
}

impl Placement<u16> for Seats {
    fn sites(&self) -> usize {
        8
    }

    fn owner(&self, _: usize) -> Option<Player> {
        None
    }

    fn closes(&self, seat: usize) -> Vec<usize> {
        let reach = 1 + usize::from(self.0 && seat == 7);
        (0..8)
            .filter(|&other: &usize| (1..=reach).contains(&other.abs_diff(seat)))
            .collect()
    }

    fn open_sites(&self, free: &u16) -> Vec<Vec<usize>> {
        vec![self.moves(free, Player::Left).collect()]
    }
}

/// Claim cells of a row of nine, until one player holds all those of the mask.
struct Row(u64);

impl Ruleset for Row {
    type Kind = Partizan;
    type Position = [u64; 2];
    type Move = usize;

    fn moves(&self, held: &[u64; 2], player: Player) -> impl Iterator<Item = usize> {
        (0..9).filter(move |cell| self.apply(held, player, cell).is_some())
    }

    fn apply(&self, &(mut held): &[u64; 2], player: Player, &cell: &usize) -> Option<[u64; 2]> {
        let is_over = held.iter().any(|&cells| self.stops(player, cells));
        let is_free = cell < 9 && (held[0] | held[1]) >> cell & 1 == 0;
        (is_free && !is_over).then(|| held[player.index()] |= 1 << cell)?;
        Some(held)
    }

    fn hints(&self) -> Hints<'_, [u64; 2], usize> {
        Hints::new().with_claiming(self)
    }
}

impl Claiming<[u64; 2]> for Row {
    fn cells(&self) -> Option<usize> {
        Some(9)
    }

    fn claimed(&self, held: &[u64; 2], player: Player) -> u64 {
        held[player.index()]
    }

    fn stops(&self, _: Player, cells: u64) -> bool {
        cells & self.0 == self.0
    }
}

#[test]
fn a_change_to_the_sites_or_the_winning_sets_is_noticed() {
    let seats = |is_changed| Game::new(Seats(is_changed), 0xff);
    assert_eq!(carried_over(&seats(false), &seats(false)), Ok(0));
    assert!(is_refused(&seats(false), &seats(true)));
    let row = |winning| Game::new(Row(winning), [0, 0]);
    assert_eq!(carried_over(&row(0b1111), &row(0b1111)), Ok(0));
    assert!(is_refused(&row(0b1111), &row(0b10111)));
}
