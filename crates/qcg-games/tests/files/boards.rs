use qcg_core::Player;
use qcg_games::{
    Cell,
    io::{BoardFile, Square},
};

use crate::as_saved;

#[test]
fn a_board_reads_the_same_however_it_is_drawn() {
    let text = "# L .\n . . R\n";
    let board = BoardFile::parse(text).unwrap();
    assert_eq!((board.rows(), board.columns()), (2, 3));
    let cells = |square| board.cells(square).collect::<Vec<_>>();
    assert_eq!(cells(Square::Blocked), [Cell::new(0, 0)]);
    assert_eq!(cells(Square::Stone(Player::Left)), [Cell::new(0, 1)]);
    assert_eq!(cells(Square::Stone(Player::Right)), [Cell::new(1, 2)]);
    let drawn = ["#L./..R", "|xb_|\n|__w|", "// a\n# My board.\n1,l,0\n0,0,r"];
    for (how, saved) in as_saved(text)
        .into_iter()
        .filter(|(how, _)| *how != "blank lines")
        .chain(drawn.map(|it| (it, it.into())))
    {
        assert_eq!(BoardFile::parse(saved).as_ref(), Ok(&board), "{how}");
    }
}

#[test]
fn faults_name_their_line() {
    for (text, expected) in [
        (
            "\n...\n..",
            "line 3: a row has 2 cells, but the first has 3",
        ),
        ("...\n#.q", "line 2: expected `.` (free)"),
        ("...\n#oo", "line 2: expected `.` (free)"),
        ("LR\nRL\n\nLL\nR.", "line 4: this may be a second board"),
        ("LR\n# the next\nLL", "line 3: this may be a second board"),
        ("LR|RL\nLL|R.", "line 2: this may be a second board"),
        ("LRL.R L R", "line 1: expected one row"),
        (
            "0 . .\n1 . #",
            "line 1: beside '.', '0' may be a cell or the label",
        ),
        (
            "2 L R\n1 R .",
            "line 1: expected `.` (free), `#` (covered), `L` or `R`, with no labels",
        ),
        ("# nothing", "line 1: there is no board in the file"),
    ] {
        let error = BoardFile::parse(text).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn boards_from_spreadsheets_and_numpy() {
    let board = BoardFile::parse(".#.\n...\n#..").unwrap();
    for text in [
        "0.0,1.0,0.0\n0.0,0.0,0.0\n1.0,0.0,0.0",
        "0e+00 1.00e+00 0.00e+00\n0. 0. 0.\n1. 0. 0.",
        "0E+00,1E+00,0\n0,0,0\n1,0,0",
        "sep=;\n.;#;.;;\n.;.;.;;\n#;.;.;;\n;;;;",
        "\".\",\"#\",\".\"\n.,.,.\n#,.,.",
    ] {
        assert_eq!(BoardFile::parse(text).as_ref(), Ok(&board), "{text}");
    }
    for (text, expected) in [
        ("0.0,0.1", "line 1: expected 0 (free) or 1 (covered)"),
        ("#DIV/0!,0\n0,0", "line 1: expected `.` (free)"),
        (".,,x\n,.,x", "line 1: a cell is empty"),
        ("\"\"", "line 1: a cell is empty"),
        ("x,x\nx,x\n,", "line 3: a cell is empty"),
        ("\tx\nx\t", "line 1: a cell is empty"),
        ("0,0;1,0", "line 1: expected one kind of separator"),
    ] {
        let error = BoardFile::parse(text).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}
