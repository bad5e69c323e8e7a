//! Where each card lies on the screen, for drawing it and for mouse clicks.

use cardlab_core::cards::Suit;
use cardlab_klondike::render::{card_name, pile_letter};
use cardlab_klondike::{Move, Pile, View};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::app::App;
use super::card::{self, FELT, Face, HELD, Highlight, MIN_HEIGHT_FOR_PIPS};
use super::selection::{Selection, column_of};

const WASTE_SHOWN: usize = 3;
const MIN_CARD_WIDTH: u16 = 6;
const MIN_CARD_HEIGHT: u16 = 3;
/// Besides two whole cards, the table needs rows for the piles' names and a long pile's other cards.
const OTHER_ROWS: u16 = 18;

struct Placed {
    area: Rect,
    face: Face,
    pile: Pile,
    /// 1 for the top card, or for the empty place.
    depth: usize,
}

pub struct Felt {
    area: Rect,
    card_width: u16,
    card_height: u16,
    /// A later card covers an earlier one.
    cards: Vec<Placed>,
}

impl Felt {
    /// The width of the table with the largest cards that fit.
    pub(super) fn width_within(width: u16, height: u16) -> u16 {
        7 * (card_size(width, height).0 + 1) + 1
    }

    pub(super) fn new(view: &View<'_>, area: Rect) -> Felt {
        let (card_width, card_height) = card_size(area.width, area.height);
        let mut table = Felt {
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

    /// The part of the table below the stock and the foundations.
    pub(super) fn tableau_area(&self) -> Rect {
        let y = self.home_of(Pile::TABLEAU[0]).y - 1;
        Rect { y, ..self.area }.intersection(self.area)
    }

    fn place(&mut self, pile: Pile, mut faces: Vec<Face>) {
        if faces.is_empty() {
            faces.push(Face::Empty(String::new()));
        }
        let mut area = self.home_of(pile);
        // A large face-up card shows two rows from under the next, if the pile then still fits.
        let face_up = faces.iter().filter(|face| matches!(face, Face::Up(_)));
        let spread = (faces.len() + face_up.count()) as u16 + area.height - 2;
        let is_spread = area.height >= MIN_HEIGHT_FOR_PIPS && area.y + spread <= self.area.bottom();
        for (depth, face) in (1..=faces.len()).rev().zip(faces) {
            let visible = area.intersection(self.area);
            match &face {
                Face::Up(card) if pile == Pile::WASTE => {
                    area.x += card.rank_name().len() as u16 + 2
                }
                Face::Up(_) if is_spread => area.y += 2,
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
        let hint = app.hinted_move();
        for card in &self.cards {
            let holds = |held: Selection| held.pile == card.pile && card.depth <= held.reach(&view);
            let is_hinted = hint.is_some_and(|hint| card.takes_part_in(hint));
            let highlight = match (app.held.is_some_and(holds), is_hinted) {
                (true, _) => Some(Highlight::Held),
                (false, true) => Some(Highlight::Hinted),
                (false, false) => None,
            };
            card::draw(&card.face, highlight, card.area, self.card_height, buffer);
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

/// The width and height of the cards on a table of this size. Odd sizes have a middle for the pips.
fn card_size(table_width: u16, table_height: u16) -> (u16, u16) {
    let odd = |size: u16| size.saturating_sub(1) | 1;
    let tallest = odd(table_height.saturating_sub(OTHER_ROWS) / 2).max(MIN_CARD_HEIGHT);
    let widest = odd(table_width.saturating_sub(8) / 7).max(MIN_CARD_WIDTH);
    let width = widest.min(tallest.saturating_mul(2) + 1);
    // A cell is about twice as high as wide, so this is the shape of a real card.
    let height = if width == MIN_CARD_WIDTH {
        MIN_CARD_HEIGHT
    } else {
        (width * 2 / 3) | 1
    };
    (width, height.min(tallest))
}

impl Placed {
    fn takes_part_in(&self, mv: Move) -> bool {
        match (mv.card(), &self.face) {
            (None, _) => self.pile == Pile::STOCK,
            (Some(moved), Face::Up(card)) if moved == *card => true,
            (Some(_), _) => self.pile == mv.to() && self.depth == 1,
        }
    }
}
