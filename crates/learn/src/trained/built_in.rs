//! The value networks that ship, and which of them suits a game.

use cardlab_klondike::{Passes, Rules, Runs, Setup, Sight};

use super::table::{has_free_passes, is_one_pass};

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
    "general",
    "paciencia-wide",
    "draw3-wide-v2",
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

/// The network of one rule set that is most like `setup`. Stored reviews depend on it, so it never
/// changes.
pub fn nearest_specialist(setup: Setup) -> &'static str {
    let rules = setup.rules;
    match (rules.draw(), has_free_passes(rules)) {
        (1, true) => "draw1-v2",
        (1, false) if !is_one_pass(rules) => "draw1-passes3",
        (1, false) if setup.sight >= Sight::Stock => "paciencia-stock",
        (1, false) if rules.runs() == Runs::Whole => "paciencia-v2",
        (1, false) => "vegas1-cards",
        (_, true) => "draw3-v2",
        (_, false) => "vegas3-cards",
    }
}

/// The built-in network that suits `setup`, leaving out the slower wide ones, as a value for
/// `learned:network=`. `general` and those named `-cards` play for foundation cards, and the others for
/// wins. A later release may give another.
pub fn nearest_network(setup: Setup) -> &'static str {
    let rules = setup.rules;
    let passes = match rules.passes() {
        Passes::Limited(passes) if !has_free_passes(rules) => passes.get(),
        _ => return nearest_specialist(setup),
    };
    match (rules.draw(), passes) {
        (1, 1) | (1 | 3, 3..) => nearest_specialist(setup),
        // These two are the best at a stock that is never known, whatever the draw.
        (_, 1) if setup.sight == Sight::Table => match rules.runs() {
            Runs::Whole => "paciencia-v2",
            Runs::Partial => "vegas1-cards",
        },
        _ => "general",
    }
}

/// The strategy that plays a built-in network with the default search.
pub fn learned_with(network: &str) -> String {
    format!("learned:network={network}")
}

/// `learned` for one game, as values for `-s` that more parameters may follow.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LearnedPlayers {
    /// For when time matters.
    pub quick: String,
    /// With the strongest network and the default search.
    pub strong: String,
    /// With that network and a search past the next unseen card.
    pub deep: String,
}

impl LearnedPlayers {
    /// Those of the [`nearest_network`].
    pub fn nearest(setup: Setup) -> LearnedPlayers {
        let network = nearest_network(setup);
        let quick = match network {
            // The narrower search takes a quarter less time, and wins almost as often.
            "draw3-v2" if setup.sight < Sight::All => "draw3-v2,nodes=40,margin=0,cards=0.05",
            _ => network,
        };
        let (strong, search) = match network {
            "draw3-v2" => (
                "draw3-wide-v2",
                "nodes=200,margin=0.2,depth=1,lines=10,inner=60",
            ),
            // One drawn card shows little, and a wider search would mostly find the network's errors.
            "paciencia-v2" => ("paciencia-wide", "depth=1"),
            _ if setup.sight == Sight::Table && is_one_pass(setup.rules) => (network, "depth=1"),
            _ => (network, "nodes=100,margin=0.1,depth=1,lines=5"),
        };
        LearnedPlayers {
            quick: learned_with(quick),
            strong: learned_with(strong),
            deep: format!("{},{search}", learned_with(strong)),
        }
    }
}
