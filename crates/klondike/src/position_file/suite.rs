//! Positions in place of an experiment's deals.

use std::path::{Path, PathBuf};

use cardlab_core::cards::{Card, list_files, row_names};
use cardlab_lab::runner::{Deals, Error, FileDeal};

use super::PositionFile;
use crate::{Pile, Position, Rules, Sight, StrategyError};

/// The [position files](PositionFile) at these paths, or in these folders, for a tournament or a
/// solve to start from. `-` is standard input. They need the option `rules`.
///
/// # Errors
/// If a file does not hold a position in which every card is known.
pub fn positions(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Deals, Error> {
    let paths: Vec<PathBuf> = paths.into_iter().map(|path| path.as_ref().into()).collect();
    read(&paths)
}

fn read(paths: &[PathBuf]) -> Result<Deals, Error> {
    let list = list_files(paths).map_err(Error::bad_file)?;
    let mut files = Vec::new();
    for (path, name) in list.paths.iter().zip(row_names(&list.paths)) {
        let file = PositionFile::read(path).map_err(Error::bad_file)?;
        files.push((name, path.display().to_string(), file));
    }
    PositionFile::suite(files, list.notes)
}

impl PositionFile {
    /// Each file comes with the name of its rows, and its path if it has one.
    #[doc(hidden)]
    pub fn suite(
        files: Vec<(String, String, PositionFile)>,
        mut notes: Vec<String>,
    ) -> Result<Deals, Error> {
        let Some(likely_rules) = files.first().map(|(.., file)| file.likely_rules) else {
            return Err(Error::refused("name at least one position file"));
        };
        let mut deals = Vec::new();
        for (name, path, file) in files {
            deals.push(FileDeal {
                name,
                path,
                cards: cards_by_pile(&file.position(Rules::DRAW1).map_err(Error::bad_file)?),
                start: Some(file.piles.to_string()),
            });
            notes.extend(file.notes);
        }
        Deals::of_cards(deals, Some(likely_rules), notes)
    }
}

impl Position {
    /// The position whose text a deal has as its [start](cardlab_lab::runner::Deal::start).
    #[doc(hidden)]
    pub fn of_start(text: &str, rules: Rules) -> Result<Position, StrategyError> {
        let file = PositionFile::from_text("the position", text);
        let position = file.and_then(|file| file.piles.build(rules));
        position.map_err(|error| StrategyError::new(error.to_string()))
    }
}

fn cards_by_pile(position: &Position) -> Vec<Card> {
    let view = position.view(Sight::All);
    let cards = |pile| {
        view.face_down(pile)
            .into_iter()
            .flatten()
            .chain(view.face_up(pile))
    };
    Pile::ALL.into_iter().flat_map(cards).collect()
}
