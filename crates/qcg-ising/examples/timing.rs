//! Times one back end on one model, on one thread, and prints a line of JSON.
//!
//! `timing exact|schrodinger|sa MODEL [SETTING...]`, where `MODEL` is `[spins, [[u, v, J], ...]]`.
//! `schrodinger` takes the anneal time, then the tolerance, then a schedule file. `sa` takes the
//! reads and the sweeps. The time is the least of several runs, and nothing is kept between them.

use std::{
    error::Error,
    time::{Duration, Instant},
};

use qcg_ising::{Exact, Limits, Meter, Model, Sampler, Schedule, Schrodinger, SimulatedAnnealing};
use serde_json::json;

/// The last result of `work`, and its least time in seconds over at least three runs.
fn timed<T>(work: impl Fn() -> Result<T, qcg_ising::Error>) -> Result<(T, f64), qcg_ising::Error> {
    let (began, mut least, mut runs) = (Instant::now(), Duration::MAX, 0);
    loop {
        let start = Instant::now();
        let result = work()?;
        (least, runs) = (least.min(start.elapsed()), runs + 1);
        if runs >= 3 && began.elapsed() > Duration::from_millis(300) {
            return Ok((result, least.as_secs_f64()));
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [method, model, settings @ ..] = &arguments[..] else {
        return Err("usage: timing exact|schrodinger|sa MODEL [SETTING...]".into());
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
            let (moments, seconds) = timed(|| anneal.moments(&model, &meter))?;
            let influence: Vec<f64> = (0..spins).map(|u| moments.influence(u)).collect();
            let error = moments.error();
            println!(
                "{}",
                json!({"seconds": seconds, "influence": influence, "error": error})
            );
            return Ok(());
        }
        _ => return Err("unknown back end, or the wrong settings for it".into()),
    };
    let (samples, seconds) = timed(|| sampler.sample(&model, &meter))?;
    let energy = samples.estimate(|z| model.energy(&z.to_vec()));
    let answer = json!({
        "seconds": seconds,
        "influence": samples.influences(),
        "rows": samples.iter().len(),
        "energy": energy.mean,
        "standard_error": energy.standard_error,
    });
    println!("{answer}");
    Ok(())
}
