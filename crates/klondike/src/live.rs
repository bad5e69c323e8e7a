//! A game played a step at a time, with a picture of every row of the trace.

use cardlab_core::arena::{Arena, ArenaError, Counters, Piles};
use cardlab_core::cards::{Card, CardSet, Deck};
use cardlab_core::catalog::{FaultKind, Note, guard};

use super::deal::{self, Dealer};
use super::history::NO_HISTORY;
use super::run::end_without_a_move;
use super::table::{ACES, Table, only_if};
use super::{
    Context, End, Game, IllegalMove, Move, MoveKind, Pile, Player, Position, Setup, Sight,
    Strategy, View,
};

/// The table and the arena at one moment.
#[derive(Clone)]
pub struct Frame {
    table: Table,
    piles: Option<Piles>,
    counters: Option<Counters>,
    /// See [`Arena::collision_heights`].
    collision_heights: u64,
    /// `None` in the frame of the deal.
    row: Option<Row>,
}

/// A single move that has been made. Its cards are the top `count` of the target.
#[derive(Clone, Copy)]
struct Row {
    mv: Move,
    count: u8,
    is_automatic: bool,
}

impl Frame {
    pub fn view(&self, sight: Sight) -> View<'_> {
        View {
            table: &self.table,
            piles: self.piles(),
            sight,
            history: &NO_HISTORY,
        }
    }

    /// The vector, whose piles are numbered by [`Pile::index`] and whose cells hold card codes.
    pub(crate) fn piles(&self) -> Option<&Piles> {
        self.piles.as_ref()
    }

    /// Since the deal; `None` without an arena. Only the pile that a move lands on can collide.
    pub(crate) fn counters(&self) -> Option<Counters> {
        self.counters
    }

    /// The single move that led here, never a request.
    pub fn last_move(&self) -> Option<Move> {
        self.row.map(|row| row.mv)
    }

    pub fn is_automatic(&self) -> bool {
        self.row.is_some_and(|row| row.is_automatic)
    }

    /// The cards of that move whose push collided, given the frame just before it.
    pub fn collided(&self, before: &Frame) -> impl Iterator<Item = Card> {
        let heights = self.collision_heights ^ before.collision_heights;
        (self.target_cards().enumerate())
            .filter_map(move |(height, card)| (heights >> height & 1 == 1).then_some(card))
    }

    /// The cards of that move, in the order they landed.
    pub(crate) fn landed(&self) -> Vec<Card> {
        let beneath = (self.row).map_or(0, |row| self.table.len(row.mv.to()) - row.count);
        self.target_cards().skip(beneath.into()).collect()
    }

    /// The pile that the move landed on, from the bottom up.
    fn target_cards(&self) -> impl Iterator<Item = Card> {
        let view = self.view(Sight::All);
        let cards = move |pile| {
            view.face_down(pile)
                .into_iter()
                .flatten()
                .chain(view.face_up(pile))
        };
        self.row.into_iter().flat_map(move |row| cards(row.mv.to()))
    }
}

/// What a strategy answered.
pub struct Decision {
    /// A legal move, or how the game ends.
    pub choice: Result<Move, End>,
    pub notes: Vec<Note>,
    /// What went wrong, if the end is a fault.
    pub fault: Option<String>,
}

/// A game for replays and people. It plays exactly as the [`Referee`](super::Referee) does; to undo
/// a move, keep a clone from before it.
#[derive(Clone)]
pub struct LiveGame {
    game: Game,
    arena: Option<Arena>,
    sight: Sight,
    context: Context,
    /// The cards of the [`Strategy::draws_until`] that the referee would still be acting on.
    promise: Option<CardSet>,
}

impl LiveGame {
    /// The game at its first decision, with the frame of the deal and one for each automatic move.
    pub(crate) fn deal(
        deck: &Deck,
        setup: Setup,
        dealer: &Dealer,
        strategy_seed: u64,
    ) -> Result<(LiveGame, Vec<Frame>), ArenaError> {
        let (mut table, mut arena) = (Table::empty(setup.rules), dealer.arena());
        dealer.deal(deck, &mut table, arena.as_mut());
        let mut context = Context::for_game(&deal::first_sight(deck), strategy_seed);
        context.start_listening();
        let mut live = LiveGame {
            game: Game::from(Position(table)),
            arena,
            sight: setup.sight,
            context,
            promise: None,
        };
        let mut frames = vec![live.frame(None)];
        live.make_automatic_moves(&mut frames);
        live.arena_error().cloned().map_or(Ok((live, frames)), Err)
    }

    fn arena_error(&self) -> Option<&ArenaError> {
        self.arena.as_ref()?.error()
    }

    /// The game from `position` on, without an arena, and the frame of that position.
    pub fn from_position(
        position: Position,
        sight: Sight,
        strategy_seed: u64,
    ) -> (LiveGame, Vec<Frame>) {
        let mut context = Context::for_game(&position.first_sight(), strategy_seed);
        context.start_listening();
        let live = LiveGame {
            game: Game::from(position),
            arena: None,
            sight,
            context,
            promise: None,
        };
        let frames = vec![live.frame(None)];
        (live, frames)
    }

    fn frame(&self, row: Option<Row>) -> Frame {
        Frame {
            table: self.game.table,
            piles: self.arena.as_ref().map(|arena| *arena.piles()),
            counters: self.arena.as_ref().map(Arena::counters),
            collision_heights: self.arena.as_ref().map_or(0, Arena::collision_heights),
            row,
        }
    }

    pub fn view(&self) -> View<'_> {
        self.game.view_in(self.arena.as_ref(), self.sight)
    }

    pub fn position(&self) -> Position {
        Position(self.view().table_with_cards())
    }

    /// Won, stuck or at the move limit, as the referee would say before a decision.
    pub fn end(&self, max_moves: u32) -> Option<End> {
        self.game.end(max_moves)
    }

    /// Asks `player` for the next move without making it. This advances the random stream, so ask
    /// a clone for a hint.
    pub fn ask(&mut self, player: &mut Player, max_moves: u32) -> Decision {
        let choice = guard::catch(|| {
            let choice = self.decide(player, max_moves);
            if let Some(end) = choice.err().filter(|end| !end.is_fault()) {
                let view = self.game.view_in(self.arena.as_ref(), self.sight);
                player.on_game_end(&view, end, &mut self.context);
                if let Some(fault) = self.context.fault() {
                    return Err(End::of_fault(fault.kind));
                }
            }
            choice
        });
        let context = &mut self.context;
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

    /// The strategy's next move, checked, or the way that the game ends.
    fn decide(&mut self, player: &mut Player, max_moves: u32) -> Result<Move, End> {
        if let Some(end) = self.end(max_moves) {
            return Err(end);
        }
        let view = self.game.view_in(self.arena.as_ref(), self.sight);
        let choice = player.choose(&view, &mut self.context);
        if self.promise.is_some() && choice != view.stock_move() {
            let message = "`draws_until` promised a draw or turn-over here, and `choose` made none";
            self.context.fail(FaultKind::Illegal, message);
        }
        let is_accepted = |&mv: &Move| view.is_legal(mv) && self.context.fault().is_none();
        let Some(mv) = choice.filter(is_accepted) else {
            return Err(end_without_a_move(view, choice, &mut self.context));
        };
        if mv == Move::DRAW && self.promise.is_none() {
            let aces = only_if(view.rules().automatic(), ACES);
            self.promise = player.draws_until(&view).map(|cards| cards | aces);
        }
        Ok(mv)
    }

    /// Makes a move or request, or any turn-over that the rules allow, and returns a frame for each
    /// row of the trace. A move that the arena's policy fails on is an error too, and ends the game.
    pub fn play(&mut self, mv: Move) -> Result<Vec<Frame>, IllegalMove> {
        if mv == Move::TURN_OVER {
            self.view().typed_move(Pile::WASTE, Pile::STOCK, 0)?;
        } else {
            self.view().check(mv)?;
        }
        let mut frames = Vec::new();
        self.game.history.before_move(&self.game.table, mv);
        while mv.kind == MoveKind::Request && !self.game.table.waste_top.contains(mv.moved_card()) {
            let has_stock = self.game.table.has_stock();
            self.make(
                if has_stock {
                    Move::DRAW
                } else {
                    Move::TURN_OVER
                },
                false,
                &mut frames,
            );
            self.make_automatic_moves(&mut frames);
        }
        let last = match mv.kind {
            MoveKind::Request => Move::of_card(mv.moved_card(), Pile::WASTE, mv.to()),
            _ => mv,
        };
        self.make(last, false, &mut frames);
        let table = &self.game.table;
        self.promise = self.promise.filter(|&cards| {
            mv.card().is_none()
                && (cards & table.waste_top).is_empty()
                && table.stock_move().is_some()
                && table.automatic_move().is_none()
        });
        self.make_automatic_moves(&mut frames);
        match self.arena_error() {
            Some(error) => Err(IllegalMove(error.to_string())),
            None => Ok(frames),
        }
    }

    fn make_automatic_moves(&mut self, frames: &mut Vec<Frame>) {
        while let Some(mv) = self.game.table.automatic_move() {
            if mv != Move::DRAW {
                self.game.history.clear();
            }
            self.make(mv, true, frames);
        }
    }

    /// Makes one row of the trace.
    fn make(&mut self, mv: Move, is_automatic: bool, frames: &mut Vec<Frame>) {
        let before = self.game.table.len(mv.to());
        self.game.table.make(mv, self.arena.as_mut());
        let count = self.game.table.len(mv.to()) - before;
        frames.push(self.frame(Some(Row {
            mv,
            count,
            is_automatic,
        })));
    }
}
