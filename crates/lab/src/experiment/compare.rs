//! Pairs the entrants of different tournaments on the deals that they share.

use std::collections::BTreeSet;

use super::differences::differences_table;
use super::figures::PairedTest;
use super::join::{DealRows, Selection};
use super::kind::Played;
use super::results::Results;
use super::tournament::{Setting, Settings, TournamentStudy};
use crate::game::{Metric, Role};
use crate::runner::Error;
use crate::stats::{self, Moments, PairRow};

/// Beyond this many, only entrants with the same label or the same options are paired.
const MAX_PAIRS_OF_TWO_RUNS: usize = 144;
const MAX_PAIRS: usize = 10_000;

/// The paired tests between several runs. Entrants are labelled `FOLDER/LABEL`.
#[derive(Clone, Debug)]
pub struct Comparison {
    labels: Vec<String>,
    rows: Vec<PairRow>,
    /// The rows that compare like with like, in the metric that ranks.
    main_rows: Vec<usize>,
    notes: Vec<String>,
}

impl Comparison {
    /// Every test. `a` is from the earlier of the two runs.
    pub fn pairs(&self) -> Vec<PairedTest> {
        PairedTest::all(&self.rows, &self.labels)
    }

    /// What differs between the runs besides their entrants, and so may explain a difference.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The tests with the columns of `pairs.csv`.
    pub fn to_csv(&self) -> Vec<u8> {
        stats::pairs_csv(&self.rows, &self.labels)
    }

    /// The tests of the metric that ranks the entrants, in lines of at most `width` columns.
    pub fn to_text(&self, width: usize) -> String {
        let rows: Vec<PairRow> = self
            .main_rows
            .iter()
            .map(|&at| self.rows[at].clone())
            .collect();
        let deals = rows.iter().map(|row| row.comparison.paired.deals());
        let (fewest, most) = (deals.clone().min().unwrap_or(0), deals.max().unwrap_or(0));
        let range = match fewest == most {
            true => String::new(),
            false => format!("{} to ", cardlab_core::words::grouped(fewest)),
        };
        let shared = cardlab_core::words::counted(most, "deal");
        let table = differences_table(&rows, &self.labels, width);
        format!("{range}{shared} in common\n{table}")
    }
}

/// One of the tournaments.
struct Side<'a> {
    results: &'a Results,
    settings: &'a Settings,
    /// Where its labels start among all the labels.
    offset: usize,
}

/// Pairs each entrant with those of the other tournaments, on the deals that both finished.
///
/// # Errors
/// If the runs are not tournaments of one game, lack their per-deal CSV, or share no deal.
pub fn compare(runs: &[&Results]) -> Result<Comparison, Error> {
    let (mut sides, mut labels) = (Vec::new(), Vec::new());
    for (number, &results) in (1..).zip(runs) {
        let Some(played) = results.summary_as::<Played<TournamentStudy>>() else {
            return Err(Error::Refused(format!(
                "{} is not a tournament",
                results.name()
            )));
        };
        let name = results
            .folder()
            .map_or(format!("run{number}"), |_| results.name());
        let (settings, offset) = (&played.study.settings, labels.len());
        let label = |label| format!("{}/{label}", name.trim_end_matches(['/', '\\']));
        labels.extend(settings.labels().into_iter().map(label));
        sides.push(Side {
            results,
            settings,
            offset,
        });
    }
    if sides.len() < 2 {
        return Err(Error::Refused(
            "name two runs or more to compare".to_owned(),
        ));
    }
    let (mut comparisons, mut main_rows, mut notes) = (Vec::new(), Vec::new(), Vec::new());
    for (index, a) in sides.iter().enumerate() {
        for b in &sides[index + 1..] {
            notes.extend(unlike_conditions(a, b));
            for (comparison, is_main) in compare_two(a, b)? {
                main_rows.extend(is_main.then_some(comparisons.len()));
                comparisons.push(comparison);
            }
        }
    }
    Ok(Comparison {
        labels,
        rows: stats::compare(comparisons),
        main_rows,
        notes,
    })
}

fn unlike_conditions(a: &Side, b: &Side) -> Option<String> {
    let is_unlike = |of: &&Setting| of.values != b.settings.values(&of.name);
    let options = a.settings.with_role(Role::Fixed).filter(is_unlike);
    let mut unlike: Vec<String> = options.map(|of| format!("--{}", of.name)).collect();
    let [ours, theirs] = [a, b].map(|side| side.settings.entrants.iter().map(|of| &of.strategy));
    if a.settings.multiplayer && BTreeSet::from_iter(ours) != BTreeSet::from_iter(theirs) {
        unlike.push("the rivals that an entrant meets".to_owned());
    }
    let (a, b) = (a.results.name(), b.results.name());
    (!unlike.is_empty()).then(|| format!("{a} and {b} differ in {}", unlike.join(", and in ")))
}

/// One metric of one pair, while the rows are read.
struct Tally<'a> {
    entrants: (usize, usize),
    metric: &'a Metric,
    cells: (Selection, Selection),
    differences: Moments,
}

/// Each comparison, and whether the terminal shows it.
fn compare_two(a: &Side, b: &Side) -> Result<Vec<(stats::Comparison, bool)>, Error> {
    let refuse = |why: &str| {
        let (a, b) = (a.results.name(), b.results.name());
        Err(Error::Refused(format!("{a} and {b} {why}")))
    };
    if a.settings.game != b.settings.game {
        return refuse("are tournaments of different games");
    }
    let [layout_a, layout_b] = [a.results.row_layout()?, b.results.row_layout()?];
    let is_shared = |metric: &&Metric| {
        let theirs = b.settings.metrics.iter().find(|of| of.name == metric.name);
        theirs.is_some_and(|theirs| theirs.games == metric.games)
            && [&layout_a, &layout_b]
                .iter()
                .all(|of| of.metrics.contains(&metric.name))
    };
    let metrics = a.settings.paired_metrics().map(|(_, metric)| metric);
    let metrics: Vec<&Metric> = metrics.filter(is_shared).collect();
    if metrics.is_empty() {
        return refuse("score each deal over different numbers of games");
    }
    let pairs = entrant_pairs(a.settings, b.settings);
    if !(1..=MAX_PAIRS).contains(&pairs.len()) {
        return refuse("have too many entrants to pair; give those to compare the same labels");
    }

    let (mut rows_a, mut rows_b) = (DealRows::open(a.results)?, DealRows::open(b.results)?);
    let mut tallies = Vec::new();
    for &(x, y) in &pairs {
        for &metric in &metrics {
            let ours = rows_a.select((layout_a.cells)(x, &metric.name))?;
            let theirs = rows_b.select((layout_b.cells)(y, &metric.name))?;
            tallies.push(Tally {
                entrants: (x, y),
                metric,
                cells: (ours, theirs),
                differences: Moments::default(),
            });
        }
    }
    rows_a.join(&mut rows_b, |ours, theirs| {
        for tally in &mut tallies {
            let values = tally.cells.0.number(ours).zip(tally.cells.1.number(theirs));
            if let Some((x, y)) = values {
                tally.differences.add(x.saturating_sub(y));
            }
        }
    })?;
    tallies.retain(|tally| tally.differences.count() > 0);
    if tallies.is_empty() {
        return refuse("have no deal in common");
    }

    let has_same_options =
        |(x, y): (usize, usize)| a.settings.entrants[x].options == b.settings.entrants[y].options;
    let ranked = a.settings.rank_metric();
    let main_metric = if tallies.iter().any(|of| of.metric == ranked) {
        ranked
    } else {
        metrics[0]
    };
    let any_have = pairs.iter().copied().any(has_same_options);
    let comparison = |tally: Tally| {
        let is_main = tally.metric == main_metric && has_same_options(tally.entrants) == any_have;
        let comparison = stats::Comparison {
            a: a.offset + tally.entrants.0,
            b: b.offset + tally.entrants.1,
            metric: tally.metric.name.clone(),
            paired: tally.metric.paired(tally.differences),
        };
        (comparison, is_main)
    };
    Ok(tallies.into_iter().map(comparison).collect())
}

fn entrant_pairs(a: &Settings, b: &Settings) -> Vec<(usize, usize)> {
    let is_small = a.entrants.len() * b.entrants.len() <= MAX_PAIRS_OF_TWO_RUNS;
    let all = (0..a.entrants.len()).flat_map(|x| (0..b.entrants.len()).map(move |y| (x, y)));
    let is_paired = |&(x, y): &(usize, usize)| {
        let (x, y) = (&a.entrants[x], &b.entrants[y]);
        is_small || x.label == y.label || x.options == y.options
    };
    all.filter(is_paired).take(MAX_PAIRS + 1).collect()
}
