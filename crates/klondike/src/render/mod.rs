//! One game of Klondike, move by move: the board and the arena as text or as a picture.

mod board;
mod compact;
mod csv;
mod describe;
mod divergence;
mod observer;
mod palette;
mod playback;
mod recording;
mod replay;
mod strip;
mod style;
mod svg;
mod text;

pub use compact::CompactReplay;
pub use csv::CsvReplay;
pub use describe::{arena_in_words, game_title, move_in_words, notes_in_words};
pub use divergence::write_divergence;
pub use observer::{Ending, Observer};
pub use playback::playback;
pub use recording::Recording;
pub use replay::Replayer;
pub use strip::{Strip, pile_letter};
pub use style::{TerminalStyle, card_name};
pub use svg::SvgReplay;
pub use text::TextReplay;
