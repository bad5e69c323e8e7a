//! The state of the terminal game, and what each action does to it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use cardlab_core::cards::Deck;
use cardlab_klondike::render::{Ending, card_name};
use cardlab_klondike::trace::saved_game;
use cardlab_klondike::{
    End, IllegalMove, LiveGame, Move, Pile, PositionBuilder, Rules, Setup, Sight, View,
};
use cardlab_lab::Registry;
use ratatui::layout::Rect;

use super::chances::Chances;
use super::dialog::Dialog;
use super::history::{Author, History};
use super::selection::{self, Selection};
use super::strategy_thread::{Answer, NamedStrategy, StrategyThread, Suggestion};
use super::{Exit, GameOptions, Message, save, score};

const MOVES_PER_SECOND: [u32; 7] = [1, 2, 4, 8, 16, 32, 128];

/// What is to be done with the strategy's answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Hint,
    Move,
}

pub(super) struct App {
    pub(super) options: GameOptions,
    pub(super) registry: Arc<Registry>,
    messages: Sender<Message>,
    pub(super) history: History,
    pub(super) has_unsaved_moves: bool,
    /// The file that has been saved to since the start, and may be written again without asking.
    pub(super) written: Option<PathBuf>,

    pub(super) strategy_thread: StrategyThread,
    /// Set while the strategy thinks.
    pub(super) purpose: Option<Purpose>,
    /// The strategy's answer for this position.
    pub(super) suggestion: Option<Box<Suggestion>>,
    pub(super) chances: Chances,
    /// Whether the last turn was the strategy's last answer, so that its plans still hold.
    is_in_step: bool,
    pub(super) is_playing: bool,
    speed: usize,

    /// `None` until an arrow key is pressed.
    pub(super) cursor: Option<Selection>,
    pub(super) held: Option<Selection>,
    /// Why the last action did nothing, or what it did besides a move.
    pub(super) remark: Option<String>,
    pub(super) dialog: Option<Dialog>,
    /// The screen as last drawn, for the mouse.
    pub(super) area: Rect,
    pub(super) wants_repaint: bool,
    pub(super) exit: Option<Exit>,
}

impl GameOptions {
    fn setup(&self) -> Setup {
        Setup::new(self.opening.rules, self.sight)
    }

    fn strategy_thread(
        &self,
        registry: &Arc<Registry>,
        messages: &Sender<Message>,
    ) -> StrategyThread {
        StrategyThread::start(
            registry.clone(),
            self.strategy.clone(),
            self.setup(),
            self.max_moves,
            messages.clone(),
        )
    }

    fn history(&self) -> History {
        let (game, frames) = match self.position {
            Some(position) => LiveGame::from_position(position, self.sight, self.strategy_seed),
            None => self
                .opening
                .deal(self.sight, self.strategy_seed)
                .expect("the arena is built in"),
        };
        History::new(game, frames)
    }
}

/// The game as a whole.
impl App {
    pub(super) fn new(
        options: GameOptions,
        registry: Arc<Registry>,
        messages: Sender<Message>,
    ) -> App {
        let mut history = options.history();
        for &choice in &options.choices {
            (history.play(choice, Author::File, Vec::new())).expect("the trace has been checked");
        }
        if options.is_watched {
            history.go_to(0);
        }
        App {
            strategy_thread: options.strategy_thread(&registry, &messages),
            chances: Chances::start(registry.clone(), messages.clone()),
            is_playing: options.is_watched,
            options,
            registry,
            messages,
            history,
            has_unsaved_moves: false,
            written: None,
            purpose: None,
            suggestion: None,
            is_in_step: false,
            speed: 1,
            cursor: None,
            held: None,
            remark: None,
            dialog: None,
            area: Rect::ZERO,
            wants_repaint: false,
            exit: None,
        }
    }

    pub(super) fn view(&self) -> View<'_> {
        self.history.game().view()
    }

    /// Won or stuck. The move limit binds only strategies.
    pub(super) fn end(&self) -> Option<End> {
        self.history.game().end(u32::MAX)
    }

    pub(super) fn hinted_move(&self) -> Option<Move> {
        self.suggestion.as_ref()?.decision.choice.ok()
    }

    pub(super) fn say(&mut self, remark: impl Into<String>) {
        self.remark = Some(remark.into());
    }

    pub(super) fn deal_anew(&mut self, rules: Rules, seed: u64) -> Result<(), String> {
        if rules != self.options.opening.rules {
            let setup = Setup::new(rules, self.options.sight);
            self.options.strategy = self.options.strategy.under(setup, &self.registry)?;
            self.options.opening.rules = rules;
            self.strategy_thread = self.options.strategy_thread(&self.registry, &self.messages);
        }
        self.options.opening.deck = Deck::from_seed(seed);
        self.options.opening.seed = Some(seed);
        self.options.position = None;
        self.options.deal_name = format!("seed {seed}");
        self.history = self.options.history();
        (self.options.file, self.written) = (None, None);
        (self.has_unsaved_moves, self.is_in_step) = (false, false);
        self.leave_position();
        Ok(())
    }

    pub(super) fn save(&mut self, path: &Path) -> Result<(), String> {
        let text = match self.options.position {
            Some(_) => {
                let position = self.history.game().position();
                let piles = PositionBuilder::from_view(&position.view(Sight::All));
                format!(
                    "# Go on with --rules {}\n{piles}",
                    self.options.opening.rules
                )
            }
            None => saved_game(&self.options.opening, self.history.frames()),
        };
        save::write(path, &text).map_err(|error| format!("Not saved: {error}"))?;
        self.say(format!("Saved as {}.", path.display()));
        self.options.file = Some(path.to_owned());
        self.written = Some(path.to_owned());
        self.has_unsaved_moves = false;
        Ok(())
    }

    pub(super) fn summary(&self) -> Vec<String> {
        let ending = Ending {
            frame: self.history.frame(),
            end: self.end(),
            notes: &[],
            fault: None,
        };
        let (deal, rules) = (&self.options.deal_name, self.options.opening.rules);
        let (standard, vegas) = (self.history.standard_score(), score::vegas(&self.view()));
        let mut lines = vec![format!(
            "{deal}, {rules}: Standard {standard}, Vegas {vegas}."
        )];
        lines.extend(ending.sentences());
        lines
    }

    /// Drops whatever belonged to the position before.
    fn leave_position(&mut self) {
        self.strategy_thread.withdraw_question();
        self.chances.forget();
        (self.purpose, self.suggestion, self.held, self.remark) = (None, None, None, None);
        self.cursor = self.cursor.map(|cursor| Selection::on(cursor.pile));
    }
}

/// The person's moves.
impl App {
    /// A pile was named, clicked or chosen with the cursor: draw, pick up or put down.
    pub(super) fn touch(&mut self, selection: Selection) {
        let (held, view) = (self.held.take(), self.history.game().view());
        let selection = selection.under(&view);
        match held {
            _ if selection.pile == Pile::STOCK => self.attempt(selection::stock_move(&view)),
            Some(held) if held == selection => self.make_obvious_move(selection),
            Some(held) if held.pile != selection.pile && selection.pile != Pile::WASTE => {
                self.attempt(held.move_to(selection.pile, &view));
            }
            _ if view.len(selection.pile) == 0 => self.say(format!("{} is empty.", selection.pile)),
            _ => self.held = Some(selection),
        }
    }

    pub(super) fn make_obvious_move(&mut self, selection: Selection) {
        let view = self.view();
        let selection = selection.under(&view);
        let mut cards = view.face_up(selection.pile).rev();
        match (
            selection.obvious_move(&view),
            cards.nth(selection.count.unwrap_or(1) - 1),
        ) {
            (Some(mv), _) => self.attempt(Ok(mv)),
            (None, Some(card)) => self.say(format!("{} has nowhere to go.", card_name(card))),
            (None, None) => self.say(format!("{} is empty.", selection.pile)),
        }
    }

    /// Sends up to `most` cards to the foundations, the lowest first.
    pub(super) fn send_home(&mut self, most: usize) {
        self.say("No card can go to a foundation.");
        for _ in 0..most {
            let Some(mv) = selection::move_home(&self.view()) else {
                return;
            };
            self.attempt(Ok(mv));
        }
    }

    fn attempt(&mut self, mv: Result<Move, IllegalMove>) {
        match mv {
            Err(illegal) => return self.say(format!("Not allowed: {illegal}.")),
            Ok(mv) if self.hinted_move() == Some(mv) => self.follow_suggestion(Author::Person),
            Ok(mv) => self.make(mv, Author::Person, None),
        }
        self.has_unsaved_moves = true;
    }

    fn make(&mut self, mv: Move, author: Author, suggestion: Option<Box<Suggestion>>) {
        self.is_in_step = suggestion.is_some();
        let mut notes = Vec::new();
        if let Some(suggestion) = suggestion {
            self.history.adopt(suggestion.game);
            notes = suggestion.decision.notes;
        }
        (self.history.play(mv, author, notes)).expect("the move has been checked");
        self.leave_position();
    }

    /// Undoes or redoes turns until `made` of them are made.
    pub(super) fn go_to(&mut self, made: usize) {
        let before = self.history.made();
        self.history.go_to(made);
        match (self.history.made() == before, made) {
            (false, _) => self.leave_position(),
            (true, 0) => self.say("Nothing to undo."),
            (true, _) => self.say("Nothing to redo."),
        }
    }
}

/// The strategy's moves.
impl App {
    pub(super) fn change_strategy(&mut self, text: &str) -> Result<(), String> {
        self.options.strategy = NamedStrategy::parse(text, self.options.setup(), &self.registry)?;
        self.leave_position();
        self.strategy_thread = self.options.strategy_thread(&self.registry, &self.messages);
        let name = self.strategy_thread.name();
        self.say(format!("{name} now gives the hints and takes over."));
        self.is_in_step = false;
        Ok(())
    }

    pub(super) fn moves_per_second(&self) -> u32 {
        MOVES_PER_SECOND[self.speed]
    }

    pub(super) fn change_speed(&mut self, by: isize) {
        self.speed = (self.speed.saturating_add_signed(by)).min(MOVES_PER_SECOND.len() - 1);
    }

    /// The time from one step to the next, while steps are to be taken.
    pub(super) fn pace(&self) -> Option<Duration> {
        let is_ready = self.is_playing && self.purpose.is_none();
        is_ready.then(|| Duration::from_secs(1) / self.moves_per_second())
    }

    /// An answer that is on its way becomes a hint.
    pub(super) fn pause(&mut self) {
        if std::mem::take(&mut self.is_playing) {
            self.purpose = self.purpose.map(|_| Purpose::Hint);
        }
    }

    /// Shows the next move of a file or of this strategy again, or else lets the strategy move.
    pub(super) fn step(&mut self) {
        let itself = Author::Strategy(self.strategy_thread.name().to_owned());
        match self.history.next_turn().map(|turn| &turn.author) {
            _ if self.suggestion.is_some() => self.follow_suggestion(itself),
            Some(Author::File) => {
                self.go_to(self.history.made() + 1);
                self.is_playing &= !self.history.is_at_end();
            }
            Some(author) if *author == itself => self.go_to(self.history.made() + 1),
            _ => self.ask(Purpose::Move),
        }
    }

    pub(super) fn ask(&mut self, purpose: Purpose) {
        if self.end().is_some() {
            self.is_playing = false;
        } else if self.suggestion.is_none() && self.purpose.replace(purpose).is_none() {
            let is_continuation = std::mem::take(&mut self.is_in_step) && self.history.is_at_end();
            (self.strategy_thread).ask(self.history.game().clone(), is_continuation);
        }
    }

    /// Returns whether the screen changes.
    pub(super) fn on_answer(&mut self, answer: Answer) -> bool {
        if !self.strategy_thread.awaits(&answer) {
            return false;
        }
        let purpose = self.purpose.take();
        match answer.content {
            Ok(suggestion) => self.suggestion = suggestion,
            Err(refusal) => {
                self.is_playing = false;
                self.say(refusal);
            }
        }
        match purpose {
            Some(Purpose::Move) if self.suggestion.is_some() => self.step(),
            Some(Purpose::Hint) if self.hinted_move().is_some() => {
                self.chances.ask(self.history.game().clone());
            }
            _ => {}
        }
        true
    }

    /// A suggestion without a move stays on show, since it says why the strategy stopped.
    fn follow_suggestion(&mut self, author: Author) {
        match self.hinted_move() {
            Some(mv) => {
                let suggestion = self.suggestion.take();
                self.make(mv, author, suggestion);
            }
            None => self.is_playing = false,
        }
    }
}
