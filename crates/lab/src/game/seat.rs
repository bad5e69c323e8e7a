//! One strategy's place at a table.

use std::rc::Rc;

use cardlab_core::catalog::{Attachments, Context, Player, Spec, StrategyError};

use super::options::Options;

/// A seat without its game's types.
#[derive(Clone, Debug)]
pub struct SeatPlan {
    pub spec: Spec,
    pub(crate) options: Options,
    /// The files that the options may name.
    pub attachments: Attachments,
    pub strategy_seed: u64,
    pub(crate) is_opponent: bool,
    pub runs_program: bool,
    pub(crate) plays_timing_games: bool,
    pub legacy: super::Legacy,
}

type Build<P> = Rc<dyn Fn(&Spec, <P as Player>::Setup) -> Result<P, StrategyError>>;

/// A strategy that is ready to be built, and the options that it plays under.
pub struct Seat<P: Player> {
    #[doc(hidden)]
    pub plan: SeatPlan,
    pub(crate) setup: P::Setup,
    pub(crate) build: Build<P>,
}

impl<P: Player> Seat<P> {
    /// Builds the strategy.
    ///
    /// # Errors
    /// If it refuses its parameters or the setup.
    pub fn player(&self) -> Result<P, StrategyError> {
        self.player_for(self.setup)
    }

    #[doc(hidden)]
    pub fn player_for(&self, setup: P::Setup) -> Result<P, StrategyError> {
        (self.build)(&self.plan.spec, setup)
    }

    /// What [`Game::setup`](super::Game::setup) made of the options.
    pub fn setup(&self) -> P::Setup {
        self.setup
    }

    /// The game's options.
    pub fn options(&self) -> &Options {
        &self.plan.options
    }

    /// Whether the strategy is only there to be played against, as when a multiplayer game is
    /// tuned. Such seats come last, and their metrics are ignored.
    pub fn is_opponent(&self) -> bool {
        self.plan.is_opponent
    }

    /// The strategy's context for one game. Its random numbers follow from `--strategy-seed` and
    /// the first 24 bytes of `visible`, which should be cards that the player sees at the start.
    pub fn context(&self, visible: &[u8]) -> Context {
        Context::for_game(&visible[..visible.len().min(24)], self.plan.strategy_seed)
    }
}
