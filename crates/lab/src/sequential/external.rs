//! `exec:COMMAND` as a strategy of any such game.

use cardlab_core::cards::Deck;
use cardlab_core::catalog::{Context, Entry, StrategyError};
use serde::Serialize;
use serde_json::Value as Json;

use super::{End, Player, Sequential, Strategy};
use crate::external::{self, link::Link};

pub(super) fn entry<G: Sequential>(game: String) -> Entry<G::Player> {
    external::entry(&game.clone(), move |settings| {
        let rules = settings.setup();
        let start = G::deal(&Deck::from_seed(0), rules);
        let view = serde_json::to_value(G::view(&start, 0));
        let start_keys = match settings.spec().values().next() {
            Some(_) => &["type", "random", "parameters"][..],
            None => &["type", "random"],
        };
        let external = External::<G> {
            rules,
            rules_have_seat: has_seat("rules", serde_json::to_value(rules), start_keys)?,
            view_has_seat: has_seat("view", view, &["type", "turn", "moves"])?,
            link: Link::open(settings.spec(), &game)?,
        };
        Ok(Player::new(external))
    })
}

/// Whether the game's `part` has a field `seat`. Its fields go in a message that has the keys `taken`.
fn has_seat(
    part: &str,
    json: serde_json::Result<Json>,
    taken: &[&str],
) -> Result<bool, StrategyError> {
    let problem = match json {
        Ok(Json::Null) => return Ok(false),
        Ok(Json::Object(fields)) => match taken.iter().find(|&&key| fields.contains_key(key)) {
            None => return Ok(fields.contains_key("seat")),
            Some(key) => format!("the protocol has a key {key:?} already, so rename that field"),
        },
        Ok(_) => "it must be a struct with named fields".to_owned(),
        Err(error) => error.to_string(),
    };
    Err(StrategyError::new(format!(
        "the game's {part} cannot be sent to a program: {problem}"
    )))
}

struct External<G: Sequential> {
    link: Link,
    rules: G::Rules,
    rules_have_seat: bool,
    view_has_seat: bool,
}

impl<G: Sequential> Clone for External<G> {
    fn clone(&self) -> Self {
        let link = self.link.clone();
        External { link, ..*self }
    }
}

#[derive(Serialize)]
struct Message<T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    seat: Option<usize>,
    #[serde(flatten)]
    fields: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<String>>,
}

impl<G: Sequential> Strategy<G> for External<G> {
    fn choose(
        &mut self,
        seat: usize,
        view: &G::View<'_>,
        context: &mut Context,
    ) -> Option<G::Move> {
        let offer: Vec<G::Move> = G::moves(view).into_iter().collect();
        let start = || Message {
            seat: (!self.rules_have_seat).then_some(seat),
            fields: self.rules,
            moves: None,
        };
        let turn = Message {
            seat: (!self.view_has_seat).then_some(seat),
            fields: view,
            moves: Some(offer.iter().map(ToString::to_string).collect()),
        };
        let choice = self.link.ask(seat, start, turn, &offer, context);
        choice.unwrap_or_else(|fault| {
            context.fail(fault.kind, fault.message);
            None
        })
    }

    fn on_game_end(&mut self, seat: usize, view: &G::View<'_>, _: End, _: &mut Context) {
        let end = Message {
            seat: (!self.view_has_seat).then_some(seat),
            fields: view,
            moves: None,
        };
        self.link.end_game(seat, end);
    }
}
