//! Classical Nim and subtraction games, one heap at a time.

use qcg_core::{Limit, Meter, Nimber, Player, Ruleset, hints::HeapGame};

use super::answer_with;
use crate::{
    Query, Solution,
    mex::Mex,
    oracle::{Halt, Oracle},
    question::Question,
    root::REPLIES_COUNTED,
};

const NAME: &str = "heaps";
/// With more labels than this, Nim's winning moves are worked out and not tried, even where the
/// ruleset cannot make a label.
const FEW_LABELS: u64 = 4096;
/// Without the hint that makes labels, naming one costs its place in the ruleset's list.
const FURTHEST_LABEL: u128 = 1 << 25;
/// The most heap sizes to tabulate in search of a period.
const LONGEST_TABLE: usize = 1 << 28;

/// The nimber of every heap up to some size. A new one is Nim's.
#[derive(Default)]
pub(crate) struct Sequence {
    table: Vec<u32>,
    /// The table repeats its last so many entries for ever, if it is too short.
    period: usize,
    /// How many of the amounts the period was found for. A larger one would break it.
    amounts: usize,
}

impl Sequence {
    /// Makes the sequence hold for all of `heaps`.
    fn extend(
        &mut self,
        amounts: Option<&[u64]>,
        heaps: &[u64],
        meter: &Meter,
    ) -> Result<(), Limit> {
        let Some(amounts) = amounts else {
            return Ok(());
        };
        let largest = heaps.iter().copied().max().unwrap_or(0);
        let amounts = &amounts[..amounts.partition_point(|&amount| amount <= largest)];
        if self.period != 0 && amounts.len() <= self.amounts {
            return Ok(());
        }
        let window = amounts.last().copied().unwrap_or(1);
        if window > LONGEST_TABLE as u64 {
            return Err(Limit::Size);
        }
        (self.period, self.amounts) = (0, amounts.len());
        let table = &mut self.table;
        let (mut mex, mut next_look) = (Mex::default(), table.len().max(2 * window as usize + 16));
        while table.len() as u64 <= largest {
            if table.len() == next_look {
                if let Some(period) = period(table, window as usize, meter)? {
                    self.period = period;
                    return Ok(());
                }
                next_look *= 2;
            }
            if table.len() > LONGEST_TABLE {
                return Err(Limit::Size);
            }
            meter.count_state()?;
            meter.tick(amounts.len() / 8)?;
            mex.clear();
            let left = |&amount: &u64| table.len().checked_sub(amount as usize);
            (amounts.iter().map_while(left)).for_each(|size| mex.insert(table[size]));
            table.push(mex.least_missing());
        }
        Ok(())
    }

    fn nimber(&self, heaps: &[u64]) -> u64 {
        let length = self.table.len() as u64;
        let one = |&size: &u64| match size.checked_sub(length) {
            None => self.table[size as usize].into(),
            Some(_) if self.period == 0 => size,
            Some(beyond) => {
                let back = self.period - (beyond % self.period as u64) as usize;
                self.table[self.table.len() - back].into()
            }
        };
        heaps.iter().map(one).fold(0, |sum, nimber| sum ^ nimber)
    }
}

/// How far back the last `window` entries occur again. Each entry follows from the `window` before
/// it, so that distance is a period from there on. This is Knuth, Morris and Pratt's search.
fn period(table: &[u32], window: usize, meter: &Meter) -> Result<Option<usize>, Limit> {
    meter.reserve(window * size_of::<u32>())?;
    let back = |steps: usize| table[table.len() - 1 - steps];
    let (mut borders, mut matched) = (vec![0u32], 0);
    for steps in 1..table.len() {
        meter.tick(usize::from(steps % 16 == 0))?;
        while matched > 0 && back(matched) != back(steps) {
            matched = borders[matched - 1] as usize;
        }
        matched += usize::from(back(matched) == back(steps));
        if matched == window {
            return Ok(Some(steps + 1 - window));
        }
        if steps < window {
            borders.push(matched as u32);
        }
    }
    Ok(None)
}

/// The least pre-period and period of a subtraction game, if the heaps up to `largest` prove them.
pub(crate) fn subtraction_period(
    amounts: &[u64],
    largest: u64,
    meter: &Meter,
) -> Result<Option<(usize, usize)>, Limit> {
    let (window, mut sequence) = (amounts.last().copied().unwrap_or(1), Sequence::default());
    let largest = largest.min(LONGEST_TABLE as u64);
    if window > largest {
        return Ok(None);
    }
    sequence.extend(Some(amounts), &[largest], meter)?;
    let table = &sequence.table;
    Ok(period(table, window as usize, meter)?.map(|period| {
        let last_exception = (0..table.len() - period).rfind(|&n| table[n] != table[n + period]);
        (last_exception.map_or(0, |size| size + 1), period)
    }))
}

struct Heaps<'a, P>(&'a dyn HeapGame<P>, &'a Sequence, &'a Meter);

impl<P> Oracle<P> for Heaps<'_, P> {
    fn value(&mut self, position: &P, _: Player) -> Result<u32, Halt> {
        let heaps = self.0.heaps(position);
        self.2.tick(heaps.len() / 8)?;
        Ok(u32::from(self.1.nimber(heaps) != 0))
    }

    fn name(&self) -> &'static str {
        NAME
    }
}

pub(super) fn answer<R: Ruleset>(
    question: &Question<'_, R>,
    hint: &dyn HeapGame<R::Position>,
    sequence: &mut Sequence,
) -> Result<Solution<R::Move>, Halt> {
    let (query, meter, heaps) = (
        question.query,
        question.meter,
        hint.heaps(question.position),
    );
    sequence.extend(hint.amounts(), heaps, meter)?;
    let nimber = Nimber::new(sequence.nimber(heaps));
    let mut oracle = Heaps(hint, sequence, meter);
    let moves = match query.moves_wanted() {
        wanted @ 1.. if !query.line => nim_moves(question, 0, wanted)?,
        _ => None,
    };
    let Some(moves) = moves else {
        return answer_with(question, &mut oracle, Some(nimber));
    };
    let bare = Question {
        query: Query::new(),
        ..*question
    };
    let mut solution = answer_with(&bare, &mut oracle, None)?;
    solution.nimber = query.nimber.then_some(nimber);
    solution.winning_moves = [moves.clone(), moves];
    Ok(solution)
}

fn nim_sum(heaps: &[u64]) -> u64 {
    heaps.iter().fold(0, |sum, size| sum ^ size)
}

/// Each heap and amount whose taking leaves the nimber `target`. The heaps hold `objects` in all.
fn takes_to(heaps: &[u64], objects: u64, target: u64) -> Vec<(usize, u64)> {
    let change = nim_sum(heaps) ^ target;
    let lowered = (heaps.iter().enumerate()).filter(|&(_, &size)| size ^ change < size);
    let mut takes = Vec::from_iter(lowered.map(|(heap, size)| (heap, size - (size ^ change))));
    if objects <= FEW_LABELS {
        // The order in which a search would have tried them.
        takes.sort_by_key(|&(_, taken)| (objects - taken).min(REPLIES_COUNTED as u64));
    }
    takes
}

/// Up to `wanted` moves that leave the nimber `target`, by Bouton's rule. It is `None` if the game
/// is not Nim, or if trying every move is as good.
pub(crate) fn nim_moves<R: Ruleset>(
    question: &Question<'_, R>,
    target: u64,
    wanted: usize,
) -> Result<Option<Vec<R::Move>>, Limit> {
    let (game, position, meter) = (question.game, question.position, question.meter);
    let hints = game.hints();
    let Some(hint) = hints.heap_game().filter(|hint| hint.amounts().is_none()) else {
        return Ok(None);
    };
    let heaps = hint.heaps(position);
    let objects = (heaps.iter()).fold(0u64, |sum, &size| sum.saturating_add(size));
    let mut takes = takes_to(heaps, objects, target);
    takes.truncate(wanted);
    // Each label is checked by playing it.
    let is_right = |label: &R::Move| {
        let next = game.apply(position, Player::Left, label);
        meter.tick(1 + heaps.len() / 8).is_ok()
            && next.is_some_and(|next| nim_sum(hint.heaps(&next)) == target)
    };
    let mut found = Vec::new();
    if let Some(labels) = hints.heap_labels() {
        let named = takes.iter().map(|&(heap, taken)| labels.label(heap, taken));
        found.extend(named.take_while(is_right));
    } else if objects <= FEW_LABELS {
        return Ok(None);
    } else {
        // Look where listing by heap and then by amount would put them.
        let (mut labels, mut passed) = (game.moves(position, Player::Left), 0);
        let (mut counted, mut before) = (0, 0u128);
        for &(heap, taken) in &takes {
            before += heaps[counted..heap]
                .iter()
                .map(|&size| u128::from(size))
                .sum::<u128>();
            let place = before + u128::from(taken - 1);
            if place > FURTHEST_LABEL {
                return Err(Limit::Size);
            }
            found.extend(labels.nth((place - passed) as usize).filter(is_right));
            meter.status()?;
            (counted, passed) = (heap, place + 1);
        }
    }
    if found.len() < takes.len() {
        let labels = game.moves(position, Player::Left);
        let right = labels
            .take_while(|_| meter.status().is_ok())
            .filter(is_right);
        found = right.take(takes.len()).collect();
    }
    meter.status().map(|()| Some(found))
}
