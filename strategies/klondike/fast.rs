//! The strongest player that takes no noticeable time.

use cardlab::klondike::{Entry, Rules, Setup, Sight, strongest_network};

pub fn entry() -> Entry {
    Entry::alias(
        "fast",
        "The strongest quick player for the rules and sight",
        resolve,
    )
}

fn resolve(setup: Setup) -> String {
    let learned = format!("learned:network={}", strongest_network(setup));
    match setup.sight {
        Sight::All => format!("solver:nodes=10000,fallback=({learned})"),
        Sight::Table if setup.rules == Rules::PACIENCIA => "reflex".to_owned(),
        _ => learned,
    }
}
