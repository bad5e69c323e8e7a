//! Turns what an earlier release stored into today's kind, settings, tally and command.
//!
//! This happens in memory, as a folder is opened, so nothing else asks for a format number.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value as Json;

use super::tournament::{Tally, TournamentSettings};
use crate::game::{Description, Legacy};
use crate::runner::{Error, Folder};

/// A game's part of the upgrade. It sees every folder, and leaves alone those of other games.
pub type Upgrade = fn(&mut Folder) -> Result<(), Error>;

pub(super) fn upgrade(folder: &mut Folder, games: &[Upgrade]) -> Result<(), Error> {
    folder.contents.lists_failed_deals = folder.format() > 1;
    games.iter().try_for_each(|upgrade| upgrade(folder))?;
    // A tuning used to raise a cost unless it was told to lower it.
    if folder.kind() == "tuning" && raises_cost(folder) {
        complete_command(folder, &["--maximise"]);
    }
    Ok(())
}

/// Early releases recorded commands that named Python functions, which no command line knows.
pub(super) fn upgrade_unplayable(folder: &mut Folder) {
    if folder.manifest().program.is_python() {
        folder.contents.command.clear();
    }
}

/// Adds a flag, with any value, to a stored command that lacks it and now needs it.
pub fn complete_command(folder: &mut Folder, words: &[&str]) {
    let command = &mut folder.contents.command;
    if !command.is_empty() && !command.contains(words[0]) {
        *command += &format!(" {}", words.join(" "));
    }
}

fn raises_cost(folder: &Folder) -> bool {
    #[derive(Deserialize)]
    struct Tuning {
        objective: String,
        #[serde(default)]
        minimise: bool,
        game: TournamentSettings,
    }
    folder.settings().is_ok_and(|tuning: Tuning| {
        let objective = tuning.game.find_metric(&tuning.objective);
        !tuning.minimise && objective.is_ok_and(|at| tuning.game.metrics[at].is_lower_better)
    })
}

/// Gives a tournament or a tuning of this game its seats, which format 2 did not record.
pub fn add_seating(folder: &mut Folder, game: &Description) {
    let stored = match folder.kind() {
        "tournament" => Some(&mut folder.contents.settings),
        "tuning" => (folder.contents.settings.get_mut("game")).and_then(toml::Value::as_table_mut),
        _ => None,
    };
    if let Some(stored) = stored
        && stored.get("game").and_then(toml::Value::as_str) == Some(&game.name)
        && let Ok(seating) = toml::Value::try_from(game.seating())
    {
        stored.entry("seating").or_insert(seating);
    }
}

/// Upgrades a tournament or a tuning of format 1, given its game's readers of that format.
pub fn from_format_1(
    folder: &mut Folder,
    read_settings: fn(&Json) -> Option<TournamentSettings>,
    read_tally: fn(Json) -> Option<Tally>,
) -> Result<(), Error> {
    let upgraded = read_settings(&folder.settings()?).and_then(|mut settings| {
        settings
            .metrics
            .iter_mut()
            .for_each(|metric| metric.tail = None);
        settings.legacy = Legacy::FORMAT_1;
        toml::Table::try_from(settings).ok()
    });
    let settings =
        upgraded.ok_or_else(|| folder.damaged_manifest("its settings cannot be read"))?;
    let contents = &mut folder.contents;
    let tally_path = if contents.kind == "tuning" {
        contents.settings.insert("game".to_owned(), settings.into());
        "/test"
    } else {
        (contents.kind, contents.settings) = ("tournament".to_owned(), settings);
        ""
    };
    contents.upgrade_tally = Arc::new(move |state| {
        // A folder that has been resumed or merged holds today's tally already.
        if let Some(stored) = state.pointer_mut(tally_path)
            && stored.get("differences").is_none()
            && let Some(tally) = read_tally(stored.clone())
        {
            *stored = serde_json::json!(tally);
        }
    });
    Ok(())
}
