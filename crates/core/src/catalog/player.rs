//! What a catalog needs to know of a game.

/// A built strategy of some game, ready to play.
pub trait Player: Sized + 'static {
    /// What a strategy is told about the game before it is built, such as the rules.
    type Setup: Copy;
}

/// Wraps a strategy as its game's [`Player`]. Every strategy that is `Clone` has it already.
pub trait IntoPlayer<P> {
    /// The strategy as a player.
    fn into_player(self) -> P;
}

/// A player that wraps any strategy of type `S`. A game implements this where Rust's orphan rule
/// forbids it to implement [`IntoPlayer`] for all of its strategies.
pub trait FromStrategy<S> {
    /// `strategy` as a player.
    fn from_strategy(strategy: S) -> Self;
}

impl<S, P: FromStrategy<S>> IntoPlayer<P> for S {
    fn into_player(self) -> P {
        P::from_strategy(self)
    }
}
