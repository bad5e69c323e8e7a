//! `exec` as a Ponte strategy.

use serde::Serialize;

use crate::cards::Card;
use crate::catalog::FaultKind;
use crate::external::link::{Choice, Link};
use crate::external::protocol::{Name, Start, names};
use crate::external::{NAME, SUMMARY, declared_metrics};
use crate::ponte::{Context, Entry, SEATS, Strategy, View};

pub(crate) fn entry() -> Entry {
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
}

impl Strategy for External {
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Card {
        let seat = view.seat();
        let seating = Seating {
            seat,
            rules: view.rules().variant().name(),
            follow_suit: view.rules().follow_suit(),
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
        };
        let offer: Vec<Card> = view.legal().iter().collect();
        let start = || Start::new(context.random(), seating);
        let (kind, reason) = match self.0.ask(seat, start, table, &offer) {
            Ok(Choice {
                chosen: Some(card),
                note,
            }) => {
                if let Some(note) = note {
                    context.note(note);
                }
                return card;
            }
            Ok(_) => (
                FaultKind::Illegal,
                "it resigned, but a seat must play".to_owned(),
            ),
            Err(fault) => (fault.kind, fault.message),
        };
        context.fail(kind, reason);
        offer[0]
    }
}
