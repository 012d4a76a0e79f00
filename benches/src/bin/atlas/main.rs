//! Computes the atlas of values, and prints it as Markdown.
//!
//! `cargo run --release --bin atlas > docs/atlas.md` takes about a quarter of an hour. A number after `--`
//! sets the seconds allowed for one entry.

mod questions;
mod survey;
mod tables;

use qcg_benches::{Result, build_qcg};

use self::survey::Survey;

fn main() -> Result<()> {
    let seconds = std::env::args()
        .nth(1)
        .map_or(Ok(3.0), |text| text.parse())?;
    let mut survey = Survey::new(build_qcg()?, seconds);
    let body = [
        tables::two_heaps(&mut survey)?,
        tables::three_heaps(&mut survey)?,
        tables::subtraction(&mut survey)?,
        tables::boards(&mut survey)?,
        tables::standard_games(&mut survey)?,
        tables::graphs(&mut survey)?,
        questions::evidence(&mut survey)?,
    ];
    let (entries, confirmed) = survey.counts();
    println!(
        "# An atlas of values

`cargo run --release --bin atlas > docs/atlas.md` makes this page. Play is normal and the width is 2. An impartial game
shows its nimber, and a partizan one its outcome class.

A **bold** entry was confirmed by the literal search, or has a [proof](proofs.md) that `qcg verify` accepted. An *italic* one is beyond
both, and was confirmed by the general engine against the one for two heaps. Of the {entries} positions solved, {confirmed} are confirmed; a
disagreement would have stopped the program. A blank is a position that took over {seconds} seconds on one thread, or is larger than one that
did. [Speed](speed.md) has the largest positions solved.

{}",
        body.join("\n").trim_end()
    );
    Ok(())
}
