//! A tournament's means, intervals and paired tests, for games that you play in your own loop.
//!
//! Add each deal's values to a [`Tally`], one for each strategy. `docs/statistics.md` gives the methods.
//!
//! ```
//! use cardlab::Registry;
//! use cardlab::cards::Deck;
//! use cardlab::game::Metric;
//! use cardlab::klondike::{Referee, Rules, Setup, Sight};
//! use cardlab::stats::Tally;
//!
//! let (registry, setup) = (Registry::builtin(), Setup::new(Rules::DRAW3, Sight::Table));
//! let mut greedy = registry.klondike().player("greedy", setup)?;
//! let mut heuristic = registry.klondike().player("heuristic", setup)?;
//! let mut referee = Referee::new(setup);
//! let mut wins = Tally::new(Metric::rate("won", "Win rate"), ["greedy", "heuristic"]);
//! for seed in 0..200 {
//!     let deck = Deck::from_seed(seed);
//!     let outcomes = [&mut greedy, &mut heuristic].map(|player| referee.play(&deck, player));
//!     wins.add(&outcomes.map(|outcome| i64::from(outcome.foundation == 52)))?;
//! }
//! println!("greedy wins {}", wins.means()[0]);
//! for test in wins.pairs() {
//!     println!("{} minus {}: {}, p = {}", test.a, test.b, test.difference, test.p_adjusted);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `Metric::mean` counts any whole number. In a short run, a mean's interval allows for rare large
//! values, and a game's own metrics say how large those are. To match a tournament there too, take the
//! metric from the game: `registry.metric("klondike", "foundation")`.

pub use cardlab_lab::stats::{Estimate, Interval, PairedTest, Tally};
