//! Ground states by trying every state.
//!
//! The energies of all settings of the low spins sit in one table. The high spins run through a
//! Gray code, so each step adds one row to that table, which vectorises.

use qcg_core::Meter;

use super::whole::{WholeModel, sign};
use crate::{Error, moments::Counts};

const LOW_SPINS: usize = 8;

type Visitor<'a> = &'a mut dyn FnMut(u64) -> Result<(), Error>;

struct Tables {
    low: usize,
    /// The energy of each setting of the low spins while every high spin is −1.
    energies: Vec<i64>,
    /// For each free high spin, what flipping it to +1 adds, apart from couplings among high spins.
    rows: Vec<Vec<i64>>,
    /// For each free high spin, the other high spins and twice the coupling to each.
    among: Vec<Vec<(usize, i64)>>,
}

impl Tables {
    /// Only the first `free` spins vary.
    fn new(whole: &WholeModel<'_>, free: usize) -> Tables {
        let low = free.min(LOW_SPINS);
        // What raising `spin` adds for each setting of the first `bits` spins, the rest being −1.
        // Couplings to spins from `ignored` up are left out.
        let raising = |spin: usize, bits: usize, ignored: usize| {
            let (mut base, mut steps) = (2 * whole.field(spin), [0; LOW_SPINS]);
            for (next, coupling) in whole.neighbours(spin).filter(|each| each.0 < ignored) {
                base -= 2 * coupling;
                if next < bits {
                    steps[next] = 4 * coupling;
                }
            }
            let mut row = Vec::with_capacity(1 << bits);
            row.push(base);
            for step in &steps[..bits] {
                let filled = row.len();
                row.extend_from_within(..);
                row[filled..].iter_mut().for_each(|each| *each += step);
            }
            row
        };
        let mut energies = vec![0];
        for spin in 0..low {
            let mut raised = raising(spin, spin, usize::MAX);
            (raised.iter_mut().zip(&energies)).for_each(|(each, base)| *each += base);
            energies.append(&mut raised);
        }
        let high = |spin| whole.neighbours(spin).filter(|each| each.0 >= low);
        Tables {
            low,
            energies,
            rows: (low..free).map(|spin| raising(spin, low, low)).collect(),
            among: (low..free)
                .map(|spin| high(spin).map(|(next, j)| (next, 2 * j)).collect())
                .collect(),
        }
    }
}

/// Returns the least energy, and shows `visit` each state of energy `wanted`.
fn scan(tables: &Tables, wanted: i64, meter: &Meter, visit: Visitor) -> Result<i64, Error> {
    qcg_core::vectorised!(scan_states(tables, wanted, meter, visit))
}

#[inline(always)]
fn scan_states(tables: &Tables, wanted: i64, meter: &Meter, visit: Visitor) -> Result<i64, Error> {
    let mut energies = tables.energies.clone();
    let (mut high, mut least) = (0u64, i64::MAX);
    let mut least_here = energies.iter().copied().fold(i64::MAX, i64::min);
    for step in 1u64.. {
        least = least.min(least_here);
        if least_here == wanted {
            for (low, _) in energies.iter().enumerate().filter(|each| *each.1 == wanted) {
                visit(high | low as u64)?;
            }
        }
        let flipped = step.trailing_zeros() as usize;
        let Some(row) = tables.rows.get(flipped) else {
            break;
        };
        meter.tick(1)?;
        let among = tables.among[flipped].iter();
        let shift: i64 = among.map(|&(next, j)| j * sign(high, next)).sum();
        high ^= 1 << (tables.low + flipped);
        // All ones to negate the change, when the spin falls.
        let falls = sign(high, tables.low + flipped) >> 1;
        least_here = i64::MAX;
        for (energy, change) in energies.iter_mut().zip(row) {
            *energy = energy.wrapping_add((change.wrapping_add(shift) ^ falls).wrapping_sub(falls));
            least_here = least_here.min(*energy);
        }
    }
    Ok(least)
}

/// Shows `visit` each ground state, as bits, of a model with at least one spin.
pub(super) fn visit(
    whole: &WholeModel<'_>,
    meter: &Meter,
    visit: Visitor<'_>,
) -> Result<(), Error> {
    let (spins, even) = (whole.model.spins(), whole.model.is_even());
    let tables = Tables::new(whole, spins - usize::from(even));
    let least = scan(&tables, i64::MAX, meter, &mut |_| Ok(()))?;
    scan(&tables, least, meter, &mut |state| {
        if even {
            visit(state ^ ((1 << spins) - 1))?;
        }
        visit(state)
    })?;
    Ok(())
}

pub(super) fn counts(whole: &WholeModel<'_>, meter: &Meter) -> Result<Counts, Error> {
    let spins = whole.model.spins();
    let mut counts = Counts::zero(spins, meter)?;
    let mut pairs = vec![0i64; spins * spins];
    visit(whole, meter, &mut |state| {
        counts.total += 1;
        for u in 0..spins {
            counts.singles[u] += i128::from(sign(state, u));
            let agree = if sign(state, u) > 0 { state } else { !state };
            for (v, pair) in pairs[u * spins..][..=u].iter_mut().enumerate() {
                *pair += sign(agree, v);
            }
        }
        Ok(meter.tick(spins)?)
    })?;
    for u in 0..spins {
        (0..=u).for_each(|v| counts.set_pair(u, v, pairs[u * spins + v].into()));
    }
    Ok(counts)
}
