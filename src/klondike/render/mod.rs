//! One game of Klondike, move by move: the board and the arena as text or as a picture.

mod board;
mod compact;
mod csv;
mod describe;
mod divergence;
mod observer;
mod palette;
mod replay;
mod strip;
mod style;
mod svg;
mod text;

pub(crate) use compact::CompactReplay;
pub(crate) use csv::CsvReplay;
pub(crate) use describe::{move_in_words, notes_in_words, storage_in_words};
pub(crate) use divergence::{Recording, write_divergence};
pub(crate) use observer::{Ending, Observer};
pub(crate) use replay::Replay;
pub(crate) use strip::{Strip, pile_letter};
pub(crate) use style::{TerminalStyle, card_name};
pub(crate) use svg::SvgReplay;
pub(crate) use text::TextReplay;
