//! What a reader is shown of a Ponte tournament, beyond what any game has.

use cardlab_lab::findings::{Findings, Table, Unit};

use super::details::{Scope, Standings};
use super::findings::{add_histograms, add_seats, bars, tricks_scale};

/// More strategies than this do not fit side by side.
const MAX_IN_A_CROSS_TABLE: usize = 10;
const HEAD_TO_HEAD: &str =
    "The tricks of A alone among three of B, minus those of B alone among three of A.";

pub(super) fn add_tournament(standings: &Standings<'_>, out: &mut Findings) {
    let labels = standings.settings.labels();
    if standings.rotates() && (3..=MAX_IN_A_CROSS_TABLE).contains(&labels.len()) {
        out.heading("Alone (row) among three of another (column)");
        out.table("Tricks per game", cross_table(standings, &labels));
    }
    if standings.rotates() && out.is_report() {
        let mut pairs = standings.pair_rows();
        pairs.retain(|row| row.comparison.metric == Scope::Both.head_to_head_name());
        out.heading("Head to head");
        out.paragraph(HEAD_TO_HEAD);
        let names = (
            "differences-head-to-head",
            "Difference in tricks head to head",
        );
        out.differences(names, tricks_scale(), pairs, &labels);
    }
    let panels = labels.iter().enumerate().map(|(place, label)| {
        let series = |&variant| bars(standings.distribution(place, variant), Vec::new());
        (
            label.clone(),
            standings.variants.iter().map(series).collect(),
        )
    });
    add_histograms(&standings.variants, panels.collect(), out);
    if let Some(seats) = standings.seats() {
        out.heading("By seat, whoever sits there");
        add_seats(&seats, out);
    }
}

fn cross_table(standings: &Standings, labels: &[String]) -> Table {
    let score = |place| standings.mean(place, Scope::Both, None).value();
    let mut order: Vec<usize> = (0..labels.len()).collect();
    order.sort_by(|&a, &b| score(b).total_cmp(&score(a)));
    let rows = Vec::from_iter((1..).map(|rank| format!("#{rank}")).zip(order));
    let mut table = Table::of(&rows)
        .text("", |(rank, _)| rank)
        .text("", |&(_, lone)| &labels[lone])
        .as_names();
    for (rank, rival) in &rows {
        let mean = |lone: usize| (lone != *rival).then(|| standings.mean_among(lone, *rival));
        table = table.number(rank, Unit::Plain, |&(_, lone)| mean(lone));
    }
    table.into()
}
