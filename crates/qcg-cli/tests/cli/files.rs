//! `--graph`, `--formula` and `--board`.

use serde_json::{Value, json};

use crate::{run, solve};

/// The JSON answer for a file on standard input, which must give no warning.
fn answer(arguments: &str, file: impl AsRef<[u8]>) -> Value {
    let run = run(&format!("solve --json {arguments}"), file);
    assert_eq!((run.status, &*run.err), (0, ""), "{arguments}");
    run.lines().remove(0)
}

const ROADS: &str = "from,to\nOslo,New York\nNew York,\"a|b; c\"\n\"a|b; c\",7\n";

#[test]
fn names_are_kept_in_answers_and_taken_in_moves() {
    let geography = "geography --graph - --directed --flavor classical --line";
    let line = |more: &str| answer(&format!("{geography} {more}"), ROADS)["line"].clone();
    assert_eq!(line(""), json!([["New York"], ["a|b; c"], [7]]));
    assert_eq!(line("--start 'New York'"), json!([["a|b; c"], [7]]));
    assert_eq!(line("--start 7"), json!([]));
    assert_eq!(line(r#"--moves 'New York; "a|b; c"'"#), json!([[7]]));

    let shown = run(&format!("solve {geography}"), ROADS).out;
    assert!(shown.contains("4 vertices, 3 arcs") && shown.contains("at Oslo, visited {Oslo}"));
    let printed = shown.lines().find_map(|row| row.strip_prefix("Line"));
    assert_eq!(line(&format!("--moves '{}'", printed.unwrap())), json!([]));

    let refused = run(&format!("solve {geography} --moves 7"), ROADS).err;
    let reason = "the move 7 is refused: vertex 7 has no edge from the token on Oslo";
    assert!(refused.contains(reason), "{refused}");
    let misspelt = run(&format!("solve {geography} --start oslo"), ROADS);
    assert!(misspelt.status == 2 && misspelt.err.contains("did you mean \"Oslo\""));
}

#[test]
fn a_file_that_counts_from_one_is_answered_in_its_own_numbers() {
    let path = "p edge 3 2\ne 1 2\ne 2 3\n";
    let moves = |arguments: &str| {
        let arguments = format!("{arguments} --graph - --flavor classical --all-moves");
        answer(&arguments, path)
    };
    assert_eq!(moves("node-kayles")["winning_moves"], json!([[2]]));
    let removed = moves("node-kayles --removed 1");
    assert_eq!(removed["winning_moves"], json!([[2], [3]]));
    assert_eq!(
        moves("geography --start 2")["winning_moves"],
        json!([[1], [3]])
    );
    let from_json = moves(r#"'{"game":"geography","start":2}'"#);
    assert_eq!(from_json["winning_moves"], json!([[1], [3]]));
    let own = moves("bigraph-node-kayles --left 2");
    assert_eq!(own["left_winning_moves"], json!([[2]]));
    let clash = run("solve snort --graph - --left 3 --right 3", path);
    assert!(
        clash.err.contains("vertex 3 cannot belong"),
        "{}",
        clash.err
    );
}

#[test]
fn names_in_json_work_in_every_command() {
    let graph = r#""game":"geography","directed":true,"vertices":3,"names":["a","b","c"]"#;
    let line = format!(r#"{{{graph},"edges":[["a","b"],[1,2]],"start":"b","move":["c"]}}"#);
    assert_eq!(run("batch -", &line).lines()[0]["move"], json!(["c"]));
    assert_eq!(run("check -", &line).status, 0);
    assert_eq!(solve(&format!("'{line}' --start a"))["outcome"], "P");
    for (wrong, cause) in [(r#""a","a","c""#, "twice"), (r#""a","b""#, "2 names")] {
        let run = run("batch -", line.replace(r#""a","b","c""#, wrong));
        assert!(run.status == 2 && run.out.contains(cause), "{}", run.out);
    }
}

#[test]
fn a_stream_gets_one_answer_for_each_graph() {
    let stream = ">>graph6<<B?\r\n\r\nBO\r\nBWW\r\n:Bd\r\n";
    let arguments = "solve node-kayles --graph - --flavor classical --value";
    let lines = run(&format!("{arguments} --json"), stream);
    let brief = |line: &Value| json!([line["graph"], line["nimber"]]);
    assert_eq!(
        Value::from_iter(lines.lines().iter().map(brief)),
        json!([["B?", 1], ["BO", 0], ["BWW", null], [":Bd", 2]])
    );
    assert!(lines.status == 2 && lines.out.contains("<stdin>:4: graph6 with 3 vertices"));
    assert!(run(arguments, stream).out.contains("\nBO  P  nimber 0\n"));

    let dot = run(arguments, "graph { a } graph { a b }");
    assert_eq!(dot.out, "1  N  nimber 1  winning move a\n2  P  nimber 0\n");
}

#[test]
fn named_graphs_weights_and_boards_fill_in_the_ordinary_fields() {
    let same = |from_file: Value, by_flags: &str| assert_eq!(from_file, solve(by_flags));
    same(
        solve("node-kayles --graph cycle:4 --all-moves --threads 1"),
        "node-kayles 4 --edges 0-1,1-2,2-3,3-0 --all-moves --threads 1",
    );
    same(
        answer(
            "maxcut --graph - --all-moves --threads 1",
            "0 1 5\n1 2 -3\n",
        ),
        "maxcut 3 --edges 0-1:5,1-2:-3 --side 0,0,0 --all-moves --threads 1",
    );
    same(
        answer(
            "domineering --board - --all-moves --threads 1",
            "#..\n...\n",
        ),
        "domineering 2 3 --covered 0-0 --all-moves --threads 1",
    );
    same(
        answer("hex --board - --all-moves --threads 1", ". L .\n . . R\n"),
        "hex 2 3 --left 0-1 --right 1-2 --all-moves --threads 1",
    );
}

#[test]
fn a_formula_keeps_its_prefix_and_its_numbers() {
    let unequal = |prefix: &str| format!("p cnf 2 2\n{prefix}\n1 2 0\n-1 -2 0\n");
    for game in ["qbf --flavor classical", "quantum-level"] {
        for (prefix, winner) in [
            ("a 2 0\ne 1 0", "true"),
            ("e 2 0\na 1 0", "false"),
            ("a 1 0", "false"),
            ("", "true"),
        ] {
            let answer = answer(&format!("{game} --formula -"), unequal(prefix));
            assert_eq!(answer["winner"], winner, "{game} {prefix}");
        }
    }
    // Variable 3 is the padding that lets True move first.
    let (qbf, file) = (
        "qbf --formula - --flavor classical",
        unequal("a 2 0\ne 1 0"),
    );
    assert_eq!(
        answer(&format!("{qbf} --moves '3;2'"), &file)["move"],
        json!([-1])
    );
    let knockout = answer(&format!("{qbf} --ending ko --moves '3;-2'"), &file);
    assert_eq!(knockout["move"], json!([["ko", 1]]));
    let shown = run(&format!("solve {qbf} --moves '3;-2'"), &file).out;
    assert!(shown.contains("{x3, ¬x2}"), "{shown}");

    let positive = "p cnf 3 1\n1 2 0\n";
    assert_eq!(
        answer("avoid-true --formula -", positive)["move"],
        json!([3])
    );
}

#[test]
fn faults_and_doubts_name_the_file_and_the_line() {
    for (arguments, file, status, message) in [
        (
            "snort --graph -",
            "\r\n# a\r\n1 2\r\n1 2 3 4",
            2,
            "error: <stdin>:4: expected",
        ),
        (
            "snort --graph -",
            "digraph { a }",
            0,
            "each arc is read as an edge",
        ),
        ("snort --graph -", "", 2, "there is no graph"),
        (
            "snort --graph absent.dot",
            "",
            2,
            "absent.dot: there is no such file",
        ),
        ("snort --graph tree:3", "", 2, "expected path:N"),
        (
            "snort 3 --graph K3",
            "",
            2,
            "\"vertices\" comes from the file",
        ),
        (
            "snort --graph - --graph-format dot",
            "a b",
            2,
            "expected `graph`",
        ),
        ("maxcut --graph -", "a b 0.5", 2, "needs whole weights"),
        ("nim --graph K3", "", 2, "nim takes no --graph"),
        ("- --graph -", "", 2, "standard input cannot hold both"),
        (
            "qbf --formula -",
            "p cnf 1 0\n1 0",
            0,
            "warning: <stdin>:1: the header says 0",
        ),
        (
            "qbf --formula -",
            "p cnf 1 1\n\n1 x 0",
            2,
            "error: <stdin>:3: expected a literal",
        ),
        ("hex --board -", ".#", 2, "hex has no covered cells"),
    ] {
        let run = run(&format!("solve {arguments}"), file);
        assert!(
            run.status == status && run.err.contains(message),
            "{arguments}: {}",
            run.err
        );
    }
}

#[test]
fn a_small_file_that_describes_something_huge_stops_at_the_limits() {
    let side: String = (0..5000).map(|vertex| format!("{vertex} ")).collect();
    let product = format!("graph {{ {{{side}}} -- {{{side}}} }}");
    for (arguments, file) in [
        ("snort --graph complete:10000", ""),
        ("snort --graph -", "p edge 4000000 0"),
        ("snort --graph -", &product),
        ("qbf --formula -", "p cnf 4000000 0"),
    ] {
        for (limit, reason) in [("--memory 100", "memory"), ("--timeout 0.001", "time")] {
            let run = run(&format!("solve {arguments} {limit}"), file);
            let stopped = run.status == 3 && run.out.contains(reason);
            assert!(stopped, "{arguments} {limit}: {}{}", run.out, run.err);
        }
    }
}

#[test]
fn a_file_with_two_readings_names_the_flags_that_settle_it() {
    const DIRECTIONS: [&str; 2] = ["--directed", "--directed=false"];
    let undrawn = "<graphml><graph edgedefault='directed'><edge source='a' target='b'><data key='d'>\
                   <y:Arrows source='none' target='none'/></data></edge></graph></graphml>";
    for (game, file, flags) in [
        (
            "snort",
            "0 1 1\n1 0 0\n1 0 0",
            ["--graph-format matrix", "--graph-format edges"],
        ),
        ("geography", "a: b\nb: c", DIRECTIONS),
        (
            "snort",
            "5 2\n1 2\n2 3",
            ["--graph-format counted", "--graph-format edges"],
        ),
        (
            "snort",
            "boss,hand\na,b",
            ["--graph-format headed", "--graph-format edges"],
        ),
        ("geography", "a b\nb a\nb c", DIRECTIONS),
        ("geography", "from,to,direction\na,b,north", DIRECTIONS),
        ("geography", "digraph { a -> b [dir=back] }", DIRECTIONS),
        ("geography", undrawn, DIRECTIONS),
    ] {
        let refused = run(&format!("solve {game} --graph -"), file);
        for flag in flags {
            assert!(
                refused.status == 2 && refused.err.contains(&format!("`{flag}`")),
                "{}",
                refused.err
            );
            assert_eq!(
                run(&format!("solve {game} --graph - {flag}"), file).status,
                0
            );
        }
    }
}

#[test]
fn an_extension_reaches_the_reader() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text, summary) in [
        ("g.d6", "BOO\n", "BOO  N"),
        ("g.graph", "4 1\r\n\r\n\r\n4\r\n3\r\n", "4 vertices, 1 edge"),
        ("g.adjlist", "1 2 3\n", "3 vertices, 2 edges"),
        (
            "g.mat",
            "0 1\n0 0\n",
            "`--directed=false` reads edges (the extension means `matrix`",
        ),
    ] {
        let path = folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        let run = run(&format!("solve geography --graph '{}'", path.display()), "");
        let all = run.out + &run.err;
        assert!(all.contains(summary), "{name}: {all}");
    }
}

#[test]
fn text_that_cannot_be_decoded_is_reported_with_its_line() {
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let torn = [
        utf16("\u{feff}a b\r\nb c\r\n"),
        vec![0, 0xd8],
        utf16(" d\r\n"),
    ]
    .concat();
    let western = b"# tea\ncaf\xe9 x\ncaf\xe8 x\n";
    let refused = "2: the text is not valid UTF-8; save it as UTF-8, or give the command its \
                   encoding, as in `--encoding";
    for (arguments, file, status, message) in [
        (
            "solve snort --graph -",
            &torn[..],
            2,
            "<stdin>:3: the text is not valid UTF-16",
        ),
        ("solve snort --graph -", western, 2, refused),
        ("solve hex --board -", b".\n// \xe9", 2, refused),
        ("solve qbf --formula -", b"p cnf 1 0\nc \xe9", 2, refused),
        ("value -", b"# \xe9\n*\xe9", 2, refused),
        ("solve -", b"{\n\"\xe9\":1}", 2, refused),
        (
            "solve snort --graph - --encoding latin1",
            western,
            0,
            "3 vertices",
        ),
        (
            "tangled export --graph - --format instance --encoding latin1",
            western,
            0,
            "\"vertices\":3",
        ),
        ("--encoding windows-1252 value -", b"\xb11", 0, "{1|-1}"),
        (
            "value - --encoding windows-1252",
            "\u{feff}±1".as_bytes(),
            0,
            "{1|-1}",
        ),
        ("value - --encoding utf-16le", &utf16("±1"), 0, "{1|-1}"),
        (
            "value - --encoding shift_jis",
            b"1\n\x81",
            2,
            "<stdin>:2: the text is not valid Shift_JIS",
        ),
        ("value - --encoding klingon", b"", 2, "expected a label"),
    ] {
        let run = run(arguments, file);
        let all = run.out + &run.err;
        assert!(
            run.status == status && all.contains(message),
            "{arguments}: {all}"
        );
    }
}

#[test]
fn a_domino_may_be_typed_without_brackets() {
    let shown = run(
        "play domineering 2 2 --flavor classical",
        "0,0 1\n0,0-1,0\n",
    )
    .out;
    assert!(shown.contains("cannot read \"0,0 1\" as a move"), "{shown}");
    assert!(
        shown.contains("plays (0, 0)-(1, 0)") && !shown.contains("[["),
        "{shown}"
    );
}

#[test]
fn a_letter_with_two_meanings_is_refused_beside_the_usual_ones() {
    let solve = |board| run("solve amazons --flavor classical --json --board -", board);
    assert_eq!(solve("x.#\n..o\n").out, solve("L.#\n..R\n").out);
    let mixed = solve("L..\n.xR\n");
    assert!(
        mixed.status == 2 && mixed.err.contains("<stdin>:2: beside"),
        "{}",
        mixed.err
    );
}

#[test]
fn a_vertex_is_found_by_its_id_or_its_name_in_any_spelling() {
    let file = "<graphml><key id='k' for='node' attr.name='name'/><graph edgedefault='directed'>\
                <node id='n0'><data key='k'>caf\u{e9}</data></node><node id='n1'><data key='k'>inn</data></node>\
                <edge source='n0' target='n1'/></graph></graphml>";
    let solve = |more: &str| {
        answer(
            &format!("geography --graph - --flavor classical {more}"),
            file,
        )
    };
    for start in ["n0", "caf\u{e9}", "cafe\u{301}"] {
        assert_eq!(solve(&format!("--start {start}"))["move"], json!(["inn"]));
    }
    for over in ["--start n1", "--moves n1", "--moves inn"] {
        assert_eq!(solve(over)["outcome"], "P");
    }
    let arcs = "[[\"a\",\"\u{e9}\",1],[\"e\u{301}\",\"z\",1]]";
    assert_eq!(
        answer(
            &format!("explicit a --flavor classical --arcs '{arcs}'"),
            ""
        )["outcome"],
        "P"
    );
}

#[test]
fn repeated_edges_add_up_as_they_do_in_a_flag() {
    let flag = solve("maxcut 3 --edges 0-1:2,1-0:2,0-2:-3 --side 0,0,0 --all-moves --threads 1");
    let file = "graph { 0 -- 1 [weight=2] 1 -- 0 [weight=2] 0 -- 2 [weight=-3] }";
    assert_eq!(
        answer("maxcut --graph - --all-moves --threads 1", file),
        flag
    );
}

#[test]
fn a_board_may_have_covered_cells_in_each_game_of_stones() {
    for (game, board, value) in [
        ("nogo", ".#.", "0"),
        ("nogo", "#..#.", "*"),
        ("konane", "xo.", "1"),
        ("konane", "xo#", "0"),
        ("konane", "x#.", "0"),
        ("clobber", "xo#x.", "*"),
    ] {
        let answer = answer(
            &format!("{game} --board - --flavor classical --value"),
            board,
        );
        assert_eq!(answer["value"], value, "{game} {board}");
    }
}

#[test]
fn chomp_takes_the_first_cell_for_chocolate() {
    let expected = solve("chomp 2 3 --eaten 1-1,1-2 --all-moves --threads 1");
    for board in ["...\n.##", "...\n.", "XXX\nX", "xxx\nx..", "1,1,1\n1,0,0"] {
        assert_eq!(
            answer("chomp --board - --all-moves --threads 1", board),
            expected,
            "{board}"
        );
    }
    let marked = run("solve chomp --board -", "x..\n...");
    assert!(marked.status == 2 && marked.err.contains("poisoned"));
}

#[test]
fn a_game_that_is_asked_for_wrongly_says_how_to_ask() {
    for (arguments, advice) in [("kayles 7", "octal 0.77"), ("konane 3 3", "--left 0-0")] {
        let run = run(&format!("solve {arguments}"), "");
        assert!(run.status == 2 && run.err.contains(advice), "{}", run.err);
    }
}

#[test]
fn marks_of_direction_in_a_name_are_escaped() {
    let shown = run("solve geography --graph -", "a\u{61c} b\u{200f}").out;
    assert!(
        shown.contains("\\u061c") && !shown.contains(['\u{61c}', '\u{200f}']),
        "{shown}"
    );
}
