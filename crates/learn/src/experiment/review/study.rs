//! Plays one deal again with each entrant, reviews the games, and writes their rows.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io::Write;

use cardlab_core::cards::Deck;
use cardlab_core::catalog::{Attachments, Spec};
use cardlab_klondike::experiment::game::Klondike;
use cardlab_klondike::solver::DEFAULT_MAX_NODES;
use cardlab_klondike::{End, Player, Referee, Setup};
use cardlab_lab::experiment::command::{flag, flag_unless};
use cardlab_lab::experiment::labels::distinct;
use cardlab_lab::experiment::registry::{Registry, SharedCatalog};
use cardlab_lab::runner::cells::{push_number, push_text};
use cardlab_lab::runner::{Deal, Deals, Log, Recorded, Study, Totals};
use cardlab_lab::stats::format::fraction;

use super::settings::Settings;
use super::summaries;
use super::tally::{self, Tally};
use crate::review::{GameReview, Reviewer};

const ALLOW_EXEC: &str = "--allow-exec";
const HEADER: &str = "seed,entrant,won,verdict,step,kind,played,better,regret,deck";

/// A game's foundation cards and moves, by which it is recognised when it is played again.
pub(super) type Ending = (u8, u32);

pub(crate) struct Reviewing {
    pub(super) settings: Settings,
    attachments: Attachments,
    catalog: SharedCatalog<Klondike>,
    /// One for each entrant, or why this program cannot play them.
    pub(super) specs: Result<Vec<(Spec, Setup)>, String>,
    /// For each entrant, whether `cardlab replay` can play it.
    is_replayable: Vec<bool>,
    /// How the tournament's games ended, by deal and then entrant, as far as that is known.
    pub(super) endings: Vec<Option<Ending>>,
}

impl Reviewing {
    /// Builds no strategy, and so starts no other program.
    pub(super) fn new(
        settings: Settings,
        registry: &Registry,
        mut attachments: Attachments,
    ) -> Reviewing {
        let catalog = registry.shared_catalog::<Klondike>();
        let specs = settings.entrants.iter().map(|entrant| {
            let setup = entrant.setup().map_err(|error| error.to_string())?;
            let spec = catalog.parse(&entrant.strategy, setup, &mut attachments);
            Ok((spec.map_err(|error| error.to_string())?, setup))
        });
        let specs: Vec<Result<_, String>> = specs.collect();
        let is_replayable = (specs.iter()).map(|of| {
            of.as_ref()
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
        let of = self.settings.entrants.get(entrant)?;
        let mut words = self.settings.replay_command(of);
        if self.settings.tournament.is_some() && self.programs().contains(&of.strategy) {
            words.push(ALLOW_EXEC.to_owned());
        }
        self.is_replayable[entrant].then_some(words)
    }

    fn player(&self, entrant: usize) -> Result<(Player, Setup), String> {
        let (spec, setup) = &self.specs.as_ref()?[entrant];
        let player = self.catalog.build(spec, *setup);
        Ok((player.map_err(|error| error.to_string())?, *setup))
    }

    fn review(
        &self,
        worker: &mut Worker,
        entrant: usize,
        deck: &Deck,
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
        let outcome = referee.play(deck, player);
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
        let review = reviewer.review(deck, referee.choices());
        Ok((review.map_err(|error| error.to_string())?, outcome.end))
    }

    /// Whether an entrant makes the moves of the one before it, and so shares its review.
    fn shares_games(&self, entrant: usize) -> bool {
        let entrants = &self.settings.entrants;
        entrant > 0 && entrants[entrant].plays_like(&entrants[entrant - 1])
    }
}

pub struct Worker {
    /// By entrant; `None` until one is needed.
    players: Vec<Option<(Player, Setup)>>,
    reviewers: HashMap<Setup, Reviewer>,
}

impl Study for Reviewing {
    type Worker = Worker;
    type Tally = Tally;

    fn worker(&self) -> Result<Worker, String> {
        let mut reviewers = HashMap::new();
        for (entrant, &(_, setup)) in self.settings.entrants.iter().zip(self.specs.as_ref()?) {
            if let Entry::Vacant(entry) = reviewers.entry(setup) {
                let reviewer = Reviewer::judging_by(entrant.judge(setup)?, &self.catalog, setup)
                    .map_err(|error| error.to_string())?;
                entry.insert(reviewer.with_max_nodes(self.settings.max_nodes));
            }
        }
        let players = (0..self.settings.entrants.len()).map(|entrant| {
            (!self.shares_games(entrant))
                .then(|| self.player(entrant))
                .transpose()
        });
        let players = players.collect::<Result<_, _>>()?;
        Ok(Worker { players, reviewers })
    }

    fn empty_tally(&self) -> Tally {
        Tally::new(self.settings.entrants.len())
    }

    fn merge(&self, total: &mut Tally, later: &Tally) {
        total.merge(later);
    }

    fn play(
        &self,
        worker: &mut Worker,
        deal: &Deal<'_>,
        tally: &mut Tally,
        log: &mut Log<'_>,
    ) -> Result<(), String> {
        let deck = deal.deck();
        let (mut reviews, mut last_end) = (Vec::<GameReview>::new(), End::Won);
        for (index, entrant) in self.settings.entrants.iter().enumerate() {
            log.begin(index);
            let (review, end) = match reviews.last().filter(|_| self.shares_games(index)) {
                Some(shared) => (shared.clone(), last_end),
                None => self.review(worker, index, &deck, log)?,
            };
            last_end = end;
            tally.entrants[index].move_limits += u64::from(end == End::MoveLimit);
            log.end_games();
            if let Some(rows) = log.rows() {
                push_row(rows, deal, &entrant.label, &review);
            }
            reviews.push(review);
        }
        tally.add(log.position(), &reviews);
        Ok(())
    }

    fn entrant_name(&self, entrant: usize) -> Option<String> {
        Some(self.settings.entrants.get(entrant)?.label.clone())
    }
}

fn push_row(rows: &mut Vec<u8>, deal: &Deal<'_>, label: &str, review: &GameReview) {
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

impl Recorded for Reviewing {
    fn stored_settings(&self) -> Result<toml::Table, toml::ser::Error> {
        toml::Table::try_from(&self.settings)
    }

    fn read_tally(&self, stored: serde_json::Value) -> serde_json::Result<Tally> {
        let tally: Tally = serde_json::from_value(stored)?;
        (tally.has_shape_of(&self.empty_tally()).then_some(tally))
            .ok_or_else(|| serde::de::Error::custom("its totals do not fit the run's settings"))
    }

    fn header(&self, _: &Deals) -> String {
        HEADER.to_owned()
    }

    fn summaries(&self, totals: &Totals<Tally>) -> Vec<(&'static str, Vec<u8>)> {
        summaries::files(&self.settings.labels(), self.settings.tail, totals)
    }

    fn command(&self, _: &Deals) -> Vec<String> {
        let settings = &self.settings;
        let (Some(folder), false) = (&settings.tournament, self.is_replayable.contains(&false))
        else {
            return Vec::new();
        };
        let mut words = vec!["review".to_owned(), folder.to_owned()];
        let chosen = settings.entrants.iter().filter(|_| settings.is_selection);
        words.extend(chosen.flat_map(|entrant| flag("strategy", &entrant.label)));
        if !self.programs().is_empty() {
            words.push(ALLOW_EXEC.to_owned());
        }
        [
            words,
            flag_unless("max-nodes", settings.max_nodes, DEFAULT_MAX_NODES),
        ]
        .concat()
    }

    fn attachments(&self) -> Option<&Attachments> {
        Some(&self.attachments)
    }

    fn programs(&self) -> Vec<String> {
        let specs = self.specs.iter().flatten().map(|(spec, _)| spec);
        distinct(
            specs
                .filter(|spec| self.catalog.runs_command(spec))
                .map(Spec::to_string),
        )
    }

    /// Another revision may judge otherwise, but it reviews the same games.
    fn rows_agree(&self, stored: &str, fresh: &str) -> bool {
        let game = |row: &str| {
            let mut reader = csv::ReaderBuilder::new()
                .has_headers(false)
                .from_reader(row.as_bytes());
            let cells = reader.records().next()?.ok()?;
            Some([0, 1, 2, 9].map(|column| cells.get(column).map(str::to_owned)))
        };
        game(stored) == game(fresh)
    }
}
