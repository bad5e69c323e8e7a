//! The menu for a new game, and the search for a deal that can be won.

use cardlab_core::cards::{Deck, random_seed};
use cardlab_core::words::{counted, printable, wrap};
use cardlab_klondike::solver::{Objective, Revision, Solver, Verdict};
use cardlab_klondike::{Passes, Position, Rules, Runs};
use ratatui::crossterm::event::KeyCode;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::GameOptions;

/// A deal that takes the solver longer is passed over.
const NODES_PER_DEAL: u64 = 20_000;
/// The screen waits for the search, so it ends after about a second.
const MAX_NODES: u64 = 1_000_000;
/// What a deal costs before its first node.
const NODES_TO_START: u64 = 20;

/// A random seed whose deal the solver wins.
pub fn winnable_seed(rules: Rules) -> Result<u64, String> {
    let (mut solver, mut nodes) = (Solver::new(Revision::LATEST), 0);
    while nodes < MAX_NODES {
        let seed = random_seed();
        let position = Position::deal(&Deck::from_seed(seed), rules);
        let solution = solver.solve(&position, Objective::Win, NODES_PER_DEAL);
        if solution.verdict == Verdict::Winnable {
            return Ok(seed);
        }
        nodes += NODES_TO_START + solution.nodes;
    }
    Err(format!(
        "a short search found no winnable deal under {rules}"
    ))
}

pub(super) struct NewGame {
    choices: Vec<Rules>,
    chosen: usize,
    pub(super) is_winnable: bool,
    /// Whether the menu says that the search is on. The search starts once that is drawn.
    pub(super) is_searching: bool,
    pub(super) problem: Option<String>,
}

impl NewGame {
    /// Offers the presets, and starts at the settings of the game in progress.
    pub(super) fn after(game: &GameOptions) -> NewGame {
        let (rules, mut choices) = (game.opening.rules, Rules::PRESETS.to_vec());
        let chosen = choices.iter().position(|&preset| preset == rules);
        choices.extend(chosen.is_none().then_some(rules));
        NewGame {
            chosen: chosen.unwrap_or(Rules::PRESETS.len()),
            choices,
            is_winnable: game.is_winnable,
            is_searching: false,
            problem: None,
        }
    }

    pub(super) fn rules(&self) -> Rules {
        self.choices[self.chosen]
    }

    pub(super) fn seed(&self) -> Result<u64, String> {
        match self.is_winnable {
            true => winnable_seed(self.rules()),
            false => Ok(random_seed()),
        }
    }

    pub(super) fn press(&mut self, code: KeyCode) {
        self.problem = None;
        match code {
            KeyCode::Up => self.chosen = self.chosen.saturating_sub(1),
            KeyCode::Down => self.chosen = (self.chosen + 1).min(self.choices.len() - 1),
            KeyCode::Char('w' | ' ') => self.is_winnable = !self.is_winnable,
            _ => {}
        }
    }

    pub(super) fn lines(&self, width: usize) -> Vec<Line<'static>> {
        let choice = |&rules: &Rules| {
            let passes = match rules.passes() {
                Passes::Limited(passes) if passes.get() == 1 => "one pass".to_owned(),
                passes => format!("{passes} passes"),
            };
            let draw = counted(rules.draw().into(), "card");
            let mut text = format!("{rules:<10} draw {draw}, {passes}");
            if rules.runs() == Runs::Whole && Rules::PRESETS.contains(&rules) {
                text += "; face-up cards move only together";
            }
            match rules == self.rules() {
                true => Line::from(format!("▶ {text}")).reversed(),
                false => Line::from(format!("  {text}")),
            }
        };
        let tick = if self.is_winnable { 'x' } else { ' ' };
        let winnable = format!("[{tick}] Only a deal that can be won with every card known");
        let keys = "Up and Down choose the rules, w ticks the box, Enter deals, Esc goes back.";
        let status = match self.is_searching {
            true => "Looking for a winnable deal...",
            false => self.problem.as_deref().unwrap_or(keys),
        };
        let below = wrap(&printable(status), width);
        let mut lines: Vec<Line<'_>> = self.choices.iter().map(choice).collect();
        lines.extend([Line::default(), winnable.into(), Line::default()]);
        lines.extend(below.into_iter().map(Line::from));
        lines
    }
}
