//! Proved periods of classical subtraction games and octal games.
//!
//! ```
//! use qcg_core::Meter;
//! use qcg_games::Octal;
//!
//! let kayles = Octal::new("0.77")?;
//! let found = qcg_solve::period::proved(&kayles, 1000, &Meter::unlimited())?.unwrap();
//! assert_eq!((found.period(), found.pre_period()), (12, 71));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use qcg_core::{Limit, Meter, Ruleset};

use crate::methods::{heaps::subtraction_period, octal::Rows};

/// How the nimbers of one heap repeat: a heap of at least [`pre_period`](Self::pre_period) has the
/// nimber of the heap that is [`period`](Self::period) larger. Both are the least that are true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Period {
    pre_period: u64,
    period: u64,
}

impl Period {
    /// The distance at which the nimbers repeat.
    pub fn period(self) -> u64 {
        self.period
    }

    /// The size from which they repeat. The sizes start at 0.
    pub fn pre_period(self) -> u64 {
        self.pre_period
    }
}

/// The period of one heap of `game`, if the nimbers of the heaps up to `largest` prove one.
///
/// The game must offer [`OctalGame`](qcg_core::hints::OctalGame), or
/// [`HeapGame`](qcg_core::hints::HeapGame) with a list of amounts. Any other game gives `None`, and so
/// do misère play and a quantum lift.
///
/// In a subtraction game each nimber follows from the few before it, so one repeat of those is a
/// proof. An octal game needs the periodicity theorem of Guy and Smith, and so heaps of a little over
/// twice the pre-period and period together. That can take time quadratic in `largest`.
pub fn proved<R: Ruleset>(game: &R, largest: u64, meter: &Meter) -> Result<Option<Period>, Limit> {
    let hints = game.hints();
    let amounts = hints.heap_game().and_then(|hint| hint.amounts());
    let found = match (amounts, hints.octal_game()) {
        _ if game.is_misere() => None,
        (Some(amounts), _) => subtraction_period(amounts, largest, meter)?,
        (_, Some(hint)) => Rows::proved(hint.code(), largest, meter)?,
        _ => None,
    };
    Ok(found.map(|(pre_period, period)| Period {
        pre_period: pre_period as u64,
        period: period as u64,
    }))
}
