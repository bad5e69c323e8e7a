//! The trait that a Ponte strategy implements, and any strategy in a box.

use std::fmt;

use cardlab_core::cards::Card;
use cardlab_core::catalog::{self, Context, FaultKind, FromStrategy};
use cardlab_lab::sequential::{self, batched::Batched};

use super::Ponte;
use super::rules::Rules;
use super::view::View;

/// Plays one seat. Each seat of each game starts from a fresh clone, so fields can hold what the
/// strategy learns during a game.
///
/// ```
/// use cardlab::cards::Card;
/// use cardlab::ponte::{Context, Strategy, View};
///
/// #[derive(Clone)]
/// struct WinBig;
///
/// impl Strategy for WinBig {
///     fn choose(&mut self, view: &View<'_>, _: &mut Context) -> Card {
///         let card = view.winners().highest().or(view.legal().lowest());
///         card.expect("the seat to play holds a card")
///     }
/// }
/// ```
pub trait Strategy {
    /// One of [`View::legal`]. Any other card, or a panic, is a failure: the seat keeps the tricks
    /// that it has won, and plays its lowest cards from then on.
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Card;

    /// Called once after the last trick, with this seat's view, unless this seat has failed.
    #[inline]
    fn on_game_end(&mut self, view: &View<'_>, context: &mut Context) {
        let _ = (view, context);
    }

    /// See [`sequential::Strategy::batched`].
    #[doc(hidden)]
    fn batched(&self) -> Option<&dyn Batched<Ponte>> {
        None
    }
}

/// A strategy of any type, ready to be cloned for each game.
pub struct Player(Box<dyn Clonable>);

trait Clonable: Strategy {
    fn boxed_clone(&self) -> Box<dyn Clonable>;
}

impl<S: Strategy + Clone + 'static> Clonable for S {
    fn boxed_clone(&self) -> Box<dyn Clonable> {
        Box::new(self.clone())
    }
}

impl Player {
    /// Wraps `strategy`.
    pub fn new(strategy: impl Strategy + Clone + 'static) -> Player {
        Player(Box::new(strategy))
    }
}

impl Clone for Player {
    fn clone(&self) -> Player {
        Player(self.0.boxed_clone())
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Player").finish_non_exhaustive()
    }
}

impl Strategy for Player {
    #[inline]
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Card {
        self.0.choose(view, context)
    }

    fn on_game_end(&mut self, view: &View<'_>, context: &mut Context) {
        self.0.on_game_end(view, context);
    }

    fn batched(&self) -> Option<&dyn Batched<Ponte>> {
        self.0.batched()
    }
}

impl catalog::Player for Player {
    type Setup = Rules;
}

impl<S: Strategy + Clone + 'static> FromStrategy<S> for Player {
    fn from_strategy(strategy: S) -> Player {
        Player::new(strategy)
    }
}

impl sequential::Strategy<Ponte> for Player {
    #[inline]
    fn choose(&mut self, _: usize, view: &View<'_>, context: &mut Context) -> Option<Card> {
        Some(self.0.choose(view, context))
    }

    fn on_game_end(
        &mut self,
        _: usize,
        view: &View<'_>,
        _: sequential::End,
        context: &mut Context,
    ) {
        self.0.on_game_end(view, context);
    }

    fn batched(&self) -> Option<&dyn Batched<Ponte>> {
        self.0.batched()
    }
}

/// The strategies that every sequential game has.
impl Strategy for sequential::Player<Ponte> {
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Card {
        let choice = sequential::Strategy::choose(self, view.seat(), view, context);
        choice.unwrap_or_else(|| {
            context.fail(FaultKind::Illegal, sequential::MUST_PLAY);
            view.legal().lowest().expect("the seat holds a card")
        })
    }

    fn on_game_end(&mut self, view: &View<'_>, context: &mut Context) {
        let end = sequential::End::Finished;
        sequential::Strategy::on_game_end(self, view.seat(), view, end, context);
    }

    fn batched(&self) -> Option<&dyn Batched<Ponte>> {
        sequential::Strategy::batched(self)
    }
}
