//! Makes examples for a value network from its own games.
//!
//! The line that it chooses gets a TD(λ) target. Some close lines that it does not choose are searched
//! past the same unseen card, and teach it by how much they were better or worse. Only those
//! differences decide a move, so that is where a small network's capacity should go.

use super::super::board::Board;
use super::super::network::{Forecast, Network};
use super::super::search::{Effort, Search};
use super::deal::Deal;
use super::gradient::Example;
use crate::cards::Random;

pub fn knob(name: &str, default: f32) -> f32 {
    std::env::var(name).map_or(default, |text| text.parse().unwrap())
}
pub struct Knobs {
    pub lambda: f32,
    pub doubt: f32,
    pub rivals: usize,
    pub candidates: usize,
    pub interior: u32,
    pub close: f32,
    pub weight: f32,
    pub margin: f32,
    pub nodes: u32,
    pub batch: usize,
}
pub static K: std::sync::LazyLock<Knobs> = std::sync::LazyLock::new(|| Knobs {
    lambda: knob("LAMBDA", 0.6),
    doubt: knob("DOUBT", 0.01),
    rivals: knob("RIVALS", 1.0) as usize,
    candidates: knob("CAND", 4.0) as usize,
    interior: knob("INTERIOR", 3.0) as u32,
    close: knob("CLOSE", 0.2),
    weight: knob("WEIGHT", 3.0),
    margin: knob("MARGIN", 0.0),
    nodes: knob("NODES", 30.0) as u32,
    batch: knob("BATCH", 256.0) as usize,
});

/// One decision: a line of steps up to an unseen card or the end of the game.
struct Turn {
    /// The boards of the line, the last first.
    boards: Vec<Board>,
    forecast: Forecast,
    /// Other lines' last boards, with their forecasts after the unseen card.
    rivals: Vec<(Board, Forecast)>,
}

/// Plays one game, and returns how it ended and its examples.
pub fn play(
    search: &mut Search,
    network: &Network,
    effort: &Effort,
    (deal, mut board): (Deal, Board),
    random: &mut Random,
) -> (Forecast, Vec<Example>) {
    let is_played_out = random.below(4) == 0;
    let mut turns = Vec::new();
    let end = loop {
        let last = search.run(network, &board, effort);
        let boards: Vec<Board> = search.line_back(last).map(|node| node.board).collect();
        let Forecast { win, .. } = last.forecast;
        let is_decided = win.min(1.0 - win) < K.doubt;
        let is_over =
            boards.is_empty() || last.board.is_as_good_as_won() || (is_decided && !is_played_out);
        let mut rivals = Vec::new();
        if !is_over && last.board.is_pending() {
            let least = Effort {
                margin: K.close,
                ..*effort
            }
            .close_to(last.forecast);
            let close = (search.ends().skip(1))
                .filter(|end| end.board.is_pending() && effort.worth(end.forecast) >= least);
            rivals.extend(
                close
                    .take(K.candidates)
                    .map(|end| (end.board, end.forecast)),
            );
            random.shuffle(&mut rivals);
            rivals.truncate(K.rivals);
            for (rival, forecast) in &mut rivals {
                *forecast = search.run(network, &deal.reveal(*rival), effort).forecast;
            }
        }
        turns.push(Turn {
            boards,
            forecast: last.forecast,
            rivals,
        });
        if is_over {
            break last.forecast;
        }
        board = deal.reveal(last.board);
    };
    (end, examples(turns, end, random))
}

fn examples(turns: Vec<Turn>, end: Forecast, random: &mut Random) -> Vec<Example> {
    let mut examples = Vec::new();
    let (mut target, mut next) = (end, end);
    for mut turn in turns.into_iter().rev() {
        for (_, forecast) in &mut turn.rivals {
            *forecast = *forecast - next;
        }
        for &board in &turn.boards {
            let is_routine = board.pending_draw() && turn.rivals.is_empty();
            if (board.is_pending() && !is_routine) || (!board.is_as_good_as_won() && random.below(K.interior) == 0) {
                let rivals = std::mem::take(&mut turn.rivals);
                examples.push(Example {
                    board,
                    target,
                    rivals,
                });
            }
        }
        // Only unseen cards add noise, so only they shorten the look ahead.
        if turn.boards.first().is_some_and(Board::is_pending) {
            target = target - (target - turn.forecast) * (1.0 - K.lambda);
        }
        next = turn.forecast;
    }
    examples
}
