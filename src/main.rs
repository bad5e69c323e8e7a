//! The `cardlab` command, with the strategies that ship.

fn main() -> std::process::ExitCode {
    cardlab::cli::stock_main()
}
