//! The trait that a strategy implements, and any strategy in a box.

use std::fmt;

use cardlab_core::catalog::{self, Context, FromStrategy};

use super::batched::Batched;
use super::{End, Sequential};

/// A way to play one seat of the game `G`.
///
/// Derive `Clone` as well: each seat of each game starts from a fresh clone, so fields can hold
/// what the strategy learns during a game.
pub trait Strategy<G: Sequential> {
    /// One of the [legal moves](Sequential::moves), of which there is at least one. `None` resigns
    /// a game of one player, and is illegal in any other.
    fn choose(&mut self, seat: usize, view: &G::View<'_>, context: &mut Context)
    -> Option<G::Move>;

    /// Called once when the game is over, if the seat has had a turn and has not failed.
    fn on_game_end(&mut self, seat: usize, view: &G::View<'_>, end: End, context: &mut Context) {
        let _ = (seat, view, end, context);
    }

    /// The model, if this is a [batched](super::batched_entry) strategy.
    #[doc(hidden)]
    fn batched(&self) -> Option<&dyn Batched<G>> {
        None
    }
}

/// A strategy of any type, ready to be cloned for each game.
pub struct Player<G: Sequential>(Box<dyn Boxed<G>>);

trait Boxed<G: Sequential>: Strategy<G> {
    fn clone_box(&self) -> Box<dyn Boxed<G>>;
}

impl<G: Sequential, S: Strategy<G> + Clone + 'static> Boxed<G> for S {
    fn clone_box(&self) -> Box<dyn Boxed<G>> {
        Box::new(self.clone())
    }
}

impl<G: Sequential> Player<G> {
    /// Boxes `strategy`.
    pub fn new(strategy: impl Strategy<G> + Clone + 'static) -> Player<G> {
        Player(Box::new(strategy))
    }
}

impl<G: Sequential> Clone for Player<G> {
    fn clone(&self) -> Player<G> {
        Player(self.0.clone_box())
    }
}

impl<G: Sequential> fmt::Debug for Player<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Player").finish_non_exhaustive()
    }
}

impl<G: Sequential> Strategy<G> for Player<G> {
    #[inline]
    fn choose(
        &mut self,
        seat: usize,
        view: &G::View<'_>,
        context: &mut Context,
    ) -> Option<G::Move> {
        self.0.choose(seat, view, context)
    }

    fn on_game_end(&mut self, seat: usize, view: &G::View<'_>, end: End, context: &mut Context) {
        self.0.on_game_end(seat, view, end, context);
    }

    fn batched(&self) -> Option<&dyn Batched<G>> {
        self.0.batched()
    }
}

impl<G: Sequential> catalog::Player for Player<G> {
    type Setup = G::Rules;
}

impl<G: Sequential, S: Strategy<G> + Clone + 'static> FromStrategy<S> for Player<G> {
    fn from_strategy(strategy: S) -> Player<G> {
        Player::new(strategy)
    }
}
