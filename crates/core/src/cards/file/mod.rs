//! Deck files and trick files, read as people really save them.
//!
//! Bytes become text (`source`), and text becomes lists of cards, each in its own format (`split`).
//! A list is then checked as a deck or as tricks (`card_list`). A CSV file with a deal in each row
//! is read as a stream (`table`).

mod board;
mod card_list;
mod digits;
mod error;
mod folder;
mod format;
mod layout;
mod named_piles;
mod plain;
mod pysol;
mod reader;
mod scan;
mod solvitaire;
mod solvitaire_board;
mod source;
mod split;
mod table;
mod unsupported;
mod words;

pub use board::{Board, Slot};
pub use error::{CardFileError, Diagnostic};
pub use folder::{list_files, row_names, split_deal_index};
pub use format::DealFormat;
pub use plain::MAX_TITLE_LINES;
pub use reader::{Content, DeckFile, TrickFile, read_deals};
pub use source::{MAX_BYTES, read_text};
pub use table::{DEALS_HEADER, STORED_DEALS_HEADERS, unescaped};
pub use words::{PORTUGUESE_NOTE, parse_card};
