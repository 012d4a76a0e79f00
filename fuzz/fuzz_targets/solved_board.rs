//! A solved Tangled board, which is loaded and asked for best play. The input is tried as it is, and
//! as the three sections of a file with a line end after each of the first two.
#![no_main]

use qcg::serde_json::{self, Value};
use qcg_ising::{
    Exact,
    tangled::{Adjudicator, SolvedBoard, Tangled},
};

fn load(mut file: &[u8], header: &Value) -> Option<()> {
    let vertices = header["vertices"].as_u64().filter(|&count| count <= 8)?;
    let edges: Vec<(usize, usize)> = serde_json::from_value(header["edges"].clone()).ok()?;
    let start: Vec<u8> = serde_json::from_value(header["start"].clone()).ok()?;
    let game = Tangled::new(vertices as usize, edges).ok()?;
    let (state, meter) = (game.state(&start).ok()?, &qcg_fuzz::meter());
    let judge = Adjudicator::new(Exact::new());
    let board = SolvedBoard::load(&mut file, &game, &state, &judge, meter).ok()?;
    board.solution(&state, &judge, meter).ok()?;
    board.save(&judge, &mut Vec::new()).ok()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let path = serde_json::json!({"vertices": 2, "edges": [[0, 1]], "start": [0, 0, 0]});
    load(bytes, &path);

    let sections = Vec::from_iter(bytes.splitn(3, |&byte| byte == b'\n'));
    let mut file = b"qcg solved tangled board\n\x01\0\0\0".to_vec();
    for section in &sections {
        file.extend((section.len() as u64).to_le_bytes());
        file.extend(*section);
        file.extend(crc32fast::hash(section).to_le_bytes());
    }
    load(&file, &serde_json::from_slice(sections[0]).unwrap_or(path));
});
