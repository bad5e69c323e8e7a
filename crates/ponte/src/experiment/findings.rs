//! The files and figures of a comparison of the two rules.

use cardlab_core::words::counted;
use cardlab_lab::findings::{Bars, Findings, Plot, Standing, Table, Unit};
use cardlab_lab::grid::columns;
use cardlab_lab::runner::Totals;
use cardlab_lab::stats::Estimate;

use super::comparison::{RuleComparison, Tally};
use super::lead::SEAT_COLUMNS;
use crate::render::title;
use crate::{SEATS, TRICKS, Variant, expected_tricks};

/// Said of trick files, whose cards may have been chosen by strategies.
const SAME_CARDS: &str = "Both versions score the same cards in the same order. A strategy would \
    choose other cards under the other version: to compare how strategies fare, play both with \
    `ponte run --seats`.";

/// What one seat took under one rule.
struct Side {
    variant: Variant,
    seat: u64,
    mean: Estimate,
    /// The deals on which it took 0, 1, ... 13 tricks.
    counts: [u64; TRICKS + 1],
    /// The exact chances of those, which are known only for seeds.
    odds: Option<Vec<f64>>,
}

impl Side {
    fn chance(&self, tricks: usize) -> Option<f64> {
        Some(self.odds.as_ref()?.get(tricks).copied().unwrap_or(0.0))
    }

    fn exact_mean(&self) -> Option<f64> {
        self.odds.as_deref().map(expected_tricks)
    }
}

pub(super) fn add_comparison(
    comparison: &RuleComparison,
    totals: &Totals<Tally>,
    out: &mut Findings,
) {
    let (seats, deals) = (totals.tally.seats(comparison.tail), totals.deals);
    let side = |variant: Variant, seat: usize| Side {
        variant,
        seat: seat as u64,
        mean: seats.seats[seat].means[variant.index()].into(),
        counts: totals.tally.distribution(variant, seat),
        odds: comparison.odds(variant, seat),
    };
    let by_rule = Variant::ALL.map(|variant| std::array::from_fn(|seat| side(variant, seat)));
    add_files(&by_rule, totals, out);
    let labels = Variant::ALL.map(|variant| variant.to_string());
    out.pairs_csv(&seats.pair_rows(0), &labels);
    let seconds = [totals.timing.total().as_secs_f64()];
    let each = |seconds: &f64| 1e6 * seconds / deals.max(1) as f64;
    let timing = Table::of(&seconds)
        .count("deals", |_| deals)
        .number("seconds", Unit::Seconds, |&seconds| seconds)
        .number("microseconds_per_deal", Unit::Plain, each);
    out.csv("timing.csv", timing);

    let tricks = comparison.tricks;
    let mut conditions = vec!["rules ponte,ponte++".to_owned()];
    conditions.extend(tricks.map(|tricks| format!("tricks {tricks}")));
    conditions.push("cards played in a given order".to_owned());
    out.set_conditions(deals, conditions);
    let played = counted(deals, if tricks.is_some() { "deck" } else { "file" });
    out.heading(format!("Tricks per game on {played}, with 95% intervals"));
    seats.add_to("rules", out);
    if tricks.is_some() {
        let exact = Table::of(&[(0, "seat 0"), (1, "each other seat")])
            .text("Exact for", |(_, who)| who)
            .number("Ponte", Unit::Exact, |row| by_rule[0][row.0].exact_mean())
            .number("Ponte++", Unit::Exact, |row| by_rule[1][row.0].exact_mean());
        out.table("Exact means", exact);
    } else {
        out.paragraph(SAME_CARDS);
    }
    let panel = |seat: usize| {
        let series = by_rule.iter().map(|sides| &sides[seat]);
        let series = series.map(|side| {
            Bars::new(
                (0..).zip(side.counts).collect(),
                side.odds.clone().unwrap_or_default(),
            )
        });
        (format!("seat {seat}"), series.collect())
    };
    let plot = Plot::histograms("Tricks", seats.columns, (0..SEATS).map(panel).collect());
    out.heading("Tricks taken");
    out.figure("tricks", "Share of games by tricks taken", plot);
    if !out.is_report() {
        out.heading("How often seat 0 takes each number of tricks");
        out.table("Seat 0", chart([&by_rule[0][0], &by_rule[1][0]], deals));
    }
}

fn add_files(by_rule: &[[Side; SEATS]; 2], totals: &Totals<Tally>, out: &mut Findings) {
    let sides = by_rule.as_flattened();
    let summary = Table::of(sides)
        .text("rules", |side| side.variant)
        .count("seat", |side| side.seat)
        .count("deals", |_| totals.deals)
        .estimate("tricks_mean", Unit::Plain, |side| side.mean)
        .number("exact_mean", Unit::Exact, Side::exact_mean);
    out.csv("summary.csv", summary);
    let bars = (sides.iter()).flat_map(|side| (0..=TRICKS).map(move |won| (side, won)));
    let bars = Vec::from_iter(bars);
    let histograms = Table::of(&bars)
        .text("rules", |(side, _)| side.variant)
        .count("seat", |(side, _)| side.seat)
        .count("tricks", |&(_, won)| won as u64)
        .count("deals", |&(side, won)| side.counts[won])
        .number("exact", Unit::Percent, |&(side, won)| side.chance(won));
    out.csv("histograms.csv", histograms);
    for sides in by_rule {
        let means = [0, 1, 2, 3].map(|seat| (SEAT_COLUMNS[seat], sides[seat].mean));
        (out.standings).push(Standing::new(sides[0].variant.name(), &means));
    }
}

/// The bars of one seat under both rules, on one scale.
fn chart(sides: [&Side; 2], deals: u64) -> Table {
    let tallest = sides.iter().flat_map(|side| side.counts).fold(1, u64::max) as f64;
    let occurs = |side: &Side, won: usize| side.counts[won] > 0 || side.chance(won) > Some(0.0);
    let most = (0..=TRICKS).rfind(|&won| sides.iter().any(|side| occurs(side, won)));
    let rows = Vec::from_iter(0..=most.unwrap_or(0));
    let mut table = Table::of(&rows).text("Tricks", |won| won);
    for side in sides {
        let share = |&won: &usize| side.counts[won] as f64 / deals.max(1) as f64;
        table = (table.number(title(side.variant), Unit::Share, share))
            .number("exact", Unit::Share, |&won| side.chance(won))
            .number("", Unit::Bar, |&won| side.counts[won] as f64 / tallest);
    }
    table.into()
}

/// The exact chances of seat 0 and of any other seat.
pub fn odds_table(tricks: usize) -> String {
    let cases = [0, 1].map(|seat| Variant::ALL.map(|variant| crate::odds(variant, seat, tricks)));
    let row = |heading: String, figure: &dyn Fn(&[f64]) -> f64| -> Vec<String> {
        let cells = cases
            .iter()
            .flatten()
            .map(|odds| format!("{:.9}", figure(odds)));
        std::iter::once(heading).chain(cells).collect()
    };
    let headings = [
        ["", "Seat 0", "Seat 0", "Other seat", "Other seat"],
        ["Tricks", "Ponte", "Ponte++", "Ponte", "Ponte++"],
    ];
    let mut rows = headings.map(|row| row.map(String::from).to_vec()).to_vec();
    rows.extend((0..=tricks).map(|won| row(won.to_string(), &|odds| odds[won])));
    rows.push(row("Mean".to_owned(), &expected_tricks));
    let played = counted(tricks as u64, "trick");
    format!(
        "Exact chances in {played} of a shuffled deck\n\n{}",
        columns(&rows, 0)
    )
}
