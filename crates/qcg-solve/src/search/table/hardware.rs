//! Huge pages, which hide the cost of random access to a large table.
#![allow(unsafe_code)]

use std::{mem::MaybeUninit, sync::atomic::AtomicU64};

use qcg_core::Limit;
pub(super) use qcg_core::prefetch;

use super::room::{Renewal, SHARED_WORDS};

/// `len` zero words, which the system need not supply until they are used.
pub(crate) fn untouched(len: usize) -> Box<[AtomicU64]> {
    const { assert!(size_of::<u64>() == size_of::<AtomicU64>()) };
    if align_of::<u64>() != align_of::<AtomicU64>() {
        return (0..len).map(|_| AtomicU64::new(0)).collect();
    }
    // SAFETY: the two types have the same size, alignment and valid values.
    unsafe { Box::from_raw(Box::into_raw(vec![0u64; len].into_boxed_slice()) as *mut [AtomicU64]) }
}

/// `len` zero words, on huge pages where the system offers them.
pub(super) fn zeroed(len: usize, renewal: Renewal<'_>) -> Result<Vec<AtomicU64>, Limit> {
    let meter = renewal.meter;
    meter.reserve(len * 8)?;
    let mut words: Vec<AtomicU64> = Vec::new();
    words
        .try_reserve_exact(len)
        .map_err(|_| meter.stop(Limit::Memory))?;
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = words.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(HUGE_PAGE);
        let bytes = (len * 8).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        if bytes > 0 {
            // SAFETY: the range lies inside the allocation, and this advice leaves its contents
            // alone. If it is refused, ordinary pages are used.
            unsafe { libc::madvise(start.add(skipped).cast(), bytes, libc::MADV_HUGEPAGE) };
        }
    }
    let parts = words.spare_capacity_mut()[..len].chunks_mut(SHARED_WORDS);
    renewal.share_out(parts, len, |part, _| {
        part.fill_with(|| MaybeUninit::new(AtomicU64::new(0)));
        Ok(())
    })?;
    // SAFETY: every part has been filled, since this thread goes on until none is left.
    unsafe { words.set_len(len) };
    Ok(words)
}
