//! Writes one trick file for each seed.

use std::any::Any;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use cardlab_core::cards::TrickFile;
use cardlab_core::catalog::Catalog;
use cardlab_lab::runner::{AnyTally, Deal, Directory, Error, Log, OWN_TYPES, Work};
use cardlab_lab::sequential::{Failure, Referee};

use crate::{Player, Ponte, Rules, SEATS};

pub struct Generation {
    pub folder: PathBuf,
    /// At most 13.
    pub tricks: usize,
    /// The strategies that play the cards. Without them, the cards come as shuffled.
    pub seats: Option<[String; SEATS]>,
    pub catalog: Arc<Catalog<Player>>,
    pub rules: Rules,
    pub strategy_seed: u64,
}

type Worker = (Referee<Ponte>, Vec<Player>, Directory);

impl Work for Generation {
    fn worker(&self) -> Result<Box<dyn Any>, String> {
        let referee = Referee::new(&Ponte, self.rules).with_strategy_seed(self.strategy_seed);
        let build = |(seat, text): (usize, &String)| {
            (self.catalog.player(text, self.rules)).map_err(|error| format!("seat {seat}: {error}"))
        };
        let seats = self.seats.iter().flatten().enumerate();
        let players = seats.map(build).collect::<Result<_, _>>()?;
        fs::create_dir_all(&self.folder).map_err(|error| {
            format!("cannot make the folder {}: {error}", self.folder.display())
        })?;
        let directory = Directory::open(&self.folder).map_err(with_cause)?;
        Ok(Box::<Worker>::new((referee, players, directory)))
    }

    fn play(
        &self,
        worker: &mut dyn Any,
        deal: &Deal<'_>,
        _: &mut AnyTally,
        _: &mut Log<'_>,
    ) -> Result<(), String> {
        let (referee, players, directory) = worker.downcast_mut::<Worker>().expect(OWN_TYPES);
        let (deck, count) = (deal.deck(), SEATS * self.tricks);
        let game = (!players.is_empty()).then(|| referee.play(&deck, &*players));
        let text = match game.transpose()? {
            None => TrickFile::text(&deck.top_first()[..count]),
            Some(game) => match game.failures.first() {
                None => TrickFile::text(&game.position.view().history()[..count]),
                Some(Failure { seat, reason, .. }) => {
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
