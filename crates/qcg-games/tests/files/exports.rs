//! What other programs export is read rightly, or refused by name.

use qcg_games::io::GraphReader;

use crate::check;

#[test]
fn a_format_that_is_not_read_is_named() {
    for (text, name) in [
        ("1 Inn\n2 Ford\n#\n1 2", "TGF"),
        ("1 1\n2 2\n#\n1 2", "TGF"),
        ("# inn\nford 4\n# ford\nkeep 1", "LGL"),
        ("# 0\n1 4\n2 1", "LGL"),
        ("7\tpd\t8\n8\tpp\t9", "SIF"),
        ("nodedef> name VARCHAR,label VARCHAR\n0,inn", "GDF"),
        ("graph\n[\n  Creator \"Gephi\"\n]", "GML"),
        ("LEDA.GRAPH\nvoid\nvoid\n-2", "LEDA"),
        ("dl\nformat = edgelist1", "UCINET's DL"),
        ("\"1\" 4 9\n\"2\" 9 3", "a table with row names"),
        ("0,4,9\n1,9,3", "a table with row names"),
        ("# inn\nford\nkeep", "LGL"),
    ] {
        let expected = format!(
            "error: line {}: this looks like {name}…",
            1 + usize::from(name == "LGL")
        );
        check(GraphReader::new(), &[(text, &expected)]);
    }
    let commented = [("# edges\n1 2\n#\n# more\n2 3", "1 2 3 | 1-2 2-3")];
    check(GraphReader::new(), &commented);
}

#[test]
fn a_column_that_carries_meaning_is_read() {
    let cases = [
        (
            "Source,Target,Type,Id,Weight\na,b,Directed,0,2",
            "a b | a>b:2",
        ),
        ("Source,Target,Type\na,b,Undirected", "a b | a-b"),
        ("from,to,directed\na,b,TRUE", "a b | a>b"),
        ("from,to,type\na,b,road", "a b | a-b"),
        (
            "from,to,type\na,b,directed\nb,c,undirected",
            "error: line 3: the file mixes…",
        ),
        (
            "from,to,id,toll\na,b,0,4",
            "error: line 2: the column \"toll\" may be the weight…",
        ),
        (
            "% sym dynamic\n1 2 +1 10\n1 2 -1 20",
            "error: line 3: this row removes an edge…",
        ),
        ("% sym signed\n1 2 -1 20", "1 2 | 1-2:-1"),
    ];
    check(GraphReader::new().weighted(true), &cases);
}

#[test]
fn the_row_names_of_r_are_no_vertices() {
    let path = "3 4 9 | 4-9 9-3";
    let matrix = "V1 V2 V3 | V1-V2";
    let cases = [
        ("\t0\t1\n0\t4\t9\n1\t9\t3", path),
        (
            "1,2,3\n0,1,0\n1,0,1\n0,1,0",
            "error: line 1: this row may name the columns of a matrix…",
        ),
        ("\"\",\"V1\",\"V2\"\n\"1\",4,9\n\"2\",9,3", path),
        ("\"V1\" \"V2\"\n\"1\" 4 9\n\"2\" 9 3", path),
        ("\"from\"\t\"to\"\n\"1\"\t4\t9\n\"2\"\t9\t3", path),
        (
            "\"from\" \"to\" \"weight\"\n\"1\" \"a\" \"b\" 2",
            "a b | a-b:2",
        ),
        (
            "from to\n1 4 9",
            "error: line 2: expected no more fields than the header has (a column of row names…",
        ),
        (
            "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",1,0,0\n\"3\",0,0,0",
            matrix,
        ),
        (
            "\"V1\" \"V2\" \"V3\"\n\"1\" 0 1 0\n\"2\" 1 0 0\n\"3\" 0 0 0",
            matrix,
        ),
    ];
    check(GraphReader::new().weighted(true), &cases);
}

#[test]
fn the_lists_of_networkx_have_one_separator() {
    let multiline = "error: line 2: this is NetworkX's multiline list…";
    for (lists, expected) in [
        ("Old Inn\tFord\nFord", "Old Inn Ford | Old Inn-Ford"),
        ("Old Inn,Ford\nFord", "Old Inn Ford | Old Inn-Ford"),
        ("Old Inn|Ford\nFord", "Old Inn Ford | Old Inn-Ford"),
        ("a\nb a", "a b | b>a"),
        ("Old Inn Ford\nFord", "error: line 3: a vertex has no line…"),
        ("0 0\n1 0", multiline),
        ("a 1\nb {}\nb 0", multiline),
    ] {
        let text = format!("# GMT Mon Jan  5 10:00:00 2026\n{lists}");
        check(GraphReader::new(), &[(&text, expected)]);
    }
    let by_hand = [(
        "a: Old Inn, b",
        "error: line 1: expected a name, in quotes…",
    )];
    check(GraphReader::new(), &by_hand);
}

#[test]
fn graphml_takes_names_in_place_of_made_up_ids() {
    let name = |name| format!("<data key='d0'>{name}</data>");
    let label = |text| {
        format!(
            "<data key='d1'><y:ShapeNode><y:NodeLabel>{text}<y:LabelModel/></y:NodeLabel></y:ShapeNode></data>"
        )
    };
    let key = "<key id='d0' for='node' attr.name='name'/>";
    for (key, [one, other], data, expected) in [
        (
            key,
            ["n0", "n1"],
            ["inn", "B &amp; B"].map(name),
            "inn B & B | inn-B & B",
        ),
        (
            "",
            ["n0", "n1"],
            ["inn", "ford"].map(label),
            "inn ford | inn-ford",
        ),
        (key, ["n0", "n1"], ["inn", "inn"].map(name), "n0 n1 | n0-n1"),
        (key, ["n0", "n1"], ["n1", "n0"].map(name), "n0 n1 | n0-n1"),
        (key, ["a", "b"], ["inn", "ford"].map(name), "a b | a-b"),
    ] {
        let text = format!(
            "<graphml>{key}<graph><node id='{one}'>{}</node><node id='{other}'>{}</node>\
             <edge source='{one}' target='{other}'/></graph></graphml>",
            data[0], data[1]
        );
        check(GraphReader::new(), &[(&text, expected)]);
    }
}
