//! What a search has found: as files, as figures, as text, and in a report.

use std::cmp::Ordering;
use std::path::Path;

use cardlab_core::words::counted;

use super::session::FirstFailure;
use super::test_seeds;
use crate::experiment::kind::Kind;
use crate::experiment::results::{Results, RowLayout, Summary};
use crate::experiment::tournament::{Tally, TournamentStudy};
use crate::findings::{self, Cell, FailedGame, File, Plot, Scale, Standing, Table, Unit};
use crate::game::Metric;
use crate::runner::{Totals, shell_command};
use crate::stats::{ALPHA, Estimate, PairedTest};

type Files = Vec<(&'static str, Vec<u8>)>;
type Hint = Box<dyn Fn(&Path) -> String + Send + Sync>;

/// What a search has found so far.
pub struct Findings {
    /// Starts the titles of plots, such as `Tuning heuristic`.
    pub title: String,
    /// What the games were played under, such as `rules draw3`.
    pub conditions: Vec<String>,
    pub objective: Metric,
    pub files: Files,
    pub curve: Curve,
    /// The best strategy so far, if a table can show it. The first row has the headings.
    pub table: Vec<Vec<String>>,
    /// Once it is played. That completes the run.
    pub test: Option<FinalTest>,
}

/// The objective on the training deals, as the search went on.
pub struct Curve {
    pub x_title: &'static str,
    /// What one point stands for, such as `500 new deals per generation`.
    pub deals: String,
    /// Each has the name of its line, x and y.
    pub points: Vec<(&'static str, u64, f64)>,
}

/// The start of a search and its result, on fresh deals.
pub struct FinalTest {
    pub deals: u64,
    pub metrics: Vec<Metric>,
    /// The start, and then the result.
    pub standings: Vec<Standing>,
    /// The result minus the start.
    pub pairs: Vec<PairedTest>,
    /// What the test shows, in sentences.
    pub verdict: String,
    /// How to use the result that is in a folder.
    pub hint: Option<Hint>,
}

impl FinalTest {
    /// The figures of a tournament of two, with the first as its baseline. Adds its `summary.csv`
    /// and `pairs.csv` to `files`. The verdict and the hint are left to the caller.
    pub fn of(study: &TournamentStudy, totals: &Totals<Tally>, files: &mut Files) -> FinalTest {
        let mut found = findings::Findings::default();
        study.findings(totals, &mut found);
        let (standings, pairs) = (found.standings.clone(), found.pairs.clone());
        let summaries = found.into_files().into_iter();
        files.extend(summaries.filter(|(name, _)| ["summary.csv", "pairs.csv"].contains(name)));
        FinalTest {
            deals: totals.deals,
            metrics: study.settings.metrics.clone(),
            standings,
            pairs,
            verdict: String::new(),
            hint: None,
        }
    }

    /// How the result's mean compares with the start's, and whether the two are told apart.
    pub fn outcome(&self, metric: &str) -> (Ordering, bool) {
        let gain = self.pairs.iter().find(|pair| pair.metric == metric);
        let sign = gain.and_then(|gain| gain.difference.value.partial_cmp(&0.0));
        let is_told_apart = gain.is_some_and(|gain| gain.p_adjusted < ALPHA);
        (sign.unwrap_or(Ordering::Equal), is_told_apart)
    }

    /// The start, the result and the gain, if the metric was tested.
    fn estimates(&self, metric: &Metric) -> Option<[Estimate; 3]> {
        let gain = self.pairs.iter().find(|pair| pair.metric == metric.name)?;
        let mean = |entrant: usize| self.standings[entrant].metrics.get(&metric.name).copied();
        Some([mean(0)?, mean(1)?, gain.difference])
    }

    /// A row for each of the [estimates](FinalTest::estimates).
    fn table(&self) -> Table {
        let label = |&row: &usize| self.standings.get(row).map_or("gain", |of| &of.label);
        let mut table = Table::of(&[0, 1, 2]).text("", label);
        for metric in &self.metrics {
            if let Some(estimates) = self.estimates(metric) {
                table = table.cells(&metric.title, metric.scale().unit, |&row| match row {
                    2 => Cell::Difference(estimates[row]),
                    _ => Cell::Estimate(estimates[row]),
                });
            }
        }
        table.into()
    }
}

impl Summary for (Findings, Option<FirstFailure>) {
    fn findings(&self, out: &mut findings::Findings) {
        let (found, objective) = (&self.0, &self.0.objective);
        let files = found.files.iter().cloned();
        out.files = Vec::from_iter(files.map(|(name, bytes)| (name, File::Bytes(bytes))));
        let title = |of_plot: &str| format!("{}: {of_plot}", found.title);
        out.conditions.clone_from(&found.conditions);
        if let [headings, rows @ ..] = &found.table[..]
            && (found.test.is_some() || out.is_report())
        {
            let mut table = Table::of(rows);
            for (at, heading) in headings.iter().enumerate() {
                table = table.text(heading, |row| &row[at]);
            }
            out.table(&found.title, table);
        }
        if let Some(test) = &found.test {
            (out.standings, out.pairs) = (test.standings.clone(), test.pairs.clone());
            let deals = counted(test.deals, "fresh deal");
            out.deals = format!("{deals} (seeds {})", test_seeds(test.deals));
            out.heading(format!("On {}, with 95% intervals:", out.subtitle()));
            out.deals = counted(test.deals, "deal");
            out.table("The paired gain", test.table());
            out.paragraph(&test.verdict);
            if let Some([start, result, gain]) = test.estimates(objective) {
                let labels = test.standings.iter().map(|entrant| entrant.label.clone());
                let rows = labels.zip([start, result]).collect();
                let plot = Plot::intervals(objective.scale(), None, rows);
                out.figure("result", &title("before and after, on fresh deals"), plot);
                let mut scale = objective.difference_scale();
                if objective.is_rate {
                    scale.title = format!("{}, in percentage points", objective.title);
                }
                let plot = Plot::intervals(scale, Some(0.0), vec![("gain".to_owned(), gain)]);
                out.figure("gain", &title("the paired gain, on fresh deals"), plot);
            }
        }
        let points = found.curve.points.iter();
        let points = points.map(|&(line, x, y)| (line.into(), x as f64, Estimate::new(y, None)));
        let x = Scale::new(found.curve.x_title, Unit::Count);
        let plot = Plot::curves(x, objective.scale(), points.collect());
        out.deals.clone_from(&found.curve.deals);
        out.heading("Learning curve");
        out.figure("curve", &title("the search, on training deals"), plot);
    }

    fn first_failure(&self, _: &Results) -> Option<FailedGame> {
        let first = self.1.as_ref()?;
        let deal = ["--seed".to_owned(), first.seed.to_string()];
        Some(FailedGame {
            deal: format!("seed {}", first.seed),
            entrant: Some(first.strategy.clone()),
            reason: first.reason.clone(),
            replay: (first.replay.as_ref())
                .map(|words| shell_command(&[words, &deal[..]].concat())),
        })
    }

    fn hint(&self, folder: &Path) -> Option<String> {
        Some(self.0.test.as_ref()?.hint.as_ref()?(folder))
    }

    fn row_layout(&self) -> Option<RowLayout<'_>> {
        None
    }
}
