//! The `cardlab` command, with the strategies that ship.

fn main() -> std::process::ExitCode {
    cardlab::cli::run_stock(std::env::args_os()).into()
}
