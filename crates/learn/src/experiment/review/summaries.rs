//! The files that are derived from the totals of a review.

use cardlab_lab::experiment::summary_csv::file;
use cardlab_lab::runner::Totals;
use cardlab_lab::stats::format::{fraction, optional};
use cardlab_lab::stats::{Moments, Tail, pairs_csv};

use super::tally::{Tally, mean_regret};
use crate::review::MistakeKind;

const SUMMARY_HEADER: &str =
    "entrant,games,won,unwinnable,thrown_away,unknown,regret_mean,regret_low,regret_high";
const KINDS_HEADER: &str = "entrant,kind,losses,regret_mean,regret_low,regret_high";
const TIMING_HEADER: &str = "entrant,games,seconds";

pub(super) fn files(
    labels: &[String],
    tail: Option<Tail>,
    totals: &Totals<Tally>,
) -> Vec<(&'static str, Vec<u8>)> {
    let (mut summary, mut kinds, mut timing) = (Vec::new(), Vec::new(), Vec::new());
    for (index, (label, counts)) in labels.iter().zip(&totals.tally.entrants).enumerate() {
        let row = |cells: &[&[String]]| [vec![label.clone()], cells.concat()].concat();
        let games = [
            totals.deals,
            counts.won,
            counts.unwinnable,
            counts.thrown_away,
            counts.unknown,
        ];
        summary.push(row(&[
            &games.map(|n| n.to_string()),
            &regret_cells(counts.regret, tail),
        ]));
        for (kind, counts) in MistakeKind::ALL.iter().zip(counts.kinds) {
            kinds.push(row(&[
                &[kind.to_string(), counts.losses.to_string()],
                &regret_cells(counts.regret, tail),
            ]));
        }
        let seconds = totals.timing.cpu_time(index).as_secs_f64();
        timing.push(row(&[&[totals.deals.to_string(), fraction(seconds)]]));
    }
    vec![
        ("summary.csv", file(SUMMARY_HEADER, summary)),
        ("kinds.csv", file(KINDS_HEADER, kinds)),
        (
            "pairs.csv",
            pairs_csv(&totals.tally.pair_rows(tail), labels),
        ),
        ("timing.csv", file(TIMING_HEADER, timing)),
    ]
}

fn regret_cells(totals: Moments, tail: Option<Tail>) -> [String; 3] {
    let regret = mean_regret(totals, tail);
    [
        fraction(regret.value),
        optional(regret.interval.map(|interval| interval.low.max(0.0))),
        optional(regret.interval.map(|interval| interval.high)),
    ]
}
