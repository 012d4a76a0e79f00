//! Turns an engine's values into outcomes, moves and lines.
//!
//! Moves are always made by the ruleset itself, in an order that does not depend on the search. So
//! the moves in an answer are legal by construction, and the same for every number of threads. They
//! are the same for every engine too, unless it gives [prospects](Oracle::prospect).

use std::ops::ControlFlow;

use qcg_core::{
    LiftView, LiftVisitor, Limit, Meter, Nimber, Outcome, Player, Ruleset, SumPart, SumVisitor,
};

use crate::{
    Query, Solution,
    oracle::{Halt, Mode, Oracle},
};

/// Moves are sorted this many at a time, so that a short proof need not list them all.
const CHUNK: usize = 4096;
/// The most labels that a position to be searched may have.
const MAX_LABELS: usize = 1 << 22;
/// Counting replies beyond this does not improve the order of moves.
pub(crate) const REPLIES_COUNTED: usize = 1 << 10;

/// Counts the labels of `player` in each realization of a lift, or in a classical position. Each
/// count stops at `cap`; the result is their sum and their largest. The parts of a sum are added up.
fn count_labels<R: Ruleset>(
    game: &R,
    position: &R::Position,
    player: Player,
    cap: usize,
    meter: &Meter,
) -> (usize, usize) {
    struct Count<'p, P>(&'p P, Player, usize, &'p Meter);

    impl<'g, P, M> LiftVisitor<'g, P, M> for Count<'_, P> {
        type Output = (usize, usize);

        fn visit<B: Ruleset>(self, lift: LiftView<'g, B, P, M>) -> Self::Output {
            let (base, view) = (lift.base(), lift.superposition());
            let Count(position, player, cap, meter) = self;
            let count = counter(base, player, cap, meter);
            let counts = view(position).realizations().iter().map(count);
            counts.fold((0, 0), |(sum, most), count| (sum + count, most.max(count)))
        }
    }

    struct Add<'p, P>(Count<'p, P>, (usize, usize));

    impl<'g, P, M> SumVisitor<'g, P, M> for Add<'_, P> {
        fn part<B: Ruleset>(&mut self, part: SumPart<'g, B, P, M>) {
            let Add(Count(position, player, cap, meter), total) = self;
            let (sum, most) =
                count_labels(part.game(), part.position(position), *player, *cap, meter);
            *total = (total.0 + sum, total.1 + most);
        }
    }

    game.visit_lift(Count(position, player, cap, meter))
        .unwrap_or_else(|| {
            let mut parts = Add(Count(position, player, cap, meter), (0, 0));
            if game.visit_sum(&mut parts) {
                return parts.1;
            }
            let count = counter(game, player, cap, meter)(position);
            (count, count)
        })
}

/// Counts the labels of `player` in a classical position, up to `cap` or until `meter`
/// reaches a limit.
fn counter<R: Ruleset>(
    game: &R,
    player: Player,
    cap: usize,
    meter: &Meter,
) -> impl Fn(&R::Position) -> usize {
    let nim = (game.hints().heap_game()).filter(|hint| hint.amounts().is_none());
    move |position| match nim {
        Some(nim) => {
            let add = |sum: u64, &size: &u64| sum.saturating_add(size);
            nim.heaps(position).iter().fold(0, add).min(cap as u64) as usize
        }
        None => {
            let mut count = 0;
            game.for_each_move(position, player, |_| {
                count += 1;
                match count < cap && (count % 16 != 0 || meter.tick(16).is_ok()) {
                    true => ControlFlow::Continue(()),
                    false => ControlFlow::Break(()),
                }
            });
            count
        }
    }
}

/// Gives up at once on a position with so many labels that searching it could only fill memory.
pub(crate) fn refuse_oversized<R: Ruleset>(
    game: &R,
    position: &R::Position,
    meter: &Meter,
) -> Result<(), Halt> {
    let players = if game.is_impartial() {
        &Player::BOTH[..1]
    } else {
        &Player::BOTH
    };
    if players
        .iter()
        .any(|&player| count_labels(game, position, player, MAX_LABELS + 1, meter).1 > MAX_LABELS)
    {
        return Err(Limit::Size.into());
    }
    Ok(meter.status()?)
}

/// It is not generic, so that the sort is compiled once.
fn sort(order: &mut [[usize; 3]]) {
    order.sort_unstable();
}

/// One question about one game, and the engine that answers it.
pub(crate) struct Root<'a, R: Ruleset> {
    pub(crate) game: &'a R,
    pub(crate) mode: Mode,
    pub(crate) meter: &'a Meter,
    pub(crate) oracle: &'a mut dyn Oracle<R::Position>,
}

type Successor<R> = (<R as Ruleset>::Move, <R as Ruleset>::Position);

/// The answer for one player moving first.
#[derive(Clone)]
struct Side<M> {
    wins: bool,
    moves: Vec<M>,
    line: Vec<M>,
}

/// What trying the moves of one position found.
struct Tried<R: Ruleset> {
    winning: Vec<Successor<R>>,
    /// The first move that does not win.
    loser: Option<Successor<R>>,
}

impl<R: Ruleset> Root<'_, R> {
    pub(crate) fn answer(
        &mut self,
        position: &R::Position,
        query: Query,
    ) -> Result<Solution<R::Move>, Halt> {
        let nimber = if query.nimber {
            Some(self.oracle.value(position, Player::Left)?)
        } else {
            None
        };
        let left = self.side(position, query.only.unwrap_or(Player::Left), query, nimber)?;
        let right = if self.game.is_impartial() || query.only.is_some() {
            left.clone()
        } else {
            self.side(position, Player::Right, query, nimber)?
        };
        let outcome = Outcome::from_wins(left.wins, right.wins);
        Ok(Solution {
            nimber: nimber.map(|value| Nimber::new(value.into())),
            winning_moves: [left.moves, right.moves],
            lines: [left.line, right.line],
            ..Solution::new(outcome, self.meter.stats(), self.oracle.name())
        })
    }

    /// Whether `player` wins moving first, with the winning moves and the line that are asked for.
    fn side(
        &mut self,
        position: &R::Position,
        player: Player,
        query: Query,
        nimber: Option<u32>,
    ) -> Result<Side<R::Move>, Halt> {
        let (wins, moves) = if nimber == Some(0) {
            (false, Vec::new())
        } else if query.moves_wanted() > 0 {
            self.meter.count_state()?;
            let tried = self.try_moves(position, player, query.moves_wanted())?;
            (
                self.is_win(&tried),
                tried.winning.into_iter().map(|(label, _)| label).collect(),
            )
        } else {
            (
                nimber.is_some() || self.oracle.value(position, player)? != 0,
                Vec::new(),
            )
        };
        let line = if query.line {
            self.line(position.clone(), player)?
        } else {
            Vec::new()
        };
        Ok(Side { wins, moves, line })
    }

    fn is_win(&self, tried: &Tried<R>) -> bool {
        !tried.winning.is_empty() || (tried.loser.is_none() && self.mode.terminal() != 0)
    }

    /// Tries moves, those that leave the fewest replies first, until `wanted` of them have won.
    fn try_moves(
        &mut self,
        position: &R::Position,
        player: Player,
        wanted: usize,
    ) -> Result<Tried<R>, Halt> {
        let (game, meter) = (self.game, self.meter);
        let mut tried = Tried {
            winning: Vec::new(),
            loser: None,
        };
        let mut successors = game.successors(position, player, meter).fuse();
        let (tracker, mut listed) = (meter.tracker(), 0);
        loop {
            let (mut chunk, mut order) = (Vec::new(), Vec::new());
            for successor in successors.by_ref().take(CHUNK) {
                let replies = count_labels(
                    game,
                    &successor.1,
                    player.opponent(),
                    REPLIES_COUNTED,
                    meter,
                )
                .0;
                meter.tick(replies)?;
                let prospect = self.oracle.prospect(&successor.1, player.opponent())?;
                order.push([prospect as usize, replies, chunk.len()]);
                chunk.push(Some(successor));
                // A move that ends the game would be tried first, and would win.
                if replies == 0 && wanted == 1 && self.mode.terminal() == 0 {
                    break;
                }
            }
            meter.status()?;
            if chunk.is_empty() {
                return Ok(tried);
            }
            sort(&mut order);
            let first = listed;
            listed += chunk.len();
            let sorted = order.iter().filter_map(|&[.., place]| chunk[place].take());
            for (settled, successor) in (first..).zip(sorted) {
                tracker.report(settled, listed, None);
                if (self.oracle).has_value(&successor.1, player.opponent(), 0, true)? {
                    tried.winning.push(successor);
                    if tried.winning.len() == wanted {
                        return Ok(tried);
                    }
                } else if tried.loser.is_none() {
                    tried.loser = Some(successor);
                }
            }
        }
    }

    fn line(
        &mut self,
        mut position: R::Position,
        mut player: Player,
    ) -> Result<Vec<R::Move>, Halt> {
        let mut line = Vec::new();
        loop {
            let mut tried = self.try_moves(&position, player, 1)?;
            let Some((label, next)) = tried.winning.pop().or(tried.loser) else {
                return Ok(line);
            };
            line.push(label);
            (position, player) = (next, player.opponent());
        }
    }
}
