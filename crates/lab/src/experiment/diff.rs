//! Finds the deals on which two entrants of a run did not do the same.

use cardlab_core::Named;

use super::join::DealRows;
use super::kind::Played;
use super::labels;
use super::results::Results;
use super::tournament::TournamentRun;
use crate::runner::{Deal, Error};

/// Two entrants of a run, and what to compare.
pub struct Diff<'a> {
    results: &'a Results,
    entrants: [usize; 2],
    pub labels: [String; 2],
    pub metric: String,
}

impl<'a> Diff<'a> {
    /// A run of two entrants needs no `names`.
    pub fn new(
        results: &'a Results,
        names: Option<[&str; 2]>,
        metric: Option<&str>,
    ) -> Result<Diff<'a>, Error> {
        let layout = results.row_layout()?;
        let known = (layout.entrants.iter()).map(|(label, text)| (&**label, &**text));
        let find = |name| labels::find(name, known.clone());
        let entrants = match (names, layout.entrants.len()) {
            (Some([a, b]), _) => [find(a)?, find(b)?],
            (None, 2) => [0, 1],
            (None, _) => {
                let labels: Vec<&str> = known.map(|(label, _)| label).collect();
                return Err(Error::refused(format!(
                    "name two entrants after the folder; it has: {}",
                    labels.join(", ")
                )));
            }
        };
        let metric = metric.unwrap_or(&layout.metrics[0]);
        let metrics = || layout.metrics.iter().map(String::as_str);
        if !metrics().any(|known| known == metric) {
            return Err(Named::Metric.unknown(metric, metrics()).into());
        }
        Ok(Diff {
            results,
            entrants,
            labels: entrants.map(|entrant| layout.entrants[entrant].0.clone()),
            metric: metric.to_owned(),
        })
    }

    /// The command that shows the first move that differs, without the deal.
    pub fn divergence_command(&self, folder: &str) -> Option<Vec<String>> {
        let played = self.results.summary_as::<Played<TournamentRun>>()?;
        played.kind.divergence_command(folder, self.entrants)
    }

    /// Calls `visitor` with each deal whose two results differ, until it returns false.
    pub fn visit(
        &self,
        mut visitor: impl FnMut(&Deal<'_>, [&str; 2]) -> bool,
    ) -> Result<(), Error> {
        let (layout, mut rows) = (self.results.row_layout()?, DealRows::open(self.results)?);
        let [a, b] =
            (self.entrants).map(|entrant| rows.select((layout.cells)(entrant, &self.metric)));
        let (a, b) = (a?, b?);
        rows.visit(|deal, rows| {
            let (a, b) = (a.text(rows), b.text(rows));
            Ok(a == b || visitor(deal, [&a, &b]))
        })
    }
}
