//! A table made from its piles instead of a deal.

use super::pile::PileSet;
use super::table::{ACES, Table};
use super::{Pile, Position, Rules, deal};
use crate::arena::{Room, Separate};
use crate::cards::{Card, CardSet, Deck};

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
        let home: CardSet = (Pile::FOUNDATIONS.into_iter().flat_map(cards_of).copied()).collect();
        let talon = cards_of(Pile::STOCK).len() + cards_of(Pile::WASTE).len();
        let mut table = Table {
            face_up: CardSet::EMPTY,
            tops: CardSet::EMPTY,
            heads: CardSet::EMPTY,
            covering: CardSet::EMPTY,
            home,
            next_up: (CardSet::from_bits(home.bits() << 4) | ACES) - home,
            waste_top: cards_of(Pile::WASTE).last().copied().into_iter().collect(),
            empty_piles: PileSet::default(),
            turn_overs,
            cards_to_place: talon as u8 + face_down.iter().sum::<u8>(),
            ..deal::SEPARATE.deal(&Deck::from_seed(0), rules)
        };
        for pile in Pile::ALL {
            while !table.is_empty(pile) {
                table.piles.pop(pile.index());
            }
            for card in cards_of(pile) {
                Separate.push(&mut table.piles, pile.index(), card.code(), 0);
            }
        }
        for (pile, face_down) in Pile::TABLEAU.into_iter().zip(face_down) {
            table.face_down[pile.index()] = face_down;
            table.index_run(pile, &cards_of(pile)[face_down.into()..]);
        }
        table.find_wanted_and_loose();
        table.make_automatic_moves(&mut Separate, &mut ());
        Position(table)
    }
}

impl Table {
    /// Adds the face-up cards of a tableau pile to the masks.
    fn index_run(&mut self, pile: Pile, run: &[Card]) {
        let (Some(&head), Some(&top)) = (run.first(), run.last()) else {
            self.empty_piles = self.empty_piles.with(pile);
            return;
        };
        self.heads.insert(head);
        self.tops.insert(top);
        if self.face_down[pile.index()] > 0 {
            self.covering.insert(head);
        }
        for &card in run {
            self.face_up.insert(card);
            self.pile_of[usize::from(card.code())] = pile;
        }
        for pair in run.windows(2).filter(|pair| pair[0].code() & 2 != 0) {
            self.on_major_suit.insert(pair[1]);
        }
    }
}
