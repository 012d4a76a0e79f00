//! Minimax of every state, a layer at a time from the end of the game.
//!
//! A cell holds what a state is worth to its mover. A layer needs only the one below it, so two are
//! held at once.

use std::{ops::Neg, sync::Mutex};

use qcg_core::Meter;

use super::{
    endings::{Ending, Endings, lock},
    plan::{Address, Claim, Plan, Stage, members, unchanged},
};
use crate::{Error, parallel};

/// With fewer states in a layer, starting threads costs more than it saves.
const THREADED_STATES: usize = 1 << 18;
/// Runs of 3³ neighbouring cells are worth vector instructions.
const RUN_DIGITS: usize = 3;
/// Otherwise the places of 3⁵ cells at a time come from a table.
const TABLE_DIGITS: usize = 5;

/// A score, or its rank among the scores with the same sign.
pub(super) trait Cell:
    Copy + Default + PartialOrd + Neg<Output = Self> + Send + Sync
{
    /// Below every score.
    const LEAST: Self;

    /// Writes it in little-endian order.
    fn store(self, bytes: &mut [u8]);
}

impl Cell for i16 {
    const LEAST: i16 = -i16::MAX;

    #[inline]
    fn store(self, bytes: &mut [u8]) {
        bytes.copy_from_slice(&self.to_le_bytes());
    }
}

impl Cell for f64 {
    const LEAST: f64 = f64::NEG_INFINITY;

    #[inline]
    fn store(self, bytes: &mut [u8]) {
        bytes.copy_from_slice(&self.to_le_bytes());
    }
}

pub(super) struct Pass<'a, T> {
    pub(super) plan: &'a Plan,
    pub(super) endings: &'a Endings<'a>,
    /// What an ending is worth to red.
    pub(super) worth: &'a (dyn Fn(&Ending) -> T + Sync),
    pub(super) threads: usize,
    pub(super) meter: &'a Meter,
}

/// Is shown each finished layer, with the numbers of its stage and of its uncoloured edges.
type Keeper<'a, T> = &'a mut dyn FnMut(usize, usize, &[T]);

/// A stage that waits for the stage after one of its claims. It has, for each layer in which the
/// mover may claim, the worth of the best claim so far.
type Waiting<'a, T> = (&'a Stage, &'a Claim, &'a mut [Vec<T>]);

impl<T: Cell> Pass<'_, T> {
    /// What the start is worth to red.
    pub(super) fn run(&self, keep: Keeper<'_, T>) -> Result<T, Error> {
        let plan = self.plan;
        let mut room = plan.widest().map(|size| vec![T::default(); size as usize]);
        self.stage(0, None, &mut room, keep)?;
        let top = plan.open.len();
        Ok(match plan.mover(&plan.stages[0], top) {
            0 => room[top % 2][0],
            _ => -room[top % 2][0],
        })
    }

    fn stage(
        &self,
        number: usize,
        mut waiting: Option<Waiting<'_, T>>,
        room: &mut [Vec<T>; 2],
        keep: Keeper<'_, T>,
    ) -> Result<(), Error> {
        let (plan, stage) = (self.plan, &self.plan.stages[number]);
        let size = |layer| plan.layer_size(stage, layer) as usize;
        let unheard = |layer| match plan.may_claim(stage, layer) {
            true => vec![T::LEAST; size(layer)],
            false => Vec::new(),
        };
        let mut claims = Vec::from_iter((0..=plan.open.len()).map(unheard));
        for claim in &stage.next {
            self.stage(claim.stage, Some((stage, claim, &mut claims)), room, keep)?;
        }
        for (layer, claims) in claims.into_iter().enumerate() {
            let [even, odd] = &mut *room;
            let (cells, below) = if layer % 2 == 0 {
                (even, odd)
            } else {
                (odd, even)
            };
            let cells = &mut cells[..size(layer)];
            match stage.claims {
                [Some(red), Some(blue)] if layer == 0 => self.end(stage, [red, blue], cells)?,
                _ => self.colour(stage, layer, &claims, below, cells)?,
            }
            keep(number, layer, cells);
            if let Some((earlier, claim, best)) = &mut waiting
                && plan.mover(earlier, layer) == claim.seat
            {
                self.blocks(earlier, layer, &mut best[layer], &|_, set, block| {
                    for &(_, symmetry) in &claim.ways {
                        let from = plan.address(stage, set, &plan.symmetries[symmetry].edges);
                        improve(plan, block, set, cells, &from, 0);
                    }
                })?;
            }
        }
        Ok(())
    }

    fn end(&self, stage: &Stage, claims: [usize; 2], cells: &mut [T]) -> Result<(), Error> {
        let (cells, red_moves) = (Mutex::new(cells), self.plan.mover(stage, 0) == 0);
        let worth = self.worth;
        self.endings.visit(claims, self.meter, &|endings| {
            let worths = Vec::from_iter(endings.iter().map(worth));
            let mut cells = lock(&cells);
            for (ending, worth) in endings.iter().zip(worths) {
                cells[ending.index] = if red_moves { worth } else { -worth };
            }
        })
    }

    /// Fills a layer from the best `claims`, if the mover has any, and from the layer `below`.
    fn colour(
        &self,
        stage: &Stage,
        layer: usize,
        claims: &[T],
        below: &[T],
        cells: &mut [T],
    ) -> Result<(), Error> {
        let (plan, must_claim) = (self.plan, !claims.is_empty() && layer < 2);
        self.blocks(stage, layer, cells, &|first, set, block| {
            match claims.get(first..first + block.len()) {
                Some(claims) => block.copy_from_slice(claims),
                None => block.fill(T::LEAST),
            }
            for edge in members(set).filter(|_| !must_claim) {
                let from = plan.address(stage, set ^ 1 << edge, &unchanged());
                improve(plan, block, set, below, &from, from.strides[edge]);
            }
        })
    }

    /// Calls `work` on each block of a layer, with its first cell's place and its uncoloured edges.
    fn blocks(
        &self,
        stage: &Stage,
        layer: usize,
        cells: &mut [T],
        work: &(dyn Fn(usize, u32, &mut [T]) + Sync),
    ) -> Result<(), Error> {
        let (sets, size) = (&stage.layout.layers[layer], self.plan.block_size(layer));
        let threads = self.threads.min(1 + cells.len() / THREADED_STATES);
        let blocks = Vec::from_iter(cells.chunks_mut(size as usize).map(Mutex::new));
        let each = |block: usize, meter: &Meter| {
            meter.count_state()?;
            work(
                block * size as usize,
                sets[block],
                &mut lock(&blocks[block]),
            );
            Ok(meter.tick(size as usize / 16)?)
        };
        parallel::map(sets.len(), threads, self.meter, each).map(drop)
    }
}

/// Lets each state of the block of `set` move to its counterpart at `from` in `after`, and to
/// the cells one and two `step`s further on.
fn improve<T: Cell>(
    plan: &Plan,
    block: &mut [T],
    set: u32,
    after: &[T],
    from: &Address,
    step: usize,
) {
    let coloured = members(!set & ((1 << plan.open.len()) - 1));
    let strides = Vec::from_iter(coloured.map(|edge| from.strides[edge]));
    let after = &after[from.first..];
    let options = [0, 1, 2].map(|colour| &after[colour * step..][..after.len() - 2 * step]);
    let in_order = |&(digit, &stride): &(u32, &usize)| stride == 3usize.pow(digit);
    let run = (0..).zip(&strides).take_while(in_order).count();
    // Whether `after` is this block with one more digit, whose step is a run.
    let interleaved = step == 3usize.pow(run as u32)
        && (run as u32 + 1..)
            .zip(&strides[run..])
            .all(|it| in_order(&it));
    match run {
        RUN_DIGITS.. => {
            qcg_core::vectorised!(narrow improve_runs(block, options, &offsets(&strides[run..])))
        }
        0 if interleaved => qcg_core::vectorised!(narrow improve_interleaved::<T, 1>(block, after)),
        1 if interleaved => qcg_core::vectorised!(narrow improve_interleaved::<T, 3>(block, after)),
        2 if interleaved => qcg_core::vectorised!(narrow improve_interleaved::<T, 9>(block, after)),
        _ => {
            let (low, high) = strides.split_at(strides.len().min(TABLE_DIGITS));
            improve_scattered(block, options, &offsets(low), &offsets(high));
        }
    }
}

/// The sum of the `strides` times the digits of each number in base 3.
fn offsets(strides: &[usize]) -> Vec<usize> {
    let mut offsets = Vec::with_capacity(3usize.pow(strides.len() as u32));
    offsets.push(0);
    for stride in strides {
        let known = offsets.len();
        for digit in [1, 2] {
            offsets.extend_from_within(..known);
            (offsets[digit * known..].iter_mut()).for_each(|it| *it += digit * stride);
        }
    }
    offsets
}

#[inline(always)]
fn best<T: Cell>(so_far: T, a: T, b: T, c: T) -> T {
    let least = if a < b { a } else { b };
    let worth = -if least < c { least } else { c };
    if worth > so_far { worth } else { so_far }
}

#[inline(always)]
fn improve_runs<T: Cell>(block: &mut [T], options: [&[T]; 3], starts: &[usize]) {
    let (run, [a, b, c]) = (block.len() / starts.len(), options);
    for (cells, &start) in block.chunks_exact_mut(run).zip(starts) {
        let (a, b, c) = (&a[start..][..run], &b[start..][..run], &c[start..][..run]);
        for (((cell, &a), &b), &c) in cells.iter_mut().zip(a).zip(b).zip(c) {
            *cell = best(*cell, a, b, c);
        }
    }
}

#[inline(always)]
fn improve_interleaved<T: Cell, const RUN: usize>(block: &mut [T], after: &[T]) {
    let cells = block.as_chunks_mut::<RUN>().0;
    let options = &after.as_chunks::<RUN>().0.as_chunks::<3>().0[..cells.len()];
    for run in 0..cells.len() {
        let (mut own, [a, b, c]) = (cells[run], options[run]);
        for place in 0..RUN {
            own[place] = best(own[place], a[place], b[place], c[place]);
        }
        cells[run] = own;
    }
}

fn improve_scattered<T: Cell>(block: &mut [T], options: [&[T]; 3], low: &[usize], high: &[usize]) {
    let [a, b, c] = options;
    let (b, c) = (&b[..a.len()], &c[..a.len()]);
    for (cells, &start) in block.chunks_exact_mut(low.len()).zip(high) {
        for (cell, &offset) in cells.iter_mut().zip(low) {
            let place = start + offset;
            *cell = best(*cell, a[place], b[place], c[place]);
        }
    }
}
