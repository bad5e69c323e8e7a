//! Cards, sets of cards, seeded decks and the files that hold them.

pub use cardlab_core::cards::{
    Card, CardFileError, CardSet, Cards, DealFormat, Deck, DeckError, DeckFile, ParseCardError,
    Random, Suit, TRAINING_SEEDS_START, TrickFile,
};
