//! The ways to make [`Deals`]: from ranges, text, lists and card files.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::ops::{Bound, RangeBounds};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use cardlab_core::Refusal;
use cardlab_core::cards::{self, Content, DealNumber, Deck};
use cardlab_core::words::{counted, grouped};

use super::deals::{Deals, Source};
use super::error::Error;
use super::file_deals::{FileDeal, FileDeals};
use super::seed_list::SeedList;
use super::seeds::{DealRange, SeedRange};

/// A folder of files that each have a title must not bury the results in notes.
const MAX_FILE_NOTES: usize = 10;

impl Deals {
    /// The seeds `A..B` or `A..=B`.
    ///
    /// # Errors
    /// If the range is empty, reversed or has no end.
    pub fn seeds(range: impl RangeBounds<u64>) -> Result<Deals, Error> {
        let range = match (range.start_bound(), range.end_bound()) {
            (Bound::Included(first), Bound::Excluded(end)) => format!("{first}..{end}"),
            (Bound::Included(first), Bound::Included(last)) => format!("{first}..={last}"),
            _ => "..".to_owned(),
        };
        Deals::parse_range(&range)
    }

    /// These seeds, in this order.
    ///
    /// # Errors
    /// If there are none or more than four million, or if one is there twice.
    pub fn list(seeds: impl IntoIterator<Item = u64>) -> Result<Deals, Error> {
        let list = Arc::new(SeedList::of_seeds(seeds).map_err(wrong("seeds"))?);
        Ok(Deals::new(Source::List { list, path: None }, Vec::new()))
    }

    /// The seeds of a file with one on each line, or of the `seed` column of a CSV file. Deal
    /// numbers such as `pysol:12345` may stand in their place. `-` is standard input.
    ///
    /// # Errors
    /// As [`Deals::list`], or if a line is not clearly one seed.
    pub fn seeds_file(path: impl AsRef<Path>) -> Result<Deals, Error> {
        let name = path.as_ref().display().to_string();
        let read = match &*name {
            "-" => SeedList::read(std::io::stdin()),
            _ => (File::open(path).map_err(|error| error.to_string())).and_then(SeedList::read),
        };
        let (list, notes) = read.map_err(|error| Error::bad_file(format!("{name}: {error}")))?;
        let notes = notes.iter().map(|note| format!("{name}: {note}")).collect();
        let (list, path) = (Arc::new(list), Some(name));
        Ok(Deals::new(Source::List { list, path }, notes))
    }

    /// The Klondike deals of these files and folders, in any format that cardlab reads. `-` is
    /// standard input, and `FILE#2` the second deal of a file. A file given twice counts once.
    ///
    /// # Errors
    /// If there is no path, or a file holds anything but whole deals.
    pub fn decks(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Deals, Error> {
        read_files(&owned(paths), Content::Decks)
    }

    /// As [`Deals::decks`], for games of Ponte with their cards in the order played.
    ///
    /// # Errors
    /// If there is no path, or a file holds anything but whole tricks.
    pub fn trick_files(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Deals, Error> {
        read_files(&owned(paths), Content::Tricks)
    }

    /// Deals that the caller has read. `likely_rules` is for those that have no default rules.
    #[doc(hidden)]
    pub fn of_cards(
        deals: Vec<FileDeal>,
        likely_rules: Option<&'static str>,
        mut notes: Vec<String>,
    ) -> Result<Deals, Error> {
        let first = (deals.first()).ok_or_else(|| Error::refused("give at least one deal"))?;
        let (mut files, mut repeats) = (FileDeals::new(), Repeats::default());
        files.likely_rules = likely_rules.map(|rules| (first.source().to_owned(), rules));
        for deal in &deals {
            repeats.add(deal, files.count());
            (files.push(deal)).map_err(Error::writing(&std::env::temp_dir()))?;
        }
        notes.extend(repeats.note(&files));
        Ok(Deals::new(Source::Files(Arc::new(files)), notes))
    }

    /// These decks, in this order, each with its seed or its name if it has one.
    ///
    /// If each is the deck of its seed or deal number, results call them by those. Otherwise one
    /// without a name that fits is called `deck#1`, `deck#2` and so on, by its place.
    ///
    /// # Errors
    /// If there are none.
    pub fn of_decks(decks: &[(Option<String>, Deck)]) -> Result<Deals, Error> {
        let (mut names, mut likely_rules, mut are_numbered) = (Vec::new(), None, true);
        for (name, deck) in decks {
            let seed = name.as_ref().and_then(|name| name.parse().ok());
            let number = name
                .as_ref()
                .and_then(|name| name.parse::<DealNumber>().ok());
            let dealt = seed.map(Deck::from_seed).or(number.map(|it| it.deck()));
            are_numbered &= dealt == Some(*deck);
            likely_rules = likely_rules.or(number.map(|it| it.dealer().likely_rules()));
            names.push(
                name.as_deref()
                    .filter(|_| dealt.is_none_or(|it| it == *deck)),
            );
        }
        let lines = || Vec::from_iter(names.iter().flatten().copied()).join("\n");
        if are_numbered && let Ok((list, _)) = SeedList::read(lines().as_bytes()) {
            let (list, path) = (Arc::new(list), None);
            return Ok(Deals::new(Source::List { list, path }, Vec::new()));
        }
        let mut taken = HashSet::new();
        let deals = (1_u64..)
            .zip(names)
            .zip(decks)
            .map(|((place, name), (_, deck))| {
                let mut name = match name {
                    None | Some("") => format!("deck#{place}"),
                    Some(seed) if seed.parse::<u64>().is_ok() => format!("seed {seed}"),
                    Some(name) => name.to_owned(),
                };
                while !taken.insert(name.clone()) {
                    name += &format!("#{place}");
                }
                FileDeal {
                    name,
                    path: String::new(),
                    cards: deck.top_first().into(),
                    start: None,
                }
            });
        Deals::of_cards(deals.collect(), likely_rules, Vec::new())
    }

    /// The value of `--seeds`.
    #[doc(hidden)]
    pub fn parse_range(typed: &str) -> Result<Deals, Error> {
        let range = typed.parse().map_err(wrong("seeds"))?;
        Ok(Deals::new(Source::Range(range), Vec::new()))
    }

    /// The value of `--seed`. A random seed is noted, so that the deal can be played again.
    #[doc(hidden)]
    pub fn parse_one(typed: &str) -> Result<Deals, Error> {
        if typed == "random" {
            let seed = cards::random_seed();
            let source = Source::Range(SeedRange::single(seed).into());
            return Ok(Deals::new(source, vec![format!("seed {seed}")]));
        }
        let range = DealRange::parse_one(typed).map_err(wrong("seed"))?;
        Ok(Deals::new(Source::Range(range), Vec::new()))
    }

    /// The value of `--deck` for a command that takes one deal: any name that the column `deck`
    /// holds.
    #[doc(hidden)]
    pub fn one_deck(path: &Path) -> Result<Deals, Error> {
        let refuse = |reason| Err(Error::bad_file(format!("{}: {reason}", path.display())));
        if path.is_dir() {
            return refuse("it is a folder; name one file in it".to_owned());
        }
        let typed = path.to_string_lossy();
        if typed.parse::<DealNumber>().is_ok() && !path.exists() {
            return Deals::parse_one(&typed);
        }
        let deals = Deals::decks([path])?;
        match deals.count() {
            1 => Ok(deals),
            count => refuse(format!(
                "it holds {count} deals; add #1 to #{count} to its name to choose one"
            )),
        }
    }
}

impl FromStr for Deals {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Deals, Error> {
        match typed.contains("..") {
            true => Deals::parse_range(typed),
            false => Deals::parse_one(typed),
        }
    }
}

fn owned(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Vec<PathBuf> {
    paths.into_iter().map(|path| path.as_ref().into()).collect()
}

fn wrong(setting: &str) -> impl Fn(String) -> Refusal {
    move |message| Refusal::of_setting(setting, message)
}

fn read_files(given: &[PathBuf], content: Content) -> Result<Deals, Error> {
    if given.is_empty() {
        return Err(Error::refused("name at least one file or folder"));
    }

    let list = cards::list_files(given).map_err(Error::bad_file)?;
    let mut files = FileDeals::new();
    files.given = given
        .iter()
        .map(|path| path.display().to_string())
        .collect();
    let (mut file_notes, mut note_count) = (Vec::new(), 0);
    let mut repeats = Repeats::default();
    for (path, file_name) in list.paths.iter().zip(cards::row_names(&list.paths)) {
        let is_whole_file = cards::split_deal_index(path).1.is_none();
        for read in cards::read_deals(path, content).map_err(Error::bad_file)? {
            let read = read.map_err(Error::bad_file)?;
            let index = read.index.filter(|_| is_whole_file);
            let suffix = index.map_or_else(String::new, |index| format!("#{index}"));
            // The names of two runs may clash, so only a lone run's are kept.
            let stored_name = read.stored_name.filter(|_| list.paths.len() == 1);
            let deal = FileDeal {
                name: stored_name.unwrap_or_else(|| format!("{file_name}{suffix}")),
                path: format!("{}{suffix}", path.display()),
                cards: read.cards,
                start: None,
            };
            repeats.add(&deal, files.count());
            files
                .push(&deal)
                .map_err(Error::writing(&std::env::temp_dir()))?;
            if files.likely_rules.is_none() {
                files.likely_rules = read.likely_rules.map(|rules| (deal.path, rules));
            }
            files.has_portuguese |= read.is_portuguese;
            note_count += read.notes.len();
            file_notes.extend(
                read.notes
                    .into_iter()
                    .take(MAX_FILE_NOTES - file_notes.len()),
            );
        }
    }
    if let more @ 1.. = note_count - file_notes.len() {
        file_notes.push(format!(
            "and {} on the files",
            counted(more as u64, "more note")
        ));
    }
    let notes = (list.notes.into_iter().chain(file_notes)).chain(repeats.note(&files));
    let notes = notes.collect();
    Ok(Deals::new(Source::Files(Arc::new(files)), notes))
}

/// Finds deals with the same cards, by their hashes.
#[derive(Default)]
struct Repeats {
    hasher: RandomState,
    positions: HashMap<u64, u64>,
    count: u64,
    /// The first repeat's path, and the position of the deal that it repeats.
    first: Option<(String, u64)>,
}

impl Repeats {
    fn add(&mut self, deal: &FileDeal, position: u64) {
        match self
            .positions
            .entry(self.hasher.hash_one((&deal.cards, &deal.start)))
        {
            Entry::Vacant(entry) => drop(entry.insert(position)),
            Entry::Occupied(earlier) => {
                self.count += 1;
                self.first
                    .get_or_insert_with(|| (deal.source().to_owned(), *earlier.get()));
            }
        }
    }

    fn note(self, files: &FileDeals) -> Option<String> {
        let (path, position) = self.first?;
        let earlier = files.read(position..position + 1).ok()?.pop()?;
        let earlier = earlier.source();
        let others = match self.count - 1 {
            0 => String::new(),
            more => format!(", and there are {} more such repeats", grouped(more)),
        };
        Some(format!(
            "{path}: it has the same cards as {earlier}{others}; each counts, which makes \
             intervals too narrow"
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seeds_of(deals: Result<Deals, Error>) -> Result<Vec<u64>, Error> {
        let mut seeds = Vec::new();
        deals?.for_each(|deal| {
            seeds.extend(deal.seed());
            Ok::<_, Error>(())
        })?;
        Ok(seeds)
    }

    #[test]
    fn ranges_lists_and_text_give_their_seeds_in_order() -> Result<(), Error> {
        assert_eq!(seeds_of(Deals::seeds(3..5))?, [3, 4]);
        assert_eq!(seeds_of(Deals::seeds(u64::MAX..=u64::MAX))?, [u64::MAX]);
        assert_eq!(seeds_of(Deals::list([9, 2]))?, [9, 2]);
        assert_eq!(seeds_of("1k".parse())?, [1000]);
        let random: Deals = "random".parse()?;
        assert_eq!(random.notes(), [random.describe(0)]);
        for refused in [
            Deals::seeds(3..3),
            Deals::seeds(3..),
            Deals::seeds(0..=u64::MAX),
            Deals::list([]),
            Deals::list([1, 2, 1]),
            Deals::decks([""; 0]),
        ] {
            assert!(matches!(refused, Err(Error::Refused(_))));
        }
        Ok(())
    }

    #[test]
    fn a_short_trick_file_is_no_deck() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "AS 2S 3S 4S").unwrap();
        let error = seeds_of(Deals::trick_files([&file])).unwrap_err();
        assert!(error.to_string().contains("fewer than 52 cards"));
    }

    #[test]
    fn a_list_gets_a_note_on_what_may_have_been_lost() {
        let notes = |text: &str| SeedList::read(text.as_bytes()).unwrap().1.concat();
        assert!(notes("5\n18446744073709500000\n").contains("zeros after digit 15"));
        assert!(notes("name,seed\n#1,5\nb,6\n").contains("line 2: skipped as a comment"));
        assert!(notes("My seeds\n5\n").contains("skipped as a title"));
        assert_eq!(
            notes("# 4\n18446744073709551615\n18446744073709500000\n"),
            ""
        );
    }
}
