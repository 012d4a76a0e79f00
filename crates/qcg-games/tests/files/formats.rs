//! Matrix Market, METIS, matrices, adjacency lists and GraphML, and telling formats apart.

use std::path::Path;

use qcg_games::io::{GraphFormat, GraphReader, ReadError};

use crate::{check, sketch};

fn weighted() -> GraphReader {
    GraphReader::new().weighted(true)
}

fn from(name: &str) -> GraphReader {
    weighted().path(Path::new(name))
}

fn sketches(text: &str) -> Vec<String> {
    Vec::from_iter(weighted().read_all(text).unwrap().iter().map(sketch))
}

#[test]
fn matrix_market() {
    let cases = [
        (
            "coordinate pattern symmetric\n% c\n5 5 2\n3 1\n4 3",
            "1 2 3 4 5 | 3-1 4-3",
        ),
        (
            "coordinate real general\n3 3 2\n1 2 -1.5\n3 3 2",
            "1 2 3 | 1>2:-1.5 3>3:2",
        ),
        (
            "Coordinate Integer General\n2 2 2\n1 2 7\n2 1 7",
            "1 2 | 1-2:7",
        ),
        (
            "coordinate integer general\n2 2 2\n1 2 7\n2 1 8",
            "1 2 | 1>2:7 2>1:8",
        ),
        ("array real general\n2 2\n0\n4\n0\n0", "1 2 | 2>1:4"),
        (
            "array integer symmetric\n3 3\n0\n0\n5\n0\n6\n0",
            "1 2 3 | 3-1:5 3-2:6",
        ),
        ("coordinate real symmetric\n2 2 1\n2 1 0", "1 2 | 2-1:0"),
        (
            "coordinate pattern symmetric\n2 2 3\n2 1",
            "error: line 2: the header says 3…",
        ),
        (
            "coordinate integer symmetric\n2 2 2\n2 1 4\n2 1 5",
            "1 2 | 2-1:9",
        ),
        (
            "coordinate integer general\n2 2 3\n2 1 4\n2 1 5\n1 2 9",
            "1 2 | 2-1:9",
        ),
        (
            "array real general\n2 2\n0\n4",
            "error: line 2: the array ends after 2 values",
        ),
        (
            "coordinate pattern general\n2 3 1\n1 2",
            "error: line 2: the matrix has 2 rows and 3…",
        ),
        (
            "coordinate real general\n2 2 1\n1 2",
            "error: line 3: expected a row, a column and a value…",
        ),
        (
            "coordinate pattern general\n2 2 1\n0 1",
            "error: line 3: expected one of the header's…",
        ),
        (
            "coordinate complex general\n2 2 0",
            "error: line 1: expected `pattern` or…",
        ),
        (
            "coordinate real skew-symmetric\n2 2 0",
            "error: line 1: expected `general` or…",
        ),
    ];
    for (rest, expected) in cases {
        check(
            weighted(),
            &[(&format!("%%MatrixMarket matrix {rest}"), expected)],
        );
    }
    let zero = "%%MatrixMarket matrix coordinate real symmetric\n2 2 1\n2 1 0";
    check(
        GraphReader::new(),
        &[(zero, "error: line 3: an entry of 0…")],
    );
    let one_mark = "%MatrixMarket matrix coordinate integer symmetric\n3 3 1\n3 1 4";
    check(weighted(), &[(one_mark, "1 2 3 | 3-1:4")]);
    check(
        weighted().directed(true),
        &[(one_mark, "1 2 3 | 3>1:4 1>3:4")],
    );
}

#[test]
fn metis() {
    let cases = [
        ("% c\n4 2\n3\n\n1 4\n% c\n3", "1 2 3 4 | 1-3 3-4"),
        ("4 1\n2\n1\n", "1 2 3 4 | 1-2"),
        ("3 2 1\n2 5\n1 5 3 6\n2 6", "1 2 3 | 1-2:5 2-3:6"),
        ("2 1 111 2\n9 8 7 2 3\n9 8 7 1 3", "1 2 | 1-2:3"),
        ("2 1 010\n4 2\n4 1", "1 2 | 1-2"),
        (
            "2 4\n2\n1",
            "error: line 1: the header says 4 edges, but there are 1…",
        ),
        (
            "3 1\n2\n3\n2",
            "error: line 2: METIS lists each edge alike…",
        ),
        (
            "2 1 1\n2 5\n1 6",
            "error: line 2: METIS lists each edge alike…",
        ),
        (
            "2 1 1\n2\n1",
            "error: line 2: expected a weight after each neighbour…",
        ),
        (
            "2 1\n2\n1\n1",
            "error: line 4: METIS has a line for each of the 2…",
        ),
        ("2 1 7\n2\n1", "error: line 1: expected METIS's…"),
    ];
    check(weighted().format(GraphFormat::Metis), &cases);
}

#[test]
fn matrices() {
    let path = "0 1 2 3 | 0-2 1-2 1-3";
    let cases = [
        ("0 0 1 0\n0 0 1 1\n1 1 0 0\n0 1 0 0", path),
        ("4\n0;0;1.0;0\n0;0;1;1\n1;1;0;0\n0;1e0;0;0", path),
        (",0,1,2,3\n0,0,0,1,0\n1,0,0,1,1\n2,1,1,0,0\n3,0,1,0,0", path),
        (
            ",a,\"b, c\",d\na,0,2,0\n\"b, c\",2,0,0\nd,0,0,0",
            "a b, c d | a-b, c:2",
        ),
        (
            "\tx\ty\tz\nx\t0\t1\t0\ny\t0\t0\t1\nz\t1\t0\t0",
            "x y z | x>y y>z z>x",
        ),
        (
            "w,x,y,z\n0,1,0,0\n1,0,0,0\n0,0,0,0\n0,0,0,0",
            "w x y z | w-x",
        ),
    ];
    check(weighted(), &cases);
    let damaged = ",a,b,c\na,0,1,n/a\nb,1,0,0\nc,0,0,0";
    check(
        weighted(),
        &[(damaged, "error: line 2: expected a number, found \"n/a\"")],
    );
    let declared = [
        ("5 2\n2 0", "0 1 | 0-0:5 0-1:2"),
        (
            "0 1 0\n1 0 1",
            "error: line 2: the matrix has 3 columns, but ends after 2 rows",
        ),
        (
            "0 1\n1 0\n0 0",
            "error: line 3: the matrix has more rows than columns",
        ),
        (
            "0,1,0\n1,,1\n0,1,0",
            "error: line 2: expected a number, found nothing",
        ),
        (
            ",a,b\na,0,1\nc,1,0",
            "error: line 3: expected the row of \"b\"…",
        ),
    ];
    check(weighted().format(GraphFormat::Matrix), &declared);
    assert_eq!(
        sketches("0\n\n0 1\n1 0\n\n0 0 1\n0 0 0\n1 0 0"),
        ["0 |", "0 1 | 0-1", "0 1 2 | 0-2"]
    );
}

#[test]
fn adjacency_lists() {
    let star = "1 2 3 4 | 1-2 1-3";
    let cases = [
        ("1: 2 3\n2: 1\n3: 1\n4:", star),
        ("1:2,3\n2:1\n3:1\n4:", star),
        ("1: [2, 3],\n2: [1],\n3: [1],\n4: []", star),
        (
            "Graph 1, order 4.\n 1 : 2 3;\n 2 : 1;\n 3 : 1;\n 4 : ;",
            star,
        ),
        (
            "#run.py\n# GMT Mon Jan  5 10:00:00 2026\n# \n1 2 3\n2\n3\n4",
            star,
        ),
        ("a: b \"c d\"\nb: a", "a b c d | a>b a>c d b>a"),
        (
            "1: 2\n1: 3",
            "error: line 2: expected a vertex that has no list yet…",
        ),
        (
            "1: 2\n2: 1\n3 1",
            "error: line 3: expected a vertex and its neighbours…",
        ),
    ];
    check(weighted(), &cases);
    let listed = [
        ("1 2 3\n2 1\n3 1\n4", star),
        ("(0, 0) (0, 1)\n(0, 1)", "(0, 0) (0, 1) | (0, 0)-(0, 1)"),
    ];
    check(from("g.adjlist"), &listed);
    check(
        from("g.adjlist").directed(true),
        &[("1 2 3", "1 2 3 | 1>2 1>3")],
    );
    assert_eq!(sketches("1: 2\n2: 1\n\n1:\n"), ["1 2 | 1-2", "1 |"]);
}

#[test]
fn graphml() {
    let keys = r#"<key id="w" for="edge" attr.name="weight"><default>4</default></key>"#;
    let cases = [
        (
            r#"<graph><node id="a&amp;"/><edge source="b" target="c"/></graph>"#,
            "a& b c | b-c:4",
        ),
        (
            r#"<graph edgedefault="directed"><edge source="2" target="1"><data key="w"> -3 </data>
               <data key="x"><y:Edge><node id="no"/></y:Edge></data></edge></graph>"#,
            "1 2 | 2>1:-3",
        ),
        (
            r#"<graph><edge source="a" target="b"/>
               <edge source="a" target="c" directed="true"/></graph>"#,
            "error: line 3: the file mixes edges and arcs",
        ),
        (
            "<graph><edge source='a'/></graph>",
            "error: line 2: the element has no `target`",
        ),
        ("<graph><hyperedge/></graph>", "error: line 2: hyperedges…"),
        (
            "<graph><node id='a'><graph/></node></graph>",
            "error: line 2: a graph inside another…",
        ),
        (
            "<graph><Node id='a'/></graph>",
            "error: line 2: expected an element of GraphML…",
        ),
        (
            "<graph>\n<node id='a'>\n</graph>",
            "error: line 4: malformed XML…",
        ),
        ("", "error: line 1: there is no graph in the file"),
    ];
    for (body, expected) in cases {
        let text = format!("<?xml version='1.0'?>\n<graphml>{keys}{body}</graphml>");
        check(weighted(), &[(&text, expected)]);
    }
    let faults = [
        (
            "<graphml>\n<graph><node id='a'/>",
            "error: line 2: this element is never closed",
        ),
        (
            "<?xml version='1.0'?><gexf/>",
            "error: line 1: expected the element `graphml`…",
        ),
    ];
    check(weighted(), &faults);
    let deep = "<graphml><desc>".to_owned() + &"<a>".repeat(100);
    assert!(matches!(
        weighted().read(deep),
        Err(ReadError::TooLarge { .. })
    ));
}

#[test]
fn a_comment_can_declare_the_meaning() {
    let cases = [
        (
            "# Directed graph: g\n# FromNodeId\tToNodeId\n3\t2\n1\t2\n2\t3",
            "1 2 3 | 3>2 1>2 2>3",
        ),
        ("# Undirected graph: g\n7 5", "5 7 | 7-5"),
        (
            "% asym posweighted\n% 2 3 3\n2 1 4 999\n1 2 5 999",
            "1 2 3 | 2>1:4 1>2:5",
        ),
        ("% sym unweighted\n3 1\n1 2", "1 2 3 | 3-1 1-2"),
        (
            "% bip unweighted\n% 2 1 3\n1 1\n1 2",
            "L1 R1 R2 R3 | L1-R1 L1-R2",
        ),
    ];
    check(weighted(), &cases);
    check(
        weighted().directed(false),
        &[("# Directed graph\n7 5", "5 7 | 7-5")],
    );
}

#[test]
fn the_flag_comes_first_and_then_the_banner_the_extension_and_the_header() {
    let stale = "%%MatrixMarket matrix coordinate pattern symmetric\n%3 3 2\n5 1\n5 2";
    check(
        from("g.mtx").format(GraphFormat::Edges),
        &[(stale, "1 2 5 | 5-1 5-2")],
    );
    check(
        from("g.txt"),
        &[(stale, "error: line 3: expected Matrix Market's sizes…")],
    );
    let cases = [
        (
            "%%MatrixMarket matrix coordinate pattern general\n2 2 1\n2 1",
            "1 2 | 2>1",
        ),
        (
            "5 5\n2 5\n1 3\n2 4\n3 5\n1 4",
            "1 2 3 4 5 | 1-2 1-5 2-3 3-4 4-5",
        ),
        ("p edge 2 1\ne 1 2", "1 2 | 1-2"),
        ("a b\nb c", "error: line 1: expected METIS's…"),
        ("3 2\n2 3\n1 2 3 3\n1", "error: line 3: METIS lists…"),
    ];
    check(from("G.GRAPH"), &cases);
    check(
        from("g.mtx"),
        &[("3 3 2\n1 2\n2 1", "error: line 1: the banner…")],
    );
    check(
        from("g.d6"),
        &[
            ("BOO", "0 1 2 | 0>1 2>1"),
            ("&BOO", "0 1 2 | 0>1 2>1"),
            ("Bw", "0 1 2 | 0-1 0-2 1-2"),
        ],
    );
    assert!(
        weighted()
            .read("BOO")
            .unwrap_err()
            .to_string()
            .contains("`dig6`")
    );
}

#[test]
fn two_readings_that_differ_are_refused() {
    use GraphFormat::{Counted, Edges, Headed, Matrix, Metis};
    for (text, expected) in [
        ("5 5\n2 5\n1 3\n2 4\n3 5\n1 4", [Metis, Counted]),
        ("0 1 1\n1 0 0\n1 0 0", [Matrix, Edges]),
        ("0 1 0\n2 0 3\n1 2 0", [Matrix, Edges]),
        ("0 1\n0 0", [Matrix, Edges]),
        ("0 1 5\n2 0 3\n4 1 0", [Matrix, Edges]),
        ("0,1\n0,1\n1,2", [Headed, Edges]),
        ("4 2\n1 2\n2 3", [Counted, Edges]),
        ("boss,hand\na,b", [Headed, Edges]),
    ] {
        let Err(ReadError::Ambiguous { formats, .. }) = GraphReader::new().read(text) else {
            panic!("{text}");
        };
        assert_eq!(formats, expected);
        let [one, other] = formats.map(|it| sketch(&weighted().format(it).read(text).unwrap()));
        assert_ne!(one, other);
    }
    let plain = [
        ("0 1 5\n1 2 -3\n0 2 1", "0 1 2 | 0-1:5 1-2:-3 0-2"),
        (
            "from,to,weight\n0,1,1\n2,0,1\n1,2,0",
            "0 1 2 | 0-1 2-0 1-2:0",
        ),
        ("4 4\n2 3 4\n1 3\n1 2\n1", "1 2 3 4 | 1-2 1-3 1-4 2-3"),
    ];
    check(weighted(), &plain);
}
