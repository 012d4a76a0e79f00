//! The subcommands, one file each.

mod batch;
mod check;
mod grover;
mod journal;
mod matters;
mod realize;
mod reduce;
mod solve;
mod table;
pub(crate) mod tangled;
mod value;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::output;

/// Solve quantum combinatorial games
#[derive(Debug, Parser)]
#[command(name = "qcg", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  qcg solve nim 2 2 --value
  qcg solve domineering 3 3 --flavor C
  qcg batch --value instances.jsonl
  qcg check expected.jsonl

Exit status: 0 done, 1 `check` found a difference, 2 bad input, 3 a limit was reached.";

#[derive(Debug, Subcommand)]
enum Command {
    /// Solve one position
    Solve(solve::Solve),
    /// Solve one instance on each line, and write one JSON line for each
    Batch(batch::Batch),
    /// Solve one instance on each line, and compare with the expected fields that it carries
    Check(check::Check),
    /// Solve a family of positions
    Table(table::Table),
    /// Simplify, add and compare partizan values
    Value(value::Value),
    /// Say whether a classical position is in a superposition, and by which choices
    Realize(realize::Realize),
    /// Say whether quantum moves change the outcome or the strategy
    Matters(matters::Matters),
    /// Score, solve and play Tangled
    Tangled(tangled::Tangled),
    /// Count the queries of the simulated Grover solver, or export a circuit
    Grover(grover::Grover),
    /// Map instances of one game to another, or check that the map is right
    Reduce(reduce::Reduce),
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Solve(command) => command.run(),
        Command::Batch(command) => command.run(),
        Command::Reduce(command) => command.run(),
        Command::Grover(command) => command.run(),
        Command::Tangled(command) => command.run(),
        Command::Matters(command) => command.run(),
        Command::Realize(command) => command.run(),
        Command::Value(command) => command.run(),
        Command::Table(command) => command.run(),
        Command::Check(command) => command.run(),
    };
    match result {
        Ok(status) => status.into(),
        Err(error) if error.is_closed_pipe() => ExitCode::SUCCESS,
        Err(error) => {
            output::message(format_args!("error: {error}"));
            error.status().into()
        }
    }
}
