//! Reads a run's per-deal rows back, alone or beside those of another run on the same deals.

use std::collections::HashMap;

use cardlab_core::Reason;
use cardlab_core::cards::Deck;
use csv::StringRecord;

use super::results::{Cells, Results, Source};
use super::rows::unreadable;
use crate::runner::{Deal, Error};

/// The start of every so many deals is remembered, so that going back reads few rows twice.
const DEALS_BETWEEN_MARKS: u64 = 16;

/// A per-deal CSV, read one deal at a time in any order.
pub struct DealRows<'a> {
    results: &'a Results,
    reader: csv::Reader<Box<dyn Source + 'a>>,
    header: StringRecord,
    rows: Vec<StringRecord>,
    /// The place of the deal that the reader is at, among the finished ones.
    next: u64,
    marks: Vec<u64>,
}

/// An entrant's cells of one metric, by row and column number.
pub(crate) struct Selection(Vec<(usize, usize)>);

impl Selection {
    /// `None` if a cell is empty or holds no whole number.
    pub(crate) fn number(&self, rows: &[StringRecord]) -> Option<i64> {
        let mut cells = self.0.iter().map(|&(row, column)| &rows[row][column]);
        cells.try_fold(0_i64, |sum, cell| sum.checked_add(cell.parse().ok()?))
    }

    pub(crate) fn text(&self, rows: &[StringRecord]) -> String {
        match self.0[..] {
            [(row, column)] => rows[row][column].to_owned(),
            _ => self
                .number(rows)
                .map_or_else(String::new, |sum| sum.to_string()),
        }
    }
}

impl<'a> DealRows<'a> {
    pub fn open(results: &'a Results) -> Result<DealRows<'a>, Error> {
        let mut reader = csv::Reader::from_reader(results.per_deal_csv()?.0);
        Ok(DealRows {
            results,
            header: reader.headers().map_err(unreadable)?.clone(),
            reader,
            rows: vec![StringRecord::new(); results.row_layout()?.rows_per_deal],
            next: 0,
            marks: Vec::new(),
        })
    }

    pub fn column(&self, name: &str) -> Result<usize, Error> {
        let found = self.header.iter().position(|heading| heading == name);
        found.ok_or_else(|| Error::refused(format!("{} has no column {name}", self.results.name())))
    }

    pub(crate) fn select(&self, cells: Cells) -> Result<Selection, Error> {
        let locate = |(row, name): (usize, String)| Ok((row, self.column(&name)?));
        let located: Result<_, Error> = cells.into_iter().map(locate).collect();
        located.map(Selection)
    }

    /// Calls `visitor` with each finished deal and its rows, until it returns false.
    pub(crate) fn visit(
        &mut self,
        mut visitor: impl FnMut(&Deal<'_>, &[StringRecord]) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        visit_deals(self.results, |place, deal| visitor(deal, self.at(place)?))
    }

    /// Calls `visitor` with the rows of each deal that both runs have finished.
    pub fn join(
        &mut self,
        other: &mut DealRows<'_>,
        mut visitor: impl FnMut(&[StringRecord], &[StringRecord]),
    ) -> Result<(), Error> {
        // The index takes memory, so it is made of the shorter run.
        let is_shorter = self.results.deals() < other.results.deals();
        match is_shorter {
            true => other.look_up_in(self, &mut |theirs, ours| visitor(ours, theirs)),
            false => self.look_up_in(other, &mut visitor),
        }
    }

    fn look_up_in(
        &mut self,
        indexed: &mut DealRows<'_>,
        visitor: &mut dyn FnMut(&[StringRecord], &[StringRecord]),
    ) -> Result<(), Error> {
        let by_cards = self.results.all_deals()?.are_named();
        let mut index = Index::of(indexed.results, by_cards)?;
        self.visit(|deal, rows| {
            if let Some(place) = index.take(deal) {
                visitor(rows, indexed.at(place)?);
            }
            Ok(true)
        })
    }

    fn at(&mut self, place: u64) -> Result<&[StringRecord], Error> {
        let mark = (place / DEALS_BETWEEN_MARKS).min(self.marks.len().saturating_sub(1) as u64);
        if place < self.next || mark * DEALS_BETWEEN_MARKS > self.next {
            let mut position = csv::Position::new();
            position.set_byte(self.marks[mark as usize]);
            self.reader.seek(position).map_err(unreadable)?;
            self.next = mark * DEALS_BETWEEN_MARKS;
        }
        while self.next <= place {
            if self.next == self.marks.len() as u64 * DEALS_BETWEEN_MARKS {
                self.marks.push(self.reader.position().byte());
            }
            for row in &mut self.rows {
                if !self.reader.read_record(row).map_err(unreadable)? {
                    let name = self.results.name();
                    return Err(Reason::Damaged.refuse(format!("{name} has too few rows")));
                }
            }
            self.next += 1;
        }
        Ok(&self.rows)
    }
}

/// Calls `visitor` with each finished deal and its place among them, until it returns false.
fn visit_deals(
    results: &Results,
    mut visitor: impl FnMut(u64, &Deal<'_>) -> Result<bool, Error>,
) -> Result<(), Error> {
    let (positions, mut last) = (results.positions.clone(), Ok(true));
    let visited = results.all_deals()?.visit(positions, |position, deal| {
        last = visitor(position - results.positions.start, deal);
        matches!(last, Ok(true))
    });
    last?;
    visited.map_err(Error::rereading_deals)
}

/// From a deal to its place among the finished deals of a run.
enum Index {
    Range {
        first: u64,
        count: u64,
    },
    Seeds(HashMap<u64, u64>),
    /// With the text of a position, since two positions can have their cards in one order.
    Decks(HashMap<(Deck, Option<Box<str>>), u64>),
}

fn cards_of(deal: &Deal<'_>) -> (Deck, Option<Box<str>>) {
    (deal.deck(), deal.start().map(Box::from))
}

impl Index {
    fn of(results: &Results, by_cards: bool) -> Result<Index, Error> {
        let mut index = match results.seeds() {
            _ if by_cards || results.all_deals()?.are_named() => Index::Decks(HashMap::new()),
            Some(seeds) => {
                let (first, count) = (seeds.first(), seeds.count());
                return Ok(Index::Range { first, count });
            }
            None => Index::Seeds(HashMap::new()),
        };
        visit_deals(results, |place, deal| {
            match &mut index {
                Index::Seeds(seeds) => seeds.extend(deal.seed().map(|seed| (seed, place))),
                Index::Decks(decks) => decks.extend([(cards_of(deal), place)]),
                Index::Range { .. } => {}
            }
            Ok(true)
        })?;
        Ok(index)
    }

    /// Forgets the deal, so that one that a run holds twice is paired once.
    fn take(&mut self, deal: &Deal<'_>) -> Option<u64> {
        match self {
            Index::Range { first, count } => {
                deal.seed()?.checked_sub(*first).filter(|at| at < count)
            }
            Index::Seeds(seeds) => seeds.remove(&deal.seed()?),
            Index::Decks(decks) => decks.remove(&cards_of(deal)),
        }
    }
}
