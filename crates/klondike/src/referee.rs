//! Plays whole games, as quickly as it can.

use cardlab_core::arena::{Arena, ArenaError, BoxedPolicy, Counters};
use cardlab_core::cards::Deck;
use cardlab_core::catalog::{FaultKind, guard};

use super::deal::{self, DEFAULT_SLOTS, Dealer};
use super::run::GameRun;
use super::table::Table;
use super::{Context, End, Game, Move, Outcome, Player, Position, Setup};

/// The rows of the trace after which a game is stopped, unless another limit is set.
pub const DEFAULT_MAX_MOVES: u32 = 2000;

/// Deals decks and lets players play them. It allocates nothing after its first few games.
///
/// A strategy that panics or makes an illegal move loses the game as it stood.
pub struct Referee {
    setup: Setup,
    strategy_seed: u64,
    dealer: Dealer,
    game: Game,
    arena: Option<Arena>,
    context: Context,
    max_moves: u32,
    choices: Vec<Move>,
    records_choices: bool,
}

impl Referee {
    /// A referee with Garwick's method on 60 slots, and the default move limit and strategy seed.
    pub fn new(setup: Setup) -> Referee {
        let dealer = Dealer::new(&BoxedPolicy::GARWICK, DEFAULT_SLOTS.into())
            .expect("the default size is valid");
        Referee {
            setup,
            strategy_seed: 0,
            game: Game::from(Position(Table::empty(setup.rules))),
            arena: dealer.arena(),
            dealer,
            context: Context::for_game(&[], 0),
            max_moves: DEFAULT_MAX_MOVES,
            choices: Vec::new(),
            records_choices: true,
        }
    }

    /// Keeps the piles apart, and counts no collisions. The games are the same, and quicker.
    #[must_use]
    pub fn without_arena(self) -> Referee {
        self.with_arena(&BoxedPolicy::NONE, DEFAULT_SLOTS.into())
            .expect("the default size is valid")
    }

    /// Keeps the piles in an arena of `slots` cells under any policy, built in or not.
    ///
    /// # Errors
    /// Unless `slots` is 52 to 255, and if the policy fails to lay out the start.
    pub fn with_arena(mut self, policy: &BoxedPolicy, slots: usize) -> Result<Referee, ArenaError> {
        self.dealer = Dealer::new(policy, slots)?;
        self.arena = self.dealer.arena();
        Ok(self)
    }

    /// Stops a game at the first decision after this many rows of the trace.
    #[must_use]
    pub fn with_max_moves(mut self, max_moves: u32) -> Referee {
        self.max_moves = max_moves;
        self
    }

    /// Gives the strategies other random streams.
    #[must_use]
    pub fn with_strategy_seed(mut self, strategy_seed: u64) -> Referee {
        self.strategy_seed = strategy_seed;
        self
    }

    /// Leaves [`Referee::choices`] empty, which saves a quick strategy some time.
    #[must_use]
    pub fn without_choices(mut self) -> Referee {
        self.records_choices = false;
        self
    }

    /// Plays one game, with `player` restarted first.
    pub fn play(&mut self, deck: &Deck, player: &mut Player) -> Outcome {
        let (table, mut arena) = (&mut self.game.table, self.arena.as_mut());
        self.dealer.deal(deck, table, arena.as_deref_mut());
        table.make_automatic_moves(arena);
        (self.context).restart(&deal::first_sight(deck), self.strategy_seed);
        self.play_out(player)
    }

    /// As [`Referee::play`], from a position under the referee's rules.
    ///
    /// # Panics
    /// Unless the referee is [without an arena](Referee::without_arena).
    pub fn play_from(&mut self, position: &Position, player: &mut Player) -> Outcome {
        assert!(self.arena.is_none(), "a position has no arena");
        self.game.table = position.0;
        (self.context).restart(&position.first_sight(), self.strategy_seed);
        self.play_out(player)
    }

    #[inline(always)]
    fn play_out(&mut self, player: &mut Player) -> Outcome {
        self.game.history.clear();
        self.choices.clear();
        let mut run = GameRun {
            game: &mut self.game,
            arena: self.arena.as_mut(),
            context: &mut self.context,
            sight: self.setup.sight,
            max_moves: self.max_moves,
            choices: self.records_choices.then_some(&mut self.choices),
        };
        let end = guard::catch(|| player.0.play(&mut run)).unwrap_or_else(|panic| {
            self.context.fail(FaultKind::Crashed, panic);
            End::Crashed
        });
        let arena = self.arena.as_ref().filter(|arena| arena.error().is_none());
        Outcome {
            end,
            foundation: self.game.foundation(),
            moves: self.game.table.moves,
            counters: arena.map(Arena::counters),
        }
    }

    /// The moves and requests that the strategy chose in the last game.
    pub fn choices(&self) -> &[Move] {
        &self.choices
    }

    /// The metrics that the strategy [counted](Context::count) in the last game, with their sums.
    #[inline]
    pub fn counts(&self) -> &[(String, i64)] {
        self.context.counts()
    }

    /// What went wrong in the last game, if its [`End::is_fault`].
    pub fn fault(&self) -> Option<&str> {
        self.context.failure()
    }

    /// The context that a strategy starts with on `deck`, for playing that game by hand.
    pub fn context(&self, deck: &Deck) -> Context {
        Context::for_game(&deal::first_sight(deck), self.strategy_seed)
    }

    /// How the arena's policy failed in the last game, if it did. The game was still played to its
    /// end, and its outcome has no counters.
    #[inline]
    pub fn arena_error(&self) -> Option<&ArenaError> {
        self.arena.as_ref()?.error()
    }

    /// The counters of this referee's arena for a game that another, with the same rules, has
    /// played on `deck`. A sweep over arenas then thinks each game through only once.
    pub(crate) fn recount(
        &self,
        deck: &Deck,
        choices: &[Move],
    ) -> Result<Option<Counters>, ArenaError> {
        let Some(mut arena) = self.dealer.arena() else {
            return Ok(None);
        };
        let mut table = Table::empty(self.setup.rules);
        self.dealer.deal(deck, &mut table, Some(&mut arena));
        table.make_automatic_moves(Some(&mut arena));
        for &mv in choices {
            table.play(mv, Some(&mut arena));
        }
        arena
            .error()
            .cloned()
            .map_or(Ok(Some(arena.counters())), Err)
    }
}

impl std::fmt::Debug for Referee {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (f.debug_struct("Referee").field("setup", &self.setup)).finish_non_exhaustive()
    }
}
