//! Takes the moves that a win does not need out of a line.
//!
//! The search sends cards up and fetches them back freely, which suits pruning and not a reader.
//! This is a local search: edit the line, replay it, and keep the edit if it still gets as far.

use cardlab_core::cards::Card;

use crate::{Move, MoveKind, Position, Sight, View};

/// A move without its piles, so that it still means something after an edit.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Stock,
    Up(Card),
    /// A card goes on this parent, or on an empty pile.
    Lay(Card, Option<Card>),
}

impl Step {
    fn of(mv: Move, view: &View<'_>) -> Step {
        match mv.card() {
            None => Step::Stock,
            Some(card) if mv.to().is_foundation() => Step::Up(card),
            Some(card) => Step::Lay(card, view.top(mv.to())),
        }
    }

    fn card(self) -> Option<Card> {
        match self {
            Step::Stock => None,
            Step::Up(card) | Step::Lay(card, _) => Some(card),
        }
    }

    /// The move that does this here, on the other parent if need be.
    fn to_move(self, view: &View<'_>) -> Option<Move> {
        match self {
            Step::Stock => view.stock_move(),
            Step::Up(card) => view.move_to_foundation(card),
            Step::Lay(card, None) => view.move_to_tableau(card),
            Step::Lay(card, Some(parent)) => match view.tableau_pile_of(parent) {
                pile if pile.is_some() && pile == view.tableau_pile_of(card) => None,
                pile => (pile.and_then(|pile| view.move_to(card, pile)))
                    .or_else(|| view.move_to_tableau(card)),
            },
        }
    }
}

/// A line that has been played.
struct Line {
    steps: Vec<Step>,
    moves: Vec<Move>,
    /// The position before each move, and after the last.
    positions: Vec<Position>,
}

impl Line {
    fn new(start: Position) -> Line {
        Line {
            steps: Vec::new(),
            moves: Vec::new(),
            positions: vec![start],
        }
    }

    fn end(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    fn push(&mut self, mv: Move) {
        let mut next = *self.end();
        self.steps.push(Step::of(mv, &next.view(Sight::All)));
        next.play(mv).expect("the view offers legal moves");
        self.moves.push(mv);
        self.positions.push(next);
    }

    /// Moves and requests first, then the draws that the requests take.
    fn cost(&self) -> (usize, u32) {
        (self.moves.len(), self.end().view(Sight::All).moves_made())
    }

    /// Replaces the steps from `from` on with `rest`, if that gets as far at a lower cost.
    fn try_edit(&mut self, from: usize, rest: &[Step]) -> bool {
        let goal = self.end().foundation();
        let mut position = self.positions[from];
        let mut moves = Vec::with_capacity(rest.len());
        // A step that is not possible, or no longer needed, is left out.
        for step in rest {
            if position.foundation() < goal
                && let Some(mv) = step.to_move(&position.view(Sight::All))
                && position.play(mv).is_ok()
            {
                moves.push(mv);
            }
        }
        let cost = (from + moves.len(), position.view(Sight::All).moves_made());
        let is_better = position.foundation() >= goal && cost < self.cost();
        if is_better {
            self.steps.truncate(from);
            self.moves.truncate(from);
            self.positions.truncate(from + 1);
            moves.into_iter().for_each(|mv| self.push(mv));
        }
        is_better
    }

    /// Leaves a step out, or sends its card straight to where it goes next.
    fn drop_step(&mut self, index: usize) -> bool {
        let mut rest = self.steps[index + 1..].to_vec();
        let card = self.steps[index].card();
        let next = rest.iter().position(|step| step.card() == card);
        self.try_edit(index, &rest)
            || next.is_some_and(|next| {
                rest[..=next].rotate_right(1);
                self.try_edit(index, &rest)
            })
    }

    /// Lays a card on its other parent, which may save it a move later.
    fn swap_parent(&mut self, index: usize) -> bool {
        let mut rest = self.steps[index..].to_vec();
        let Step::Lay(card, Some(parent)) = rest[0] else {
            return false;
        };
        rest[0] = Step::Lay(card, Some(parent.twin()));
        self.try_edit(index, &rest)
    }

    /// Takes a stock card after some of the next ones, and with it the steps that depend on it.
    fn take_later(&mut self, index: usize) -> bool {
        const MAX_OVERTAKING: usize = 4;
        let later = (index..self.moves.len()).filter(|&later| self.moves[later].is_from_talon());
        let later: Vec<usize> = later.skip(1).take(MAX_OVERTAKING).collect();
        self.moves[index].is_from_talon()
            && later.into_iter().any(|later| {
                let mut rest = self.steps[index..].to_vec();
                rest[..=later - index].rotate_left(1);
                self.try_edit(index, &in_playable_order(self.positions[index], rest))
            })
    }

    /// Takes a stock card earlier, which may save a pass through the stock.
    fn take_earlier(&mut self, index: usize) -> bool {
        self.moves[index].kind() == MoveKind::Request
            && (0..index).any(|earlier| {
                let view = self.positions[earlier].view(Sight::All);
                self.moves[earlier].is_from_talon()
                    && self.steps[index].to_move(&view).is_some()
                    && {
                        let mut rest = self.steps[earlier..].to_vec();
                        rest[..=index - earlier].rotate_right(1);
                        self.try_edit(earlier, &rest)
                    }
            })
    }
}

/// `steps` in the order in which they can be played from `position`. Each waits until it can.
fn in_playable_order(mut position: Position, mut waiting: Vec<Step>) -> Vec<Step> {
    /// Steps further ahead stay where they are.
    const LOOK_AHEAD: usize = 16;
    let mut order = Vec::with_capacity(waiting.len());
    while let Some((index, mv)) = (waiting.iter().take(LOOK_AHEAD).enumerate())
        .find_map(|(index, step)| Some((index, step.to_move(&position.view(Sight::All))?)))
    {
        position.play(mv).expect("the view offers legal moves");
        order.push(waiting.remove(index));
    }
    order
}

/// A line from `start` that raises as many cards as the legal `moves`, and cannot spare any move.
pub fn shorten(start: &Position, moves: &[Move]) -> Vec<Move> {
    let mut line = Line::new(*start);
    moves.iter().for_each(|&mv| line.push(mv));
    loop {
        let before = line.cost();
        for edit in [
            Line::drop_step,
            Line::swap_parent,
            Line::take_earlier,
            Line::take_later,
        ] {
            // From the end, since a move can often be spared only once a later one has gone.
            for index in (0..line.moves.len()).rev() {
                if index < line.moves.len() {
                    edit(&mut line, index);
                }
            }
        }
        if line.cost() == before {
            return line.moves;
        }
    }
}
