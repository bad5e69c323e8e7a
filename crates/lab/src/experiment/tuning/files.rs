//! The text of the files that a tuning folder holds.

use std::path::Path;

use super::optimiser::Optimiser;
use super::scoring::{CANDIDATES, CENTRE, LABELS, START, Score};
use super::steps::Playable;
use super::tuner::{Candidate, Tuner};
use crate::experiment::summary_csv::push_row;
use crate::experiment::tournament::{Tally, entrant_cell, metric_cells, metric_columns};
use crate::game::Role;
use crate::runner::{path_argument, shell_word};
use crate::stats::{self, format};

pub(super) const PARAMETERS: &str = "parameters.toml";
const CURVE: &str = "curve.csv";
const SUMMARY: &str = "summary.csv";
const PAIRS: &str = "pairs.csv";
pub(super) const ALL: [&str; 4] = [CURVE, PARAMETERS, SUMMARY, PAIRS];

/// `-s` with the parameter file in `folder`, as a shell needs it.
pub(super) fn parameters_flag(folder: &Path) -> String {
    let mut path = path_argument(&folder.join(PARAMETERS).display().to_string());
    if path.contains('=') {
        // What comes before the first = would be taken for a label.
        path.insert_str(0, "tuned=");
    }
    format!("-s {}", shell_word(&path))
}

/// The row of the generation with this index. Call it before `optimiser` learns from the scores.
pub(super) fn curve_row(
    tuner: &Tuner,
    generation: u64,
    optimiser: &Optimiser,
    scores: &[Score],
) -> String {
    let per_game = |score| tuner.scoring.per_game(score);
    let played: Vec<f64> = scores[CANDIDATES..].iter().filter_map(per_game).collect();
    let over_played = |combine: fn(f64, f64) -> f64| played.iter().copied().reduce(combine);
    let mut extremes = [over_played(f64::max), over_played(f64::min)];
    if tuner.scoring.minimise {
        extremes.reverse();
    }
    let [best, worst] = extremes;
    let mean = over_played(|a, b| a + b).map(|sum| sum / played.len() as f64);
    let figures = [
        per_game(&scores[START]),
        per_game(&scores[CENTRE]),
        best,
        mean,
        worst,
    ];
    let values: Vec<String> = optimiser.centre().iter().map(ToString::to_string).collect();
    format!(
        "{},{},{},{},{},{}\n",
        generation + 1,
        tuner.settings.training_seeds(generation, 1).first(),
        figures.map(format::optional).join(","),
        scores.len() - CANDIDATES - played.len(),
        format::fraction(optimiser.step()),
        values.join(",")
    )
}

/// Every file. The last two need the tally of the final `test`.
pub(super) fn files(playable: &Playable, test: Option<&Tally>) -> Vec<(&'static str, Vec<u8>)> {
    let (tuner, tuned, generations) = (&playable.tuner, &playable.centre(), playable.curve.len());
    let mut curve = "generation,first_seed,start,centre,best,mean,worst,refused,step".to_owned();
    curve.extend(
        tuner
            .axes
            .iter()
            .flat_map(|axis| [",parameter.", &axis.path]),
    );
    curve += &format!("\n{}", playable.curve.concat());
    // A TOML comment may hold no control character, but a strategy's text may.
    let command = tuner.command.replace(char::is_control, " ");
    let of = if command.is_empty() { "" } else { " of: " };
    let parameters = tuned.spec.to_parameter_file();
    let parameters = format!("# After generation {generations}{of}{command}\n{parameters}");
    let mut files = vec![(CURVE, curve.into()), (PARAMETERS, parameters.into())];
    if let Some(test) = test {
        files.push((SUMMARY, summary(tuner, tuned, test)));
        files.push((PAIRS, stats::pairs_csv(&tuner.scoring.gains(test), &LABELS)));
    }
    files
}

fn summary(tuner: &Tuner, tuned: &Candidate, test: &Tally) -> Vec<u8> {
    let scoring = &tuner.scoring;
    let options = |role| scoring.game.with_role(role).map(|setting| &*setting.name);
    let first: Vec<&str> = ["entrant"]
        .into_iter()
        .chain(options(Role::Swept))
        .chain(["strategy"])
        .collect();
    let last: Vec<&str> = options(Role::Passive)
        .filter(|_| scoring.objective().is_cost)
        .collect();
    let figures = scoring
        .each_metric()
        .flat_map(|(_, metric)| metric_columns(metric));
    let figures: Vec<String> = figures.collect();
    let mut file = Vec::new();
    let header = first
        .iter()
        .copied()
        .chain(["games"])
        .chain(figures.iter().map(String::as_str));
    push_row(&mut file, header.chain(last.iter().copied()));
    for ((label, candidate), tally) in LABELS.iter().zip([&tuner.start, tuned]).zip(&test.entrants)
    {
        let entrant = candidate.entrant(label);
        let cell = |column: &&str| entrant_cell(&entrant, column).to_owned();
        let mut row: Vec<String> = first.iter().map(cell).collect();
        row.push(tuner.settings.test_deals.to_string());
        for (index, metric) in scoring.each_metric() {
            row.extend(metric_cells(metric, tally.metrics[index].moments));
        }
        push_row(&mut file, row.into_iter().chain(last.iter().map(cell)));
    }
    file
}
