//! A proof. One that holds must agree with the solver.
#![no_main]

use std::time::Duration;

use qcg::{Limits, Query, Registry, Session, proof::Verifier};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let limits = Limits::new().time(Duration::from_millis(100));
    let (registry, mut session) = (Registry::built_in(), Session::new().limits(limits));
    let Ok(claim) = session.verify(&registry, text) else {
        return;
    };
    let first = text.lines().find(|line| !line.trim().is_empty()).unwrap();
    let Ok(verifier) = Verifier::new(&registry, first.as_bytes(), &qcg_fuzz::meter()) else {
        return;
    };
    let query = claim
        .nimber()
        .map_or(Query::new(), |_| Query::new().nimber());
    if let Ok(answer) = session.solve(verifier.game(), query) {
        assert_eq!(
            (answer.outcome(), answer.nimber()),
            (claim.outcome(), claim.nimber())
        );
    }
});
