//! A pile's cards as a strategy reads them.

use std::fmt;

use cardlab_core::cards::{Card, CardSet};

/// Some cards of one pile, from the bottom up. Use `.rev()` to read from the top.
#[derive(Clone)]
pub struct PileCards<'a> {
    source: Source<'a>,
    /// Whether the bottom of the pile is the end of the source.
    is_reversed: bool,
}

#[derive(Clone)]
enum Source<'a> {
    Codes(std::slice::Iter<'a, u8>),
    /// From the lowest card up.
    Set(<CardSet as IntoIterator>::IntoIter),
}

impl<'a> PileCards<'a> {
    #[inline]
    pub(super) fn of_codes(codes: &'a [u8], is_reversed: bool) -> PileCards<'a> {
        let source = Source::Codes(codes.iter());
        PileCards {
            source,
            is_reversed,
        }
    }

    /// A foundation, or if `descends` a run.
    #[inline]
    pub(super) fn of_set(cards: CardSet, descends: bool) -> PileCards<'a> {
        PileCards {
            source: Source::Set(cards.iter()),
            is_reversed: descends,
        }
    }

    /// Skips `skipped` cards at one end of the source, and takes the next.
    #[inline(always)]
    fn take_from(&mut self, back: bool, skipped: usize) -> Option<Card> {
        let card = |&code: &u8| Card::from_known_code(code);
        match (&mut self.source, back) {
            (Source::Codes(codes), false) => codes.nth(skipped).map(card),
            (Source::Codes(codes), true) => codes.nth_back(skipped).map(card),
            (Source::Set(cards), false) => cards.nth(skipped),
            (Source::Set(cards), true) => cards.nth_back(skipped),
        }
    }
}

impl Iterator for PileCards<'_> {
    type Item = Card;

    #[inline]
    fn next(&mut self) -> Option<Card> {
        self.take_from(self.is_reversed, 0)
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<Card> {
        self.take_from(self.is_reversed, n)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        match &self.source {
            Source::Codes(codes) => codes.size_hint(),
            Source::Set(cards) => cards.size_hint(),
        }
    }
}

impl DoubleEndedIterator for PileCards<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<Card> {
        self.take_from(!self.is_reversed, 0)
    }

    #[inline]
    fn nth_back(&mut self, n: usize) -> Option<Card> {
        self.take_from(!self.is_reversed, n)
    }
}

impl ExactSizeIterator for PileCards<'_> {}

impl fmt::Debug for PileCards<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
