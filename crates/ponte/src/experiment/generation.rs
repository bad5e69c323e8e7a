//! Writes one trick file for each seed.

use std::any::Any;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cardlab_core::cards::TrickFile;
use cardlab_core::catalog::Catalog;
use cardlab_lab::experiment::Runner;
use cardlab_lab::runner::{
    AnyTally, Deal, Deals, Directory, Error, Log, OWN_TYPES, Work, in_memory,
};
use cardlab_lab::sequential::{Failure, Referee, Refereed};

use crate::{Player, Ponte, Rules, SEATS, Variant};

pub struct Generation {
    pub folder: PathBuf,
    /// At most 13.
    pub tricks: usize,
    /// The strategies that play the cards. Without them, the cards come as shuffled.
    pub seats: Option<Vec<String>>,
    pub variant: Option<Variant>,
    pub follow_suit: bool,
    pub strategy_seed: u64,
}

impl Generation {
    /// Writes the files, and returns their number.
    pub fn write(self, deals: &Deals, runner: &mut Runner<'_>) -> Result<u64, Error> {
        self.check().map_err(Error::refused)?;
        let catalog = runner.registry().catalog::<Refereed<Ponte>>().clone();
        let work = Arc::new(Writing {
            files: self,
            catalog,
        });
        let written =
            runner.launch(|launch| in_memory(work, deals, launch.threads, launch.watcher));
        Ok(written?.deals)
    }

    fn check(&self) -> Result<(), String> {
        let has_rules = self.variant.is_some() || self.follow_suit || self.strategy_seed != 0;
        match self.seats.as_ref().map(Vec::len) {
            _ if self.folder == Path::new("-") => {
                Err("each seed makes a file, so [`out`] takes a folder".to_owned())
            }
            None if has_rules => Err("[`rules`], [`follow_suit`] and [`strategy_seed`] apply to \
                strategies; name four with [`seats`]"
                .to_owned()),
            None | Some(SEATS) => Ok(()),
            Some(count) => Err(format!(
                "[`seats`]: name {SEATS} strategies, one for each seat, not {count}"
            )),
        }
    }
}

struct Writing {
    files: Generation,
    catalog: Arc<Catalog<Player>>,
}

type Worker = (Referee<Ponte>, Vec<Player>, Directory);

impl Work for Writing {
    fn worker(&self) -> Result<Box<dyn Any>, String> {
        let (files, folder) = (&self.files, &self.files.folder);
        let rules = Rules::new(files.variant.unwrap_or(Variant::Ponte));
        let rules = rules.with_follow_suit(files.follow_suit);
        let referee = Referee::new(&Ponte, rules).with_strategy_seed(files.strategy_seed);
        let build = |(seat, text): (usize, &String)| {
            (self.catalog.player(text, rules)).map_err(|error| format!("seat {seat}: {error}"))
        };
        let seats = files.seats.iter().flatten().enumerate();
        let players = seats.map(build).collect::<Result<_, _>>()?;
        fs::create_dir_all(folder)
            .map_err(|error| format!("cannot make the folder {}: {error}", folder.display()))?;
        let directory = Directory::open(folder).map_err(with_cause)?;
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
        let (deck, count) = (deal.deck(), SEATS * self.files.tricks);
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
