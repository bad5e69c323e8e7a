//! Findings as text for the terminal.

use std::collections::BTreeSet;

use cardlab_core::words::{hanging, printable, wrap};
use unicode_width::UnicodeWidthStr;

use super::{Block, Cell, Findings, Table, Unit};
use crate::grid::{columns, fitted, sequence};
use crate::stats::{PairRow, Paired};

const MAX_PAIRS: usize = 16;
const ABOUT_PAIRS: &str =
    "Paired differences on the same deals, told apart after Holm's correction";

impl Findings<'_> {
    /// Every block but the figures, in lines of at most `width` columns.
    pub fn into_text(mut self, width: usize) -> String {
        (self.blocks).retain(|block| !matches!(block, Block::Figure(..)));
        let mut text = String::new();
        for block in self.into_blocks() {
            let is_attached = matches!(block, Block::Command(_) | Block::Sequence(_));
            let part = block_text(block, width);
            if !(text.is_empty() || part.is_empty() || is_attached) {
                text.push('\n');
            }
            text += &part;
        }
        text
    }
}

fn block_text(block: Block, width: usize) -> String {
    match block {
        Block::Heading(text) | Block::Paragraph(text) | Block::Warning(text) => {
            hanging("", &printable(&text), width)
        }
        Block::Sentences(sentences) => {
            let lines = |text: &String| wrap(&printable(text), width.saturating_sub(2).max(20));
            let indented = sentences.iter().map(|text| lines(text).join("\n  ") + "\n");
            indented.collect()
        }
        Block::Sequence(items) => sequence(&items, width),
        // It stays in one line, to be copied.
        Block::Command(command) => format!("  {}\n", printable(&command)),
        Block::Table { table, .. } => fitted(&table.to_grid(true), table.name_columns(), width),
        Block::Figure(..) => String::new(),
        Block::Differences(_, scale, rows, labels) => {
            differences(&rows, &labels, scale.unit, width)
        }
    }
}

/// A table for each metric. If the labels make a row too long, the entrants are numbered instead.
fn differences(rows: &[PairRow], labels: &[String], unit: Unit, width: usize) -> String {
    let (shown, left_out) = rows.split_at(rows.len().min(MAX_PAIRS));
    let grids = |name: &dyn Fn(usize) -> String| {
        let by_metric = shown.chunk_by(|a, b| a.pair.metric == b.pair.metric);
        Vec::from_iter(by_metric.map(|rows| pairs_grid(rows, name, unit)))
    };
    let label = |entrant: usize| printable(&labels[entrant]);
    let mut parts = Vec::from_iter(grids(&label).iter().map(|grid| columns(grid, 1)));
    if parts.concat().lines().any(|line| line.width() > width) {
        let number = |entrant: usize| format!("#{}", entrant + 1);
        parts = Vec::from_iter(grids(&number).iter().map(|grid| fitted(grid, 1, width)));
        let pairs = shown.iter().map(|row| &row.pair);
        let entrants = BTreeSet::from_iter(pairs.flat_map(|pair| [pair.a, pair.b]));
        let listed = |entrant| hanging(&format!("{:<4} ", number(entrant)), &label(entrant), width);
        parts.push(entrants.into_iter().map(listed).collect());
    }
    let mut text = format!("{}\n{}", hanging("", ABOUT_PAIRS, width), parts.join("\n"));
    if let more @ 1.. = left_out.len() {
        text += &format!("And {more} more: see the CSV or the report.\n");
    }
    text
}

/// The pairs of one metric.
fn pairs_grid(rows: &[PairRow], name: &dyn Fn(usize) -> String, unit: Unit) -> Vec<Vec<String>> {
    let first = &rows[0].pair;
    let unit = match first.paired {
        Paired::Wins(_) => Unit::Points,
        Paired::Mean { .. } => unit,
    };
    let names = |row: &PairRow| format!("{} - {}", name(row.pair.a), name(row.pair.b));
    let difference = |row: &PairRow| Cell::Difference(row.pair.paired.into());
    let verdict = |row: &PairRow| if row.is_told_apart() { "yes" } else { "no" };
    let table = Table::of(rows)
        .text("A minus B", names)
        .cells(&first.metric, unit, difference)
        .text("Told apart?", verdict);
    Table::from(table).to_grid(true)
}
