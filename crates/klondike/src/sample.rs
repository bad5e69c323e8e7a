//! From a view to complete positions that a strategy may play on.

use cardlab_core::cards::Random;

use super::table::{HIDDEN_STARTS, Table};
use super::{Game, Pile, Position, Sight, View};

impl View<'_> {
    /// A position with the unseen cards dealt at random. It gives the same view as this one.
    ///
    /// The unseen cards, from lowest to highest, go through [`Random::shuffle`], and then fill the
    /// unknown places in the order of the piles, each from the bottom up.
    pub fn sample(&self, random: &mut Random) -> Position {
        self.filled(|codes| random.shuffle(codes))
    }

    /// As [`View::sample`], with `arrange` in place of the shuffle.
    #[inline]
    fn filled(&self, arrange: impl FnOnce(&mut [u8])) -> Position {
        let mut table = self.table_with_cards();
        let without_arena = View {
            table: &table,
            piles: None,
            ..*self
        };
        let (mut codes, mut count) = ([0; 52], 0);
        for card in without_arena.unseen() {
            codes[count] = card.code();
            count += 1;
        }
        arrange(&mut codes[..count]);
        let mut codes = codes.into_iter();
        let mut fill = |place: &mut u8| *place = codes.next().unwrap_or_default();
        if !self.knows_stock() {
            let stock = &mut table.talon[table.waste_len.into()..table.talon_len.into()];
            stock.iter_mut().rev().for_each(&mut fill);
        }
        if self.sight != Sight::All {
            for (start, count) in HIDDEN_STARTS.into_iter().zip(table.face_down) {
                let hidden = &mut table.hidden[start.into()..][..count.into()];
                hidden.iter_mut().for_each(&mut fill);
            }
        }
        Position(table)
    }

    /// As [`View::sample`], with this game's memory of the positions that have occurred.
    pub fn sample_game(&self, random: &mut Random) -> Game {
        Game {
            table: self.sample(random).0,
            history: self.history.clone(),
        }
    }

    /// As [`View::sample_game`] without the shuffle: a quick way to keep a view.
    #[doc(hidden)]
    pub fn to_game(&self) -> Game {
        Game {
            table: self.filled(|_| ()).0,
            history: self.history.clone(),
        }
    }

    /// The true position, if no card is unseen.
    pub fn position(&self) -> Option<Position> {
        (self.unseen().is_empty()).then(|| Position(self.table_with_cards()))
    }

    /// The table with the cards of any arena copied into it, so that it can be played on alone.
    pub(super) fn table_with_cards(&self) -> Table {
        let mut table = *self.table;
        let Some(piles) = self.piles else {
            return table;
        };
        let (waste, stock) =
            table.talon[..table.talon_len.into()].split_at_mut(table.waste_len.into());
        piles.read(Pile::WASTE.index(), waste.iter_mut());
        piles.read(Pile::STOCK.index(), stock.iter_mut().rev());
        for (column, pile) in Pile::TABLEAU.into_iter().enumerate() {
            let hidden = &mut table.hidden[HIDDEN_STARTS[column].into()..];
            piles.read(
                pile.index(),
                hidden[..table.face_down[column].into()].iter_mut(),
            );
        }
        table
    }
}
