//! Finds the deals on which two entrants of a run did not do the same.

use std::io::{self, Write};

use cardlab_core::Named;

use super::join::DealRows;
use super::kind::Played;
use super::labels;
use super::results::Results;
use super::tournament::TournamentRun;
use crate::runner::cells::{push_number, push_text};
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
                    "name two entrants after the run; it has: {}",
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

    /// Writes a row `seed,a,b,deck` for each deal whose two results differ, and shows that deal to
    /// `visitor`. The outer error is of the run, and the inner one of `out`.
    pub fn write_csv(
        &self,
        out: &mut dyn Write,
        visitor: &mut dyn FnMut(&Deal<'_>),
    ) -> Result<io::Result<()>, Error> {
        let (layout, mut rows) = (self.results.row_layout()?, DealRows::open(self.results)?);
        let [a, b] =
            (self.entrants).map(|entrant| rows.select((layout.cells)(entrant, &self.metric)));
        let (a, b, mut row) = (a?, b?, Vec::new());
        let mut written = out.write_all(b"seed,a,b,deck\n");
        rows.visit(|deal, rows| {
            let (a, b) = (a.text(rows), b.text(rows));
            if a != b {
                visitor(deal);
                if let Some(seed) = deal.seed() {
                    push_number(&mut row, seed);
                }
                for cell in [&a, &b, deal.name().unwrap_or_default()] {
                    row.push(b',');
                    push_text(&mut row, cell);
                }
                row.push(b'\n');
                written = out.write_all(row.drain(..).as_slice());
            }
            Ok(written.is_ok())
        })?;
        Ok(written)
    }
}
