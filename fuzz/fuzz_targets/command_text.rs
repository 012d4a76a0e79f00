//! The command's own readers of text: lines of a file, moves, and the values of flags.
#![no_main]

use qcg::games::instance::{
    Field,
    Shape::{Flag, Json, List, Lists, Moves, One, Pairs},
    text::parse_move,
};
use qcg::games::io::decode;
use qcg_cli::fuzz;

const LONGEST: usize = 24;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let lines = fuzz::lines(bytes, LONGEST);
    let Ok(text) = str::from_utf8(bytes) else {
        return;
    };
    let _ = parse_move(text);
    for shape in [Flag, One, List, Lists, Pairs, Moves, Json] {
        let _ = Field::new("field", shape, "").parse(text);
    }

    // All that comes before a late LF is one line, whatever CRs it has.
    let pieces = text.split_inclusive('\n').flat_map(|piece| {
        let is_late = piece.strip_suffix('\n').unwrap_or(piece).len() > LONGEST + 1;
        piece.splitn(if is_late { 1 } else { usize::MAX }, ['\n', '\r'])
    });
    let expected = pieces.filter_map(|line| {
        let own = decode(line.as_bytes()).unwrap();
        let start = own.trim_ascii();
        let filler = start.is_empty() || start.starts_with('#') || start.starts_with("//");
        match line.len() > LONGEST {
            true => Some(None),
            false => (!filler).then(|| Some(own.as_bytes().to_vec())),
        }
    });
    assert_eq!(lines, expected.collect::<Vec<_>>());
});
