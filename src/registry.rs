//! The strategies of both games and the arena policies, by name.

use crate::catalog::Catalog;
use crate::{arena, klondike, ponte};

/// Every strategy that the command line can name.
pub struct Registry {
    klondike: Catalog<klondike::Player>,
    ponte: Catalog<ponte::Player>,
    arena: Catalog<arena::BoxedPolicy>,
}

impl Default for Registry {
    /// No strategy, and the built-in arena policies.
    fn default() -> Registry {
        let empty = Registry {
            klondike: Catalog::default(),
            ponte: Catalog::default(),
            arena: Catalog::default(),
        };
        (arena::built_in_entries().into_iter()).fold(empty, Registry::with_arena)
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
        self.klondike.add(entry);
        self
    }

    /// Adds a Ponte strategy, in place of any of the same name.
    #[must_use]
    pub fn with_ponte(mut self, entry: ponte::Entry) -> Registry {
        self.ponte.add(entry);
        self
    }

    /// Adds an arena policy, in place of any of the same name.
    #[must_use]
    pub fn with_arena(mut self, entry: arena::Entry) -> Registry {
        self.arena.add(entry);
        self
    }

    /// The arena policies.
    pub fn arena(&self) -> &Catalog<arena::BoxedPolicy> {
        &self.arena
    }

    /// The Klondike strategies.
    pub fn klondike(&self) -> &Catalog<klondike::Player> {
        &self.klondike
    }

    /// The Ponte strategies.
    pub fn ponte(&self) -> &Catalog<ponte::Player> {
        &self.ponte
    }
}
