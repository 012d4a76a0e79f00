use qcg_games::io::GraphReader;

use crate::{check, sketch};

#[test]
fn statements() {
    let cases = [
        ("strict Graph G { a -- b -- c; d }", "a b c d | a-b b-c"),
        ("digraph{a->b;b->a;a->a}", "a b | a>b b>a a>a"),
        ("graph { 10 -- 2 -- -1 }", "-1 2 10 | 10-2 2--1"),
        ("graph { 01 -- 1 -- 1.0 }", "01 1 1.0 | 01-1 1-1.0"),
        ("digraph { {a b a} -> {c d} }", "a b c d | a>c a>d b>c b>d"),
        ("digraph { a, b -> c:p:n }", "a b c | a>c b>c"),
        (
            "digraph { x -> subgraph { a -> {b} } }",
            "x a b | a>b x>a x>b",
        ),
        (
            "digraph { subgraph s {a} b subgraph s {c} -> d }",
            "a b c d | a>d c>d",
        ),
        (
            "graph { rankdir=LR; node [a=b] graph [c=d][e=f] x [label=\"y--z\"] }",
            "x |",
        ),
        ("# cpp\n/* a -- b */ graph { // }\n c }", "c |"),
        (
            r#"graph { "a" -- a -- "node" -- "x\"" + "y" }"#,
            "a node x\"y | a-a a-node node-x\"y",
        ),
        (
            "graph { \"a\\\r\nb\" -- \"c\\\\\" -- <<i>d</i>> }",
            "ab c\\\\ <i>d</i> | ab-c\\\\ c\\\\-<i>d</i>",
        ),
        ("digraph { a -> b [dir=both] }", "a b | a>b"),
    ];
    check(GraphReader::new(), &cases);
}

#[test]
fn weights_follow_the_scope_of_their_defaults() {
    let cases = [
        (
            "graph { a--b--c [weight=\"-2\", len=9] }",
            "a b c | a-b:-2 b-c:-2",
        ),
        (
            "graph { a--b; edge [weight=2] b--c { c--d edge [weight=3] d--e } e--f }",
            "a b c d e f | a-b b-c:2 c-d:2 d-e:3 e-f:2",
        ),
        (
            "graph { edge [weight=4] a--b [weight=\"\"] b--c }",
            "a b c | a-b b-c:4",
        ),
        (
            "graph { edge [weight=4] { edge [weight=\"\"] a--b } }",
            "a b | a-b",
        ),
        (
            "strict graph { a--b [weight=5] edge [weight=6] b--a }",
            "a b | a-b:5",
        ),
        (
            "strict graph { a--b [weight=5] b--a [weight=7] }",
            "a b | a-b:7",
        ),
        ("graph { node [weight=5] a [weight=x] a--b }", "a b | a-b"),
        (
            "graph {\na--b [weight=x] }",
            "error: line 2: expected a weight…",
        ),
    ];
    check(GraphReader::new().weighted(true), &cases);
}

#[test]
fn faults_name_their_line() {
    let cases = [
        (
            "graph {\n a -> b }",
            "error: line 2: expected `--` in a `graph`, found \"->\"",
        ),
        (
            "graph {\r\n/*\r\n*/ a -- }",
            "error: line 3: expected a vertex or a subgraph…",
        ),
        (
            "\ngraph {\n a -- b\n",
            "error: line 2: this `{` is never closed",
        ),
        (
            "graph {\n \"a }",
            "error: line 2: this string is never closed",
        ),
        (
            "graph { 2a -- b }",
            "error: line 1: expected a name, a number or a string…",
        ),
        (
            "graph { a-b }",
            "error: line 1: expected a name, a number or a string…",
        ),
        ("graph { a [b] }", "error: line 1: expected `=`…"),
        (
            "graph { a } b",
            "error: line 1: expected `graph` or `digraph`…",
        ),
        (
            "digraph my graph {\na -> b\n}",
            "error: line 1: expected `{`…",
        ),
    ];
    check(GraphReader::new(), &cases);
}

#[test]
fn a_file_may_hold_several_graphs() {
    let all = GraphReader::new().read_all("graph { a } digraph { b -> a }");
    let all: Vec<_> = all.unwrap().iter().map(sketch).collect();
    assert_eq!(all, ["a |", "b a | b>a"]);
}
