//! The table as text: the tableau in columns, and the other piles beside it.

use cardlab_core::cards::Card;
use ratatui::text::{Line, Span};

use super::strip::{Strip, pile_tag};
use super::style::{card_name, in_colour_of};
use crate::{Frame, Pile, Sight, View};

const WASTE_SHOWN: usize = 5;

/// The cards that just landed get a star. Face-down cards are in brackets if `sight` knows them.
pub(super) fn lines(frame: &Frame, sight: Sight, strip: Option<&Strip>) -> Vec<Line<'static>> {
    let (view, landed) = (frame.view(sight), frame.landed());
    let face_up = |card: Card| {
        let star = if landed.contains(&card) { '*' } else { ' ' };
        in_colour_of(card, format!("{:>4}{star}", card_name(card)))
    };
    let columns = Pile::TABLEAU.map(|pile| {
        let mut column = Vec::new();
        match view.face_down(pile) {
            Some(cards) => column.extend(cards.map(known_face_down)),
            None => column.resize(view.face_down_count(pile), Span::raw("  ▒▒ ")),
        }
        column.extend(view.face_up(pile).map(face_up));
        column
    });
    let side = side(&view, strip, face_up);

    let heading = |pile: Pile| ["  ".into(), pile_tag(pile, pile.to_string()), "  ".into()];
    let mut lines = vec![Line::from_iter(Pile::TABLEAU.into_iter().flat_map(heading))];
    for row in 0..columns
        .iter()
        .map(Vec::len)
        .fold(side.len() - 1, usize::max)
    {
        let cell = |column: &Vec<Span<'static>>| {
            [
                column.get(row).cloned().unwrap_or("     ".into()),
                " ".into(),
            ]
        };
        lines.push(columns.iter().flat_map(cell).collect());
    }
    for (line, beside) in lines.iter_mut().zip(side) {
        line.push_span("  ");
        line.extend(beside);
    }
    lines
}

fn known_face_down(card: Card) -> Span<'static> {
    in_colour_of(card, format!("{:>5}", format!("({})", card_name(card))))
}

fn side(
    view: &View<'_>,
    strip: Option<&Strip>,
    face_up: impl Fn(Card) -> Span<'static>,
) -> Vec<Vec<Span<'static>>> {
    let tag = |pile: Pile| pile_tag(pile, pile.to_string());
    let sized = |pile: Pile| vec![tag(pile), Span::raw(format!("{:>3} ", view.len(pile)))];
    let mut waste = sized(Pile::WASTE);
    let buried = view.len(Pile::WASTE).saturating_sub(WASTE_SHOWN);
    waste.extend(view.face_up(Pile::WASTE).skip(buried).map(&face_up));
    let foundations = Pile::FOUNDATIONS.into_iter().flat_map(|pile| {
        let top = view.top(pile).map_or(Span::raw("  ·· "), &face_up);
        [tag(pile), top, Span::raw("  ")]
    });
    let mut lines = vec![sized(Pile::STOCK), waste, foundations.collect(), Vec::new()];
    let counters = strip.into_iter().flat_map(Strip::counters_in_words);
    lines.extend(counters.map(|line| vec![line.into()]));
    lines
}
