//! Compares the back ends on a frustrated triangle with a tail, which has six ground states.

use qcg_ising::{
    Exact, Limits, Meter, Model, Sampler, Schrodinger, SimulatedAnnealing,
    SimulatedQuantumAnnealing,
};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let model = Model::new(4, [(0, 1, 1.0), (1, 2, 1.0), (0, 2, 1.0), (2, 3, -1.0)])?;
    let meter = Meter::new(&Limits::new());
    let samplers: [(&str, &dyn Sampler); 4] = [
        ("exact", &Exact::new()),
        ("Schrödinger", &Schrodinger::new()),
        ("annealing", &SimulatedAnnealing::new()),
        ("quantum annealing", &SimulatedQuantumAnnealing::new()),
    ];
    for (name, sampler) in samplers {
        let samples = sampler.sample(&model, &meter)?;
        let pair = samples.estimate(|z| f64::from(z.spin(0) * z.spin(1)));
        let (mean, error) = (pair.mean, pair.standard_error);
        println!("{name:<18} ⟨z₀z₁⟩ = {mean:.4} ± {error:.4}");
    }
    Ok(())
}
