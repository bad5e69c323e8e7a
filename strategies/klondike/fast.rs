//! The strongest player that takes no noticeable time.

use cardlab::klondike::{Entry, Rules, Setup, Sight, nearest_network};

pub fn entry() -> Entry {
    Entry::alias(
        "fast",
        "The strongest quick player for the rules and sight",
        resolve,
    )
}

fn resolve(setup: Setup) -> String {
    let network = nearest_network(setup);
    let learned = format!("learned:network={network}");
    match setup.sight {
        Sight::All => format!("solver:nodes=10000,fallback=({learned})"),
        Sight::Table if setup.rules == Rules::PACIENCIA => "reflex".to_owned(),
        // This narrower search takes a quarter less time, and wins almost as often.
        _ if network == "draw3-v2" => format!("{learned},nodes=40,margin=0,cards=0.05"),
        _ => learned,
    }
}
