//! Klondike solitaire: the rules, what a strategy sees, and the referee.
//!
//! A [`Strategy`] is given a [`View`] and answers with a [`Move`]. To look ahead it takes a
//! [`Position`] from [`View::sample`], or a [`Game`] from [`View::sample_game`]. The [`Referee`]
//! plays whole games.
//!
//! ```
//! use cardlab::cards::Deck;
//! use cardlab::klondike::{Context, Move, Player, Referee, Rules, Setup, Sight, Strategy, View};
//!
//! #[derive(Clone)]
//! struct FirstMove;
//!
//! impl Strategy for FirstMove {
//!     fn choose(&mut self, view: &View<'_>, _: &mut Context) -> Option<Move> {
//!         view.moves().first().copied()
//!     }
//! }
//!
//! let mut referee = Referee::new(Setup::new(Rules::PACIENCIA, Sight::Table));
//! let outcome = referee.play(&Deck::from_seed(7), &mut Player::new(FirstMove));
//! assert!(outcome.foundation <= 52);
//! ```
//!
//! A strategy with metrics of its own:
//!
//! ```
//! use cardlab::klondike::{Context, End, Entry, Move, MoveKind, Strategy, View};
//!
//! pub fn entry() -> Entry {
//!     Entry::new("restless", "Makes the first move that leads somewhere new", |_| Ok(Restless))
//!         .with_metric("worry_backs", "Cards taken back from a foundation")
//!         .with_metric("turn_overs", "Times that the waste was turned over")
//! }
//!
//! #[derive(Clone)]
//! struct Restless;
//!
//! impl Strategy for Restless {
//!     fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Option<Move> {
//!         let mv = view.moves().into_iter().find(|&mv| !view.repeats(mv))?;
//!         if mv.kind() == MoveKind::WorryBack {
//!             context.count("worry_backs", 1);
//!         }
//!         Some(mv)
//!     }
//!
//!     // Optional: called once with the final table, unless the strategy failed.
//!     fn on_game_end(&mut self, view: &View<'_>, _: End, context: &mut Context) {
//!         context.count("turn_overs", view.turn_overs().into());
//!     }
//! }
//! ```

pub use cardlab_experiments::{Discover, Review, Solve, Train};
pub use cardlab_klondike::{
    Context, DEFAULT_MAX_MOVES, End, Entry, Estimate, Game, IllegalMove, Move, MoveKind, MoveList,
    Moves, Outcome, Parameter, PartialPosition, Passes, Pile, PileCards, Player, Position,
    PositionBuilder, PositionError, PositionFile, Priorities, Referee, Rules, Runs, SettingError,
    Settings, Setup, Sight, Strategy, StrategyError, View, batched_entry, encoding, positions,
    solver,
};
pub use cardlab_learn::{
    Advice, Advisor, LearnedPlayers, learned_entry, nearest_network, reflex_entry,
};

/// Why games were lost: bad luck, or which move.
pub mod review {
    pub use cardlab_learn::review::{GameReview, Loss, MistakeKind, Reviewer};
}
