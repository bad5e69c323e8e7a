//! The boxes that open over the game: help, a new game, saving, a strategy and leaving.

use std::path::Path;

use cardlab_core::words::{printable, wrap};
use cardlab_klondike::{Entry, Klondike};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Constraint::Length;
use ratatui::layout::Margin;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Padding, Paragraph, Widget};

use super::app::App;
use super::help::Page;
use super::new_game::NewGame;
use super::{Exit, GameOptions};

const TEXT_WIDTH: usize = 74;
const STRATEGIES_SHOWN: usize = 12;

#[derive(Clone, Copy)]
pub(super) enum Departure {
    Quit,
    NewGame,
}

pub(super) enum Dialog {
    Help(Page),
    NewGame(NewGame),
    /// Asks before unsaved moves are lost.
    Leave(Departure),
    Save {
        field: Field,
        /// Whether the person has been told that the file exists.
        is_warned: bool,
    },
    Strategy {
        field: Field,
        chosen: Option<usize>,
    },
}

/// One line to type in.
#[derive(Default)]
pub(super) struct Field {
    text: String,
    problem: Option<String>,
}

impl Field {
    fn edit(&mut self, code: KeyCode, is_control: bool) {
        self.problem = None;
        match (code, is_control) {
            (KeyCode::Char('u'), true) => self.text.clear(),
            (KeyCode::Char(letter), false) => self.text.push(letter),
            (KeyCode::Backspace, _) => drop(self.text.pop()),
            _ => {}
        }
    }

    fn lines(&self, advice: &str) -> Vec<Line<'static>> {
        let typed = wrap(&format!("> {}_", printable(&self.text)), TEXT_WIDTH);
        let last_two = typed.len().saturating_sub(2);
        let typed = typed
            .into_iter()
            .skip(last_two)
            .map(|line| Line::from(line).bold());
        let below = wrap(
            &printable(self.problem.as_deref().unwrap_or(advice)),
            TEXT_WIDTH,
        );
        let below = below.into_iter().take(4).map(Line::from);
        typed.chain([Line::default()]).chain(below).collect()
    }
}

impl Dialog {
    pub(super) fn save(options: &GameOptions) -> Dialog {
        let text = match (&options.file, options.opening.seed) {
            (Some(file), _) => file.display().to_string(),
            _ if options.position.is_some() => "position.txt".to_owned(),
            (None, Some(seed)) => format!("game-{seed}.csv"),
            (None, None) => "game.csv".to_owned(),
        };
        Dialog::Save {
            field: Field {
                text,
                problem: None,
            },
            is_warned: false,
        }
    }

    pub(super) fn strategy() -> Dialog {
        Dialog::Strategy {
            field: Field::default(),
            chosen: None,
        }
    }

    pub(super) fn draw(&self, app: &App, buffer: &mut Buffer) {
        let (title, lines) = match self {
            Dialog::Help(page) => ("Help", page.lines(app.options.opening.rules, TEXT_WIDTH)),
            Dialog::NewGame(menu) => ("New game", menu.lines(TEXT_WIDTH)),
            Dialog::Leave(departure) => {
                let action = match departure {
                    Departure::Quit => "quits",
                    Departure::NewGame => "goes on to a new game",
                };
                let keys = format!("y {action} all the same, s saves, and Esc goes back.");
                ("Your moves are not saved", vec![keys.into()])
            }
            Dialog::Save { field, .. } => {
                let advice = "Enter saves the game up to here, Ctrl-U clears, Esc goes back.";
                ("Save as", field.lines(advice))
            }
            Dialog::Strategy { field, chosen } => {
                let mut lines = strategy_list(&app.strategies(), *chosen);
                lines.extend(field.lines("Choose with the arrows, or type NAME:key=value."));
                ("Strategy", lines)
            }
        };
        let size = (
            Length(TEXT_WIDTH as u16 + 4),
            Length(lines.len() as u16 + 2),
        );
        let area = buffer.area.centered(size.0, size.1);
        let frame = Block::bordered().title(format!(" {title} ").bold());
        // With a margin, so that no stray letters show beside the frame.
        Clear.render(
            area.outer(Margin::new(1, 0)).intersection(buffer.area),
            buffer,
        );
        (Paragraph::new(lines).block(frame.padding(Padding::horizontal(1)))).render(area, buffer);
    }
}

fn strategy_list(entries: &[&Entry], chosen: Option<usize>) -> Vec<Line<'static>> {
    let first = chosen.unwrap_or(0).saturating_sub(STRATEGIES_SHOWN - 1);
    let shown = entries
        .iter()
        .enumerate()
        .skip(first)
        .take(STRATEGIES_SHOWN);
    let mut lines: Vec<Line<'_>> = shown
        .map(|(index, entry)| {
            let mut text = printable(&format!("{:<12} {}", entry.name(), entry.summary()));
            if text.chars().count() > TEXT_WIDTH {
                text = wrap(&text, TEXT_WIDTH - 3).swap_remove(0) + "...";
            }
            let line = Line::from(text);
            if chosen == Some(index) {
                line.reversed()
            } else {
                line
            }
        })
        .collect();
    let has_more = first + STRATEGIES_SHOWN < entries.len();
    lines.push(Line::from(if has_more { "..." } else { "" }));
    lines
}

impl App {
    fn strategies(&self) -> Vec<&Entry> {
        let entries = self.registry.catalog::<Klondike>().entries().iter();
        entries.filter(|entry| !entry.is_command()).collect()
    }

    pub(super) fn ask_to_leave(&mut self, departure: Departure) {
        match self.has_unsaved_moves {
            true => self.dialog = Some(Dialog::Leave(departure)),
            false => self.leave(departure),
        }
    }

    fn leave(&mut self, departure: Departure) {
        match departure {
            Departure::Quit => self.exit = Some(Exit::Quit),
            Departure::NewGame => {
                self.dialog = Some(Dialog::NewGame(NewGame::after(&self.options)))
            }
        }
    }

    pub(super) fn answer_dialog(&mut self, code: KeyCode, is_control: bool) {
        let Some(mut dialog) = self.dialog.take() else {
            return;
        };
        let stays_open = match (&mut dialog, code) {
            (Dialog::Help(page @ Page::Rules), KeyCode::Char('?') | KeyCode::F(1)) => {
                *page = Page::Screen;
                true
            }
            (_, KeyCode::Esc) | (Dialog::Help(_), _) => false,
            (Dialog::NewGame(menu), KeyCode::Enter | KeyCode::Char('N')) => {
                menu.is_searching = menu.is_winnable;
                menu.is_searching || !self.deal_from(menu)
            }
            (Dialog::NewGame(menu), _) => {
                menu.press(code);
                true
            }
            (&mut Dialog::Leave(departure), code) => {
                match (code, departure) {
                    (KeyCode::Char('y'), _)
                    | (KeyCode::Char('q'), Departure::Quit)
                    | (KeyCode::Char('N'), Departure::NewGame) => self.leave(departure),
                    (KeyCode::Char('s'), _) => self.dialog = Some(Dialog::save(&self.options)),
                    _ => {}
                }
                false
            }
            (Dialog::Save { field, is_warned }, KeyCode::Enter) => {
                field.problem = self.save_if_safe(field.text.trim(), is_warned).err();
                field.problem.is_some()
            }
            (Dialog::Save { field, is_warned }, _) => {
                field.edit(code, is_control);
                *is_warned = false;
                true
            }
            (Dialog::Strategy { field, .. }, KeyCode::Enter) => {
                let text = Some(field.text.trim()).filter(|text| !text.is_empty());
                field.problem = text.and_then(|text| self.change_strategy(text).err());
                field.problem.is_some()
            }
            (Dialog::Strategy { field, chosen }, KeyCode::Up | KeyCode::Down) => {
                let entries = self.strategies();
                let by = if code == KeyCode::Up { -1 } else { 1 };
                let index = chosen.map_or(0, |index| index.saturating_add_signed(by));
                if let Some(entry) = entries.get(index) {
                    *chosen = Some(index);
                    *field = Field {
                        text: entry.name().to_owned(),
                        problem: None,
                    };
                }
                true
            }
            (Dialog::Strategy { field, .. }, _) => {
                field.edit(code, is_control);
                true
            }
        };
        if stays_open {
            self.dialog = Some(dialog);
        }
    }

    /// Searches for a winnable deal, if the menu is showing that it does. Returns whether the
    /// screen changes.
    pub(super) fn search_if_announced(&mut self) -> bool {
        let is_due =
            |dialog: &mut Dialog| matches!(dialog, Dialog::NewGame(menu) if menu.is_searching);
        let Some(Dialog::NewGame(mut menu)) = self.dialog.take_if(is_due) else {
            return false;
        };
        menu.is_searching = false;
        if !self.deal_from(&mut menu) {
            self.dialog = Some(Dialog::NewGame(menu));
        }
        true
    }

    /// Returns whether a game was dealt. If not, the menu says why.
    fn deal_from(&mut self, menu: &mut NewGame) -> bool {
        let dealt = (menu.seed()).and_then(|seed| self.deal_anew(menu.rules(), seed));
        if dealt.is_ok() {
            self.options.is_winnable = menu.is_winnable;
        }
        menu.problem = dealt.err();
        menu.problem.is_none()
    }

    fn save_if_safe(&mut self, name: &str, is_warned: &mut bool) -> Result<(), String> {
        let path = Path::new(name);
        if name.is_empty() {
            return Err("Type a name for the file.".to_owned());
        }
        let is_anothers = path.is_file() && self.written.as_deref() != Some(path);
        if is_anothers && !std::mem::replace(is_warned, true) {
            return Err("That file exists. Enter again replaces it.".to_owned());
        }
        self.save(path)
    }
}
