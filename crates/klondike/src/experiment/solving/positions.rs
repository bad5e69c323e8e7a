//! Positions to solve in place of deals.

use std::path::PathBuf;

use cardlab_core::cards::{Card, list_files, row_names};
use cardlab_lab::runner::{Deals, Error};
use serde::{Deserialize, Serialize};

use crate::{Pile, Position, PositionError, PositionFile, Rules, SettingError, Sight};

/// A position file as `run.toml` holds it, so that the folder needs no other file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct StoredPosition {
    pub(super) path: String,
    text: String,
}

impl StoredPosition {
    pub(super) fn position(&self, rules: Rules) -> Result<Position, PositionError> {
        PositionFile::parse(&self.path, self.text.as_bytes())?.position(rules)
    }
}

/// The positions in these files and folders, a deal for each that gives its rows their name, and
/// the error if no rules are chosen.
pub(super) fn read(
    paths: &[PathBuf],
) -> Result<(Vec<StoredPosition>, Deals, Option<SettingError>), Error> {
    if paths.is_empty() {
        return Err(Error::refused("name at least one position file"));
    }
    let list = list_files(paths).map_err(Error::bad_file)?;
    let (mut positions, mut deals, mut notes) = (Vec::new(), Vec::new(), list.notes);
    let mut missing_rules = None;
    for (path, name) in list.paths.iter().zip(row_names(&list.paths)) {
        let file = PositionFile::read(path).map_err(Error::bad_file)?;
        let cards = cards_by_pile(&file.position(Rules::DRAW1).map_err(Error::bad_file)?);
        let (path, text) = (path.display().to_string(), file.piles().to_string());
        missing_rules.get_or_insert_with(|| file.missing_rules());
        notes.extend_from_slice(file.notes());
        deals.push((name, path.clone(), cards));
        positions.push(StoredPosition { path, text });
    }
    Ok((positions, Deals::of_cards(deals, notes)?, missing_rules))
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
