//! All that a search's results depend on.

use std::sync::Arc;

use cardlab_core::cards::TRAINING_SEEDS_START;
use cardlab_core::catalog::Attachments;
use cardlab_core::text;
use cardlab_klondike::Setup;
use cardlab_klondike::discovery::games::Objective;
use cardlab_klondike::discovery::{Goal, MAX_CONDITIONS};
use cardlab_klondike::priorities::list::{Line, text_of};
use cardlab_klondike::rule_lists::parse;
use cardlab_lab::experiment::command::flag;
use cardlab_lab::experiment::stepwise::MAX_TEST_DEALS;
use cardlab_lab::experiment::tournament::{self, AnyGame, TournamentRun};
use serde::{Deserialize, Serialize};

pub(super) const START: &str = "start.priorities";
pub(super) const BEST: &str = "best.priorities";
const MAX_LINES: u64 = 50;
/// Also the distance between the training seeds of two searches.
const MAX_GAMES: u64 = 1_000_000_000_000;

/// The `[study]` table of `run.toml`.
#[derive(Serialize, Deserialize)]
pub(super) struct DiscoverySettings {
    pub(super) lines: u64,
    pub(super) games: u64,
    pub(super) search_seed: u64,
    pub(super) test_deals: u64,
    /// The value of `--from`.
    pub(super) from: Option<String>,
    pub(super) start: Vec<Line>,
    /// The final test. It has the rules and the sight, and ranks by the objective.
    pub(super) test: tournament::TournamentSettings,
}

pub(super) fn parse_objective(typed: &str) -> Result<Objective, String> {
    match typed {
        "won" | "win" => Ok(Objective::Won),
        "foundation" => Ok(Objective::Foundation),
        "profit" => Ok(Objective::Profit),
        _ => Err(text::unknown(
            "objective",
            typed,
            ["won", "foundation", "profit"],
        )),
    }
}

/// The files that the final test plays.
pub(super) fn test_files(start: &[Line], best: &[Line]) -> Attachments {
    let file = |(name, lines): (&str, _)| (name.to_owned(), text_of(lines).as_bytes().into());
    Attachments::stored([(START, start), (BEST, best)].map(file))
}

impl DiscoverySettings {
    /// Checks the settings.
    pub(super) fn goal(&self) -> Result<Goal, String> {
        for (name, value, range) in [
            ("lines", self.lines, 1..=MAX_LINES),
            ("games", self.games, 1..=MAX_GAMES),
            ("search_seed", self.search_seed, 0..=1_000_000),
            ("test_deals", self.test_deals, 1..=MAX_TEST_DEALS),
        ] {
            if !range.contains(&value) {
                return Err(format!(
                    "[`{name}`] must be {} to {}, not {value}",
                    range.start(),
                    range.end()
                ));
            }
        }
        if self.start.len() as u64 > self.lines {
            let count = self.start.len();
            return Err(format!(
                "the start has {count} lines; shorten it, or give [`lines={count}`]"
            ));
        }
        if let Some(line) = self
            .start
            .iter()
            .find(|line| line.conditions.len() > MAX_CONDITIONS)
        {
            return Err(format!(
                "the search keeps to {MAX_CONDITIONS} conditions a line; shorten the start's {:?}",
                text::excerpt(&line.to_string())
            ));
        }
        let only = |name| match self.test.values(name) {
            [value] => Ok(value),
            _ => Err(format!(
                "a search plays one value of {name}; start one for each"
            )),
        };
        let objective = self.test.rank_by.as_deref().unwrap_or("won");
        Ok(Goal {
            setup: Setup::new(parse(only("rules")?)?, parse(only("sight")?)?),
            objective: parse_objective(objective)?,
            max_lines: self.lines as usize,
            games: self.games,
            first_seed: TRAINING_SEEDS_START + self.search_seed * MAX_GAMES,
        })
    }

    pub(super) fn test(&self, best: &[Line], game: &Arc<dyn AnyGame>) -> TournamentRun {
        TournamentRun::new(
            self.test.clone(),
            Some(game.clone()),
            test_files(&self.start, best),
        )
    }

    /// The words after `cardlab` that repeat the run.
    pub(super) fn command(&self, setup: Setup) -> Vec<String> {
        [
            vec!["discover".to_owned()],
            flag("rules", setup.rules),
            flag("sight", setup.sight),
            flag("objective", &self.test.rank_metric().name),
            flag("lines", self.lines),
            flag("games", self.games),
            (self.from.as_ref()).map_or(Vec::new(), |path| flag("from", path)),
            flag("search-seed", self.search_seed),
            flag("test-deals", self.test_deals),
        ]
        .concat()
    }
}
