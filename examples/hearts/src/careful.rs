//! A strategy that ducks every trick that it can.

use cardlab::cards::{Card, CardSet, Suit};
use cardlab::catalog::{Context, Entry, Parameter};
use cardlab::sequential::{Player, Strategy};

use crate::Hearts;
use crate::rules::{HEARTS, QUEEN, SEATS, View, height};

pub fn entry() -> Entry<Player<Hearts>> {
    let summary = "Ducks when it can, and gets rid of its most dangerous cards";
    let weight = |name, default, help| Parameter::integer(name, default, 0..=20, help);
    Entry::new("careful", summary, |settings| {
        Ok(Careful {
            spades: settings.integer("spades")?,
            hearts: settings.integer("hearts")?,
        })
    })
    .parameter(weight("spades", 10, "The danger of the top three spades"))
    .parameter(weight("hearts", 2, "The danger of a heart"))
    .in_default_tournament()
}

#[derive(Clone)]
struct Careful {
    spades: u8,
    hearts: u8,
}

impl Strategy<Hearts> for Careful {
    fn choose(&mut self, _: usize, view: &View<'_>, context: &mut Context) -> Option<Card> {
        let (table, legal) = (view.table, view.legal());
        let danger = |&card: &Card| self.danger(card, view);
        let losers = |best: Card| -> CardSet {
            let loses = |card: &Card| card.suit() != best.suit() || height(*card) < height(best);
            legal.iter().filter(loses).collect()
        };
        let (reason, card) = match table.winner().map(losers) {
            _ if table.is_passing => ("passes a danger", legal.iter().max_by_key(danger)),
            Some(cards) if !cards.is_empty() => ("ducks", cards.iter().max_by_key(danger)),
            Some(_) if table.trick.len() == SEATS - 1 => {
                let rank = |card: &Card| (*card != QUEEN, danger(card));
                ("must win, so plays high", legal.iter().max_by_key(rank))
            }
            _ => ("hopes to be beaten", legal.iter().min_by_key(danger)),
        };
        context.note(reason);
        card
    }
}

impl Careful {
    fn danger(&self, card: Card, view: &View<'_>) -> u8 {
        let is_top_spade = card.suit() == Suit::Spades && height(card) >= height(QUEEN);
        let is_queen_out = !view.table.played.contains(QUEEN) || view.table.trick.contains(&QUEEN);
        height(card)
            + self.spades * (u8::from(is_top_spade && is_queen_out) + u8::from(card == QUEEN))
            + self.hearts * u8::from(HEARTS.contains(card))
    }
}
