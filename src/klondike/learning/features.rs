//! Describes a board to the network, one card at a time.
//!
//! Each card still in play is a short list of *rows* of the network's table: where it lies, where
//! its twin, parents and lower suit-mates lie, and what is in its way. No row names a suit or a
//! pile, so whatever is learned about one holds for all.

use crate::cards::{Card, CardSet};

use super::board::{Board, KINGS, PILES, Tableau, UNLIMITED, covering, head, successors, tip};
use super::description::{Block, Description, FACE_UP, IN_TALON, UNSEEN, bytes_of};

/// A card's status is 0 on a foundation, 1 unseen, 2 and 3 within a run, 4 and 5 a head, 6 and 7 in
/// the talon. Of each two, the odd one can be played now.
pub const STATUSES: usize = 8;
/// The statuses of two twins, in either order.
pub const PAIRS: usize = STATUSES * (STATUSES + 1) / 2;

/// Rank; place, with the face-down cards beneath a head.
pub const PLACE: Block<2> = Block::new(0, [13, 19]);
/// Status; the parents' statuses, or for a king the empty piles.
const PARENTS: Block<2> = Block::new(PLACE.end(), [STATUSES, PAIRS + 3]);
/// Status; the twin's; how a place in the tableau could be made.
const TWIN: Block<3> = Block::new(PARENTS.end(), [STATUSES, STATUSES, 8]);
/// Area; of the lower suit-mates, those in play, those unseen and those in the talon.
const CLIMB: Block<4> = Block::new(TWIN.end(), [3, 8, 4, 3]);
/// Area; the twin's way to go; the lower suit-mates covered in the tableau and in the talon.
const OBSTACLES: Block<4> = Block::new(CLIMB.end(), [3, 6, 3, 3]);
/// Status; that of the next lower card of the suit; the rough status of the next higher.
const NEIGHBOURS: Block<3> = Block::new(OBSTACLES.end(), [STATUSES, STATUSES, 4]);
/// Cards on this one; the tip's way to go; face-down cards in the pile.
const RUN: Block<3> = Block::new(NEIGHBOURS.end(), [5, 4, 7]);
/// How the head could be placed; cards of the run beneath this one; whether this is the tip.
const RUN_HEAD: Block<3> = Block::new(RUN.end(), [9, 4, 2]);
/// Place in its draw on the next pass; the same on this pass; which third of the talon; last card.
const PHASE: Block<4> = Block::new(RUN_HEAD.end(), [3, 5, 8, 2]);
/// Distance from the top of the waste; turn-overs left.
const DEPTH: Block<2> = Block::new(PHASE.end(), [24, 4]);
/// Place in its draw; how playable the next two cards are; playable cards before it.
const COVER: Block<4> = Block::new(DEPTH.end(), [3, 4, 4, 3]);
/// Before it in the talon: lower suit-mates, parents, children, the twin.
const ORDER: Block<4> = Block::new(COVER.end(), [4, 3, 3, 2]);
/// Whether it can be reached; the children's statuses.
const CHILDREN: Block<2> = Block::new(ORDER.end(), [2, PAIRS]);
const FACE_DOWN: Block<1> = Block::new(CHILDREN.end(), [22]);
/// Nothing, a draw, or a pile with so many face-down cards.
const PENDING: Block<1> = Block::new(FACE_DOWN.end(), [8]);
const TALON_SIZE: Block<1> = Block::new(PENDING.end(), [25]);
/// Cards in the stock; turn-overs left.
const STOCK_SIZE: Block<2> = Block::new(TALON_SIZE.end(), [25, 4]);
/// Empty piles; kings that may want one.
const SPACE: Block<2> = Block::new(STOCK_SIZE.end(), [4, 5]);
/// Piles with face-down cards; the lowest foundation.
const PROGRESS: Block<2> = Block::new(SPACE.end(), [7, 6]);
/// The rows of these features. Those of [`outlook`](super::outlook) follow them.
pub const BASIC_ROWS: usize = PROGRESS.end();

/// The rows that every card has, whatever its area.
const COMMON: usize = 6;

/// What the descriptions of all the cards draw on.
pub struct Survey {
    pub tableau: Tableau,
    pub unseen: CardSet,
    pub talon: CardSet,
    pub reachable: CardSet,
    pub next_up: CardSet,
    heights: [usize; 4],
    status: [u8; 64],
    access: [u8; 64],
}

impl Survey {
    #[inline(always)]
    pub fn of(board: &Board) -> Survey {
        let tableau = board.tableau();
        let reachable = board.reachable();
        let talon = !(board.foundation | board.unseen | tableau.face_up);
        let status = bytes_of([
            board.unseen | tableau.open | reachable,
            (tableau.face_up - tableau.heads) | talon,
            tableau.heads | talon,
        ]);
        Survey {
            tableau,
            unseen: board.unseen,
            talon,
            reachable,
            next_up: board.next_up(),
            heights: board.heights(),
            status,
            access: access(tableau.wanted, reachable, talon, board.unseen),
        }
    }

    /// Starts the description of `board`.
    #[inline(always)]
    pub fn describe(&self, board: &Board, out: &mut Description) {
        let in_talon = if board.talon_is_free() { 1 } else { 5 };
        out.areas = [self.unseen, self.tableau.face_up, self.talon];
        out.lengths = [COMMON, COMMON + 2, COMMON + in_talon];
        out.add_context(self.context(board));
        for card in board.unseen {
            out.set(card, 0, self.common(card, UNSEEN, 0));
        }
        for pile in 0..PILES {
            self.describe_run(board.runs[pile], board.face_down[pile].into(), out);
        }
        self.describe_talon(board, out);
    }

    #[inline(always)]
    fn context(&self, board: &Board) -> [usize; 6] {
        let face_down = board.face_down.map(usize::from);
        let kings = KINGS & (self.unseen | self.talon | self.tableau.heads);
        let closed_piles = face_down.iter().filter(|&&cards| cards > 0).count();
        let lowest = self.heights.into_iter().fold(5, usize::min);
        let stock_len = board.talon_len - board.waste_len;
        [
            FACE_DOWN.row([face_down.iter().sum()]),
            PENDING.row([pending(board)]),
            TALON_SIZE.row([board.talon_len.into()]),
            STOCK_SIZE.row([stock_len.into(), turns(board)]),
            SPACE.row([self.tableau.empty_piles.min(3).into(), kings.len()]),
            PROGRESS.row([closed_piles, lowest]),
        ]
    }

    #[inline(always)]
    pub fn status(&self, code: usize) -> usize {
        usize::from(self.status[code % 64])
    }

    /// The statuses of the two cards of the other colour, `offset` codes from the card's rank.
    #[inline(always)]
    pub fn other_colour(&self, card: Card, offset: isize) -> usize {
        // Flipping a code's lowest bit changes the colour.
        let code = usize::from(card.code() ^ 1).wrapping_add_signed(offset);
        usize::from(PAIR_OF[self.status(code) % STATUSES][self.status(code ^ 3) % STATUSES])
    }

    /// How many cards must go up before `card` is on its foundation, itself included.
    #[inline(always)]
    fn way_to_go(&self, card: Card) -> usize {
        usize::from(card.rank()).saturating_sub(self.heights[usize::from(card.code() & 3)])
    }

    #[inline(always)]
    fn common(&self, card: Card, area: usize, place: usize) -> [usize; COMMON] {
        const ROUGHLY: [u8; STATUSES] = [0, 0, 1, 1, 2, 2, 3, 3];
        let code = usize::from(card.code());
        let status = self.status(code);
        let lower = lower_suit_mates(card);
        let count = |cards: CardSet, most: usize| (cards & lower).len().min(most);
        let parents = if card.rank() == Card::KING {
            PAIRS + usize::from(self.tableau.empty_piles.min(2))
        } else {
            self.other_colour(card, 4)
        };
        let higher = usize::from(ROUGHLY[self.status(code + 4) % STATUSES]);
        [
            PLACE.row([code / 4, place]),
            PARENTS.row([status, parents]),
            TWIN.row([status, self.status(code ^ 3), self.access[code % 64].into()]),
            CLIMB.row([
                area,
                (self.way_to_go(card) - 1).min(7),
                count(self.unseen, 3),
                count(self.talon, 2),
            ]),
            OBSTACLES.row([
                area,
                self.way_to_go(card.twin()).min(5),
                count(self.tableau.face_up - self.tableau.open, 2),
                count(self.talon - self.reachable, 2),
            ]),
            NEIGHBOURS.row([status, self.status(code.wrapping_sub(4)), higher]),
        ]
    }

    #[inline(always)]
    fn describe_run(&self, run: CardSet, face_down: usize, out: &mut Description) {
        let (Some(first), Some(last)) = (run.highest(), run.lowest()) else {
            return;
        };
        let loose_head = head(run) & self.tableau.heads;
        let head_access = match loose_head.is_empty() {
            true => 8,
            false => self.access[usize::from(first.code()) % 64].into(),
        };
        let tip_to_go = (self.way_to_go(last) - 1).min(3);
        for card in run {
            let open = usize::from(self.tableau.open.contains(card));
            let place = if loose_head.contains(card) {
                5 + 2 * face_down
            } else {
                3
            };
            let beneath = usize::from(first.rank() - card.rank());
            let own = [
                RUN.row([covering(run, card).len().min(4), tip_to_go, face_down]),
                RUN_HEAD.row([head_access, beneath.min(3), tip(run).contains(card).into()]),
            ];
            out.set(card, 0, self.common(card, FACE_UP, place + open));
            out.set(card, COMMON, own);
        }
    }

    #[inline(always)]
    fn describe_talon(&self, board: &Board, out: &mut Description) {
        let talon = board.known_talon();
        let (draw, waste_len) = (
            usize::from(board.variant.draw),
            usize::from(board.waste_len),
        );
        let playable = self.next_up | self.tableau.wanted;
        let nearly = (playable & self.talon).children() | successors(self.next_up);
        let ease = |index: usize| {
            talon.get(index).map_or(0, |&card| {
                1 + usize::from(playable.contains(card))
                    + usize::from((playable | nearly).contains(card))
            })
        };
        let mut before = CardSet::EMPTY;
        // The cards that would lie on this one after its draw, on the next pass and on this one.
        let (mut next_pass, mut this_pass) = (0, 0);
        for (index, &card) in talon.iter().enumerate() {
            let reachable = usize::from(self.reachable.contains(card));
            out.set(card, 0, self.common(card, IN_TALON, 1 + reachable));
            let children = CHILDREN.row([reachable, self.other_colour(card, -4)]);
            if board.talon_is_free() {
                out.set(card, COMMON, [children]);
                continue;
            }
            next_pass = if next_pass == 0 { draw } else { next_pass } - 1;
            let zone = if index < waste_len {
                3 + usize::from(index + 1 == waste_len)
            } else {
                this_pass = if this_pass == 0 { draw } else { this_pass } - 1;
                this_pass.min(2)
            };
            let phase = next_pass.min(2);
            let is_last = index + 1 == usize::from(board.talon_len);
            let shifters = (before & playable & self.reachable).len().min(2);
            let lower = before & lower_suit_mates(card);
            let next_lower = successors(lower).contains(card);
            let own = [
                children,
                PHASE.row([phase, zone, index / 3, is_last.into()]),
                DEPTH.row([(index + 14).saturating_sub(waste_len).min(23), turns(board)]),
                COVER.row([phase, ease(index + 1), ease(index + 2), shifters]),
                ORDER.row([
                    if next_lower { 3 } else { lower.len().min(2) },
                    (before & CardSet::of(card).parents()).len(),
                    (before & CardSet::of(card).children()).len(),
                    before.contains(card.twin()).into(),
                ]),
            ];
            out.set(card, COMMON, own);
            before.insert(card);
        }
    }
}

/// What is about to be seen, as for [`PENDING`].
#[inline(always)]
pub fn pending(board: &Board) -> usize {
    match board.pending_pile() {
        Some(pile) => 1 + usize::from(board.face_down[pile]),
        None => board.pending_draw().into(),
    }
}

#[inline(always)]
fn turns(board: &Board) -> usize {
    match board.turns_left {
        UNLIMITED => 3,
        turns => turns.min(2).into(),
    }
}

#[inline(always)]
pub fn lower_suit_mates(card: Card) -> CardSet {
    // The cards of the king of spades' suit below it, moved down to this card.
    CardSet::from_bits(0x8888_8888_8888 >> (51 - card.code()))
}

/// For each card, the easiest way to a place in the tableau: 7 it has one; 6 by one talon card that
/// can be reached; 5 by two; 4 by one that cannot; 3 by a longer chain of talon cards; 2 by a chain
/// that starts at an unseen card; 1 by a chain that starts at an empty pile; 0 none.
#[inline(always)]
fn access(wanted: CardSet, reachable: CardSet, talon: CardSet, unseen: CardSet) -> [u8; 64] {
    let chain = |start: CardSet| {
        let (mut all, mut last) = (start, start);
        while !last.is_empty() {
            last = (last & talon).children() - all;
            all |= last;
        }
        all
    };
    let by_one = (wanted & reachable).children();
    let ways = [
        chain(KINGS),
        chain(unseen.children()),
        chain(wanted),
        (wanted & talon).children(),
        (by_one & reachable).children(),
        by_one,
        wanted,
    ];
    let mut planes = [CardSet::EMPTY; 3];
    for (way, cards) in (1..).zip(ways) {
        for (bit, plane) in planes.iter_mut().enumerate() {
            *plane = if way >> bit & 1 == 1 {
                *plane | cards
            } else {
                *plane - cards
            };
        }
    }
    bytes_of(planes)
}

/// Numbers the unordered pairs of statuses.
pub static PAIR_OF: [[u8; STATUSES]; STATUSES] = {
    let mut table = [[0; STATUSES]; STATUSES];
    let mut index = 0;
    while index < STATUSES * STATUSES {
        let (a, b) = (index / STATUSES, index % STATUSES);
        let (high, low) = if a > b { (a, b) } else { (b, a) };
        table[a][b] = (high * (high + 1) / 2 + low) as u8;
        index += 1;
    }
    table
};
