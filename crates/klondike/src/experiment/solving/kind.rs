//! The results of a solve, whose entrants are its rule sets.

use cardlab_lab::experiment::kind::{Kind, RowLayout};
use cardlab_lab::experiment::registry::Registry;
use cardlab_lab::experiment::{PairedTest, Results, Standing};
use cardlab_lab::runner::{Error, Folder, Schema, Totals};
use cardlab_lab::stats::Estimate;

use super::study::{Settings, Solving};
use super::tally::{Counts, Tally};
use crate::solver::Revision;

impl Solving {
    pub(super) fn names(&self) -> Vec<String> {
        self.rules.iter().map(ToString::to_string).collect()
    }
}

impl Kind for Solving {
    const SCHEMA: Schema = Schema {
        kind: "solve",
        rows_file: "verdicts.csv",
        revision: Some(Revision::LATEST.number()),
    };

    fn restore(folder: &Folder, _: &Registry) -> Result<Solving, Error> {
        Solving::try_from(folder.settings::<Settings>()?)
            .map_err(|why| folder.damaged_manifest(&why))
    }

    fn row_layout(&self) -> RowLayout<'_> {
        let entrants = self.names().into_iter().map(|name| (name.clone(), name));
        RowLayout::new(
            Self::SCHEMA.rows_file,
            entrants.collect(),
            ["verdict", "foundation"],
        )
    }

    fn standings(&self, totals: &Totals<Tally>) -> Vec<Standing> {
        let standing = |(place, (rules, counts)): (usize, (String, &Counts))| {
            let mut standing = Standing::new(&rules);
            standing.options.insert("rules".to_owned(), rules);
            standing
                .metrics
                .insert("winnable".to_owned(), counts.rate().into());
            let (mean, interval) = (
                counts.foundation_mean(),
                counts.foundation_interval(self.tail),
            );
            standing
                .metrics
                .extend(mean.map(|value| ("foundation".to_owned(), Estimate { value, interval })));
            let seconds = totals.timing.cpu_time(place).as_secs_f64();
            standing.seconds_per_game = Some(seconds / totals.deals.max(1) as f64);
            standing
        };
        self.names()
            .into_iter()
            .zip(&totals.tally.rules)
            .enumerate()
            .map(standing)
            .collect()
    }

    fn pairs(&self, totals: &Totals<Tally>) -> Vec<PairedTest> {
        PairedTest::all(&totals.tally.pair_rows(), &self.names())
    }

    fn text(&self, totals: &Totals<Tally>, results: &Results, width: usize) -> String {
        let pairs = totals
            .tally
            .pair_rows()
            .into_iter()
            .filter(|_| totals.deals > 1);
        let differences = cardlab_lab::experiment::differences_table(
            &pairs.collect::<Vec<_>>(),
            &self.names(),
            width,
        );
        super::text::results(self, totals, width)
            + &differences
            + &super::text::line(self, totals, results, width).unwrap_or_default()
    }

    #[cfg(feature = "report")]
    fn report(
        &self,
        totals: &Totals<Tally>,
        page: &mut cardlab_lab::report::Page,
        _: &Results,
        _: &[&Results],
    ) -> Result<(), Error> {
        super::report::add(self, totals, page);
        Ok(())
    }
}
