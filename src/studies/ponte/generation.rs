//! Writes one trick file for each seed.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{Foursome, Lineup};
use crate::cards::TrickFile;
use crate::ponte::{Referee, SEATS, Variant};
use crate::runner::{Deal, Log, Study};

pub(crate) struct Generation {
    pub(crate) folder: PathBuf,
    /// At most 13.
    pub(crate) tricks: usize,
    /// Who plays the cards. Without them, the cards come as shuffled.
    pub(crate) seats: Option<Lineup>,
    pub(crate) variant: Variant,
    pub(crate) strategy_seed: u64,
}

impl Study for Generation {
    type Worker = Option<Foursome>;
    type Tally = ();

    fn worker(&self) -> Result<Option<Foursome>, String> {
        let build = |seats: &Lineup| {
            let referee = Referee::new(seats.rules(self.variant));
            seats.foursome(referee.with_strategy_seed(self.strategy_seed))
        };
        let foursome = self.seats.as_ref().map(build).transpose()?;
        fs::create_dir_all(&self.folder).map_err(|error| {
            format!("cannot make the folder {}: {error}", self.folder.display())
        })?;
        Ok(foursome)
    }

    fn empty_tally(&self) {}

    fn merge(&self, (): &mut (), (): &()) {}

    fn play(
        &self,
        foursome: &mut Option<Foursome>,
        deal: &Deal<'_>,
        (): &mut (),
        _: &mut Log<'_>,
    ) -> Result<(), String> {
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
        let path = self.folder.join(format!("{seed}.txt"));
        let draft = self.folder.join(format!(".{seed}.txt.new"));
        write_once(&path, &draft, text.as_bytes())
            .map_err(|error| format!("cannot write {}: {error}", path.display()))
    }
}

/// Leaves a file that already holds `text`, so that an interrupted command can be repeated. A new
/// file appears whole, since one cut short could pass for a shorter game.
fn write_once(path: &Path, draft: &Path, text: &[u8]) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(old) if old.len() == text.len() as u64 && fs::read(path)? == text => Ok(()),
        Ok(_) => Err(io::Error::other(
            "it exists and holds something else; choose another --out",
        )),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            fs::write(draft, text)?;
            fs::rename(draft, path)
        }
        Err(error) => Err(error),
    }
}
