//! A model scaled to whole numbers, so that ties are exact in any order of addition.

use crate::Model;

/// The most that the sizes of all strengths add up to. Four times this fits an `i64`.
const ROOM: f64 = (1u64 << 60) as f64;
const MOST_DECIMALS: i32 = 12;

pub(super) struct WholeModel<'m> {
    pub(super) model: &'m Model,
    /// Applied in turn, because for tiny strengths their product is past the range of a float.
    scales: [f64; 2],
}

impl<'m> WholeModel<'m> {
    pub(super) fn new(model: &'m Model) -> Self {
        let couplings = model.couplings().iter().map(|each| each.2);
        let strengths = couplings.chain(model.fields().iter().copied());
        let sum: f64 = strengths.clone().map(f64::abs).sum();
        let suits = |&scale: &f64| {
            let is_whole = |value: f64| (value * scale).round() / scale == value;
            sum * scale <= ROOM && strengths.clone().all(is_whole)
        };
        let mut decimal = (0..=MOST_DECIMALS).map(|places| 10u64.pow(places as u32) as f64);
        let scales = decimal.find(suits).map(|scale| [scale, 1.0]);
        let scales = scales.unwrap_or_else(|| {
            let power = (ROOM.log2() - sum.log2()).floor() as i32;
            [power / 2, power - power / 2].map(|half| 2f64.powi(half))
        });
        WholeModel { model, scales }
    }

    fn whole(&self, value: f64) -> i64 {
        (value * self.scales[0] * self.scales[1]).round() as i64
    }

    pub(super) fn field(&self, spin: usize) -> i64 {
        self.whole(self.model.fields()[spin])
    }

    pub(super) fn neighbours(&self, spin: usize) -> impl Iterator<Item = (usize, i64)> {
        let neighbours = self.model.neighbours(spin).iter();
        neighbours.map(|&(next, coupling)| (next, self.whole(coupling)))
    }
}

/// The spin that a bit of `state` stands for.
#[inline]
pub(super) fn sign(state: u64, bit: usize) -> i64 {
    (state >> bit & 1) as i64 * 2 - 1
}
