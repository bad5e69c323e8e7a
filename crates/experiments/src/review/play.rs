//! Plays one deal again with each entrant, reviews the games, and writes their rows.

use std::collections::HashMap;
use std::io::Write;
use std::sync::Arc;

use cardlab_core::catalog::{AnyCatalog, Attachments, Catalog, Spec};
use cardlab_klondike::{End, Klondike, Player, Position, Referee, Setup};
use cardlab_lab::experiment::kind::Kind;
use cardlab_lab::experiment::registry::Registry;
use cardlab_lab::runner::cells::{push_number, push_text};
use cardlab_lab::runner::{Deal, Log};
use cardlab_lab::stats::format::fraction;
use cardlab_learn::review::{GameReview, Reviewer};

use super::settings::ReviewSettings;
use super::tally;

pub(super) const ALLOW_EXEC: &str = "--allow-exec";
pub(super) const HEADER: &str = "seed,entrant,won,verdict,step,kind,played,better,regret,deck";

/// A game's foundation cards and moves, by which it is recognised when it is played again.
pub(super) type Ending = (u8, u32);

pub(crate) struct Reviewing {
    pub(super) settings: ReviewSettings,
    pub(super) attachments: Attachments,
    pub(super) catalog: Arc<Catalog<Player>>,
    /// One for each entrant, or why this program cannot play them.
    pub(super) specs: Result<Vec<(Spec, Setup)>, String>,
    /// For each entrant, whether `cardlab replay` can play it.
    pub(super) is_replayable: Vec<bool>,
    /// How the tournament's games ended, by deal and then entrant, as far as that is known.
    pub(super) endings: Vec<Option<Ending>>,
}

impl Reviewing {
    /// Builds no strategy, and so starts no other program.
    pub(super) fn new(
        settings: ReviewSettings,
        registry: &Registry,
        mut attachments: Attachments,
    ) -> Reviewing {
        let catalog = registry.catalog::<Klondike>().clone();
        let specs = settings.entrants.iter().map(|entrant| {
            let setup = entrant.setup().map_err(|error| error.to_string())?;
            let spec = catalog.parse(&entrant.strategy, setup, &mut attachments);
            Ok((spec.map_err(|error| error.to_string())?, setup))
        });
        let specs: Vec<Result<_, String>> = specs.collect();
        let is_replayable = (specs.iter()).map(|read| {
            read.as_ref()
                .is_ok_and(|(spec, _)| catalog.is_on_command_line(spec))
        });
        Reviewing {
            is_replayable: is_replayable.collect(),
            specs: specs.into_iter().collect(),
            settings,
            attachments,
            catalog,
            endings: Vec::new(),
        }
    }

    /// The words after `cardlab` that show an entrant's game, without the deal, if any can.
    pub(super) fn replay_words(&self, entrant: usize) -> Option<Vec<String>> {
        let played = self.settings.entrants.get(entrant)?;
        let mut words = self.settings.replay_command(played);
        if self.settings.tournament.is_some() && self.programs().contains(&played.strategy) {
            words.push(ALLOW_EXEC.to_owned());
        }
        self.is_replayable[entrant].then_some(words)
    }

    pub(super) fn player(&self, entrant: usize) -> Result<(Player, Setup), String> {
        let (spec, setup) = &self.specs.as_ref()?[entrant];
        let player = self.catalog.build(spec, *setup);
        Ok((player.map_err(|error| error.to_string())?, *setup))
    }

    pub(super) fn review(
        &self,
        worker: &mut Worker,
        entrant: usize,
        deal: &Deal<'_>,
        log: &mut Log<'_>,
    ) -> Result<(GameReview, End), String> {
        let (player, setup) = match worker.players[entrant].take() {
            Some(built) => built,
            None => self.player(entrant)?,
        };
        let (player, _) = worker.players[entrant].insert((player, setup));
        let mut referee = Referee::new(setup)
            .without_arena()
            .with_max_moves(self.settings.max_moves)
            .with_strategy_seed(self.settings.strategy_seed);
        let (start, outcome) = match deal.start() {
            Some(text) => {
                let start =
                    Position::of_start(text, setup.rules).map_err(|error| error.to_string())?;
                (start, referee.play_from(&start, player))
            }
            None => {
                let deck = deal.deck();
                (
                    Position::deal(&deck, setup.rules),
                    referee.play(&deck, player),
                )
            }
        };
        match (outcome.end, referee.fault()) {
            (End::Timeout, Some(reason)) => log.timed_out(reason),
            (_, Some(reason)) => log.failed(reason),
            (_, None) => {}
        }
        // A panic may have broken what a strategy's clones share.
        worker.players[entrant].take_if(|_| outcome.end.is_fault());

        let row = log.position() as usize * self.settings.entrants.len() + entrant;
        if let Some(&Some((cards, moves))) = self.endings.get(row)
            && (cards, moves) != (outcome.foundation, outcome.moves)
            && outcome.end != End::Timeout
        {
            return Err(format!(
                "the game now ends with {} cards after {} moves, and in the tournament it ended \
                 with {cards} after {moves}; has the strategy changed?",
                outcome.foundation, outcome.moves
            ));
        }
        let reviewer = worker
            .reviewers
            .get_mut(&setup)
            .expect("each setup has one");
        let review = reviewer.review_from(start, referee.choices());
        Ok((review.map_err(|error| error.to_string())?, outcome.end))
    }

    /// Whether an entrant makes the moves of the one before it, and so shares its review.
    pub(super) fn shares_games(&self, entrant: usize) -> bool {
        let entrants = &self.settings.entrants;
        entrant > 0 && entrants[entrant].plays_like(&entrants[entrant - 1])
    }
}

pub struct Worker {
    /// By entrant; `None` until one is needed.
    pub(super) players: Vec<Option<(Player, Setup)>>,
    pub(super) reviewers: HashMap<Setup, Reviewer>,
}

pub(super) fn push_row(rows: &mut Vec<u8>, deal: &Deal<'_>, label: &str, review: &GameReview) {
    if let Some(seed) = deal.seed() {
        push_number(rows, seed);
    }
    rows.push(b',');
    push_text(rows, label);
    let loss = review.loss.map_or(",,,".to_owned(), |loss| {
        let [played, better] = [loss.played, loss.better].map(tally::move_text);
        format!("{},{},{played},{better}", loss.step, loss.kind())
    });
    let regret = fraction(tally::total_regret(review) as f64 / tally::WHOLE_WIN as f64);
    let _ = write!(
        rows,
        ",{},{},{loss},{regret},",
        u8::from(review.is_won),
        review.verdict
    );
    push_text(rows, deal.name().unwrap_or_default());
    rows.push(b'\n');
}
