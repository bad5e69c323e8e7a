//! Draws one card, of any size.

use cardlab_core::cards::Card;
use cardlab_klondike::render::card_name;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

pub(super) const FELT: Style = Style::new().fg(Color::Indexed(151)).bg(Color::Indexed(22));
pub(super) const HELD: Color = Color::Indexed(228);
const BACK: Style = Style::new().fg(Color::Indexed(153)).bg(Color::Indexed(24));
const OUTLINE: Color = Color::Indexed(71);
const PAPER: Color = Color::Indexed(231);
const EDGE: Color = Color::Indexed(246);
const HINTED: Color = Color::Indexed(123);
const RED: Color = Color::Indexed(160);
const BLACK: Color = Color::Indexed(16);

/// Corners from the top left, clockwise, then the two kinds of edge.
const SINGLE: [char; 6] = ['┌', '┐', '┘', '└', '─', '│'];
const DOUBLE: [char; 6] = ['╔', '╗', '╝', '╚', '═', '║'];

/// From the ace to the ten, how many suit symbols stand in each of five rows.
const PIPS: [[u8; 5]; 10] = [
    [0, 0, 1, 0, 0],
    [1, 0, 0, 0, 1],
    [1, 0, 1, 0, 1],
    [2, 0, 0, 0, 2],
    [2, 0, 1, 0, 2],
    [2, 0, 2, 0, 2],
    [2, 1, 2, 0, 2],
    [2, 1, 2, 1, 2],
    [2, 2, 1, 2, 2],
    [2, 2, 2, 2, 2],
];
pub(super) const MIN_HEIGHT_FOR_PIPS: u16 = 7;

pub(super) enum Face {
    Up(Card),
    /// With what is known of the card, or how many cards it stands for.
    Down(String),
    /// With what the place is for.
    Empty(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Highlight {
    /// It has a double edge too, which shows without colour.
    Held,
    Hinted,
}

/// A card whose `area` is lower than `height` is cut off by the table's edge, and has only its name.
pub(super) fn draw(
    face: &Face,
    highlight: Option<Highlight>,
    area: Rect,
    height: u16,
    buffer: &mut Buffer,
) {
    let (name, middle, fill, mut style) = match face {
        Face::Up(card) => {
            let paper = Style::new().fg(EDGE).bg(PAPER);
            (card_name(*card), picture(*card, height), " ", paper)
        }
        Face::Down(known) => (known.clone(), Vec::new(), "▒", BACK),
        Face::Empty(purpose) => (String::new(), vec![purpose.clone()], " ", FELT.fg(OUTLINE)),
    };
    let is_held = highlight == Some(Highlight::Held);
    if highlight.is_some() {
        style = style.fg(EDGE).bg(if is_held { HELD } else { HINTED });
    }
    let [top_left, top_right, bottom_right, bottom_left, flat, side] =
        if is_held { DOUBLE } else { SINGLE };
    let inner = usize::from(area.width) - 2;
    let (edge, body) = (flat.to_string().repeat(inner), fill.repeat(inner));
    for row in 0..area.height {
        let text = match row {
            0 => format!("{top_left}{edge}{top_right}"),
            _ if row + 1 == area.height => format!("{bottom_left}{edge}{bottom_right}"),
            _ => format!("{side}{body}{side}"),
        };
        buffer.set_string(area.x, area.y + row, text, Style::reset().patch(style));
    }
    let ink = match face {
        Face::Up(card) => style.fg(if card.is_red() { RED } else { BLACK }).bold(),
        _ => style,
    };
    buffer.set_string(area.x + 1, area.y, name, ink);
    if area.height == height {
        let top = area.y + (height - middle.len() as u16) / 2;
        for (y, text) in (top..).zip(middle) {
            let x = area.x + (area.width - text.chars().count() as u16).div_ceil(2);
            buffer.set_string(x, y, text, ink);
        }
    }
}

/// The lines in the middle of a face-up card.
fn picture(card: Card, height: u16) -> Vec<String> {
    let suit = card.suit().symbol().to_string();
    if height < MIN_HEIGHT_FOR_PIPS {
        return vec![suit];
    }
    match PIPS.get(usize::from(card.rank()) - 1) {
        Some(rows) => Vec::from(rows.map(|pips| vec![suit.as_str(); pips.into()].join("   "))),
        None => vec![suit.clone(), card.rank_name().to_owned(), suit],
    }
}
