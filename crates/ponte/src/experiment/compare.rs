//! The public description of a comparison of the two rules, and its results.

use cardlab_lab::experiment::kind::{Kind, RowLayout};
use cardlab_lab::experiment::registry::Registry;
use cardlab_lab::experiment::{PairedTest, Plan, Results, Sealed, Standing};
use cardlab_lab::runner::{Deals, Error, Folder, Schema, Totals};
use cardlab_lab::stats::StopRule;

use super::comparison::{Comparison, ComparisonSettings, Tally};
use super::lead::{self, SEAT_COLUMNS};
use crate::{TRICKS, Variant};

/// Scores trick files, or the decks of seeds, under both Ponte and Ponte++.
///
/// The entrants of its [results](Results) are the two rules, with the metrics `seat0` to `seat3`.
#[derive(Clone, Debug)]
pub struct Compare {
    deals: Deals,
    settings: ComparisonSettings,
}

impl Compare {
    /// Scores [trick files](Deals::trick_files), or the whole deck of each seed.
    pub fn new(deals: Deals) -> Compare {
        let tricks = (!deals.are_card_files()).then_some(TRICKS);
        let settings = ComparisonSettings {
            tricks,
            stop: None,
            tail: Some(lead::TRICKS_TAIL),
        };
        Compare { deals, settings }
    }

    /// Cuts each seed's deck to this many tricks.
    #[must_use]
    pub fn with_tricks(mut self, tricks: usize) -> Compare {
        self.settings.tricks = Some(tricks);
        self
    }

    /// Ends the run before its last deal once the rule is met.
    #[must_use]
    pub fn with_stop_rule(mut self, rule: StopRule) -> Compare {
        self.settings.stop = Some(rule);
        self
    }
}

impl Sealed for Compare {
    fn plan(&self, _: &Registry) -> Result<Plan, Error> {
        if self.deals.are_card_files() && self.settings.tricks.is_some() {
            return Err(Error::Refused(
                "a trick file has its own length; leave out --tricks".to_owned(),
            ));
        }
        let checked = self.settings.stop.map_or(Ok(()), |rule| rule.check(false));
        let study = checked.and_then(|()| Comparison::new(self.settings));
        Ok(Plan::new((
            study.map_err(Error::Refused)?,
            self.deals.clone(),
        )))
    }
}

impl Kind for Comparison {
    const SCHEMA: Schema = Schema {
        kind: "ponte-compare",
        rows_file: "tricks.csv",
        revision: None,
    };

    fn restore(folder: &Folder, _: &Registry) -> Result<Comparison, Error> {
        Comparison::new(folder.settings()?).map_err(|why| folder.damaged_manifest(&why))
    }

    fn row_layout(&self) -> RowLayout<'_> {
        let entrants = Variant::ALL.map(|variant| (variant.to_string(), variant.to_string()));
        RowLayout::new(Self::SCHEMA.rows_file, entrants.into(), SEAT_COLUMNS)
    }

    fn standings(&self, totals: &Totals<Tally>) -> Vec<Standing> {
        let standing = |variant: Variant| {
            let means = totals
                .tally
                .seats(self.settings().tail)
                .map(|seat| seat.means[variant.index()].into());
            let metrics = SEAT_COLUMNS
                .map(String::from)
                .into_iter()
                .zip(means)
                .collect();
            Standing {
                metrics,
                ..Standing::new(variant.name())
            }
        };
        Variant::ALL.map(standing).into()
    }

    fn pairs(&self, totals: &Totals<Tally>) -> Vec<PairedTest> {
        let rows = lead::pair_rows(&totals.tally.seats(self.settings().tail), 0);
        PairedTest::all(&rows, &Variant::ALL.map(|variant| variant.to_string()))
    }

    fn text(&self, totals: &Totals<Tally>, _: &Results, width: usize) -> String {
        super::text::comparison(self, totals, width)
    }

    #[cfg(feature = "report")]
    fn report(
        &self,
        totals: &Totals<Tally>,
        page: &mut cardlab_lab::report::Page,
        _: &Results,
        _: &[&Results],
    ) -> Result<(), Error> {
        if self.settings().tricks.is_none() {
            page.paragraph(super::text::SAME_CARDS);
        }
        super::report::add_comparison(page, self, totals.deals, &totals.tally);
        Ok(())
    }
}
