//! The kernel of [`portable`](super::portable) in AVX-512, which the compiler does not find itself.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{LANES, MAX_SIDE, Steps};

/// For each column: itself lowered, and all the lowered columns from it on.
#[derive(Clone, Debug)]
pub(super) struct Scratch([[__m512i; 2]; MAX_SIDE]);

impl Default for Scratch {
    fn default() -> Self {
        // SAFETY: every pattern of bits is a vector.
        unsafe { std::mem::zeroed() }
    }
}

/// Appends the key of every child, and returns true, if this processor has the instructions.
#[inline]
pub(super) fn children(steps: &Steps, scratch: &mut Scratch, keys: &mut Vec<u64>) -> bool {
    let available = is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("gfni")
        && is_x86_feature_detected!("popcnt");
    if available {
        // SAFETY: these features were just detected, and the first implies the others in use.
        unsafe { staircase_avx512(steps, scratch, keys) }
    }
    available
}

/// [`canonical`](super::canonical) in each lane. `spare` is 64 less the length of an outline.
#[inline]
#[target_feature(enable = "avx512bw,gfni,popcnt")]
fn canonical(outlines: __m512i, spare: __m512i) -> __m512i {
    let bits_reversed = _mm512_set1_epi64(0x8040_2010_0804_0201_u64 as i64);
    let bytes_reversed = _mm_set_epi64x(0x0809_0a0b_0c0d_0e0f, 0x0001_0203_0405_0607);
    let inverted = _mm512_gf2p8affine_epi64_epi8::<0xff>(outlines, bits_reversed);
    let mirrored = _mm512_shuffle_epi8(inverted, _mm512_broadcast_i32x4(bytes_reversed));
    _mm512_min_epu64(outlines, _mm512_srlv_epi64(mirrored, spare))
}

#[target_feature(enable = "avx512bw,gfni,popcnt")]
fn staircase_avx512(steps: &Steps, Scratch(lowered): &mut Scratch, keys: &mut Vec<u64>) {
    let Steps {
        side,
        ref bits,
        columns,
        second,
        barred,
        ..
    } = *steps;
    let all = |word: i64| _mm512_set1_epi64(word);
    let spare = all(64 - 2 * side as i64);

    let mut end = keys.len();
    keys.resize(end + columns * (second + 1) + LANES, 0);
    for block in (0..=second).step_by(LANES) {
        let down = _mm512_add_epi64(_mm512_set_epi64(8, 7, 6, 5, 4, 3, 2, 1), all(block as i64));
        let mut alone = all(steps.unchanged);
        for x in (0..columns).rev() {
            let column = _mm512_max_epi64(
                _mm512_srlv_epi64(all(bits[x]), down),
                all(1 << (side - 1 - x)),
            );
            alone = _mm512_or_si512(alone, column);
            lowered[x] = [column, alone];
        }
        let is_label = _mm512_cmple_epi64_mask(down, all(second as i64));
        let is_none = _mm512_cmpeq_epi64_mask(down, all(second as i64 + 1));
        let down_alone = _mm512_cmple_epi64_mask(down, all(second as i64 - barred as i64));
        let mut append = |wanted: __mmask8, joined: __m512i| {
            let packed = _mm512_maskz_compress_epi64(wanted, canonical(joined, spare));
            // SAFETY: both types are 64 bytes, and every pattern of bits is valid for each.
            let packed: [u64; LANES] = unsafe { std::mem::transmute(packed) };
            keys[end..end + LANES].copy_from_slice(&packed);
            end += wanted.count_ones() as usize;
        };
        let mut remaining = steps.outline as i64;
        for across in 1..columns {
            let (count, reached) = (all(across as i64), columns - across);
            let mut joined = lowered[reached][1];
            for ([column, _], &bit) in lowered[..reached].iter().zip(&bits[across..]) {
                joined = _mm512_or_si512(
                    joined,
                    _mm512_max_epi64(_mm512_sllv_epi64(all(bit), count), *column),
                );
            }
            remaining ^= bits[across - 1];
            let shifted_alone = all(remaining << across | ((1 << across) - 1));
            let across_alone = if across + barred < columns { !0 } else { 0 };
            let repeats = _mm512_mask_cmpeq_epi64_mask(across_alone, joined, shifted_alone)
                | _mm512_mask_cmpeq_epi64_mask(down_alone, joined, alone);
            append(is_label & !repeats | across_alone & is_none, joined);
        }
        append(down_alone, alone);
    }
    keys.truncate(end);
}
