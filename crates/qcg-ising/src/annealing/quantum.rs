//! Simulated quantum annealing.

use qcg_core::Meter;

use super::{
    Run,
    lanes::{Lattice, tunnel},
};
use crate::{
    Error, Model, SampleSet, Sampler, Schedule,
    error::{count, require},
};

/// Boltzmann's constant over Planck's, in GHz for each millikelvin.
const GHZ_PER_MILLIKELVIN: f64 = 0.020_836_619_123;
/// Stands for the infinite bond at A = 0. No move against it is ever accepted.
const STRONGEST_BOND: f64 = 1e30;

/// Path-integral Monte Carlo along a [`Schedule`]'s H(s), after Martoňák, Santoro and Tosatti,
/// "Quantum annealing by the path-integral Monte Carlo method".
///
/// The thermal state of H(s) is a classical model on a ring of copies, the Trotter slices. A sweep
/// makes one Metropolis proposal for each spin of each slice, and then one for each spin to flip in
/// all slices at once, all at random places. The sweeps are evenly spaced in `s`, and a read is the
/// first slice at the end. It follows the equilibrium of H(s), not its dynamics, so it has no
/// anneal time. The samples depend on the seed, and not on the number of threads.
///
/// ```
/// use qcg_ising::{Limits, Meter, Model, Sampler, SimulatedQuantumAnnealing};
///
/// let model = Model::new(2, [(0, 1, 1.0)])?;
/// let annealer = SimulatedQuantumAnnealing::new().reads(100)?;
/// assert!(annealer.moments(&model, &Meter::new(&Limits::new()))?.correlation(0, 1) < -0.9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SimulatedQuantumAnnealing {
    run: Run,
    slices: usize,
    temperature: f64,
    schedule: Schedule,
}

impl Default for SimulatedQuantumAnnealing {
    fn default() -> Self {
        SimulatedQuantumAnnealing {
            run: Run::new(100),
            slices: 32,
            temperature: 12.0,
            schedule: Schedule::default(),
        }
    }
}

impl SimulatedQuantumAnnealing {
    /// 10,000 reads of 100 sweeps, with 32 slices at 12 mK, on the default schedule and one thread.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of reads.
    pub fn reads(mut self, reads: usize) -> Result<Self, Error> {
        self.run.reads = count("reads", reads)?;
        Ok(self)
    }

    /// The sweeps in each read.
    pub fn sweeps(mut self, sweeps: usize) -> Result<Self, Error> {
        self.run.sweeps = count("sweeps", sweeps)?;
        Ok(self)
    }

    /// The number of Trotter slices.
    pub fn slices(self, slices: usize) -> Result<Self, Error> {
        let holds = (2..=1024).contains(&slices);
        require(holds, "slices", "from 2 to 1024", slices as f64)?;
        Ok(Self { slices, ..self })
    }

    /// The temperature, in millikelvin.
    pub fn temperature(mut self, millikelvin: f64) -> Result<Self, Error> {
        let holds = (1e-3..=1e6).contains(&millikelvin);
        require(
            holds,
            "the temperature",
            "from 0.001 to 1e6 mK",
            millikelvin,
        )?;
        self.temperature = millikelvin;
        Ok(self)
    }

    /// Another schedule.
    #[must_use]
    pub fn schedule(self, schedule: Schedule) -> Self {
        Self { schedule, ..self }
    }

    /// The seed, 0 by default.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.run.seed = seed;
        self
    }

    /// The most threads to use.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.run.threads = threads;
        self
    }
}

impl Sampler for SimulatedQuantumAnnealing {
    fn sample(&self, model: &Model, meter: &Meter) -> Result<SampleSet, Error> {
        let thickness = (self.temperature * GHZ_PER_MILLIKELVIN * self.slices as f64).recip();
        let (first, last) = self.schedule.range();
        let actions = self.run.ladder(meter, |part| {
            let (a, b) = self.schedule.at(first + part * (last - first));
            let bond = (-0.5 * (thickness * a).tanh().ln()).min(STRONGEST_BOND);
            ((thickness * b) as f32, bond as f32)
        })?;
        let lattice = Lattice::new(model);
        self.run
            .sample(model, self.slices, meter, |replicas, meter| {
                qcg_core::vectorised!(tunnel(replicas, &lattice, &actions, meter))
            })
    }
}
