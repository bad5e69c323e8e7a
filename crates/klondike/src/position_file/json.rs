//! Solvitaire's JSON of a game in progress. Every list starts with its bottom card.

use cardlab_core::cards::Diagnostic;
use cardlab_core::text::excerpt;
use serde::Deserialize;
use serde_json::Value;

use super::token::{Token, card_or_unknown, orient, with_foundation_cards, with_tableau};
use crate::{Pile, PositionBuilder};

/// The object starts within this many lines, which leaves room for a title.
const STARTS_WITHIN: usize = 10;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Game {
    #[serde(rename = "tableau piles")]
    tableau: Vec<Value>,
    #[serde(default)]
    stock: Value,
    #[serde(default)]
    waste: Value,
    #[serde(default, alias = "foundation")]
    foundations: Value,
    /// Not Solvitaire's, which has no limit on passes.
    pass: Option<u32>,
}

/// Where the object starts, if `text` is JSON.
pub fn find(text: &str) -> Option<usize> {
    let start = text.find('{')?;
    let before = &text[..start];
    let starts_line = before.rsplit('\n').next()?.trim().is_empty();
    (starts_line && before.lines().count() < STARTS_WITHIN).then_some(start)
}

pub fn read(
    text: &str,
    start: usize,
    notes: &mut Vec<Diagnostic>,
) -> Result<PositionBuilder, Diagnostic> {
    let (title, json) = text.split_at(start);
    if !title.trim().is_empty() {
        notes.push(Diagnostic::on_file("the text before the JSON was skipped"));
    }
    let unfenced = json.trim_end().trim_end_matches('`');
    let game: Game = serde_json::from_str(unfenced).map_err(|error| {
        // The library counts lines from the opening brace, and adds them to its message.
        let message = error.to_string();
        let (cause, _) = message.rsplit_once(" at line ").unwrap_or((&message, ""));
        let cause = excerpt(cause).replace(char::is_control, "?");
        let line = title.matches('\n').count() + error.line();
        Diagnostic::on_line(
            line,
            format!("not a position in Solvitaire's JSON: {cause}"),
        )
    })?;
    game.piles(notes).map_err(Diagnostic::on_file)
}

impl Game {
    fn piles(&self, notes: &mut Vec<Diagnostic>) -> Result<PositionBuilder, String> {
        let cards = |pile| tokens(pile).map(|tokens| tokens.into_iter().map(|token| token.card));
        let mut piles = PositionBuilder::new()
            .pass(self.pass.unwrap_or(1))
            .stock(cards(&self.stock)?.rev())
            .waste(cards(&self.waste)?);
        piles = with_foundation_cards(piles, &self.foundation_cards()?)?;
        let mut tableau: Vec<_> = self.tableau.iter().map(tokens).collect::<Result<_, _>>()?;
        if tableau.len() != 7 {
            return Err(format!("there are {} tableau piles, not 7", tableau.len()));
        }
        notes.extend(orient(&mut tableau));
        for (pile, tokens) in Pile::TABLEAU.into_iter().zip(tableau) {
            piles = with_tableau(piles, pile, &tokens)?;
        }
        Ok(piles)
    }

    /// Versions of Solvitaire differ: the cards come in one list, or in one for each suit.
    fn foundation_cards(&self) -> Result<Vec<Token>, String> {
        let lists = match &self.foundations {
            Value::Array(lists) if lists.iter().any(Value::is_array) => lists,
            list => std::slice::from_ref(list),
        };
        let lists: Result<Vec<_>, _> = lists.iter().map(tokens).collect();
        Ok(lists?.concat())
    }
}

/// Solvitaire prints an empty pile as `""` and a hidden card as `##`. A face-down card has a
/// lower-case suit.
fn tokens(pile: &Value) -> Result<Vec<Token>, String> {
    let refuse = |value: &Value, wanted| format!("{} is not {wanted}", excerpt(&value.to_string()));
    let names = match pile {
        Value::Array(names) => &names[..],
        _ if pile.is_null() || pile == "" => &[],
        _ => return Err(refuse(pile, "a list of cards")),
    };
    let token = |value: &Value| {
        let name = value.as_str().ok_or_else(|| refuse(value, "a card"))?;
        let card = card_or_unknown(if name == "##" { "??" } else { name })?;
        let is_face_down = card.is_none() || name.ends_with(char::is_lowercase);
        Ok(Token { card, is_face_down })
    };
    names.iter().filter(|name| *name != "").map(token).collect()
}
