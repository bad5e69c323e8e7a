//! The cards on the felt: where each lies, for the eye and for the mouse.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};

use super::app::App;
use super::selection::{Selection, column_of};
use crate::cards::{Card, Suit};
use crate::klondike::render::{card_name, pile_letter};
use crate::klondike::{Move, Pile, View};

const FELT: Style = Style::new().fg(Color::Indexed(151)).bg(Color::Indexed(22));
const BACK: Style = Style::new().fg(Color::Indexed(153)).bg(Color::Indexed(24));
const OUTLINE: Color = Color::Indexed(71);
const PAPER: Color = Color::Indexed(231);
const EDGE: Color = Color::Indexed(246);
const HELD: Color = Color::Indexed(228);
const HINTED: Color = Color::Indexed(123);
const RED: Color = Color::Indexed(160);
const BLACK: Color = Color::Indexed(16);

/// Corners from the top left, clockwise, then the two kinds of edge.
const SINGLE: [char; 6] = ['┌', '┐', '┘', '└', '─', '│'];
const DOUBLE: [char; 6] = ['╔', '╗', '╝', '╚', '═', '║'];
const WASTE_SHOWN: usize = 3;

enum Face {
    Up(Card),
    /// With what is known of the card, or how many cards it stands for.
    Down(String),
    /// With what the place is for.
    Empty(String),
}

struct Placed {
    area: Rect,
    face: Face,
    pile: Pile,
    /// 1 for the top card, or for the empty place.
    depth: usize,
}

pub(super) struct Table {
    area: Rect,
    card_width: u16,
    card_height: u16,
    /// A later card covers an earlier one.
    cards: Vec<Placed>,
}

impl Table {
    pub(super) const fn width_for(card_width: u16) -> u16 {
        7 * (card_width + 1) + 1
    }

    pub(super) fn new(view: &View<'_>, area: Rect) -> Table {
        let card_width = (area.width - 1) / 7 - 1;
        let card_height = if card_width > 6 && area.height >= 28 {
            5
        } else {
            3
        };
        let mut table = Table {
            area,
            card_width,
            card_height,
            cards: Vec::new(),
        };
        let stock = match (
            view.len(Pile::STOCK),
            view.len(Pile::WASTE),
            view.turn_overs_left(),
        ) {
            (1.., _, _) => Face::Down(String::new()),
            (0, 0, _) | (0, _, Some(0)) => Face::Empty(String::new()),
            (0, _, _) => Face::Empty("turn".to_owned()),
        };
        table.place(Pile::STOCK, vec![stock]);
        let shown = WASTE_SHOWN.min(view.rules().draw().into());
        let waste = view.face_up(Pile::WASTE).rev().take(shown).rev();
        table.place(Pile::WASTE, waste.map(Face::Up).collect());
        for suit in Suit::ALL {
            let top = view.top(Pile::foundation(suit));
            let face = top.map_or(Face::Empty(suit.symbol().to_string()), Face::Up);
            table.place(Pile::foundation(suit), vec![face]);
        }
        for pile in Pile::TABLEAU {
            table.place(pile, table.column(view, pile));
        }
        table
    }

    /// The face-down cards close up into one when the pile would not fit.
    fn column(&self, view: &View<'_>, pile: Pile) -> Vec<Face> {
        let room = usize::from(self.area.bottom() - self.home_of(pile).y);
        let hidden = view.face_down_count(pile);
        let backs = match view.face_down(pile) {
            _ if hidden > 1 && view.len(pile) >= room => vec![format!("x{hidden}")],
            Some(known) => known.map(card_name).collect(),
            None => vec![String::new(); hidden],
        };
        let backs = backs.into_iter().map(Face::Down);
        backs.chain(view.face_up(pile).map(Face::Up)).collect()
    }

    /// Where the first card of a pile lies, with a row above it for the pile's name.
    fn home_of(&self, pile: Pile) -> Rect {
        let x = self.area.x + 1 + column_of(pile) as u16 * (self.card_width + 1);
        let y = self.area.y + 1 + u16::from(pile.is_tableau()) * (self.card_height + 1);
        Rect::new(x, y, self.card_width, self.card_height)
    }

    fn place(&mut self, pile: Pile, mut faces: Vec<Face>) {
        if faces.is_empty() {
            faces.push(Face::Empty(String::new()));
        }
        let mut area = self.home_of(pile);
        for (depth, face) in (1..=faces.len()).rev().zip(faces) {
            let visible = area.intersection(self.area);
            match &face {
                Face::Up(card) if pile == Pile::WASTE => {
                    area.x += card.rank_name().len() as u16 + 2
                }
                _ => area.y += 1,
            }
            self.cards.push(Placed {
                area: visible,
                face,
                pile,
                depth,
            });
        }
    }

    pub(super) fn selection_at(&self, point: Position) -> Option<Selection> {
        let on_card = self.cards.iter().rfind(|card| card.area.contains(point));
        let on_card = on_card.map(|card| Selection {
            pile: card.pile,
            count: matches!(card.face, Face::Up(_)).then_some(card.depth),
        });
        let is_below = |&pile: &Pile| {
            let home = self.home_of(pile);
            let height = self.area.bottom() - home.y;
            Rect { height, ..home }.contains(point)
        };
        on_card.or_else(|| Pile::TABLEAU.into_iter().find(is_below).map(Selection::on))
    }

    pub(super) fn draw(&self, app: &App, buffer: &mut Buffer) {
        let view = app.view();
        buffer.set_style(self.area, FELT);
        for pile in Pile::ALL {
            let home = self.home_of(pile);
            let name = match pile {
                Pile::STOCK => format!("{} left", view.len(pile)),
                _ => format!("{:^1$}", pile_letter(pile), usize::from(self.card_width)),
            };
            buffer.set_string(home.x, home.y - 1, name, FELT);
        }
        let hint = (app.advice.as_ref()).and_then(|advice| advice.decision.choice.ok());
        for card in &self.cards {
            let holds = |held: Selection| held.pile == card.pile && card.depth <= held.reach(&view);
            let is_hinted = hint.is_some_and(|hint| card.takes_part_in(hint));
            card.draw(
                app.held.is_some_and(holds),
                is_hinted,
                self.card_height,
                buffer,
            );
        }
        let is_pointed_at = |card: &&Placed| {
            let cursor = app
                .cursor
                .map(|cursor| (cursor.pile, cursor.count.unwrap_or(1)));
            cursor == Some((card.pile, card.depth))
        };
        if let Some(card) = self.cards.iter().find(is_pointed_at) {
            let left = self.home_of(card.pile).x - 1;
            buffer.set_string(left, card.area.y, "▶", FELT.fg(HELD).bold());
        }
    }
}

impl Placed {
    fn takes_part_in(&self, mv: Move) -> bool {
        match (mv.card(), &self.face) {
            (None, _) => self.pile == Pile::STOCK,
            (Some(moved), Face::Up(card)) if moved == *card => true,
            (Some(_), _) => self.pile == mv.to() && self.depth == 1,
        }
    }

    /// A held card has a double edge, which shows without colour too.
    fn draw(&self, is_held: bool, is_hinted: bool, height: u16, buffer: &mut Buffer) {
        let [top_left, top_right, bottom_right, bottom_left, flat, side] =
            if is_held { DOUBLE } else { SINGLE };
        let (name, middle, fill, mut style) = match &self.face {
            Face::Up(card) => {
                let paper = Style::new().fg(EDGE).bg(PAPER);
                (
                    card_name(*card),
                    card.suit().symbol().to_string(),
                    " ",
                    paper,
                )
            }
            Face::Down(known) => (known.clone(), String::new(), "▒", BACK),
            Face::Empty(purpose) => (String::new(), purpose.clone(), " ", FELT.fg(OUTLINE)),
        };
        if is_held || is_hinted {
            style = style.fg(EDGE).bg(if is_held { HELD } else { HINTED });
        }
        let inner = usize::from(self.area.width) - 2;
        let (edge, body) = (flat.to_string().repeat(inner), fill.repeat(inner));
        for row in 0..self.area.height {
            let text = match row {
                0 => format!("{top_left}{edge}{top_right}"),
                _ if row + 1 == self.area.height => format!("{bottom_left}{edge}{bottom_right}"),
                _ => format!("{side}{body}{side}"),
            };
            buffer.set_string(
                self.area.x,
                self.area.y + row,
                text,
                Style::reset().patch(style),
            );
        }
        let ink = match self.face {
            Face::Up(card) => style.fg(if card.is_red() { RED } else { BLACK }).bold(),
            _ => style,
        };
        buffer.set_string(self.area.x + 1, self.area.y, name, ink);
        if self.area.height == height {
            let x = self.area.x + (self.area.width - middle.chars().count() as u16).div_ceil(2);
            buffer.set_string(x, self.area.y + height / 2, middle, ink);
        }
    }
}
