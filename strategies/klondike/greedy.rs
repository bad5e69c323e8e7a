//! The fixed baseline: the first move that helps, with no thought for the next.

use cardlab::cards::{Card, CardSet};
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
        let homeward = view.movable_to_foundation();
        // A king with nothing beneath it has nowhere to go.
        let whole_runs = view.run_heads() - (CardSet::of_rank(Card::KING) - view.covering_cards());
        let stackable = (whole_runs | view.waste_top()) & view.tableau_accepts();
        if (homeward | stackable).is_empty() {
            context.note("no card is worth moving");
            view.stock_move()
        } else if !(homeward & view.tableau_tops()).is_empty() {
            context.note("the leftmost tableau card that a foundation takes");
            view.move_to_foundation(view.leftmost(homeward)?)
        } else if let Some(card) = homeward.lowest() {
            context.note("a foundation takes the waste card");
            view.move_to_foundation(card)
        } else if !(stackable & whole_runs).is_empty() {
            context.note("the rightmost whole run that can move");
            view.move_to_tableau(view.rightmost(stackable)?)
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
