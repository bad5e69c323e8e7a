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

use std::fmt;

use cardlab_core::cards::{Card, CardSet};
use cardlab_lab::sequential::Encoding;

use super::table::{KINGS, MAJOR_SUITS};
use super::{Klondike, Move, Pile, Sight, View};

/// The bytes of an observation: ten planes with a cell for each card, then eight numbers.
pub const OBSERVATION_SIZE: usize = PLANES * 52 + 8;

/// The number of actions.
pub const ACTIONS: usize = 154;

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
#[inline]
pub fn encode(view: &View<'_>, observation: &mut [u8; OBSERVATION_SIZE], mask: &mut [u8; ACTIONS]) {
    let reachable = view.reachable();
    observe(view, reachable, observation);

    let to_foundation = view.movable_to_foundation() | (reachable & view.foundations_accept());
    let to_tableau = view.movable_to_tableau() | (reachable & view.tableau_accepts());
    let tops = view.tableau_tops();
    let to_minor = to_tableau & ((tops - MAJOR_SUITS).children() | KINGS);
    let to_major = to_tableau & (tops & MAJOR_SUITS).children();
    mask[TO_FOUNDATION.into()..][..52].copy_from_slice(&to_foundation.to_flags());
    mask[TO_MINOR_SUIT.into()..][..52].copy_from_slice(&to_minor.to_flags());
    mask[TO_MAJOR_SUIT.into()..][..48].copy_from_slice(&to_major.to_flags()[..48]);
    mask[Action::DRAW.index()] = view.stock_move().is_some().into();
    mask[Action::RESIGN.index()] = may_resign(view).into();
}

#[inline]
fn observe(view: &View<'_>, reachable: CardSet, observation: &mut [u8; OBSERVATION_SIZE]) {
    let (planes, numbers) = observation.as_chunks_mut::<52>();
    let [sets @ .., beneath, waste, stock, column] = planes else {
        unreachable!("there are ten planes")
    };
    sets[0] = view.foundation_cards().to_flags();
    sets[1] = view.tableau_cards().to_flags();
    sets[2] = view.tableau_tops().to_flags();
    sets[3] = view.run_heads().to_flags();
    sets[4] = view.table.on_major_suit().to_flags();
    sets[5] = (reachable | view.waste_top()).to_flags();

    [*beneath, *waste, *stock, *column] = [[0; 52]; 4];
    let table = view.table;
    for (run, face_down) in table.runs.into_iter().zip(table.face_down) {
        // An empty pile adds 0 to the first cell, which saves a branch.
        beneath[(run.bits() | 1).ilog2() as usize] += face_down;
    }
    if view.sight() == Sight::All {
        for (pile, number) in Pile::TABLEAU.into_iter().zip(1..) {
            let cover = (view.face_up(pile).next()).filter(|_| view.face_down_count(pile) > 0);
            let cards = view.face_down(pile).into_iter().flatten().chain(cover);
            for (card, height) in cards.zip(0..) {
                beneath[usize::from(card.code())] = height;
                column[usize::from(card.code())] = number;
            }
        }
    }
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

    let turn_overs_left = view.turn_overs_left();
    numbers.copy_from_slice(&[
        view.len(Pile::STOCK) as u8,
        view.len(Pile::WASTE) as u8,
        table.face_down.iter().sum(),
        table.runs.iter().filter(|run| run.is_empty()).count() as u8,
        view.rules().draw(),
        turn_overs_left.map_or(0, |left| left.min(MAX_TURN_OVERS.into()) as u8),
        turn_overs_left.is_none().into(),
        table.is_idle_pass.into(),
    ]);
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
