//! `cardlab completions`: a completion script for a shell.

use std::io::Write;

use super::exit::CommandResult;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cardlab completions bash > ~/.local/share/bash-completion/completions/cardlab
  cardlab completions zsh > ~/.zfunc/_cardlab
  cardlab completions fish > ~/.config/fish/completions/cardlab.fish")]
pub(super) struct Args {
    /// The shell that will read the script
    shell: clap_complete::Shell,
}

pub(super) fn run(args: &Args, mut root: clap::Command) -> CommandResult {
    // The generator panics when a write fails, so it gets a buffer rather than the pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut root, "cardlab", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}
