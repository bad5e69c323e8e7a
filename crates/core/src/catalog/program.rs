//! Strategies that are other programs, written `name:[KEY=VALUE,...] COMMAND`.

use super::parameter::Parameter;

/// What a catalog needs to know of such programs.
pub trait Programs: Send + Sync {
    /// Splits the text after the colon into `KEY=VALUE,...` and the command.
    fn split(&self, text: &str) -> (String, String);

    /// The metrics that `command` declares. Starts nothing.
    fn metrics(&self, command: &str) -> Vec<String>;

    /// Starts `command`, and returns its declaration of parameters if it has one.
    fn ask(&self, command: &str) -> Result<Option<Vec<u8>>, String>;

    /// Reads such a declaration.
    fn parameters(&self, declaration: &[u8]) -> Result<Vec<Parameter>, String>;
}
