//! Views, games, environments and training data for any game that is played move by move.

pub mod batched;
mod buffers;
pub mod decisions;
mod environment;
pub mod game;
mod reports;
mod rivals;
mod rows;
mod slot;
mod threads;
pub mod view;

use cardlab::Registry;
use cardlab::catalog::Catalog;
use cardlab::sequential::{Encoding, End, Sequential};
pub use environment::{Environment, Size};
pub use game::Stepped;
use pyo3::prelude::*;
pub use rivals::{Against, Rivals};
pub use slot::Task;
pub use view::Shown;

/// A move, or `None` to resign.
pub type Choice<G> = Option<<G as Sequential>::Move>;

/// What Python needs of a game, beyond its rules and its encoding.
pub trait Binding: Encoding<Position: Send + Sync, Move: Send + Sync, Rules: Send + Sync> {
    /// The class of its views.
    type PyView: From<Shown<Self>> + for<'py> IntoPyObject<'py>;

    /// What a pickle needs of how a game began.
    type Origin;

    /// What `end` is once the rules have ended a game.
    const FINISHED: &str;

    /// The function of `cardlab._display` that draws a view.
    const HTML: &str;

    fn catalog(registry: &Registry) -> &Catalog<Self::Player>;

    fn rules_of(view: &Self::View<'_>) -> Self::Rules;

    /// The seat to move. Once the game is over, the one that would have been.
    fn seat(position: &Self::Position) -> usize;

    /// A number that rises with each move.
    fn moves_made(view: &Self::View<'_>) -> u32;

    fn end(position: &Self::Position, max_moves: u32) -> Option<End>;

    /// Makes a move, or says why it is not legal.
    fn try_play(position: &mut Self::Position, mv: Self::Move) -> PyResult<()>;

    /// Makes a legal move in a game that is only ever seen as arrays.
    #[inline]
    fn play_unrecorded(position: &mut Self::Position, mv: Self::Move) {
        Self::play(position, mv);
    }

    /// Any position with this view. It tells nothing of the true unseen cards.
    fn position_of(view: &Self::View<'_>) -> Self::Position;

    /// A game with this view and the unseen cards dealt by `seed`.
    fn sample_game(view: &Self::View<'_>, max_moves: u32, seed: u64) -> Stepped<Self>;

    fn write_move(py: Python<'_>, mv: Self::Move) -> PyResult<Bound<'_, PyAny>>;

    fn read_move(value: &Bound<'_, PyAny>) -> PyResult<Self::Move>;
}
