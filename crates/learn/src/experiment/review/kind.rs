//! A review in a run folder, and its results.

use cardlab_core::catalog::Attachments;
use cardlab_lab::experiment::kind::{Kind, RowLayout};
use cardlab_lab::experiment::registry::Registry;
use cardlab_lab::experiment::{PairedTest, Results, Standing};
use cardlab_lab::runner::{Error, Folder, Schema, Totals};
use cardlab_lab::stats::Rate;

use super::settings::Settings;
use super::study::Reviewing;
use super::tables;
use super::tally::{Tally, mean_regret};

impl Kind for Reviewing {
    const SCHEMA: Schema = Schema {
        kind: "review",
        rows_file: "reviews.csv",
        // Raise it with any change to the solver, the short lines or the reference player.
        revision: Some(1),
    };

    fn restore(folder: &Folder, registry: &Registry) -> Result<Reviewing, Error> {
        let settings: Settings = folder.settings()?;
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

    fn row_layout(&self) -> RowLayout<'_> {
        let entrants = self.settings.entrants.iter();
        let names = entrants.map(|of| (of.label.clone(), of.strategy.clone()));
        RowLayout::new(
            Self::SCHEMA.rows_file,
            names.collect(),
            ["regret", "won", "verdict", "kind"],
        )
    }

    fn standings(&self, totals: &Totals<Tally>) -> Vec<Standing> {
        let entrants = self.settings.entrants.iter().zip(&totals.tally.entrants);
        let standings = entrants.map(|(entrant, counts)| {
            let share = |games| Rate::new(games, totals.deals).into();
            let options = [("rules", &entrant.rules), ("sight", &entrant.sight)];
            let metrics = [
                ("regret", mean_regret(counts.regret, self.settings.tail)),
                ("won", share(counts.won)),
                ("thrown_away", share(counts.thrown_away)),
            ];
            Standing {
                strategy: entrant.strategy.clone(),
                options: options
                    .map(|(name, value)| (name.to_owned(), value.clone()))
                    .into(),
                metrics: metrics.map(|(name, value)| (name.to_owned(), value)).into(),
                move_limits: counts.move_limits,
                ..Standing::new(&entrant.label)
            }
        });
        standings.collect()
    }

    fn pairs(&self, totals: &Totals<Tally>) -> Vec<PairedTest> {
        PairedTest::all(
            &totals.tally.pair_rows(self.settings.tail),
            &self.settings.labels(),
        )
    }

    fn replay_command(&self, totals: &Totals<Tally>) -> Option<Vec<String>> {
        self.replay_words(totals.failures.first.as_ref()?.entrant)
    }

    fn text(&self, totals: &Totals<Tally>, results: &Results, width: usize) -> String {
        tables::text(self, totals, results.all_deals().ok(), width)
    }

    #[cfg(feature = "report")]
    fn report(
        &self,
        totals: &Totals<Tally>,
        page: &mut cardlab_lab::report::Page,
        results: &Results,
        _: &[&Results],
    ) -> Result<(), Error> {
        super::report::add(self, totals, results.all_deals().ok(), page);
        Ok(())
    }
}
