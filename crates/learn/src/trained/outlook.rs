//! The features that look some moves ahead: which cards can come into play with those in sight, which
//! unseen cards would help, and which cards would be stuck even with those at hand.

use cardlab_core::cards::CardSet;

use super::board::{Board, PILES, head, predecessors};
use super::description::{Block, BoardDescription, FACE_UP, Feature, UNSEEN, Visitor};
use super::features::{BASIC_FEATURES, BASIC_ROWS, PAIRS, Survey, pending};
use super::relaxation::{Possible, Relaxation};
use super::simd::PerCard;

/// Within a run, unseen, in the talon or a head; then how soon the card is free, is accepted by a
/// foundation and is wanted by a pile.
const FUTURE: Feature<1> = Feature::new(BASIC_FEATURES, BASIC_ROWS, [256]);
/// The same four places; the three ways in which the card is needed; whether it can move with the
/// cards in sight; whether it can move, and go up, with the unseen ones too.
const NEED: Feature<1> = FUTURE.then([256]);
/// The status of a card outside the talon; its children's.
const CHILDREN: Feature<2> = NEED.then([6, PAIRS]);
/// Face-down cards in the pile; how soon its head can move; whether this card is the head.
const STAKE: Feature<3> = CHILDREN.then([7, 4, 2]);
/// What is about to be seen; whether this unseen card could move on at once or later; how it is needed.
const CHANCE: Feature<2> = STAKE.then([8, 32]);
/// These and the basic ones.
pub const FEATURES: usize = CHANCE.number + 1;
/// Piles with face-down cards whose heads can move, and cannot.
const OPENINGS: Block<2> = Block::new(CHANCE.end(), [5, 7]);
/// Talon cards that can be played; half of those that cannot.
const SUPPLY: Block<2> = Block::new(OPENINGS.end(), [8, 13]);
/// The eighths of the unseen cards that would keep the game going; heads that can move.
const LUCK: Block<2> = Block::new(SUPPLY.end(), [9, 3]);
/// A quarter of the cards that cannot go up even with the unseen ones at hand.
const DEADLOCK: Block<1> = Block::new(LUCK.end(), [14]);
/// The rows of these features and the basic ones.
pub const EXTENDED_ROWS: usize = DEADLOCK.end();
/// The draw, less one; turn-overs left; whether the stock is known. Only a mixed network has these.
const RULES: Block<3> = Block::new(EXTENDED_ROWS, [7, 3, 2]);
pub const MIXED_ROWS: usize = RULES.end();

/// The features of a card in `area`.
#[inline(always)]
pub fn list(area: usize, visit: &mut Visitor<impl FnMut(usize, usize)>) {
    visit.all(FUTURE);
    visit.all(NEED);
    if area == UNSEEN {
        visit.all(CHILDREN);
        visit.all(CHANCE);
    } else if area == FACE_UP {
        visit.all(CHILDREN);
        visit.all(STAKE);
    }
}

#[inline(always)]
pub fn describe_rules(board: &Board, out: &mut BoardDescription) {
    out.add_context([RULES.row([
        usize::from(board.rules.draw.min(7) - 1),
        board.turns_left.min(2).into(),
        board.stock_is_known().into(),
    ])]);
}

/// Adds to the basic description of `board`.
#[inline(always)]
pub fn describe<P: PerCard>(board: &Board, survey: &Survey<P>, out: &mut BoardDescription) {
    out.has_outlook = true;
    let mut relaxation = Relaxation::new(board, survey);
    let (now, soon) = (relaxation.possible, relaxation.advance());
    let later = relaxation.finish();
    let (moved_at_best, up_at_best) = relaxation.with_the_unseen();

    // A number for each card, as two planes: 3 now, 2 after one round, 1 later and 0 never.
    let how_soon = |cards: fn(&Possible) -> CardSet| {
        [cards(&now) | (cards(&later) - cards(&soon)), cards(&soon)]
    };
    let (heads, talon, unseen) = (survey.tableau.heads, survey.talon, survey.unseen);
    let place = [unseen | heads, talon | heads];
    let free = how_soon(|possible| possible.free);
    let accepted = how_soon(Possible::accepted);
    let wanted = how_soon(|possible| possible.wanted);
    let future = P::from_planes([
        wanted[0],
        wanted[1],
        accepted[0],
        accepted[1],
        free[0],
        free[1],
        place[0],
        place[1],
    ]);
    let needs = needs(survey, &later);
    let need = P::from_planes([
        needs[0],
        needs[1],
        needs[2],
        later.moved,
        moved_at_best,
        up_at_best,
        place[0],
        place[1],
    ]);
    let moves_on = later.wanted | later.accepted();
    let chance = P::from_planes([
        needs[0],
        needs[1],
        needs[2],
        moves_on,
        now.wanted | survey.next_up,
    ]);

    let (mut opening, mut closed) = (0, 0);
    let (mut all_heads, mut head_moves) = (CardSet::EMPTY, [0; PILES]);
    for (pile, run) in board.runs.into_iter().enumerate() {
        let (head, has_face_down) = (head(run), board.face_down[pile] > 0);
        let has = |cards: CardSet| !(head & cards).is_empty();
        all_heads |= head;
        head_moves[pile] =
            u8::from(has(soon.moved)) + u8::from(has(later.moved)) + u8::from(has(moved_at_best));
        opening += usize::from(has_face_down & has(later.moved));
        closed += usize::from(has_face_down & has(!later.moved));
    }
    let stake = [
        survey.face_down,
        survey.pile.look_up(head_moves),
        P::indicator(all_heads),
    ];
    let pending = P::all(pending(board) as u8);
    out.set(FUTURE, [future]);
    out.set(NEED, [need]);
    out.set(CHILDREN, [survey.status, survey.children]);
    out.set(CHANCE, [pending, chance]);
    out.set(STAKE, stake);
    let lucky = (unseen & (moves_on | needs[0])).len();
    out.add_context([
        OPENINGS.row([opening.min(4), closed]),
        SUPPLY.row([
            (talon & later.moved).len().min(7),
            (talon - later.moved).len().div_ceil(2),
        ]),
        LUCK.row([8 * lucky / unseen.len().max(1), opening.min(2)]),
        DEADLOCK.row([(!up_at_best).len().div_ceil(4)]),
    ]);
}

/// The cards that would help one which is stuck: by holding a head, by holding a talon card, and by
/// going up before it. The first may need free talon cards in between.
#[inline(always)]
fn needs<P>(survey: &Survey<P>, possible: &Possible) -> [CardSet; 3] {
    let stuck = possible.free - possible.moved;
    let mut links = (survey.tableau.heads - possible.moved).parents();
    let mut holding_a_head = links;
    for _ in 0..3 {
        links = (links & stuck & survey.talon).parents();
        holding_a_head |= links;
    }
    [
        holding_a_head,
        (stuck & survey.talon).parents(),
        predecessors(stuck),
    ]
}
