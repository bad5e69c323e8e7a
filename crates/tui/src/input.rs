//! From keys and the mouse to actions.

use cardlab_core::cards::Suit;
use cardlab_klondike::Pile;
use cardlab_klondike::render::pile_letter;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;

use super::app::{App, Purpose};
use super::dialog::{Departure, Dialog};
use super::help::Page;
use super::selection::{Direction, Selection};
use super::{Exit, screen};

impl App {
    /// Returns whether the screen may have changed.
    pub(super) fn handle(&mut self, event: &Event) -> bool {
        match *event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.press(key),
            Event::Mouse(mouse) => return self.point(mouse),
            _ => {}
        }
        true
    }

    fn press(&mut self, key: KeyEvent) {
        // Windows reports AltGr, which types characters, as Control and Alt together.
        let is_control = key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL;
        match (key.code, is_control) {
            (KeyCode::Char('c'), true) => self.exit = Some(Exit::Interrupted),
            (KeyCode::Char('l'), true) => self.wants_repaint = true,
            (KeyCode::Char('h'), true) => self.press(KeyCode::Backspace.into()),
            (KeyCode::Char('j'), true) => self.press(KeyCode::Enter.into()),
            (code, _) if self.dialog.is_some() => self.answer_dialog(code, is_control),
            (KeyCode::Char('z'), true) => self.command(KeyCode::Char('u')),
            (KeyCode::Char('y'), true) => self.command(KeyCode::Char('r')),
            (_, true) => {}
            (KeyCode::Char('+' | '='), _) => self.change_speed(1),
            (KeyCode::Char('-'), _) => self.change_speed(-1),
            (KeyCode::Char('p'), _) if !self.is_playing => self.is_playing = true,
            (code, _) => self.command(code),
        }
    }

    /// Handles a key that also pauses the strategy.
    fn command(&mut self, code: KeyCode) {
        self.pause();
        self.remark = None;
        let made = self.history.made();
        match code {
            KeyCode::Char(' ') => self.touch(Selection::on(Pile::STOCK)),
            KeyCode::Char('c') => self.put_on_foundation(Suit::Clubs),
            KeyCode::Char('d') => self.put_on_foundation(Suit::Diamonds),
            KeyCode::Char('f') if self.held.is_some() => {
                self.touch(Selection::on(Pile::FOUNDATIONS[0]))
            }
            KeyCode::Char('f') => self.send_home(1),
            KeyCode::Char('a') => self.send_home(52),
            KeyCode::Left => self.move_cursor(Direction::Left),
            KeyCode::Right => self.move_cursor(Direction::Right),
            KeyCode::Up => self.move_cursor(Direction::Up),
            KeyCode::Down => self.move_cursor(Direction::Down),
            KeyCode::Enter => match self.cursor.or(self.held) {
                Some(selection) => self.touch(selection),
                None => self.cursor = Some(Selection::on(Pile::STOCK)),
            },
            KeyCode::Esc => (self.held, self.cursor) = (None, self.held.and(self.cursor)),
            KeyCode::Char('u' | 'b') | KeyCode::Backspace => self.go_to(made.saturating_sub(1)),
            KeyCode::Char('r') => self.go_to(made + 1),
            KeyCode::Home => self.go_to(0),
            KeyCode::End => self.go_to(usize::MAX),
            KeyCode::Char('h') => {
                self.held = None;
                self.ask(Purpose::Hint);
            }
            KeyCode::Char('n') => self.step(),
            KeyCode::Char('t') => self.dialog = Some(Dialog::strategy()),
            KeyCode::Char('s') => self.dialog = Some(Dialog::save(&self.options)),
            KeyCode::Char('?') | KeyCode::F(1) => self.dialog = Some(Dialog::Help(Page::Rules)),
            KeyCode::Char('N') => self.ask_to_leave(Departure::NewGame),
            KeyCode::Char('q') => self.ask_to_leave(Departure::Quit),
            KeyCode::Char(letter) => {
                if let Some(&pile) = Pile::ALL.iter().find(|&&pile| pile_letter(pile) == letter) {
                    self.cursor = None;
                    self.touch(Selection::on(pile));
                }
            }
            _ => {}
        }
    }

    /// A small `c` or `d` puts down a held card of that suit, and never picks one up, since the
    /// person may have meant `d` for "draw".
    fn put_on_foundation(&mut self, suit: Suit) {
        let home = Pile::foundation(suit);
        let held = self.held.filter(|held| held.pile != home);
        match held.and_then(|held| self.view().top(held.pile)) {
            Some(card) if card.suit() == suit => self.touch(Selection::on(home)),
            _ => self.say(format!(
                "Space draws. To put a card on the {} foundation, name its pile and then {}.",
                suit.symbol(),
                suit.letter()
            )),
        }
    }

    fn move_cursor(&mut self, direction: Direction) {
        let (view, is_holding) = (self.view(), self.held.is_some());
        let moved = |from: Selection| from.moved(direction, &view, is_holding);
        let cursor = self.cursor.or(self.held).map(moved);
        self.cursor = cursor.or(Some(Selection::on(Pile::TABLEAU[0])));
    }

    fn point(&mut self, mouse: MouseEvent) -> bool {
        let (MouseEventKind::Down(button) | MouseEventKind::Up(button)) = mouse.kind else {
            return false;
        };
        let is_press = mouse.kind == MouseEventKind::Down(button);
        if self.dialog.is_some() {
            self.dialog
                .take_if(|dialog| is_press && matches!(dialog, Dialog::Help(_)));
            return true;
        }
        if is_press {
            self.pause();
            (self.remark, self.cursor) = (None, None);
        }
        let selection = screen::selection_at(self, Position::new(mouse.column, mouse.row));
        match (selection, is_press, button) {
            (Some(selection), true, MouseButton::Right) if selection.pile != Pile::STOCK => {
                self.held = None;
                self.make_obvious_move(selection);
            }
            (Some(selection), true, _) => self.touch(selection),
            (None, true, _) => self.held = None,
            (Some(selection), false, MouseButton::Left) => {
                let is_target = selection.pile.is_tableau() || selection.pile.is_foundation();
                if is_target && self.held.is_some_and(|held| held.pile != selection.pile) {
                    self.touch(selection);
                }
            }
            _ => {}
        }
        true
    }
}
