//! What the harness reports.

use std::{
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use qcg_core::{Flavor, Limits};
use qcg_reductions::{
    Harness, Image, Play, Preserved, ReduceError, Reduction, Source, Verdict,
    geography::{DoubleLanes, Subdivide},
    instances::{AlternatingQbf, DirectedGeography},
};
use qcg_solve::Solver;

use crate::{Gadget, digraph, from_classical, solver, tampered};

#[test]
fn an_undecided_instance_is_never_a_pass() {
    let hasty = Solver::new().limits(Limits::new().states(1));
    let report = Harness::new().check(&DoubleLanes, &hasty).unwrap();
    assert_eq!(report.verdict(), Verdict::Undecided);
    let all = (0..=3).flat_map(DirectedGeography::all).count() + DirectedGeography::traps().len();
    for tally in report.tallies() {
        assert_eq!(
            (tally.checked() + tally.undecided(), tally.failed()),
            (all as u64, 0)
        );
    }
}

#[test]
fn a_run_ends_at_its_limit_or_when_a_search_is_cancelled() {
    let endless = Harness::new().random(usize::MAX, 6);
    let cancelled = Limits::new().cancel(Arc::new(AtomicBool::new(true)));
    for limits in [cancelled.clone(), Limits::new().time(Duration::ZERO)] {
        let report = endless.clone().limits(limits);
        let report = report.check(&DoubleLanes, &Solver::new()).unwrap();
        assert_eq!(report.verdict(), Verdict::Undecided);
        assert_eq!(report.tallies()[0].checked(), 0);
    }
    let report = endless.check(&DoubleLanes, &Solver::new().limits(cancelled));
    assert_eq!(report.unwrap().verdict(), Verdict::Undecided);
}

#[test]
#[should_panic(expected = "did not see both winners")]
fn one_winner_is_not_a_pass() {
    Harness::new()
        .up_to(0)
        .traps(false)
        .assert(&Subdivide, &solver());
}

#[test]
fn a_failure_shrinks_to_the_smallest() {
    let harness = Harness::new()
        .claims([from_classical(Flavor::A)])
        .up_to(None)
        .traps(false)
        .random(30, 7);
    let report = harness.check(&Subdivide, &solver()).unwrap();
    assert_eq!(report, harness.check(&Subdivide, &solver()).unwrap());
    let found = report.counterexample().unwrap();
    let arc = r#"{"game":"geography","directed":true,"vertices":2,"start":0,"edges":[[0,1]],"flavor":"classical","outcome":"N"}"#;
    assert_eq!(found.source_line(), arc);
    assert!(
        found
            .target_line()
            .unwrap()
            .ends_with(r#""flavor":"A","width":2,"outcome":"N"}"#)
    );
}

#[test]
fn the_traps_catch_what_small_instances_miss() {
    let no_gadget = tampered(Subdivide, |source, _| Ok(source.clone()));
    let verdict = |traps| {
        Harness::new()
            .up_to(5)
            .traps(traps)
            .check(&no_gadget, &solver())
            .unwrap()
            .verdict()
    };
    assert_eq!(
        [verdict(false), verdict(true)],
        [Verdict::Passed, Verdict::Failed]
    );
}

#[test]
fn a_wrong_way_back_is_caught() {
    struct Crossed;

    impl Reduction for Crossed {
        type Source = DirectedGeography;
        type Target = DirectedGeography;

        fn claims(&self) -> Vec<qcg_reductions::Claim> {
            vec![from_classical(Play::CLASSICAL)]
        }

        fn reduce(
            &self,
            source: &Self::Source,
        ) -> Result<Image<Self::Source, Self::Target>, ReduceError> {
            Ok(Image::new(source.clone()).with_labels([(1, 2), (2, 1)]))
        }
    }

    let report =
        Harness::new().check_instances(&Crossed, &solver(), [digraph(&[(0, 1), (0, 2), (2, 3)])]);
    assert!(
        report
            .counterexample()
            .unwrap()
            .cause()
            .contains("stands for")
    );
}

#[test]
fn sizes_are_listed_in_full_or_refused() {
    // One variable: no clause, (), (x1) and (¬x1). No variable: ().
    assert_eq!(AlternatingQbf::all(1).count(), 5);
    let refused = Harness::new().up_to(50).check(&Subdivide, &solver());
    assert!(matches!(refused, Err(ReduceError::TooLarge { .. })));
}

#[test]
fn a_panic_in_reduce_names_the_instance_and_is_shrunk() {
    let brittle = tampered(Subdivide, |source, target| {
        assert!(source.graph().edge_count() < 2, "two\narcs");
        Ok(target)
    });
    let harness = Harness::new().up_to(None).traps(false).random(3, 7);
    let report = harness.check(&brittle, &solver()).unwrap();
    let found = report.counterexample().unwrap();
    assert_eq!(
        found.cause(),
        "a panic while building the target: two\narcs"
    );
    let source: serde_json::Value = serde_json::from_str(found.source_line()).unwrap();
    assert_eq!(source["edges"].as_array().unwrap().len(), 2);
    let text = report.to_string();
    let lines = Vec::from_iter(text.lines().filter(|line| !line.starts_with('#')));
    assert_eq!(lines, [found.source_line()]);
}

#[test]
fn a_nimber_and_then_a_value_is_a_value() {
    let keeping = |preserved| {
        let claims = vec![from_classical(Play::CLASSICAL).preserving(preserved)];
        Gadget(
            claims,
            Box::new(|board: &DirectedGeography| Ok(board.clone())),
        )
    };
    let both = |first, second| keeping(first).then(keeping(second)).claims()[0].preserved();
    assert_eq!(both(Preserved::Nimber, Preserved::Value), Preserved::Value);
    assert_eq!(both(Preserved::Value, Preserved::Nimber), Preserved::Value);
    assert_eq!(
        both(Preserved::Value, Preserved::Outcome),
        Preserved::Outcome
    );
}
