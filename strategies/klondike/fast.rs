//! The strongest player that takes no noticeable time.

use cardlab::klondike::{Entry, LearnedPlayers, Rules, Setup, Sight};

pub fn entry() -> Entry {
    Entry::alias(
        "fast",
        "The strongest quick player for the rules and sight",
        resolve,
    )
}

fn resolve(setup: Setup) -> String {
    let learned = LearnedPlayers::nearest(setup).quick;
    match setup.sight {
        Sight::All => format!("solver:nodes=10000,fallback=({learned})"),
        Sight::Table if setup.rules == Rules::PACIENCIA => "reflex".to_owned(),
        _ => learned,
    }
}
