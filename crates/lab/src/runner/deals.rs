//! The deals of an experiment, in order.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use cardlab_core::cards::{DEALS_HEADER, DealNumber, Dealer, PORTUGUESE_NOTE};
use cardlab_core::words::printable;
use cardlab_core::{Reason, Refusal};

use super::cells::{push_number, push_text};
use super::deal::{Deal, Origin};
use super::error::Error;
use super::file_deals::{FILES_AT_ONCE, FileDeal, FileDeals};
use super::seed_list::SeedList;
use super::seeds::{DealRange, SeedRange};
use super::shell::path_argument;

/// The deals of an experiment, in order: seeds, another program's deal numbers, or card files.
///
/// There is at least one. A range takes no memory, and a clone is cheap. [`str::parse`] reads what
/// `--seeds` and `--seed` take: `0..1M`, `7`, `random`, `pysol:12345` or `solvitaire:1..=10000`.
#[derive(Clone, Debug)]
pub struct Deals {
    pub(super) source: Source,
    pub(super) notes: Arc<[String]>,
    /// The path of a run folder's copy of a list or of files.
    pub(super) copy: Option<Arc<str>>,
    /// Whether these are a stored run's deals, in which `pysol:32000` stands for `pysol:ms32000`.
    pub(super) is_uncorrected: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Source {
    Range(DealRange),
    List {
        list: Arc<SeedList>,
        /// Where it was read.
        path: Option<String>,
    },
    Files(Arc<FileDeals>),
}

impl From<SeedRange> for Deals {
    fn from(range: SeedRange) -> Deals {
        Deals::new(Source::Range(range.into()), Vec::new())
    }
}

impl Deals {
    pub(super) fn new(source: Source, notes: Vec<String>) -> Deals {
        Deals {
            source,
            notes: notes.into(),
            copy: None,
            is_uncorrected: false,
        }
    }

    /// The number of deals.
    pub fn count(&self) -> u64 {
        match &self.source {
            Source::Range(range) => range.count,
            Source::List { list, .. } => list.len() as u64,
            Source::Files(files) => files.count(),
        }
    }

    /// What the user should be told, such as a title that was skipped or a file given twice.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Calls `visitor` with each deal in order, and stops at its first error.
    ///
    /// # Errors
    /// Also if some are trick files with fewer than 52 cards.
    pub fn for_each<E: From<Error>>(
        &self,
        mut visitor: impl FnMut(&Deal<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.check_decks()?;
        let mut outcome = Ok(());
        let visited = self.visit(0..self.count(), |_, deal| {
            outcome = visitor(deal);
            outcome.is_ok()
        });
        visited.map_err(Error::reading(&std::env::temp_dir()))?;
        outcome
    }

    /// Writes a row `seed,deck,cards` for each deal, with its cards from the top of the deck.
    /// [`Deals::decks`] reads that back.
    ///
    /// # Errors
    /// As [`Deals::for_each`], or if `out` fails.
    pub fn write_csv(&self, out: &mut dyn Write) -> Result<(), Error> {
        let failed = Error::writing(Path::new("the output"));
        let (mut out, mut row) = (io::BufWriter::new(out), Vec::from(DEALS_HEADER));
        self.for_each(|deal| {
            if let Some(seed) = deal.seed() {
                push_number(&mut row, seed);
            }
            row.push(b',');
            push_text(&mut row, deal.name().unwrap_or_default());
            for (index, card) in deal.deck().top_first().into_iter().enumerate() {
                row.push(if index == 0 { b',' } else { b' ' });
                row.extend(card.rank_name().bytes().chain([card.suit().letter() as u8]));
            }
            row.push(b'\n');
            out.write_all(row.drain(..).as_slice()).map_err(&failed)
        })?;
        out.flush().map_err(failed)
    }

    /// Refuses positions, and trick files with fewer than 52 cards, for work that needs whole decks.
    #[doc(hidden)]
    pub fn check_decks(&self) -> Result<(), Error> {
        match &self.source {
            Source::Files(files) if files.has_partial_deck => Err(Reason::BadFile.refuse(
                "some of the deals are trick files with fewer than 52 cards; give whole decks"
                    .to_owned(),
            )),
            _ if self.are_positions() => Err(Error::refused(
                "only a tournament or a solve of Klondike can start from positions",
            )),
            _ => Ok(()),
        }
    }

    /// Whether games start from a [position](Deal::start), and not from a deck.
    #[doc(hidden)]
    pub fn are_positions(&self) -> bool {
        matches!(&self.source, Source::Files(files) if files.are_positions)
    }

    /// Refuses the first position whose text fails `check`.
    #[doc(hidden)]
    pub fn check_positions(
        &self,
        check: &dyn Fn(&str) -> Result<(), Refusal>,
    ) -> Result<(), Error> {
        let mut outcome = Ok(());
        let visited = self.visit(0..self.count(), |_, deal| {
            let Origin::File(
                file @ FileDeal {
                    start: Some(text), ..
                },
            ) = deal.0
            else {
                return false;
            };
            outcome = check(text).map_err(|error| error.within(printable(file.source())));
            outcome.is_ok()
        });
        visited.map_err(Error::rereading_deals)?;
        outcome.map_err(Error::bad_file)
    }

    /// Whether rows call the deals by a name rather than by a seed.
    #[doc(hidden)]
    pub fn are_named(&self) -> bool {
        self.are_card_files() || self.dealer().is_some()
    }

    /// Whether the deals are deck files or trick files.
    #[doc(hidden)]
    pub fn are_card_files(&self) -> bool {
        matches!(self.source, Source::Files(_))
    }

    pub(super) fn range(&self) -> Option<DealRange> {
        match self.source {
            Source::Range(range) => Some(range),
            Source::List { .. } | Source::Files(_) => None,
        }
    }

    pub(crate) fn seed_range(&self) -> Option<SeedRange> {
        self.range()?.seeds()
    }

    /// These positions as `--seeds` takes them, if the deals are a range of seeds or of numbers.
    #[doc(hidden)]
    pub fn range_text(&self, positions: Range<u64>) -> Option<String> {
        Some(self.range()?.part(positions)?.to_string())
    }

    /// The position of `other`'s first deal among these. The outer `None` means that these are no range.
    #[doc(hidden)]
    pub fn range_position(&self, other: &Deals) -> Option<Option<u64>> {
        let range = self.range()?;
        Some(other.range().and_then(|other| range.position_of(other)))
    }

    /// The program whose numbers these are.
    fn dealer(&self) -> Option<Dealer> {
        match &self.source {
            Source::Range(range) => range.dealer,
            Source::List { list, .. } => list.dealer(),
            Source::Files(_) => None,
        }
    }

    /// If any deal is another program's: what messages call the first, and its likely rules.
    #[doc(hidden)]
    pub fn likely_rules(&self) -> Option<(String, &'static str)> {
        match &self.source {
            Source::Files(files) => files.likely_rules.clone(),
            _ => Some((self.kind_and_name(0).1, self.dealer()?.likely_rules())),
        }
    }

    /// A note for when the cards of a Portuguese deck file are shown in English letters.
    #[doc(hidden)]
    pub fn letters_note(&self) -> Option<&'static str> {
        matches!(&self.source, Source::Files(files) if files.has_portuguese)
            .then_some(PORTUGUESE_NOTE)
    }

    /// The flag and values that name exactly these deals, such as `--seeds 0..10`.
    ///
    /// Files may change, so a run folder's copy is named if there is one that a flag reads. Without
    /// one, deals that have no file get no value, or standard input.
    #[doc(hidden)]
    pub fn arguments(&self) -> Vec<String> {
        let (flag, values) = match (&self.source, self.copy.as_deref()) {
            (Source::Range(range), _) => ("--seeds", vec![range.to_string()]),
            (Source::List { path, .. }, copy) => {
                let path = copy.or(path.as_deref()).unwrap_or("-");
                ("--seeds-file", vec![path_argument(path)])
            }
            (Source::Files(files), _) if files.are_positions => {
                let deals = files.read(0..files.count()).unwrap_or_default();
                let path = |deal: &FileDeal| match &*deal.path {
                    "" => "-".to_owned(),
                    path => path_argument(path),
                };
                ("--position", deals.iter().map(path).collect())
            }
            (Source::Files(_), Some(copy)) => ("--deck", vec![path_argument(copy)]),
            (Source::Files(files), None) => {
                let paths = files.given.iter().map(|path| path_argument(path));
                ("--deck", paths.collect())
            }
        };
        std::iter::once(flag.to_owned()).chain(values).collect()
    }

    /// The flag and value that name one deal, such as `--seed 7`. `None` if it is in no file.
    #[doc(hidden)]
    pub fn arguments_of(&self, position: u64) -> Option<[String; 2]> {
        let (flag, mut value) = self.kind_and_name(position);
        if let Source::Files(files) = &self.source {
            value = match &self.copy {
                Some(copy) if !files.are_positions => format!("{copy}#{}", position + 1),
                _ => files.read(position..position + 1).ok()?.pop()?.path,
            };
        }
        (!value.is_empty()).then(|| [format!("--{flag}"), path_argument(&value)])
    }

    /// One deal in words: `seed 7`, `deck a.txt` or `deck#2`.
    #[doc(hidden)]
    pub fn describe(&self, position: u64) -> String {
        let (kind, name) = self.kind_and_name(position);
        match name.starts_with(&format!("{kind}#")) {
            true => name,
            false => format!("{kind} {name}"),
        }
    }

    fn kind_and_name(&self, position: u64) -> (&'static str, String) {
        let mut found = Default::default();
        let _ = self.visit(position..position.saturating_add(1), |_, deal| {
            found = match deal.0 {
                Origin::Seed(seed) => ("seed", seed.to_string()),
                Origin::Number(_, name) => ("seed", name.to_owned()),
                Origin::File(file) if file.start.is_some() => {
                    ("position", file.source().to_owned())
                }
                Origin::File(file) => ("deck", file.source().to_owned()),
            };
            false
        });
        found
    }

    /// Calls `visitor` with each position and its deal, until it returns false.
    #[inline]
    #[doc(hidden)]
    pub fn visit(
        &self,
        positions: Range<u64>,
        mut visitor: impl FnMut(u64, &Deal<'_>) -> bool,
    ) -> io::Result<()> {
        let end = positions.end.min(self.count());
        let (mut loaded, mut named) = (Vec::new(), (None, String::new()));
        for position in positions.start..end {
            let origin = match &self.source {
                Source::Range(range) => match range.number_at(position) {
                    None => Origin::Seed(range.first as u64 + position),
                    Some(number) => self.numbered(number, &mut named),
                },
                Source::List { list, .. } => match &**list {
                    SeedList::Seeds(seeds) => Origin::Seed(seeds[position as usize]),
                    SeedList::Numbers(numbers) => {
                        self.numbered(numbers[position as usize], &mut named)
                    }
                },
                Source::Files(files) => {
                    let index = (position - positions.start) % FILES_AT_ONCE;
                    if index == 0 {
                        loaded = files.read(position..end.min(position + FILES_AT_ONCE))?;
                    }
                    Origin::File(&loaded[index as usize])
                }
            };
            if !visitor(position, &Deal(origin)) {
                break;
            }
        }
        Ok(())
    }

    /// A numbered deal that borrows its number and its name from `storage`.
    fn numbered<'a>(
        &self,
        mut number: DealNumber,
        storage: &'a mut (Option<DealNumber>, String),
    ) -> Origin<'a> {
        let (stored, name) = storage;
        name.clear();
        let _ = write!(name, "{number}");
        if self.is_uncorrected && number == DealNumber::PYSOL_32000 {
            number = DealNumber::PYSOL_MS_32000;
        }
        Origin::Number(stored.insert(number), name)
    }
}
