//! From a file to the deals or the tricks that it holds.

use std::io::{Cursor, Read};
use std::path::Path;

use super::error::{CardFileError, Diagnostic};
use super::folder::split_deal_index;
use super::source::MAX_BYTES;
use super::table::{Header, Rows, STORED_DEALS_HEADERS};
use super::{plain, source, split, unsupported};
use crate::cards::{Card, Deck};
use crate::words::counted;

/// What a file is read as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Decks,
    Tricks,
}

/// One deck or game of a file.
pub struct ReadDeal {
    /// A deck from the top, or tricks in the order played.
    pub cards: Vec<Card>,
    /// The `N` of `FILE#N`, if the file holds several or one was asked for.
    pub index: Option<u64>,
    /// Its name in the run folder that the file belongs to.
    pub stored_name: Option<String>,
    /// For another program's deal, the presets under which it is mostly played.
    pub likely_rules: Option<&'static str>,
    pub is_portuguese: bool,
    pub notes: Vec<String>,
}

impl ReadDeal {
    fn new(cards: Vec<Card>, notes: Vec<String>) -> ReadDeal {
        ReadDeal {
            cards,
            index: None,
            stored_name: None,
            likely_rules: None,
            is_portuguese: false,
            notes,
        }
    }
}

type ReadDeals<'a> = Box<dyn Iterator<Item = Result<ReadDeal, CardFileError>> + 'a>;

/// The deals of `FILE`, of which there is at least one, or the one deal `FILE#N`. `-` is standard
/// input.
pub fn read_deals(path: &Path, content: Content) -> Result<ReadDeals<'static>, CardFileError> {
    let (path, wanted) = split_deal_index(path);
    let name = source::display_name(path);
    let deals = parse_deals(&name, source::open(path)?, content)?;
    let Some(wanted) = wanted else {
        return Ok(deals);
    };
    let mut count = 0;
    for deal in deals {
        let (deal, index) = (deal?, Some(wanted));
        count += 1;
        if count == wanted {
            return Ok(Box::new([Ok(ReadDeal { index, ..deal })].into_iter()));
        }
    }
    let count = counted(count, "deal");
    let message = format!("it has no deal {wanted}: it holds {count}, numbered from 1");
    Err(Diagnostic::on_file(message).into_error(&name))
}

/// Whether `text` is a plain deck, even if its title looks like the header of a table.
fn is_titled_deck(name: &str, text: &str, content: Content) -> bool {
    // A table's row holds a whole deck, at two characters or more for each card.
    let has_short_lines = text.lines().all(|line| line.len() < 2 * 52);
    content == Content::Decks && has_short_lines && parse_text(name, text, content).is_ok()
}

fn parse_deals<'a>(
    name: &str,
    mut file: impl Read + 'a,
    content: Content,
) -> Result<ReadDeals<'a>, CardFileError> {
    let start = source::read_start(&mut file).map_err(|fault| fault.into_error(name))?;
    let text = source::decode(&start);
    let header = text.as_ref().ok().and_then(|text| {
        let header = Header::find(text)?;
        let is_table = header.is_stored || content == Content::Decks;
        (is_table && !is_titled_deck(name, text, content)).then_some(header)
    });
    // A big table is streamed as it is. So is a stored one, whose names may hold line ends.
    let is_verbatim = start.len() > MAX_BYTES
        || (STORED_DEALS_HEADERS.iter()).any(|header| start.starts_with(header.as_bytes()));
    let deals = match header {
        Some(header) if is_verbatim => table(name, header, Cursor::new(start).chain(file), content),
        Some(header) => {
            text.and_then(|text| table(name, header, Cursor::new(text.into_owned()), content))
        }
        None => source::check_size(&start)
            .and_then(|()| parse_text(name, &text?, content))
            .map(|deals| -> ReadDeals<'a> { Box::new(deals.into_iter().map(Ok)) }),
    };
    let mut deals = deals.map_err(|fault| fault.into_error(name))?.peekable();
    let mut count = 0;
    Ok(Box::new(std::iter::from_fn(move || {
        let deal = deals.next()?;
        count += 1;
        let index = (count > 1 || deals.peek().is_some()).then_some(count);
        Some(deal.map(|deal| ReadDeal { index, ..deal }))
    })))
}

fn parse_text(name: &str, text: &str, content: Content) -> Result<Vec<ReadDeal>, Diagnostic> {
    if content == Content::Tricks {
        let list = plain::read_tricks(text)?;
        let (cards, mut notes) = (list.as_tricks()?, list.notes(name));
        if cards.is_empty() {
            notes.push(format!(
                "{name}: it holds no cards, so no tricks are scored"
            ));
        }
        return Ok(vec![ReadDeal::new(cards, notes)]);
    }
    let deals =
        split::deals(text).map_err(|fault| unsupported::recognise(text).unwrap_or(fault))?;
    let read = |deal: split::ListedDeal<'_>| {
        let mut notes = deal.list.notes(name);
        if deal.likely_rules.is_none() {
            notes.extend(plain::order_note(&deal.list).map(|note| note.about(name)));
        }
        ReadDeal {
            likely_rules: deal.likely_rules,
            is_portuguese: deal.list.is_portuguese,
            ..ReadDeal::new(deal.deck.top_first().to_vec(), notes)
        }
    };
    Ok(deals.into_iter().map(read).collect())
}

fn table<'a>(
    name: &str,
    header: Header,
    file: impl Read + 'a,
    content: Content,
) -> Result<ReadDeals<'a>, Diagnostic> {
    let mut rows = Rows::new(header, file);
    let no_rows = || Diagnostic::on_file("it has a header, but no deals");
    let first = rows.next_row()?.ok_or_else(no_rows)?;
    let rest = std::iter::from_fn(move || rows.next_row().transpose());
    let mut notes = Vec::from_iter(header.title_note().map(|note| note.about(name)));
    let name = name.to_owned();
    Ok(Box::new([Ok(first)].into_iter().chain(rest).map(
        move |row| {
            let row = row.map_err(|fault| fault.into_error(&name))?;
            let cards = row.check(|list| match content {
                Content::Decks => Ok(list.as_deck()?.top_first().to_vec()),
                Content::Tricks => list.as_tricks(),
            });
            let cards = cards.map_err(|fault| fault.into_error(&name))?;
            Ok(ReadDeal {
                stored_name: row.name,
                ..ReadDeal::new(cards, std::mem::take(&mut notes))
            })
        },
    )))
}

fn only_deal(name: &str, mut deals: ReadDeals<'_>) -> Result<ReadDeal, CardFileError> {
    let first = deals.next().expect("a file without a deal is refused")?;
    match deals.try_fold(1, |count, deal| deal.map(|_| count + 1))? {
        1 => Ok(first),
        count => Err(Diagnostic::on_file(format!(
            "it holds {count} deals; add #1 to #{count} to its name to choose one"
        ))
        .into_error(name)),
    }
}

/// One Klondike deal, from a file in any [`DealFormat`](super::DealFormat), or of a board that
/// another program printed.
///
/// ```
/// use cardlab::cards::{DealFormat, Deck, DeckFile};
///
/// let text = DealFormat::PySol.write(&Deck::from_seed(7));
/// let file = DeckFile::parse("seven.txt", text.as_bytes())?;
/// assert_eq!(file.deck(), Deck::from_seed(7));
/// # Ok::<(), cardlab::cards::CardFileError>(())
/// ```
#[derive(Clone, Debug)]
pub struct DeckFile {
    deck: Deck,
    notes: Vec<String>,
}

impl DeckFile {
    /// Reads the file at `path`, or standard input if it is `-`. `FILE#2` is the second deal of a
    /// file that holds several.
    ///
    /// # Errors
    /// If it cannot be read, is over 1 MiB, or does not hold exactly one whole deal.
    pub fn read(path: &Path) -> Result<DeckFile, CardFileError> {
        let deals = read_deals(path, Content::Decks)?;
        only_deal(&source::display_name(path), deals).map(DeckFile::of)
    }

    /// As [`DeckFile::read`], from a file's bytes. Messages call the file `name`.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<DeckFile, CardFileError> {
        only_deal(name, parse_deals(name, bytes, Content::Decks)?).map(DeckFile::of)
    }

    fn of(ReadDeal { cards, notes, .. }: ReadDeal) -> DeckFile {
        let deck = Deck::from_top(&cards).expect("the reader has checked the deck");
        DeckFile { deck, notes }
    }

    /// The deal.
    pub fn deck(&self) -> Deck {
        self.deck
    }

    /// What the user should be told, such as a title that was skipped.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

/// The cards of a game of Ponte in the order played: up to 13 whole tricks, no card twice.
#[derive(Clone, Debug)]
pub struct TrickFile {
    cards: Vec<Card>,
    notes: Vec<String>,
}

impl TrickFile {
    /// Reads the file at `path`, or standard input if it is `-`.
    ///
    /// # Errors
    /// If it cannot be read, is over 1 MiB, or holds anything but whole tricks.
    pub fn read(path: &Path) -> Result<TrickFile, CardFileError> {
        let games = read_deals(path, Content::Tricks)?;
        only_deal(&source::display_name(path), games).map(TrickFile::of)
    }

    /// As [`TrickFile::read`], from a file's bytes. Messages call the file `name`.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<TrickFile, CardFileError> {
        only_deal(name, parse_deals(name, bytes, Content::Tricks)?).map(TrickFile::of)
    }

    fn of(ReadDeal { cards, notes, .. }: ReadDeal) -> TrickFile {
        TrickFile { cards, notes }
    }

    /// The whole text of a trick file that holds `cards`, in lines such as `picche 1`.
    pub fn text(cards: &[Card]) -> String {
        plain::trick_text(cards)
    }

    /// The cards in the order played.
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    /// What the user should be told, such as that the file is blank.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}
