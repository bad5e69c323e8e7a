//! Makes examples for a value network from its own games.
//!
//! The line that it chooses gets a TD(λ) target. Some *rivals*, close lines that it does not choose,
//! are searched past the same unseen card, and teach it by how much they were better or worse. Only
//! such differences decide a move, so that is where a small network's capacity should go.
//!
//! A mixed network also has rivals before the stock is known, or else it would learn to keep the cards
//! that are common under easy rules. Each is played on until the stock is known.

use cardlab_core::cards::Random;

use super::super::board::{Board, UNLIMITED};
use super::super::network::{Forecast, Network};
use super::super::search::{Effort, Node, Search};
use super::deal::Deal;
use super::gradient::Example;

/// How much of a target comes from beyond the next unseen card.
const LAMBDA: f32 = 0.6;
/// A game may be cut short once a win or a loss has less than this chance.
const DECIDED: f32 = 0.01;
/// One game in so many is never cut short, which keeps the forecasts near 0 and 1 true.
const PLAYED_OUT: u32 = 4;
/// The rivals are a random few of the candidates: the next best lines within the margin.
const RIVALS: usize = 3;
const CANDIDATES: usize = 5;
const RIVAL_MARGIN: f32 = 0.2;
/// Of the boards within a line, and those after a mere draw, one in so many becomes an example. They
/// are much like their neighbours.
const ROUTINE_KEPT: u32 = 5;
/// Before the stock is known, one decision in so many gets a rival.
const ROLLED_OUT: u32 = 2;

/// One decision: a line of steps up to an unseen card or the end of the game.
struct Turn {
    /// The boards of the line, the last first.
    boards: Vec<Board>,
    forecast: Forecast,
    stock_is_known: bool,
    /// The rivals' last boards, with their forecasts after the unseen card, or else from when the
    /// stock is known.
    rivals: Vec<(Board, Forecast)>,
}

pub struct SelfPlay<'a> {
    pub network: &'a Network,
    pub effort: Effort,
    pub search: &'a mut Search,
    pub deal: Deal,
    pub random: Random,
}

impl SelfPlay<'_> {
    /// Plays one game from `board`, and returns how it ended and its examples.
    pub fn play(mut self, mut board: Board) -> (Forecast, Vec<Example>) {
        // With few passes most games are hopeless early, and are still played for their cards.
        let may_be_cut = self.random.below(PLAYED_OUT) > 0
            && board.turns_left == UNLIMITED
            && self.effort.card_worth.is_some();
        let mut turns = Vec::new();
        loop {
            let last = self.search.run(self.network, &board, &self.effort);
            let boards: Vec<Board> = self.search.line_back(last).map(|node| node.board).collect();
            let forecast = last.forecast;
            let is_over = boards.is_empty()
                || last.board.is_as_good_as_won()
                || (may_be_cut && forecast.win.min(1.0 - forecast.win) < DECIDED);
            // One drawn card changes too little: the network's own opinion of a rival would come
            // back as its target, and drift. Under `paciencia` that costs a third of a card a game.
            let rivals = match (!is_over && last.board.is_pending(), board.stock_is_known()) {
                (true, true) => self.rivals(last),
                (true, false) if self.network.model.is_mixed => {
                    self.rolled_out_rival(last).into_iter().collect()
                }
                _ => Vec::new(),
            };
            turns.push(Turn {
                boards,
                forecast,
                stock_is_known: board.stock_is_known(),
                rivals,
            });
            if is_over {
                return (forecast, self.examples(turns, forecast));
            }
            board = self.deal.reveal(last.board);
        }
    }

    fn rivals(&mut self, chosen: Node) -> Vec<(Board, Forecast)> {
        let mut wide = self.effort;
        wide.margin = RIVAL_MARGIN;
        let least = wide.close_to(chosen.forecast);
        let mut boards: Vec<Board> = (self.search.ends().skip(1))
            .filter(|end| end.board.is_pending() && wide.worth(end.forecast) >= least)
            .map(|end| end.board)
            .take(CANDIDATES)
            .collect();
        self.random.shuffle(&mut boards);
        let with_forecast = |board| {
            let next = self.deal.reveal(board);
            (
                board,
                self.search.run(self.network, &next, &self.effort).forecast,
            )
        };
        boards.into_iter().take(RIVALS).map(with_forecast).collect()
    }

    /// A random board off the chosen line, with its forecast once the stock is known.
    fn rolled_out_rival(&mut self, chosen: Node) -> Option<(Board, Forecast)> {
        let line: Vec<Board> = self
            .search
            .line_back(chosen)
            .map(|node| node.board)
            .collect();
        let reached = self.search.reached().iter().map(|node| node.board);
        let others: Vec<Board> = reached.filter(|board| !line.contains(board)).collect();
        if others.is_empty() || self.random.below(ROLLED_OUT) > 0 {
            return None;
        }
        let rival = others[self.random.below(others.len() as u32) as usize];
        let mut board = rival;
        loop {
            board = self.deal.reveal(board);
            let last = self.search.run(self.network, &board, &self.effort);
            // Until then a draw is always possible, so the game goes on.
            if board.stock_is_known() {
                return Some((rival, last.forecast));
            }
            board = last.board;
        }
    }

    fn examples(&mut self, turns: Vec<Turn>, end: Forecast) -> Vec<Example> {
        let mut examples = Vec::new();
        // `next` is the forecast of the first later turn whose stock is known.
        let (mut target, mut next) = (end, end);
        for mut turn in turns.into_iter().rev() {
            for (_, forecast) in &mut turn.rivals {
                *forecast = *forecast - next;
            }
            for &board in turn
                .boards
                .iter()
                .filter(|board| !board.is_as_good_as_won())
            {
                let is_routine =
                    !board.is_pending() || (board.pending_draw() && turn.boards.len() == 1);
                if !is_routine || !turn.rivals.is_empty() || self.random.below(ROUTINE_KEPT) == 0 {
                    examples.push(Example {
                        board,
                        target,
                        rivals: std::mem::take(&mut turn.rivals),
                    });
                }
            }
            // Only unseen cards add noise, so only they shorten the look ahead.
            if turn.boards.first().is_some_and(Board::is_pending) {
                target = target - (target - turn.forecast) * (1.0 - LAMBDA);
            }
            if turn.stock_is_known {
                next = turn.forecast;
            }
        }
        examples
    }
}
