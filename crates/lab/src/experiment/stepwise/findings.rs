//! What every search shows: its final test and its learning curve.

use std::path::Path;

use cardlab_core::words::counted;

use super::session::FirstFailure;
use super::{Steps, test_seeds};
use crate::experiment::kind::Kind;
use crate::experiment::results::{Results, RowLayout, Summary};
use crate::experiment::tournament::{Tally, TournamentRun};
use crate::findings::{Cell, FailedGame, Findings, Plot, Scale, Table, Unit};
use crate::game::Metric;
use crate::runner::{Totals, shell_command};
use crate::stats::{ALPHA, Estimate, PairedTest};

/// Adds the standings, the paired tests, `summary.csv` and `pairs.csv` of a final test: a
/// tournament of the start, as its baseline, and the result.
pub fn add_test(out: &mut Findings, tournament: &TournamentRun, totals: &Totals<Tally>) {
    let mut all = Findings::default();
    tournament.findings(totals, &mut all);
    (all.files).retain(|(name, _)| ["summary.csv", "pairs.csv"].contains(name));
    out.files.append(&mut all.files);
    (out.standings, out.pairs) = (all.standings, all.pairs);
}

/// Whether the result of a search did better than its start, and whether the two are told apart.
pub fn outcome(pairs: &[PairedTest], objective: &str, minimise: bool) -> (bool, bool) {
    let sign = if minimise { -1.0 } else { 1.0 };
    let gain = pairs.iter().find(|pair| pair.metric == objective);
    let is_better = gain.is_some_and(|gain| sign * gain.difference.value > 0.0);
    (is_better, gain.is_some_and(|gain| gain.p_adjusted < ALPHA))
}

/// Shows the final test that `out` holds, in each of the `metrics` that it compared. `title`, such
/// as `Tuning heuristic`, starts the title of each plot.
pub fn show_gain(
    out: &mut Findings,
    title: &str,
    deals: u64,
    metrics: &[Metric],
    objective: &Metric,
    verdict: &str,
) {
    let estimates = |metric: &Metric| {
        let gain = out.pairs.iter().find(|pair| pair.metric == metric.name)?;
        let mean = |entrant: usize| out.standings[entrant].metrics.get(&metric.name).copied();
        Some([mean(0)?, mean(1)?, gain.difference])
    };
    let of_objective = estimates(objective);
    let labels = [0, 1].map(|entrant| out.standings[entrant].label.clone());
    // A cost that rises is no gain.
    let change = if objective.is_lower_better {
        "change"
    } else {
        "gain"
    };
    let mut table =
        Table::of(&[0, 1, 2]).text("", |&row| labels.get(row).map_or(change, String::as_str));
    for metric in metrics {
        if let Some(estimates) = estimates(metric) {
            table = table.cells(&metric.title, metric.scale().unit, |&row| match row {
                2 => Cell::Difference(estimates[row]),
                _ => Cell::Estimate(estimates[row]),
            });
        }
    }
    out.deals = format!(
        "{} (seeds {})",
        counted(deals, "fresh deal"),
        test_seeds(deals)
    );
    out.heading(format!("On {}, with 95% intervals:", out.subtitle()));
    out.deals = counted(deals, "deal");
    out.table(&format!("The paired {change}"), table);
    out.paragraph(out.spelled(verdict));

    let Some([start, result, gain]) = of_objective else {
        return;
    };
    let rows = labels.into_iter().zip([start, result]).collect();
    let plot = Plot::intervals(objective.scale(), None, rows);
    out.figure(
        "result",
        &format!("{title}: before and after, on fresh deals"),
        plot,
    );
    let mut scale = objective.difference_scale();
    if objective.is_rate {
        scale.title = format!("{}, in percentage points", objective.title);
    }
    let plot = Plot::intervals(scale, Some(0.0), vec![(change.to_owned(), gain)]);
    out.figure(
        "gain",
        &format!("{title}: the paired {change}, on fresh deals"),
        plot,
    );
}

/// Plots the objective on the training deals, which `out.deals` should describe. Each point has
/// the name of its line, x and y.
pub fn show_curve(
    out: &mut Findings,
    title: &str,
    x_title: &str,
    objective: &Metric,
    points: &[(&str, u64, f64)],
) {
    let points =
        (points.iter()).map(|&(line, x, y)| (line.into(), x as f64, Estimate::new(y, None)));
    let plot = Plot::curves(
        Scale::new(x_title, Unit::Count),
        objective.scale(),
        points.collect(),
    );
    out.heading("Learning curve");
    out.figure(
        "curve",
        &format!("{title}: the search, on training deals"),
        plot,
    );
}

impl Summary for (Box<dyn Steps>, Option<FirstFailure>) {
    fn findings(&self, out: &mut Findings) {
        self.0.findings(out);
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
        self.0.hint(folder)
    }

    fn row_layout(&self) -> Option<RowLayout<'_>> {
        None
    }
}
