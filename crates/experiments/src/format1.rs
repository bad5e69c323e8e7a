//! Upgrades the folders of Klondike's tournaments and tunings that earlier releases wrote.

use std::collections::BTreeMap;

use cardlab_klondike::{Klondike, Rules};
use cardlab_lab::experiment::labels::distinct;
use cardlab_lab::experiment::tournament::{
    Entrant, EntrantTally, OptionValues, Series, Tally, TournamentSettings,
};
use cardlab_lab::experiment::upgrade::{complete_command, from_format_1};
use cardlab_lab::game::{Game, Options};
use cardlab_lab::runner::{Error, Folder, wide_integer};
use cardlab_lab::stats::{Discordant, Histogram, Moments, StopRule};
use serde::Deserialize;
use serde_json::Value as Json;

pub(super) fn upgrade(folder: &mut Folder) -> Result<(), Error> {
    if folder.format() == 1 && matches!(folder.kind(), "tournament" | "tuning") {
        from_format_1(folder, settings, tally)?;
    }
    // Another program's deals used to get the default rules.
    if folder.kind() == "tournament"
        && !folder.command().contains("--rules")
        && let Ok(settings) = folder.settings::<TournamentSettings>()
        && settings.game == "klondike"
        && (folder.deals()).is_ok_and(|deals| Rules::default_for(&deals).is_err())
    {
        complete_command(folder, &["--rules", &settings.values("rules").join(",")]);
    }
    Ok(())
}

/// A tournament has `entrants`, and a tuning has `rules` and `sight`.
#[derive(Deserialize)]
struct StoredSettings {
    max_moves: u32,
    #[serde(with = "wide_integer")]
    strategy_seed: u64,
    #[serde(default)]
    strategies: Vec<String>,
    baseline: Option<String>,
    stop: Option<StopRule>,
    #[serde(default)]
    entrants: Vec<StoredEntrant>,
    rules: Option<String>,
    sight: Option<String>,
}

#[derive(Deserialize)]
struct StoredEntrant {
    label: String,
    rules: String,
    sight: String,
    strategy: String,
    arena: String,
    slots: Option<u8>,
    #[serde(default)]
    swept: BTreeMap<String, String>,
}

fn settings(stored: &Json) -> Option<TournamentSettings> {
    let description = Klondike::default().describe();
    let stored = StoredSettings::deserialize(stored).ok()?;
    let entrant = |old: StoredEntrant| {
        let values = [
            ("rules", old.rules),
            ("sight", old.sight),
            ("arena", old.arena),
        ];
        let values = values
            .into_iter()
            .chain(old.slots.map(|slots| ("slots", slots.to_string())));
        Entrant {
            label: old.label,
            strategy: old.strategy,
            options: Options(
                values
                    .map(|(name, value)| (name.to_owned(), value))
                    .collect(),
            ),
            entry: None,
            swept: old.swept,
        }
    };
    let entrants: Vec<Entrant> = stored.entrants.into_iter().map(entrant).collect();
    let options = description.options.iter().map(|option| {
        let used = entrants
            .iter()
            .filter_map(|entrant| entrant.options.text(&option.name));
        let mut values = distinct(used.map(str::to_owned));
        let otherwise = match &*option.name {
            "max-moves" => Some(stored.max_moves.to_string()),
            "rules" => stored.rules.clone(),
            "sight" => stored.sight.clone(),
            "arena" => Some("none".to_owned()),
            _ => None,
        };
        if values.is_empty() {
            values.push(otherwise.unwrap_or(option.default.clone()));
        }
        OptionValues {
            name: option.name.clone(),
            role: option.role,
            values,
        }
    });
    Some(TournamentSettings {
        strategies: stored.strategies,
        baseline: stored.baseline,
        stop: stored.stop,
        options: options.collect(),
        entrants,
        ..TournamentSettings::of_game(&description, stored.strategy_seed)
    })
}

#[derive(Deserialize)]
#[serde(untagged)]
enum StoredTally {
    Tournament {
        entrants: Vec<StoredCounts>,
        pairs: Vec<StoredPair>,
    },
    /// The start and the tuned strategy, in a tuning's final test.
    Test(Box<[StoredCounts; 2]>),
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct StoredCounts {
    wins: u64,
    move_limits: u64,
    failures: u64,
    foundation: Moments,
    moves: Moments,
    costs: [Moments; 3],
    by_foundation: Histogram,
    by_collisions: Histogram,
    win_gain: Discordant,
    foundation_gain: Moments,
}

#[derive(Deserialize)]
struct StoredPair {
    wins: Discordant,
    foundation: Moments,
    costs: [Moments; 3],
}

fn tally(stored: Json) -> Option<Tally> {
    let (entrants, pairs) = match StoredTally::deserialize(stored).ok()? {
        StoredTally::Tournament { entrants, pairs } => (entrants, pairs),
        StoredTally::Test(test) => {
            let (wins, foundation) = (test[1].win_gain, test[1].foundation_gain);
            (
                Vec::from(*test),
                vec![StoredPair {
                    wins,
                    foundation,
                    costs: Default::default(),
                }],
            )
        }
    };
    let differences = |pair: StoredPair| {
        [
            [pair.wins.into(), pair.foundation, Moments::default()],
            pair.costs,
        ]
        .concat()
    };
    Some(Tally {
        entrants: entrants.into_iter().map(entrant_tally).collect(),
        differences: pairs.into_iter().map(differences).collect(),
        replay_arguments: None,
        failed_opponent: None,
    })
}

fn entrant_tally(counts: StoredCounts) -> EntrantTally {
    let mut won = Moments::repeated(1, counts.wins);
    won.add_many(0, counts.foundation.count().saturating_sub(counts.wins));
    let [collisions, reallocations, cards_moved] = counts.costs;
    let with_histogram = |moments, histogram| Series { moments, histogram };
    EntrantTally {
        cut_off: 0,
        failures: counts.failures,
        metrics: vec![
            won.into(),
            with_histogram(counts.foundation, counts.by_foundation),
            counts.moves.into(),
            with_histogram(collisions, counts.by_collisions),
            reallocations.into(),
            cards_moved.into(),
        ],
        details: vec![Moments::repeated(1, counts.move_limits).into()],
    }
}
