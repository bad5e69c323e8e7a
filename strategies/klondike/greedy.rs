//! The fixed baseline: the first move that helps, with no thought for the next.

use cardlab::cards::CardSet;
use cardlab::klondike::{Context, Entry, Move, Strategy, View};

pub fn entry() -> Entry {
    let summary = "The baseline: to a foundation, a whole run, the waste card, or else draw";
    Entry::new("greedy", summary, |_| Ok(Greedy)).in_default_tournament()
}

#[derive(Clone)]
struct Greedy;

impl Strategy for Greedy {
    #[inline(always)]
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Option<Move> {
        let (homeward, stackable) = (view.movable_to_foundation(), view.movable_to_tableau());
        let stackable = stackable & (view.run_heads() | view.waste_top());
        let pile_of = |card: &_| view.tableau_pile_of(*card);
        if (homeward | stackable).is_empty() {
            context.note("no card is worth moving");
            view.stock_move()
        } else if let Some(card) = (homeward & view.tableau_tops()).iter().min_by_key(pile_of) {
            context.note("the leftmost tableau card that a foundation takes");
            view.move_to_foundation(card)
        } else if let Some(card) = homeward.lowest() {
            context.note("a foundation takes the waste card");
            view.move_to_foundation(card)
        } else if let Some(card) = (stackable & view.run_heads()).iter().max_by_key(pile_of) {
            context.note("the rightmost whole run that can move");
            view.move_to_tableau(card)
        } else {
            context.note("the tableau takes the waste card");
            view.move_to_tableau(stackable.lowest()?)
        }
    }

    #[inline(always)]
    fn draws_until(&self, view: &View<'_>) -> Option<CardSet> {
        Some(view.foundations_accept() | view.tableau_accepts())
    }
}
