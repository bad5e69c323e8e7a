//! The public description of a search for a list.

use std::fmt::Display;

use cardlab_core::arena::BoxedPolicy;
use cardlab_core::catalog::{AnyCatalog, Attachments};
use cardlab_core::words::counted;
use cardlab_core::{Named, Refusal, text};
use cardlab_klondike::priorities::list::Line;
use cardlab_klondike::rule_lists::RULE_OPTIONS;
use cardlab_klondike::{Klondike, Priorities, Setup};
use cardlab_lab::Registry;
use cardlab_lab::experiment::command::texts;
use cardlab_lab::experiment::tournament::Request;
use cardlab_lab::experiment::{Experiment, Plan};
use cardlab_lab::game::OptionLists;
use cardlab_lab::runner::{Error, shell_command};

use super::settings::{BEST, DiscoverySettings, START, parse_objective, test_files};
use super::steps;

/// The search starts from the first of these that is short enough.
const STARTS: [&str; 3] = [
    "uncovers, most face_down\nto_foundation\nwhole_run\nfrom_talon\ndraw\nany",
    "uncovers, most face_down\nany",
    "any",
];

/// Searches for the best short [priority list](Priorities).
///
/// Its [results](cardlab_lab::experiment::Results) have the files `best.priorities`, `lines.csv` and
/// `curve.csv`, and the entrants `start` and `best`, on deals that the search never saw. Nothing is
/// checked until a [`Runner`](cardlab_lab::experiment::Runner) is given it.
#[derive(Clone, Debug)]
pub struct Discover {
    games: u64,
    lines: u64,
    options: OptionLists,
    objective: String,
    start: Option<String>,
    search_seed: u64,
    test_deals: Option<u64>,
}

impl Default for Discover {
    /// At most 12 lines, in 10 million games, for wins under the default rules and sight.
    fn default() -> Discover {
        Discover {
            games: 10_000_000,
            lines: 12,
            options: OptionLists::new(),
            objective: "won".to_owned(),
            start: None,
            search_seed: 0,
            test_deals: None,
        }
    }
}

impl Discover {
    /// The budget of training games.
    #[must_use]
    pub fn with_games(mut self, games: u64) -> Discover {
        self.games = games;
        self
    }

    /// The most lines that the list may have.
    #[must_use]
    pub fn with_lines(mut self, lines: u64) -> Discover {
        self.lines = lines;
        self
    }

    /// Sets `rules`, `draw`, `passes`, `runs`, `worry-back` or `sight`.
    #[must_use]
    pub fn with_option(mut self, name: &str, value: impl Display) -> Discover {
        self.options.insert(name.replace('_', "-"), texts([value]));
        self
    }

    /// The metric to raise: `won`, `foundation` or, under Vegas rules, `profit`.
    #[must_use]
    pub fn with_objective(mut self, metric: &str) -> Discover {
        self.objective = metric.to_owned();
        self
    }

    /// Starts from a `.priorities` file, written as for `-s`. Its parameters become plain numbers.
    #[must_use]
    pub fn with_start(mut self, file: &str) -> Discover {
        self.start = Some(file.to_owned());
        self
    }

    /// Searches with other deals and other random edits.
    #[must_use]
    pub fn with_search_seed(mut self, seed: u64) -> Discover {
        self.search_seed = seed;
        self
    }

    /// The fresh deals of the final test: by default a hundredth of the games, from 1,000 to 1,000,000.
    #[must_use]
    pub fn with_test_deals(mut self, deals: u64) -> Discover {
        self.test_deals = Some(deals);
        self
    }

    /// The lines to start from, and whether the command line could find them.
    fn start(
        &self,
        registry: &Registry,
        files: &mut Attachments,
    ) -> Result<(Vec<Line>, bool), Error> {
        let Some(typed) = &self.start else {
            let text = STARTS
                .iter()
                .find(|text| text.lines().count() as u64 <= self.lines.max(1));
            return Ok((text.unwrap_or(&"").parse::<Priorities>()?.lines, true));
        };
        let refusal = || {
            Error::refused(format!(
                "[`from`] needs a .priorities file, not {:?}",
                text::excerpt(typed)
            ))
        };
        if !typed.to_lowercase().contains(".priorities") && !typed.ends_with(".toml") {
            return Err(refusal());
        }
        let catalog = registry.catalog::<Klondike>();
        let spec = catalog.parse(typed, Setup::default(), files)?;
        let list: Priorities = spec.file_text().ok_or_else(refusal)?.parse()?;
        Ok((list.lines_with(&spec), catalog.is_on_command_line(&spec)))
    }
}

impl Experiment for Discover {
    fn plan(&self, registry: &Registry) -> Result<Plan, Error> {
        let known = || RULE_OPTIONS.into_iter().chain(["sight"]);
        if let Some(name) = (self.options.keys()).find(|name| known().all(|known| known != *name)) {
            return Err(Named::Option.unknown(name, known()).into());
        }
        parse_objective(&self.objective)
            .map_err(|error| Refusal::of_setting("objective", error))?;
        let (game, mut files) = (registry.game("klondike")?, Attachments::from_disk());
        let (start, is_on_command_line) = self.start(registry, &mut files)?;
        let mut test = Request {
            strategies: texts([START, BEST]),
            options: self.options.clone(),
            rank_by: Some(self.objective.clone()),
            ..Request::default()
        };
        test.options
            .insert("arena".to_owned(), texts([BoxedPolicy::NONE]));
        let mut test = test.settings(&*game, &mut test_files(&start, &start))?;
        test.baseline = Some(test.entrants[0].label.clone());
        let settings = DiscoverySettings {
            lines: self.lines,
            games: self.games,
            search_seed: self.search_seed,
            test_deals: (self.test_deals).unwrap_or((self.games / 100).clamp(1000, 1_000_000)),
            from: self.start.clone(),
            start,
            test,
        };
        let goal = settings.goal().map_err(Error::refused)?;
        let command = match is_on_command_line {
            true => shell_command(&settings.command(goal.setup)),
            false => String::new(),
        };
        let note = format!(
            "searching for at most {} that raise {}, in {}",
            counted(self.lines, "line"),
            settings.test.rank_metric().name,
            counted(self.games, "game")
        );
        let search = steps::search(settings, goal, game, command)?;
        Ok(Plan::search(search)
            .with_notes(files.notes())
            .with_notes(&[note]))
    }
}
