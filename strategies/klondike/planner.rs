//! The single-stage planner of Bjarnason, Tadepalli and Fern, "Searching Solitaire in Real Time"
//! (2007): nested rollouts on their end-game value function, H2. It is what their hindsight player
//! of 2009 solves its samples with.
//!
//! It needs every card. With less sight, each decision is planned on one sampled deal.

use cardlab::cards::{Card, CardSet};
use cardlab::klondike::{
    Context, Entry, Game, Move, MoveList, Parameter, Pile, Sight, Strategy, View,
};

use super::bjarnason::{Pruning, preference};

pub fn entry() -> Entry {
    let summary = "Nested rollouts on the value function of Bjarnason, Tadepalli and Fern (2007)";
    Entry::new("planner", summary, |settings| {
        Ok(Planner {
            levels: settings.integer("levels")?,
            plan: Vec::new(),
        })
    })
    .parameter(
        Parameter::integer(
            "levels",
            0,
            0..=3,
            "How deeply rollouts are nested; 0 takes the move to the position of highest value",
        )
        .effort(),
    )
}

const WON: i32 = i32::MAX;
/// An imagined game is cut off after this many moves.
const LONGEST_LINE: usize = 200;

#[derive(Clone)]
struct Planner {
    levels: u8,
    /// The rest of a winning line, its last move first.
    plan: Vec<Move>,
}

impl Strategy for Planner {
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Option<Move> {
        if self.plan.is_empty() {
            let game = view.sample_game(context.random());
            let best = best_line(&game, self.levels)?;
            let is_sure = best.value == WON && view.unseen().is_empty();
            // A request that only the sample allows is a guess about the stock.
            let first = (best.moves.last().copied()).filter(|&mv| view.is_legal(mv));
            if !is_sure {
                context.note(format_args!("it leads to the value {}", best.value));
                return first.or(view.stock_move());
            }
            self.plan = best.moves;
        }
        context.note("the next move of a winning line");
        self.plan.pop()
    }
}

/// Where some moves lead. They are listed last move first.
struct Line {
    value: i32,
    moves: Vec<Move>,
}

/// The best first move, judged by the player of one level less. `None` at a dead end.
fn best_line(game: &Game, levels: u8) -> Option<Line> {
    let mut best: Option<Line> = None;
    let (view, mut cost_here) = (game.view(Sight::All), None);
    for mv in &candidates(&view) {
        let mut line = if levels == 0 {
            let mut next = game.position();
            next.play(mv).ok()?;
            let after = next.view(Sight::All);
            let cost = if after.covering_cards() == view.covering_cards() {
                *cost_here.get_or_insert_with(|| cost_of_face_down(&view))
            } else {
                cost_of_face_down(&after)
            };
            Line {
                value: value(&after, cost),
                moves: Vec::new(),
            }
        } else {
            let mut next = game.clone();
            next.play(mv).ok()?;
            play_out(next, levels - 1)
        };
        if best.as_ref().is_none_or(|best| line.value > best.value) {
            line.moves.push(mv);
            if line.value == WON {
                return Some(line);
            }
            best = Some(line);
        }
    }
    best
}

/// Where the player of so many levels ends. Only a won line has its moves.
fn play_out(mut game: Game, levels: u8) -> Line {
    let mut played = Vec::new();
    while played.len() < LONGEST_LINE
        && !game.position().is_won()
        && let Some(mut best) = best_line(&game, levels)
    {
        if best.value == WON {
            best.moves.extend(played.iter().rev());
            return best;
        }
        played.extend(best.moves.pop().filter(|&mv| game.play(mv).is_ok()));
    }
    let view = game.view(Sight::All);
    Line {
        value: value(&view, cost_of_face_down(&view)),
        moves: Vec::new(),
    }
}

/// The moves that the paper does not prune, in its order.
fn candidates(view: &View<'_>) -> MoveList {
    let mut moves = view.choices();
    moves.retain(|mv| Pruning::All.keeps(view, mv) && !view.repeats(mv));
    moves.sort_by_key(|&mv| preference(view, mv));
    moves
}

/// The column H2 of the paper's first table.
fn value(view: &View<'_>, cost_of_face_down: i32) -> i32 {
    if view.foundation_cards() == CardSet::ALL {
        return WON;
    }
    let playable = view.reachable() | view.waste_top();
    5 * count(view.foundation_cards()) + count(playable) - cost_of_face_down
}

/// The terms of [`value`] that change only when a card is turned up.
fn cost_of_face_down(view: &View<'_>) -> i32 {
    let (mut cost, mut face_down) = (0, CardSet::EMPTY);
    for pile in Pile::TABLEAU {
        // Of the face-up cards only the head blocks: the others can leave with it.
        let Some(head) = (view.covering_cards() & view.tableau_cards_in(pile)).lowest() else {
            continue;
        };
        let mut beneath = CardSet::EMPTY;
        for card in view.face_down(pile).into_iter().flatten() {
            cost += cost_of_blocking(card, beneath);
            cost += 14 - i32::from(card.rank()) + i32::from(face_down.contains(card.twin()));
            face_down.insert(card);
            beneath.insert(card);
        }
        cost += cost_of_blocking(head, beneath);
    }
    cost
}

fn cost_of_blocking(card: Card, beneath: CardSet) -> i32 {
    let lower = CardSet::from_bits(CardSet::of(card).bits() - 1) & CardSet::of_suit(card.suit());
    count(beneath & lower) + 5 * count(beneath & CardSet::of(card).parents())
}

fn count(cards: CardSet) -> i32 {
    cards.len() as i32
}
