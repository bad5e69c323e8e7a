//! The games and their strategies, by name.

use std::any::Any;
use std::rc::Rc;
use std::sync::Arc;

use cardlab_core::Named;
use cardlab_core::cards::Deck;
use cardlab_core::catalog::{AnyCatalog, Attachments, Catalog, Entry, Spec, StrategyError};

use super::kind::Kind;
use super::per_deal::PerDeal;
use super::stepwise::Search;
use super::tournament::{AnyGame, AnyTable, Scoreboard, TournamentRun};
use super::tuning;
use super::upgrade::{self, Upgrade};
use crate::findings::Findings;
use crate::game::{Description, Game, OptionLists, Options, Scorecard, Seat, SeatPlan};
use crate::runner::{Deals, Error, Folder};
use crate::sequential::SequentialTable;
use crate::sequential::solve::Solving;

/// The run of a folder. Restoring it starts no other program.
pub(super) enum Stored {
    PerDeal(PerDeal),
    Search(Search),
}

impl Stored {
    /// The programs that playing would start, or why this build cannot play it.
    pub(super) fn programs(&self) -> Result<&[String], &String> {
        match self {
            Stored::PerDeal(run) => {
                (run.why_unplayable.as_ref()).map_or(Ok(&run.facts.programs), Err)
            }
            Stored::Search(search) => search.programs.as_deref(),
        }
    }
}

type Restore = dyn Fn(&Folder, &Registry) -> Result<Stored, Error> + Send + Sync;

/// Every game and strategy that an experiment can name.
pub struct Registry {
    games: Vec<Arc<dyn AnyGame>>,
    /// By the `kind` in `run.toml`.
    kinds: Vec<(&'static str, Box<Restore>)>,
    upgrades: Vec<Upgrade>,
}

struct Registered<G: Game> {
    game: G,
    description: Description,
    catalog: Arc<Catalog<G::Player>>,
}

impl Default for Registry {
    /// No game, and the kinds of run that every game has.
    fn default() -> Registry {
        let registry = Registry {
            games: Vec::new(),
            kinds: Vec::new(),
            upgrades: Vec::new(),
        };
        (registry.with_kind::<TournamentRun>().with_kind::<Solving>())
            .with_search(tuning::KIND, tuning::open)
    }
}

impl Registry {
    /// Lets it open the folders of a kind of run.
    pub fn with_kind<K: Kind>(mut self) -> Registry {
        let restore: Box<Restore> = Box::new(|folder, registry| {
            Ok(Stored::PerDeal(PerDeal::new(K::restore(folder, registry)?)))
        });
        self.kinds.push((K::SCHEMA.kind, restore));
        self
    }

    /// Lets it open the folders of a search, by their `kind` in `run.toml`.
    pub fn with_search(
        mut self,
        kind: &'static str,
        open: fn(&Folder, &Registry) -> Result<Search, Error>,
    ) -> Registry {
        let restore: Box<Restore> =
            Box::new(move |folder, registry| open(folder, registry).map(Stored::Search));
        self.kinds.push((kind, restore));
        self
    }

    /// Lets it open the folders that earlier releases wrote for a game.
    pub fn with_upgrade(mut self, upgrade: Upgrade) -> Registry {
        self.upgrades.push(upgrade);
        self
    }

    /// The strategies of the game `G`, which must be there.
    pub fn catalog<G: Game>(&self) -> &Arc<Catalog<G::Player>> {
        self.parts::<G>().1
    }

    /// Adds a game with its strategies.
    ///
    /// # Panics
    /// If the registry has a game of that name already.
    #[must_use]
    pub fn with_game<G: Game>(
        mut self,
        game: G,
        strategies: impl IntoIterator<Item = Entry<G::Player>>,
    ) -> Registry {
        let mut catalog = Catalog::default();
        strategies.into_iter().for_each(|entry| catalog.add(entry));
        let description = game.describe();
        let name = &description.name;
        assert!(self.game(name).is_err(), "two games are called {name}");
        self.games.push(Arc::new(Registered {
            game,
            description,
            catalog: Arc::new(catalog),
        }));
        self
    }

    /// The last game of type `G`, which must be there, and its strategies.
    pub fn parts<G: Game>(&self) -> (&G, &Arc<Catalog<G::Player>>) {
        let mut games = self.games.iter().rev().map(|game| &**game as &dyn Any);
        let found = games.find_map(<dyn Any>::downcast_ref::<Registered<G>>);
        let found = found.expect("the game is registered");
        (&found.game, &found.catalog)
    }

    pub fn parts_mut<G: Game>(&mut self) -> (&mut G, &mut Catalog<G::Player>) {
        // Only a runner shares the games, and it owns its registry.
        let games = self.games.iter_mut().rev().filter_map(Arc::get_mut);
        let mut games = games.map(|game| game as &mut dyn Any);
        let found = games.find_map(<dyn Any>::downcast_mut::<Registered<G>>);
        let found = found.expect("the game is registered");
        let catalog = Arc::get_mut(&mut found.catalog).expect("no run has begun");
        (&mut found.game, catalog)
    }

    /// Records that the command line knows the strategies so far, so that commands may name them.
    pub fn put_on_command_line(&mut self) {
        for game in self.games.iter_mut().filter_map(Arc::get_mut) {
            game.put_on_command_line();
        }
    }

    pub fn games(&self) -> &[Arc<dyn AnyGame>] {
        &self.games
    }

    pub fn game(&self, name: &str) -> Result<Arc<dyn AnyGame>, Error> {
        let names = || self.games.iter().map(|game| &*game.description().name);
        match names().position(|known| known == name) {
            Some(index) => Ok(self.games[index].clone()),
            None => Err(Named::Game.unknown(name, names()).into()),
        }
    }

    pub fn metric(&self, game: &str, name: &str) -> Result<crate::game::Metric, Error> {
        let game = self.game(game)?;
        let metrics = &game.description().metrics;
        let names = metrics.iter().map(|metric| &*metric.name);
        let found = metrics.iter().find(|metric| metric.name == name).cloned();
        found.ok_or_else(|| Named::Metric.unknown(name, names).into())
    }

    /// Upgrades a folder of any release, and restores its run.
    pub(super) fn restore(&self, folder: &mut Folder) -> Result<Stored, Error> {
        upgrade::upgrade(folder, &self.upgrades)?;
        let found = self.kinds.iter().find(|(kind, _)| *kind == folder.kind());
        let (_, open) = found.ok_or_else(|| folder.unknown_kind())?;
        let stored = open(folder, self)?;
        if stored.programs().is_err() {
            upgrade::upgrade_unplayable(folder);
        }
        Ok(stored)
    }
}

impl<G: Game> AnyGame for Registered<G> {
    fn description(&self) -> &Description {
        &self.description
    }

    fn read_options(
        &self,
        options: &mut OptionLists,
        files: &mut Attachments,
    ) -> Result<(), StrategyError> {
        self.game.read_options(options, files)
    }

    fn option_needed_for(&self, deals: &Deals) -> Option<(&'static str, String)> {
        self.game.option_needed_for(deals)
    }

    fn check_position(&self, text: &str, options: &Options) -> Result<(), StrategyError> {
        self.game.check_position(text, options)
    }

    fn label(&self, options: &Options, varying: &[&str]) -> Vec<String> {
        self.game.label(options, varying)
    }

    fn policy(
        &self,
        options: &Options,
        files: &mut Attachments,
    ) -> Result<Option<(Spec, &dyn AnyCatalog)>, StrategyError> {
        self.game.policy(options, files)
    }

    fn add_findings(
        &self,
        tournament: &Scoreboard<'_>,
        out: &mut Findings,
    ) -> Option<(String, f64)> {
        self.game.add_findings(tournament, out)
    }

    fn catalog(&self) -> &dyn AnyCatalog {
        &*self.catalog
    }

    fn put_on_command_line(&mut self) {
        Arc::get_mut(&mut self.catalog)
            .expect("no run has begun")
            .put_on_command_line();
    }

    fn expand(
        &self,
        text: &str,
        options: &Options,
        attachments: &mut Attachments,
    ) -> Result<Vec<Spec>, StrategyError> {
        (self.catalog).expand(text, self.game.setup(options)?, attachments)
    }

    fn table(self: Arc<Self>, plans: &[SeatPlan]) -> Result<Box<dyn AnyTable>, StrategyError> {
        let seat = |plan: &SeatPlan| {
            let owner = self.clone();
            Ok(Seat {
                plan: plan.clone(),
                setup: self.game.setup(&plan.options)?,
                build: Rc::new(move |spec, setup| owner.catalog.build(spec, setup)),
            })
        };
        let seats = plans.iter().map(seat).collect::<Result<_, _>>()?;
        let table = self.game.table(seats)?;
        Ok(Box::new((self, table)))
    }
}

impl<G: Game> AnyTable for (Arc<Registered<G>>, G::Table) {
    fn play(&mut self, deck: &Deck, scorecard: &mut Scorecard<'_>) {
        self.0.game.play(&mut self.1, deck, scorecard);
    }

    fn sequential(&mut self) -> Option<&mut dyn SequentialTable> {
        let table = (&mut self.1 as &mut dyn Any).downcast_mut::<Box<dyn SequentialTable>>()?;
        Some(&mut **table)
    }
}
