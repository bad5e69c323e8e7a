//! A model that decides for many games in one call, as an entrant.
//!
//! In a tournament each seating plays a block of deals ahead, all in step, and the results are kept
//! until their deals come up. The model is only ever given [encoded](Encoding) views.

mod blocks;
mod model;

use std::marker::PhantomData;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use blocks::{Blocks, Found};
use cardlab_core::cards::Deck;
use cardlab_core::catalog::{Context, Entry};
pub use model::{Answer, Model};

use super::{Encoding, GameResult, LiveGame, Player, Record, Referee, Sequential, Strategy};
use crate::game::Scorecard;

/// A strategy whose `policy` takes the observations and the masks of up to `batch_size` games, row
/// after row, and returns an action for each.
///
/// An error or an illegal action fails only in the games that cause it. If each answer depends only
/// on its own row, no result depends on `batch_size`. A batch has one row outside a tournament, and
/// in a game with a program or a strategy [without timing games](Entry::without_timing_games).
pub fn batched_entry<G: Encoding>(
    name: &str,
    summary: &str,
    batch_size: NonZeroUsize,
    policy: impl Fn(&[u8], &[u8]) -> Result<Vec<i64>, String> + Send + Sync + 'static,
) -> Entry<G::Player> {
    let shared = Arc::new(Shared::<G> {
        model: Model::new(batch_size, Box::new(policy)),
        blocks: Blocks::default(),
        game: PhantomData,
    });
    let entry = Entry::new(name, summary, move |_| Ok(Player::new(Arc::clone(&shared))));
    entry.without_timing_games()
}

/// A model in a game's own terms. Only [`batched_entry`] compiles it for a game.
pub trait Batched<G: Sequential> {
    fn batch_size(&self) -> usize;

    fn choose_all(&self, views: &[G::View<'_>]) -> Vec<Answer<G>>;

    /// The result of `deck`, from its block. Without `waits`, `None` if another thread has claimed
    /// the block.
    fn play_ahead(
        &self,
        seating: Seating<'_, G>,
        deck: &Deck,
        scorecard: &mut Scorecard<'_>,
        waits: bool,
    ) -> Option<Result<GameResult, String>>;
}

/// Who plays in each seat, and under which rules.
pub struct Seating<'a, G: Sequential> {
    /// Equal only for seatings whose games are.
    pub(super) key: String,
    pub(super) referee: &'a Referee<G>,
    pub(super) players: Vec<&'a G::Player>,
    /// Each seat's place at the table.
    pub(super) places: &'a [usize],
}

struct Shared<G> {
    model: Model,
    blocks: Blocks<String, Result<GameResult, String>>,
    game: PhantomData<G>,
}

impl<G: Encoding> Strategy<G> for Arc<Shared<G>> {
    fn choose(&mut self, _: usize, view: &G::View<'_>, context: &mut Context) -> Option<G::Move> {
        let answer = self.choose_all(std::slice::from_ref(view)).remove(0);
        answer.unwrap_or_else(|fault| {
            context.fail(fault.kind, fault.message);
            G::stand_in(view)
        })
    }

    fn batched(&self) -> Option<&dyn Batched<G>> {
        Some(&**self)
    }
}

impl<G: Encoding> Batched<G> for Shared<G> {
    fn batch_size(&self) -> usize {
        self.model.batch_size
    }

    fn choose_all(&self, views: &[G::View<'_>]) -> Vec<Answer<G>> {
        self.model.choose::<G>(views)
    }

    fn play_ahead(
        &self,
        seating: Seating<'_, G>,
        deck: &Deck,
        scorecard: &mut Scorecard<'_>,
        waits: bool,
    ) -> Option<Result<GameResult, String>> {
        let mut found = None;
        scorecard.play_ahead(&mut |deals, position| {
            let key = seating.key.clone();
            found = (self.blocks).find(key, self.batch_size(), deck, (deals, position));
            Duration::ZERO
        });
        let Found { block, index, .. } = found.filter(|found| waits || found.is_new)?;
        let games = block.games.get_or_init(|| {
            let mut announce = |seat: usize, waited| {
                scorecard.begin_turn(seating.places[seat]);
                if let Some(time) = waited {
                    scorecard.play_ahead(&mut |_, _| time);
                }
            };
            let records = play_in_step(
                seating.referee,
                &block.decks,
                &seating.players,
                &mut announce,
            );
            Vec::from_iter(records.into_iter().map(|record| record.map(GameResult::of)))
        });
        Some(games[index].clone())
    }
}

/// As [`Referee::play`] for each deck, but each model decides for all the games that wait for it.
/// Calls `announce` before a seat's strategy runs, and again with the time that a model took.
pub fn play_in_step<'a, G: Sequential>(
    referee: &'a Referee<G>,
    decks: &[Deck],
    players: &[&'a G::Player],
    announce: &mut dyn FnMut(usize, Option<Duration>),
) -> Vec<Result<Record<G>, String>> {
    let seats = players.iter().enumerate();
    let models = Vec::from_iter(seats.filter_map(|(seat, player)| Some((seat, player.batched()?))));
    let stops = Vec::from_iter(models.iter().map(|&(seat, _)| seat));
    let start = |deck| referee.start(deck, players.iter().copied());
    let mut games = Vec::from_iter(decks.iter().map(start));
    loop {
        let mut waiting = Vec::new();
        for game in &mut games {
            let Ok(live) = game else { continue };
            match live.play_until(&stops, &mut |seat| announce(seat, None)) {
                Ok(true) => waiting.extend(game),
                Ok(false) => {}
                Err(error) => *game = Err(error),
            }
        }
        if waiting.is_empty() {
            break;
        }
        for &(seat, model) in &models {
            let has_turn = |game: &mut &mut LiveGame<'a, G>| G::turn(game.position()) == Some(seat);
            let asking = Vec::from_iter(waiting.extract_if(.., has_turn));
            let views = Vec::from_iter(asking.iter().map(|game| G::view(game.position(), seat)));
            announce(seat, None);
            let start = Instant::now();
            let answers = model.choose_all(&views);
            announce(seat, Some(start.elapsed()));
            drop(views);
            for (game, answer) in asking.into_iter().zip(answers) {
                game.take_answer(seat, answer);
            }
        }
    }
    let finish =
        |game: Result<LiveGame<'a, G>, String>| game?.finish(&mut |seat| announce(seat, None));
    games.into_iter().map(finish).collect()
}
