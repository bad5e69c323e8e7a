//! A tournament as `run.toml` holds it.

use std::collections::BTreeMap;
use std::ops::{Not, Range};

use serde::{Deserialize, Serialize};

use super::tally::{EntrantTally, MOVE_LIMITS};
use crate::experiment::command::split_list;
use crate::game::{Description, GameOption, Legacy, Metric, Options, Role, Seating};
use crate::runner::wide_integer;
use crate::stats::{self, StopRule};

/// All that a tournament's results depend on, apart from the deals. It is enough to show the
/// results of a game that this program does not have.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TournamentSettings {
    #[serde(default, skip_serializing_if = "Legacy::is_none")]
    pub legacy: Legacy,
    pub game: String,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub multiplayer: bool,
    /// The values of `-s` that give the entrants.
    pub strategies: Vec<String>,
    /// The strategies that each entrant plays, if not the other entrants.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub against: Vec<String>,
    /// The values of `--pin` that give the same strategies even if an alias or a parameter file
    /// changes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pins: Vec<String>,
    #[serde(with = "wide_integer")]
    pub strategy_seed: u64,
    /// The label of the entrant that the others are compared with.
    pub baseline: Option<String>,
    /// The name of the metric that ranks, if that is not the first.
    pub rank_by: Option<String>,
    /// `None` in a run from before `summary.csv` had ranks, which goes by the means.
    pub ranking: Option<RankRule>,
    pub stop: Option<StopRule>,
    /// Whether an opponent's failed game is not counted against the entrant.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub excuses_opponents: bool,
    /// Whether, in a multiplayer game of whole deals, a failure that could pay ends the run.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub failures_never_pay: bool,
    pub seating: Option<Seating>,
    pub options: Vec<OptionValues>,
    /// An option and the settings that change its value, as they were written, if one of those
    /// settings is swept.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub modifiers: Vec<OptionValues>,
    /// The game's, and then the strategies' own.
    pub metrics: Vec<Metric>,
    /// In the order of the rows.
    pub entrants: Vec<Entrant>,
}

/// What decides the order of the entrants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RankRule {
    Mean,
    /// Ranked Pairs, over the head-to-head results.
    RankedPairs,
}

/// The values of one of the game's options.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OptionValues {
    pub name: String,
    pub role: Role,
    pub values: Vec<String>,
}

impl OptionValues {
    pub fn varies(&self) -> bool {
        self.role != Role::Fixed && self.values.len() > 1
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entrant {
    /// Unique in the tournament.
    pub label: String,
    pub strategy: String,
    /// The index of its strategy among those entered. It is the same under all options, even where
    /// an alias resolves differently. Format 1 has none.
    pub entry: Option<usize>,
    /// Without the fixed ones.
    #[serde(default)]
    pub options: Options,
    /// Its value of each parameter that has a column, such as one that was written with several.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub swept: BTreeMap<String, String>,
}

impl TournamentSettings {
    /// With the game's default options, and no entrant.
    pub fn of_game(description: &Description, strategy_seed: u64) -> TournamentSettings {
        let setting = |option: &GameOption| OptionValues {
            name: option.name.clone(),
            role: option.role,
            values: split_list(&option.default)
                .into_iter()
                .filter(|value| !value.is_empty())
                .collect(),
        };
        let metrics = description
            .metrics
            .iter()
            .filter(|metric| metric.condition.is_none());
        TournamentSettings {
            legacy: Legacy::default(),
            game: description.name.clone(),
            multiplayer: description.is_multiplayer,
            strategies: Vec::new(),
            against: Vec::new(),
            pins: Vec::new(),
            strategy_seed,
            baseline: None,
            rank_by: None,
            ranking: None,
            stop: None,
            excuses_opponents: false,
            failures_never_pay: description.is_multiplayer && !description.is_sequential,
            seating: description.seating(),
            options: description.options.iter().map(setting).collect(),
            modifiers: Vec::new(),
            metrics: Vec::from_iter(metrics.cloned()),
            entrants: Vec::new(),
        }
    }

    pub fn labels(&self) -> Vec<String> {
        self.entrants
            .iter()
            .map(|entrant| entrant.label.clone())
            .collect()
    }

    pub fn values(&self, option: &str) -> &[String] {
        let found = self.options.iter().find(|setting| setting.name == option);
        found.map_or(&[], |setting| &setting.values)
    }

    pub(crate) fn with_role(&self, role: Role) -> impl Iterator<Item = &OptionValues> {
        self.options
            .iter()
            .filter(move |option| option.role == role)
    }

    /// An entrant's options, and the fixed ones.
    pub fn all_options(&self, own: &Options) -> Options {
        let mut options = own.clone();
        for setting in self.with_role(Role::Fixed) {
            options.set(&setting.name, setting.values.join(","));
        }
        options
    }

    /// The names of the options that tell entrants apart.
    pub(crate) fn varying(&self) -> Vec<&str> {
        let varying = self.options.iter().filter(|setting| setting.varies());
        varying.map(|setting| &*setting.name).collect()
    }

    /// How many of an entrant's games were cut off at the move limit.
    pub(crate) fn move_limits(&self, tally: &EntrantTally) -> u64 {
        match self.seating {
            Some(_) => tally.cut_off,
            None => tally.detail(MOVE_LIMITS).moments.sum() as u64,
        }
    }

    pub fn metric_index(&self, name: &str) -> Option<usize> {
        self.metrics.iter().position(|metric| metric.name == name)
    }

    /// The index of the metric that ranks.
    pub(crate) fn rank_index(&self) -> usize {
        let named = self
            .rank_by
            .as_ref()
            .and_then(|name| self.metric_index(name));
        named.unwrap_or(0)
    }

    pub fn rank_metric(&self) -> &Metric {
        &self.metrics[self.rank_index()]
    }

    /// The metrics that get paired tests, with their indexes.
    pub(crate) fn paired_metrics(&self) -> impl Iterator<Item = (usize, &Metric)> {
        let is_paired =
            |&(at, metric): &(usize, &Metric)| !metric.is_minor || at == self.rank_index();
        self.metrics.iter().enumerate().filter(is_paired)
    }

    pub(crate) fn baseline_index(&self) -> Option<usize> {
        let baseline = self.baseline.as_ref()?;
        self.entrants
            .iter()
            .position(|entrant| entrant.label == *baseline)
    }

    /// The pairs of `pairs.csv`.
    pub fn pairs(&self) -> Vec<(usize, usize)> {
        stats::pairs_to_compare(self.entrants.len(), self.baseline_index())
    }

    fn have_same_rules(&self, a: &Entrant, b: &Entrant) -> bool {
        let is_same =
            |option: &OptionValues| a.options.text(&option.name) == b.options.text(&option.name);
        self.with_role(Role::Swept).all(is_same)
    }

    /// Whether the two differ at most in passive options, and so make the same moves.
    pub(crate) fn make_same_moves(&self, a: usize, b: usize) -> bool {
        let (a, b) = (&self.entrants[a], &self.entrants[b]);
        let is_same = |(name, value): (&String, &String)| {
            let is_passive = self
                .with_role(Role::Passive)
                .any(|option| option.name == *name);
            is_passive || b.options.text(name) == Some(value)
        };
        a.strategy == b.strategy && a.options.0.iter().all(is_same)
    }

    /// Whether the two are one player under different passive options.
    pub(crate) fn share_games(&self, a: usize, b: usize) -> bool {
        self.make_same_moves(a, b) && self.entrants[a].options != self.entrants[b].options
    }

    /// The index of the last cost, if a passive option has several values.
    pub(crate) fn swept_cost(&self) -> Option<usize> {
        let is_swept = self.with_role(Role::Passive).any(OptionValues::varies);
        let cost = self.metrics.iter().rposition(|metric| metric.is_cost);
        cost.filter(|_| is_swept)
    }

    /// Whether the two may differ in the metric that ranks.
    pub(crate) fn may_differ(&self, a: usize, b: usize) -> bool {
        !self.make_same_moves(a, b) || (self.rank_metric().is_cost && self.share_games(a, b))
    }

    /// The runs of entrants that play at one table. A strategy entered twice plays twice.
    pub(crate) fn tables(&self) -> Vec<Range<usize>> {
        let mut tables: Vec<Range<usize>> = Vec::new();
        for (index, entrant) in self.entrants.iter().enumerate() {
            let takes_in = |table: &&mut Range<usize>| {
                let first = &self.entrants[table.start];
                match self.multiplayer {
                    true => self.against.is_empty() && self.have_same_rules(first, entrant),
                    false => {
                        self.make_same_moves(table.start, index) && first.options != entrant.options
                    }
                }
            };
            match tables.last_mut().filter(takes_in) {
                Some(table) => table.end += 1,
                None => tables.push(index..index + 1),
            }
        }
        tables
    }

    /// For each entrant, the clock that runs while its strategy thinks. That is its own, unless
    /// several entrants share their games.
    pub(crate) fn clocks(&self) -> Vec<usize> {
        let clocks = self
            .tables()
            .into_iter()
            .enumerate()
            .flat_map(|(index, table)| {
                let is_shared = table.len() > 1 && !self.multiplayer;
                table.map(move |entrant| {
                    if is_shared {
                        self.entrants.len() + index
                    } else {
                        entrant
                    }
                })
            });
        clocks.collect()
    }
}
