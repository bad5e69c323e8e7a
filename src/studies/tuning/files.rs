//! The text of the files that a tuning folder holds.

use super::search::{CANDIDATES, CENTRE, START, Score, Search};
use super::{Objective, Results, Settings, Tuning};
use crate::catalog::Spec;
use crate::runner::{cells, shell_command};
use crate::stats::{self, Comparison, PairRow, Paired, Rate, format};

pub(crate) const PARAMETERS: &str = "parameters.toml";
pub(crate) const CURVE: &str = "curve.csv";
pub(super) const SUMMARY: &str = "summary.csv";
pub(super) const PAIRS: &str = "pairs.csv";

pub(crate) const LABELS: [&str; 2] = ["start", "tuned"];

pub(super) fn curve_header(tuning: &Tuning) -> String {
    let paths = tuning
        .axes
        .iter()
        .map(|axis| format!(",parameter.{}", axis.path));
    format!(
        "generation,first_seed,start,centre,best,mean,worst,refused,step{}\n",
        paths.collect::<String>()
    )
}

/// The objective for each game.
pub(super) fn per_game(settings: &Settings, score: Score) -> Option<f64> {
    let total = match settings.objective {
        Objective::Win => score?.0,
        Objective::Foundation => score?.1,
    };
    Some(total as f64 / settings.deals as f64)
}

/// For the generation with this index, which `search` has not learnt from yet.
pub(super) fn curve_row(
    settings: &Settings,
    generation: u64,
    search: &Search,
    scores: &[Score],
) -> String {
    let per_game = |&score: &Score| per_game(settings, score);
    let played: Vec<f64> = scores[CANDIDATES..].iter().filter_map(per_game).collect();
    let over_played = |combine: fn(f64, f64) -> f64| played.iter().copied().reduce(combine);
    let figures = [
        per_game(&scores[START]),
        per_game(&scores[CENTRE]),
        over_played(f64::max),
        over_played(|a, b| a + b).map(|sum| sum / played.len() as f64),
        over_played(f64::min),
    ];
    let values: Vec<String> = search.centre().iter().map(ToString::to_string).collect();
    format!(
        "{},{},{},{},{},{}\n",
        generation + 1,
        settings.training_seeds(generation, 1).first(),
        figures.map(format::optional).join(","),
        scores.len() - CANDIDATES - played.len(),
        format::fraction(search.step()),
        values.join(",")
    )
}

pub(super) fn parameters(settings: &Settings, tuned: &Spec, generations: usize) -> String {
    // A comment ends at any control character, which a strategy's text could hold.
    let command = shell_command(&settings.command()).replace(char::is_control, " ");
    format!(
        "# After generation {generations} of: {command}\n{}",
        tuned.to_parameter_file()
    )
}

pub(super) fn summary(settings: &Settings, specs: [&Spec; 2], test: &[Results; 2]) -> Vec<u8> {
    let mut csv = b"entrant,rules,sight,strategy,games,wins,win_rate,win_low,win_high,\
        foundation_mean,foundation_low,foundation_high\n"
        .to_vec();
    for ((label, spec), results) in LABELS.iter().zip(specs).zip(test) {
        for text in [label, &*settings.rules, &settings.sight, &spec.to_string()] {
            cells::push_text(&mut csv, text);
            csv.push(b',');
        }
        let (games, wins) = (results.foundation.count(), results.wins);
        let (rate, cards) = (Rate::new(wins, games), results.foundation.interval());
        let figures = [
            Some(rate.value()),
            Some(rate.interval().low),
            Some(rate.interval().high),
            Some(results.foundation.mean()),
            cards.map(|cards| cards.low),
            cards.map(|cards| cards.high),
        ];
        let figures = figures.map(format::optional).join(",");
        csv.extend(format!("{games},{wins},{figures}\n").bytes());
    }
    csv
}

/// The tuned strategy minus the start, in wins and in foundation cards.
pub(crate) fn gains(tuned: &Results) -> Vec<PairRow> {
    let measures = [
        ("won", Paired::Wins(tuned.win_gain)),
        ("foundation", Paired::mean(tuned.foundation_gain)),
    ];
    stats::compare(measures.map(|(metric, paired)| Comparison {
        a: CENTRE,
        b: START,
        metric,
        paired,
    }))
}
