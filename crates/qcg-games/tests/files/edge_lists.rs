use qcg_games::io::{GraphFormat, GraphReader};

use crate::check;

fn weighted() -> GraphReader {
    GraphReader::new().weighted(true)
}

#[test]
fn vertices_keep_their_names() {
    let cases = [
        ("0 1\n1 3\n3 0", "error: line 1: a number is skipped…"),
        ("b a\na c", "b a c | b-a a-c"),
        ("10 7\n2 7\n7 1", "1 2 7 10 | 10-7 2-7 7-1"),
        ("1.0 2.000e+00\n02 3", "1 2 3 | 1-2 2-3"),
        ("a 01\n1 a", "a 01 1 | a-01 1-a"),
        (
            "New York,Boston\nBoston,\"Rome, \"\"NY\"\"\"",
            "New York Boston Rome, \"NY\" |…",
        ),
        (
            "New York\tSan José\t2",
            "New York San José | New York-San José:2",
        ),
        ("\"a b\" c", "a b c | a b-c"),
        ("Room #1,Hall", "Room #1 Hall | Room #1-Hall"),
        ("c d\np e\ne c", "c d p e | c-d p-e e-c"),
        (
            "graph node\nnode edge",
            "graph node edge | graph-node node-edge",
        ),
        ("digraphs a\na b", "digraphs a b | digraphs-a a-b"),
        ("a -> b\nb -> a", "a b | a>b b>a"),
        ("a -- b 2", "a b | a-b:2"),
        (
            "a b\nc\na",
            "error: line 2: expected two vertices (a title starts with `#`, and a vertex alone…",
        ),
    ];
    check(weighted(), &cases);
    let declared = [
        ("a b\nc\na", "a b c | a-b"),
        ("a b\nc d", "a b c d | a-b c-d"),
    ];
    check(weighted().format(GraphFormat::Edges), &declared);
}

#[test]
fn names_that_look_alike_are_one_vertex() {
    let cases = [
        ("Ren\u{e9} a\nRene\u{301} b", "René a b | René-a René-b"),
        ("a\u{a0}b,c\na b,d", "a b c d | a b-c a b-d"),
        (
            "Inn ford\nford keep\nkeep inn",
            "error: line 3: a name here is another's…",
        ),
        ("a A\nA b", "a A b | a-A A-b"),
        ("graph { \u{e5} -- b; a\u{30a} -- c }", "å b c | å-b å-c"),
    ];
    check(weighted(), &cases);
}

#[test]
fn separators_comments_and_weights() {
    let plain = "1 2 3 | 1-2:5 2-3:-0.5";
    let texts = [
        "1,2,5\n2,3,-0.5",
        "sep=;\n1;2;5;;\n;;;\n2;3;−0.5;;",
        "1 | 2 | 5\n2|3|-.5",
        "1\t2 5\n2 3\t\t-0.5",
        "1, 2, +5\n\"2\" , \"3\", \"-5e-1\"",
        "% a\n1 2 5 #b\n// c\n2 3 -0.5 # d, e",
        "1 2 {'weight': 5, 'x': 1}\n2 3 {'y': 'z', 'weight': -0.5}",
    ];
    check(weighted(), &texts.map(|text| (text, plain)));
    let faults = [
        ("1;2;0,5", "error: line 1: expected a weight…"),
        (
            "1 2 0,5\n2 3 0,5",
            "error: line 1: expected one kind of separator…",
        ),
        ("a b 0,5", "error: line 1: expected one kind of separator…"),
        ("1;2;1 000", "error: line 1…"),
        ("1 2 9007199254740993", "error: line 1: expected a weight…"),
        ("1 2 nan", "error: line 1…"),
        (
            "1 2 3\n2 3",
            "error: line 2: expected an edge like that on line 1…",
        ),
        (
            "a -> b\nb -- c",
            "error: line 2: the file mixes edges and arcs",
        ),
        (
            "a b c\nb c d",
            "error: line 1: expected two vertices and perhaps a weight…",
        ),
        ("1 2 3\n2 1 4", "1 2 | 1-2:7"),
        ("a,\"b", "error: line 1: a quote is not closed on its line"),
        ("0-1\n1-2", "error: line 1: expected two vertices…"),
        ("# nothing", "error: line 1: there is no graph in the file"),
        ("*Vertices 2\n1 a", "error: line 1: this looks like Pajek…"),
    ];
    check(weighted(), &faults);
}

#[test]
fn direction_decides_what_is_a_repeat() {
    let text = "a b 1\nb a 2\na b 3";
    check(weighted(), &[(text, "a b | a-b:6")]);
    check(weighted().directed(true), &[(text, "a b | a>b:4 b>a:2")]);
    let huge = "a b 9007199254740991\na b 1";
    check(weighted(), &[(huge, "error: line 2: the weights of this…")]);
}

#[test]
fn column_names_and_titles() {
    let cases = [
        ("Source,Target\na,b", "a b | a-b"),
        (
            "source,target\nsource,a\na,target",
            "source a target | source-a a-target",
        ),
        (",weight,To,From,note\n0,7,a,b,\"x, y\"", "b a | b-a:7"),
        ("left right Weight\na b 2", "a b | a-b:2"),
        ("from,to,length\na,b,2", "a b | a-b:2"),
        ("u v\nv w", "u v w | u-v v-w"),
        (
            "u v\na b",
            "error: line 1: this can be read in the format `headed` or `edges`…",
        ),
        (
            "a b\nstart end",
            "error: line 1: this can be read in the format `headed` or `edges`…",
        ),
        (
            "a,b\nfrom,to",
            "error: line 2: these column names are below…",
        ),
        (
            "1 2\n2 3\n#N/A 1\n3 4",
            "error: line 3: a vertex here is not…",
        ),
        ("```\n1E+00 2\n1 3\n```", "1 2 3 | 1-2 1-3"),
        (
            ",i,j,note\n0,1,2,x",
            "error: line 1: expected two vertices and perhaps a weight, or a header…",
        ),
        ("u v\n1 2", "1 2 | 1-2"),
        (
            "0,1\na,b",
            "error: line 1: this can be read in the format `headed` or `edges`…",
        ),
        ("s 1\n1 2", "s 1 2 | s-1 1-2"),
        (
            "i j\n1 2\n2 3",
            "error: line 1: this can be read in the format `headed` or `edges`…",
        ),
        (
            "Roads,\nfrom,to\na,b",
            "error: line 2: these column names are below…",
        ),
        (
            "from,to\na,b\nfrom,to\nb,c",
            "error: line 3: these column names are below…",
        ),
        (
            "from,to\na,b,c",
            "error: line 2: expected no more fields than the header has…",
        ),
        ("from,to\n,b", "error: line 2: expected two vertices…"),
        ("from\tto\tweight\na\t\t2", "error: line 2…"),
        ("from,to,weight\na,b,", "error: line 2: expected a weight…"),
    ];
    check(weighted(), &cases);
    let headed = [
        ("boss,hand\na,b", "a b | a-b"),
        ("i j cost\n1 2 5", "1 2 | 1-2:5"),
        (",boss,hand\n0,a,b", "a b | a-b"),
    ];
    check(weighted().format(GraphFormat::Headed), &headed);
}

#[test]
fn a_line_of_counts() {
    let cases = [
        ("4 2\n1 2 3\n2 3 -2", "1 2 3 4 | 1-2:3 2-3:-2"),
        ("3 1\n0 2 1", "0 1 2 | 0-2"),
        (
            "3 5\n1 2 1",
            "error: line 1: the header says 5 edges, but there are 1; if the file is not cut short…",
        ),
        (
            "3 2\n0 1 1\n1 3 1",
            "error: line 3: expected one of the header's 3 vertices…",
        ),
        (
            "2 3\n1 1\n1 2\n2 2",
            "error: line 1: this can be read in the format `counted` or `edges`…",
        ),
        (
            "3 2\n1 2\n2 3",
            "error: line 1: this can be read in the format `counted` or `edges`…",
        ),
        (
            "2 9\n1 2",
            "error: line 1: this can be read in the format `counted` or `edges`…",
        ),
        (
            "4 6\n1 2\n1 3\n1 4\n2 3\n2 4\n3 4",
            "1 2 3 4 | 1-2 1-3 1-4 2-3 2-4 3-4",
        ),
        ("1 2\n2 3\n3 1", "1 2 3 | 1-2 2-3 3-1"),
        (
            "5 0",
            "error: line 1: this can be read in the format `counted` or `edges`…",
        ),
    ];
    check(weighted(), &cases);
    let format = |format| GraphReader::new().format(format);
    check(
        format(GraphFormat::Edges),
        &[("3 2\n1 2\n1 3", "1 2 3 | 3-2 1-2 1-3")],
    );
    let counted = [
        ("2 0", "1 2 |"),
        ("a b", "error: line 1: expected the numbers of…"),
    ];
    check(format(GraphFormat::Counted), &counted);
}

#[test]
fn punctuation_is_no_part_of_a_name() {
    for text in [
        "(4, 5)\n(5, 6)",
        "(4, 5),\n(5, 6),",
        "(a,b)",
        "a b\nb c\nc, d",
        "a b\nb c\nc: d",
        "4 2\n5 {}\n6 {}",
    ] {
        check(weighted(), &[(text, "error: line…")]);
    }
    let cases = [
        (
            "(1, 0) (1, 1) {}\n(1, 1) (2, 1) {}",
            "(1, 0) (1, 1) (2, 1) | (1, 0)-(1, 1) (1, 1)-(2, 1)",
        ),
        ("Paris (TX),5\" pipe", "Paris (TX) 5\" pipe |…"),
        ("a, \"b, c\" ,2", "a b, c | a-b, c:2"),
        ("Re: a,Re: b", "Re: a Re: b | Re: a-Re: b"),
    ];
    check(weighted(), &cases);
}

#[test]
fn a_name_may_start_with_a_comment_mark() {
    let doubt = "expected an edge with its first name in quotes, or a comment…";
    let cases = [
        ("\"#x\" a\n# note here\nb #x", "#x a b | #x-a b-#x"),
        ("a #x\n#y a", &format!("error: line 2: {doubt}")),
        ("from,to\na,b\n#c,a", &format!("error: line 3: {doubt}")),
        ("from,to\n\"#c\",a\n# c,d\n#note", "#c a | #c-a"),
        ("from,to\n5,6\n#6,7", "5 6 | 5-6"),
        ("a b\n#b c", "a b | a-b"),
    ];
    check(weighted(), &cases);
}

#[test]
fn only_a_column_that_is_named_as_one_is_the_weight() {
    let cases = [
        ("from,to,Edge ID\na,b,7", "a b | a-b"),
        ("from,to,distance (km)\na,b,7", "a b | a-b:7"),
        ("from,to,kind\na,b,road", "a b | a-b"),
        (
            "from,to,n\na,b,7",
            "error: line 2: the column \"n\" may be the weight…",
        ),
        ("a b {'WEIGHT': 7}", "a b | a-b:7"),
        ("a b {'weight': 7, 'Weight': 8}", "a b | a-b:7"),
        (",0,1\n0,a,b\n1,b,c", "a b c | a-b b-c"),
        (",0,1,2\n0,0,1,7", "0 1 | 0-1:7"),
    ];
    check(weighted(), &cases);
    check(GraphReader::new(), &[("from,to,n\na,b,7", "a b | a-b")]);
}
