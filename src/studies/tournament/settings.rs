//! A tournament as `run.toml` holds it, and as a command line.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::arena::Policy;
use crate::klondike::{DEFAULT_MAX_MOVES, Rules, SettingError, Setup, Sight, Storage};
use crate::runner::wide_integer;
use crate::stats::{self, StopRule};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Settings {
    /// As they were written, before sweeps and aliases were resolved into `entrants`.
    pub(crate) strategies: Vec<String>,
    pub(crate) max_moves: u32,
    #[serde(with = "wide_integer")]
    pub(crate) strategy_seed: u64,
    /// The label of the entrant that the others are compared with.
    pub(crate) baseline: Option<String>,
    pub(crate) stop: Option<StopRule>,
    /// In the order of the rows.
    pub(crate) entrants: Vec<Entrant>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Entrant {
    /// Unique in the tournament.
    pub(crate) label: String,
    #[serde(with = "as_text")]
    pub(crate) rules: Rules,
    #[serde(with = "as_text")]
    pub(crate) sight: Sight,
    pub(crate) strategy: String,
    #[serde(with = "as_text")]
    pub(crate) arena: Policy,
    pub(crate) slots: Option<u8>,
    /// Its value of each parameter that was written with several.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) swept: BTreeMap<String, String>,
}

impl Entrant {
    pub(crate) fn setup(&self) -> Setup {
        Setup::new(self.rules, self.sight)
    }

    pub(crate) fn storage(&self) -> Result<Storage, SettingError> {
        Storage::new(
            self.arena,
            self.slots.unwrap_or(Storage::DEFAULT_SLOTS).into(),
        )
    }

    /// Whether the two differ at most in their arena, and so make the same moves.
    pub(crate) fn plays_like(&self, other: &Entrant) -> bool {
        self.setup() == other.setup() && self.strategy == other.strategy
    }

    /// The columns `rules` to `slots`.
    pub(super) fn cells(&self) -> [String; 5] {
        [
            self.rules.to_string(),
            self.sight.to_string(),
            self.strategy.clone(),
            self.arena.to_string(),
            self.slots
                .map_or_else(String::new, |slots| slots.to_string()),
        ]
    }
}

impl Settings {
    /// The entrants that are compared, by index.
    pub(super) fn pairs(&self) -> Vec<(usize, usize)> {
        let is_baseline = |entrant: &Entrant| Some(&entrant.label) == self.baseline.as_ref();
        stats::pairs_to_compare(
            self.entrants.len(),
            self.entrants.iter().position(is_baseline),
        )
    }

    /// The runs of entrants that share their games. A strategy entered twice plays twice.
    pub(super) fn teams(&self) -> Vec<Range<usize>> {
        let mut teams: Vec<Range<usize>> = Vec::new();
        for (index, entrant) in self.entrants.iter().enumerate() {
            let takes_in = |team: &&mut Range<usize>| {
                let first = &self.entrants[team.start];
                first.plays_like(entrant)
                    && (first.arena, first.slots) != (entrant.arena, entrant.slots)
            };
            match teams.last_mut().filter(takes_in) {
                Some(team) => team.end += 1,
                None => teams.push(index..index + 1),
            }
        }
        teams
    }

    /// The flags of `cardlab run` that give these settings.
    pub(super) fn arguments(&self) -> Vec<String> {
        let mut words = self.game_arguments(&self.strategies, &self.entrants);
        if let Some(baseline) = &self.baseline {
            words.extend(["--baseline".to_owned(), baseline.clone()]);
        }
        words.extend(self.stop.into_iter().flat_map(StopRule::arguments));
        words
    }

    /// The flags of `cardlab replay` that give one entrant.
    pub(super) fn arguments_of(&self, entrant: &Entrant) -> Vec<String> {
        use std::slice::from_ref;
        self.game_arguments(from_ref(&entrant.strategy), from_ref(entrant))
    }

    /// Leaves out the flags that would only repeat a default.
    fn game_arguments(&self, strategies: &[String], entrants: &[Entrant]) -> Vec<String> {
        let list =
            |cell: &dyn Fn(&Entrant) -> String| distinct(entrants.iter().map(cell)).join(",");
        let slots = slot_list(&distinct(
            entrants.iter().filter_map(|entrant| entrant.slots),
        ));
        let flags = [
            (
                "--rules",
                list(&|of| of.rules.to_string()),
                Rules::default().to_string(),
            ),
            (
                "--sight",
                list(&|of| of.sight.to_string()),
                Sight::default().to_string(),
            ),
            (
                "--arena",
                list(&|of| of.arena.to_string()),
                Policy::GARWICK.to_string(),
            ),
            ("--slots", slots, Storage::DEFAULT_SLOTS.to_string()),
            (
                "--max-moves",
                self.max_moves.to_string(),
                DEFAULT_MAX_MOVES.to_string(),
            ),
            (
                "--strategy-seed",
                self.strategy_seed.to_string(),
                0.to_string(),
            ),
        ];
        let changed = (flags.into_iter())
            .filter(|(_, value, default)| value != default && !value.is_empty())
            .map(|(flag, value, _)| (flag, value));
        let named = strategies.iter().map(|strategy| ("-s", strategy.clone()));
        (named.chain(changed))
            .flat_map(|(flag, value)| [flag.to_owned(), value])
            .collect()
    }
}

/// `52..=60,80`.
fn slot_list(slots: &[u8]) -> String {
    let runs = slots.chunk_by(|&a, &b| a.checked_add(1) == Some(b));
    let written = runs.map(|run| match run {
        [first, .., last] => format!("{first}..={last}"),
        single => single[0].to_string(),
    });
    written.collect::<Vec<_>>().join(",")
}

/// Each value once, in the order first seen.
pub(super) fn distinct<T: Clone + Eq + std::hash::Hash>(
    values: impl IntoIterator<Item = T>,
) -> Vec<T> {
    let mut seen = HashSet::new();
    values
        .into_iter()
        .filter(|value| seen.insert(value.clone()))
        .collect()
}

mod as_text {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub(super) fn serialize<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(value)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
        from: D,
    ) -> Result<T, D::Error> {
        String::deserialize(from)?.parse().map_err(D::Error::custom)
    }
}
