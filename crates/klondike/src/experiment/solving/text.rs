//! What `cardlab solve` prints of many deals.

use cardlab_core::words::{duration, grouped, wrap};
use cardlab_lab::experiment::Results;
use cardlab_lab::runner::Totals;
use cardlab_lab::table::fitted;

use super::study::Solving;
use super::tally::{Counts, Tally};
use crate::line_of_play;
use crate::solver::{Objective, Verdict};

const MORE_BUDGET: &str = "a larger --max-nodes or --memory may settle";

/// One row for each rule set.
pub(super) fn results(study: &Solving, totals: &Totals<Tally>, width: usize) -> String {
    let counts_cards = study.question.objective == Objective::Foundation;
    let mut headings = vec!["Rules"];
    headings.extend(match totals.deals {
        1 => &["Verdict"][..],
        _ => &["Winnable", "95% interval", "Unknown"],
    });
    headings.extend(counts_cards.then_some("Most cards"));
    headings.extend(["Nodes", "CPU time"]);
    let mut rows = vec![headings.into_iter().map(str::to_owned).collect::<Vec<_>>()];
    for (entrant, (rules, counts)) in study.rules.iter().zip(&totals.tally.rules).enumerate() {
        let seconds = totals.timing.cpu_time(entrant).as_secs_f64();
        let mut row = vec![rules.to_string()];
        row.extend(verdict_cells(counts, totals.deals));
        row.extend(counts.foundation_mean().map(|mean| {
            let at_least = if counts.unproven() > 0 { ">= " } else { "" };
            format!("{at_least}{mean:.*}", if totals.deals == 1 { 0 } else { 2 })
        }));
        row.push(grouped(counts.nodes.mean().round() as u64));
        row.push(duration(seconds / totals.deals as f64));
        rows.push(row);
    }

    let mut notes = Vec::new();
    if totals.deals > 1 {
        let deals = grouped(totals.deals);
        let noun = if study.positions.is_empty() {
            "deal"
        } else {
            "position"
        };
        notes.push(format!(
            "{deals} {noun}s with every card known; means are per {noun}."
        ));
    }
    let is_open = |counts: &Counts| counts.unknown + counts.unproven() > 0;
    if totals.tally.rules.iter().any(is_open) {
        let nodes = grouped(study.question.max_nodes);
        notes.push(format!(
            "The solver stops at {nodes} nodes: {MORE_BUDGET} what is still open."
        ));
    }
    let gap = if notes.is_empty() { "" } else { "\n" };
    format!(
        "{}{gap}{}",
        fitted(&rows, 1, width),
        paragraphs(&notes, width)
    )
}

/// The short line of a run that asked one question and has its answer.
pub(super) fn line(
    study: &Solving,
    totals: &Totals<Tally>,
    results: &Results,
    width: usize,
) -> Option<String> {
    let (&[rules], [counts], 1) = (&study.rules[..], &totals.tally.rules[..], totals.deals) else {
        return None;
    };
    let has_line = match study.question.objective {
        Objective::Win => counts.winnable == 1,
        Objective::Foundation => counts.unproven() == 0,
    };
    let (deals, mut start) = (results.all_deals().ok().filter(|_| has_line)?, None);
    let visited = deals.visit(results.positions(), |index, deal| {
        start = study.start(index, deal, rules).ok();
        false
    });
    let (cards, moves) = study.short_line(results.positions().start, &visited.ok().and(start)?);
    (!moves.is_empty()).then(|| {
        format!(
            "\nThe way to {cards} cards, where stock> means drawing until that card comes:\n{}",
            line_of_play(&moves, width)
        )
    })
}

fn verdict_cells(counts: &Counts, deals: u64) -> Vec<String> {
    if deals == 1 {
        let verdict = match (counts.winnable, counts.unwinnable) {
            (0, 0) => Verdict::Unknown,
            (0, _) => Verdict::Unwinnable,
            _ => Verdict::Winnable,
        };
        return vec![verdict.to_string()];
    }
    let (rate, interval) = (counts.rate().value(), counts.rate().interval());
    vec![
        format!("{:.2}%", 100.0 * rate),
        format!("{:.2}-{:.2}", 100.0 * interval.low, 100.0 * interval.high),
        grouped(counts.unknown),
    ]
}

fn paragraphs(sentences: &[String], width: usize) -> String {
    let lines = sentences.iter().flat_map(|sentence| wrap(sentence, width));
    lines.map(|line| line + "\n").collect()
}
