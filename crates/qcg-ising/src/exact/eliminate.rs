//! Ground states of thin models, by eliminating the spins one at a time.
//!
//! The frontier is the spins already taken that have a neighbour still to come. A table gives the
//! least energy so far for each setting of the frontier. Walking back keeps the steps that lie on
//! a ground state, which leaves a layered diagram whose paths are exactly the ground states.

use std::{cmp::Reverse, collections::BTreeSet};

use qcg_core::Meter;

use super::whole::{WholeModel, sign};
use crate::{
    Error, Model,
    moments::Counts,
    samples::{LISTED_BITS, words},
};

const WIDEST: usize = 22;
/// A sum of counts over all spins must fit an `i128`.
const COUNTED_BITS: u32 = 104;
/// The spins that are tried as the first.
const STARTS: usize = 4;

/// An order of elimination, with the number of table entries that it needs.
pub(super) struct Order {
    spins: Vec<usize>,
    cost: u64,
}

impl Order {
    /// A narrow order for a connected model, if a greedy search finds one.
    pub(super) fn find(model: &Model) -> Option<Order> {
        let spins = model.spins();
        let starts = (0..spins).rev().step_by(spins.div_ceil(STARTS)).chain([0]);
        let ways = starts.flat_map(|start| [(start, false), (start, true)]);
        let orders = ways.filter_map(|(start, deep)| Order::greedy(model, start, deep));
        orders.min_by_key(Order::cost)
    }

    /// Always takes the spin that leaves the smallest frontier. Ties go to the newest candidate if
    /// `deep`, which suits trees, and otherwise to the oldest, which suits strips and tubes.
    fn greedy(model: &Model, start: usize, deep: bool) -> Option<Order> {
        let count = model.spins();
        let around = |spin| model.neighbours(spin).iter().map(|each| each.0);
        let mut waiting: Vec<usize> = (0..count).map(|spin| around(spin).len()).collect();
        let (mut taken, mut closes) = (vec![false; count], vec![0isize; count]);
        let mut age: Vec<Option<isize>> = vec![None; count];
        // The growth of the frontier, the neighbours taken, the age and the spin.
        let mut ranks = vec![(0, Reverse(0), 0, start); count];
        let mut candidates = BTreeSet::from([ranks[start]]);
        let (mut spins, mut cost, mut width) = (Vec::new(), 0, 0isize);
        while let Some((.., spin)) = candidates.pop_first() {
            taken[spin] = true;
            spins.push(spin);
            width += isize::from(waiting[spin] > 0) - closes[spin];
            if width > WIDEST as isize {
                return None;
            }
            cost += 1 << width;
            around(spin).for_each(|next| waiting[next] -= 1);
            let mut changed: Vec<usize> = around(spin).filter(|&next| !taken[next]).collect();
            for done in around(spin).chain([spin]) {
                if taken[done] && waiting[done] == 1 {
                    let last = around(done).find(|&next| !taken[next])?;
                    closes[last] += 1;
                    changed.push(last);
                }
            }
            for next in changed {
                let now = spins.len() as isize;
                let age = *age[next].get_or_insert(if deep { -now } else { now });
                let growth = isize::from(waiting[next] > 0) - closes[next];
                let met = Reverse(around(next).len() - waiting[next]);
                candidates.remove(&ranks[next]);
                ranks[next] = (growth, met, age, next);
                candidates.insert(ranks[next]);
            }
        }
        Some(Order { spins, cost })
    }

    pub(super) fn cost(&self) -> u64 {
        self.cost
    }
}

/// Taking one spin. A setting has a bit for each spin of the frontier, and the new spin's on top.
struct Step {
    width: usize,
    field: i64,
    /// Places in the frontier, with their couplings to the new spin.
    couplings: Vec<(usize, i64)>,
    /// The places that leave the frontier, from the highest.
    dropped: Vec<usize>,
}

impl Step {
    fn all(whole: &WholeModel<'_>, order: &Order) -> Vec<Step> {
        let degree = |spin| whole.model.neighbours(spin).len();
        let mut waiting: Vec<usize> = (0..order.spins.len()).map(degree).collect();
        let mut frontier: Vec<usize> = Vec::new();
        let step = |&spin: &usize| {
            let (width, mut couplings) = (frontier.len(), Vec::new());
            for (next, coupling) in whole.neighbours(spin) {
                waiting[next] -= 1;
                let place = frontier.iter().position(|&each| each == next);
                couplings.extend(place.map(|place| (place, coupling)));
            }
            frontier.push(spin);
            let places = (0..=width).rev();
            let dropped = places.filter(|&at| waiting[frontier[at]] == 0).collect();
            frontier.retain(|&each| waiting[each] > 0);
            Step {
                width,
                field: whole.field(spin),
                couplings,
                dropped,
            }
        };
        order.spins.iter().map(step).collect()
    }

    /// For the new spin at −1 and at +1: the next setting of the frontier, and the energy added.
    #[inline]
    fn after(&self, before: usize) -> [(usize, i64); 2] {
        let couplings = self.couplings.iter();
        let pull = couplings.map(|&(at, coupling)| coupling * sign(before as u64, at));
        let pull = self.field + pull.sum::<i64>();
        let drop = |bits: usize, &at: &usize| (bits >> (at + 1) << at) | bits & ((1 << at) - 1);
        let next = |bits| self.dropped.iter().fold(bits, drop);
        [
            (next(before), -pull),
            (next(before | 1 << self.width), pull),
        ]
    }
}

/// Joins a node of one layer to a node of the next.
struct Link {
    from: u32,
    to: u32,
    up: bool,
}

impl Link {
    fn signed(&self, count: i128) -> i128 {
        if self.up { count } else { -count }
    }
}

struct Layer {
    spin: usize,
    /// In the order of `from`.
    links: Vec<Link>,
    /// For each node that the links lead to, the number of paths onward.
    onward: Vec<i128>,
}

pub(super) struct Diagram {
    layers: Vec<Layer>,
    total: i128,
}

impl Diagram {
    pub(super) fn new(whole: &WholeModel<'_>, order: &Order, meter: &Meter) -> Result<Self, Error> {
        meter.reserve(usize::try_from(order.cost * 12).unwrap_or(usize::MAX))?;
        let steps = Step::all(whole, order);
        let mut tables = vec![vec![0i64]];
        for (step, place) in steps.iter().zip(0..) {
            let mut table = vec![i64::MAX; 1 << (step.width + 1 - step.dropped.len())];
            for (before, energy) in tables[place].iter().enumerate() {
                meter.tick(1)?;
                for (next, added) in step.after(before) {
                    table[next] = table[next].min(energy + added);
                }
            }
            tables.push(table);
        }

        // The node of each setting of the frontier that some ground state has.
        let (mut nodes, mut onward) = (vec![Some(0u32)], vec![1i128]);
        let mut layers = Vec::new();
        for (place, step) in steps.iter().enumerate().rev() {
            let (mut earlier, mut paths, mut links) = (Vec::new(), Vec::new(), Vec::new());
            for (before, energy) in tables[place].iter().enumerate() {
                meter.tick(1)?;
                let (from, mut sum) = (paths.len() as u32, 0);
                for ((next, added), up) in step.after(before).into_iter().zip([false, true]) {
                    if let Some(to) = nodes[next]
                        && energy + added == tables[place + 1][next]
                    {
                        links.push(Link { from, to, up });
                        sum += onward[to as usize];
                    }
                }
                if sum > 1 << COUNTED_BITS {
                    return Err(Error::TooManyStates(COUNTED_BITS));
                }
                earlier.push((sum > 0).then_some(from));
                paths.extend((sum > 0).then_some(sum));
            }
            nodes = earlier;
            layers.push(Layer {
                spin: order.spins[place],
                links,
                onward: std::mem::replace(&mut onward, paths),
            });
        }
        layers.reverse();
        let total = onward[0];
        Ok(Diagram { layers, total })
    }

    /// Takes time proportional to the spins times the links.
    pub(super) fn counts(&self, meter: &Meter) -> Result<Counts, Error> {
        let mut counts = Counts::zero(self.layers.len(), meter)?;
        counts.total = self.total;
        // The weights carried over a layer, times its spin if `signed`, and the spin's weighted sum.
        let cross = |layer: &Layer, weights: &[i128], signed: bool| {
            let (mut carried, mut sum) = (vec![0; layer.onward.len()], 0);
            for link in &layer.links {
                let (weight, to) = (weights[link.from as usize], link.to as usize);
                carried[to] += if signed { link.signed(weight) } else { weight };
                sum += link.signed(weight) * layer.onward[to];
            }
            meter.tick(layer.links.len()).map(|()| (carried, sum))
        };
        let mut reaching = vec![1];
        for (place, layer) in self.layers.iter().enumerate() {
            let (mut weights, single) = cross(layer, &reaching, true)?;
            counts.singles[layer.spin] = single;
            counts.set_pair(layer.spin, layer.spin, self.total);
            for later in &self.layers[place + 1..] {
                let pair;
                (weights, pair) = cross(later, &weights, false)?;
                counts.set_pair(layer.spin, later.spin, pair);
            }
            reaching = cross(layer, &reaching, false)?.0;
        }
        Ok(counts)
    }

    /// Shows `visit` each ground state, as bits.
    pub(super) fn visit(
        &self,
        visit: &mut dyn FnMut(&[u64]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if self.total > 1 << LISTED_BITS {
            return Err(Error::TooManyStates(LISTED_BITS));
        }
        let mut row = vec![0; words(self.layers.len())];
        for mut rank in 0..self.total {
            row.fill(0);
            let mut node = 0;
            for layer in &self.layers {
                let mut at = layer.links.partition_point(|link| link.from < node);
                let first = layer.onward[layer.links[at].to as usize];
                if rank >= first {
                    (rank, at) = (rank - first, at + 1);
                }
                row[layer.spin / 64] |= u64::from(layer.links[at].up) << (layer.spin % 64);
                node = layer.links[at].to;
            }
            visit(&row)?;
        }
        Ok(())
    }
}
