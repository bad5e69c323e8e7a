//! Plays whole games, as quickly as it can.

use super::deal::{self, Dealer};
use super::{Context, End, Game, Move, Outcome, Player, Position, Setup, Sight, Storage, Strategy};
use crate::arena::{Arena, ArenaError, BoxedPolicy, Counters, Room, Separate};
use crate::cards::Deck;
use crate::catalog::{FaultKind, guard};

/// The rows of the trace after which a game is stopped, unless another limit is set.
pub const DEFAULT_MAX_MOVES: u32 = 2000;

/// Deals decks and lets players play them. It allocates nothing after its first few games.
///
/// A strategy that panics or makes an illegal move loses the game as it stood.
pub struct Referee {
    setup: Setup,
    strategy_seed: u64,
    dealer: Dealer,
    bout: Bout,
}

/// The game being played, with all that its loop needs.
pub(super) struct Bout {
    game: Game,
    arena: Option<Arena>,
    context: Context,
    sight: Sight,
    max_moves: u32,
    choices: Vec<Move>,
}

impl Bout {
    #[inline(always)]
    pub(super) fn play(&mut self, strategy: &mut impl Strategy) -> End {
        let (game, context) = (&mut self.game, &mut self.context);
        let record = |mv| self.choices.push(mv);
        let end = match &mut self.arena {
            Some(arena) => game.run(strategy, self.sight, self.max_moves, context, arena, record),
            None => game.run(
                strategy,
                self.sight,
                self.max_moves,
                context,
                &mut Separate,
                record,
            ),
        };
        if !end.is_fault() {
            strategy.on_game_end(&game.view(self.sight), end, context);
        }
        end
    }
}

impl Referee {
    /// A referee with the default storage, move limit and strategy seed.
    pub fn new(setup: Setup) -> Referee {
        let dealer = Dealer::new(Storage::default());
        let table = dealer.deal(&Deck::from_seed(0), setup.rules);
        Referee {
            setup,
            strategy_seed: 0,
            dealer,
            bout: Bout {
                game: Game::from(Position(table)),
                arena: None,
                context: Context::for_game(&[], 0),
                sight: setup.sight,
                max_moves: DEFAULT_MAX_MOVES,
                choices: Vec::new(),
            },
        }
    }

    /// Keeps the piles in `storage`.
    #[must_use]
    pub fn with_storage(mut self, storage: Storage) -> Referee {
        self.dealer = Dealer::new(storage);
        self
    }

    /// Keeps the piles in an arena of `slots` cells under any policy, built in or not.
    ///
    /// # Errors
    /// Unless `slots` is 52 to 255, and if the policy fails to lay out the start.
    pub fn with_arena(mut self, policy: &BoxedPolicy, slots: usize) -> Result<Referee, ArenaError> {
        self.dealer = Dealer::with_policy(policy, slots)?;
        Ok(self)
    }

    /// Stops a game at the first decision after this many rows of the trace.
    #[must_use]
    pub fn with_max_moves(mut self, max_moves: u32) -> Referee {
        self.bout.max_moves = max_moves;
        self
    }

    /// Gives the strategies other random streams.
    #[must_use]
    pub fn with_strategy_seed(mut self, strategy_seed: u64) -> Referee {
        self.strategy_seed = strategy_seed;
        self
    }

    /// Plays one game, with `player` restarted first.
    pub fn play(&mut self, deck: &Deck, player: &mut Player) -> Outcome {
        let bout = &mut self.bout;
        bout.game.table = self.dealer.deal(deck, self.setup.rules);
        bout.game.history.clear();
        bout.choices.clear();
        bout.context
            .restart(&deal::first_sight(deck), self.strategy_seed);
        bout.arena = self.dealer.arena();
        match &mut bout.arena {
            Some(arena) => bout.game.table.make_automatic_moves(arena, &mut ()),
            None => bout.game.table.make_automatic_moves(&mut Separate, &mut ()),
        }
        let end = guard::catch(|| player.0.play(bout)).unwrap_or_else(|panic| {
            bout.context.fail(FaultKind::Crashed, panic);
            End::Crashed
        });
        bout.game.outcome(end, bout.arena.as_ref())
    }

    /// The moves and requests that the strategy chose in the last game.
    pub fn choices(&self) -> &[Move] {
        &self.bout.choices
    }

    /// The metrics that the strategy [counted](Context::count) in the last game, with their sums.
    #[inline]
    pub fn counts(&self) -> &[(String, i64)] {
        self.bout.context.counts()
    }

    /// What went wrong in the last game, if its [`End::is_fault`].
    pub fn fault(&self) -> Option<&str> {
        self.bout.context.failure()
    }

    /// The context that a strategy starts with on `deck`, for playing that game by hand.
    pub fn context(&self, deck: &Deck) -> Context {
        Context::for_game(&deal::first_sight(deck), self.strategy_seed)
    }

    /// How the arena's policy failed in the last game, if it did. The game was still played to its
    /// end, and its outcome has no counters.
    #[inline]
    pub fn arena_error(&self) -> Option<&ArenaError> {
        self.bout.arena.as_ref()?.error()
    }

    /// The counters of this referee's storage for a game that another, with the same rules, has
    /// played on `deck`. A sweep over arenas then thinks each game through only once.
    pub(crate) fn recount(
        &self,
        deck: &Deck,
        choices: &[Move],
    ) -> Result<Option<Counters>, ArenaError> {
        let Some(mut arena) = self.dealer.arena() else {
            return Ok(None);
        };
        self.follow(deck, choices, &mut arena);
        arena
            .error()
            .cloned()
            .map_or(Ok(Some(arena.counters())), Err)
    }

    fn follow(&self, deck: &Deck, choices: &[Move], room: &mut impl Room) {
        let mut table = self.dealer.deal(deck, self.setup.rules);
        table.make_automatic_moves(room, &mut ());
        for &mv in choices {
            table.play(mv, room, &mut ());
        }
    }
}

impl Game {
    #[inline]
    pub(super) fn outcome(&self, end: End, arena: Option<&Arena>) -> Outcome {
        Outcome {
            end,
            foundation: self.table.home.len() as u8,
            moves: self.table.moves,
            counters: arena
                .filter(|arena| arena.error().is_none())
                .map(Arena::counters),
        }
    }
}

impl std::fmt::Debug for Referee {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (f.debug_struct("Referee").field("setup", &self.setup)).finish_non_exhaustive()
    }
}
