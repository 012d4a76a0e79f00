//! The steps of the evolution.
//!
//! A step alternates the diagonal part, which carries the time and is integrated exactly, with
//! kicks of the transverse field. Nothing here fuses a multiplication with an addition, so every
//! instruction set gives the same bits.

use std::f64::consts::PI;

use multiversion::multiversion;
use qcg_core::{Limit, Meter};

use super::wave::{Basis, Block, LANE_BITS, LANES, Wave};
use crate::schedule::{Piece, polynomial};

const KICKS: usize = 6;
const DRIFTS: [f64; 3] = [0.0792036964311957, 0.353172906049774, -0.0420650803577195];
const HALF_WEIGHTS: [f64; 2] = [0.209515106613362, -0.143851773179818];
/// When each kick falls in its step, padded to a vector.
const TIMES: Lanes = {
    let (a, b) = (DRIFTS[0], DRIFTS[0] + DRIFTS[1]);
    let c = b + DRIFTS[2];
    [a, b, c, 1.0 - c, 1.0 - b, 1.0 - a, 0.0, 0.0]
};
const WEIGHTS: Lanes = {
    let [a, b] = HALF_WEIGHTS;
    [a, b, 0.5 - a - b, 0.5 - a - b, b, a, 0.0, 0.0]
};

type Lanes = [f64; LANES];

/// Taylor coefficients in x², of cos x for `first` 0 and of sin x / x for 1.
const fn series(first: usize) -> [f64; 10] {
    let (mut terms, mut place) = ([1.0; 10], 1);
    while place < terms.len() {
        let power = (2 * place + first) as f64;
        terms[place] = -terms[place - 1] / (power * (power - 1.0));
        place += 1;
    }
    terms
}

/// The sine and cosine of a number of whole turns, to 10⁻¹⁴, without a branch.
#[inline(always)]
fn sin_cos(turns: f64) -> (f64, f64) {
    const ROUNDER: f64 = (3u64 << 51) as f64;
    let half = PI * (turns - ((turns + ROUNDER) - ROUNDER));
    let sin = half * polynomial(&const { series(1) }, half * half);
    let cos = polynomial(&const { series(0) }, half * half);
    (2.0 * sin * cos, (cos - sin) * (cos + sin))
}

/// `own + i·tan·other`, where lane `l` meets the other's lane `l ^ MASK`.
#[inline(always)]
fn mix<const MASK: usize>(own: &Block, other: &Block, tan: f64) -> Block {
    let mut mixed = *own;
    for lane in 0..LANES {
        mixed.re[lane] -= tan * other.im[lane ^ MASK];
    }
    for lane in 0..LANES {
        mixed.im[lane] += tan * other.re[lane ^ MASK];
    }
    mixed
}

/// Applies exp(−2πi·turns·E), and then exp(iθ Σ X) as `scale` times the product of 1 + i·tan θ·X.
#[inline(always)]
fn stage(blocks: &mut [Block], basis: &Basis, turns: f64, tan: f64, scale: f64) {
    for (block, energies) in blocks.iter_mut().zip(basis.energies.as_chunks::<LANES>().0) {
        let (mut sin, mut cos) = ([0.0; LANES], [0.0; LANES]);
        for lane in 0..LANES {
            let (s, c) = sin_cos(turns * energies[lane]);
            (sin[lane], cos[lane]) = (s * scale, c * scale);
        }
        let Block { re, im } = *block;
        for lane in 0..LANES {
            block.re[lane] = re[lane] * cos[lane] + im[lane] * sin[lane];
            block.im[lane] = im[lane] * cos[lane] - re[lane] * sin[lane];
        }
    }
    let within = |bit| if bit < basis.bits() { tan } else { 0.0 };
    let (second, third) = (within(1), within(2));
    for block in blocks.iter_mut() {
        let own = mix::<1>(block, block, tan);
        let own = mix::<2>(&own, &own, second);
        *block = mix::<4>(&own, &own, third);
    }
    for half in (LANE_BITS..basis.bits()).map(|bit| 1 << (bit - LANE_BITS)) {
        for pair in 0..blocks.len() / 2 {
            let low = pair + (pair & !(half - 1));
            let (a, b) = (blocks[low], blocks[low + half]);
            (blocks[low], blocks[low + half]) = (mix::<0>(&a, &b, tan), mix::<0>(&b, &a, tan));
        }
    }
    if basis.folded {
        for low in 0..blocks.len().div_ceil(2) {
            let high = blocks.len() - 1 - low;
            let (a, b) = (blocks[low], blocks[high]);
            (blocks[low], blocks[high]) = (mix::<7>(&a, &b, tan), mix::<7>(&b, &a, tan));
        }
    }
}

/// Evolves `wave` across a piece that lasts `cycles` nanoseconds. The diagonal part after the last
/// kick is left `owed`, in turns for each unit of energy, to be paid before the next piece's first.
#[multiversion(targets("x86_64+avx512f+avx512dq+avx512vl", "x86_64+avx2"))]
pub(super) fn cross(
    wave: &mut Wave,
    basis: &Basis,
    piece: &Piece,
    cycles: f64,
    steps: u64,
    owed: &mut f64,
    meter: &Meter,
) -> Result<(), Limit> {
    let [b0, b1, b2, b3] = piece.b.map(|each| each * cycles);
    let integral = [0.0, b0, b1 / 2.0, b2 / 3.0, b3 / 4.0];
    let (length, mut paid) = (1.0 / steps as f64, -*owed);
    for step in 0..steps {
        let (mut due, mut tan, mut cos) = ([0.0; LANES], [0.0; LANES], [0.0; LANES]);
        for kick in 0..LANES {
            let x = (step as f64 + TIMES[kick]) * length;
            let (s, c) = sin_cos(WEIGHTS[kick] * length * cycles * polynomial(&piece.a, x));
            (due[kick], tan[kick], cos[kick]) = (polynomial(&integral, x), s / c, c);
        }
        let mut scale = [1.0; LANES];
        for _ in 0..basis.spins {
            (0..LANES).for_each(|kick| scale[kick] *= cos[kick]);
        }
        for kick in 0..KICKS {
            meter.tick(wave.0.len() / 4 + usize::from(kick == 0))?;
            stage(&mut wave.0, basis, due[kick] - paid, tan[kick], scale[kick]);
            paid = due[kick];
        }
    }
    *owed = polynomial(&integral, 1.0) - paid;
    Ok(())
}
