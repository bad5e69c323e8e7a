//! What a reader is shown of such a tournament, beyond what any game has.

use super::figures::SeatFigures;
use crate::experiment::tournament::findings::mid_sentence;
use crate::findings::{Bars, Findings, Plot, Table};

/// More rivals than this do not fit side by side.
const MAX_IN_A_CROSS_TABLE: usize = 10;

impl SeatFigures<'_> {
    /// `order` has the best entrant first.
    pub(crate) fn add_findings(self, order: &[usize], out: &mut Findings) {
        let (settings, schedule) = (self.board.settings, self.schedule);
        let (labels, metric) = (settings.labels(), &settings.metrics[0]);
        if let Some(table) = self.cross_table(order, &labels) {
            out.heading("Alone (row) among copies of a rival (column)");
            out.table(&metric.title, table);
        }
        let meetings = if out.is_report() {
            self.meetings(order)
        } else {
            Vec::new()
        };
        if !meetings.is_empty() {
            let name = mid_sentence(metric.heading());
            out.heading("Head to head");
            out.paragraph(format!(
                "The {name} of A alone among copies of B, minus the same of B among copies of A."
            ));
            let title = format!("Difference in {name} head to head");
            out.differences(
                ("differences-head-to-head", &title),
                metric.difference_scale(),
                meetings,
                &labels,
            );
        }
        if schedule.seating.histogram_end.is_some() {
            let panel = |&at: &usize| {
                let bars = |&variant| Bars::new(self.distribution(at, variant), Vec::new());
                (
                    labels[at].clone(),
                    schedule.played.iter().map(bars).collect(),
                )
            };
            let panels = order.iter().map(panel).collect();
            let plot = Plot::histograms(metric.heading(), self.variant_titles(), panels);
            let title = format!("Share of games by {}", mid_sentence(metric.heading()));
            out.heading(&title);
            out.figure(&metric.name, &title, plot);
        }
        if let Some(by_seat) = self.by_seat() {
            out.heading("By seat, whoever sits there");
            by_seat.add_to(
                schedule
                    .seating
                    .variant_option
                    .as_deref()
                    .unwrap_or_default(),
                out,
            );
        }
    }

    /// `None` if it would say no more than the ranking, or be too wide.
    fn cross_table(self, order: &[usize], labels: &[String]) -> Option<Table> {
        let (panel, size) = (&self.board.settings.against, self.schedule.entrants);
        let rows = Vec::from_iter(
            (1..)
                .map(|rank| format!("#{rank}"))
                .zip(order.iter().copied()),
        );
        // Each rival's heading, and its place at the table.
        let rivals = match panel.len() {
            0 if size > 2 && size == order.len() && self.schedule.rotates => rows.clone(),
            0 | 1 => return None,
            _ => panel.iter().cloned().zip(size..).collect(),
        };
        let mut table = Table::of(&rows)
            .text("", |(rank, _)| rank)
            .text("", |&(_, lone)| &labels[lone])
            .end_names();
        for (heading, rival) in &rivals {
            let mean =
                |lone: usize| (lone % size != *rival).then(|| self.among(lone, *rival).value());
            table = table.number(heading, self.metric(0, 1).scale().unit, |&(_, lone)| {
                mean(lone)
            });
        }
        (rivals.len() <= MAX_IN_A_CROSS_TABLE).then(|| table.into())
    }
}
