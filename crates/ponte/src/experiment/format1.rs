//! Upgrades the folders of Ponte's tournaments and tunings that earlier releases wrote.

use cardlab_lab::experiment::tournament::seating::{self, Detail, Layout, Scope};
use cardlab_lab::experiment::tournament::{Entrant, EntrantTally, Tally, TournamentSettings};
use cardlab_lab::experiment::upgrade::{add_seating, complete_command, from_format_1};
use cardlab_lab::game::{Description, Game};
use cardlab_lab::runner::{Error, Folder, wide_integer};
use cardlab_lab::sequential::Refereed;
use cardlab_lab::stats::{Histogram, Moments, StopRule};
use serde::Deserialize;
use serde_json::Value as Json;

use super::lead::SeatTally;
use crate::{Ponte, SEATS, Variant};

const LAYOUT: Layout = Layout {
    seats: SEATS,
    variants: 2,
    metrics: 1,
};
const SCOPES: [Scope; 3] = [Scope::Only(0), Scope::Only(1), Scope::All];

fn description() -> Description {
    Refereed::new(Ponte).describe()
}

pub(super) fn upgrade(folder: &mut Folder) -> Result<(), Error> {
    if folder.kind() == "ponte-run" {
        from_format_1(folder, settings, tally)?;
    }
    if folder.format() < 3 {
        add_seating(folder, &description());
        // These formats rank a tournament by the means.
        if folder.command().contains(" ponte run ") && !folder.command().contains("--seats") {
            complete_command(folder, &["--rank-by", "tricks"]);
        }
    }
    Ok(())
}

#[derive(Deserialize)]
struct StoredSettings {
    #[serde(with = "wide_integer")]
    strategy_seed: u64,
    baseline: Option<String>,
    stop: Option<StopRule>,
    strategies: Vec<String>,
    fixed_seats: bool,
    follow_suit: bool,
    entrants: Vec<Entrant>,
}

fn settings(stored: &Json) -> Option<TournamentSettings> {
    let stored = StoredSettings::deserialize(stored).ok()?;
    let mut settings = TournamentSettings::of_game(&description(), stored.strategy_seed);
    for option in &mut settings.options {
        match &*option.name {
            "follow-suit" if stored.follow_suit => option.values = vec!["yes".to_owned()],
            "seats" if stored.fixed_seats => option.values.clone_from(&stored.strategies),
            _ => {}
        }
    }
    // The baseline was stored as it was typed.
    if let Some(typed) = &stored.baseline {
        let names = stored
            .entrants
            .iter()
            .map(|old| (&*old.label, &*old.strategy));
        let index = cardlab_lab::experiment::labels::find(typed, names).ok()?;
        settings.baseline = Some(stored.entrants[index].label.clone());
    }
    let mut settings = TournamentSettings {
        strategies: stored.strategies,
        stop: stored.stop,
        entrants: stored.entrants,
        ..settings
    };
    seating::complete(&mut settings, 0).ok()?;
    Some(settings)
}

/// In the order of [`SCOPES`].
type Scoped = [Moments; 3];

#[derive(Deserialize)]
struct StoredTally {
    entrants: Vec<StoredCounts>,
    pairs: Vec<StoredPair>,
    seats: [SeatTally; SEATS],
}

#[derive(Deserialize)]
struct StoredCounts {
    overall: Scoped,
    by_seat: [Scoped; SEATS],
    among: Vec<Moments>,
    games: [Histogram; 2],
    failed: [[u64; SEATS]; 2],
}

#[derive(Deserialize)]
struct StoredPair {
    a: usize,
    b: usize,
    field: Scoped,
    head_to_head: Scoped,
}

fn in_metric_order([ponte, plus_plus, both]: Scoped) -> Scoped {
    [both, ponte, plus_plus]
}

fn set(entrant: &mut EntrantTally, detail: Detail, moments: Moments) {
    entrant.detail_mut(LAYOUT.index(detail)).moments = moments;
}

fn tally(stored: Json) -> Option<Tally> {
    let stored = StoredTally::deserialize(stored).ok()?;
    let mut entrants: Vec<EntrantTally> = stored.entrants.into_iter().map(entrant_tally).collect();
    let count = entrants.len();
    for pair in &stored.pairs {
        let entrant = entrants.get_mut(pair.a).filter(|_| pair.b < count)?;
        for (scope, moments) in SCOPES.into_iter().zip(pair.head_to_head) {
            set(entrant, Detail::HeadToHead(pair.b, scope), moments);
        }
    }
    for (seat, tally) in stored.seats.into_iter().enumerate() {
        let first = entrants.first_mut()?;
        for variant in Variant::ALL {
            set(
                first,
                Detail::Seat(seat, variant.index()),
                tally.tricks[variant.index()],
            );
        }
        set(first, Detail::SeatDifference(seat), tally.difference);
    }
    Some(Tally {
        entrants,
        differences: stored
            .pairs
            .iter()
            .map(|pair| in_metric_order(pair.field).into())
            .collect(),
        replay_arguments: None,
        failed_opponent: None,
    })
}

fn entrant_tally(counts: StoredCounts) -> EntrantTally {
    let mut entrant = EntrantTally {
        failures: counts.failed.as_flattened().iter().sum(),
        metrics: in_metric_order(counts.overall).map(Into::into).into(),
        ..EntrantTally::default()
    };
    for (seat, scoped) in counts.by_seat.into_iter().enumerate() {
        for (scope, moments) in SCOPES.into_iter().zip(scoped) {
            set(&mut entrant, Detail::InSeat(seat, scope), moments);
        }
        for variant in Variant::ALL {
            let failed = Moments::repeated(1, counts.failed[variant.index()][seat]);
            set(&mut entrant, Detail::Failed(seat, variant.index()), failed);
        }
    }
    for (variant, games) in Variant::ALL.into_iter().zip(counts.games) {
        entrant
            .detail_mut(LAYOUT.index(Detail::Histogram(variant.index())))
            .histogram = games;
    }
    for (rival, moments) in counts.among.into_iter().enumerate() {
        set(&mut entrant, Detail::Among(rival), moments);
    }
    entrant
}
