//! A table made from its piles instead of a deal.

use cardlab_core::cards::{Card, CardSet};

use super::table::{HIDDEN_STARTS, Table};
use super::{Pile, Position, Rules, Sight};

impl Position {
    /// The position with these piles, after any automatic moves. The caller has validated them.
    ///
    /// `piles` is in the order of [`Pile::ALL`], each from the bottom up, and `face_down` counts the
    /// face-down cards of `t1` to `t7`. The stock has been seen if it has been turned over.
    pub(super) fn from_piles(
        piles: &[Vec<Card>; 13],
        face_down: [u8; 7],
        turn_overs: u32,
        rules: Rules,
    ) -> Position {
        let cards_of = |pile: Pile| &piles[pile.index()];
        let (waste, stock) = (cards_of(Pile::WASTE), cards_of(Pile::STOCK));
        let mut table = Table {
            home: (Pile::FOUNDATIONS.into_iter().flat_map(cards_of).copied()).collect(),
            waste_top: waste.last().copied().into_iter().collect(),
            face_down,
            talon_len: (waste.len() + stock.len()) as u8,
            waste_len: waste.len() as u8,
            turn_overs,
            ..Table::empty(rules)
        };
        for (code, card) in (table.talon.iter_mut()).zip(waste.iter().chain(stock.iter().rev())) {
            *code = card.code();
        }
        for (column, pile) in Pile::TABLEAU.into_iter().enumerate() {
            let (hidden, run) = cards_of(pile).split_at(face_down[column].into());
            for (height, card) in hidden.iter().enumerate() {
                table.hidden[usize::from(HIDDEN_STARTS[column]) + height] = card.code();
            }
            for &card in run {
                table.put_card_on_tableau(pile, CardSet::of(card));
            }
            if !hidden.is_empty() {
                table.supported |= table.heads & table.runs[column];
            }
        }
        table.find_wanted();
        table.make_automatic_moves(None);
        Position(table)
    }

    /// The tableau's top cards, which key the random stream of a strategy that starts here.
    pub(super) fn first_sight(&self) -> [u8; 8] {
        self.view(Sight::Table).tableau_tops().bits().to_le_bytes()
    }
}
