//! The flags that say which deals to play.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::exit::{OrBadInput, Stop, note};
use crate::cards::{Deck, DeckFile, list_files, random_seed, short_name};
use crate::numbers;
use crate::runner::{Deals, SeedRange, read_seed_list};

/// The value of `--seed`.
#[derive(Clone, Copy)]
pub(super) enum Seed {
    Given(u64),
    Random,
}

impl std::str::FromStr for Seed {
    type Err = String;

    fn from_str(typed: &str) -> Result<Seed, String> {
        match numbers::parse(typed) {
            Ok(seed) => Ok(Seed::Given(seed)),
            Err(_) if typed == "random" => Ok(Seed::Random),
            Err(_) if typed.contains("..") => {
                Err("--seed takes one seed; a range needs --seeds".to_owned())
            }
            Err(error) => Err(error.to_string()),
        }
    }
}

impl Seed {
    /// A random seed is printed, so that the deal can be played again.
    pub(super) fn pick(self) -> u64 {
        match self {
            Seed::Given(seed) => seed,
            Seed::Random => {
                let seed = random_seed();
                note(format_args!("seed {seed}"));
                seed
            }
        }
    }
}

/// Deals by their seeds.
#[derive(clap::Args)]
#[group(id = "seeded", multiple = false)]
#[command(next_help_heading = "Deals")]
pub(super) struct SeedsArgs {
    /// A range of seeds: A..B leaves B out, A..=B includes it, and 10k, 1M or 1e6 are numbers too
    #[arg(long, value_name = "A..B")]
    seeds: Option<SeedRange>,

    /// One seed, or `random`
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<Seed>,

    /// A file with one seed a line, or a CSV file with a seed column; - is standard input
    #[arg(long, value_name = "FILE")]
    seeds_file: Option<PathBuf>,
}

impl SeedsArgs {
    /// `None` if no flag was given.
    pub(super) fn deals(&self) -> Result<Option<Deals>, Stop> {
        if let Some(path) = &self.seeds_file {
            return Ok(Some(Deals::listed(read_seeds(path)?, path)));
        }
        let single = self.seed.map(|seed| SeedRange::single(seed.pick()));
        Ok(self.seeds.or(single).map(Deals::seeds))
    }
}

fn read_seeds(path: &Path) -> Result<Vec<u64>, Stop> {
    let seeds = if path == Path::new("-") {
        read_seed_list(std::io::stdin())
    } else {
        File::open(path)
            .map_err(|error| error.to_string())
            .and_then(read_seed_list)
    };
    seeds.map_err(|error| Stop::bad_input(format!("{}: {error}", path.display())))
}

/// Deals by their seeds, or from deck files.
#[derive(clap::Args)]
pub(super) struct DealsArgs {
    #[command(flatten)]
    seeds: SeedsArgs,

    /// Deck files, or folders of them; - is standard input
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with = "seeded")]
    deck: Vec<PathBuf>,
}

impl DealsArgs {
    /// `None` if no flag was given.
    pub(super) fn deals(&self) -> Result<Option<Deals>, Stop> {
        if self.deck.is_empty() {
            return self.seeds.deals();
        }
        let files = list_files(&self.deck).or_bad_input()?;
        files.notes.iter().for_each(note);
        Deals::from_files(&files.paths, |path| {
            Ok(read_deck(path)?.top_first().to_vec())
        })
        .map(Some)
    }
}

fn read_deck(path: &Path) -> Result<Deck, Stop> {
    let file = DeckFile::read(path).or_bad_input()?;
    file.notes().iter().for_each(note);
    Ok(file.deck())
}

/// One deal, by its seed or from a deck file.
#[derive(Clone, clap::Args)]
pub(super) struct OneDealArgs {
    /// The deal's seed, or `random`
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub(super) seed: Option<Seed>,

    /// A deck file; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "seed")]
    pub(super) deck: Option<PathBuf>,
}

pub(super) struct OneDeal {
    pub(super) deck: Deck,
    pub(super) seed: Option<u64>,
    pub(super) file_name: Option<String>,
}

impl OneDeal {
    pub(super) fn of_seed(seed: u64) -> OneDeal {
        OneDeal {
            deck: Deck::from_seed(seed),
            seed: Some(seed),
            file_name: None,
        }
    }
}

impl OneDealArgs {
    /// `None` if no flag was given.
    pub(super) fn deal(&self) -> Result<Option<OneDeal>, Stop> {
        let Some(path) = &self.deck else {
            return Ok(self.seed.map(|seed| OneDeal::of_seed(seed.pick())));
        };
        Ok(Some(OneDeal {
            deck: read_deck(path)?,
            seed: None,
            file_name: Some(short_name(path)),
        }))
    }
}
