//! The games, kinds of run and strategies that ship with cardlab.

use cardlab_klondike::Klondike;
use cardlab_lab::runner::{Commit, set_commit};
use cardlab_lab::sequential::{Refereed, Sequential};
use cardlab_ponte::Ponte;

use crate::catalog::{Catalog, Entry};
use crate::experiment::Error;
use crate::game::Game;
use crate::game::Metric;
use crate::{arena, klondike, ponte};

/// Every game, strategy and arena policy that an experiment can name.
pub struct Registry(cardlab_lab::Registry);

impl Default for Registry {
    /// Klondike with its built-in arena policies, and Ponte, but no strategy.
    fn default() -> Registry {
        if let Some(hash) = option_env!("CARDLAB_GIT_COMMIT") {
            let is_dirty = option_env!("CARDLAB_GIT_DIRTY").map(|dirty| dirty == "true");
            set_commit(Commit { hash, is_dirty });
        }
        let registry = cardlab_klondike::register(cardlab_lab::Registry::default());
        let registry = cardlab_experiments::register(registry);
        Registry(cardlab_ponte::register(registry)).on_command_line()
    }
}

impl From<Registry> for cardlab_lab::Registry {
    fn from(registry: Registry) -> cardlab_lab::Registry {
        registry.0
    }
}

impl Registry {
    /// The strategies that ship with cardlab.
    pub fn builtin() -> Registry {
        let shared = cardlab_ponte::shared_strategies().into_iter();
        crate::strategies::register(shared.fold(Registry::default(), Registry::with_ponte))
            .with_klondike(cardlab_klondike::ismcts())
            .with_klondike(cardlab_klondike::protocol::entry())
            .on_command_line()
    }

    /// Lets recorded and suggested commands name all that it holds so far.
    pub(crate) fn on_command_line(mut self) -> Registry {
        self.0.put_on_command_line();
        let (klondike, _) = self.0.parts_mut::<Klondike>();
        klondike.arenas.put_on_command_line();
        self
    }

    /// Adds a game that is played move by move, with its own strategies and those that every such
    /// game has. One of its own takes the place of a shared one of the same name.
    ///
    /// # Panics
    /// If the registry has a game of that name already, or if a metric in which lower is better has
    /// no [worst value](crate::game::Metric::with_worst).
    #[must_use]
    pub fn with_sequential<G: Sequential>(
        self,
        game: G,
        strategies: impl IntoIterator<Item = Entry<G::Player>>,
    ) -> Registry {
        let shared = cardlab_lab::sequential::shared_strategies(&game);
        self.with_game(Refereed::new(game), shared.into_iter().chain(strategies))
    }

    /// Adds a game that plays a whole deal at a time, with its strategies.
    ///
    /// # Panics
    /// If the registry has a game of that name already.
    #[must_use]
    pub fn with_game<G: Game>(
        self,
        game: G,
        strategies: impl IntoIterator<Item = Entry<G::Player>>,
    ) -> Registry {
        Registry(self.0.with_game(game, strategies))
    }

    /// Adds a Klondike strategy, in place of any of the same name.
    #[must_use]
    pub fn with_klondike(mut self, entry: klondike::Entry) -> Registry {
        self.0.parts_mut::<Klondike>().1.add(entry);
        self
    }

    /// Supplies the text of a `.priorities` file, which then need not be on disk.
    #[doc(hidden)]
    #[must_use]
    pub fn with_priorities_file(mut self, name: &str, text: &str) -> Registry {
        self.0.parts_mut::<Klondike>().1.add_file(name, text);
        self
    }

    /// Adds a Ponte strategy, in place of any of the same name.
    #[must_use]
    pub fn with_ponte(mut self, entry: ponte::Entry) -> Registry {
        self.0.parts_mut::<Refereed<Ponte>>().1.add(entry);
        self
    }

    /// Adds an arena policy, in place of any of the same name.
    #[must_use]
    pub fn with_arena(mut self, entry: arena::Entry) -> Registry {
        self.0.parts_mut::<Klondike>().0.arenas.add(entry);
        self
    }

    /// One of a game's metrics, for a [`Tally`](crate::stats::Tally).
    ///
    /// # Errors
    /// If there is no such game or metric.
    pub fn metric(&self, game: &str, name: &str) -> Result<Metric, Error> {
        self.0.metric(game, name)
    }

    /// The arena policies.
    pub fn arena(&self) -> &Catalog<arena::BoxedPolicy> {
        Klondike::arenas(&self.0)
    }

    /// The Klondike strategies.
    pub fn klondike(&self) -> &Catalog<klondike::Player> {
        self.0.catalog::<Klondike>()
    }

    /// The Ponte strategies.
    pub fn ponte(&self) -> &Catalog<ponte::Player> {
        self.0.catalog::<Refereed<Ponte>>()
    }
}
