//! What a search has found: as files, as figures, as text, and in a report.

use std::cmp::Ordering;
use std::path::Path;

use cardlab_core::words::{counted, wrap};

use super::session::FirstFailure;
use super::test_seeds;
use crate::experiment::figures::{FailedGame, PairedTest, Standing};
use crate::experiment::kind::Kind;
use crate::experiment::results::{Results, RowLayout, Summary};
use crate::experiment::tournament::{Tally, TournamentStudy};
use crate::game::Metric;
use crate::runner::{Totals, shell_command};
use crate::stats::{ALPHA, Estimate};
use crate::table::fitted;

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
        let summaries = study.summaries(totals).into_iter();
        files.extend(summaries.filter(|(name, _)| ["summary.csv", "pairs.csv"].contains(name)));
        FinalTest {
            deals: totals.deals,
            metrics: study.settings.metrics.clone(),
            standings: study.standings(totals),
            pairs: study.pairs(totals),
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

    /// The headings, and a row for each of the [estimates](FinalTest::estimates).
    fn table(&self) -> Vec<Vec<String>> {
        let labels = [
            "",
            &self.standings[0].label,
            &self.standings[1].label,
            "gain",
        ];
        let mut rows = labels.map(|label| vec![label.to_owned()]);
        for metric in &self.metrics {
            let Some(estimates) = self.estimates(metric) else {
                continue;
            };
            let mut cells = match metric.is_rate {
                true => Estimate::texts(&estimates, 100.0, "%"),
                false => Estimate::texts(&estimates, 1.0, ""),
            };
            cells[2] = cells[2].replace('%', " points");
            cells.insert(0, metric.title.clone());
            (rows.iter_mut().zip(cells)).for_each(|(row, cell)| row.push(cell));
        }
        rows.into()
    }
}

impl Summary for (Findings, Option<FirstFailure>) {
    fn files(&self) -> Files {
        self.0.files.clone()
    }

    fn standings(&self) -> Vec<Standing> {
        (self.0.test.as_ref()).map_or_else(Vec::new, |test| test.standings.clone())
    }

    fn pairs(&self) -> Vec<PairedTest> {
        (self.0.test.as_ref()).map_or_else(Vec::new, |test| test.pairs.clone())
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

    fn text(&self, _: &Results, width: usize) -> String {
        let (findings, Some(test)) = (&self.0, &self.0.test) else {
            return String::new();
        };
        let deals = counted(test.deals, "fresh deal");
        let mut heading = vec![format!("On {deals} (seeds {})", test_seeds(test.deals))];
        heading.extend_from_slice(&findings.conditions);
        let prose = |text: &str| wrap(text, width).join("\n") + "\n";
        let mut parts = vec![
            prose(&(heading.join(", ") + ", with 95% intervals:"))
                + &fitted(&test.table(), 1, width),
            prose(&test.verdict),
        ];
        if !findings.table.is_empty() {
            parts.insert(0, fitted(&findings.table, 1, width));
        }
        parts.join("\n")
    }

    fn hint(&self, folder: &Path) -> Option<String> {
        Some(self.0.test.as_ref()?.hint.as_ref()?(folder))
    }

    fn row_layout(&self) -> Option<RowLayout<'_>> {
        None
    }

    #[cfg(feature = "report")]
    fn report(
        &self,
        page: &mut crate::report::Page,
        _: &Results,
        _: &[&Results],
    ) -> Result<(), crate::runner::Error> {
        use crate::experiment::tournament::{difference_scale_of, scale_of};
        use crate::report::plot::{Scale, Unit};
        use crate::report::{Page, parts};

        let (findings, objective) = (&self.0, &self.0.objective);
        let title = |of_plot: &str| format!("{}: {of_plot}", findings.title);
        let add_table = |page: &mut Page, caption: &str, rows: &[Vec<String>]| {
            let headings: Vec<&str> = rows[0].iter().map(String::as_str).collect();
            page.open_table(caption, &headings, 1, &rows[1..]);
        };
        let test_deals = findings.test.as_ref().map_or(0, |test| test.deals);
        page.set_conditions(test_deals, &findings.conditions);
        if let Some(test) = &findings.test {
            page.heading("Result");
            page.paragraph(&format!(
                "The start and the result played {} that the search never saw (seeds {}). {}",
                counted(test_deals, "deal"),
                test_seeds(test.deals),
                test.verdict
            ));
            let caption = format!("The paired gain, with 95% intervals: {}", page.subtitle());
            add_table(page, &caption, &test.table());
            if let Some([start, result, gain]) = test.estimates(objective) {
                let labels = test.standings.iter().map(|entrant| entrant.label.clone());
                let caption = ("result", &*title("before and after, on fresh deals"));
                let rows = labels.zip([start, result]);
                parts::intervals(page, caption, scale_of(objective), None, rows);
                let mut scale = difference_scale_of(objective);
                if objective.is_rate {
                    scale.title = format!("{}, in percentage points", objective.title);
                }
                let caption = ("gain", &*title("the paired gain, on fresh deals"));
                parts::intervals(page, caption, scale, Some(0.0), [("gain".to_owned(), gain)]);
            }
        }
        if !findings.table.is_empty() {
            page.heading("What was found");
            add_table(page, &findings.title, &findings.table);
        }
        page.heading("Learning curve");
        let (curve, interval) = (&findings.curve, None);
        let points = (curve.points.iter())
            .map(|&(line, x, value)| (line.to_owned(), x as f64, Estimate { value, interval }));
        let scales = (Scale::new(curve.x_title, Unit::Count), scale_of(objective));
        let caption = ("curve", &*title("the search, on training deals"));
        page.with_deals(&curve.deals, |page| {
            parts::curves(page, caption, scales, points)
        });
        Ok(())
    }
}
