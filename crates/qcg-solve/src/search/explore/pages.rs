//! An endless array of words, all 0 at first, that threads share without a lock.

use std::sync::{OnceLock, atomic::AtomicU64};

use crate::search::table::hardware::untouched;

const FIRST: u64 = 128;

/// Each page is twice as long as the one before, and is made when it is first needed.
#[derive(Default)]
pub(super) struct Pages([OnceLock<Box<[AtomicU64]>>; 32]);

impl Pages {
    /// The words from `place` to the end of its page.
    #[inline]
    pub(super) fn from(&self, place: u64) -> &[AtomicU64] {
        let page = (place / FIRST + 1).ilog2();
        let words = self.0[page as usize].get_or_init(|| untouched((FIRST << page) as usize));
        &words[(place + FIRST - (FIRST << page)) as usize..]
    }
}
