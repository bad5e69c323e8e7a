//! The whole screen: a title, the table, the panel, a message and the keys.

use cardlab_core::words::{printable, wrap};
use cardlab_klondike::render::{TerminalStyle, card_name, move_in_words};
use cardlab_klondike::{Decision, End, Move, MoveKind, Sight};
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::app::App;
use super::selection::{self, Selection};
use super::table::Felt;
use super::{panel, win};

const MIN_WIDTH: u16 = 80;
const MIN_HEIGHT: u16 = 24;
const MIN_PANEL_WIDTH: u16 = 29;

/// Each key, its action, and the narrowest screen whose footer has room for it.
const KEYS: [(&str, &str, u16); 11] = [
    ("?", "help", MIN_WIDTH),
    ("Space", "draw", MIN_WIDTH),
    ("u", "undo", MIN_WIDTH),
    ("r", "redo", 100),
    ("h", "hint", MIN_WIDTH),
    ("p", "play", MIN_WIDTH),
    ("n", "next", MIN_WIDTH),
    ("t", "strategy", 100),
    ("N", "new game", MIN_WIDTH),
    ("s", "save", MIN_WIDTH),
    ("q", "quit", MIN_WIDTH),
];

struct Areas {
    title: Rect,
    table: Rect,
    panel: Rect,
    message: Rect,
    keys: Rect,
}

impl Areas {
    /// `None` if the screen is too small.
    fn of(screen: Rect) -> Option<Areas> {
        let rows = [Length(1), Fill(1), Length(2), Length(1)];
        let [title, middle, message, keys] = Layout::vertical(rows).areas(screen);
        let panel_width = (screen.width / 3).max(MIN_PANEL_WIDTH);
        let room = screen.width.saturating_sub(panel_width + 1);
        let table_width = Felt::width_within(room, middle.height);
        let columns = Layout::horizontal([Length(table_width), Fill(1)]).spacing(1);
        let [table, panel] = columns.areas(middle);
        let fits = screen.width >= MIN_WIDTH && screen.height >= MIN_HEIGHT;
        fits.then_some(Areas {
            title,
            table,
            panel,
            message,
            keys,
        })
    }
}

pub(super) fn selection_at(app: &App, point: Position) -> Option<Selection> {
    Felt::new(&app.view(), Areas::of(app.area)?.table).selection_at(point)
}

pub(super) fn draw(app: &App, buffer: &mut Buffer) {
    let screen = buffer.area;
    let wrapped = |text: &str| Text::from_iter(wrap(&printable(text), screen.width.into()));
    if let Some(areas) = Areas::of(screen) {
        title(app).render(areas.title, buffer);
        let table = Felt::new(&app.view(), areas.table);
        table.draw(app, buffer);
        if app.end() == Some(End::Won) {
            win::draw(app, table.tableau_area(), buffer);
        }
        Text::from(panel::lines(app, areas.panel)).render(areas.panel, buffer);
        wrapped(&message(app)).render(areas.message, buffer);
        keys(app, screen.width).render(areas.keys, buffer);
        if let Some(dialog) = &app.dialog {
            dialog.draw(app, buffer);
        }
    } else {
        let Rect { width, height, .. } = screen;
        let message = format!(
            "The game needs {MIN_WIDTH} by {MIN_HEIGHT} and this terminal is {width} by \
             {height}. Enlarge it, or press Ctrl-C."
        );
        wrapped(&message).render(screen, buffer);
    }
    reduce(buffer, app.options.style);
}

fn reduce(buffer: &mut Buffer, style: TerminalStyle) {
    for cell in &mut buffer.content {
        if !style.has_colour {
            (cell.fg, cell.bg) = (Color::Reset, Color::Reset);
        }
        let symbol = cell.symbol().chars().next().unwrap_or(' ');
        if style.symbol(symbol) != symbol {
            cell.set_char(style.symbol(symbol));
        }
    }
}

fn title(app: &App) -> Line<'static> {
    let options = &app.options;
    let mut text = format!("   {}   {}", options.deal_name, options.opening.rules);
    if options.is_winnable {
        text += "   winnable";
    }
    if options.sight != Sight::Table {
        text += &format!("   sight {}", options.sight);
    }
    Line::from_iter([" cardlab".bold(), printable(&text).into()]).reversed()
}

fn keys(app: &App, width: u16) -> Line<'static> {
    let shown = KEYS.into_iter().filter(|&(.., needed)| needed <= width);
    let spans = shown.flat_map(|(key, action, _)| {
        let action = if key == "p" && app.is_playing {
            "pause"
        } else {
            action
        };
        [key.bold(), Span::raw(format!(" {action}  ")).dim()]
    });
    spans.collect()
}

/// The most pressing thing to say.
fn message(app: &App) -> String {
    let name = app.strategy_thread.name();
    if let Some(remark) = &app.remark {
        remark.clone()
    } else if let Some(held) = app.held {
        format!(
            "From {} to where? Name a pile, f for a foundation, or this one again for the \
             obvious move.",
            held.pile
        )
    } else if let Some(suggestion) = &app.suggestion {
        let chance = app.hinted_move().and_then(|mv| app.chances.in_words(mv));
        suggestion_in_words(name, &suggestion.decision) + &chance.unwrap_or_default()
    } else if app.purpose.is_some() && !app.is_playing {
        format!("{name} is thinking...")
    } else {
        let end = match app.end() {
            Some(End::Won) | None => "",
            Some(_) if selection::stock_move(&app.view()).is_ok() => " Only another pass is left.",
            Some(_) => " No move is left: u undoes, N starts a new game.",
        };
        last_turn_in_words(app) + end
    }
}

fn suggestion_in_words(name: &str, decision: &Decision) -> String {
    match (decision.choice, &decision.fault) {
        (Ok(mv), _) => format!("{name} would {}. n makes that move.", choice_in_words(mv)),
        (Err(_), Some(fault)) => format!("{name} failed: {fault}"),
        (Err(End::MoveLimit), None) => format!("{name} stops at the move limit."),
        (Err(_), None) => format!("{name} sees no move worth making."),
    }
}

fn choice_in_words(mv: Move) -> String {
    match (mv.kind(), mv.card().map(card_name)) {
        (MoveKind::Request, Some(card)) => format!("draw until {card} comes, for {}", mv.to()),
        (_, Some(card)) => format!("move {card} from {} to {}", mv.from(), mv.to()),
        (MoveKind::Draw, None) => "draw".to_owned(),
        (_, None) => "turn the waste over".to_owned(),
    }
}

fn last_turn_in_words(app: &App) -> String {
    let Some(turn) = app.history.last_turn() else {
        return "Click a card and then its target, or type two piles, such as 5 6 or w 3."
            .to_owned();
    };
    let author = turn.author.name();
    let moves: Vec<String> = turn.frames.iter().map(move_in_words).collect();
    match moves.len().saturating_sub(3) {
        0 => format!("{author}: {}.", moves.join("; ")),
        skipped => format!("{author}: ...; {}.", moves[skipped..].join("; ")),
    }
}
