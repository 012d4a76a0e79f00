//! Boards in ASCII.
#![no_main]

use qcg_core::Player;
use qcg_games::io::{BoardFile, Square};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(board) = qcg_fuzz::read(bytes, BoardFile::parse_within) {
        let squares = [Square::Free, Square::Blocked].into_iter();
        let squares = squares.chain(Player::BOTH.map(Square::Stone));
        let cells = squares.flat_map(|square| board.cells(square)).count();
        assert_eq!(cells, board.rows() * board.columns());
    }
});
