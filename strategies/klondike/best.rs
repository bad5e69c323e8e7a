//! The strongest player. With the sight `all` it solves the deal, and otherwise it takes less than a
//! tenth of a second a game.

use cardlab::klondike::{Entry, LearnedPlayers, Rules, Setup, Sight};

pub fn entry() -> Entry {
    Entry::alias(
        "best",
        "The strongest player for the rules and sight",
        resolve,
    )
}

fn resolve(setup: Setup) -> String {
    let learned = LearnedPlayers::nearest(setup).strong;
    let is_one_pass = setup.rules.passes() == Rules::PACIENCIA.passes();
    match setup.sight {
        Sight::All => format!("solver:fallback=({learned})"),
        // One drawn card shows little, and a wider search would mostly find the network's errors.
        Sight::Table if is_one_pass => format!("{learned},depth=1"),
        _ => format!("{learned},nodes=100,margin=0.1,depth=1,lines=5"),
    }
}
