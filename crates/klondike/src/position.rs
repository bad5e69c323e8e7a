//! A complete position, for looking ahead.

use std::fmt;

use cardlab_core::cards::Deck;

use super::history::NO_HISTORY;
use super::table::Table;
use super::{IllegalMove, Move, Rules, Sight, View};

/// A position with every card in its place. To undo a move, keep a copy from before it.
///
/// ```
/// use cardlab::cards::Deck;
/// use cardlab::klondike::{Position, Rules, Sight};
///
/// let start = Position::deal(&Deck::from_seed(0), Rules::DRAW3);
/// for mv in &start.view(Sight::All).moves() {
///     let mut next = start;
///     next.play(mv)?;
///     assert_eq!(next.view(Sight::All).moves_made(), 1);
/// }
/// # Ok::<(), cardlab::klondike::IllegalMove>(())
/// ```
#[derive(Clone, Copy)]
pub struct Position(pub(super) Table);

// Look-ahead copies a position for every move that it tries.
const _: () = assert!(size_of::<Position>() <= 192);

impl Position {
    /// The position of the first decision: `deck` dealt, and any automatic moves made.
    pub fn deal(deck: &Deck, rules: Rules) -> Position {
        let mut table = Table::empty(rules);
        table.deal(deck);
        table.make_automatic_moves(None);
        Position(table)
    }

    /// The position as a player with this sight sees it. It has no history, so no move counts as a
    /// repeat; a [`Game`](super::Game) has one.
    #[inline]
    pub fn view(&self, sight: Sight) -> View<'_> {
        View {
            table: &self.0,
            piles: None,
            sight,
            history: &NO_HISTORY,
        }
    }

    /// Makes a move or request, and the automatic moves that follow.
    ///
    /// # Errors
    /// If the move is not legal here. The position is then unchanged.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.view(Sight::All).check(mv)?;
        self.0.play(mv, None);
        Ok(())
    }

    /// How many cards are on the foundations.
    #[inline]
    pub fn foundation(&self) -> u8 {
        self.0.home.len() as u8
    }

    /// Whether all 52 are.
    #[inline]
    pub fn is_won(&self) -> bool {
        self.0.is_won()
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view(Sight::All).fmt(f)
    }
}
