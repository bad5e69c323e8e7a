//! The flags that say which deals to play.

use std::path::{Path, PathBuf};

use cardlab_core::words::printable;
use cardlab_klondike::positions;
use cardlab_lab::runner::{Deals, Error, OneDeal};

use super::exit::{Stop, note};

/// Prints the notes on the deals, such as a title that was skipped.
pub(super) fn noted(deals: Result<Deals, Error>) -> Result<Deals, Stop> {
    let deals = deals?;
    deals.notes().iter().for_each(|text| note(printable(text)));
    Ok(deals)
}

/// Deals by their seeds.
#[derive(clap::Args)]
#[group(id = "seeded", multiple = false)]
#[command(next_help_heading = "Deals")]
pub(super) struct SeedsArgs {
    /// A range of seeds: A..B leaves B out, A..=B includes it, and 10k, 1M or 1e6 are numbers too;
    /// pysol:A..B, kpat:A..B, solvitaire:A..B, greenfelt:A..B and microsoft:A..B are those programs' deals
    #[arg(long, value_name = "A..B", value_parser = Deals::parse_range)]
    seeds: Option<Deals>,

    /// One seed, `random`, or another program's deal: pysol:N, kpat:N, solvitaire:N, greenfelt:N or microsoft:N
    #[arg(long, value_name = "N", value_parser = Deals::parse_one, allow_negative_numbers = true)]
    seed: Option<Deals>,

    /// A file with one seed a line, or a CSV file with a seed column; - is standard input
    #[arg(long, value_name = "FILE")]
    seeds_file: Option<PathBuf>,
}

impl SeedsArgs {
    /// `None` if no flag was given.
    pub(super) fn deals(&self) -> Result<Option<Deals>, Stop> {
        let typed = self.seeds.clone().or(self.seed.clone()).map(Ok);
        let listed = self.seeds_file.as_ref().map(Deals::seeds_file);
        typed.or(listed).map(noted).transpose()
    }
}

/// Deals by their seeds, or from deck files.
#[derive(clap::Args)]
pub(super) struct DealsArgs {
    #[command(flatten)]
    seeds: SeedsArgs,

    /// Deck files, or folders of them; FILE#2 is a file's second deal, and - is standard input
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with = "seeded")]
    deck: Vec<PathBuf>,
}

impl DealsArgs {
    /// `None` if no flag was given.
    pub(super) fn deals(&self) -> Result<Option<Deals>, Stop> {
        match self.deck.is_empty() {
            true => self.seeds.deals(),
            false => noted(Deals::decks(&self.deck)).map(Some),
        }
    }

    /// The `position` files if there are any, and otherwise as [`DealsArgs::deals`].
    pub(super) fn deals_or(&self, position: &[PathBuf]) -> Result<Option<Deals>, Stop> {
        match position {
            [] => self.deals(),
            paths => noted(positions(paths)).map(Some),
        }
    }
}

/// One deal, by its seed or from a deck file.
#[derive(Clone, clap::Args)]
pub(super) struct OneDealArgs {
    /// The deal's seed, `random`, or another program's deal: pysol:N, kpat:N, solvitaire:N, greenfelt:N or microsoft:N
    #[arg(long, value_name = "N", value_parser = Deals::parse_one, allow_negative_numbers = true)]
    pub(super) seed: Option<Deals>,

    /// A deck file; FILE#2 is a file's second deal, and - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "seed")]
    pub(super) deck: Option<PathBuf>,
}

impl OneDealArgs {
    /// One deal, or `None` if no flag was given.
    pub(super) fn deals(&self) -> Result<Option<Deals>, Stop> {
        let file = self.deck.as_deref().map(Deals::one_deck);
        self.seed.clone().map(Ok).or(file).map(noted).transpose()
    }

    /// `None` if no flag was given.
    pub(super) fn deal(&self) -> Result<Option<OneDeal>, Stop> {
        Ok(self.deals()?.as_ref().map(OneDeal::first_of).transpose()?)
    }

    /// A deck or a `position` comes from the run's own copy, by the name in its row, so the file may
    /// be gone.
    pub(super) fn deal_of_run(
        &self,
        dir: &Path,
        deals: &Deals,
        position: Option<&Path>,
    ) -> Result<OneDeal, Stop> {
        let stored = match self.deck.as_deref().or(position) {
            Some(path) => deals.position_of_name(path)?,
            None => (self.seed.is_none() && deals.count() == 1).then_some(0),
        };
        if let Some(at) = stored {
            return Ok(OneDeal::at(deals, at)?);
        }
        let Some(named) = self.deals_or(position)? else {
            let flag = match deals.are_card_files() {
                true if deals.are_positions() => "--position NAME",
                true => "--deck NAME",
                false => "--seed N",
            };
            return Err(Stop::bad_input(format!(
                "say which deal of {} to take, with {flag}",
                dir.display()
            )));
        };
        let (deal, own) = deals.look_up(&named)?;
        if own.is_none() {
            note(deal.foreign_note(&dir.display().to_string()));
        }
        Ok(deal)
    }

    /// As [`OneDealArgs::deals`], or the one `position`.
    pub(super) fn deals_or(&self, position: Option<&Path>) -> Result<Option<Deals>, Stop> {
        match position {
            Some(path) if path.is_dir() => Err(Stop::bad_input(format!(
                "{}: it is a folder; name one file in it",
                path.display()
            ))),
            Some(path) => noted(positions([path])).map(Some),
            None => self.deals(),
        }
    }
}
