//! The section of a report about a review.

use cardlab_lab::report::plot::{Scale, Unit};
use cardlab_lab::report::{Page, parts};
use cardlab_lab::runner::{Deals, Totals};

use super::settings::Entrant;
use super::study::Reviewing;
use super::tables::{self, ABOUT, KIND_HEADINGS, MAX_DETAILED_ENTRANTS, OUTCOME_HEADINGS};
use super::tally::{Tally, mean_regret};

fn conditions(entrants: &[Entrant]) -> [String; 2] {
    let (rules, sights): (Vec<_>, Vec<_>) =
        entrants.iter().map(|of| (&of.rules, &of.sight)).unzip();
    [
        parts::condition("rules", &rules),
        parts::condition("sight", &sights),
    ]
}

pub(super) fn add(
    study: &Reviewing,
    totals: &Totals<Tally>,
    deals: Option<&Deals>,
    page: &mut Page,
) {
    let settings = &study.settings;
    let (labels, entrants) = (settings.labels(), &totals.tally.entrants);
    let scale = || Scale::new("Regret per game, in percentage points", Unit::Points);
    page.set_conditions(totals.deals, &conditions(&settings.entrants));
    page.heading("Bad luck and bad play");
    page.paragraph(ABOUT);
    if let Some(caveat) = tables::caveat(&totals.tally) {
        page.paragraph(&caveat);
    }
    // Soft hyphens let the long headings break, so that six columns fit a phone.
    let headings = OUTCOME_HEADINGS.map(|heading| match heading {
        "Unwinnable" => "Unwin\u{ad}nable",
        "Unknown" => "Un\u{ad}known",
        heading => heading,
    });
    page.open_table(
        &format!("Every entrant: {}", page.subtitle()),
        &headings,
        1,
        &tables::outcome_rows(settings, totals),
    );
    if labels.len() > 1 {
        let regrets = entrants
            .iter()
            .map(|counts| mean_regret(counts.regret, settings.tail));
        let caption = ("regret", "Regret: the chance to win given away");
        parts::intervals(
            page,
            caption,
            scale(),
            Some(0.0),
            labels.iter().cloned().zip(regrets),
        );
    }
    let pairs = totals.tally.pair_rows(settings.tail);
    let caption = ("differences-regret", "Difference in regret");
    parts::differences(page, caption, scale(), pairs.iter().collect(), &labels);

    for index in page.at_most(
        MAX_DETAILED_ENTRANTS,
        "entrants",
        (0..labels.len()).collect(),
    ) {
        let (label, counts) = (&labels[index], &entrants[index]);
        page.set_conditions(totals.deals, &conditions(&settings.entrants[index..=index]));
        page.heading(&format!("Where {label} goes wrong"));
        let kinds = counts.costly_kinds();
        if kinds.is_empty() {
            page.paragraph("No move gave anything away.");
            continue;
        }
        let rows = kinds
            .into_iter()
            .map(|(kind, of)| (kind.to_string(), mean_regret(of.regret, settings.tail)));
        let (file, title) = (
            format!("kinds {label}"),
            format!("Regret of {label} by kind of move"),
        );
        parts::intervals(page, (&file, &title), scale(), Some(0.0), rows);
        page.open_table(
            "Each kind of move",
            &KIND_HEADINGS,
            1,
            &tables::kind_rows(settings, counts),
        );
        let games = tables::worst_games(study, index, counts, deals);
        if let Some((_, command)) = games.first() {
            page.paragraph(match command {
                Some(_) => "Its worst games, each with the command that replays it:",
                None => "Its worst games:",
            });
        }
        for (sentence, command) in games {
            page.paragraph(&sentence);
            if let Some(command) = command {
                page.command(&command);
            }
        }
    }
}
