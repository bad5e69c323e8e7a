//! The state of a sitting, and what each action does to it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use ratatui::layout::Rect;

use super::advisor::{Advice, Advisor, Answer};
use super::dialog::Dialog;
use super::hand::{self, Grip};
use super::history::{Author, History};
use super::{Exit, News, Sitting, save, score};
use crate::Registry;
use crate::cards::{Deck, random_seed};
use crate::catalog::{Attachments, Spec};
use crate::klondike::render::{Ending, card_name};
use crate::klondike::trace::saved_game;
use crate::klondike::{
    End, IllegalMove, LiveGame, Move, Pile, PositionBuilder, Setup, Sight, View,
};

const MOVES_PER_SECOND: [u32; 7] = [1, 2, 4, 8, 16, 32, 128];

/// What is to be done with the strategy's answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wish {
    Hint,
    Move,
}

pub(super) struct App {
    pub(super) sitting: Sitting,
    pub(super) registry: Arc<Registry>,
    news: Sender<News>,
    pub(super) history: History,
    pub(super) has_unsaved_moves: bool,
    /// The file that this sitting has written, and may write again without asking.
    pub(super) written: Option<PathBuf>,

    pub(super) advisor: Advisor,
    /// Set while the strategy thinks.
    pub(super) wish: Option<Wish>,
    /// The strategy's answer for this position.
    pub(super) advice: Option<Box<Advice>>,
    /// Whether the last turn was the strategy's last answer, so that its plans still hold.
    is_in_step: bool,
    pub(super) is_playing: bool,
    speed: usize,

    /// `None` until an arrow key is pressed.
    pub(super) cursor: Option<Grip>,
    pub(super) held: Option<Grip>,
    /// Why the last action did nothing, or what it did besides a move.
    pub(super) remark: Option<String>,
    pub(super) dialog: Option<Dialog>,
    /// The screen as last drawn, for the mouse.
    pub(super) area: Rect,
    pub(super) wants_repaint: bool,
    pub(super) exit: Option<Exit>,
}

impl Sitting {
    fn setup(&self) -> Setup {
        Setup::new(self.opening.rules, self.sight)
    }

    fn advisor(&self, spec: Spec, registry: &Arc<Registry>, news: &Sender<News>) -> Advisor {
        Advisor::start(
            registry.clone(),
            spec,
            self.setup(),
            self.max_moves,
            news.clone(),
        )
    }

    fn history(&self) -> History {
        let (game, frames) = match self.position {
            Some(position) => LiveGame::from_position(position, self.sight, self.strategy_seed),
            None => self.opening.deal(self.sight, self.strategy_seed),
        };
        History::new(game, frames)
    }
}

/// The sitting as a whole.
impl App {
    pub(super) fn new(sitting: Sitting, registry: Arc<Registry>, news: Sender<News>) -> App {
        let mut history = sitting.history();
        for &choice in &sitting.choices {
            (history.play(choice, Author::File, Vec::new())).expect("the trace has been checked");
        }
        if sitting.is_watched {
            history.go_to(0);
        }
        App {
            advisor: sitting.advisor(sitting.strategy.clone(), &registry, &news),
            is_playing: sitting.is_watched,
            sitting,
            registry,
            news,
            history,
            has_unsaved_moves: false,
            written: None,
            wish: None,
            advice: None,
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

    pub(super) fn say(&mut self, remark: impl Into<String>) {
        self.remark = Some(remark.into());
    }

    pub(super) fn deal_anew(&mut self) {
        let seed = random_seed();
        self.sitting.opening.deck = Deck::from_seed(seed);
        self.sitting.opening.seed = Some(seed);
        self.sitting.position = None;
        self.sitting.deal_name = format!("seed {seed}");
        self.history = self.sitting.history();
        (self.sitting.file, self.written) = (None, None);
        (self.has_unsaved_moves, self.is_in_step) = (false, false);
        self.leave_position();
    }

    pub(super) fn save(&mut self, path: &Path) -> Result<(), String> {
        let text = match self.sitting.position {
            Some(_) => {
                let position = self.history.game().position();
                let piles = PositionBuilder::from_view(&position.view(Sight::All));
                format!(
                    "# Go on with --rules {}\n{piles}",
                    self.sitting.opening.rules
                )
            }
            None => saved_game(&self.sitting.opening, self.history.frames()),
        };
        save::write(path, &text).map_err(|error| format!("Not saved: {error}"))?;
        self.say(format!("Saved as {}.", path.display()));
        self.sitting.file = Some(path.to_owned());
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
        let (deal, rules) = (&self.sitting.deal_name, self.sitting.opening.rules);
        let (standard, vegas) = (self.history.standard_score(), score::vegas(&self.view()));
        let mut lines = vec![format!(
            "{deal}, {rules}: Standard {standard}, Vegas {vegas}."
        )];
        lines.extend(ending.sentences());
        lines
    }

    /// Drops whatever belonged to the position before.
    fn leave_position(&mut self) {
        self.advisor.withdraw_question();
        (self.wish, self.advice, self.held, self.remark) = (None, None, None, None);
        self.cursor = self.cursor.map(|cursor| Grip::on(cursor.pile));
    }
}

/// The person's moves.
impl App {
    /// A pile was named, clicked or chosen with the cursor: draw, pick up or put down.
    pub(super) fn touch(&mut self, grip: Grip) {
        let (held, view) = (self.held.take(), self.history.game().view());
        let grip = grip.under(&view);
        match held {
            _ if grip.pile == Pile::STOCK => self.attempt(hand::stock_move(&view)),
            Some(held) if held == grip => self.make_obvious_move(grip),
            Some(held) if held.pile != grip.pile && grip.pile != Pile::WASTE => {
                self.attempt(held.move_to(grip.pile, &view));
            }
            _ if view.len(grip.pile) == 0 => self.say(format!("{} is empty.", grip.pile)),
            _ => self.held = Some(grip),
        }
    }

    pub(super) fn make_obvious_move(&mut self, grip: Grip) {
        let view = self.view();
        let grip = grip.under(&view);
        let mut cards = view.face_up(grip.pile).rev();
        match (
            grip.obvious_move(&view),
            cards.nth(grip.count.unwrap_or(1) - 1),
        ) {
            (Some(mv), _) => self.attempt(Ok(mv)),
            (None, Some(card)) => self.say(format!("{} has nowhere to go.", card_name(card))),
            (None, None) => self.say(format!("{} is empty.", grip.pile)),
        }
    }

    /// Sends up to `most` cards to the foundations, the lowest first.
    pub(super) fn send_home(&mut self, most: usize) {
        self.say("No card can go to a foundation.");
        for _ in 0..most {
            let Some(mv) = hand::move_home(&self.view()) else {
                return;
            };
            self.attempt(Ok(mv));
        }
    }

    fn attempt(&mut self, mv: Result<Move, IllegalMove>) {
        let hint = self.advice.as_ref().map(|advice| advice.decision.choice);
        match mv {
            Err(illegal) => return self.say(format!("Not allowed: {illegal}.")),
            Ok(mv) if hint == Some(Ok(mv)) => self.follow_advice(Author::Person),
            Ok(mv) => self.make(mv, Author::Person, None),
        }
        self.has_unsaved_moves = true;
    }

    fn make(&mut self, mv: Move, author: Author, advice: Option<Box<Advice>>) {
        self.is_in_step = advice.is_some();
        let mut notes = Vec::new();
        if let Some(advice) = advice {
            self.history.adopt(advice.game);
            notes = advice.decision.notes;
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
        let (catalog, setup) = (self.registry.klondike(), self.sitting.setup());
        let spec = catalog.parse(text, setup, &mut Attachments::from_disk());
        let spec = spec.map_err(|error| error.to_string())?;
        self.leave_position();
        self.say(format!("{spec} now gives the hints and takes over."));
        self.advisor = self.sitting.advisor(spec, &self.registry, &self.news);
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
        let is_ready = self.is_playing && self.wish.is_none();
        is_ready.then(|| Duration::from_secs(1) / self.moves_per_second())
    }

    /// An answer that is on its way becomes a hint.
    pub(super) fn pause(&mut self) {
        if std::mem::take(&mut self.is_playing) {
            self.wish = self.wish.map(|_| Wish::Hint);
        }
    }

    /// Shows the next move of a file or of this strategy again, or else lets the strategy move.
    pub(super) fn step(&mut self) {
        let itself = Author::Strategy(self.advisor.name().to_owned());
        match self.history.next_turn().map(|turn| &turn.author) {
            _ if self.advice.is_some() => self.follow_advice(itself),
            Some(Author::File) => {
                self.go_to(self.history.made() + 1);
                self.is_playing &= !self.history.is_at_end();
            }
            Some(author) if *author == itself => self.go_to(self.history.made() + 1),
            _ => self.ask(Wish::Move),
        }
    }

    pub(super) fn ask(&mut self, wish: Wish) {
        if self.end().is_some() {
            self.is_playing = false;
        } else if self.advice.is_none() && self.wish.replace(wish).is_none() {
            let is_continuation = std::mem::take(&mut self.is_in_step) && self.history.is_at_end();
            (self.advisor).ask(self.history.game().clone(), is_continuation);
        }
    }

    /// Returns whether the screen changes.
    pub(super) fn hear(&mut self, answer: Answer) -> bool {
        if !self.advisor.awaits(&answer) {
            return false;
        }
        let wish = self.wish.take();
        match answer.content {
            Ok(advice) => self.advice = advice,
            Err(refusal) => {
                self.is_playing = false;
                self.say(refusal);
            }
        }
        if wish == Some(Wish::Move) && self.advice.is_some() {
            self.step();
        }
        true
    }

    /// Advice without a move stays on show, since it says why the strategy stopped.
    fn follow_advice(&mut self, author: Author) {
        match self.advice.as_ref().map(|advice| advice.decision.choice) {
            Some(Ok(mv)) => {
                let advice = self.advice.take();
                self.make(mv, author, advice);
            }
            _ => self.is_playing = false,
        }
    }
}
