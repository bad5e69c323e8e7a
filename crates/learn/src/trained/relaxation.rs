//! What could happen on a board if no move ever got in the way of another.
//!
//! This is the *delete relaxation* of automated planning. A card may go both up and onto a pile, and
//! a pile may take both of its children, so the sets below only grow, and are quick to find. With
//! whole runs and no worry back, they hold all that can happen before another card is seen. Under other
//! rules they may miss a little, such as the card beneath one that went up from the middle of a run.

use cardlab_core::cards::CardSet;

use super::board::{ACES, Board, KINGS, PILES, head, predecessors, successors, tip, twins};
use super::features::Survey;
use super::simd::PerCard;

/// What is possible after some rounds, each of which makes every possible move at once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Possible {
    /// The cards that can be on a foundation.
    pub up: CardSet,
    /// The cards that some pile can take.
    pub wanted: CardSet,
    /// The cards that can have nothing on them.
    pub free: CardSet,
    /// The cards that can have left the place where they lie now.
    pub moved: CardSet,
}

impl Possible {
    /// The cards that a foundation can take.
    #[inline(always)]
    pub fn accepted(&self) -> CardSet {
        successors(self.up) | ACES
    }
}

pub struct Relaxation<'a, P> {
    pub possible: Possible,
    board: &'a Board,
    survey: &'a Survey<P>,
    /// The heads with no face-down card beneath them, whose piles could be emptied.
    bare_heads: CardSet,
    /// The foundation cards that can be worried back.
    lowerable: CardSet,
    /// By index: the talon cards that can have been taken.
    taken: u32,
    /// By index: the talon cards that can have been on top of the waste.
    shown: u32,
    /// On the last pass, how many talon cards have been drawn. Their order is not relaxed.
    drawn: u8,
    /// By index: the cards that a whole pass shows while none is taken.
    in_phase: u32,
}

impl<'a, P: PerCard> Relaxation<'a, P> {
    #[inline(always)]
    pub fn new(board: &'a Board, survey: &'a Survey<P>) -> Self {
        let mut bare_heads = CardSet::EMPTY;
        for pile in (0..PILES).filter(|&pile| board.face_down[pile] == 0) {
            bare_heads |= head(board.runs[pile]);
        }
        let shown = match board.turns_left {
            0 => board.waste_top(),
            _ => survey.reachable,
        };
        Relaxation {
            possible: Possible {
                up: board.foundation,
                wanted: survey.tableau.wanted,
                free: survey.tableau.open | shown,
                moved: CardSet::EMPTY,
            },
            board,
            survey,
            bare_heads,
            lowerable: match board.rules.worry_back {
                true => board.foundation - predecessors(board.foundation),
                false => CardSet::EMPTY,
            },
            taken: 0,
            shown: 0,
            drawn: board.waste_len.min(board.talon_known),
            in_phase: IN_PHASE[usize::from(board.rules.draw)],
        }
    }

    /// Supposes that every unseen card is at hand, to be played whenever it fits, and gives the cards
    /// that can then move, and go up.
    #[inline(always)]
    pub fn with_the_unseen(mut self) -> (CardSet, CardSet) {
        if self.board.turns_left == 0 {
            // They may be of use before the draws that have been made.
            self = Relaxation::new(self.board, self.survey);
        }
        self.possible.free |= self.board.unseen;
        while self.grows() && self.possible.up != CardSet::ALL {}
        (self.possible.moved, self.possible.up)
    }

    /// Goes on until nothing more is possible.
    #[inline(always)]
    pub fn finish(&mut self) -> Possible {
        while self.grows() {}
        self.possible
    }

    /// Tells whether a round, or else a draw, adds anything.
    #[inline(always)]
    fn grows(&mut self) -> bool {
        let before = self.possible;
        self.advance() != before || self.draw_to_a_playable_card()
    }

    /// On the last pass, draws known cards until one can be played, and tells whether one can.
    #[inline(always)]
    fn draw_to_a_playable_card(&mut self) -> bool {
        let board = self.board;
        let playable = self.possible.wanted | self.possible.accepted();
        while board.turns_left == 0 && self.drawn < board.talon_known {
            self.drawn = board.talon_known.min(self.drawn + board.rules.draw);
            let card = board.talon[usize::from(self.drawn) - 1];
            if playable.contains(card) {
                self.possible.free.insert(card);
                return true;
            }
        }
        false
    }

    /// Plays one round.
    #[inline(always)]
    pub fn advance(&mut self) -> Possible {
        let (board, tableau, before) = (self.board, &self.survey.tableau, self.possible);
        let up = climbed(before.up | before.free);
        let built = (before.free - tableau.face_up) & before.wanted;
        let moved = built | (tableau.heads & before.wanted) | (up - board.foundation);

        let lowered = self.lowerable & before.wanted;
        self.lowerable |= predecessors(lowered);
        let mut tips = CardSet::EMPTY;
        for run in board.runs {
            tips |= tip(run - up);
        }
        // A card of a run that goes up was a tip just before.
        let holders = tips | (up & tableau.face_up) | built | lowered;
        let mut wanted = before.wanted | holders.children();
        if !(moved & self.bare_heads).is_empty() {
            wanted |= KINGS;
        }
        let mut free = before.free | tips | self.newly_shown(moved - before.moved);
        if board.rules.partial_runs {
            free |= twins(holders) & tableau.face_up;
        }
        self.possible = Possible {
            up,
            wanted,
            free,
            moved,
        };
        self.possible
    }

    /// The talon cards that come into reach once `moved` have gone too.
    #[inline(always)]
    fn newly_shown(&mut self, moved: CardSet) -> CardSet {
        let board = self.board;
        let order = &self.survey.order;
        self.taken |= order.indexes_of::<P>(moved & self.survey.talon);
        let mut shown;
        if board.turns_left == 0 {
            let waste = !self.taken & ((1 << self.drawn) - 1);
            shown = waste.checked_ilog2().map_or(0, |top| 1 << top);
        } else {
            // Each card that is taken shifts the draws after it by one, on the next pass.
            let (mut phase, mut taken) = (self.in_phase, self.taken);
            shown = taken >> 1 | phase << board.waste_len | phase;
            for _ in 1..board.rules.draw {
                phase <<= 1;
                shown |= phase & (taken ^ taken.wrapping_neg());
                taken &= taken.wrapping_sub(1);
            }
        }
        let new = shown & !self.shown;
        self.shown |= new;
        order.cards_at::<P>(new)
    }
}

/// For each size of a draw, the indexes that end one.
static IN_PHASE: [u32; 25] = {
    let mut table = [0; 25];
    let mut cell = 24;
    while cell < 25 * 24 {
        let (draw, index) = (cell / 24, cell % 24);
        table[draw] |= (((index + 1) % draw == 0) as u32) << index;
        cell += 1;
    }
    table
};

/// Of each suit, the cards of `available` from the ace up to the first gap.
#[inline(always)]
fn climbed(available: CardSet) -> CardSet {
    let mut gaps = !available.bits();
    for ranks in [1, 2, 4, 8] {
        gaps |= gaps << (4 * ranks);
    }
    CardSet::from_bits(!gaps)
}
