//! The `qcg` command.

fn main() -> std::process::ExitCode {
    qcg_cli::main()
}
