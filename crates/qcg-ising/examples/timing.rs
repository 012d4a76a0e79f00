//! Runs one back end on one model many times, on one thread, for a caller that times the process.
//!
//! `timing REPEATS exact|schrodinger|sa MODEL [SETTING...]`, where `MODEL` is
//! `[spins, [[u, v, J], ...]]`. `schrodinger` takes the anneal time, then optionally the tolerance
//! and a schedule file. `sa` takes the reads and the sweeps. Nothing is kept between the repeats.
//! The last result is printed as JSON.

use std::{error::Error, hint::black_box};

use qcg_ising::{Exact, Limits, Meter, Model, Sampler, Schedule, Schrodinger, SimulatedAnnealing};
use serde_json::json;

fn repeat<T, E>(times: u32, work: impl Fn() -> Result<T, E>) -> Result<T, E> {
    for _ in 1..times {
        black_box(work()?);
    }
    work()
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [times, method, model, settings @ ..] = &arguments[..] else {
        return Err("usage: timing REPEATS exact|schrodinger|sa MODEL [SETTING...]".into());
    };
    let (spins, couplings): (usize, Vec<(usize, usize, f64)>) = serde_json::from_str(model)?;
    let (model, meter) = (Model::new(spins, couplings)?, Meter::new(&Limits::new()));
    let sampler: Box<dyn Sampler> = match (&method[..], settings) {
        ("exact", []) => Box::new(Exact::new()),
        ("sa", [reads, sweeps]) => {
            let annealer = SimulatedAnnealing::new().reads(reads.parse()?)?;
            Box::new(annealer.sweeps(sweeps.parse()?)?)
        }
        ("schrodinger", [time, rest @ ..]) => {
            let mut anneal = Schrodinger::new().anneal_time(time.parse()?)?;
            if let Some(tolerance) = rest.first() {
                anneal = anneal.tolerance(tolerance.parse()?)?;
            }
            if let Some(file) = rest.get(1) {
                anneal = anneal.schedule(Schedule::from_csv(&std::fs::read_to_string(file)?)?);
            }
            let moments = repeat(times.parse()?, || anneal.moments(&model, &meter))?;
            let influence: Vec<f64> = (0..spins).map(|u| moments.influence(u)).collect();
            println!(
                "{}",
                json!({"influence": influence, "error": moments.error()})
            );
            return Ok(());
        }
        _ => return Err("unknown back end, or the wrong settings for it".into()),
    };
    let samples = repeat(times.parse()?, || sampler.sample(&model, &meter))?;
    let energy = samples.estimate(|z| model.energy(&z.to_vec()));
    let answer = json!({
        "influence": samples.influences(),
        "rows": samples.iter().len(),
        "energy": energy.mean,
        "standard_error": energy.standard_error,
    });
    println!("{answer}");
    Ok(())
}
