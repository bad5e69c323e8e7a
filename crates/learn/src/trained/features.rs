//! Describes a board to the network, one card at a time.
//!
//! Each card still in play is a short list of *rows* of the network's table: where it lies, where
//! its twin, parents and lower suit-mates lie, and what is in its way. No row names a suit or a
//! pile, so whatever is learned about one holds for all.

use cardlab_core::cards::{Card, CardSet};

use super::board::{Board, KINGS, TALON, Tableau, UNLIMITED, successors};
use super::description::{AREAS, Block, BoardDescription, FACE_UP, Feature, IN_TALON, Visitor};
use super::simd::{LANES, PerCard, RANKS};
use super::talon::{ABSENT, TalonOrder};

/// A card's status is 0 on a foundation, 1 unseen, 2 and 3 within a run, 4 and 5 a head, 6 and 7 in
/// the talon. Of each two, the odd one can be played now.
pub const STATUSES: usize = 8;
/// The lowest status in each area.
const FIRST_STATUS: [usize; AREAS] = [1, 2, 6];
/// The statuses of two twins, in either order.
pub const PAIRS: usize = STATUSES * (STATUSES + 1) / 2;

/// Rank; place, with the face-down cards beneath a head.
pub const PLACE: Feature<2> = Feature::new(0, 0, [13, 19]);
/// Status; the parents' statuses, or for a king the empty piles.
const PARENTS: Feature<2> = PLACE.then([STATUSES, PAIRS + 3]);
/// Status; the twin's; how a place in the tableau could be made.
const TWIN: Feature<3> = PARENTS.then([STATUSES, STATUSES, 8]);
/// Area; of the lower suit-mates, those in play, those unseen and those in the talon.
const CLIMB: Feature<4> = TWIN.then([3, 8, 4, 3]);
/// Area; the twin's way to go; the lower suit-mates covered in the tableau and in the talon.
const OBSTACLES: Feature<4> = CLIMB.then([3, 6, 3, 3]);
/// Status; that of the next lower card of the suit; the rough status of the next higher.
const NEIGHBOURS: Feature<3> = OBSTACLES.then([STATUSES, STATUSES, 4]);
/// Cards on this one; the tip's way to go; face-down cards in the pile.
const RUN: Feature<3> = NEIGHBOURS.then([5, 4, 7]);
/// How the head could be placed; cards of the run beneath this one; whether this is the tip.
const RUN_HEAD: Feature<3> = RUN.then([9, 4, 2]);
/// Place in its draw on the next pass; the same on this pass; which third of the talon; last card.
const PHASE: Feature<4> = RUN_HEAD.then([3, 5, 8, 2]);
/// Distance from the top of the waste; turn-overs left.
const DEPTH: Feature<2> = PHASE.then([24, 4]);
/// Place in its draw; how playable the next two cards are; playable cards before it.
const COVER: Feature<4> = DEPTH.then([3, 4, 4, 3]);
/// Before it in the talon: lower suit-mates, parents, children, the twin.
const ORDER: Feature<4> = COVER.then([4, 3, 3, 2]);
/// Whether it can be reached; the children's statuses.
const CHILDREN: Feature<2> = ORDER.then([2, PAIRS]);
pub const BASIC_FEATURES: usize = CHILDREN.number + 1;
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

/// The features of a card in `area`.
#[inline(always)]
pub fn list(area: usize, has_talon_order: bool, visit: &mut Visitor<impl FnMut(usize, usize)>) {
    visit.all(PLACE);
    // Each area has its own part of these, which keeps a card's offset within a byte.
    visit.part(PARENTS, FIRST_STATUS[area]);
    visit.part(TWIN, FIRST_STATUS[area]);
    visit.part(CLIMB, area);
    visit.part(OBSTACLES, area);
    visit.all(NEIGHBOURS);
    if area == FACE_UP {
        visit.all(RUN);
        visit.all(RUN_HEAD);
    } else if area == IN_TALON {
        visit.all(CHILDREN);
        if has_talon_order {
            visit.all(PHASE);
            visit.all(DEPTH);
            visit.all(COVER);
            visit.all(ORDER);
        }
    }
}

/// What the descriptions of all the cards draw on.
pub struct Survey<P> {
    pub tableau: Tableau,
    pub unseen: CardSet,
    pub talon: CardSet,
    pub order: TalonOrder,
    pub reachable: CardSet,
    pub next_up: CardSet,
    pub status: P,
    /// The statuses of each card's children, as one of [`PAIRS`].
    pub children: P,
    /// For a face-up card of the tableau, its pile and the face-down cards there.
    pub pile: P,
    pub face_down: P,
    parents: P,
    heights: [usize; 4],
    access: P,
}

impl<P: PerCard> Survey<P> {
    #[inline(always)]
    pub fn of(board: &Board) -> Survey<P> {
        let tableau = board.tableau();
        let reachable = board.reachable();
        let talon = !(board.foundation | board.unseen | tableau.face_up);
        let status = P::from_planes([
            board.unseen | tableau.open | reachable,
            (tableau.face_up - tableau.heads) | talon,
            tableau.heads | talon,
        ]);
        // As in `pair_of`.
        let (twin, triangles) = (status.of_twin(), [0, 1, 3, 6, 10, 15, 21, 28]);
        let pair = status.max(twin).look_up(triangles) + status.min(twin);
        let other_colour_pair = pair.of_other_colour();
        let for_kings = P::indicator(KINGS).look_up([0, PAIRS as u8 + tableau.empty_piles.min(2)]);
        let parents = other_colour_pair.of_successor() + for_kings;
        let pile: P = piles(board);
        Survey {
            tableau,
            unseen: board.unseen,
            talon,
            order: TalonOrder::of(board),
            reachable,
            next_up: board.next_up(),
            heights: board.heights(),
            status,
            children: other_colour_pair.of_lower(1),
            face_down: pile.look_up(board.face_down),
            pile,
            parents,
            access: access(tableau.wanted, reachable, talon, board.unseen),
        }
    }

    /// Starts the description of `board`.
    #[inline(always)]
    pub fn describe(&self, board: &Board, out: &mut BoardDescription) {
        out.reset([self.unseen, self.tableau.face_up, self.talon]);
        out.add_context(self.context(board));
        let heights = P::by_suit(self.heights.map(|height| height as u8));
        // How many cards must go up before each is on its foundation, itself included.
        let way_to_go = (P::of(&RANKS) + P::all(1)).minus(heights);
        self.describe_common(way_to_go, out);
        self.describe_runs(board, way_to_go, out);
        let reachable = self.status.minus(P::all(FIRST_STATUS[IN_TALON] as u8));
        out.set(CHILDREN, [reachable, self.children]);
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
    fn describe_common(&self, way_to_go: P, out: &mut BoardDescription) {
        let (status, tableau) = (self.status, &self.tableau);
        // Unseen, then in the talon, within a run, and a head. Each of those can be played or not.
        let place = status.look_up([0, 0, 3, 4, 5, 6, 1, 2]);
        let if_head = status.look_up([0, 0, 0, 0, u8::MAX, u8::MAX, 0, 0]);
        let place = place + (self.face_down + self.face_down).min(if_head);
        let within_area = status.look_up([0, 0, 0, 1, 2, 3, 0, 1]);
        let climb = [
            P::all(0),
            way_to_go.minus(P::all(1)).at_most(7),
            lower_suit_mates_in(self.unseen, 3),
            lower_suit_mates_in(self.talon, 2),
        ];
        let obstacles = [
            P::all(0),
            way_to_go.of_twin().at_most(5),
            lower_suit_mates_in(tableau.face_up - tableau.open, 2),
            lower_suit_mates_in(self.talon - self.reachable, 2),
        ];
        out.set(PARENTS, [within_area, self.parents]);
        out.set(TWIN, [within_area, status.of_twin(), self.access]);
        out.set(CLIMB, climb);
        out.set(OBSTACLES, obstacles);
        let higher = status.of_successor().look_up([0, 0, 1, 1, 2, 2, 3, 3]);
        out.set(PLACE, [P::of(&RANKS), place]);
        out.set(NEIGHBOURS, [status, status.of_lower(1), higher]);
    }

    #[inline(always)]
    fn describe_runs(&self, board: &Board, way_to_go: P, out: &mut BoardDescription) {
        // A pile's byte in each word. An empty pile's are never read.
        let [mut head_rank, mut tip_rank, mut head_access, mut tip_to_go] = [0; 4];
        let access = self.access.max(P::indicator(!self.tableau.heads).times(8));
        let (access, way_to_go) = (
            access.bytes(),
            way_to_go.minus(P::all(1)).at_most(3).bytes(),
        );
        for (pile, run) in board.runs.into_iter().enumerate() {
            let head = (run.bits() | 1).ilog2() as usize;
            let tip = run.bits().trailing_zeros() as usize % LANES;
            head_rank |= (head as u64 / 4) << (8 * pile);
            tip_rank |= (tip as u64 / 4) << (8 * pile);
            head_access |= u64::from(access[head]) << (8 * pile);
            tip_to_go |= u64::from(way_to_go[tip]) << (8 * pile);
        }
        let [head_rank, tip_rank, head_access, tip_to_go] =
            [head_rank, tip_rank, head_access, tip_to_go].map(u64::to_le_bytes);
        let covering = P::of(&RANKS).minus(self.pile.look_up(tip_rank)).at_most(4);
        let beneath = self.pile.look_up(head_rank).minus(P::of(&RANKS)).at_most(3);
        let is_tip = P::indicator(self.tableau.tips);
        out.set(
            RUN,
            [covering, self.pile.look_up(tip_to_go), self.face_down],
        );
        out.set(RUN_HEAD, [self.pile.look_up(head_access), beneath, is_tip]);
    }

    #[inline(always)]
    fn describe_talon(&self, board: &Board, out: &mut BoardDescription) {
        out.has_talon_order = true;
        let order = &self.order;
        let index = P::of(&order.indexes).at_most(TALON as u8);
        let place = index + P::all(1);
        let waste_len = P::all(board.waste_len);
        let in_waste = waste_len.exceeds(index);
        let covering = COVERING[usize::from(board.rules.draw)];
        let phase = index.look_up(covering);
        let waste_zone = in_waste.times(3) + in_waste.minus(waste_len.minus(place));
        let zone = index.minus(waste_len).look_up(covering).max(waste_zone);
        let is_last = P::all(1).minus(P::all(board.talon_len).minus(place));
        let third = index.look_up(const { thirds() });
        out.set(PHASE, [phase, zone, third, is_last]);

        let depth = (index + P::all(14)).minus(waste_len).at_most(23);
        out.set(DEPTH, [depth, P::all(turns(board) as u8)]);

        let playable = self.next_up | self.tableau.wanted;
        let nearly = (playable & self.talon).children() | successors(self.next_up);
        let known = (1 << board.talon_known) - 1;
        let (playable_at, nearly_at) = (
            order.indexes_of::<P>(playable & self.talon),
            order.indexes_of::<P>((playable | nearly) & self.talon),
        );
        // 0 for no card, 1 for one that is stuck, 2 if it is nearly playable and 3 if it is playable.
        let planes = [known & !nearly_at | playable_at, nearly_at];
        let ease = P::from_planes(planes.map(|bits| CardSet::from_bits(bits.into()))).bytes();
        let ease: [u8; 32] = *ease.first_chunk().expect("there are more lanes");
        let shifting = order.indexes_of::<P>(playable & self.reachable);
        let [first, second] = [shifting, shifting & shifting.wrapping_sub(1)];
        let shifters = index.exceeds(P::all(first.trailing_zeros() as u8))
            + index.exceeds(P::all(second.trailing_zeros() as u8));
        let next = place.look_up(ease);
        let after_next = (place + P::all(1)).look_up(ease);
        out.set(COVER, [phase, next, after_next, shifters]);
        out.set(ORDER, earlier_relatives::<P>(order));
    }
}

/// For each size of a draw, and each index from the start of a pass: how many cards would lie on that
/// one after its draw, up to 2.
static COVERING: [[u8; 32]; TALON + 1] = {
    let mut table = [[0; 32]; TALON + 1];
    let mut cell = 32;
    while cell < 32 * (TALON + 1) {
        let (draw, index) = (cell / 32, cell % 32);
        let covering = draw - 1 - index % draw;
        table[draw][index] = if covering < 2 { covering as u8 } else { 2 };
        cell += 1;
    }
    table
};

const fn thirds() -> [u8; 32] {
    let (mut thirds, mut index) = ([0; 32], 0);
    while index < 32 {
        thirds[index] = index as u8 / 3;
        index += 1;
    }
    thirds
}

/// For each talon card, the values of [`ORDER`]. The next lower card of its suit counts as 3.
#[inline(always)]
fn earlier_relatives<P: PerCard>(order: &TalonOrder) -> [P; 4] {
    // Greater for an earlier card, and 0 outside the talon.
    let lead = P::all(ABSENT).minus(P::of(&order.indexes));
    // The two greatest leads among the lower suit-mates, over twice as many ranks in each round.
    let (mut first, mut second) = (lead.of_lower(1), P::all(0));
    for ranks in [1, 2, 4, 8] {
        let below = first.of_lower(ranks);
        second = second.max(second.of_lower(ranks)).max(first.min(below));
        first = first.max(below);
    }
    let lower = first.exceeds(lead) + second.exceeds(lead);
    let other_colour = lead.of_other_colour();
    let (parent, child) = (other_colour.of_successor(), other_colour.of_lower(1));
    [
        lower.max(lead.of_lower(1).exceeds(lead).times(3)),
        parent.exceeds(lead) + parent.of_twin().exceeds(lead),
        child.exceeds(lead) + child.of_twin().exceeds(lead),
        lead.of_twin().exceeds(lead),
    ]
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
fn lower_suit_mates_in<P: PerCard>(cards: CardSet, most: usize) -> P {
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
    P::from_planes([(one - two) | three, two])
}

/// For each face-up card of the tableau, the number of its pile.
#[inline(always)]
fn piles<P: PerCard>(board: &Board) -> P {
    let [_, one, two, three, four, five, six] = board.runs;
    // Plane `i` holds the piles whose number has bit `i` set.
    P::from_planes([one | three | five, two | three | six, four | five | six])
}

/// For each card, the easiest way to a place in the tableau: 7 it has one; 6 by one talon card that
/// can be reached; 5 by two; 4 by one that cannot; 3 by a longer chain of talon cards; 2 by a chain
/// that starts at an unseen card; 1 by a chain that starts at an empty pile; 0 none.
#[inline(always)]
fn access<P: PerCard>(wanted: CardSet, reachable: CardSet, talon: CardSet, unseen: CardSet) -> P {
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
    P::from_planes(planes)
}

/// Numbers the unordered pairs of statuses.
#[inline(always)]
pub fn pair_of(a: u8, b: u8) -> u8 {
    let high = a.max(b);
    high * (high + 1) / 2 + a.min(b)
}
