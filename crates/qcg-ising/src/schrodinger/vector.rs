//! Eight floats as one value.
//!
//! AVX-512 is spelt out, because the compiler finds neither its table look-up nor a way to keep a
//! small wave in registers.

use std::ops::{Add, Div, Mul, Sub};

use super::wave::LANES;

pub(super) type Lanes = [f64; LANES];

/// Implementations differ only in whether [`mul_add`](Self::mul_add) rounds once or twice.
pub(super) trait Vector:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    /// Whether the registers can hold a wave of eight blocks.
    const ROOMY: bool;

    fn new(lanes: Lanes) -> Self;

    fn lanes(self) -> Lanes;

    /// Lane `l` of the result is lane `l ^ MASK`.
    fn swapped<const MASK: usize>(self) -> Self;

    /// `self * factor + term`.
    fn mul_add(self, factor: Self, term: Self) -> Self;

    /// The entry of a table of sixteen at each of the `places`.
    fn look_up(table: [Self; 2], places: [u8; LANES]) -> Self;

    #[inline(always)]
    fn splat(value: f64) -> Self {
        Self::new([value; LANES])
    }

    /// The coefficients start from the constant.
    #[inline(always)]
    fn polynomial<const N: usize>(self, coefficients: &[f64; N]) -> Self {
        let mut sum = Self::splat(coefficients[N - 1]);
        for place in (0..N - 1).rev() {
            sum = sum.mul_add(self, Self::splat(coefficients[place]));
        }
        sum
    }
}

#[derive(Clone, Copy)]
pub(super) struct Portable(Lanes);

macro_rules! portable {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Portable {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for lane in 0..LANES {
                    self.0[lane] = self.0[lane].$method(other.0[lane]);
                }
                self
            }
        }
    )*};
}

portable!(Add add, Sub sub, Mul mul, Div div);

impl Vector for Portable {
    const ROOMY: bool = false;

    #[inline(always)]
    fn mul_add(self, factor: Self, term: Self) -> Self {
        self * factor + term
    }

    #[inline(always)]
    fn look_up(table: [Self; 2], places: [u8; LANES]) -> Self {
        let (table, mut found) = ([table[0].0, table[1].0], [0.0; LANES]);
        for lane in 0..LANES {
            found[lane] = table.as_flattened()[usize::from(places[lane]) % (2 * LANES)];
        }
        Portable(found)
    }

    #[inline(always)]
    fn new(lanes: Lanes) -> Self {
        Portable(lanes)
    }

    #[inline(always)]
    fn lanes(self) -> Lanes {
        self.0
    }

    #[inline(always)]
    fn swapped<const MASK: usize>(self) -> Self {
        let mut swapped = self;
        for lane in 0..LANES {
            swapped.0[lane] = self.0[lane ^ MASK];
        }
        swapped
    }
}

/// Work that can be done with any [`Vector`].
pub(super) trait Kernel {
    type Output;

    /// Must be `#[inline(always)]`, to take on its caller's instruction set.
    fn run<V: Vector>(self) -> Self::Output;
}

/// Runs `kernel` with the widest instructions that this processor has.
pub(super) fn dispatch<K: Kernel>(kernel: K) -> K::Output {
    qcg_core::Vectors::best().run(
        #[inline(always)]
        |vectors| match vectors.kernel() {
            #[cfg(target_arch = "x86_64")]
            qcg_core::Kernel::Avx512 => kernel.run::<x86::Wide>(),
            _ => kernel.run::<Portable>(),
        },
    )
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86 {
    use std::{arch::x86_64::*, mem::transmute};

    use super::*;

    /// Named only in [`dispatch`], so its methods run only where AVX-512 is present.
    #[derive(Clone, Copy)]
    pub(super) struct Wide(__m512d);

    macro_rules! wide {
        ($($operator:ident $method:ident $intrinsic:ident),*) => {$(
            impl $operator for Wide {
                type Output = Self;

                #[inline(always)]
                fn $method(self, other: Self) -> Self {
                    // SAFETY: see `Wide`.
                    Wide(unsafe { $intrinsic(self.0, other.0) })
                }
            }
        )*};
    }

    wide!(Add add _mm512_add_pd, Sub sub _mm512_sub_pd, Mul mul _mm512_mul_pd, Div div _mm512_div_pd);

    impl Vector for Wide {
        const ROOMY: bool = true;

        #[inline(always)]
        fn mul_add(self, factor: Self, term: Self) -> Self {
            // SAFETY: see `Wide`.
            Wide(unsafe { _mm512_fmadd_pd(self.0, factor.0, term.0) })
        }

        #[inline(always)]
        fn look_up([low, high]: [Self; 2], places: [u8; LANES]) -> Self {
            // SAFETY: see `Wide`.
            unsafe {
                let places = _mm512_cvtepu8_epi64(_mm_cvtsi64_si128(i64::from_le_bytes(places)));
                Wide(_mm512_permutex2var_pd(low.0, places, high.0))
            }
        }

        #[inline(always)]
        fn new(lanes: Lanes) -> Self {
            // SAFETY: both types are eight floats, and any bits are valid in each.
            Wide(unsafe { transmute::<Lanes, __m512d>(lanes) })
        }

        #[inline(always)]
        fn lanes(self) -> Lanes {
            // SAFETY: as in `new`.
            unsafe { transmute::<__m512d, Lanes>(self.0) }
        }

        #[inline(always)]
        fn swapped<const MASK: usize>(self) -> Self {
            // SAFETY: see `Wide`.
            unsafe {
                let places = _mm512_setr_epi64(0, 1, 2, 3, 4, 5, 6, 7);
                let places = _mm512_xor_si512(places, _mm512_set1_epi64(MASK as i64));
                Wide(_mm512_permutexvar_pd(places, self.0))
            }
        }

        #[inline(always)]
        fn splat(value: f64) -> Self {
            // SAFETY: see `Wide`.
            Wide(unsafe { _mm512_set1_pd(value) })
        }
    }
}
