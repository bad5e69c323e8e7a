//! The JSON deals of Solvitaire and lonelybot.

use serde::Deserialize;
use serde_json::Value;

use super::card_list::ListedCard;
use super::error::Diagnostic;
use super::layout::{self, Pile};
use super::source::{self, Line, Lines};
use crate::cards::{Card, Deck};

pub(super) const HIDDEN_ADVICE: &str = "Solvitaire hides face-down cards when it prints a deal; \
    name the deal by its number instead, as in [`seed=solvitaire:1`]";

/// Every list starts with its bottom card.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Deal<'a> {
    #[serde(rename = "tableau piles", borrow)]
    tableau: Vec<Vec<&'a str>>,
    stock: Vec<&'a str>,
    #[serde(default)]
    waste: Value,
    #[serde(default, alias = "foundation")]
    foundations: Value,
}

pub(super) fn starts_deal(line: Line<'_>) -> bool {
    let inside = line.text.strip_prefix('{').map(str::trim_start);
    inside.is_some_and(|keys| keys.is_empty() || keys.starts_with('"'))
}

/// Takes one deal from the front of `lines`, which are those of `text`.
pub(super) fn read<'a>(
    text: &'a str,
    lines: &mut Lines<'a>,
) -> Result<Vec<ListedCard<'a>>, Diagnostic> {
    let first = lines[0];
    let start = source::offset_in(text, first.text);
    let mut values = serde_json::Deserializer::from_str(&text[start..]).into_iter();
    let deal = values.next().expect("a brace starts a value or an error");
    let deal: Deal<'_> = deal.map_err(|error| {
        let number = first.number + error.line().saturating_sub(1);
        layout::not_a_deal(Some(Line { number, text }), &explain(&error))
    })?;
    if !is_empty(&deal.waste) || !is_empty(&deal.foundations) {
        return Err(layout::in_progress(None));
    }
    let end = start + values.byte_offset();
    let json = &text[start..end];
    while let Some(&line) = lines.front()
        && let Some(taken @ 1..) = end.checked_sub(source::offset_in(text, line.text))
    {
        lines[0] = line.split_at(taken.min(line.text.len())).1;
        if !lines[0].is_blank() {
            break;
        }
        lines.pop_front();
    }

    let line_ends: Vec<usize> = json.match_indices('\n').map(|(end, _)| end).collect();
    let listed = |text| {
        let offset = source::offset_in(json, text);
        let number = first.number + line_ends.partition_point(|&end| end < offset);
        let span = Line { number, text };
        if text == "##" {
            return Err(span.fault(HIDDEN_ADVICE));
        }
        ListedCard::english(span)
    };
    let mut piles = Vec::new();
    for names in &deal.tableau {
        let is_face_down = |name: &&str| name.ends_with(char::is_lowercase);
        piles.push(Pile {
            cards: names
                .iter()
                .copied()
                .map(listed)
                .collect::<Result<_, _>>()?,
            is_face_down: names.iter().map(is_face_down).collect(),
        });
    }
    layout::put_shortest_first(&mut piles);
    let stock: Result<Vec<ListedCard<'_>>, _> =
        deal.stock.iter().rev().copied().map(listed).collect();
    layout::to_dealing_order(&piles, &stock?)
}

/// Solvitaire prints an empty pile as an empty string.
fn is_empty(piles: &Value) -> bool {
    match piles {
        Value::Array(piles) => piles.iter().all(is_empty),
        _ => piles.is_null() || piles == "",
    }
}

fn explain(error: &serde_json::Error) -> String {
    let message = error.to_string();
    // The library counts lines from the opening brace rather than from the top of the file.
    let (cause, _) = message.rsplit_once(" at line ").unwrap_or((&message, ""));
    let cause = match error.is_eof() {
        true => "it is cut short".to_owned(),
        false => crate::text::excerpt(cause).replace(char::is_control, "?"),
    };
    format!("not a deal in Solvitaire's JSON: {cause}")
}

pub(super) fn write(deck: &Deck) -> String {
    let (piles, stock) = layout::deal(deck);
    let piles = piles.map(|pile| format!("    {}", list(&pile, pile.len() - 1)));
    let stock: Vec<Card> = stock.into_iter().rev().collect();
    format!(
        "{{\n  \"tableau piles\": [\n{}\n  ],\n  \"stock\": {}\n}}\n",
        piles.join(",\n"),
        list(&stock, 0)
    )
}

fn list(cards: &[Card], face_down: usize) -> String {
    let name = |(height, card): (usize, &Card)| {
        let mut suit = card.suit().letter();
        if height < face_down {
            suit.make_ascii_lowercase();
        }
        format!("\"{}{suit}\"", card.rank_name())
    };
    let names: Vec<String> = cards.iter().enumerate().map(name).collect();
    format!("[{}]", names.join(", "))
}
