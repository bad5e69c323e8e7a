//! The strategies of both games, by name.

use crate::catalog::Catalog;
use crate::{klondike, ponte};

/// Every strategy that the command line can name.
#[derive(Default)]
pub struct Registry {
    klondike: Catalog<klondike::Player>,
    ponte: Catalog<ponte::Player>,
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

    /// The Klondike strategies.
    pub fn klondike(&self) -> &Catalog<klondike::Player> {
        &self.klondike
    }

    /// The Ponte strategies.
    pub fn ponte(&self) -> &Catalog<ponte::Player> {
        &self.ponte
    }
}
