//! Between the referee's table and a [`Board`]: reads a view, and carries out a step.

use cardlab_core::cards::{Card, CardSet};
use cardlab_klondike::{Move, Passes, Pile, Rules, Runs, Sight, View};

use super::board::{BLANK, Board, BoardRules, Model, PILES, TALON, UNLIMITED, covering};
use super::foresight::Foresight;
use super::steps::Step;

/// No game has use for more turn-overs, and more would not fit in a board's key.
const MAX_TURNS: u32 = 100;

/// Each talon card costs at most one turn-over, so a player that turns over only to reach a card never
/// uses up this many passes.
const ENOUGH_PASSES: u32 = TALON as u32 + 2;

/// Whether a player never has to count its passes.
#[inline(always)]
pub fn has_free_passes(rules: Rules) -> bool {
    !matches!(rules.passes(), Passes::Limited(passes) if passes.get() < ENOUGH_PASSES)
}

pub fn is_one_pass(rules: Rules) -> bool {
    matches!(rules.passes(), Passes::Limited(passes) if passes.get() == 1)
}

/// Whether passes are free, and the game so far has not wasted them.
#[inline(always)]
pub fn has_turns_to_spare(view: &View<'_>) -> bool {
    let talon_len = view.len(Pile::WASTE) + view.len(Pile::STOCK);
    has_free_passes(view.rules())
        && (view.turn_overs_left()).is_none_or(|left| left as usize >= talon_len)
}

impl Model {
    /// Whether the stock is still unseen, and a look through it costs nothing. The networks are
    /// trained only on what comes after.
    #[inline(always)]
    pub fn is_first_look(self, view: &View<'_>) -> bool {
        let is_free = self.is_extended && has_free_passes(view.rules());
        (is_free || view.turn_overs_left().is_none()) && view.face_down(Pile::STOCK).is_none()
    }
}

impl BoardRules {
    fn of(rules: Rules, model: Model) -> BoardRules {
        BoardRules {
            draw: rules.draw(),
            partial_runs: rules.runs() == Runs::Partial,
            worry_back: rules.worry_back(),
            automatic: rules.automatic(),
            stops_at_aces: rules.automatic() && model.is_extended,
        }
    }
}

impl Board {
    /// A stock that `model` cannot use counts as unseen until it is drawn: see [`Foresight`].
    #[inline(always)]
    pub fn of(view: &View<'_>, model: Model) -> Board {
        let turns_left = view.turn_overs_left();
        let turns_left = turns_left.filter(|_| !(model.is_extended && has_turns_to_spare(view)));
        let stock = view
            .face_down(Pile::STOCK)
            .filter(|_| turns_left.is_none() || model.knows_stock || view.turn_overs() > 0);
        let mut board = Board {
            rules: BoardRules::of(view.rules(), model),
            runs: [CardSet::EMPTY; PILES],
            face_down: [0; PILES],
            foundation: view.foundation_cards(),
            unseen: !(view.foundation_cards() | view.tableau_cards()),
            talon: [BLANK; TALON],
            talon_len: (view.len(Pile::WASTE) + view.len(Pile::STOCK)) as u8,
            talon_known: 0,
            waste_len: view.len(Pile::WASTE) as u8,
            turns_left: turns_left.map_or(UNLIMITED, |turns| turns.min(MAX_TURNS) as u8),
        };
        for (index, pile) in Pile::TABLEAU.into_iter().enumerate() {
            board.face_down[index] = view.face_down_count(pile) as u8;
            board.runs[index] = view.tableau_cards_in(pile);
        }
        let mut see = |card| {
            board.talon[usize::from(board.talon_known)] = card;
            board.talon_known += 1;
            board.unseen.remove(card);
        };
        view.face_up(Pile::WASTE).for_each(&mut see);
        if let Some(stock) = stock {
            stock.rev().for_each(see);
        }
        board.settle_waste();
        board
    }
}

impl Foresight {
    pub fn of(view: &View<'_>) -> Foresight {
        fn face_down<const N: usize>(view: &View<'_>, pile: Pile) -> [Card; N] {
            let mut cards = view.face_down(pile).into_iter().flatten();
            std::array::from_fn(|_| cards.next().unwrap_or(BLANK))
        }
        let sight = view.sight();
        Foresight {
            piles: (sight >= Sight::All).then(|| Pile::TABLEAU.map(|pile| face_down(view, pile))),
            stock: (sight >= Sight::Stock).then(|| face_down(view, Pile::STOCK)),
        }
    }
}

impl Step {
    /// The next of the referee's moves in this step, and whether it is the last.
    #[inline(always)]
    pub fn next_move(self, view: &View<'_>) -> Option<(Move, bool)> {
        let (card, to) = match self {
            Step::Draw => return Some((view.stock_move()?, true)),
            Step::Up(card) => (card, Pile::foundation(card.suit())),
            Step::Build {
                card,
                pile,
                lowered,
            } => {
                let to = Pile::TABLEAU[usize::from(pile)];
                if let Some(holder) = (lowered & view.foundation_cards()).highest() {
                    return Some((view.move_to(holder, to)?, false));
                }
                (card, to)
            }
        };
        match view.tableau_pile_of(card) {
            None if !view.waste_top().contains(card) => Some((view.stock_move()?, false)),
            Some(pile) if to.is_foundation() && !view.tableau_tops().contains(card) => {
                let rider = covering(view.tableau_cards_in(pile), card).highest()?;
                Some((view.move_to_tableau(rider)?, false))
            }
            _ => Some((view.move_to(card, to)?, true)),
        }
    }
}
