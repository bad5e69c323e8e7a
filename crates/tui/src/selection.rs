//! Where the person points, and which move they mean by it.

use cardlab_core::cards::Card;
use cardlab_klondike::{IllegalMove, Move, Pile, Runs, View};

/// The piles above the seven tableau piles. The waste spreads over two places.
const TOP_ROW: [Pile; 7] = {
    let [clubs, diamonds, hearts, spades] = Pile::FOUNDATIONS;
    [
        Pile::STOCK,
        Pile::WASTE,
        Pile::WASTE,
        clubs,
        diamonds,
        hearts,
        spades,
    ]
};

/// The top cards of a pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Selection {
    pub(super) pile: Pile,
    /// `None` leaves it to the target, since at most one card of a run fits there.
    pub(super) count: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) enum Direction {
    Left,
    Right,
    Up,
    Down,
}

/// The place of a pile in its row, from the left.
pub(super) fn column_of(pile: Pile) -> usize {
    let place_in = |row: [Pile; 7]| row.iter().position(|&other| other == pile);
    place_in(Pile::TABLEAU)
        .or(place_in(TOP_ROW))
        .unwrap_or_default()
}

impl Selection {
    pub(super) fn on(pile: Pile) -> Selection {
        Selection { pile, count: None }
    }

    /// Where runs move whole, any covered card stands for the run, and the top card for either.
    pub(super) fn under(self, view: &View<'_>) -> Selection {
        let count = match (view.rules().runs(), self.count) {
            _ if !self.pile.is_tableau() => None,
            (Runs::Whole, Some(2..)) => Some(view.face_up(self.pile).len()),
            (Runs::Whole, _) => None,
            (Runs::Partial, count) => count,
        };
        Selection { count, ..self }
    }

    /// The most cards that it may take.
    pub(super) fn reach(self, view: &View<'_>) -> usize {
        match self.pile.is_tableau() {
            true => self.count.unwrap_or(view.face_up(self.pile).len()),
            false => 1,
        }
    }

    /// The cursor after an arrow key. It climbs through a run unless cards are held.
    pub(super) fn moved(
        self,
        direction: Direction,
        view: &View<'_>,
        is_holding: bool,
    ) -> Selection {
        let (column, is_below) = (column_of(self.pile), self.pile.is_tableau());
        let row = if is_below { Pile::TABLEAU } else { TOP_ROW };
        let along = |by: usize| {
            let mut piles = (1..7).map(|steps| row[(column + steps * by) % 7]);
            Selection::on(piles.find(|&pile| pile != self.pile).unwrap_or(self.pile))
        };
        let count = self.count.unwrap_or(1);
        let taking = |count| Selection {
            count: (count > 1).then_some(count),
            ..self
        };
        let can_climb = is_below && !is_holding && count < view.face_up(self.pile).len();
        match direction {
            Direction::Left => along(6),
            Direction::Right => along(1),
            Direction::Up if can_climb => taking(count + 1),
            Direction::Up => Selection::on(TOP_ROW[column]),
            Direction::Down if is_below => taking(count - 1),
            Direction::Down => Selection::on(Pile::TABLEAU[column]),
        }
    }

    /// The move to `to`, where any foundation stands for the right one.
    pub(super) fn move_to(self, to: Pile, view: &View<'_>) -> Result<Move, IllegalMove> {
        let from = self.pile;
        if let Some(top) = view.top(from).filter(|_| to.is_foundation()) {
            let home = Pile::foundation(top.suit());
            let to = if from.is_foundation() { to } else { home };
            return view.typed_move(from, to, self.count.unwrap_or(1));
        }
        let rank = view.top(to).map_or(Card::KING, |top| top.rank() - 1);
        let mut run = view.face_up(from).rev().take(self.reach(view));
        let fitting = run
            .position(|card| card.rank() == rank)
            .map(|depth| depth + 1);
        view.typed_move(from, to, self.count.or(fitting).unwrap_or(self.reach(view)))
    }

    /// To the foundation if that is legal, or else to the leftmost pile that takes the cards.
    pub(super) fn obvious_move(self, view: &View<'_>) -> Option<Move> {
        let mut targets = std::iter::once(Pile::FOUNDATIONS[0]).chain(Pile::TABLEAU);
        targets.find_map(|to| self.move_to(to, view).ok())
    }
}

/// A draw, or a turn-over once the stock is empty.
pub(super) fn stock_move(view: &View<'_>) -> Result<Move, IllegalMove> {
    match view.len(Pile::STOCK) {
        0 => view.typed_move(Pile::WASTE, Pile::STOCK, 0),
        _ => view.typed_move(Pile::STOCK, Pile::WASTE, 0),
    }
}

/// The move of the lowest card that can go to its foundation.
pub(super) fn move_home(view: &View<'_>) -> Option<Move> {
    let lowest = view.movable_to_foundation().iter().next()?;
    view.move_to_foundation(lowest)
}
