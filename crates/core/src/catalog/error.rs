//! The error of naming or building a strategy.

/// Why a strategy cannot be named or built. The message gives the cause and the cure.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct StrategyError(pub(super) String);

impl StrategyError {
    /// An error with this message.
    pub fn new(message: impl Into<String>) -> StrategyError {
        StrategyError(message.into())
    }
}
