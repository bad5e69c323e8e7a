//! The flags that say which deals to play.

use std::path::{Path, PathBuf};

use cardlab_core::cards::Deck;
use cardlab_core::words::printable;
use cardlab_lab::runner::{Deal, Deals, Error};
use cardlab_lab::stats::format;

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
        self.deals()?.as_ref().map(OneDeal::first_of).transpose()
    }

    /// A deck comes from the run's own copy, by the name in its row, so the file may be gone.
    pub(super) fn deal_of_run(&self, dir: &Path, deals: &Deals) -> Result<OneDeal, Stop> {
        let find = |is_it: &dyn Fn(&Deal<'_>) -> bool| {
            let mut found = None;
            let searched = deals.visit(0..deals.count(), |_, deal| {
                found = is_it(deal).then(|| OneDeal::of(deal));
                found.is_none()
            });
            searched.map(|()| found)
        };
        let stored = match &self.deck {
            Some(path) if deals.are_card_files() => {
                let is_typed = |name: &str| {
                    let in_row = format::text(name);
                    let is_gone = || !path.exists() && path.ends_with(name);
                    path == Path::new(name) || path == Path::new(&*in_row) || is_gone()
                };
                find(&|deal| deal.name().is_some_and(is_typed))?
            }
            None if self.seed.is_none() && deals.count() == 1 => find(&|_| true)?,
            _ => None,
        };
        if let Some(deal) = stored {
            return Ok(deal);
        }
        let Some(named) = self.deals()? else {
            let flag = if deals.are_card_files() {
                "--deck NAME"
            } else {
                "--seed N"
            };
            return Err(Stop::bad_input(format!(
                "say which deal of {} to take, with {flag}",
                dir.display()
            )));
        };
        let deal = OneDeal::first_of(&named)?;
        // Take a numbered deal from the run, since a later release may deal other cards for that
        // number.
        let (own, is_range) = match deals.range_position(&named) {
            Some(position) => (position.map(|at| OneDeal::at(deals, at)).transpose()?, true),
            None if named.are_card_files() || deal.seed.is_some() => (None, false),
            None => (
                find(&|other| other.name() == deal.file_name.as_deref())?,
                false,
            ),
        };
        if let Some(own) = own {
            return Ok(own);
        }
        if is_range || find(&|other| other.deck() == deal.deck)?.is_none() {
            note(format_args!(
                "note: {} is not a deal of {}",
                printable(&deal.name()),
                dir.display()
            ));
        }
        Ok(deal)
    }
}

pub(super) struct OneDeal {
    pub(super) deck: Deck,
    pub(super) seed: Option<u64>,
    pub(super) file_name: Option<String>,
}

impl OneDeal {
    pub(super) fn of(deal: &Deal<'_>) -> OneDeal {
        OneDeal {
            deck: deal.deck(),
            seed: deal.seed(),
            file_name: deal.name().map(str::to_owned),
        }
    }

    pub(super) fn first_of(deals: &Deals) -> Result<OneDeal, Stop> {
        OneDeal::at(deals, 0)
    }

    pub(super) fn at(deals: &Deals, position: u64) -> Result<OneDeal, Stop> {
        let mut found = None;
        deals.visit(position..position + 1, |_, deal| {
            found.replace(OneDeal::of(deal)).is_none()
        })?;
        Ok(found.expect("the position is among the deals"))
    }

    pub(super) fn random() -> Result<OneDeal, Stop> {
        OneDeal::first_of(&noted(Deals::parse_one("random"))?)
    }
}
