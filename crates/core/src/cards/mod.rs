//! Cards, sets of cards, seeded decks and the files that hold them.

mod card;
mod deck;
mod file;
mod numbered;
mod random;
mod set;
mod shuffler;

pub use card::{Card, ParseCardError, Suit};
pub use deck::{Deck, DeckError, TRAINING_SEEDS_START, random_seed};
pub use file::{
    Board, CardFileError, Content, DEALS_HEADER, DealFormat, DeckFile, Diagnostic, MAX_BYTES,
    MAX_TITLE_LINES, PORTUGUESE_NOTE, STORED_DEALS_HEADERS, Slot, TrickFile, list_files,
    parse_card, read_deals, read_text, row_names, split_deal_index, unescaped,
};
pub use numbered::{DealNumber, Dealer};
pub use random::Random;
pub use set::{CardSet, Cards};
pub use shuffler::Shuffler;
