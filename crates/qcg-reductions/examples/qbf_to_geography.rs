//! Turns a quantified formula into Quantum Geography, and prints the line that `qcg batch` solves.

use qcg_core::Flavor;
use qcg_games::Cnf;
use qcg_reductions::{
    Instance, Reduction,
    geography::{QbfToGeography, Subdivide},
    instances::AlternatingQbf,
};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // ∃x1 ∀x2 (x1 ∨ x2)(x1 ∨ ¬x2) is true, so the first player wins the board.
    let formula = AlternatingQbf::new(Cnf::new(2, [[1, 2], [1, -2]])?);
    let image = QbfToGeography.then(Subdivide).reduce(&formula)?;
    println!("{}", image.target().json_line(Flavor::D.into()));
    Ok(())
}
