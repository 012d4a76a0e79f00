use std::{fmt::Debug, time::Duration};

use qcg_core::{Limit, Limits, Meter};
use qcg_games::{
    MAX_CELLS,
    io::{BoardFile, FormulaFile, GraphReader, ReadError},
};

fn excess(result: Result<impl Debug, ReadError>) -> &'static str {
    match result {
        Err(ReadError::TooLarge { what, .. }) => what,
        other => panic!("{other:?}"),
    }
}

#[test]
fn what_is_past_a_limit_is_refused_before_it_is_built() {
    let reader = GraphReader::new();
    let huge = "9".repeat(60);
    assert_eq!(excess(reader.read(format!("p edge {huge} 0"))), "vertices");
    assert_eq!(excess(reader.read("4194305 1\n1 2 1")), "vertices");
    assert_eq!(
        excess(reader.named(&format!("grid:{huge}x{huge}"))),
        "vertices"
    );
    assert_eq!(excess(reader.named("complete:100000")), "edges");
    assert_eq!(excess(reader.read("1 ".repeat(2000))), "fields");
    let side: String = (0..10_000).map(|vertex| format!("{vertex} ")).collect();
    assert_eq!(
        excess(reader.read(format!("graph {{ {{{side}}} -- {{{side}}} }}"))),
        "edges"
    );
    assert_eq!(
        excess(FormulaFile::parse(format!("p cnf 1 {huge}"))),
        "clauses"
    );
    assert_eq!(excess(BoardFile::parse(".".repeat(MAX_CELLS + 1))), "cells");

    let nested =
        |depth: usize| format!("graph {}a{}", "{".repeat(depth + 1), "}".repeat(depth + 1));
    assert_eq!(reader.read(nested(64)).unwrap().vertices(), 1);
    assert_eq!(excess(reader.read(nested(65))), "nested subgraphs");
}

#[test]
fn every_reader_stops_at_the_callers_limits() {
    let late = || Meter::new(&Limits::new().time(Duration::ZERO));
    let stopped = Some(ReadError::Stopped(Limit::Time));
    let long = |start: &str, line: &str| (start.to_owned() + &line.repeat(100_000)).into_bytes();
    for text in [
        long("", "DQc\n"),
        long("", "1 2\n"),
        long("p edge 2 1\n", "e 1 2\n"),
        long("graph {", "a--b "),
        long(
            "%%MatrixMarket matrix coordinate pattern general\n2 2 1\n",
            "1 2\n",
        ),
        long("100000 1 10\n", "1\n"),
        long("", "0 1\n1 0\n\n"),
        long("1:", " 2"),
        long("% sym unweighted\n", "1 2\n"),
        long("<graphml><graph>", "<node id='a'/>"),
    ] {
        assert_eq!(
            GraphReader::new().read_all_within(&text, &late()).err(),
            stopped
        );
    }
    assert_eq!(
        FormulaFile::parse_within(&long("p cnf 1 1\n", "1 0\n"), &late()).err(),
        stopped
    );
    assert_eq!(
        BoardFile::parse_within(&long("", ".\n"), &late()).err(),
        stopped
    );

    let small = Meter::new(&Limits::new().memory(1 << 20));
    let dense = GraphReader::new().named_within("complete:10000", &small);
    assert_eq!(dense.err(), Some(ReadError::Stopped(Limit::Memory)));
}
