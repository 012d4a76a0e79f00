//! Schrödinger evolution through an anneal.

mod kernel;
mod team;
mod vector;
mod wave;

use std::f64::consts::TAU;

use qcg_core::{Limit, Meter};

use crate::{
    Error, Model, Moments, SampleSet, Sampler, Schedule,
    error::require,
    schedule::{Piece, polynomial},
};
use wave::{Basis, Wave};

/// How far the fastest single flip turns, in radians, in one step of the first run.
const FIRST_STEP: f64 = 2.5;
/// Halving the steps leaves a fifteenth of the change that it made. This allows about twice that.
const ERROR_PER_CHANGE: f64 = 1.0 / 8.0;
const MOST_HALVINGS: u32 = 14;
const MOST_STEPS: f64 = 1e15;

/// The distribution |ψ(z)|² at the end of a closed-system quantum anneal.
///
/// It solves i dψ/ds = 2π T H(s) ψ for the [`Schedule`]'s H(s), from the ground state of the first
/// H. Each connected part evolves alone, and a part with no field stores half of its amplitudes.
/// The method is the fourth-order splitting S₆ of Blanes and Moan, "Practical symplectic
/// partitioned Runge–Kutta and Runge–Kutta–Nyström methods". The steps are halved until the change
/// between two runs puts the error within the [tolerance](Self::tolerance).
///
/// A part of n spins takes time proportional to T n 2<sup>n</sup>, and at most 64 × 2<sup>n</sup>
/// bytes.
///
/// ```
/// use qcg_ising::{Limits, Meter, Model, Sampler, Schrodinger};
///
/// let (pair, meter) = (Model::new(2, [(0, 1, -1.0)])?, Meter::new(&Limits::new()));
/// let slow = Schrodinger::new().moments(&pair, &meter)?;
/// let sudden = Schrodinger::new().anneal_time(0.1)?.moments(&pair, &meter)?;
/// assert!(slow.correlation(0, 1) > 0.9999 && sudden.correlation(0, 1) < 0.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Schrodinger {
    time: f64,
    schedule: Schedule,
    tolerance: f64,
    threads: usize,
}

impl Default for Schrodinger {
    fn default() -> Self {
        Schrodinger {
            time: 40.0,
            schedule: Schedule::default(),
            tolerance: 3e-5,
            threads: 1,
        }
    }
}

impl Schrodinger {
    /// The most spins in a connected part.
    const MAX_SPINS: usize = 26;

    /// An anneal of 40 ns on the default schedule.
    pub fn new() -> Self {
        Self::default()
    }

    /// The time T, in nanoseconds, that `s` would take from 0 to 1.
    pub fn anneal_time(self, time: f64) -> Result<Self, Error> {
        let holds = time > 0.0 && time <= 1e7;
        require(holds, "the anneal time", "above 0 and at most 1e7 ns", time)?;
        Ok(Schrodinger { time, ..self })
    }

    /// Another schedule.
    #[must_use]
    pub fn schedule(self, schedule: Schedule) -> Self {
        Schrodinger { schedule, ..self }
    }

    /// The largest estimated error of a mean or an influence: 3 × 10⁻⁵ by default. The estimate,
    /// which [`Moments::error`] reports, is an eighth of the change that the last halving made.
    pub fn tolerance(self, tolerance: f64) -> Result<Self, Error> {
        let holds = (1e-9..=1.0).contains(&tolerance);
        require(holds, "the tolerance", "from 1e-9 to 1", tolerance)?;
        Ok(Schrodinger { tolerance, ..self })
    }

    /// The most threads to use on a part of 16 spins or more. It changes no result.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Schrodinger { threads, ..self }
    }

    /// The steps on one piece in the first run.
    fn steps(&self, piece: &Piece, strength: f64) -> f64 {
        let peak = |curve| polynomial(curve, 0.0).max(polynomial(curve, 1.0)).max(0.0);
        let (a, b) = (peak(&piece.a), peak(&piece.b));
        let radians = TAU * self.time * piece.width * 2.0 * a.hypot(b * strength);
        // The diagonal part is exact in any step, so long steps do once hardly any spin flips.
        let activity = (TAU * self.time * a).sqrt().min(1.0);
        (radians * activity / FIRST_STEP).ceil().max(1.0)
    }

    /// The wave at the end, with the first run's steps halved `halvings` times.
    fn run(
        &self,
        basis: &Basis,
        start: &Wave,
        halvings: u32,
        meter: &Meter,
    ) -> Result<Wave, Error> {
        let (mut wave, mut owed) = (start.clone(), 0.0);
        for piece in self.schedule.pieces() {
            let steps = self.steps(piece, basis.strength) * f64::from(1 << halvings);
            if steps > MOST_STEPS {
                return Err(Limit::Size.into());
            }
            let crossing = kernel::Crossing {
                blocks: &mut wave.0,
                basis,
                piece,
                nanoseconds: self.time * piece.width,
                steps: steps as u64,
                owed,
                meter,
            };
            owed = match self
                .threads
                .min(basis.energies.len() / team::AMPLITUDES_PER_THREAD)
            {
                0 | 1 => vector::dispatch(crossing)?,
                threads => team::cross(crossing, threads)?,
            };
        }
        Ok(wave)
    }

    fn start(&self, basis: &Basis, meter: &Meter) -> Result<Wave, Error> {
        let (a, b) = self.schedule.at(0.0);
        basis.ground_state(a, b, meter)
    }

    /// The end of the anneal for a connected model.
    fn evolve(&self, model: &Model, meter: &Meter) -> Result<(Basis, Wave, Moments), Error> {
        let basis = Basis::new(model, meter)?;
        let start = self.start(&basis, meter)?;
        let mut coarse = basis.moments(&self.run(&basis, &start, 0, meter)?);
        for halvings in 1..=MOST_HALVINGS {
            let wave = self.run(&basis, &start, halvings, meter)?;
            let mut fine = basis.moments(&wave);
            fine.error = ERROR_PER_CHANGE * fine.distance(&coarse);
            if fine.error <= self.tolerance {
                fine.drift = self.schedule.drift(model.spins(), self.time);
                return Ok((basis, wave, fine));
            }
            coarse = fine;
        }
        Err(Error::NotConverged("the evolution"))
    }
}

impl Sampler for Schrodinger {
    /// Lists every state with its probability, for up to 26 spins in all.
    fn sample(&self, model: &Model, meter: &Meter) -> Result<SampleSet, Error> {
        if model.spins() > Self::MAX_SPINS {
            return Err(Error::TooManyStates(Self::MAX_SPINS as u32));
        }
        SampleSet::by_parts(model, meter, |part| {
            let (basis, wave, _) = self.evolve(part, meter)?;
            Ok(basis.distribution(&wave))
        })
    }

    fn moments(&self, model: &Model, meter: &Meter) -> Result<Moments, Error> {
        self.check(model)?;
        Moments::by_parts(model, meter, |part| match part.spins() {
            1 if part.is_even() => Ok(Moments::new(vec![0.0], |_, _| 0.0)),
            _ => Ok(self.evolve(part, meter)?.2),
        })
    }

    fn check(&self, model: &Model) -> Result<(), Error> {
        match model.components().iter().map(|it| it.members.len()).max() {
            Some(spins) if spins > Self::MAX_SPINS => Err(Error::TooManySpins {
                method: "Schrödinger evolution",
                spins,
                most: Self::MAX_SPINS,
            }),
            _ => Ok(()),
        }
    }

    fn is_symmetric(&self) -> bool {
        true
    }

    fn is_costly(&self) -> bool {
        true
    }

    fn settings(&self) -> Option<String> {
        let (time, schedule, tolerance) = (self.time, self.schedule.name(), self.tolerance);
        Some(format!(
            "schrodinger ({time} ns, {schedule}, tolerance {tolerance})"
        ))
    }
}

#[cfg(test)]
mod tests {
    use qcg_core::Limits;

    use super::*;

    #[test]
    fn the_norm_is_kept_and_the_error_falls_with_the_fourth_power_of_the_step() {
        let meter = Meter::new(&Limits::new());
        let kite = [(0, 1), (1, 2), (0, 2), (2, 3), (3, 4), (1, 4)].map(|(u, v)| (u, v, 1.0));
        let even = Model::new(5, kite).unwrap();
        let odd = even.clone().with_fields([(1, 0.3)]).unwrap();
        let anneal = Schrodinger::new().anneal_time(40.0).unwrap();
        for model in [even, odd] {
            let basis = Basis::new(&model, &meter).unwrap();
            let start = anneal.start(&basis, &meter).unwrap();
            let [best, runs @ ..] = [5, 0, 1, 2].map(|halvings| {
                let wave = anneal.run(&basis, &start, halvings, &meter).unwrap();
                let norm: f64 = wave.probabilities().sum();
                assert!((norm - 1.0).abs() < 1e-9, "the norm is {norm}");
                basis.moments(&wave)
            });
            let errors = runs.map(|run| run.distance(&best));
            assert!(errors[2] > 0.0 && errors[0] < 1e-3, "{errors:?}");
            assert!(errors[0] > 12.0 * errors[1], "{errors:?}");
            assert!(errors[1] > 12.0 * errors[2], "{errors:?}");
        }
    }
}
