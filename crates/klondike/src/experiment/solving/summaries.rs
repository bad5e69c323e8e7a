//! The files that are derived from the totals of a solve. No cell holds a user's text.

use cardlab_lab::runner::Totals;
use cardlab_lab::stats::format::{fraction, optional};
use cardlab_lab::stats::{Tail, pairs_csv};

use super::tally::{Counts, Tally};
use crate::Rules;
use crate::solver::Objective;

const SUMMARY_HEADER: &str = "rules,deals,winnable,unwinnable,unknown,winnable_rate,winnable_low,\
    winnable_high,objective,foundation_mean,foundation_low,foundation_high,foundation_unproven,\
    nodes_mean,nodes_max\n";

pub(super) fn files(
    rule_sets: &[Rules],
    objective: Objective,
    tail: Option<Tail>,
    totals: &Totals<Tally>,
) -> Vec<(&'static str, Vec<u8>)> {
    let deals = totals.deals;
    let mut summary = SUMMARY_HEADER.to_owned();
    let mut histograms = "entrant,metric,value,games\n".to_owned();
    let mut timing = "rules,deals,seconds,microseconds_per_deal\n".to_owned();
    for (entrant, (rules, counts)) in rule_sets.iter().zip(&totals.tally.rules).enumerate() {
        summary += &format!(
            "{rules},{deals},{}\n",
            figures(counts, objective, tail).join(",")
        );
        for (cards, games) in counts.proven.iter() {
            histograms += &format!("{rules},foundation,{cards},{games}\n");
        }
        let seconds = totals.timing.cpu_time(entrant).as_secs_f64();
        let each = fraction(seconds * 1e6 / deals.max(1) as f64);
        timing += &format!("{rules},{deals},{},{each}\n", fraction(seconds));
    }
    let names: Vec<String> = rule_sets.iter().map(ToString::to_string).collect();
    let mut files = vec![
        ("pairs.csv", pairs_csv(&totals.tally.pair_rows(), &names)),
        ("summary.csv", summary.into()),
        ("timing.csv", timing.into()),
    ];
    if objective == Objective::Foundation {
        files.push(("histograms.csv", histograms.into()));
    }
    files
}

fn figures(counts: &Counts, objective: Objective, tail: Option<Tail>) -> [String; 13] {
    let (rate, cards) = (counts.rate(), counts.foundation_interval(tail));
    let unproven = (objective == Objective::Foundation).then(|| counts.unproven().to_string());
    [
        counts.winnable.to_string(),
        counts.unwinnable.to_string(),
        counts.unknown.to_string(),
        fraction(rate.value()),
        fraction(rate.interval().low),
        fraction(rate.interval().high),
        objective.to_string(),
        optional(counts.foundation_mean()),
        optional(cards.map(|interval| interval.low)),
        optional(cards.map(|interval| interval.high)),
        unproven.unwrap_or_default(),
        fraction(counts.nodes.mean()),
        counts.most_nodes.to_string(),
    ]
}
