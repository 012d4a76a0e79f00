//! Classical Nim and subtraction games, one heap at a time.

use qcg_core::{Limit, Meter, Nimber, Player, Ruleset, hints::HeapGame};

use super::answer_with;
use crate::{
    Query, Solution,
    mex::Mex,
    oracle::{Halt, Oracle},
    solver::Question,
};

const NAME: &str = "heaps";
/// With more labels than this, Nim's winning moves are worked out and not tried.
const FEW_LABELS: u64 = 4096;
/// A ruleset can only list its labels, so naming one costs its place in the list.
const FURTHEST_LABEL: u128 = 1 << 25;
/// The most heap sizes to tabulate in search of a period.
const LONGEST_TABLE: usize = 1 << 28;

/// The nimber of every heap up to some size.
struct Sequence {
    /// Empty for Nim.
    table: Vec<u32>,
    /// The table repeats its last so many entries for ever, if it is too short.
    period: usize,
}

impl Sequence {
    fn new(amounts: Option<&[u64]>, largest: u64, meter: &Meter) -> Result<Sequence, Limit> {
        let mut table = Vec::new();
        let Some(amounts) = amounts else {
            return Ok(Sequence { table, period: 0 });
        };
        let amounts = &amounts[..amounts.partition_point(|&amount| amount <= largest)];
        let window = amounts.last().copied().unwrap_or(1);
        if window > LONGEST_TABLE as u64 {
            return Err(Limit::Size);
        }
        let (mut mex, mut next_look) = (Mex::default(), 2 * window as usize + 16);
        while table.len() as u64 <= largest {
            if table.len() == next_look {
                if let Some(period) = period(&table, window as usize, meter)? {
                    return Ok(Sequence { table, period });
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
        Ok(Sequence { table, period: 0 })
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

struct Heaps<'a, P>(&'a dyn HeapGame<P>, Sequence, &'a Meter);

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
) -> Result<Solution<R::Move>, Halt> {
    let (query, meter, heaps) = (
        question.query,
        question.meter,
        hint.heaps(question.position),
    );
    let largest = heaps.iter().copied().max().unwrap_or(0);
    let sequence = Sequence::new(hint.amounts(), largest, meter)?;
    let nimber = Nimber::new(sequence.nimber(heaps));
    let mut oracle = Heaps(hint, sequence, meter);
    let objects = heaps
        .iter()
        .fold(0u64, |sum, &size| sum.saturating_add(size));
    let by_formula = hint.amounts().is_none() && objects > FEW_LABELS;
    if query.line || !by_formula {
        return answer_with(question, &mut oracle, Some(nimber));
    }
    let bare = Question {
        query: Query::new(),
        ..*question
    };
    let mut solution = answer_with(&bare, &mut oracle, None)?;
    solution.nimber = query.nimber.then_some(nimber);
    if query.winning_move || query.all_moves {
        let moves = nim_moves(question, hint, nimber.get())?;
        solution.winning_moves = [moves.clone(), moves];
    }
    Ok(solution)
}

/// Bouton's winning moves. Their labels are looked for where listing by heap and then by amount
/// would put them, and each is checked by playing it.
fn nim_moves<R: Ruleset>(
    question: &Question<'_, R>,
    hint: &dyn HeapGame<R::Position>,
    nimber: u64,
) -> Result<Vec<R::Move>, Limit> {
    let (game, position, meter) = (question.game, question.position, question.meter);
    let heaps = hint.heaps(position);
    let (mut places, mut before) = (Vec::new(), 0u128);
    for &size in heaps {
        if size ^ nimber < size {
            places.push(before + u128::from(size - (size ^ nimber) - 1));
        }
        before += u128::from(size);
    }
    places.truncate(if question.query.all_moves {
        usize::MAX
    } else {
        1
    });
    if places.last().is_some_and(|&last| last > FURTHEST_LABEL) {
        return Err(Limit::Size);
    }
    let wins = |label: &R::Move| {
        let next = game.apply(position, Player::Left, label);
        let sum = |next| hint.heaps(&next).iter().fold(0, |sum, size| sum ^ size);
        meter.tick(1 + heaps.len() / 8).is_ok() && next.map(sum) == Some(0)
    };
    let (mut labels, mut passed) = (game.moves(position, Player::Left), 0);
    let mut found = Vec::new();
    for &place in &places {
        found.extend(labels.nth((place - passed) as usize).filter(wins));
        meter.status()?;
        passed = place + 1;
    }
    if found.len() < places.len() {
        let labels = game.moves(position, Player::Left);
        let winning = labels.take_while(|_| meter.status().is_ok()).filter(wins);
        found = winning.take(places.len()).collect();
    }
    meter.status().map(|()| found)
}
