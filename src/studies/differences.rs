//! Finds the deals on which two entrants of a run did not do the same.

use super::labels;
use crate::runner::{Deal, Error, Folder, Recorded};
use crate::text;

/// A study whose per-deal CSV can be read back entrant by entrant.
pub(crate) trait Tabulated: Recorded {
    /// What can be compared. The first is the default.
    const METRICS: &[&str];

    /// Each entrant's label and strategy.
    fn entrants(settings: &Self::Settings) -> Vec<(String, String)>;

    fn rows_per_deal(settings: &Self::Settings) -> usize {
        Self::entrants(settings).len()
    }

    /// Where an entrant's result is among a deal's rows, by row and column. Several cells add up.
    fn cells(_: &Self::Settings, entrant: usize, metric: &str) -> Vec<(usize, String)> {
        vec![(entrant, metric.to_owned())]
    }
}

/// Two entrants of a run, and what to compare.
pub(crate) struct Duel<'a> {
    folder: &'a Folder,
    pub(crate) labels: [String; 2],
    pub(crate) metric: &'static str,
    rows_per_deal: usize,
    cells: [Vec<(usize, String)>; 2],
}

impl<'a> Duel<'a> {
    /// A run of two entrants needs no `names`.
    pub(crate) fn new<S: Tabulated>(
        folder: &'a Folder,
        names: Option<[&str; 2]>,
        metric: Option<&str>,
    ) -> Result<Duel<'a>, Error> {
        let settings = folder.settings::<S>()?;
        let entrants = S::entrants(&settings);
        let find = |name| {
            let known = entrants.iter().map(|(label, text)| (&**label, &**text));
            labels::find(name, known).map_err(Error::Refused)
        };
        let places = match (names, entrants.len()) {
            (Some([a, b]), _) => [find(a)?, find(b)?],
            (None, 2) => [0, 1],
            (None, _) => {
                let labels: Vec<&str> = entrants.iter().map(|(label, _)| &**label).collect();
                return Err(Error::Refused(format!(
                    "name two entrants after the folder; it has: {}",
                    labels.join(", ")
                )));
            }
        };
        let typed = metric.unwrap_or(S::METRICS[0]);
        let metric = S::METRICS.iter().find(|&&known| known == typed);
        let unknown = || text::unknown("metric", typed, S::METRICS.iter().copied());
        let metric = *metric.ok_or_else(|| Error::Refused(unknown()))?;
        Ok(Duel {
            folder,
            labels: places.map(|place| entrants[place].0.clone()),
            metric,
            rows_per_deal: S::rows_per_deal(&settings),
            cells: places.map(|place| S::cells(&settings, place, metric)),
        })
    }

    /// Calls `visitor` with each deal whose two results differ, until it returns false.
    pub(crate) fn visit(
        &self,
        mut visitor: impl FnMut(&Deal<'_>, [&str; 2]) -> bool,
    ) -> Result<(), Error> {
        let rows = self.folder.rows()?.ok_or_else(|| {
            Error::Refused(format!(
                "{} has no per-deal CSV; make the run again without --summary-only",
                self.folder.path().display()
            ))
        })?;
        let [a, b] = self.cells.each_ref().map(|cells| {
            let located = |(row, name): &(usize, String)| Ok((*row, rows.column(name)?));
            cells.iter().map(located).collect::<Result<Vec<_>, Error>>()
        });
        let (cells, deals) = ([a?, b?], self.folder.deals()?);
        rows.visit(self.folder, &deals, self.rows_per_deal, |deal, rows| {
            let [a, b] = cells.each_ref().map(|cells| match cells[..] {
                [(row, column)] => rows[row][column].to_owned(),
                _ => (cells.iter())
                    .filter_map(|&(row, column)| rows[row][column].parse::<u64>().ok())
                    .sum::<u64>()
                    .to_string(),
            });
            a == b || visitor(deal, [&a, &b])
        })
    }
}
