//! Klondike in a terminal, played by a person, by a strategy or by both in turn.
//!
//! A part of `cardlab`. Depend on that crate: this one may change in any release.

#![allow(
    missing_docs,
    reason = "many items are public only for the other crates"
)]

mod app;
mod card;
mod chances;
mod dialog;
mod help;
mod history;
mod input;
mod new_game;
mod panel;
mod save;
mod score;
mod screen;
mod selection;
mod strategy_thread;
mod table;
mod terminal;
#[cfg(test)]
mod tests;
mod win;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use app::App;
use cardlab_klondike::render::TerminalStyle;
use cardlab_klondike::trace::Opening;
use cardlab_klondike::{Move, Position, Sight};
use cardlab_lab::Registry;
use cardlab_learn::Advice;
pub use new_game::winnable_seed;
use ratatui::crossterm::event::{self, Event};
use strategy_thread::Answer;
pub use strategy_thread::NamedStrategy;
use terminal::FullScreen;

/// How soon a signal is noticed.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// The game to open, and how.
pub struct GameOptions {
    pub opening: Opening,
    /// Where the game starts instead of at the opening's deal. Such a game is saved as a position.
    pub position: Option<Position>,
    /// `seed 7`, or the name of a file.
    pub deal_name: String,
    /// Whether the deal was chosen because the solver can win it.
    pub is_winnable: bool,
    pub sight: Sight,
    /// The moves of a trace, which have been checked.
    pub choices: Vec<Move>,
    /// Where the game was saved before.
    pub file: Option<PathBuf>,
    pub strategy: NamedStrategy,
    pub strategy_seed: u64,
    pub max_moves: u32,
    /// Whether the game starts at the deal and plays by itself.
    pub is_watched: bool,
    pub style: TerminalStyle,
}

/// How the person left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Quit,
    Interrupted,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The strategy cannot be built.
    #[error("{0}")]
    Strategy(String),
    #[error("cannot use the terminal: {0}")]
    Terminal(#[from] io::Error),
}

/// What the screen's thread waits for.
enum Message {
    Input(io::Result<Event>),
    Answer(Answer),
    /// The answer to the question with this number, or why the advisor failed.
    Chances(u64, Result<Advice, String>),
}

/// Runs the game until the person leaves, and returns a summary of it to print.
pub fn run(
    options: GameOptions,
    registry: Arc<Registry>,
    is_interrupted: fn() -> bool,
) -> Result<(Exit, Vec<String>), Error> {
    let (sender, messages) = mpsc::channel();
    let mut app = App::new(options, registry, sender.clone());
    loop {
        match messages.recv_timeout(POLL_INTERVAL) {
            Ok(Message::Answer(answer)) => {
                break answer.content.map(drop).map_err(Error::Strategy)?;
            }
            _ if is_interrupted() => return Ok((Exit::Interrupted, Vec::new())),
            _ => {}
        }
    }
    let mut screen = FullScreen::enter()?;
    // A thread of its own, since reading a terminal that has hung up may never return.
    std::thread::spawn(move || while sender.send(Message::Input(event::read())).is_ok() {});
    let exit = play(&mut app, &mut screen, &messages, is_interrupted)?;
    Ok((exit, app.summary()))
}

fn play(
    app: &mut App,
    screen: &mut FullScreen,
    messages: &Receiver<Message>,
    is_interrupted: fn() -> bool,
) -> io::Result<Exit> {
    let mut last_step = Instant::now();
    let mut has_changed = true;
    loop {
        if let Some(exit) = app.exit.or(is_interrupted().then_some(Exit::Interrupted)) {
            return Ok(exit);
        }
        if app.pace().is_some_and(|pace| last_step.elapsed() >= pace) {
            last_step = Instant::now();
            app.step();
            has_changed = true;
        }
        if has_changed {
            screen.draw(app)?;
            if app.search_if_announced() {
                continue;
            }
        }
        let until_step = app
            .pace()
            .map(|pace| pace.saturating_sub(last_step.elapsed()));
        let wait = until_step.map_or(POLL_INTERVAL, |wait| wait.min(POLL_INTERVAL));
        has_changed = match messages.recv_timeout(wait) {
            Ok(Message::Input(event)) => app.handle(&event?),
            Ok(Message::Answer(answer)) => app.on_answer(answer),
            Ok(Message::Chances(question, advice)) => app.chances.receive(question, advice),
            Err(RecvTimeoutError::Timeout) => false,
            Err(RecvTimeoutError::Disconnected) => return Ok(Exit::Quit),
        };
    }
}
