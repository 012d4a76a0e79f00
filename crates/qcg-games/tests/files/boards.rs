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
        .chain(drawn.map(|it| (it, it.into())))
    {
        assert_eq!(BoardFile::parse(saved).as_ref(), Ok(&board), "{how}");
    }
}

#[test]
fn faults_name_their_line() {
    for (text, expected) in [
        (
            "...\n\n..",
            "line 3: a row has 2 cells, but the first has 3",
        ),
        ("...\n#.q", "line 2: expected `.` (free)"),
        ("...\n#oo", "line 2: expected `.` (free)"),
        ("# nothing", "line 1: there is no board in the file"),
    ] {
        let error = BoardFile::parse(text).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}
