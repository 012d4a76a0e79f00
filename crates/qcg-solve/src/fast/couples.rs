//! Nimbers from outcomes: the nimber of G is the one k for which G plus a Nim heap of k is lost.
//!
//! A search for an outcome stops at the first winning move, so where nimbers are small this visits
//! a small part of the game. The method is Lemoine and Viennot's, "Nimbers are inevitable".

use qcg_core::Meter;

use super::{
    laws::{Context, Laws},
    search::Core,
};
use crate::oracle::{Halt, Mode};

/// The search that `make` gives for `mode`, except that nimbers are found from outcomes.
pub(super) fn by_outcomes<'a>(
    laws: Laws,
    mode: Mode,
    make: impl FnOnce(Laws, Mode) -> Box<dyn Core + 'a>,
) -> Box<dyn Core + 'a> {
    match mode {
        Mode::Nimber => Box::new(Couples(make(laws.with_heap(), Mode::Normal))),
        _ => make(laws, mode),
    }
}

/// Wraps a search for outcomes whose laws have [a heap](super::laws::Laws::with_heap).
struct Couples<'a>(Box<dyn Core + 'a>);

impl Core for Couples<'_> {
    fn value(
        &mut self,
        realizations: &[u64],
        context: Context,
        quota: u64,
        meter: &Meter,
    ) -> Result<Option<u32>, Halt> {
        let mut heap = 0;
        loop {
            match self
                .0
                .value(realizations, context.with_heap(heap.into()), quota, meter)?
            {
                Some(0) => return Ok(Some(heap)),
                Some(_) => heap += 1,
                None => return Ok(None),
            }
        }
    }
}
