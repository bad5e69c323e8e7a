//! The results of the Ponte experiments, as text.

use std::fmt::Write;

use cardlab_core::words::{counted, decimals_for, hanging, printable};
use cardlab_lab::runner::Totals;
use cardlab_lab::stats::{Interval, Sample};
use cardlab_lab::table::{columns, fitted};

use super::comparison::{Comparison, Tally};
use super::details::{Scope, Standings};
use super::lead::SeatFigures;
use crate::render::title;
use crate::{SEATS, TRICKS, Variant};

const LONGEST_BAR: f64 = 18.0;
/// More strategies than this do not fit side by side.
const MAX_IN_A_CROSS_TABLE: usize = 10;

/// Said of trick files, whose cards may have been chosen by strategies.
pub(super) const SAME_CARDS: &str = "Both versions score the same cards in the same order. A \
    strategy would choose other cards under the other version: to compare how strategies fare, \
    play both with `ponte run --seats`.";

/// Each seat under both rules, and a chart of seat 0.
pub(super) fn comparison(study: &Comparison, totals: &Totals<Tally>, width: usize) -> String {
    let has_files = study.settings().tricks.is_none();
    let deals = counted(totals.deals, if has_files { "file" } else { "deck" });
    let mut text = format!("Tricks per game on {deals}, with 95% intervals\n\n");
    text.push_str(&seat_table(&totals.tally.seats(study.settings().tail)));
    if has_files {
        text += &format!("\n{}", hanging("", SAME_CARDS, width));
    }
    let exact = |variant, seat| Some(crate::expected_tricks(&study.odds(variant, seat)?));
    for (seat, who) in [(0, "seat 0"), (1, "each other seat")] {
        if let [Some(ponte), Some(plus_plus)] = Variant::ALL.map(|variant| exact(variant, seat)) {
            let _ = writeln!(
                text,
                "Exact for {who}: {ponte:.6} in Ponte, {plus_plus:.6} in Ponte++"
            );
        }
    }
    let sides = Variant::ALL.map(|variant| Distribution {
        counts: totals.tally.distribution(variant, 0),
        odds: study.odds(variant, 0),
    });
    format!(
        "{text}\nHow often seat 0 takes each number of tricks\n\n{}",
        chart(&sides)
    )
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
    rows.push(row("Mean".to_owned(), &crate::expected_tricks));
    let played = counted(tricks as u64, "trick");
    format!(
        "Exact chances in {played} of a shuffled deck\n\n{}",
        columns(&rows, 0)
    )
}

/// Each strategy against each, and what the seats are worth.
pub(super) fn tournament(standings: &Standings<'_>, width: usize) -> String {
    let (labels, mut text) = (standings.settings.labels(), String::new());
    if standings.rotates() && (3..=MAX_IN_A_CROSS_TABLE).contains(&labels.len()) {
        text.push_str("\nAlone (row) among three of another (column)\n\n");
        text.push_str(&cross_table(standings, &labels, width));
    }
    if let Some(seats) = standings.seats() {
        text.push_str("\nBy seat, whoever sits there\n\n");
        text.push_str(&seat_table(&seats));
    }
    text
}

fn cross_table(standings: &Standings, labels: &[String], width: usize) -> String {
    let score = |place| standings.mean(place, Scope::Both, None).value();
    let mut order: Vec<usize> = (0..labels.len()).collect();
    order.sort_by(|&a, &b| score(b).total_cmp(&score(a)));
    let heading = (1..=order.len()).map(|rank| format!("#{rank}"));
    let mut rows = vec![
        [String::new(), String::new()]
            .into_iter()
            .chain(heading)
            .collect(),
    ];
    for (rank, &lone) in order.iter().enumerate() {
        let cell = |&rival: &usize| match rival == lone {
            true => "-".to_owned(),
            false => format!("{:.2}", standings.mean_among(lone, rival)),
        };
        let start = [format!("#{}", rank + 1), printable(&labels[lone])];
        rows.push(start.into_iter().chain(order.iter().map(cell)).collect());
    }
    fitted(&rows, 2, width)
}

fn seat_table(seats: &[SeatFigures; SEATS]) -> String {
    let intervals = seats
        .iter()
        .flat_map(|seat| seat.means.map(|mean| mean.interval()));
    let decimals = decimals_for(intervals.flatten().map(Interval::half_width));
    let figure = |value: f64, interval: Option<Interval>| match interval {
        Some(interval) => format!("{value:.decimals$} ± {:.decimals$}", interval.half_width()),
        None => format!("{value:.decimals$}"),
    };
    let mean = |mean: Sample| figure(mean.value(), mean.interval());
    let heading = ["Seat", "Ponte", "Ponte++", "Paired difference"];
    let mut rows = vec![heading.map(String::from).to_vec()];
    for (seat, SeatFigures { means, difference }) in seats.iter().enumerate() {
        let difference = figure(difference.difference(), difference.interval());
        rows.push(vec![
            seat.to_string(),
            mean(means[0]),
            mean(means[1]),
            difference,
        ]);
    }
    columns(&rows, 0)
}

struct Distribution {
    counts: [u64; TRICKS + 1],
    odds: Option<Vec<f64>>,
}

/// Both variants' bars, on one scale.
fn chart(sides: &[Distribution; 2]) -> String {
    let deals = sides[0].counts.iter().sum::<u64>().max(1) as f64;
    let tallest = sides.iter().flat_map(|side| side.counts).fold(1, u64::max) as f64;
    let occurs = |won: &usize| {
        let is_possible = |side: &Distribution| side.odds.as_ref().is_some_and(|o| *won < o.len());
        sides
            .iter()
            .any(|side| side.counts[*won] > 0 || is_possible(side))
    };
    let padded = |text: &str| format!("{text:<0$}", LONGEST_BAR as usize);
    let percent = |share: f64| format!("{:.2}%", 100.0 * share);
    let mut rows = vec![vec!["Tricks".to_owned()]];
    let most = (0..=TRICKS).rfind(occurs).unwrap_or(0);
    rows.extend((0..=most).map(|won| vec![won.to_string()]));
    for (variant, side) in Variant::ALL.into_iter().zip(sides) {
        rows[0].push(title(variant).to_owned());
        rows[0].extend(side.odds.as_ref().map(|_| "exact".to_owned()));
        rows[0].push(padded(""));
        for (won, row) in rows[1..].iter_mut().enumerate() {
            let count = side.counts[won] as f64;
            row.push(percent(count / deals));
            let odds = side.odds.as_ref();
            row.extend(odds.map(|odds| percent(odds.get(won).copied().unwrap_or(0.0))));
            row.push(padded(
                &"#".repeat((LONGEST_BAR * count / tallest).round() as usize),
            ));
        }
    }
    columns(&rows, 0)
}
