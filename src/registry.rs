//! The games, kinds of run and strategies that ship with cardlab.

use crate::catalog::Catalog;
use crate::experiment::kind::opener;
use crate::experiment::registry::Registry;
use crate::experiment::tournament::TournamentStudy;
use crate::experiment::tuning;
use crate::klondike::experiment::{Klondike, Reviewing, Solving, training};
use crate::ponte::experiment::{Comparison, Ponte};
use crate::{arena, klondike, ponte};

impl Default for Registry {
    /// Klondike with its built-in arena policies, and Ponte, but no strategy.
    fn default() -> Registry {
        let (_, open_tournament) = opener::<TournamentStudy>();
        let kinds = vec![
            opener::<TournamentStudy>(),
            tuning::opener(),
            training::opener(),
            opener::<Solving>(),
            opener::<Reviewing>(),
            opener::<Comparison>(),
            (ponte::experiment::FORMAT_1_KIND, open_tournament),
        ];
        Registry::with_kinds(kinds)
            .with_extended_game(Klondike::default(), |game| game)
            .with_extended_game(Ponte, |game| game)
    }
}

impl Registry {
    /// The strategies that ship with cardlab.
    pub fn builtin() -> Registry {
        crate::strategies::register(Registry::default())
            .with_klondike(klondike::protocol::entry())
            .with_ponte(ponte::protocol::entry())
    }

    /// Adds a Klondike strategy, in place of any of the same name.
    #[must_use]
    pub fn with_klondike(mut self, entry: klondike::Entry) -> Registry {
        self.parts_mut::<Klondike>().1.add(entry);
        self
    }

    /// Adds a Ponte strategy, in place of any of the same name.
    #[must_use]
    pub fn with_ponte(mut self, entry: ponte::Entry) -> Registry {
        self.parts_mut::<Ponte>().1.add(entry);
        self
    }

    /// Adds an arena policy, in place of any of the same name.
    #[must_use]
    pub fn with_arena(mut self, entry: arena::Entry) -> Registry {
        self.parts_mut::<Klondike>().0.arenas.add(entry);
        self
    }

    /// The arena policies.
    pub fn arena(&self) -> &Catalog<arena::BoxedPolicy> {
        &self.parts::<Klondike>().0.arenas
    }

    /// The Klondike strategies.
    pub fn klondike(&self) -> &Catalog<klondike::Player> {
        self.parts::<Klondike>().1
    }

    /// The Ponte strategies.
    pub fn ponte(&self) -> &Catalog<ponte::Player> {
        self.parts::<Ponte>().1
    }
}
