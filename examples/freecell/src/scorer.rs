//! A strategy that moves to the best-looking position that it has not been in.

use std::collections::HashSet;

use cardlab::cards::Card;
use cardlab::catalog::{Context, Entry, Parameter};
use cardlab::sequential::{Player, Strategy};

use crate::FreeCell;
use crate::rules::{Move, Place, Position};

/// What the parts of a position are worth, if a foundation card is worth 20.
#[derive(Clone, Copy)]
pub struct Weights {
    space: i64,
    disorder: i64,
}

impl Weights {
    pub const DEFAULT: Weights = Weights {
        space: 4,
        disorder: 5,
    };

    pub fn worth(self, position: &Position) -> i64 {
        let (mut empty, mut misplaced) = (position.free_cells as i64, 0);
        for column in &position.columns {
            empty += i64::from(column.is_empty());
            let mut lowest = Card::KING;
            for card in column {
                misplaced += i64::from(card.rank() > lowest);
                lowest = lowest.min(card.rank());
            }
        }
        20 * i64::from(position.foundation_cards()) + self.space * empty - self.disorder * misplaced
    }
}

#[derive(Clone)]
struct Scorer {
    weights: Weights,
    seen: HashSet<([Vec<Card>; 8], [u8; 4])>,
}

impl Strategy<FreeCell> for Scorer {
    fn choose(&mut self, _: usize, &view: &&Position, context: &mut Context) -> Option<Move> {
        self.seen.insert((view.columns.clone(), view.foundations));
        let scored = view.moves().into_iter().filter_map(|mv| {
            let mut next = view.clone();
            next.play(mv);
            let worth = self.weights.worth(&next);
            context.score(mv, worth);
            (!self.seen.contains(&(next.columns, next.foundations))).then_some((mv, worth))
        });
        // With no new position in reach, it resigns.
        let (best, _) = scored.max_by_key(|&(_, worth)| worth)?;
        context.count("parked", (best.to == Place::Cell).into());
        Some(best)
    }
}

pub fn entry() -> Entry<Player<FreeCell>> {
    let entry = Entry::new("scorer", "Moves to the best-looking position", |settings| {
        let (space, disorder) = (settings.integer("space")?, settings.integer("disorder")?);
        Ok(Scorer {
            weights: Weights { space, disorder },
            seen: HashSet::new(),
        })
    });
    let Weights { space, disorder } = Weights::DEFAULT;
    let weight = |name, default, help| Parameter::integer(name, default, 0..=40, help);
    entry
        .parameter(weight(
            "space",
            space,
            "The worth of an empty cell or column",
        ))
        .parameter(weight(
            "disorder",
            disorder,
            "The cost of a card above a lower one",
        ))
        .with_metric("parked", "Moves to a free cell")
        .in_default_tournament()
}
