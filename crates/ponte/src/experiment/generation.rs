//! Writes one trick file for each seed.

use std::any::Any;
use std::fs;
use std::path::PathBuf;

use cardlab_core::cards::TrickFile;
use cardlab_lab::runner::{AnyTally, Deal, Directory, Error, Log, OWN_TYPES, Work};

use super::seating::Foursome;
use crate::SEATS;

pub struct Generation {
    pub folder: PathBuf,
    /// At most 13.
    pub tricks: usize,
    /// Builds those who play the cards. Without them, the cards come as shuffled.
    pub players: Box<dyn Fn() -> Result<Option<Foursome>, String> + Send + Sync>,
}

type Worker = (Option<Foursome>, Directory);

impl Work for Generation {
    fn worker(&self) -> Result<Box<dyn Any>, String> {
        let foursome = (self.players)()?;
        fs::create_dir_all(&self.folder).map_err(|error| {
            format!("cannot make the folder {}: {error}", self.folder.display())
        })?;
        let directory = Directory::open(&self.folder).map_err(with_cause)?;
        Ok(Box::<Worker>::new((foursome, directory)))
    }

    fn play(
        &self,
        worker: &mut dyn Any,
        deal: &Deal<'_>,
        _: &mut AnyTally,
        _: &mut Log<'_>,
    ) -> Result<(), String> {
        let (foursome, directory) = worker.downcast_mut::<Worker>().expect(OWN_TYPES);
        let (deck, count) = (deal.deck(), SEATS * self.tricks);
        let text = match foursome.as_ref().map(|foursome| foursome.play(&deck)) {
            None => TrickFile::text(&deck.top_first()[..count]),
            Some(game) => match game.failure() {
                None => TrickFile::text(&game.history()[..count]),
                Some((seat, reason)) => {
                    return Err(format!("the strategy in seat {seat} failed: {reason}"));
                }
            },
        };
        // Windows allows no colon in a file's name.
        let name = deal.name().unwrap_or_default().replace(':', "-");
        let seed = deal.seed().map_or(name, |seed| seed.to_string());
        // A file that was cut short could pass for a shorter game, so it must appear whole.
        (directory.add(&format!("{seed}.txt"), text.as_bytes())).map_err(with_cause)
    }
}

fn with_cause(error: Error) -> String {
    match &error {
        Error::Write { source, .. } => format!("{error}: {source}"),
        _ => error.to_string(),
    }
}
