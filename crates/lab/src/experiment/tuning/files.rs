//! The text of the files that a tuning folder holds.

use std::path::Path;

use super::optimiser::Optimiser;
use super::scoring::{CANDIDATES, CENTRE, LABELS, START, Score};
use super::steps::Playable;
use super::tuner::{Candidate, Tuner};
use crate::experiment::tournament::{Tally, entrant_table, metric_table};
use crate::findings::{Table, pairs_table};
use crate::game::Role;
use crate::runner::{path_argument, shell_word};
use crate::stats::{PairedTest, format};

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
        files.push((SUMMARY, summary(tuner, tuned, test).to_csv()));
        let tests = PairedTest::all(&tuner.scoring.gains(test), &LABELS.map(String::from));
        files.push((PAIRS, pairs_table(&tests).to_csv()));
    }
    files
}

fn summary(tuner: &Tuner, tuned: &Candidate, test: &Tally) -> Table {
    let scoring = &tuner.scoring;
    let options = |role| Vec::from_iter(scoring.game.with_role(role).map(|of| of.name.clone()));
    let entrants = [
        tuner.start.entrant(LABELS[START]),
        tuned.entrant(LABELS[CENTRE]),
    ];
    let names = |names: &[String]| entrant_table(&scoring.game, &entrants, names);
    let first = [
        vec!["entrant".into()],
        options(Role::Swept),
        vec!["strategy".into()],
    ];
    let mut table = Table::of(&entrants)
        .and(names(&first.concat()))
        .count("games", |_| tuner.settings.test_deals);
    for (index, metric) in scoring.each_metric() {
        let totals = [START, CENTRE].map(|at| test.entrants[at].metrics[index].moments);
        table = table.and(metric_table(metric, &totals));
    }
    if scoring.objective().is_cost {
        table = table.and(names(&options(Role::Passive)));
    }
    table.into()
}
