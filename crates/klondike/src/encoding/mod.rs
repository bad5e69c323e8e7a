//! A view as an array of bytes and a choice as one number, for neural networks.
//!
//! This is the encoding of the Gymnasium id `cardlab/Klondike-v0`, and it never changes. It names
//! cards, not piles, so it does not say which empty pile a king took. `docs/environments.md`
//! has the layout.
//!
//! ```
//! use cardlab::cards::Deck;
//! use cardlab::klondike::encoding::{ACTIONS, Action, OBSERVATION_SIZE, encode};
//! use cardlab::klondike::{Position, Rules, Sight};
//!
//! let position = Position::deal(&Deck::from_seed(0), Rules::DRAW3);
//! let view = position.view(Sight::Stock);
//! let (mut observation, mut mask) = ([0; OBSERVATION_SIZE], [0; ACTIONS]);
//! encode(&view, &mut observation, &mut mask);
//! assert_eq!(mask[Action::DRAW.index()], 1);
//! assert_eq!(Action::DRAW.choice(&view), Ok(view.stock_move()));
//! ```

#[cfg(target_arch = "x86_64")]
mod avx2;

use std::fmt;

use cardlab_core::cards::{Card, CardSet};
use cardlab_lab::sequential::Encoding;

use super::pile::COLUMNS;
use super::table::{KINGS, MAJOR_SUITS};
use super::{Klondike, Move, Pile, Sight, View};

/// The bytes of an observation: ten planes with a cell for each card, then eight numbers.
pub const OBSERVATION_SIZE: usize = PLANES * 52 + 8;

/// The number of actions.
pub const ACTIONS: usize = 154;

/// A cell for each card.
type Plane = [u8; 52];

const PLANES: usize = 10;
const MAX_TURN_OVERS: u8 = 24;

/// The largest value of each cell of an observation.
pub const OBSERVATION_MAX: [u8; OBSERVATION_SIZE] = {
    let planes = [1, 1, 1, 1, 1, 1, 6, 24, 24, 7];
    let numbers = [24, 24, 21, 7, 24, MAX_TURN_OVERS, 1, 1];
    let mut cells = [0; OBSERVATION_SIZE];
    let mut cell = 0;
    while cell < OBSERVATION_SIZE {
        let is_in_plane = cell < PLANES * 52;
        cells[cell] = if is_in_plane {
            planes[cell / 52]
        } else {
            numbers[cell - PLANES * 52]
        };
        cell += 1;
    }
    cells
};

// The first action of each kind. A card's code is added to it.
const TO_FOUNDATION: u8 = 0;
/// Onto a club or a diamond. The last four take a king to an empty pile.
const TO_MINOR_SUIT: u8 = 52;
/// Onto a heart or a spade. Kings have none.
const TO_MAJOR_SUIT: u8 = 104;

/// Writes what `view` shows into `observation`, and into `mask` a 1 for each legal action and a 0
/// for the others. Cards come in the order of their [codes](Card::code).
pub fn encode(view: &View<'_>, observation: &mut [u8; OBSERVATION_SIZE], mask: &mut [u8; ACTIONS]) {
    #[cfg(target_arch = "x86_64")]
    if let (Some(avx2), None) = (cardlab_core::arena::Avx2::detect(), view.piles) {
        return avx2.enable(
            #[inline(always)]
            move || encode_with(avx2, view, observation, mask),
        );
    }
    encode_plainly(view, observation, mask);
}

/// As [`encode`] on a processor without vector instructions.
#[doc(hidden)]
#[inline(never)]
pub fn encode_plainly(
    view: &View<'_>,
    observation: &mut [u8; OBSERVATION_SIZE],
    mask: &mut [u8; ACTIONS],
) {
    encode_with(Plain, view, observation, mask);
}

/// The parts of encoding that vector instructions speed up.
trait Writer: Copy {
    /// A 1 for each of `cards` and a 0 for the others, for the first `N` codes.
    fn write_flags<const N: usize>(self, cards: CardSet, cells: &mut [u8; N]);

    /// Writes each known card's place in the waste or the stock. Returns [`View::reachable`].
    fn write_talon(self, view: &View<'_>, waste: &mut Plane, stock: &mut Plane) -> CardSet;
}

#[derive(Clone, Copy)]
struct Plain;

impl Writer for Plain {
    fn write_flags<const N: usize>(self, cards: CardSet, cells: &mut [u8; N]) {
        cells.copy_from_slice(&cards.to_flags()[..N]);
    }

    fn write_talon(self, view: &View<'_>, waste: &mut Plane, stock: &mut Plane) -> CardSet {
        let table = view.table;
        [*waste, *stock] = [[0; 52]; 2];
        // The cell of the card that is on top when the waste holds `size` cards.
        let cell = |size| usize::from(table.talon_code(size, view.piles));
        for depth in 0..table.waste_len {
            waste[cell(table.waste_len - depth)] = depth + 1;
        }
        if view.knows_stock() {
            for depth in 0..table.stock_len() {
                stock[cell(table.waste_len + depth + 1)] = depth + 1;
            }
        }
        view.reachable()
    }
}

#[inline(always)]
fn encode_with(
    writer: impl Writer,
    view: &View<'_>,
    observation: &mut [u8; OBSERVATION_SIZE],
    mask: &mut [u8; ACTIONS],
) {
    let (planes, numbers) = observation.as_chunks_mut::<52>();
    let [sets @ .., beneath, waste, stock, column] = planes else {
        unreachable!("there are ten planes")
    };
    let table = view.table;
    let reachable = writer.write_talon(view, waste, stock);
    writer.write_flags(view.foundation_cards(), &mut sets[0]);
    writer.write_flags(view.tableau_cards(), &mut sets[1]);
    writer.write_flags(view.tableau_tops(), &mut sets[2]);
    writer.write_flags(view.run_heads(), &mut sets[3]);
    writer.write_flags(table.on_major_suit(), &mut sets[4]);
    writer.write_flags(reachable | view.waste_top(), &mut sets[5]);

    [*beneath, *column] = [[0; 52]; 2];
    // The first pile has no face-down cards.
    for pile in 1..COLUMNS {
        // An empty pile adds 0 to the first cell, which saves a branch.
        beneath[(table.runs[pile].bits() | 1).ilog2() as usize] += table.face_down[pile];
    }

    let turn_overs_left = view.turn_overs_left();
    numbers.copy_from_slice(&[
        table.stock_len(),
        table.waste_len,
        table.face_down.iter().sum(),
        (COLUMNS - table.tops.len()) as u8,
        view.rules().draw(),
        turn_overs_left.map_or(0, |left| left.min(MAX_TURN_OVERS.into()) as u8),
        turn_overs_left.is_none().into(),
        table.is_idle_pass.into(),
    ]);
    write_mask(writer, view, reachable, mask);
    if view.sight() == Sight::All {
        write_face_down(view, beneath, column);
    }
}

#[inline(always)]
fn write_mask(writer: impl Writer, view: &View<'_>, reachable: CardSet, mask: &mut [u8; ACTIONS]) {
    fn from<const N: usize>(mask: &mut [u8; ACTIONS], first: u8) -> &mut [u8; N] {
        &mut mask[first.into()..].as_chunks_mut().0[0]
    }
    let to_foundation = view.movable_to_foundation() | (reachable & view.foundations_accept());
    let to_tableau = view.movable_to_tableau() | (reachable & view.tableau_accepts());
    let tops = view.tableau_tops();
    let to_minor = to_tableau & ((tops - MAJOR_SUITS).children() | KINGS);
    let to_major = to_tableau & (tops & MAJOR_SUITS).children();
    let (may_draw, may_resign) = (view.stock_move().is_some(), may_resign(view));
    writer.write_flags::<52>(to_foundation, from(mask, TO_FOUNDATION));
    writer.write_flags::<52>(to_minor, from(mask, TO_MINOR_SUIT));
    writer.write_flags::<48>(to_major, from(mask, TO_MAJOR_SUIT));
    mask[Action::DRAW.index()] = may_draw.into();
    mask[Action::RESIGN.index()] = may_resign.into();
}

/// The height and the pile of each face-down card, and of the card that covers them.
fn write_face_down(view: &View<'_>, beneath: &mut Plane, column: &mut Plane) {
    for (pile, number) in Pile::TABLEAU.into_iter().zip(1..) {
        let cover = (view.face_up(pile).next()).filter(|_| view.face_down_count(pile) > 0);
        let cards = view.face_down(pile).into_iter().flatten().chain(cover);
        for (card, height) in cards.zip(0..) {
            beneath[usize::from(card.code())] = height;
            column[usize::from(card.code())] = number;
        }
    }
}

/// Resigning is there for a game that would otherwise go round in circles until the move limit. If
/// it were always legal, a random policy would end every game within a few moves.
#[inline]
fn may_resign(view: &View<'_>) -> bool {
    let movable = view.movable_to_foundation() | view.movable_to_tableau();
    view.stock_move().is_none() && (view.rules().allow_cycles() || movable.is_empty())
}

/// A choice by number: a card and where it goes, the draw, or resigning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Action(u8);

/// An action that the mask does not allow. The message names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("action {} ({}) is not legal here", .0.index(), .0)]
pub struct IllegalAction(Action);

enum Target {
    Foundation,
    EmptyPile,
    Parent(Card),
}

impl Action {
    /// The draw, or the turn-over when the stock is empty.
    pub const DRAW: Action = Action(152);
    /// Legal once no draw or turn-over is on offer, under rules that let a position repeat.
    pub const RESIGN: Action = Action(153);

    /// The action with this number, which is below [`ACTIONS`].
    #[inline]
    pub fn new(index: usize) -> Option<Action> {
        (index < ACTIONS).then_some(Action(index as u8))
    }

    /// Its number.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The action for a strategy's choice, in which `None` resigns, if the mask allows it.
    pub fn of(view: &View<'_>, choice: Option<Move>) -> Option<Action> {
        let Some(mv) = choice else {
            return may_resign(view).then_some(Action::RESIGN);
        };
        let first = match view.top(mv.to()) {
            _ if mv.to().is_foundation() => TO_FOUNDATION,
            Some(parent) if MAJOR_SUITS.contains(parent) => TO_MAJOR_SUIT,
            _ => TO_MINOR_SUIT,
        };
        let action = (mv.card()).map_or(Action::DRAW, |card| Action(first + card.code()));
        view.is_legal(mv).then_some(action)
    }

    /// The move or request that this action stands for, or `None` to resign. A king takes the
    /// leftmost empty pile.
    ///
    /// # Errors
    /// If the mask does not allow the action.
    #[inline]
    pub fn choice(self, view: &View<'_>) -> Result<Option<Move>, IllegalAction> {
        let mv = match self.card_and_target() {
            Some((card, Target::Foundation)) => view.move_to_foundation(card),
            Some((king, Target::EmptyPile)) => view.move_to_tableau(king),
            Some((card, Target::Parent(parent))) => (view.tableau_pile_of(parent))
                .filter(|_| view.tableau_tops().contains(parent))
                .and_then(|pile| view.move_to(card, pile)),
            None if self == Action::DRAW => view.stock_move(),
            None if may_resign(view) => return Ok(None),
            None => None,
        };
        mv.map(Some).ok_or(IllegalAction(self))
    }

    #[inline]
    fn card_and_target(self) -> Option<(Card, Target)> {
        if self.0 >= Action::DRAW.0 {
            return None;
        }
        let card = Card::from_code(self.0 % 52)?;
        let parents = CardSet::of(card).parents();
        let target = match self.0 - card.code() {
            TO_FOUNDATION => Target::Foundation,
            TO_MINOR_SUIT => parents.lowest().map_or(Target::EmptyPile, Target::Parent),
            _ => Target::Parent(parents.highest()?),
        };
        Some((card, target))
    }
}

impl fmt::Display for Action {
    /// `AC to its foundation`, `7H onto 8S`, `KD to an empty pile`, `draw` or `resign`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.card_and_target() {
            Some((card, Target::Foundation)) => write!(f, "{card} to its foundation"),
            Some((king, Target::EmptyPile)) => write!(f, "{king} to an empty pile"),
            Some((card, Target::Parent(parent))) => write!(f, "{card} onto {parent}"),
            None if *self == Action::DRAW => f.write_str("draw"),
            None => f.write_str("resign"),
        }
    }
}

impl Encoding for Klondike {
    const OBSERVATION_MAX: &[u8] = &OBSERVATION_MAX;
    const ACTIONS: usize = ACTIONS;

    #[inline]
    fn encode(view: &View<'_>, observation: &mut [u8], mask: &mut [u8]) {
        encode(
            view,
            &mut observation.as_chunks_mut().0[0],
            &mut mask.as_chunks_mut().0[0],
        );
    }

    fn action(view: &View<'_>, choice: Option<Move>) -> Option<usize> {
        Action::of(view, choice).map(Action::index)
    }

    #[inline]
    fn choice(view: &View<'_>, action: usize) -> Result<Option<Move>, String> {
        (Action(action as u8).choice(view)).map_err(|illegal| illegal.to_string())
    }
}
