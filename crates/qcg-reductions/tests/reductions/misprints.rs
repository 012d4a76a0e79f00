//! Printed claims that are false, and flavours that a reduction does not reach, each with a
//! counterexample.

use qcg_core::{
    Flavor::{self, A, B, C, CPrime, D},
    LiftRules,
};
use qcg_games::{
    Cnf,
    qbf::{Ending, Order},
};
use qcg_reductions::{
    Claim, Harness, Play, Preserved, Reduction, Verdict,
    avoid_true::{QbfToAvoidTrue, Schaefer},
    collapse::Collapse,
    endings::QbfToTko,
    geography::{PolyMoves, PolyWide, QbfToGeography, Subdivide, WideMoves},
    instances::*,
    kayles::{QbfToBigraph, QbfToNodeKayles},
    nim::AvoidTrueToNim,
};

use crate::{
    Gadget, cnf, digraph, from_classical, keep_clauses, keep_edges, qbf, refute, solver, tampered,
};

const CLASSICAL: Play = Play::CLASSICAL;
const DIFFER: &[&[i32]] = &[&[2, 3], &[-2, -3]];

/// The harness must find `claim` false on some instance up to `size`.
#[track_caller]
fn fails_by<R: Reduction<Source: Source>>(reduction: &R, claim: Claim, size: usize) {
    let harness = Harness::new()
        .claims([claim])
        .up_to(size)
        .traps(false)
        .stop_at_failure();
    let report = harness.check(reduction, &solver()).unwrap();
    assert_eq!(report.verdict(), Verdict::Failed, "\n{report}");
}

#[test]
fn the_geography_gadgets_reach_only_flavour_d() {
    let (arc, triangle) = (digraph(&[(0, 1)]), digraph(&[(0, 1), (0, 2), (1, 2)]));
    let contradiction = qbf(1, &[&[1], &[-1]]);
    let diamond = QbfToGeography.reduce(&contradiction).unwrap().into_target();
    refute(&QbfToGeography, from_classical(D), contradiction);
    refute(&Subdivide, from_classical(A), arc.clone());
    refute(&Subdivide, from_classical(B), triangle.clone());
    refute(&Subdivide, from_classical(CPrime), diamond.clone());
    let four = qbf(3, &[&[1, 3], &[1, -3], &[-1, 3], &[-1, -3]]);
    refute(&QbfToGeography.then(Subdivide), from_classical(C), four);

    let two_stops = PolyWide::with_two_stops();
    refute(&two_stops, from_classical(A), arc.clone());
    refute(&two_stops, from_classical(B), digraph(&[(0, 1), (1, 0)]));
    refute(&two_stops, from_classical(C), digraph(&[(0, 1), (1, 2)]));
    refute(&two_stops, from_classical(CPrime), diamond);

    for flavor in [A, B] {
        let found = refute(&PolyMoves, from_classical(flavor), arc.clone());
        assert!(found.cause().contains("not permitted"));
    }
    refute(&PolyMoves, from_classical(C), arc);
    refute(&PolyMoves, from_classical(CPrime), triangle);
    for (flavor, vertices) in [(A, 2), (B, 4), (C, 5), (CPrime, 7)] {
        fails_by(&WideMoves, from_classical(flavor), vertices);
    }
}

#[test]
fn lemma_6_1_fails_as_printed_and_as_meant() {
    let gadget = |as_printed: bool| {
        let build = move |source: &DirectedGeography| {
            let mut graph = Graph::new(source.graph().vertices());
            for (a, b) in source.graph().edges() {
                let [a1, a2, b1, b2, c1, c2] = graph.add_vertices();
                graph.add_edges([
                    (a, a1),
                    (a, if as_printed { a2 } else { b1 }),
                    (a1, a2),
                    (b1, b2),
                ]);
                graph.add_edges([(a2, b), (a2, c1), (b2, c1), (c1, c2)]);
            }
            DirectedGeography::new(graph, source.token())
        };
        Gadget(Vec::new(), Box::new(build))
    };
    refute(
        &gadget(true),
        from_classical(CLASSICAL),
        digraph(&[(0, 1), (1, 2)]),
    );
    refute(
        &gadget(false),
        from_classical(A),
        digraph(&[(0, 1), (1, 0)]),
    );
    refute(&gadget(false), from_classical(B), digraph(&[(0, 1)]));
}

/// For each vertex of the Node Kayles graph of `source`: its level, and the level that it spares if
/// it is a guard.
fn levels(source: &AlternatingQbf) -> Vec<(usize, Option<usize>)> {
    let n = source.formula().variables() | 1;
    let own = |level| {
        [2, 4, source.formula().clauses().len() + 1]
            [usize::from(level > 0) + usize::from(level == n)]
    };
    let level = |i| {
        (0..own(i))
            .map(move |_| (i, None))
            .chain((i + 1..=n).map(move |j| (i, Some(j))))
    };
    (0..=n).flat_map(level).collect()
}

#[test]
fn theorems_6_11_to_6_13_fail_as_printed() {
    let backward_guards = tampered(QbfToNodeKayles, |source, board| {
        let (levels, mut graph) = (levels(source), board.graph().clone());
        for guard in (0..levels.len()).filter(|&vertex| levels[vertex].1.is_some()) {
            graph.add_edges((0..guard).map(|earlier| (guard, earlier)));
        }
        KaylesBoard::new(graph)
    });
    refute(
        &backward_guards,
        from_classical(CLASSICAL),
        qbf(3, &[&[2], &[-2]]),
    );
    let no_memory = tampered(QbfToNodeKayles, |source, board| {
        let levels = levels(source);
        let is_choice =
            |v: usize| levels[v].1.is_none() && levels[v].0 < source.formula().variables() | 1;
        let clash = |a, b| is_choice(a) && is_choice(b) && levels[a].0 != levels[b].0;
        KaylesBoard::new(keep_edges(board.graph(), |a, b| !clash(a, b)))
    });
    refute(&no_memory, from_classical(D), qbf(3, DIFFER));
    for flavor in [A, B, C, CPrime] {
        let harness = Harness::new()
            .claims([from_classical(flavor)])
            .random(300, 4)
            .stop_at_failure();
        assert_eq!(
            harness
                .check(&QbfToNodeKayles, &solver())
                .unwrap()
                .verdict(),
            Verdict::Failed,
            "{flavor}"
        );
    }

    let own_guards = tampered(QbfToBigraph, |source, board| {
        let levels = levels(source);
        Bigraph::new(
            board.graph().clone(),
            (0..levels.len())
                .filter(|&v| levels[v].0.is_multiple_of(2))
                .collect(),
        )
    });
    fails_by(&own_guards, from_classical(CLASSICAL), 3);
    refute(&QbfToBigraph, from_classical(A), qbf(3, &[&[2]]));
    fails_by(&QbfToBigraph, from_classical(B), 1);
    refute(
        &QbfToBigraph,
        from_classical(C),
        qbf(4, &[&[-2, 3], &[-1, -3, -4], &[1, -2, 4]]),
    );

    let snort_with_cliques = tampered(QbfToBigraph, |_, board| {
        let mut graph = board.graph().clone();
        let [left, right] = graph.add_vertices();
        graph.add_edges((0..left).map(|v| {
            (
                if board.left().contains(&v) {
                    left
                } else {
                    right
                },
                v,
            )
        }));
        SnortBoard::new(graph, vec![vec![left]], vec![right])
    });
    refute(
        &snort_with_cliques,
        from_classical(CLASSICAL),
        qbf(3, &[&[2]]),
    );
}

#[test]
fn the_avoid_true_reductions_have_their_limits() {
    let board = AvoidTrueBoard::new(cnf(3, &[&[3], &[1, 2]])).unwrap();
    let same = |play: Play| Claim::new(play, play).preserving(Preserved::Nimber);
    refute(&AvoidTrueToNim, same(CPrime.into()), board);
    let board = AvoidTrueBoard::new(cnf(1, &[&[], &[1]])).unwrap();
    refute(&AvoidTrueToNim, same(C.into()), board);
    for flavor in [A, B] {
        let bounded = LiftRules::new(flavor).with_max_realizations(2).unwrap();
        fails_by(&AvoidTrueToNim, same(Play::lifted(bounded)), 4);
        fails_by(&Schaefer::new(), Claim::new(D, flavor), 2);
    }

    // Theorem 4.3 as printed starts from the phantom ending.
    let from_phantom = Gadget(
        Vec::new(),
        Box::new(|game: &FormulaGame| {
            let merged = FormulaGame::new(game.formulas()[0].clone(), game.order(), Ending::Merged);
            Schaefer::new()
                .reduce(&merged)
                .map(|image| image.into_target())
        }),
    );
    let game = FormulaGame::new(cnf(2, &[&[1, 2], &[-1, -2]]), Order::Free, Ending::Phantom);
    refute(&from_phantom, Claim::new(D, D), game);

    let unguarded = tampered(QbfToAvoidTrue, |source, board| {
        let kept = (source.formula().variables() | 1) + 1 + source.formula().clauses().len();
        AvoidTrueBoard::new(keep_clauses(board.formula(), |index, _| index < kept))
    });
    refute(&unguarded, from_classical(D), qbf(3, DIFFER));
}

/// Says of a game what `collapse` says of the same formulas under `ending`.
fn as_if(collapse: Collapse, ending: Ending) -> Gadget<'static, FormulaGame, AlternatingQbf> {
    let build = move |game: &FormulaGame| {
        let other = FormulaGame::new(game.formulas()[0].clone(), game.order(), ending);
        collapse.reduce(&other).map(|image| image.into_target())
    };
    Gadget(Vec::new(), Box::new(build))
}

#[test]
fn the_formula_game_theorems_fail_as_printed() {
    let to_classical = |flavor: Flavor| Claim::new(flavor, CLASSICAL);
    let game = |formula, ending| FormulaGame::new(formula, Order::Fixed, ending);
    // Theorems 6.1 and 6.7 give the phantom ending the parities of the merged one.
    let differ = game(cnf(2, &[&[1, 2], &[-1, -2]]), Ending::Phantom);
    refute(
        &as_if(Collapse::Merged, Ending::Merged),
        to_classical(D),
        differ,
    );
    // Corollaries 6.1 and 6.2 take the OR. That of (x2) and (¬x2) is true, but True loses.
    let both = game(cnf(3, &[&[2]]), Ending::Phantom).or(cnf(3, &[&[-2]]));
    let their_or = Gadget(
        Vec::new(),
        Box::new(|_: &FormulaGame| Ok(qbf(3, &[&[2, -2]]))),
    );
    refute(&their_or, to_classical(D), both.unwrap());
    // Theorem 6.3 in flavour C.
    refute(
        &Collapse::ClauseSelector,
        to_classical(C),
        game(cnf(3, DIFFER), Ending::ClauseSelector),
    );

    // Theorem 6.4 puts an even variable v at 4v − 4.
    let printed = tampered(QbfToTko, |source, target| {
        let (old, n) = (
            source.formula().clauses().len(),
            source.formula().variables(),
        );
        let moved = |(index, clause): (usize, &[i32])| -> Vec<i32> {
            let of_even_variable = index < old || clause.len() == 2 && clause[0] % 8 != 4;
            let shift = |l: i32| of_even_variable && n > 1 && (index >= old || l % 2 == 0);
            clause
                .iter()
                .map(|&l| if shift(l) { l - 2 * l.signum() } else { l })
                .collect()
        };
        let clauses = target.formulas()[0].clauses().enumerate().map(moved);
        Ok(game(Cnf::new(target.variables(), clauses)?, Ending::Tko))
    });
    fails_by(&printed, from_classical(CLASSICAL), 4);
}
