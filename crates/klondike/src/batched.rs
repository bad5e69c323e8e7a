//! A model that decides for many games in one call, as an entrant.
//!
//! In a tournament a block of deals is played ahead, all in step, and the moves are kept. The
//! referee then plays each game as usual, with a strategy that repeats those moves. The model is
//! only ever given [encoded](super::encoding) views.

use std::cell::RefCell;
use std::num::NonZeroUsize;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use cardlab_core::cards::Deck;
use cardlab_core::catalog::{Context, Entry, Fault, IntoPlayer};
use cardlab_lab::runner::Deals;
use cardlab_lab::sequential::batched::{Answer, Blocks, Found, Model};

use super::encoding::{ACTIONS, OBSERVATION_SIZE};
use super::strategy::{Player, PlaysAhead, Strategy};
use super::{Game, Klondike, Move, Position, Setup, View};

/// A finished game's row goes to the next deal, so only the end of a block has small batches.
const BATCHES_IN_A_BLOCK: usize = 8;

/// A strategy whose `policy` takes the observations and masks of up to `batch_size` games, and
/// returns an [action](super::encoding::Action::new) for each.
///
/// An error or an illegal action loses only the games that cause it. If each answer depends only on
/// its own row, no result depends on `batch_size`. Outside a tournament a batch has one row.
pub fn batched_entry(
    name: &str,
    summary: &str,
    batch_size: NonZeroUsize,
    policy: impl Fn(&[[u8; OBSERVATION_SIZE]], &[[u8; ACTIONS]]) -> Result<Vec<i64>, String>
    + Send
    + Sync
    + 'static,
) -> Entry<Player> {
    let policy = move |observations: &[u8], masks: &[u8]| {
        policy(observations.as_chunks().0, masks.as_chunks().0)
    };
    let model = Arc::new(Model::new(batch_size, Box::new(policy)));
    let blocks = Arc::default();
    let entry = Entry::new(name, summary, move |settings| {
        Ok(Rc::new(BlockCursor {
            model: Arc::clone(&model),
            blocks: Arc::clone(&blocks),
            setup: settings.setup(),
            game: RefCell::new(None),
        }))
    });
    entry.without_timing_games()
}

struct Record {
    moves: Vec<Move>,
    /// What came after the last move, unless the game ended or was resigned.
    fault: Option<Fault>,
}

/// One player's link to the model, and the game that it is about to repeat.
struct BlockCursor {
    model: Arc<Model>,
    /// By the setup and the move limit.
    blocks: Arc<Blocks<(Setup, u32), Record>>,
    setup: Setup,
    game: RefCell<Option<Found<Record>>>,
}

impl PlaysAhead for BlockCursor {
    fn prepare(&self, deck: &Deck, deals: &Deals, position: u64, max_moves: u32) -> Duration {
        let size = BATCHES_IN_A_BLOCK.saturating_mul(self.model.batch_size);
        let found = (self.blocks).find((self.setup, max_moves), size, deck, (deals, position));
        let mut time = Duration::ZERO;
        if let Some(Found { block, .. }) = &found {
            block.games.get_or_init(|| {
                let start = Instant::now();
                let records = self.play(&block.decks, max_moves);
                time = start.elapsed();
                records
            });
        }
        self.game.replace(found);
        time
    }
}

impl BlockCursor {
    fn play(&self, decks: &[Deck], max_moves: u32) -> Vec<Record> {
        let mut records = Vec::from_iter(decks.iter().map(|_| Record {
            moves: Vec::with_capacity(64),
            fault: None,
        }));
        let mut waiting = decks.iter().zip(&mut records).filter_map(|(deck, record)| {
            let game = Game::from(Position::deal(deck, self.setup.rules));
            game.end(max_moves).is_none().then_some((game, record))
        });
        let mut live = Vec::from_iter(waiting.by_ref().take(self.model.batch_size));
        while !live.is_empty() {
            let views = Vec::from_iter(live.iter().map(|(game, _)| game.view(self.setup.sight)));
            let mut answers = self.model.choose::<Klondike>(&views).into_iter();
            live.retain_mut(|slot| {
                let (game, record) = slot;
                match answers.next().expect("each row has an answer") {
                    Ok(Some(mv)) => {
                        record.moves.push(mv);
                        game.play_unrecorded(mv);
                        if game.end(max_moves).is_none() {
                            return true;
                        }
                    }
                    ending => record.fault = ending.err(),
                }
                waiting.next().map(|next| *slot = next).is_some()
            });
        }
        records
    }

    fn decide(&self, view: &View<'_>, turn: usize) -> Answer<Klondike> {
        let Some(Found { block, index, .. }) = &*self.game.borrow() else {
            return self.model.choose::<Klondike>(&[*view]).remove(0);
        };
        let record = &block.games.wait()[*index];
        match record.moves.get(turn) {
            Some(&mv) => Ok(Some(mv)),
            None => record.fault.clone().map_or(Ok(None), Err),
        }
    }
}

#[derive(Clone)]
struct ReplayStrategy {
    cursor: Rc<BlockCursor>,
    turn: usize,
}

impl Strategy for ReplayStrategy {
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Option<Move> {
        self.turn += 1;
        self.cursor
            .decide(view, self.turn - 1)
            .unwrap_or_else(|fault| {
                context.fail(fault.kind, fault.message);
                None
            })
    }
}

impl IntoPlayer<Player> for Rc<BlockCursor> {
    fn into_player(self) -> Player {
        let cursor = Rc::clone(&self);
        Player(
            Player::new(ReplayStrategy { cursor, turn: 0 }).0,
            Some(self),
        )
    }
}
