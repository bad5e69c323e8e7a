//! `exec` as a Ponte strategy.

use cardlab_core::cards::Card;
use cardlab_core::catalog::FaultKind;
use cardlab_lab::external::link::Link;
use cardlab_lab::external::protocol::{Name, names};
use cardlab_lab::external::{NAME, SUMMARY, declared_metrics};
use serde::Serialize;

use crate::{Context, Entry, SEATS, Strategy, View};

pub fn entry() -> Entry {
    Entry::command(NAME, SUMMARY, declared_metrics, |settings| {
        Link::open(settings.command(), "ponte").map(External)
    })
}

#[derive(Clone)]
struct External(Link);

#[derive(Serialize)]
struct Seating {
    seat: usize,
    rules: &'static str,
    follow_suit: bool,
    tricks: usize,
    sight: &'static str,
}

#[derive(Serialize)]
struct Table {
    seat: usize,
    hand: Vec<Name>,
    trick: Vec<Name>,
    history: Vec<Name>,
    leaders: Vec<usize>,
    tricks_won: [u8; SEATS],
    moves: Vec<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hands: Option<[Vec<Name>; SEATS]>,
}

#[derive(Serialize)]
struct GameResult {
    seat: usize,
    history: Vec<Name>,
    leaders: Vec<usize>,
    tricks_won: [u8; SEATS],
}

impl Strategy for External {
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Card {
        let seat = view.seat();
        let seating = || Seating {
            seat,
            rules: view.rules().variant().name(),
            follow_suit: view.rules().follow_suit(),
            tricks: view.rules().tricks(),
            sight: view.rules().sight().name(),
        };
        let leaders = view.tricks().map(|trick| trick.leader());
        let table = Table {
            seat,
            hand: names(view.hand()),
            trick: names(view.trick().iter().copied()),
            history: names(view.history().iter().copied()),
            leaders: leaders.chain([view.leader()]).collect(),
            tricks_won: view.tricks_won(),
            moves: names(view.legal()),
            hands: view.hands().map(|hands| hands.map(names)),
        };
        let offer: Vec<Card> = view.legal().iter().collect();
        let (kind, reason) = match self.0.ask(seat, seating, table, &offer, context) {
            Ok(Some(card)) => return card,
            Ok(None) => (
                FaultKind::Illegal,
                "it resigned, but a seat must play".to_owned(),
            ),
            Err(fault) => (fault.kind, fault.message),
        };
        context.fail(kind, reason);
        offer[0]
    }

    fn on_game_end(&mut self, view: &View<'_>, _: &mut Context) {
        let result = GameResult {
            seat: view.seat(),
            history: names(view.history().iter().copied()),
            leaders: view.tricks().map(|trick| trick.leader()).collect(),
            tricks_won: view.tricks_won(),
        };
        self.0.end_game(view.seat(), result);
    }
}
