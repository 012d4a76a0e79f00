//! Models, and their ground states.

use qcg_ising::{Error, Exact, Limit, Limits, Meter, Model, ModelError, Sampler};

use crate::{literal, meter, random_model};

fn clique(spins: usize) -> Model {
    Model::new(
        spins,
        (0..spins).flat_map(|v| (0..v).map(move |u| (u, v, -1.0))),
    )
    .unwrap()
}

#[test]
fn ground_states_are_those_of_the_definition() {
    for seed in 0..130 {
        let model = random_model(seed as usize % 13, seed);
        let wanted = literal::ground(&model);
        let samples = Exact::new().sample(&model, &meter()).unwrap();
        let found = literal::histogram(&samples);
        assert!(
            found
                .iter()
                .zip(&wanted)
                .all(|(a, b)| (a - b).abs() < 1e-12)
        );
        assert_eq!(samples.reads(), None);
        let moments = Exact::new().moments(&model, &meter()).unwrap();
        literal::assert_moments(&moments, &wanted, 1e-12);
        literal::assert_moments(&samples.moments(&meter()).unwrap(), &wanted, 1e-12);
        for (spin, influence) in samples.influences().into_iter().enumerate() {
            assert!((influence - moments.influence(spin)).abs() < 1e-12);
        }
    }
}

#[test]
fn ties_are_exact_at_any_scale() {
    let states = |couplings: [f64; 3], field: f64| {
        let star = (1..4).map(|v| (0, v, couplings[v - 1]));
        let model = Model::new(4, star).unwrap();
        let model = model.with_fields((1..4).map(|v| (v, field))).unwrap();
        Exact::new().sample(&model, &meter()).unwrap().iter().len()
    };
    assert_eq!(states([0.1, 0.2, -0.3], 1.0), 2);
    assert_eq!(states([0.1, 0.2, -0.300_000_000_001], 1.0), 1);
    for unit in [2f64.powi(-1000), 1.0 / 3.0, 1e14] {
        assert_eq!(states([unit, unit, -2.0 * unit], 8.0 * unit), 2);
    }
}

#[test]
fn thin_models_may_be_large() {
    // An odd antiferromagnetic ring breaks any one of its bonds.
    let ring = Model::new(301, (0..301).map(|u| (u, (u + 1) % 301, 1.0))).unwrap();
    let moments = Exact::new().moments(&ring, &meter()).unwrap();
    assert_eq!(moments.correlation(0, 1), -299.0 / 301.0);
    assert_eq!(moments.correlation(200, 300), 101.0 / 301.0);
    assert_eq!(
        Exact::new().sample(&ring, &meter()).unwrap().iter().len(),
        602
    );

    let tree = Model::new(511, (1..511).map(|v| ((v - 1) / 2, v, -1.0))).unwrap();
    assert_eq!(
        Exact::new()
            .moments(&tree, &meter())
            .unwrap()
            .influence(300),
        510.0
    );
}

#[test]
fn too_much_is_refused_or_stopped() {
    let refusal = Exact::new().moments(&clique(37), &meter());
    assert!(matches!(
        refusal,
        Err(Error::TooManySpins { spins: 37, .. })
    ));

    let brief = Meter::new(&Limits::new().time(std::time::Duration::from_millis(5)));
    assert_eq!(
        Exact::new().moments(&clique(36), &brief),
        Err(Limit::Time.into())
    );

    // A chain of 70 frustrated triangles has 2 × 3⁷⁰ ground states.
    let sides = |u| [(u, u + 1, 1.0), (u + 1, u + 2, 1.0), (u, u + 2, 1.0)];
    let chain = Model::new(141, (0..140).step_by(2).flat_map(sides)).unwrap();
    assert!(matches!(
        Exact::new().moments(&chain, &meter()),
        Err(Error::TooManyStates(_))
    ));
}

#[test]
fn bad_models_are_refused() {
    for bad in [f64::NAN, f64::INFINITY, -1e300] {
        assert!(matches!(
            Model::new(2, [(0, 1, bad)]),
            Err(ModelError::BadCoupling(0, 1, _))
        ));
        assert!(matches!(
            clique(2).with_fields([(1, bad)]),
            Err(ModelError::BadField(1, _))
        ));
    }
    assert_eq!(
        Model::new(2, [(1, 1, 1.0)]),
        Err(ModelError::SelfCoupling(1))
    );
    assert!(matches!(
        Model::new(2, [(0, 2, 1.0)]),
        Err(ModelError::NoSuchSpin { spin: 2, .. })
    ));
    assert_eq!(
        Model::new(usize::MAX, []),
        Err(ModelError::TooLarge(usize::MAX))
    );
    assert_eq!(Model::new(2, [(1, 0, -0.25), (0, 1, -0.75)]), Ok(clique(2)));
}
