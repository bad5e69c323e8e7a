//! The value networks that ship, and which of them suits a game.

use super::board::Model;
use crate::klondike::solver::Objective;
use crate::klondike::{Passes, Rules, Runs, Setup};

pub struct BuiltIn {
    /// As in `learned:network=NAME`.
    pub name: &'static str,
    pub bytes: &'static [u8],
}

macro_rules! networks {
    ($($name:literal),* $(,)?) => {
        &[$(BuiltIn { name: $name, bytes: include_bytes!(concat!("weights/", $name, ".bin")) }),*]
    };
}

/// A released network never changes: a stronger one gets a new name.
pub static BUILT_IN: &[BuiltIn] = networks!["paciencia", "draw1", "draw3", "vegas1", "vegas3"];

pub fn built_in(name: &str) -> Option<&'static BuiltIn> {
    BUILT_IN.iter().find(|network| network.name == name)
}

/// What `learned` plays unless it is told otherwise: the first network of the preset that is most
/// like `rules`.
pub fn first_for(rules: Rules) -> &'static BuiltIn {
    named(match (rules.draw(), rules.passes(), rules.runs()) {
        (1, Passes::Unlimited, _) => "draw1",
        (_, Passes::Unlimited, _) => "draw3",
        (1, _, Runs::Whole) => "paciencia",
        (1, _, Runs::Partial) => "vegas1",
        _ => "vegas3",
    })
}

/// The strongest network for `setup`.
pub fn built_in_for(setup: Setup, _objective: Objective) -> &'static BuiltIn {
    let _ = Model::default();
    first_for(setup.rules)
}

fn named(name: &str) -> &'static BuiltIn {
    built_in(name).expect("the name is in the list")
}
