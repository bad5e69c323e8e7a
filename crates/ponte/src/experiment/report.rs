//! The sections of the Ponte experiments.

use cardlab_lab::report::plot::{Bars, Estimate, Histograms, Panel, Scale, Unit};
use cardlab_lab::report::{MAX_PANELS, Page, parts};

use super::comparison::{Comparison, Tally};
use super::details::{Scope, Standings};
use super::lead::SeatFigures;
use crate::render::title;
use crate::{SEATS, TRICKS, Variant};

fn tricks_scale() -> Scale {
    Scale::new("Tricks per game", Unit::Plain)
}

fn bars(counts: [u64; TRICKS + 1]) -> Bars {
    Bars::of((0..).zip(counts))
}

/// Each panel has a series for each variant.
fn add_histograms(page: &mut Page, variants: &[Variant], panels: Vec<Panel>) {
    page.heading("Tricks taken");
    let histograms = Histograms {
        x_title: "Tricks".to_owned(),
        x_end: 1.0,
        series_names: variants
            .iter()
            .map(|&variant| title(variant).to_owned())
            .collect(),
        panels: page.at_most(MAX_PANELS, "entrants", panels),
    };
    page.plot("tricks", "Share of games by tricks taken", |frame| {
        histograms.to_svg(frame)
    });
}

fn add_seats(page: &mut Page, seats: &[SeatFigures; SEATS]) {
    page.heading("Ponte against Ponte++");
    let (mut means, mut table) = (Vec::new(), Vec::new());
    for (seat, figures) in seats.iter().enumerate() {
        let [ponte, plus_plus] = figures.means.map(Estimate::from);
        let names = Variant::ALL.map(|variant| format!("seat {seat}, {}", title(variant)));
        means.extend(names.into_iter().zip([ponte, plus_plus]));
        let cells = Unit::Plain.estimates(&[ponte, plus_plus, figures.difference.into()]);
        table.push([vec![seat.to_string()], cells].concat());
    }
    let caption = ("seats", "Tricks by seat, where seat 0 leads first");
    parts::intervals(page, caption, tricks_scale(), None, means);
    let caption = (
        "differences-rules",
        "Ponte minus Ponte++, on the same cards",
    );
    let differences = (0..)
        .zip(seats)
        .map(|(seat, of)| (format!("seat {seat}"), of.difference.into()));
    parts::intervals(page, caption, tricks_scale(), Some(0.0), differences);
    page.table(
        "Every seat",
        &["Seat", "Ponte", "Ponte++", "Paired difference"],
        1,
        &table,
    );
}

pub(super) fn add_comparison(page: &mut Page, study: &Comparison, deals: u64, tally: &Tally) {
    let mut conditions = vec!["rules ponte,ponte++".to_owned()];
    conditions.extend(
        study
            .settings()
            .tricks
            .map(|tricks| format!("tricks {tricks}")),
    );
    conditions.push("cards played in a given order".to_owned());
    page.set_conditions(deals, &conditions);
    add_seats(page, &tally.seats(study.settings().tail));
    let series = |variant, seat| {
        let exact = study.odds(variant, seat).unwrap_or_default();
        bars(tally.distribution(variant, seat)).with_exact(exact)
    };
    let panel = |seat| Panel {
        name: format!("seat {seat}"),
        series: Variant::ALL.map(|variant| series(variant, seat)).into(),
    };
    add_histograms(page, &Variant::ALL, (0..SEATS).map(panel).collect());
}

pub(super) fn add_tournament(page: &mut Page, standings: &Standings<'_>) {
    let (labels, pairs) = (standings.settings.labels(), standings.pair_rows());
    let metric = Scope::Both.head_to_head_name();
    let head_to_head: Vec<_> = pairs
        .iter()
        .filter(|row| row.comparison.metric == metric)
        .collect();
    if !head_to_head.is_empty() {
        page.heading("Head to head");
        page.paragraph(
            "The tricks of A alone among three of B, minus those of B alone among three of A.",
        );
    }
    let caption = (
        "differences-head-to-head",
        "Difference in tricks head to head",
    );
    parts::differences(page, caption, tricks_scale(), head_to_head, &labels);
    let panel = |(place, label): (usize, &String)| Panel {
        name: label.clone(),
        series: standings
            .variants
            .iter()
            .map(|&of| bars(standings.distribution(place, of)))
            .collect(),
    };
    add_histograms(
        page,
        &standings.variants,
        labels.iter().enumerate().map(panel).collect(),
    );
    if let Some(seats) = standings.seats() {
        add_seats(page, &seats);
    }
}
