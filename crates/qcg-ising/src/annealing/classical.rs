//! Simulated annealing.

use qcg_core::Meter;

use super::{
    Run,
    lanes::{Lattice, cool},
};
use crate::{
    Error, Model, SampleSet, Sampler,
    error::{count, require},
};

/// Simulated annealing, by default with the settings of Tangled's makers.
///
/// A read starts uniformly at random. A sweep is one Metropolis proposal for each spin, each at a
/// uniformly random spin, and β moves geometrically from the first sweep to the last. Energies are
/// in single precision. The samples depend on the seed, and not on the number of threads.
///
/// ```
/// use qcg_ising::{Limits, Meter, Model, Sampler, SimulatedAnnealing};
///
/// let model = Model::new(2, [(0, 1, -1.0)])?;
/// let hot = SimulatedAnnealing::new().beta_range(0.5, 0.5)?.seed(7);
/// let samples = hot.sample(&model, &Meter::new(&Limits::new()))?;
/// let aligned = samples.estimate(|z| f64::from(z.spin(0) * z.spin(1)));
/// assert!((aligned.mean - 0.5f64.tanh()).abs() < 4.0 * aligned.standard_error);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SimulatedAnnealing {
    run: Run,
    /// Without it, the first β follows from the model.
    first_beta: Option<f64>,
    last_beta: f64,
}

impl Default for SimulatedAnnealing {
    fn default() -> Self {
        SimulatedAnnealing {
            run: Run::new(16),
            first_beta: None,
            last_beta: 3.0,
        }
    }
}

impl SimulatedAnnealing {
    /// 10,000 reads of 16 sweeps, with β from 1/√(ΣJ² + Σh² + 0.001) to 3, on one thread.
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

    /// The inverse temperatures of the first and the last sweep.
    pub fn beta_range(mut self, first: f64, last: f64) -> Result<Self, Error> {
        let within = |beta| (1e-15..=1e15).contains(&beta);
        require(within(first), "beta", "from 1e-15 to 1e15", first)?;
        require(within(last), "beta", "from 1e-15 to 1e15", last)?;
        require(first <= last, "the last beta", "at least the first", last)?;
        (self.first_beta, self.last_beta) = (Some(first), last);
        Ok(self)
    }

    /// The inverse temperature of the last sweep alone, which the makers call `beta_max`.
    pub fn last_beta(mut self, beta: f64) -> Result<Self, Error> {
        let holds = (1e-15..=1e15).contains(&beta);
        require(holds, "the last beta", "from 1e-15 to 1e15", beta)?;
        self.last_beta = beta;
        Ok(self)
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

impl Sampler for SimulatedAnnealing {
    fn sample(&self, model: &Model, meter: &Meter) -> Result<SampleSet, Error> {
        let first = self.first_beta.unwrap_or_else(|| {
            let couplings = model.couplings().iter().map(|each| &each.2);
            let squares: f64 = couplings.chain(model.fields()).map(|x| x * x).sum();
            (squares + 0.001).sqrt().recip()
        });
        let beta = |part| (first * (self.last_beta / first).powf(part)) as f32;
        let (betas, lattice) = (self.run.ladder(meter, beta)?, Lattice::new(model));
        self.run.sample(model, 1, meter, |replicas, meter| {
            qcg_core::vectorised!(cool(replicas, &lattice, &betas, meter))
        })
    }
}
