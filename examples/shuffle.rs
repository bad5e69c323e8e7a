//! Shuffles the decks of the first N seeds and does nothing else: the floor for any experiment.

use std::hint::black_box;

use cardlab::cards::Deck;

fn main() -> Result<(), &'static str> {
    let count = std::env::args().nth(1).and_then(|text| text.parse().ok());
    for seed in 0..count.ok_or("give the number of decks, such as 1000000")? {
        black_box(Deck::from_seed(seed));
    }
    Ok(())
}
