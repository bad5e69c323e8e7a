//! A strategy on a thread of its own, so that its thinking never holds up the screen.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use cardlab_core::catalog::{Attachments, Spec, guard};
use cardlab_klondike::{Decision, Klondike, LiveGame, Player, Setup};
use cardlab_lab::Registry;

use super::Message;

/// As much as a main thread has, since searches recurse.
const STACK_BYTES: usize = 8 << 20;

/// A strategy, and what the screen calls it.
#[derive(Clone)]
pub struct NamedStrategy {
    spec: Spec,
    /// Such as `best`, which stands for another strategy under other rules.
    alias: Option<String>,
}

impl NamedStrategy {
    /// `spec` is what `typed` was read as.
    pub fn new(spec: Spec, typed: &str, registry: &Registry) -> NamedStrategy {
        let is_alias = typed != spec.name() && registry.catalog::<Klondike>().entry(typed).is_ok();
        let alias = is_alias.then(|| typed.to_owned());
        NamedStrategy { spec, alias }
    }

    pub(super) fn parse(typed: &str, setup: Setup, registry: &Registry) -> Result<Self, String> {
        let spec =
            (registry.catalog::<Klondike>()).parse(typed, setup, &mut Attachments::from_disk());
        let spec = spec.map_err(|error| error.to_string())?;
        Ok(NamedStrategy::new(spec, typed, registry))
    }

    /// The strategy that the same name means under `setup`.
    pub(super) fn under(&self, setup: Setup, registry: &Registry) -> Result<Self, String> {
        match &self.alias {
            Some(alias) => NamedStrategy::parse(alias, setup, registry),
            None => Ok(self.clone()),
        }
    }
}

/// Runs `work`, which may search deeply, on a new thread.
pub(super) fn spawn(work: impl FnOnce() + Send + 'static) {
    (thread::Builder::new().stack_size(STACK_BYTES).spawn(work)).expect("a thread can start");
}

/// What the strategy would do, and the game with its random stream advanced by that decision.
pub(super) struct Suggestion {
    pub(super) game: LiveGame,
    pub(super) decision: Decision,
}

pub(super) struct Answer {
    id: u64,
    /// `None` says only that the strategy is built; an error, why it cannot be.
    pub(super) content: Result<Option<Box<Suggestion>>, String>,
}

struct Question {
    id: u64,
    game: LiveGame,
    is_continuation: bool,
}

/// Dropping it ends the thread, once that has answered its current question.
pub(super) struct StrategyThread {
    name: String,
    questions: Sender<Question>,
    /// The one answer that still matters.
    awaited: Option<u64>,
}

impl StrategyThread {
    /// Builds the strategy, and answers once that is done.
    pub(super) fn start(
        registry: Arc<Registry>,
        NamedStrategy { spec, alias }: NamedStrategy,
        setup: Setup,
        max_moves: u32,
        messages: Sender<Message>,
    ) -> StrategyThread {
        let (questions, inbox) = mpsc::channel();
        let (name, id) = (alias.unwrap_or_else(|| spec.to_string()), new_id());
        let work = move || {
            let mut worker = Worker {
                registry,
                spec,
                setup,
                max_moves,
                player: None,
            };
            worker.serve(id, &inbox, &messages);
        };
        spawn(work);
        StrategyThread {
            name,
            questions,
            awaited: Some(id),
        }
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    /// Unless `game` is the continuation of its last answer, the strategy forgets its plans first.
    pub(super) fn ask(&mut self, game: LiveGame, is_continuation: bool) {
        let id = new_id();
        self.awaited = Some(id);
        // The thread outlives this sender.
        let _ = self.questions.send(Question {
            id,
            game,
            is_continuation,
        });
    }

    pub(super) fn withdraw_question(&mut self) {
        self.awaited = None;
    }

    pub(super) fn awaits(&self, answer: &Answer) -> bool {
        self.awaited == Some(answer.id)
    }
}

/// Unique among all strategy threads, since one that was replaced may still answer.
fn new_id() -> u64 {
    static ISSUED: AtomicU64 = AtomicU64::new(0);
    ISSUED.fetch_add(1, Relaxed)
}

struct Worker {
    registry: Arc<Registry>,
    spec: Spec,
    setup: Setup,
    max_moves: u32,
    player: Option<Player>,
}

impl Worker {
    fn serve(&mut self, id: u64, questions: &Receiver<Question>, messages: &Sender<Message>) {
        let answer = |id, content| drop(messages.send(Message::Answer(Answer { id, content })));
        answer(id, self.player().map(|_| None));
        while let Ok(oldest) = questions.recv() {
            // Only the newest question matters: the others are about earlier positions.
            let question = questions.try_iter().last().unwrap_or(oldest);
            answer(question.id, self.think(question).map(Some));
        }
    }

    fn player(&mut self) -> Result<&mut Player, String> {
        let build = || {
            self.registry
                .catalog::<Klondike>()
                .build(&self.spec, self.setup)
        };
        let player = match self.player.take() {
            Some(player) => player,
            None => guard::catch(build)?.map_err(|error| error.to_string())?,
        };
        Ok(self.player.insert(player))
    }

    fn think(&mut self, question: Question) -> Result<Box<Suggestion>, String> {
        let (mut game, max_moves) = (question.game, self.max_moves);
        let player = self.player()?;
        if !question.is_continuation {
            guard::catch(|| player.restart())?;
        }
        let decision = game.ask(player, max_moves);
        if decision.fault.is_some() {
            self.player = None;
        }
        Ok(Box::new(Suggestion { game, decision }))
    }
}
