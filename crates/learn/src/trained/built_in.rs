//! The value networks that ship, and which of them suits a game.

use cardlab_klondike::{Passes, Rules, Runs, Setup, Sight};

use super::table::has_free_passes;

pub struct BuiltIn {
    /// As in `learned:network=NAME`.
    pub name: &'static str,
    pub bytes: &'static [u8],
}

macro_rules! networks {
    ($($name:literal),* $(,)?) => {
        &[$(BuiltIn { name: $name, bytes: include_bytes!(concat!("../../weights/", $name, ".bin")) }),*]
    };
}

/// A released network never changes: a stronger one gets a new name.
pub static BUILT_IN: &[BuiltIn] = networks![
    "paciencia",
    "draw1",
    "draw3",
    "vegas1",
    "vegas3",
    "paciencia-v2",
    "paciencia-stock",
    "draw1-v2",
    "draw1-passes3",
    "draw3-v2",
    "draw3-wide",
    "vegas1-cards",
    "vegas3-cards",
];

/// The weight file of a built-in network.
pub fn built_in(name: &str) -> Option<&'static [u8]> {
    let network = BUILT_IN.iter().find(|network| network.name == name)?;
    Some(network.bytes)
}

/// What `learned` plays unless it is told otherwise: the first network of the preset that is most
/// like `rules`.
pub fn first_network(rules: Rules) -> &'static str {
    match (rules.draw(), rules.passes(), rules.runs()) {
        (1, Passes::Unlimited, _) => "draw1",
        (_, Passes::Unlimited, _) => "draw3",
        (1, _, Runs::Whole) => "paciencia",
        (1, _, Runs::Partial) => "vegas1",
        _ => "vegas3",
    }
}

/// The built-in network that was trained for the game most like `setup`, leaving out the slower
/// `draw3-wide`, as a value for `learned:network=`. Those named `-cards` play for foundation cards, and
/// the others for wins. A later release may give another.
pub fn nearest_network(setup: Setup) -> &'static str {
    let rules = setup.rules;
    let is_one_pass = matches!(rules.passes(), Passes::Limited(passes) if passes.get() == 1);
    match (rules.draw(), has_free_passes(rules)) {
        (1, true) => "draw1-v2",
        (1, false) if !is_one_pass => "draw1-passes3",
        (1, false) if setup.sight >= Sight::Stock => "paciencia-stock",
        (1, false) if rules.runs() == Runs::Whole => "paciencia-v2",
        (1, false) => "vegas1-cards",
        (_, true) => "draw3-v2",
        (_, false) => "vegas3-cards",
    }
}
