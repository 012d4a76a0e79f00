//! One benchmark for each method of search. Each asserts its answer.
#![allow(missing_docs)]

use criterion::{Criterion, criterion_group, criterion_main};
use qcg_benches::PlainNim;
use qcg_core::{Flavor, Outcome, Quantum, Ruleset};
use qcg_games::{Domineering, Heaps, Hex, Nim, NodeKayles, petgraph::graph::UnGraph};
use qcg_solve::{Engine, Query, Solver};

enum Expect {
    Nimber(u64),
    Outcome(Outcome),
}

fn bench<R: Ruleset>(
    criterion: &mut Criterion,
    name: &str,
    engine: Engine,
    game: Quantum<R>,
    position: R::Position,
    expect: Expect,
) {
    let (solver, start) = (Solver::new().engine(engine), game.start(position));
    criterion.bench_function(name, |bencher| {
        bencher.iter(|| match expect {
            Expect::Nimber(value) => {
                let solution = solver.solve(&game, &start, Query::new().nimber()).unwrap();
                assert_eq!(solution.nimber().unwrap().get(), value);
            }
            Expect::Outcome(outcome) => assert_eq!(solver.outcome(&game, &start), Ok(outcome)),
        });
    });
}

fn nim(criterion: &mut Criterion) {
    let mut nim = |name, engine, flavor, heaps: &[u64], value| {
        bench(
            criterion,
            name,
            engine,
            Quantum::new(Nim).flavor(flavor),
            Heaps::from(heaps.to_vec()),
            Expect::Nimber(value),
        );
    };
    nim("nim 3 4, literal", Engine::Literal, Flavor::D, &[3, 4], 1);
    nim("nim 3 4", Engine::Auto, Flavor::D, &[3, 4], 1);
    nim("nim 7 7", Engine::Auto, Flavor::D, &[7, 7], 2);
    nim("nim 3 3 3 3", Engine::Auto, Flavor::D, &[3, 3, 3, 3], 0);
    nim("nim 7 6, flavour C", Engine::Auto, Flavor::C, &[7, 6], 13);
    bench(
        criterion,
        "nim 7 7, no hints",
        Engine::Auto,
        Quantum::new(PlainNim),
        vec![7, 7],
        Expect::Nimber(2),
    );
}

fn boards(criterion: &mut Criterion) {
    let game = Domineering::new(5, 4).unwrap();
    bench(
        criterion,
        "domineering 5 4",
        Engine::Auto,
        Quantum::new(&game),
        game.start(),
        Expect::Outcome(Outcome::Right),
    );
    let game = Hex::new(4, 3).unwrap();
    bench(
        criterion,
        "hex 4 3",
        Engine::Auto,
        Quantum::new(&game),
        game.start(),
        Expect::Outcome(Outcome::Right),
    );
    let game = NodeKayles::new(&UnGraph::<(), ()>::from_edges(
        (1..14).map(|to| (to - 1, to)),
    ))
    .unwrap();
    bench(
        criterion,
        "node kayles, path of 14",
        Engine::Auto,
        Quantum::new(&game),
        game.start(),
        Expect::Nimber(3),
    );
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = nim, boards
}
criterion_main!(benches);
