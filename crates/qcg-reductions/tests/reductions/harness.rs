//! What the harness reports.

use qcg_core::{Flavor, Limits};
use qcg_reductions::{
    Harness, Image, Play, ReduceError, Reduction, Source, Verdict,
    geography::{DoubleLanes, Subdivide},
    instances::{AlternatingQbf, DirectedGeography},
};
use qcg_solve::Solver;

use crate::{digraph, from_classical, solver, tampered};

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
