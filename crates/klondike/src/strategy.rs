//! The trait that a researcher implements, and any strategy in a box.

use std::fmt;
use std::rc::Rc;
use std::time::Duration;

use cardlab_core::cards::{CardSet, Deck};
use cardlab_core::catalog::{self, FromStrategy};
use cardlab_lab::runner::Deals;

use super::run::GameRun;
use super::{Context, End, Estimate, Move, Setup, View};

/// A way to play Klondike.
///
/// Derive `Clone` as well: each game is played by a fresh clone of the strategy as it was built, so
/// fields are per-game memory. Put anything large behind an `Rc`.
pub trait Strategy {
    /// The next move: one of [`View::moves`] or [`View::requests`]. `None` resigns.
    ///
    /// It is called only when some move is on offer.
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Option<Move>;

    /// A promise that saves being asked about draws that show nothing of use. It is asked for just
    /// after [`choose`](Strategy::choose) has chosen a draw, with the same view.
    ///
    /// `Some(cards)` says: "I would only draw, or turn over, until one of these cards is on top of the
    /// waste". The referee then makes each [`View::stock_move`] until one is, none is on offer or an
    /// automatic move is due, and counts them as usual. So on those turns `choose` must have nothing to
    /// remember, count or draw at random. `cardlab replay` still asks at every turn, and reports a
    /// broken promise.
    #[inline]
    fn draws_until(&self, view: &View<'_>) -> Option<CardSet> {
        let _ = view;
        None
    }

    /// How the strategy expects the game to end from here, if it has an opinion. `advise` and
    /// `review` ask; a tournament never does.
    fn estimate(&mut self, _view: &View<'_>) -> Option<Estimate> {
        None
    }

    /// The same after the legal move or request `mv`, on average over the cards that it may show.
    /// Without this, `advise` averages [`Strategy::estimate`] over samples.
    fn estimate_move(&mut self, _view: &View<'_>, _mv: Move) -> Option<Estimate> {
        None
    }

    /// Called once when the game is over, with the final table. It is not called in look-ahead, nor
    /// after this strategy has failed.
    #[inline]
    fn on_game_end(&mut self, view: &View<'_>, end: End, context: &mut Context) {
        let _ = (view, end, context);
    }

    /// Calls `play`, in which the referee plays one whole game with this strategy. A strategy can
    /// hold something meanwhile, such as an interpreter's lock. `self` is the strategy as it was built.
    #[inline(always)]
    fn around_game(&self, play: impl FnOnce() -> End) -> End
    where
        Self: Sized,
    {
        play()
    }

    /// The game loop. As a method it is compiled once for each strategy, even behind a [`Player`].
    #[doc(hidden)]
    fn play_to_end(&mut self, run: &mut GameRun<'_>) -> End {
        run.play(self)
    }
}

/// Any strategy in a box, together with its state before the first move.
pub struct Player(
    pub(super) Box<dyn Boxed>,
    pub(super) Option<Rc<dyn PlaysAhead>>,
);

/// The part of a [batched](super::batched_entry) player that a tournament tells of the deals.
pub(super) trait PlaysAhead {
    /// Comes before the game of `deck`, which is at `position` among `deals`. Returns the time that
    /// it spent playing.
    fn prepare(&self, deck: &Deck, deals: &Deals, position: u64, max_moves: u32) -> Duration;
}

pub(super) trait Boxed {
    fn strategy(&mut self) -> &mut dyn Strategy;
    fn draws_until(&self, view: &View<'_>) -> Option<CardSet>;
    fn restart(&mut self);
    /// A whole game, in one indirect call.
    fn play(&mut self, run: &mut GameRun<'_>) -> End;
    fn clone_box(&self) -> Box<dyn Boxed>;
}

#[derive(Clone)]
struct Restartable<S> {
    fresh: S,
    current: S,
}

impl<S: Strategy + Clone + 'static> Boxed for Restartable<S> {
    fn strategy(&mut self) -> &mut dyn Strategy {
        &mut self.current
    }

    fn restart(&mut self) {
        self.current.clone_from(&self.fresh);
    }

    fn draws_until(&self, view: &View<'_>) -> Option<CardSet> {
        self.current.draws_until(view)
    }

    fn play(&mut self, run: &mut GameRun<'_>) -> End {
        self.fresh.around_game(|| {
            self.current.clone_from(&self.fresh);
            let end = self.current.play_to_end(run);
            if end.is_fault() {
                return end;
            }
            let view = run.game.view_in(run.arena.as_deref(), run.sight);
            self.current.on_game_end(&view, end, run.context);
            (run.context.fault()).map_or(end, |fault| End::of_fault(fault.kind))
        })
    }

    fn clone_box(&self) -> Box<dyn Boxed> {
        Box::new(self.clone())
    }
}

impl Player {
    /// Boxes `strategy`.
    pub fn new<S: Strategy + Clone + 'static>(strategy: S) -> Player {
        let restartable = Restartable {
            current: strategy.clone(),
            fresh: strategy,
        };
        Player(Box::new(restartable), None)
    }

    /// Forgets the game so far, as before each rollout. The referee does this itself.
    pub fn restart(&mut self) {
        self.0.restart();
    }
}

impl Strategy for Player {
    #[inline]
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Option<Move> {
        self.0.strategy().choose(view, context)
    }

    fn draws_until(&self, view: &View<'_>) -> Option<CardSet> {
        self.0.draws_until(view)
    }

    fn play_to_end(&mut self, run: &mut GameRun<'_>) -> End {
        self.0.strategy().play_to_end(run)
    }

    fn estimate(&mut self, view: &View<'_>) -> Option<Estimate> {
        self.0.strategy().estimate(view)
    }

    fn estimate_move(&mut self, view: &View<'_>, mv: Move) -> Option<Estimate> {
        self.0.strategy().estimate_move(view, mv)
    }

    fn on_game_end(&mut self, view: &View<'_>, end: End, context: &mut Context) {
        self.0.strategy().on_game_end(view, end, context);
    }
}

impl Clone for Player {
    fn clone(&self) -> Player {
        Player(self.0.clone_box(), self.1.clone())
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Player").finish_non_exhaustive()
    }
}

impl catalog::Player for Player {
    type Setup = Setup;
}

impl<S: Strategy + Clone + 'static> FromStrategy<S> for Player {
    fn from_strategy(strategy: S) -> Player {
        Player::new(strategy)
    }
}
