//! What a game provides to get tournaments, sweeps, paired tests, tuning, run folders and reports.
//!
//! Implement [`Game`], and add it with its strategies by `Registry::with_game`. A game that can be
//! stepped is less work as a [`Sequential`](crate::sequential::Sequential).
//!
//! | Item | What it is |
//! |---|---|
//! | `Player` | The type of a strategy that is ready to play. You decide its methods; it must only implement `catalog::Player`. |
//! | `describe` | Gives the game's name, options and metrics |
//! | `setup` | Turns the options' values into the settings that a strategy is built for |
//! | `Table`, `table` | The state that a thread reuses from deal to deal, and the function that builds it. It gets a [`Seat`] for each strategy. |
//! | `play` | Plays one deal, and writes the metrics on a [`Scorecard`] |
//!
//! - A result may depend only on the deck, the options and the strategy. Give a strategy its random
//!   numbers from [`Seat::context`], and let it carry nothing from one deal to the next.
//! - Check each move, and call [`Scorecard::illegal_move`] for a bad one. A panic counts as a crash.
//! - End every game, with a limit on moves if need be.
//! - With [`Description::multiplayer`], all entrants with the same options share one `Table`, and your
//!   `play` decides who plays against whom. Each seat's metrics are its totals for the deal. Call
//!   [`Scorecard::begin_turn`] at each turn, so that time is charged to the right entrant. In a tuning
//!   or with `--against`, [`Seat::is_opponent`] tells the entrant from its opponents. A panic that
//!   would leave another entrant without its result ends the run, so catch a strategy's panic, call
//!   [`Scorecard::fail`], and play on.

pub use cardlab_lab::game::{
    Description, Game, Metric, OptionLists, Options, Role, Scorecard, Seat,
};
pub use cardlab_lab::stats::Tail;
