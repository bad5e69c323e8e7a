//! The chance to win after a hinted move, as `cardlab advise` gives it. That can take seconds, so it
//! has a thread of its own and the hint does not wait for it.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use cardlab_core::catalog::guard;
use cardlab_klondike::{Klondike, LiveGame, Move, Setup};
use cardlab_lab::Registry;
use cardlab_learn::{Advice, Advisor};

use super::{Message, strategy_thread};

pub(super) struct Chances {
    questions: Sender<(u64, LiveGame)>,
    /// The number of the one question whose answer is still wanted.
    question: u64,
    /// The advice, or why there is none.
    answer: Option<Result<Advice, String>>,
}

impl Chances {
    pub(super) fn start(registry: Arc<Registry>, messages: Sender<Message>) -> Chances {
        let (questions, inbox) = mpsc::channel::<(u64, LiveGame)>();
        strategy_thread::spawn(move || {
            while let Ok(oldest) = inbox.recv() {
                let (question, game) = inbox.try_iter().last().unwrap_or(oldest);
                let _ = messages.send(Message::Chances(question, advise(&registry, &game)));
            }
        });
        Chances {
            questions,
            question: 0,
            answer: None,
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
        self.answer = None;
    }

    /// Returns whether the screen changes.
    pub(super) fn receive(&mut self, question: u64, answer: Result<Advice, String>) -> bool {
        let is_wanted = question == self.question;
        if is_wanted {
            self.answer = Some(answer);
        }
        is_wanted
    }

    /// A sentence to follow the hint, once the chance after `mv` is known or has failed.
    pub(super) fn in_words(&self, mv: Move) -> Option<String> {
        let moves = match self.answer.as_ref()? {
            Ok(advice) => advice.moves(),
            Err(reason) => return Some(format!(" The chance to win is unknown: {reason}")),
        };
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
        let advice = self.answer.iter().flatten();
        advice.flat_map(Advice::notes).cloned()
    }
}

fn advise(registry: &Registry, game: &LiveGame) -> Result<Advice, String> {
    let view = game.view();
    let setup = Setup::new(view.rules(), view.sight());
    guard::catch(|| Advisor::new(registry.catalog::<Klondike>(), setup)?.advise(&view))
        .map_err(|panic| format!("the strategy failed: {panic}"))?
        .map_err(|error| error.to_string())
}
