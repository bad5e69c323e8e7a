//! Paired differences as a table for the terminal.

use unicode_width::UnicodeWidthStr;

use crate::stats::{PairRow, Paired};
use crate::table::columns;
use crate::words::{decimals_for, printable, wrap};

const MAX_ROWS: usize = 16;
const INDENT: &str = "  ";
const MIN_NAME_WIDTH: usize = 12;

/// A row for each pair, under a heading. `labels` names the entrants by index.
pub(crate) fn differences_table(pairs: &[PairRow], labels: &[String], width: usize) -> String {
    if pairs.is_empty() {
        return String::new();
    }
    let heading = [
        "A minus B",
        "Metric",
        "Difference",
        "95% interval",
        "Told apart?",
    ];
    let mut rows = vec![heading.map(String::from).to_vec()];
    rows.extend(pairs.iter().take(MAX_ROWS).map(|row| cells(row, labels)));
    let column_width = |column: usize| rows.iter().map(|row| row[column].width() + 2).max();
    let figures_width: usize = (1..heading.len()).filter_map(column_width).sum();
    let name_width = width.saturating_sub(figures_width).max(MIN_NAME_WIDTH);
    let wrapped = rows.into_iter().flat_map(|mut row| {
        let one_line = row[0].replace('\n', " ");
        let names = if one_line.width() + INDENT.len() <= name_width {
            &one_line
        } else {
            &row[0]
        };
        let lines = names
            .lines()
            .flat_map(|name| wrap(name, name_width - INDENT.len()));
        let mut lines = Vec::from_iter(lines).into_iter();
        row[0] = lines.next().unwrap_or_default();
        std::iter::once(row).chain(lines.map(|rest| vec![INDENT.to_owned() + &rest]))
    });
    let mut text =
        "\nPaired differences on the same deals, told apart after Holm's correction\n\n".to_owned();
    text += &columns(&wrapped.collect::<Vec<_>>(), 2);
    if pairs.len() > MAX_ROWS {
        text += &format!(
            "And {} more: see the CSV or the report.\n",
            pairs.len() - MAX_ROWS
        );
    }
    text
}

/// The first cell may be broken at its line feed.
fn cells(row: &PairRow, labels: &[String]) -> Vec<String> {
    let (comparison, paired) = (&row.comparison, row.comparison.paired);
    let (scale, unit) = match paired {
        Paired::Wins(_) => (100.0, " points"),
        Paired::Mean { .. } => (1.0, ""),
    };
    let interval = paired.interval();
    let decimals = decimals_for(interval.map(|of| 2.0 * scale * of.half_width()));
    let number = |value: f64| format!("{:+.decimals$}", scale * value + 0.0);
    vec![
        format!(
            "{}\n- {}",
            printable(&labels[comparison.a]),
            printable(&labels[comparison.b])
        ),
        comparison.metric.clone(),
        number(paired.difference()) + unit,
        interval.map_or("-".to_owned(), |of| {
            format!("{} to {}", number(of.low), number(of.high))
        }),
        (if row.is_told_apart() { "yes" } else { "no" }).to_owned(),
    ]
}
