//! The subcommands, one file each.

mod batch;
mod check;
mod solve;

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
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Solve(command) => command.run(),
        Command::Batch(command) => command.run(),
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
