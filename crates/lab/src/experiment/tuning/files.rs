//! The files of a tuning.

use std::path::Path;

use super::scoring::{CANDIDATES, CENTRE, LABELS, START, Score};
use super::steps::{History, Playable};
use super::tuner::{Candidate, Tuner};
use crate::experiment::tournament::{Tally, entrant_table, metric_table};
use crate::findings::{Cell, File, Findings, Table, Unit, pairs_table};
use crate::game::Role;
use crate::runner::path_argument;

const PARAMETERS: &str = "parameters.toml";
const CURVE: &str = "curve.csv";
const SUMMARY: &str = "summary.csv";
const PAIRS: &str = "pairs.csv";
pub(super) const ALL: [&str; 4] = [CURVE, PARAMETERS, SUMMARY, PAIRS];

/// The parameter file in `folder`, as the text of a strategy.
pub(super) fn as_strategy(folder: &Path) -> String {
    let mut path = path_argument(&folder.join(PARAMETERS).display().to_string());
    if path.contains('=') {
        // What comes before the first = would be taken for a label.
        path.insert_str(0, "tuned=");
    }
    path
}

/// Adds every file. The last two need the final test.
pub(super) fn add(playable: &Playable, history: &History, out: &mut Findings) {
    let (tuner, tuned) = (&playable.tuner, playable.centre());
    out.csv(CURVE, curve(playable, &history.generations));
    // A TOML comment may hold no control character, but a strategy's text may.
    let command = tuner.command.replace(char::is_control, " ");
    let lead = if command.is_empty() { "" } else { " of: " };
    let (generations, parameters) = (playable.past.len(), tuned.spec.to_parameter_file());
    let parameters = format!("# After generation {generations}{lead}{command}\n{parameters}");
    out.files.push((PARAMETERS, File::Bytes(parameters.into())));
    if let Some(test) = &history.test {
        out.csv(SUMMARY, summary(tuner, &tuned, test));
        out.csv(PAIRS, pairs_table(&tuner.scoring.gains(test)));
    }
}

/// The cells of the start and of the tuned candidate in a column of the `stored` summary.
pub(super) fn stored_cells(stored: &[(&str, Vec<u8>)], column: &str) -> Option<Vec<String>> {
    let (_, bytes) = stored.iter().find(|(name, _)| *name == SUMMARY)?;
    let mut file = csv::Reader::from_reader(&bytes[..]);
    let at = file.headers().ok()?.iter().position(|it| it == column)?;
    let cell = |row: csv::Result<csv::StringRecord>| Some(row.ok()?.get(at)?.to_owned());
    file.records().map(cell).collect()
}

fn curve(playable: &Playable, scores: &[Vec<Score>]) -> Table {
    let (tuner, rows) = (&playable.tuner, Vec::from_iter(0..scores.len()));
    let per_game = |score| tuner.scoring.per_game(score);
    let played = |row: usize| scores[row][CANDIDATES..].iter().filter_map(per_game);
    let [best, worst] = match tuner.scoring.minimise {
        true => [f64::min, f64::max],
        false => [f64::max, f64::min],
    };
    let mean = |row| Some(played(row).reduce(|a, b| a + b)? / played(row).count() as f64);
    let first_seed = |row| tuner.settings.training_seeds(row as u64, 1).first();
    let mut table = Table::of(&rows)
        .count("generation", |&row| row as u64 + 1)
        .cells("first_seed", Unit::Seed, |&row| {
            Cell::Count(first_seed(row))
        })
        .number("start", Unit::Plain, |&row| per_game(&scores[row][START]))
        .number("centre", Unit::Plain, |&row| per_game(&scores[row][CENTRE]))
        .number("best", Unit::Plain, |&row| played(row).reduce(best))
        .number("mean", Unit::Plain, |&row| mean(row))
        .number("worst", Unit::Plain, |&row| played(row).reduce(worst))
        .count("refused", |&row| {
            (tuner.population - played(row).count()) as u64
        })
        .number("step", Unit::Plain, |&row| playable.past[row].1);
    for (index, axis) in tuner.axes.iter().enumerate() {
        let value = |&row: &usize| Cell::Text(playable.past[row].0[index].to_string());
        table = table.cells(&format!("parameter.{}", axis.path), Unit::Parameter, value);
    }
    table.into()
}

fn summary(tuner: &Tuner, tuned: &Candidate, test: &Tally) -> Table {
    let scoring = &tuner.scoring;
    let options = |role| {
        Vec::from_iter(
            scoring
                .game
                .with_role(role)
                .map(|option| option.name.clone()),
        )
    };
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
        let totals =
            [START, CENTRE].map(|at| (test.entrants[at].metrics[index].moments, metric.games));
        table = table.and(metric_table(metric, &totals));
    }
    if scoring.objective().is_cost {
        table = table.and(names(&options(Role::Passive)));
    }
    table.into()
}
