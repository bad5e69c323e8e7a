//! The chance to win after a hinted move, as `cardlab advise` gives it. That can take seconds, so it
//! has a thread of its own and the hint does not wait for it.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use super::{Message, strategy_thread};
use crate::Registry;
use crate::klondike::{Advice, Advisor, LiveGame, Move, Setup};

pub(super) struct Chances {
    questions: Sender<(u64, LiveGame)>,
    /// The number of the one question whose answer is still wanted.
    question: u64,
    advice: Option<Advice>,
}

impl Chances {
    pub(super) fn start(registry: Arc<Registry>, messages: Sender<Message>) -> Chances {
        let (questions, inbox) = mpsc::channel::<(u64, LiveGame)>();
        strategy_thread::spawn(move || {
            while let Ok(oldest) = inbox.recv() {
                let (question, game) = inbox.try_iter().last().unwrap_or(oldest);
                let view = game.view();
                let setup = Setup::new(view.rules(), view.sight());
                let advisor = Advisor::new(registry.klondike(), setup);
                let advice = advisor.and_then(|mut advisor| advisor.advise(&view));
                let _ = messages.send(Message::Chances(question, advice.ok()));
            }
        });
        Chances {
            questions,
            question: 0,
            advice: None,
        }
    }

    pub(super) fn ask(&mut self, game: LiveGame) {
        self.forget();
        // The thread outlives this sender.
        let _ = self.questions.send((self.question, game));
    }

    /// Drops the last answer, and any that is on its way.
    pub(super) fn forget(&mut self) {
        self.question += 1;
        self.advice = None;
    }

    /// Returns whether the screen changes.
    pub(super) fn receive(&mut self, question: u64, advice: Option<Advice>) -> bool {
        let is_wanted = question == self.question;
        if is_wanted {
            self.advice = advice;
        }
        is_wanted
    }

    /// A sentence to follow the hint, once the chance after `mv` is known.
    pub(super) fn in_words(&self, mv: Move) -> Option<String> {
        let moves = self.advice.as_ref()?.moves();
        let (_, estimate) = moves.iter().find(|(other, _)| *other == mv)?;
        let chance = match 100.0 * estimate.win_chance {
            ..1.0 => "under 1%".to_owned(),
            percent @ ..=99.0 => format!("{percent:.0}%"),
            _ => "over 99%".to_owned(),
        };
        Some(format!(" Chance to win: {chance}."))
    }

    /// How far the chance can be trusted, where that needs saying.
    pub(super) fn notes(&self) -> impl Iterator<Item = String> {
        self.advice.iter().flat_map(Advice::notes).cloned()
    }
}
