//! Schrödinger evolution.

use qcg_ising::{Error, Limit, Limits, Meter, Model, Sampler, Schedule, Schrodinger};

use crate::{literal, meter, random_model};

#[test]
fn it_agrees_with_runge_kutta_on_the_whole_state() {
    let linear = Schedule::new([[0.0, 2.0, 0.0], [0.5, 1.0, 0.5], [1.0, 0.0, 2.0]]).unwrap();
    for seed in 0..24 {
        let model = random_model(1 + seed as usize / 4, seed);
        let schedule = [Schedule::default(), linear.clone()][seed as usize / 2 % 2].clone();
        let time = [0.1, 0.6, 1.5][seed as usize % 3];
        let wanted = literal::evolve(&model, &schedule, time, 12_000);
        let anneal = Schrodinger::new()
            .schedule(schedule)
            .anneal_time(time)
            .unwrap();
        let anneal = anneal.tolerance(1e-7).unwrap();
        literal::assert_moments(&anneal.moments(&model, &meter()).unwrap(), &wanted, 1e-6);

        let samples = anneal.sample(&model, &meter()).unwrap();
        assert!((samples.iter().map(|it| it.weight()).sum::<f64>() - 1.0).abs() < 1e-9);
        let found = literal::histogram(&samples);
        assert!(found.iter().zip(&wanted).all(|(a, b)| (a - b).abs() < 1e-6));
    }
}

#[test]
fn the_stated_error_covers_the_real_one() {
    for seed in 0..18 {
        let model = random_model(4 + seed as usize % 2, seed / 2);
        let anneal = Schrodinger::new().anneal_time([5.0, 40.0, 150.0][seed as usize % 3]);
        let anneal = anneal.unwrap();
        let usual = anneal.moments(&model, &meter()).unwrap();
        let fine = anneal
            .tolerance(1e-7)
            .unwrap()
            .moments(&model, &meter())
            .unwrap();
        for spin in 0..model.spins() {
            let error = (usual.influence(spin) - fine.influence(spin)).abs();
            assert!(
                error < 2e-5 && error <= usual.error() + 1e-7,
                "{seed}: {error}"
            );
        }
    }
}

#[test]
fn too_much_is_refused_or_stopped() {
    let path = |spins| Model::new(spins, (1..spins).map(|v| (v - 1, v, 1.0))).unwrap();
    let refusal = Schrodinger::new().moments(&path(27), &meter());
    assert!(matches!(
        refusal,
        Err(Error::TooManySpins { spins: 27, .. })
    ));

    let small = Meter::new(&Limits::new().memory(200 << 20));
    assert_eq!(
        Schrodinger::new().moments(&path(26), &small),
        Err(Limit::Memory.into())
    );
    let brief = Meter::new(&Limits::new().time(std::time::Duration::from_millis(20)));
    let slow = Schrodinger::new().anneal_time(1e7).unwrap();
    assert_eq!(slow.moments(&path(3), &brief), Err(Limit::Time.into()));

    for time in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert!(Schrodinger::new().anneal_time(time).is_err());
    }
}
