//! Klondike as a game that is played move by move, for the strategies that any such game has.
//! Tournaments use the quicker [`Referee`](crate::Referee).

use std::hash::Hash;

use cardlab_core::cards::{Deck, Random};
use cardlab_lab::game::{self, Description, Metric, Options};
use cardlab_lab::sequential::{self, Sequential};

use crate::{
    Context, DEFAULT_MAX_MOVES, Entry, Game, Klondike, Move, MoveList, Player, Position, Setup,
    Sight, Strategy, StrategyError, View,
};

/// The shared strategy `ismcts`, compiled here and not beside a user's own.
pub fn ismcts() -> Entry {
    sequential::ismcts::<Klondike>(&Sequential::describe(&Klondike::default()))
}

impl Sequential for Klondike {
    type Rules = Setup;
    type Position = (Game, Sight);
    type View<'a> = View<'a>;
    type Move = Move;
    type Moves = MoveList;
    type Player = Player;

    fn describe(&self) -> Description {
        let mut description = game::Game::describe(self);
        let is_scored = |metric: &Metric| ["won", "foundation"].contains(&&*metric.name);
        description.metrics.retain(is_scored);
        description
    }

    fn rules(&self, options: &Options) -> Result<Setup, StrategyError> {
        game::Game::setup(self, options)
    }

    fn deal(deck: &Deck, setup: Setup) -> (Game, Sight) {
        (Position::deal(deck, setup.rules).into(), setup.sight)
    }

    #[inline]
    fn turn((game, _): &(Game, Sight)) -> Option<usize> {
        (!game.is_won()).then_some(0)
    }

    #[inline]
    fn view((game, sight): &(Game, Sight), _: usize) -> View<'_> {
        game.view(*sight)
    }

    fn moves(view: &View<'_>) -> MoveList {
        view.moves()
    }

    fn sample(view: &View<'_>, random: &mut Random) -> (Game, Sight) {
        (view.sample_game(random), view.sight())
    }

    fn play((game, _): &mut (Game, Sight), mv: Move) {
        game.advance(mv, None);
    }

    fn score((game, _): &(Game, Sight), _: usize, metric: usize) -> i64 {
        [game.is_won().into(), game.foundation().into()][metric]
    }

    /// A request is legal too.
    fn is_legal(view: &View<'_>, mv: Move) -> bool {
        view.is_legal(mv)
    }

    /// It tells apart the positions of one deal.
    fn key((game, _): &(Game, Sight)) -> Option<impl Hash> {
        Some((game.table.key(), game.table.is_idle_pass))
    }

    fn max_moves(_: Setup) -> u32 {
        DEFAULT_MAX_MOVES
    }
}

impl sequential::Strategy<Klondike> for Player {
    fn choose(&mut self, _: usize, view: &View<'_>, context: &mut Context) -> Option<Move> {
        Strategy::choose(self, view, context)
    }
}

impl Strategy for sequential::Player<Klondike> {
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Option<Move> {
        sequential::Strategy::choose(self, 0, view, context)
    }
}
