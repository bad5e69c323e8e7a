//! The section of a report about a solve.

use cardlab_core::words::{compact, counted, duration, grouped};
use cardlab_lab::report::plot::{Scale, Unit};
use cardlab_lab::report::{Page, parts};
use cardlab_lab::runner::Totals;
use cardlab_lab::stats::Estimate;

use super::study::Solving;
use super::tally::{Counts, Tally};
use crate::solver::Objective;

pub(super) fn add(study: &Solving, totals: &Totals<Tally>, page: &mut Page) {
    let rules = parts::condition("rules", &study.names());
    page.set_conditions(totals.deals, &[rules, "every card known".to_owned()]);
    page.with_deals(&counted(totals.deals, noun(study)), |page| {
        add_figures(study, totals, page)
    });
}

fn noun(study: &Solving) -> &'static str {
    if study.positions.is_empty() {
        "deal"
    } else {
        "position"
    }
}

fn add_figures(study: &Solving, totals: &Totals<Tally>, page: &mut Page) {
    let names = study.names().into_iter();
    let counts: Vec<(String, &Counts)> = names.zip(&totals.tally.rules).collect();
    let rates: Vec<Estimate> = counts.iter().map(|(_, of)| of.rate().into()).collect();
    page.heading("Winnable with every card known");
    page.paragraph(
            "An undecided deal counts as lost for an interval's lower end, and as won for its upper end.",
        );
    let caption = ("winnable", "Share that can be won");
    let rows = counts
        .iter()
        .map(|(name, counts)| match counts.unknown {
            0 => name.clone(),
            open => format!("{name} ({} undecided)", grouped(open)),
        })
        .zip(rates.clone());
    parts::intervals(
        page,
        caption,
        Scale::new("Winnable", Unit::Percent),
        None,
        rows,
    );

    let figures = counts
        .iter()
        .zip(Unit::Percent.estimates(&rates))
        .enumerate();
    let counts_cards = study.question.objective == Objective::Foundation;
    let rows = figures.map(|(place, ((name, counts), rate))| {
        let seconds = totals.timing.cpu_time(place).as_secs_f64();
        let mut row = vec![name.clone(), rate, grouped(counts.unknown)];
        row.extend(counts_cards.then(|| counts.foundation_mean().map_or("-".to_owned(), compact)));
        row.extend([
            compact(counts.nodes.mean()),
            duration(seconds / totals.deals as f64),
        ]);
        row
    });
    let mut headings = vec!["Rules", "Winnable", "Undecided"];
    headings.extend(counts_cards.then_some("Most cards"));
    headings.extend(["Nodes", "Time"]);
    let summary = format!("Means: {}", page.subtitle());
    page.open_table(&summary, &headings, 1, &Vec::from_iter(rows));

    let pairs = totals.tally.pair_rows();
    let names: Vec<String> = counts.into_iter().map(|(name, _)| name).collect();
    let caption = (
        "differences-winnable",
        "Difference in the share that can be won",
    );
    let scale = Scale::new("Percentage points", Unit::Points);
    // A pair's test leaves out the deals that are undecided under either of its rule sets.
    let decided = pairs.iter().map(|row| row.comparison.paired.deals());
    let (least, most) = (
        decided.clone().min().unwrap_or(0),
        decided.max().unwrap_or(0),
    );
    let deals = match least == most {
        true => counted(most, noun(study)),
        false => format!("{} to {}", grouped(least), counted(most, noun(study))),
    };
    page.with_deals(&format!("{deals} decided under both"), |page| {
        parts::differences(page, caption, scale, pairs.iter().collect(), &names);
    });
}
