//! A review as a kind of run.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use cardlab_core::catalog::{AnyCatalog, Attachments, Spec};
use cardlab_klondike::End;
use cardlab_klondike::solver::DEFAULT_MAX_NODES;
use cardlab_lab::experiment::command::{flag, flag_unless};
use cardlab_lab::experiment::kind::{Kind, RowLayout};
use cardlab_lab::experiment::labels::distinct;
use cardlab_lab::experiment::registry::Registry;
use cardlab_lab::findings::Findings;
use cardlab_lab::runner::{Deal, Deals, Error, Folder, Log, Schema, Totals};
use cardlab_learn::review::{GameReview, Reviewer};
use serde::Serialize;

use super::play::{ALLOW_EXEC, HEADER, Reviewing, Worker, push_row};
use super::settings::ReviewSettings;
use super::tally::Tally;

impl Kind for Reviewing {
    const SCHEMA: Schema = Schema {
        kind: "review",
        rows_file: "reviews.csv",
        // Raise it with any change to the solver, the short lines or the reference player.
        revision: Some(1),
    };
    type Worker = Worker;
    type Tally = Tally;

    fn settings(&self) -> impl Serialize {
        &self.settings
    }

    fn restore(folder: &Folder, registry: &Registry) -> Result<Reviewing, Error> {
        let settings: ReviewSettings = folder.settings()?;
        if settings.entrants.is_empty() {
            return Err(folder.damaged_manifest("it has no entrant"));
        }
        // Without its attachments a folder still has results to show.
        let attachments = folder
            .attachments()
            .unwrap_or_else(|_| Attachments::stored([]));
        Ok(Reviewing::new(settings, registry, attachments))
    }

    fn why_unplayable(&self) -> Option<String> {
        self.specs.as_ref().err().cloned()
    }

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
        let (mut reviews, mut last_end) = (Vec::<GameReview>::new(), End::Won);
        for (index, entrant) in self.settings.entrants.iter().enumerate() {
            log.begin(index);
            let (review, end) = match reviews.last().filter(|_| self.shares_games(index)) {
                Some(shared) => (shared.clone(), last_end),
                None => self.review(worker, index, deal, log)?,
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

    fn fits(&self, tally: &Tally) -> bool {
        tally.has_shape_of(&self.empty_tally())
    }

    fn header(&self, _: &Deals) -> String {
        HEADER.to_owned()
    }

    fn findings(&self, totals: &Totals<Tally>, out: &mut Findings) {
        super::findings::add(self, totals, out);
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

    fn row_layout(&self) -> RowLayout<'_> {
        let entrants = self.settings.entrants.iter();
        let names = entrants.map(|entrant| (entrant.label.clone(), entrant.strategy.clone()));
        RowLayout::new(
            Self::SCHEMA.rows_file,
            names.collect(),
            ["regret", "won", "verdict", "kind"],
        )
    }

    fn replay_command(&self, totals: &Totals<Tally>) -> Option<Vec<String>> {
        self.replay_words(totals.failures.first.as_ref()?.entrant)
    }
}
