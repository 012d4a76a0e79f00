//! Checks the ruleset, then solves one strip classically and in each flavour.

use qcg_core::{Flavor, Player, Quantum, value::Values};
use qcg_solve::{Query, Solver, laws};
use toads_and_frogs::{Strip, ToadsAndFrogs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let strip = Strip::new(&std::env::args().nth(1).unwrap_or("T.T.F.F".into()));
    let report = laws::check(&ToadsAndFrogs, &strip)?;
    println!("the laws hold at {} positions", report.positions());

    let (solver, mut values) = (Solver::new(), Values::new());
    let value = solver.value(&ToadsAndFrogs, &strip, &mut values)?;
    println!("classical: {}", values.display(value));
    for flavor in Flavor::ALL {
        let game = Quantum::new(ToadsAndFrogs).flavor(flavor);
        let (start, query) = (game.start(strip.clone()), Query::new().winning_move());
        let (solution, value) = solver.solve_with_value(&game, &start, query, &mut values)?;
        println!(
            "flavour {flavor}: {}, outcome {}, Left wins by {:?}, quantumness matters {}",
            values.display(value),
            solution.outcome(),
            solution.winning_moves(Player::Left),
            solver.quantumness(&game, &strip)?.verdict(),
        );
    }
    Ok(())
}
