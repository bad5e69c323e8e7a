//! A Klondike tournament's results as text.

use super::ranking::{Ranking, Standing};
use crate::runner::{Deals, Totals};
use crate::stats::Sample;
use crate::studies::tournament::{Entrant, Settings, Tally};
use crate::words::{self, wrap};

const EXTRA_HEADINGS: [&str; 6] = [
    "Cards",
    "Collisions",
    "Realloc.",
    "Moved",
    "Games/s",
    "Failed",
];

/// What all entrants had in common, and then their ranking.
pub(crate) fn results(
    settings: &Settings,
    totals: &Totals<Tally>,
    deals: &Deals,
    width: usize,
) -> String {
    let times = settings.times(&totals.timing);
    let has_failures = totals.failures.count > 0;
    let entrants = settings
        .entrants
        .iter()
        .zip(&totals.tally.entrants)
        .zip(times);
    let standings = entrants.map(|((entrant, counted), time)| {
        let speed = (time.seconds > 0.0).then(|| totals.deals as f64 / time.seconds);
        let failed = has_failures.then_some(counted.failures as f64);
        let cards = [Some(counted.foundation.mean())];
        Standing {
            label: entrant.label.clone(),
            score: Sample::Rate(counted.win_rate()),
            extras: [&cards[..], &counted.mean_costs(), &[speed, failed]].concat(),
        }
    });
    let ranking = Ranking {
        heading: "Win rate",
        metric: "won",
        extra_headings: &EXTRA_HEADINGS,
        standings: standings.collect(),
        pairs: &totals.tally.pair_rows(settings),
    };
    let title = wrap(&title(&settings.entrants, totals.deals, deals), width).join("\n");
    format!("{title}\n\n{}", ranking.to_text(width))
}

fn title(entrants: &[Entrant], played: u64, deals: &Deals) -> String {
    let shared = |describe: fn(&Entrant) -> String| {
        let first = describe(entrants.first()?);
        entrants
            .iter()
            .all(|entrant| describe(entrant) == first)
            .then_some(first)
    };
    let seeds = deals
        .range_text(0..played)
        .filter(|_| deals.count() == played);
    let parts = [
        Some(words::counted(played, "deal")),
        seeds.map(|seeds| format!("seeds {seeds}")),
        shared(|of| format!("rules {}", of.rules)),
        shared(|of| format!("sight {}", of.sight)),
        shared(|of| format!("arena {}", of.arena)),
        shared(|of| {
            of.slots
                .map_or_else(String::new, |slots| format!("{slots} slots"))
        }),
    ];
    let parts = parts.into_iter().flatten().filter(|part| !part.is_empty());
    parts.collect::<Vec<_>>().join(", ")
}
