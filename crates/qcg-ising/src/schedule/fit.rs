//! The built-in curves.
//!
//! They are least-squares fits to A/4 and B/2 of the table for D-Wave's Advantage2 that Snowdrop Quantum
//! ships as `advantage2.1.3.txt` in `snowdrop-adjudicators` 0.1.0, under the MIT licence.

use super::polynomial;
use crate::moments::Drift;

/// The Chebyshev coefficients of ln A and ln B in 2s − 1. More terms fit no better, because the table
/// is made of straight stretches.
#[rustfmt::skip]
const LN_A: [f64; 36] = [
    -5.281892444, -8.803485651, -2.581444080, 0.190164900, 0.285220435, -0.077670939,
    -0.060470335, 0.036300581, 0.015211550, -0.016592349, -0.002985766, 0.007964134,
    0.000133892, -0.003509122, 0.000757766, 0.001728811, -0.000612127, -0.000773116,
    0.000408419, 0.000257107, -0.000413500, -0.000327068, -0.000064588, -0.000196777,
    -0.000345089, -0.000279387, -0.000232476, -0.000279156, -0.000281697, -0.000238335,
    -0.000233128, -0.000236817, -0.000179655, -0.000086307, -0.000022343, -0.000002059,
];
#[rustfmt::skip]
const LN_B: [f64; 48] = [
    0.502587965, 1.817557072, -0.211170913, -0.221898994, 0.103387981, 0.049817265,
    -0.051403740, -0.009302460, 0.025299984, -0.001129966, -0.012170448, 0.003099623,
    0.005641775, -0.002742502, -0.002468953, 0.001945304, 0.000978158, -0.001244869,
    -0.000315254, 0.000747719, 0.000043990, -0.000426348, 0.000048083, 0.000233022,
    -0.000067071, -0.000120590, 0.000057834, 0.000059763, -0.000043558, -0.000026609,
    0.000028913, 0.000011181, -0.000019009, -0.000002902, 0.000010855, 0.000000539,
    -0.000006911, 0.000001359, 0.000003295, -0.000000878, -0.000002320, 0.000001437,
    0.000000651, -0.000000426, -0.000000878, 0.000000948, -0.000000248, -0.000000052,
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fit {
    /// A coarse rational fit, on which the boards that earlier versions saved were solved.
    First,
    /// The default.
    Second,
}

impl Fit {
    /// A(s) and B(s).
    pub(super) fn at(self, s: f64) -> [f64; 2] {
        let ratio = |above, below| polynomial::<5>(&above, s) / polynomial::<5>(&below, s);
        let logarithms = match self {
            Fit::First => [
                ratio(
                    [1.03733, -6.66019, 14.63376, -11.69758, -1.64203],
                    [1.0, -4.95975, 9.68214, -8.24067, 2.79404],
                ),
                ratio(
                    [-1.27317, 7.50596, -14.97814, 9.14331, 4.57632],
                    [1.0, -4.74029, 8.94331, -8.27550, 5.57295],
                ),
            ],
            Fit::Second => [&LN_A[..], &LN_B].map(|series| chebyshev(series, 2.0 * s - 1.0)),
        };
        logarithms.map(f64::exp)
    }

    /// How far an anneal of `spins` connected spins in `time` nanoseconds may end from the table's. The
    /// manual says how this was measured.
    pub(super) fn drift(self, spins: usize, time: f64) -> Drift {
        let size = (spins as f64 / 10.0).max(1.0).powi(2);
        let (turn, ripple) = match self {
            Fit::First => (2.5e-3, 0.0),
            Fit::Second => (0.0, (1.6e-4 + 1e-6 * time) * size),
        };
        Drift { turn, ripple }
    }

    /// What saved boards call it. A name never changes.
    pub(super) fn name(self) -> &'static str {
        match self {
            Fit::First => "the built-in schedule",
            Fit::Second => "the schedule fit-2",
        }
    }
}

/// The sum of the series at `x`, by Clenshaw's recurrence.
fn chebyshev(coefficients: &[f64], x: f64) -> f64 {
    let step = |(next, later), coefficient| (coefficient + 2.0 * x * next - later, next);
    let (first, next) = coefficients.iter().rfold((0.0, 0.0), step);
    first - x * next
}
