//! One strategy's place at a table.

use std::rc::Rc;

use cardlab_core::catalog::{Attachments, Context, Player, Spec, StrategyError};

use super::options::Options;
use crate::experiment::tournament::{AnyGame, TournamentSettings};

/// A seat without its game's types.
#[derive(Clone, Debug)]
pub struct SeatPlan {
    place: usize,
    pub spec: Spec,
    pub options: Options,
    /// The files that the options may name.
    pub attachments: Attachments,
    pub strategy_seed: u64,
    pub(crate) is_opponent: bool,
    pub runs_program: bool,
    pub(crate) plays_timing_games: bool,
    pub legacy: super::Legacy,
}

impl SeatPlan {
    /// `options` are the entrant's own.
    pub fn new(
        settings: &TournamentSettings,
        game: &dyn AnyGame,
        attachments: &Attachments,
        place: usize,
        spec: Spec,
        options: &Options,
    ) -> SeatPlan {
        SeatPlan {
            place,
            runs_program: game.catalog().runs_command(&spec),
            plays_timing_games: game.catalog().plays_timing_games(&spec),
            spec,
            options: settings.all_options(options),
            attachments: attachments.clone(),
            strategy_seed: settings.strategy_seed,
            is_opponent: false,
            legacy: settings.legacy,
        }
    }
}

type Build<P> = Rc<dyn Fn(&Spec, <P as Player>::Setup) -> Result<P, StrategyError>>;

/// A strategy that is ready to be built, and the options that it plays under.
pub struct Seat<P: Player> {
    pub(crate) plan: SeatPlan,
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

    pub(crate) fn player_for(&self, setup: P::Setup) -> Result<P, StrategyError> {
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

    /// The files that the options may name.
    pub fn files(&self) -> &Attachments {
        &self.plan.attachments
    }

    /// The value of `--strategy-seed`.
    pub fn strategy_seed(&self) -> u64 {
        self.plan.strategy_seed
    }

    /// Whether the strategy is only there to be played against, as in a tuning or with `--against`.
    /// Such seats come last, and their metrics are ignored.
    pub fn is_opponent(&self) -> bool {
        self.plan.is_opponent
    }

    /// The strategy's context for one game. Its random numbers follow from `--strategy-seed` and
    /// the first 24 bytes of `visible`, which should be cards that the player sees at the start.
    /// If the strategy calls [`Context::fail`], its seat loses the game.
    pub fn context(&self, visible: &[u8]) -> Context {
        Context::for_game(&visible[..visible.len().min(24)], self.plan.strategy_seed)
            .watched_as(self.plan.place)
    }
}
