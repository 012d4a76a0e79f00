//! DIMACS CNF and QDIMACS, and the alternating form.
#![no_main]

use qcg_games::io::{FormulaFile, Quantifier};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = qcg_fuzz::read(bytes, FormulaFile::parse_within);
    let Some(file) = file.filter(|file| file.variables() < 1000) else {
        return;
    };
    let game = file.alternating();
    let mut numbers = game.numbers().to_vec();
    numbers.sort_unstable();
    assert!(numbers.into_iter().eq(1..=game.variables() as u32));

    let turns = [Quantifier::Exists, Quantifier::ForAll].into_iter().cycle();
    let own = |(turn, variable)| Some((turn, game.original(variable)? as u32));
    let played = turns.zip(1..=game.variables() as i32).filter_map(own);
    let blocks = file.prefix().iter();
    assert!(played.eq(blocks.flat_map(|(turn, block)| block.iter().map(|&each| (*turn, each)))));

    let back = game
        .clauses()
        .iter()
        .flatten()
        .map(|&each| game.original(each));
    assert!(back.eq(file.clauses().iter().flatten().copied().map(Some)));
});
