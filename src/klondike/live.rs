//! A game played a step at a time, with a picture of every row of the trace.

use super::deal::{self, Dealer};
use super::history::NO_HISTORY;
use super::table::{Listener, Row, Table};
use super::{
    Context, End, Game, IllegalMove, Move, Pile, Player, Position, Setup, Sight, Storage, Strategy,
    View,
};
use crate::arena::{Arena, ArenaError, BoxedPolicy, Counters, Piles, Separate};
use crate::cards::{Card, Deck};
use crate::catalog::{FaultKind, Note, guard};

/// The table and the arena at one moment.
#[derive(Clone)]
pub(crate) struct Frame {
    table: Table,
    counters: Option<Counters>,
    /// See [`Arena::collision_heights`].
    collision_heights: u64,
    /// `None` in the frame of the deal.
    row: Option<Row>,
}

impl Frame {
    pub(crate) fn view(&self, sight: Sight) -> View<'_> {
        View {
            table: &self.table,
            sight,
            history: &NO_HISTORY,
        }
    }

    /// The vector, whose piles are numbered by [`Pile::index`] and whose cells hold card codes.
    pub(crate) fn piles(&self) -> &Piles {
        &self.table.piles
    }

    /// Since the deal; `None` without an arena. Only the pile that a move lands on can collide.
    pub(crate) fn counters(&self) -> Option<Counters> {
        self.counters
    }

    /// The single move that led here, never a request.
    pub(crate) fn last_move(&self) -> Option<Move> {
        self.row.map(|row| row.mv)
    }

    pub(crate) fn is_automatic(&self) -> bool {
        self.row.is_some_and(|row| row.is_automatic)
    }

    /// The cards of that move whose push collided, given the frame just before it.
    pub(crate) fn collided(&self, before: &Frame) -> impl Iterator<Item = Card> {
        let heights = self.collision_heights ^ before.collision_heights;
        let target = self
            .row
            .iter()
            .flat_map(|row| self.table.cards(row.mv.to()));
        (target.enumerate())
            .filter_map(move |(height, card)| (heights >> height & 1 == 1).then_some(card))
    }

    /// The cards of that move, in the order they landed.
    pub(crate) fn landed(&self) -> Vec<Card> {
        let landed = |row: Row| {
            let cards = self.table.cards(row.mv.to());
            cards.skip((self.table.len(row.mv.to()) - row.count).into())
        };
        self.row.into_iter().flat_map(landed).collect()
    }
}

impl Listener<Arena> for Vec<Frame> {
    fn hear(&mut self, table: &Table, arena: &Arena, row: Row) {
        self.push(Frame {
            table: *table,
            counters: Some(arena.counters()),
            collision_heights: arena.collision_heights(),
            row: Some(row),
        });
    }
}

impl Listener<Separate> for Vec<Frame> {
    fn hear(&mut self, table: &Table, _: &Separate, row: Row) {
        self.push(Frame {
            table: *table,
            counters: None,
            collision_heights: 0,
            row: Some(row),
        });
    }
}

/// What a strategy answered.
pub(crate) struct Decision {
    /// A legal move, or how the game ends.
    pub(crate) choice: Result<Move, End>,
    pub(crate) notes: Vec<Note>,
    /// What went wrong, if the end is a fault.
    pub(crate) fault: Option<String>,
}

/// A game for replays and people. It plays exactly as the [`Referee`](super::Referee) does; to undo
/// a move, keep a clone from before it.
#[derive(Clone)]
pub(crate) struct LiveGame {
    game: Game,
    arena: Option<Arena>,
    sight: Sight,
    context: Context,
}

impl LiveGame {
    /// The game at its first decision, with the frame of the deal and one for each automatic move.
    pub(crate) fn deal(
        deck: &Deck,
        setup: Setup,
        storage: Storage,
        strategy_seed: u64,
    ) -> (LiveGame, Vec<Frame>) {
        LiveGame::start(&Dealer::new(storage), deck, setup, strategy_seed)
    }

    /// As [`LiveGame::deal`], under any arena policy.
    pub(crate) fn deal_in(
        policy: &BoxedPolicy,
        slots: u8,
        deck: &Deck,
        setup: Setup,
        strategy_seed: u64,
    ) -> Result<(LiveGame, Vec<Frame>), ArenaError> {
        let dealer = Dealer::with_policy(policy, slots.into())?;
        let (game, frames) = LiveGame::start(&dealer, deck, setup, strategy_seed);
        game.arena_error().cloned().map_or(Ok((game, frames)), Err)
    }

    fn arena_error(&self) -> Option<&ArenaError> {
        self.arena.as_ref()?.error()
    }

    fn start(
        dealer: &Dealer,
        deck: &Deck,
        setup: Setup,
        strategy_seed: u64,
    ) -> (LiveGame, Vec<Frame>) {
        let (mut table, mut arena) = (dealer.deal(deck, setup.rules), dealer.arena());
        let mut frames = vec![Frame {
            table,
            counters: arena.as_ref().map(Arena::counters),
            collision_heights: 0,
            row: None,
        }];
        match &mut arena {
            Some(arena) => table.make_automatic_moves(arena, &mut frames),
            None => table.make_automatic_moves(&mut Separate, &mut frames),
        }
        let mut context = Context::for_game(&deal::first_sight(deck), strategy_seed);
        context.start_listening();
        let live = LiveGame {
            game: Game::from(Position(table)),
            arena,
            sight: setup.sight,
            context,
        };
        (live, frames)
    }

    pub(crate) fn view(&self) -> View<'_> {
        self.game.view(self.sight)
    }

    pub(crate) fn position(&self) -> Position {
        self.game.position()
    }

    /// Won, stuck or at the move limit, as the referee would say before a decision.
    pub(crate) fn end(&self, max_moves: u32) -> Option<End> {
        self.game.end(max_moves)
    }

    /// Asks `player` for the next move without making it. This advances the random stream, so ask
    /// a clone for a hint.
    pub(crate) fn ask(&mut self, player: &mut Player, max_moves: u32) -> Decision {
        let context = &mut self.context;
        let choice = guard::catch(|| {
            let choice = self.game.decide(player, self.sight, max_moves, context);
            if let Some(end) = choice.err().filter(|end| !end.is_fault()) {
                player.on_game_end(&self.game.view(self.sight), end, context);
            }
            choice
        });
        let choice = choice.unwrap_or_else(|panic| {
            context.fail(FaultKind::Crashed, panic);
            Err(End::Crashed)
        });
        Decision {
            choice,
            notes: context.take_notes(),
            fault: context.take_fault().map(|fault| fault.message),
        }
    }

    /// Makes a move or request, or any turn-over that the rules allow, and returns a frame for each
    /// row of the trace. A move that the arena's policy fails on is an error too, and ends the game.
    pub(crate) fn play(&mut self, mv: Move) -> Result<Vec<Frame>, IllegalMove> {
        if mv == Move::TURN_OVER {
            self.view().persons_move(Pile::WASTE, Pile::STOCK, 0)?;
        } else {
            self.view().check(mv)?;
        }
        let mut frames = Vec::new();
        match &mut self.arena {
            Some(arena) => self.game.advance(mv, arena, &mut frames),
            None => self.game.advance(mv, &mut Separate, &mut frames),
        }
        match self.arena_error() {
            Some(error) => Err(IllegalMove(error.to_string())),
            None => Ok(frames),
        }
    }
}
