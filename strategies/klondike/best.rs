//! The strongest player. With the sight `all` it solves the deal, and otherwise it takes less than a
//! tenth of a second a game.

use cardlab::klondike::{Entry, LearnedPlayers, Setup, Sight};

pub fn entry() -> Entry {
    Entry::alias(
        "best",
        "The strongest player for the rules and sight",
        resolve,
    )
}

fn resolve(setup: Setup) -> String {
    let learned = LearnedPlayers::nearest(setup);
    match setup.sight {
        Sight::All => format!("solver:fallback=({})", learned.strong),
        _ => learned.deep,
    }
}
