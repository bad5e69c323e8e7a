//! The tables of a review, which the terminal and the report share.

use cardlab_core::words::{counted, grouped, hanging, printable};
use cardlab_lab::experiment::differences_in_points;
use cardlab_lab::runner::{Deals, Totals, shell_command};
use cardlab_lab::stats::Moments;
use cardlab_lab::table::fitted;

use super::settings::Settings;
use super::study::Reviewing;
use super::tally::{Counts, Tally, WHOLE_WIN, mean_regret};

pub(super) const OUTCOME_HEADINGS: [&str; 6] = [
    "Entrant",
    "Won",
    "Unwinnable",
    "Thrown away",
    "Unknown",
    "Regret",
];
pub(super) const KIND_HEADINGS: [&str; 3] = ["Kind of move", "Regret", "Games lost"];
/// A sweep has too many for a section each.
pub(super) const MAX_DETAILED_ENTRANTS: usize = 12;

pub(super) const ABOUT: &str = "A game is thrown away if it was lost on a deal that can be won with \
    every card known. The move that lost it may still have been the right guess. Regret leaves \
    such luck out: it is the chance to win that a game's decisions gave away, in points, as a \
    strong player with the same sight judges them.";

/// In points, with its 95% margin.
fn regret_in_points(settings: &Settings, totals: Moments) -> String {
    let regret = mean_regret(totals, settings.tail);
    let margin = (regret.interval).map(|of| format!(" +/- {:.1}", 100.0 * of.half_width()));
    format!("{:.1}{}", 100.0 * regret.value, margin.unwrap_or_default())
}

pub(super) fn outcome_rows(settings: &Settings, totals: &Totals<Tally>) -> Vec<Vec<String>> {
    let share = |games: u64| format!("{:.1}%", 100.0 * games as f64 / totals.deals as f64);
    let entrants = settings.entrants.iter().zip(&totals.tally.entrants);
    let rows = entrants.map(|(entrant, counts)| {
        vec![
            printable(&entrant.label),
            share(counts.won),
            share(counts.unwinnable),
            share(counts.thrown_away),
            grouped(counts.unknown),
            regret_in_points(settings, counts.regret),
        ]
    });
    rows.collect()
}

pub(super) fn kind_rows(settings: &Settings, counts: &Counts) -> Vec<Vec<String>> {
    let kinds = counts.costly_kinds().into_iter();
    let rows = kinds.map(|(kind, of)| {
        vec![
            kind.to_string(),
            regret_in_points(settings, of.regret),
            grouped(of.losses),
        ]
    });
    rows.collect()
}

/// A sentence on each of an entrant's worst games, and the command that replays it, if any can.
pub(super) fn worst_games(
    study: &Reviewing,
    entrant: usize,
    counts: &Counts,
    deals: Option<&Deals>,
) -> Vec<(String, Option<String>)> {
    let replay = study.replay_words(entrant);
    let games = counts.worst.iter().filter_map(|game| {
        let deals = deals?;
        let loss = match &*game.played {
            "" => format!("gave up before step {}", game.step),
            played => format!("lost at step {} by {played}", game.step),
        };
        let points = 100.0 * game.regret as f64 / WHOLE_WIN as f64;
        let sentence = format!("Regret {points:.0}, {loss}; {} keeps the win.", game.better);
        let Some(replay) = &replay else {
            let deal = deals.describe(game.position);
            return Some((format!("{sentence} The deal is {deal}."), None));
        };
        let words = [&replay[..], &deals.arguments_of(game.position)].concat();
        Some((sentence, Some(shell_command(&words))))
    });
    games.collect()
}

/// What the solver left open, if anything.
pub(super) fn caveat(tally: &Tally) -> Option<String> {
    let open = tally.entrants.iter().map(|counts| {
        let located: u64 = counts.kinds.iter().map(|kind| kind.losses).sum();
        counts.unknown + counts.thrown_away.saturating_sub(located)
    });
    let games = Some(open.sum()).filter(|&games| games > 0)?;
    Some(format!(
        "In {} the solver gave up before it had the verdict or the losing move; a larger \
         --max-nodes may settle that.",
        counted(games, "game")
    ))
}

pub(super) fn text(
    study: &Reviewing,
    totals: &Totals<Tally>,
    deals: Option<&Deals>,
    width: usize,
) -> String {
    let settings = &study.settings;
    let table = |headings: &[&str], rows: Vec<Vec<String>>| {
        let headings = headings.iter().map(ToString::to_string).collect();
        fitted(&[vec![headings], rows].concat(), 1, width)
    };
    let paragraph = |text: &str| format!("\n{}", hanging("", &printable(text), width));
    let mut text = format!("Review of {}\n\n", counted(totals.deals, "deal"));
    text += &table(&OUTCOME_HEADINGS, outcome_rows(settings, totals));
    text += &paragraph(ABOUT);
    text.extend(caveat(&totals.tally).as_deref().map(paragraph));
    let entrants = settings
        .entrants
        .iter()
        .zip(&totals.tally.entrants)
        .enumerate();
    for (index, (entrant, counts)) in entrants.take(MAX_DETAILED_ENTRANTS) {
        let rows = kind_rows(settings, counts);
        if !rows.is_empty() {
            text += &paragraph(&entrant.label);
            text += &format!("\n{}", table(&KIND_HEADINGS, rows));
        }
        for (sentence, command) in worst_games(study, index, counts, deals) {
            text += &paragraph(&sentence);
            // A command stays in one line, to be copied.
            text.extend(command.map(|command| format!("  {}\n", printable(&command))));
        }
    }
    if settings.entrants.len() > MAX_DETAILED_ENTRANTS {
        text += &paragraph("kinds.csv has the other entrants.");
    }
    text + &differences_in_points(
        &totals.tally.pair_rows(settings.tail),
        &settings.labels(),
        width,
    )
}
