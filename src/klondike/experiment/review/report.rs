//! The section of a report about a review.

use super::settings::Settings;
use super::tables::{self, ABOUT, KIND_HEADINGS, MAX_DETAILED_ENTRANTS, OUTCOME_HEADINGS};
use super::tally::{Tally, mean_regret};
use crate::report::plot::{Scale, Unit};
use crate::report::{Page, parts};
use crate::runner::{Deals, Totals};

pub(super) fn add(
    settings: &Settings,
    totals: &Totals<Tally>,
    deals: Option<&Deals>,
    page: &mut Page,
) {
    let (labels, entrants) = (settings.labels(), &totals.tally.entrants);
    let scale = || Scale::new("Chance to win given away per game, in points", Unit::Points);
    page.set_conditions(totals.deals, &[]);
    page.heading("Bad luck and bad play");
    page.paragraph(ABOUT);
    if let Some(caveat) = tables::caveat(&totals.tally) {
        page.paragraph(&caveat);
    }
    page.open_table(
        "Every entrant",
        &OUTCOME_HEADINGS,
        1,
        &tables::outcome_rows(settings, totals),
    );
    if labels.len() > 1 {
        let regrets = entrants.iter().map(|counts| mean_regret(counts.regret));
        let caption = ("regret", "Regret, with 95% interval");
        parts::intervals(
            page,
            caption,
            scale(),
            Some(0.0),
            labels.iter().cloned().zip(regrets),
        );
    }
    let pairs = totals.tally.pair_rows();
    let caption = ("differences-regret", "Difference in regret");
    parts::differences(page, caption, scale(), pairs.iter().collect(), &labels);

    for index in page.at_most(
        MAX_DETAILED_ENTRANTS,
        "entrants",
        (0..labels.len()).collect(),
    ) {
        let (label, counts) = (&labels[index], &entrants[index]);
        page.heading(&format!("Where {label} goes wrong"));
        let kinds = counts.costly_kinds();
        if kinds.is_empty() {
            page.paragraph("No move gave anything away.");
            continue;
        }
        let rows = kinds
            .into_iter()
            .map(|(kind, of)| (kind.to_string(), mean_regret(of.regret)));
        let (file, title) = (
            format!("kinds {label}"),
            format!("Regret of {label} by kind of move"),
        );
        parts::intervals(page, (&file, &title), scale(), Some(0.0), rows);
        page.open_table(
            "Each kind of move",
            &KIND_HEADINGS,
            1,
            &tables::kind_rows(counts),
        );
        for (sentence, command) in tables::worst_games(settings, index, counts, deals) {
            page.paragraph(&sentence);
            page.command(&command);
        }
    }
}
