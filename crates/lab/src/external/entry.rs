//! `exec` in a game's catalog.

use cardlab_core::catalog::{
    Entry, IntoPlayer, Parameter, Player, Programs, Settings, StrategyError,
};

use super::command::{self, CommandLine};
use super::parameters::{self, RESERVED};
use super::process::Process;

const SUMMARY: &str =
    "Your program, in any language: 'exec:[timeout=SECONDS] [metrics=NAME,...] COMMAND'";

/// The entry for the game called `game`.
pub fn entry<P: Player, S: IntoPlayer<P>>(
    game: &str,
    build: impl Fn(&Settings<'_, P>) -> Result<S, StrategyError> + Send + Sync + 'static,
) -> Entry<P> {
    let game = game.to_owned();
    Entry::command("exec", SUMMARY, Box::new(Exec { game }), build)
}

struct Exec {
    game: String,
}

impl Programs for Exec {
    fn split(&self, text: &str) -> (String, String) {
        command::take_parameters(text)
    }

    /// A faulty command has none, and is refused when it is started.
    fn metrics(&self, command: &str) -> Vec<String> {
        CommandLine::parse(command).map_or(Vec::new(), |line| line.metrics)
    }

    fn ask(&self, command: &str) -> Result<Option<Vec<u8>>, String> {
        let (process, declaration) = Process::start(&CommandLine::parse(command)?, &self.game)?;
        process.shut_down();
        Ok(declaration.map(|json| format!("{json}\n").into_bytes()))
    }

    fn parameters(&self, declaration: &[u8]) -> Result<Vec<Parameter>, String> {
        let parameters = parameters::read(declaration)?;
        let mut names = parameters.iter().map(Parameter::name);
        match names.find(|name| RESERVED.contains(name)) {
            Some(name) => Err(format!(
                "{name} is a setting of exec itself, so give the parameter another name"
            )),
            None => Ok(parameters),
        }
    }
}
