//! An influence, kept as a fraction while it is one.

/// Floats hold every whole number below this.
const WHOLE: u128 = 1 << 53;

#[derive(Clone, Copy, Debug)]
pub(super) enum Influence {
    /// A sum over ground states, and their number.
    Counted(i128, i128),
    /// A value, and its numerical error.
    Real(f64, f64),
}

fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

impl Influence {
    pub(super) fn value(self) -> f64 {
        match self {
            Influence::Counted(sum, count) => {
                let large = sum.unsigned_abs().max(count.unsigned_abs()) >= WHOLE;
                let common = if large { gcd(sum, count) } else { 1 };
                (sum / common) as f64 / (count / common) as f64
            }
            // Rounding noise must not turn a symmetric state into a win.
            Influence::Real(value, _) => (value * 1e10).round() / 1e10 + 0.0,
        }
    }

    pub(super) fn error(self) -> f64 {
        match self {
            Influence::Counted(..) => 0.0,
            Influence::Real(_, error) => error,
        }
    }

    pub(super) fn minus(self, other: Influence) -> Influence {
        let counted = || match (self, other) {
            (Influence::Counted(a, m), Influence::Counted(b, n)) => {
                let common = gcd(m, n);
                let (left, right) = (a.checked_mul(n / common)?, b.checked_mul(m / common)?);
                let count = m.checked_mul(n / common)?;
                Some(Influence::Counted(left.checked_sub(right)?, count))
            }
            _ => None,
        };
        let plain = |influence| match influence {
            Influence::Real(value, _) => value,
            counted => counted.value(),
        };
        let real = || Influence::Real(plain(self) - plain(other), self.error() + other.error());
        counted().unwrap_or_else(real)
    }
}
