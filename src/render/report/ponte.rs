//! The sections of the Ponte experiments.

use super::Run;
use super::page::Page;
use super::parts::{self, Contender, MOST_PANELS};
use super::sweeps::{self, Swept};
use crate::ponte::{SEATS, TRICKS, Variant};
use crate::render::plot::{Bars, Estimate, Histograms, Panel, Scale, Unit};
use crate::render::ponte::title;
use crate::runner::Error;
use crate::studies::ponte::{Comparison, Scope, SeatFigures, Tournament};

fn tricks_scale() -> Scale {
    Scale::new("Tricks per game", Unit::Plain)
}

fn bars(counts: [u64; TRICKS + 1]) -> Bars {
    Bars::of((0..).zip(counts))
}

/// Each panel has a series for each variant.
fn add_histograms(page: &mut Page, panels: Vec<Panel>) {
    let histograms = Histograms {
        x_title: "Tricks".to_owned(),
        x_end: TRICKS as f64,
        series_names: Variant::ALL
            .map(|variant| title(variant).to_owned())
            .to_vec(),
        panels: page.at_most(MOST_PANELS, "entrants", panels),
    };
    page.plot("tricks", "Share of games by tricks taken", |title| {
        histograms.to_svg(title)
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
    let caption = ("seats", "Tricks by seat, with 95% interval");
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

impl Run<'_, Comparison> {
    pub(super) fn add_to(&self, page: &mut Page) -> Result<(), Error> {
        let study = Comparison::new(self.settings).map_err(Error::Refused)?;
        add_seats(page, &self.totals.tally.seats());
        page.heading("Tricks taken");
        let series = |variant, seat| {
            let exact = study.odds(variant, seat).unwrap_or_default();
            bars(self.totals.tally.distribution(variant, seat)).with_exact(exact)
        };
        let panel = |seat| Panel {
            name: format!("seat {seat}"),
            series: Variant::ALL.map(|variant| series(variant, seat)).into(),
        };
        add_histograms(page, (0..SEATS).map(panel).collect());
        Ok(())
    }
}

impl Run<'_, Tournament> {
    pub(super) fn add_to(&self, page: &mut Page) -> Result<(), Error> {
        let (roster, standings) = (&self.settings.roster, &self.totals.tally);
        let labels = roster.labels();
        let contender = |(place, label): (usize, &String)| Contender {
            name: label.clone(),
            score: standings.mean(place, Scope::Both, None).into(),
            seconds: roster.seconds_per_game(&self.totals, place),
        };
        let contenders: Vec<Contender> = labels.iter().enumerate().map(contender).collect();
        let ranked = parts::best_first(contenders.clone());
        page.heading("Ranking");
        let caption = (
            "ranking",
            "Tricks per game under both rules, with 95% interval",
        );
        let par = TRICKS as f64 / SEATS as f64;
        parts::intervals(
            page,
            caption,
            tricks_scale(),
            Some(par),
            parts::scores(&ranked),
        );

        page.heading("Paired differences");
        page.paragraph(parts::ABOUT_DIFFERENCES);
        let pairs = standings.pair_rows();
        for (metric, title) in [
            (
                Scope::Both.field_metric(),
                "Difference in tricks against the whole field",
            ),
            (
                Scope::Both.head_to_head_metric(),
                "Difference in tricks head to head",
            ),
        ] {
            let rows = pairs.iter().filter(|row| row.comparison.metric == metric);
            let file = format!("differences-{metric}");
            parts::differences(
                page,
                (&file, title),
                tricks_scale(),
                rows.collect(),
                &labels,
            );
        }

        page.heading("Tricks taken");
        let panel = |(place, label): (usize, &String)| Panel {
            name: label.clone(),
            series: Variant::ALL
                .map(|variant| bars(standings.distribution(place, variant)))
                .into(),
        };
        add_histograms(page, labels.iter().enumerate().map(panel).collect());
        page.heading("Strength against time");
        let caption = ("time", "Tricks against time per game");
        parts::against_time(page, caption, tricks_scale(), &ranked, None);

        let swept = roster
            .entrants
            .iter()
            .zip(&contenders)
            .map(|(entrant, contender)| Swept {
                label: &entrant.label,
                strategy: &entrant.strategy,
                values: &entrant.swept,
                scores: vec![contender.score],
            });
        sweeps::add(page, &Vec::from_iter(swept), &[("tricks", tricks_scale())]);
        add_seats(page, &standings.seats());
        Ok(())
    }
}
