//! Describes a board to the network, one card at a time.
//!
//! Each card still in play is a short list of *rows* of the network's table: where it lies, where
//! its twin, parents and lower suit-mates lie, and what is in its way. No row names a suit or a
//! pile, so whatever is learned about one holds for all.

use cardlab_core::cards::{Card, CardSet};

use super::board::{Board, KINGS, PILES, Tableau, UNLIMITED, successors};
use super::description::{Block, BoardDescription, EVERYWHERE, FACE_UP, IN_TALON};
use super::per_card::{LANES, PerCard};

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

/// What the descriptions of all the cards draw on.
pub struct Survey {
    pub tableau: Tableau,
    pub unseen: CardSet,
    pub talon: CardSet,
    pub reachable: CardSet,
    pub next_up: CardSet,
    pub status: PerCard,
    /// The statuses of each card's children, as one of [`PAIRS`].
    pub children: PerCard,
    /// For a face-up card of the tableau, its pile and the face-down cards there.
    pub pile: PerCard,
    pub face_down: PerCard,
    parents: PerCard,
    heights: [usize; 4],
    access: PerCard,
}

impl Survey {
    #[inline(always)]
    pub fn of(board: &Board) -> Survey {
        let tableau = board.tableau();
        let reachable = board.reachable();
        let talon = !(board.foundation | board.unseen | tableau.face_up);
        let status = PerCard::from_planes([
            board.unseen | tableau.open | reachable,
            (tableau.face_up - tableau.heads) | talon,
            tableau.heads | talon,
        ]);
        let other_colour_pair = status.zip(status.of_twin(), pair_of).of_other_colour();
        let for_kings = PAIRS as u8 + tableau.empty_piles.min(2);
        let parents = other_colour_pair
            .of_successor()
            .zip(PerCard::RANKS, |pair, rank| {
                if rank + 1 == Card::KING {
                    for_kings
                } else {
                    pair
                }
            });
        let pile = piles(board);
        Survey {
            tableau,
            unseen: board.unseen,
            talon,
            reachable,
            next_up: board.next_up(),
            heights: board.heights(),
            status,
            children: other_colour_pair.of_predecessor(),
            face_down: pile.look_up(board.face_down),
            pile,
            parents,
            access: access(tableau.wanted, reachable, talon, board.unseen),
        }
    }

    /// Starts the description of `board`.
    #[inline(always)]
    pub fn describe(&self, board: &Board, out: &mut BoardDescription) {
        out.areas = [self.unseen, self.tableau.face_up, self.talon];
        out.add_context(self.context(board));
        let heights = PerCard::by_suit(self.heights.map(|height| height as u8));
        // How many cards must go up before each is on its foundation, itself included.
        let way_to_go = (PerCard::RANKS + PerCard::all(1)).minus(heights);
        self.describe_common(way_to_go, out);
        self.describe_runs(board, way_to_go, out);
        let reachable = self.status.map(|status| status & 1);
        out.add(&[IN_TALON], CHILDREN.rows([reachable, self.children]));
        if !board.talon_is_free() {
            self.describe_talon(board, out);
        }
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
    fn describe_common(&self, way_to_go: PerCard, out: &mut BoardDescription) {
        let (status, tableau) = (self.status, &self.tableau);
        let area = PerCard::from_planes([tableau.face_up, self.talon]);
        let place = status.zip(self.face_down, |status, face_down| match status / 2 {
            0 => 0,                                // Unseen
            1 => 3 + (status & 1),                 // Within a run
            2 => 5 + 2 * face_down + (status & 1), // A head
            _ => 1 + (status & 1),                 // In the talon
        });
        let climb = [
            area,
            way_to_go.minus(PerCard::all(1)).at_most(7),
            lower_suit_mates_in(self.unseen, 3),
            lower_suit_mates_in(self.talon, 2),
        ];
        let obstacles = [
            area,
            way_to_go.of_twin().at_most(5),
            lower_suit_mates_in(tableau.face_up - tableau.open, 2),
            lower_suit_mates_in(self.talon - self.reachable, 2),
        ];
        let higher = status.of_successor().map(|status| status / 2);
        out.add(EVERYWHERE, PLACE.rows([PerCard::RANKS, place]));
        out.add(EVERYWHERE, PARENTS.rows([status, self.parents]));
        out.add(
            EVERYWHERE,
            TWIN.rows([status, status.of_twin(), self.access]),
        );
        out.add(EVERYWHERE, CLIMB.rows(climb));
        out.add(EVERYWHERE, OBSTACLES.rows(obstacles));
        out.add(
            EVERYWHERE,
            NEIGHBOURS.rows([status, status.of_predecessor(), higher]),
        );
    }

    #[inline(always)]
    fn describe_runs(&self, board: &Board, way_to_go: PerCard, out: &mut BoardDescription) {
        let [mut head_rank, mut tip_rank, mut head_access, mut tip_to_go] = [[0; PILES]; 4];
        for (pile, run) in board.runs.into_iter().enumerate() {
            if let (Some(first), Some(last)) = (run.highest(), run.lowest()) {
                head_rank[pile] = first.code() / 4;
                tip_rank[pile] = last.code() / 4;
                head_access[pile] = match self.tableau.heads.contains(first) {
                    true => self.access[first],
                    false => 8,
                };
                tip_to_go[pile] = (way_to_go[last] - 1).min(3);
            }
        }
        let covering = PerCard::RANKS.minus(self.pile.look_up(tip_rank)).at_most(4);
        let beneath = self
            .pile
            .look_up(head_rank)
            .minus(PerCard::RANKS)
            .at_most(3);
        let is_tip = PerCard::indicator(self.tableau.tips);
        out.add(
            &[FACE_UP],
            RUN.rows([covering, self.pile.look_up(tip_to_go), self.face_down]),
        );
        out.add(
            &[FACE_UP],
            RUN_HEAD.rows([self.pile.look_up(head_access), beneath, is_tip]),
        );
    }

    #[inline(always)]
    fn describe_talon(&self, board: &Board, out: &mut BoardDescription) {
        let talon = board.known_talon();
        let (draw, waste_len) = (usize::from(board.rules.draw), usize::from(board.waste_len));
        let playable = self.next_up | self.tableau.wanted;
        let nearly = (playable & self.talon).children() | successors(self.next_up);
        let ease = |index: usize| {
            talon.get(index).map_or(0, |&card| {
                1 + usize::from(playable.contains(card))
                    + usize::from((playable | nearly).contains(card))
            })
        };
        let mut features = [[0; LANES]; 4];
        let mut before = CardSet::EMPTY;
        // The cards that would lie on this one after its draw, on the next pass and on this one.
        let (mut next_pass, mut this_pass) = (0, 0);
        for (index, &card) in talon.iter().enumerate() {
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
            for (feature, row) in features.iter_mut().zip(own) {
                feature[usize::from(card.code()) % LANES] = row as u16;
            }
            before.insert(card);
        }
        for feature in features {
            out.add(&[IN_TALON], feature);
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

/// For each card, how many of its lower suit-mates are in `cards`, counting up to `most`, which is 2
/// or 3.
#[inline(always)]
fn lower_suit_mates_in(cards: CardSet, most: usize) -> PerCard {
    // The cards that have a lower suit-mate in `cards`.
    let above = |cards: CardSet| {
        let mut bits = cards.bits() << 4;
        for ranks in [1, 2, 4, 8] {
            bits |= bits << (4 * ranks);
        }
        CardSet::from_bits(bits)
    };
    // The cards that have at least so many.
    let one = above(cards);
    let two = above(cards & one);
    let three = if most > 2 {
        above(cards & two)
    } else {
        CardSet::EMPTY
    };
    PerCard::from_planes([(one - two) | three, two])
}

/// For each face-up card of the tableau, the number of its pile.
#[inline(always)]
fn piles(board: &Board) -> PerCard {
    let [_, one, two, three, four, five, six] = board.runs;
    // Plane `i` holds the piles whose number has bit `i` set.
    PerCard::from_planes([one | three | five, two | three | six, four | five | six])
}

/// For each card, the easiest way to a place in the tableau: 7 it has one; 6 by one talon card that
/// can be reached; 5 by two; 4 by one that cannot; 3 by a longer chain of talon cards; 2 by a chain
/// that starts at an unseen card; 1 by a chain that starts at an empty pile; 0 none.
#[inline(always)]
fn access(wanted: CardSet, reachable: CardSet, talon: CardSet, unseen: CardSet) -> PerCard {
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
    PerCard::from_planes(planes)
}

/// Numbers the unordered pairs of statuses.
#[inline(always)]
pub fn pair_of(a: u8, b: u8) -> u8 {
    let high = a.max(b);
    high * (high + 1) / 2 + a.min(b)
}
