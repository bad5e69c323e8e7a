//! Cards, sets of cards, seeded decks and the files that hold them.

mod card;
mod deck;
mod file;
mod mersenne;
mod numbered;
mod random;
mod set;

pub use card::{Card, ParseCardError, Suit};
pub(crate) use deck::random_seed;
pub use deck::{Deck, DeckError, TRAINING_SEEDS_START};
pub use file::{CardFileError, DealFormat, DeckFile, TrickFile};
pub(crate) use file::{
    Content, DEALS_HEADER, MAX_BYTES, MAX_TITLE_LINES, PORTUGUESE_NOTE, STORED_DEALS_HEADER,
    decode_text, list_files, parse_card, read_deals, read_text, row_names, split_deal_index,
};
pub(crate) use numbered::{DealNumber, Dealer};
pub use random::Random;
pub use set::{CardSet, Cards};
