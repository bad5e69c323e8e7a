//! Deck files, trick files and other programs' deals.

mod boards;
#[cfg(feature = "cli")]
mod command;
mod faults;
mod foreign;
mod forms;
mod fuzz;
mod pasted;

use cardlab::cards::{DealFormat, Deck, DeckFile, TrickFile};

const DECK_0: &str = include_str!("../data/card_files/deck-0.txt");
const FORMATS: [DealFormat; 4] = [
    DealFormat::Deck,
    DealFormat::Solvitaire,
    DealFormat::MinimalKlondike,
    DealFormat::PySol,
];

/// The deck, or the error's message.
fn deck(bytes: impl AsRef<[u8]>) -> Result<Deck, String> {
    let file = DeckFile::parse("deck.txt", bytes.as_ref());
    file.map(|file| file.deck()).map_err(|e| e.to_string())
}

/// Every deck of a file that may hold several, or the error's message.
fn decks(bytes: impl AsRef<[u8]>) -> Result<Vec<Deck>, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let mut decks = Vec::new();
    loop {
        let path = format!("{}#{}", file.path().display(), decks.len() + 1);
        match DeckFile::read(path.as_ref()).map_err(|error| error.to_string()) {
            Ok(read) => decks.push(read.deck()),
            Err(message) if message.contains("it has no deal ") => return Ok(decks),
            Err(message) => return Err(message),
        }
    }
}

/// The cards as cardlab writes them, or the error's message.
fn tricks(bytes: impl AsRef<[u8]>) -> Result<String, String> {
    let file = TrickFile::parse("carte.txt", bytes.as_ref()).map_err(|e| e.to_string())?;
    let names: Vec<String> = file.cards().iter().map(ToString::to_string).collect();
    Ok(names.join(" "))
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(outcome: Result<T, String>, fragments: &[&str]) {
    let message = outcome.expect_err("it should be refused");
    for fragment in fragments {
        assert!(message.contains(fragment), "no {fragment:?} in: {message}");
    }
}
