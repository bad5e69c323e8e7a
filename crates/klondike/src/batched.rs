//! A model that decides for many games in one call, as an entrant.
//!
//! In a tournament a block of deals is played ahead, all in step, and the moves are kept. The
//! referee then plays each game as usual, with a strategy that repeats those moves. The model is
//! only ever given [encoded](super::encoding) views.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, VecDeque};
use std::num::NonZeroUsize;
use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use cardlab_core::cards::Deck;
use cardlab_core::catalog::{Context, Entry, Fault, FaultKind, IntoPlayer};
use cardlab_lab::runner::Deals;

use super::encoding::{ACTIONS, Action, OBSERVATION_SIZE, encode};
use super::strategy::{Player, PlaysAhead, Strategy};
use super::{Game, Move, Position, Setup, View};

type Observation = [u8; OBSERVATION_SIZE];
type Mask = [u8; ACTIONS];
type RecentBlocks = VecDeque<Arc<Block>>;
type Policy = dyn Fn(&[Observation], &[Mask]) -> Result<Vec<i64>, String> + Send + Sync;

/// A finished game's row goes to the next deal, so only the end of a block has small batches.
const BATCHES_IN_A_BLOCK: u64 = 8;
/// Threads that lag behind find their block still there.
const BLOCKS_KEPT: usize = 4;

/// A strategy whose `policy` takes the observations and masks of up to `batch_size` games, and
/// returns an [action](Action::new) for each.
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
    let model = Arc::new(Model {
        policy: Box::new(policy),
        batch_size: batch_size.get(),
        blocks: Mutex::default(),
    });
    let entry = Entry::new(name, summary, move |settings| {
        Ok(Rc::new(BlockCursor {
            model: Arc::clone(&model),
            setup: settings.setup(),
            block: RefCell::new(None),
            game: Cell::new(None),
        }))
    });
    entry.without_timing_games()
}

/// Shared by all threads.
struct Model {
    policy: Box<Policy>,
    batch_size: usize,
    /// The latest for each setup and move limit. Its lock lets one thread play ahead at a time.
    blocks: Mutex<HashMap<(Setup, u32), RecentBlocks>>,
}

/// The games of consecutive deals.
struct Block {
    first: u64,
    records: Vec<Record>,
}

struct Record {
    deck: Deck,
    moves: Vec<Move>,
    /// What came after the last move, unless the game ended or was resigned.
    fault: Option<Fault>,
}

impl Block {
    fn index_of(&self, position: u64, deck: &Deck) -> Option<usize> {
        let index = usize::try_from(position.checked_sub(self.first)?).ok()?;
        (self.records.get(index)?.deck == *deck).then_some(index)
    }
}

impl Model {
    /// Adds an answer for each row. A row is lost only if it fails twice, the second time alone.
    fn ask(&self, rows: (&[Observation], &[Mask]), answers: &mut Vec<Result<i64, String>>) {
        let start = answers.len();
        self.ask_in_halves(rows, answers);
        if let [Err(_)] = answers[start..] {
            answers.pop();
            self.ask_in_halves(rows, answers);
        }
    }

    /// A batch that fails is halved until the rows at fault are found. The wrong number of actions
    /// is no row's fault, and loses them all.
    fn ask_in_halves(
        &self,
        (observations, masks): (&[Observation], &[Mask]),
        answers: &mut Vec<Result<i64, String>>,
    ) {
        let (count, half) = (masks.len(), masks.len() / 2);
        let message = match (self.policy)(observations, masks) {
            Ok(actions) if actions.len() == count => {
                return answers.extend(actions.into_iter().map(Ok));
            }
            Ok(actions) => format!("it gave {} actions for a batch of {count}", actions.len()),
            Err(_) if count > 1 => {
                self.ask_in_halves((&observations[..half], &masks[..half]), answers);
                return self.ask_in_halves((&observations[half..], &masks[half..]), answers);
            }
            Err(message) => message,
        };
        answers.resize(answers.len() + count, Err(message));
    }

    fn play(&self, records: &mut [Record], setup: Setup, max_moves: u32) {
        let size = self.batch_size.min(records.len());
        let mut waiting = records.iter_mut().filter_map(|record| {
            let game = Game::from(Position::deal(&record.deck, setup.rules));
            game.end(max_moves).is_none().then_some((game, record))
        });
        let mut live: Vec<(Game, &mut Record)> = waiting.by_ref().take(size).collect();
        let (mut observations, mut masks) =
            (vec![[0; OBSERVATION_SIZE]; size], vec![[0; ACTIONS]; size]);
        let mut answers = Vec::new();
        while !live.is_empty() {
            for ((game, _), (observation, mask)) in
                live.iter().zip(observations.iter_mut().zip(&mut masks))
            {
                encode(&game.view(setup.sight), observation, mask);
            }
            self.ask(
                (&observations[..live.len()], &masks[..live.len()]),
                &mut answers,
            );
            let mut answers = answers.drain(..);
            live.retain_mut(|slot| {
                let (game, record) = slot;
                let answer = answers.next().expect("each row has an answer");
                match choice(&game.view(setup.sight), answer) {
                    Ok(Some(mv)) => {
                        record.moves.push(mv);
                        if game.play(mv).is_ok() && game.end(max_moves).is_none() {
                            return true;
                        }
                    }
                    ending => record.fault = ending.err(),
                }
                waiting.next().map(|next| *slot = next).is_some()
            });
        }
    }
}

#[inline]
fn choice(view: &View<'_>, answer: Result<i64, String>) -> Result<Option<Move>, Fault> {
    let fault = |kind| move |message| Fault { kind, message };
    let number = answer.map_err(fault(FaultKind::Crashed))?;
    let choice = match usize::try_from(number).ok().and_then(Action::new) {
        Some(action) => action.choice(view).map_err(|illegal| illegal.to_string()),
        None => Err(format!(
            "action {number} is not one of 0 to {}",
            ACTIONS - 1
        )),
    };
    choice.map_err(fault(FaultKind::Illegal))
}

/// One player's link to the model, and the game that it is about to repeat.
struct BlockCursor {
    model: Arc<Model>,
    setup: Setup,
    block: RefCell<Option<Arc<Block>>>,
    /// An index into the block.
    game: Cell<Option<usize>>,
}

impl PlaysAhead for BlockCursor {
    fn prepare(&self, deck: &Deck, deals: &Deals, position: u64, max_moves: u32) -> Duration {
        let (mut block, mut time) = (self.block.borrow_mut(), Duration::ZERO);
        let has_deal = |block: &&Arc<Block>| block.index_of(position, deck).is_some();
        if block.as_ref().filter(has_deal).is_none() {
            let mut shared = (self.model.blocks.lock()).unwrap_or_else(PoisonError::into_inner);
            let kept = shared.entry((self.setup, max_moves)).or_default();
            *block = kept.iter().find(has_deal).cloned().or_else(|| {
                let start = Instant::now();
                kept.truncate(BLOCKS_KEPT - 1);
                kept.push_front(Arc::new(self.play_block(deals, position, max_moves)));
                time = start.elapsed();
                kept.front().cloned()
            });
        }
        self.game.set(
            block
                .as_ref()
                .and_then(|block| block.index_of(position, deck)),
        );
        time
    }
}

impl BlockCursor {
    fn play_block(&self, deals: &Deals, position: u64, max_moves: u32) -> Block {
        let size = BATCHES_IN_A_BLOCK.saturating_mul(self.model.batch_size as u64);
        let (first, mut records) = (position - position % size, Vec::new());
        // A deal that cannot be read now is played alone when its turn comes.
        let _ = deals.visit(first..first.saturating_add(size), |_, deal| {
            records.push(Record {
                deck: deal.deck(),
                moves: Vec::with_capacity(64),
                fault: None,
            });
            true
        });
        self.model.play(&mut records, self.setup, max_moves);
        Block { first, records }
    }

    fn decide(&self, view: &View<'_>, turn: usize) -> Result<Option<Move>, Fault> {
        if let (Some(block), Some(game)) = (&*self.block.borrow(), self.game.get()) {
            let record = &block.records[game];
            return match record.moves.get(turn) {
                Some(&mv) => Ok(Some(mv)),
                None => record.fault.clone().map_or(Ok(None), Err),
            };
        }
        let (mut observation, mut mask, mut answers) =
            ([0; OBSERVATION_SIZE], [0; ACTIONS], Vec::new());
        encode(view, &mut observation, &mut mask);
        self.model.ask((&[observation], &[mask]), &mut answers);
        choice(view, answers.remove(0))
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
