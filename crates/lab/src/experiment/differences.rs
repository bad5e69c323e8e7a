//! Paired differences as a table for the terminal.

use std::collections::BTreeSet;

use cardlab_core::words::{decimals_for, hanging, printable};
use unicode_width::UnicodeWidthStr;

use crate::stats::{PairRow, Paired};
use crate::table::{columns, fitted};

const MAX_ROWS: usize = 16;
const TITLE: &str = "Paired differences on the same deals, told apart after Holm's correction";

/// A row for each pair, under a heading. `labels` names the entrants by index. Where those names
/// would make a row too long, the entrants are numbered from 1 instead, and listed below.
pub fn differences_table(pairs: &[PairRow], labels: &[String], width: usize) -> String {
    table(pairs, labels, width, false)
}

/// As [`differences_table`], for means that are shares of a win.
pub fn differences_in_points(pairs: &[PairRow], labels: &[String], width: usize) -> String {
    table(pairs, labels, width, true)
}

fn table(pairs: &[PairRow], labels: &[String], width: usize, is_share: bool) -> String {
    if pairs.is_empty() {
        return String::new();
    }
    let shown = &pairs[..pairs.len().min(MAX_ROWS)];
    let label = |entrant: usize| printable(&labels[entrant]);
    let number = |entrant: usize| format!("#{}", entrant + 1);
    // A table for each metric, whose name heads the differences.
    let by_metric = || shown.chunk_by(|a, b| a.comparison.metric == b.comparison.metric);
    let mut tables =
        Vec::from_iter(by_metric().map(|pairs| columns(&rows(pairs, label, is_share), 1)));
    let mut lines = tables.iter().flat_map(|table| table.lines());
    if lines.any(|line| line.width() > width) {
        tables = Vec::from_iter(
            by_metric().map(|pairs| fitted(&rows(pairs, number, is_share), 1, width)),
        );
        let entrants = shown
            .iter()
            .flat_map(|row| [row.comparison.a, row.comparison.b]);
        let listed = |entrant| hanging(&format!("{:<4} ", number(entrant)), &label(entrant), width);
        tables.push(
            BTreeSet::from_iter(entrants)
                .into_iter()
                .map(listed)
                .collect(),
        );
    }
    let mut text = format!("\n{}\n{}", hanging("", TITLE, width), tables.join("\n"));
    if pairs.len() > MAX_ROWS {
        text += &format!(
            "And {} more: see the CSV or the report.\n",
            pairs.len() - MAX_ROWS
        );
    }
    text
}

/// The headings and the rows for pairs of one metric.
fn rows(pairs: &[PairRow], name: impl Fn(usize) -> String, is_share: bool) -> Vec<Vec<String>> {
    let metric = &pairs[0].comparison.metric;
    let headings = ["A minus B", metric, "95% interval", "Told apart?"];
    let mut rows = vec![headings.map(String::from).to_vec()];
    rows.extend(pairs.iter().map(|row| cells(row, &name, is_share)));
    rows
}

fn cells(row: &PairRow, name: impl Fn(usize) -> String, is_share: bool) -> Vec<String> {
    let (comparison, paired) = (&row.comparison, row.comparison.paired);
    let (scale, unit) = match is_share || matches!(paired, Paired::Wins(_)) {
        true => (100.0, " points"),
        false => (1.0, ""),
    };
    let interval = paired.interval();
    let decimals = decimals_for(interval.map(|of| 2.0 * scale * of.half_width()));
    let number = |value: f64| format!("{:+.decimals$}", scale * value + 0.0);
    vec![
        format!("{} - {}", name(comparison.a), name(comparison.b)),
        number(paired.difference()) + unit,
        interval.map_or("-".to_owned(), |of| {
            format!("{} to {}", number(of.low), number(of.high))
        }),
        (if row.is_told_apart() { "yes" } else { "no" }).to_owned(),
    ]
}
