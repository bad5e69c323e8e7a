//! Games that are played move by move, and all that such a game gets for nothing.

pub mod batched;
mod encoding;
mod external;
mod hiding;
mod players;
mod referee;
mod refereed;
mod replay;
pub mod solve;
mod strategy;
mod transcript;

use std::fmt::Display;
use std::hash::Hash;

pub use batched::batched_entry;
use cardlab_core::cards::{Deck, Random};
use cardlab_core::catalog::{self, Entry, FromStrategy, StrategyError};
pub use encoding::Encoding;
pub use hiding::{assert_hidden, check_hidden};
pub use players::ismcts::entry as ismcts;
pub use referee::{End, Failure, LiveGame, MUST_PLAY, Record, Referee, Step};
pub(crate) use refereed::check_seats;
pub use refereed::{GameResult, Refereed, SequentialTable};
pub use replay::Replay;
use serde::Serialize;
pub use strategy::{Player, Strategy};
pub(crate) use transcript::playback;

use crate::game::{Description, Options};

/// A card game that is played one move at a time, by one player or several.
///
/// All chance lies in the deck: the same deck and the same moves give the same position. The
/// methods that step a game take no `self`, so that a strategy can step the positions it samples.
pub trait Sequential: Send + Sync + Sized + 'static {
    /// The options, in the form that the game uses. `exec:` strategies are sent its fields.
    type Rules: Copy + Serialize;

    /// A game in progress, with every card. A strategy gets one only by [sampling](Self::sample).
    type Position: Clone;

    /// What one seat may know. `exec:` strategies are sent its fields, and a replay shows them.
    type View<'a>: Serialize;

    /// Its text names it in replays, and to `exec:` strategies.
    type Move: Copy + PartialEq + Display;

    /// Several moves, such as a `Vec` or a `CardSet`.
    type Moves: IntoIterator<Item = Self::Move>;

    /// A strategy of any type. Write `Player<Self>`, unless the game has a strategy trait of its own.
    type Player: catalog::Player<Setup = Self::Rules>
        + Strategy<Self>
        + Clone
        + FromStrategy<Player<Self>>;

    /// What a replay calls the [stand-in](Self::stand_in).
    const STAND_IN: &'static str = "a stand-in";

    /// The game's name, seats, options and metrics.
    fn describe(&self) -> Description;

    /// Reads the options.
    ///
    /// # Errors
    /// If they do not go together.
    fn rules(&self, options: &Options) -> Result<Self::Rules, StrategyError>;

    /// The position before the first move.
    fn deal(deck: &Deck, rules: Self::Rules) -> Self::Position;

    /// The seat to move, counted from 0, or `None` if the game is over. A game of one player is
    /// also over when there is no legal move.
    fn turn(position: &Self::Position) -> Option<usize>;

    /// What `seat` knows. It is asked for at any time, not only on that seat's turn.
    fn view(position: &Self::Position, seat: usize) -> Self::View<'_>;

    /// The legal moves of the seat to move, always in the same order.
    fn moves(view: &Self::View<'_>) -> Self::Moves;

    /// A position that gives this view, with the unseen cards dealt at random.
    fn sample(view: &Self::View<'_>, random: &mut Random) -> Self::Position;

    /// Makes a legal move.
    fn play(position: &mut Self::Position, mv: Self::Move);

    /// A seat's value of a metric, which is given by its number in the [`Description`]. Before the
    /// end of the game, it is what the seat has so far.
    fn score(position: &Self::Position, seat: usize, metric: usize) -> i64;

    /// Whether `mv` is among the [moves](Self::moves). Write a quicker test if you have one.
    #[inline]
    fn is_legal(view: &Self::View<'_>, mv: Self::Move) -> bool {
        Self::moves(view).into_iter().any(|legal| legal == mv)
    }

    /// The move that is made for a seat whose strategy has failed: by default the first.
    fn stand_in(view: &Self::View<'_>) -> Option<Self::Move> {
        Self::moves(view).into_iter().next()
    }

    /// A value that two positions share only if the rest of the game is the same from both. With
    /// one, `solve` visits no position of one player twice. Keys are compared whole, not by hash.
    fn key(_position: &Self::Position) -> Option<impl Hash> {
        None::<()>
    }

    /// A value of the first metric that `seat` cannot better from here, whatever anybody plays. The
    /// closer it is, the less `solve` has to search.
    fn bound(_position: &Self::Position, _seat: usize) -> Option<i64> {
        None
    }

    /// How promising a position of one player looks. `solve` goes on from the highest first, which
    /// affects only how soon it finds a line. By default it goes by the first metric.
    fn heuristic(_position: &Self::Position) -> Option<i64> {
        None
    }

    /// A game is cut off after this many moves.
    fn max_moves(_rules: Self::Rules) -> u32 {
        1000
    }

    /// A replay in the game's own words, from the position `start`. There are two `replays` if only
    /// the first move that differs is wanted. Without this, a replay lists the views and the moves.
    fn show(_start: &Self::Position, _replays: &[Replay<Self>], _explains: bool) -> Option<String> {
        None
    }

    /// Wraps each game, search and replay. A game in another language takes its interpreter's lock
    /// here, and reports its own errors, for which the referee might blame a strategy.
    #[doc(hidden)]
    #[inline]
    fn around<T>(
        _rules: Self::Rules,
        work: impl FnOnce() -> Result<T, String>,
    ) -> Result<T, String> {
        work()
    }

    /// Keys the random numbers of a seat that starts with this view. Since a strategy can read
    /// them, they must depend on nothing else.
    fn random_key(view: &Self::View<'_>, seat: usize) -> [u8; 24] {
        let json = serde_json::to_vec(view).expect("a view can be written as JSON");
        fold_into_key(&json, seat)
    }
}

/// The 128-bit FNV-1a hash of `bytes`, and then the seat. Frozen, since strategies' moves follow.
fn fold_into_key(bytes: &[u8], seat: usize) -> [u8; 24] {
    const BASIS: u128 = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d;
    const PRIME: u128 = 1 << 88 | 0x13b;
    let mix = |hash: u128, &byte: &u8| (hash ^ u128::from(byte)).wrapping_mul(PRIME);
    let mut key = [0; 24];
    key[..16].copy_from_slice(&bytes.iter().fold(BASIS, mix).to_le_bytes());
    key[16..].copy_from_slice(&(seat as u64).to_le_bytes());
    key
}

/// The strategies that every such game has.
pub fn shared_strategies<G: Sequential>(game: &G) -> Vec<Entry<G::Player>> {
    let game = game.describe();
    vec![
        players::random::entry::<G>(&game),
        players::rollout::entry::<G>(&game),
        players::ismcts::entry::<G>(&game),
        external::entry::<G>(game.name),
    ]
}
