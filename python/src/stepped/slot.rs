//! One game of an environment.

use cardlab::cards::Deck;
use cardlab::sequential::End;

use super::Binding;

/// What is the same for all the games of an environment.
pub struct Task<G: Binding> {
    pub rules: G::Rules,
    pub max_moves: u32,
    /// The agent's seat.
    pub seat: usize,
    /// The number of the metric whose gains are the rewards.
    pub metric: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Step {
    pub reward: f32,
    pub is_terminated: bool,
    pub is_truncated: bool,
}

/// All that decides a position.
#[derive(Clone)]
pub struct History {
    pub deck: Deck,
    /// Every seat's actions. Each fits in a byte.
    pub actions: Vec<u8>,
}

pub struct Slot<G: Binding> {
    pub position: G::Position,
    /// The agent's actions.
    steps: usize,
    /// The rewards so far. The first step also pays for what came with the deal.
    paid: i64,
    has_resigned: bool,
    pub has_ended: bool,
    /// Whether the current step has changed it.
    pub has_changed: bool,
    pub history: History,
    /// The previous game's history, so that a deal can be undone.
    previous: History,
}

impl<G: Binding> Slot<G> {
    pub fn new(deck: Deck, task: &Task<G>) -> Slot<G> {
        let history = History {
            deck,
            actions: Vec::new(),
        };
        Slot {
            position: G::deal(&deck, task.rules),
            steps: 0,
            paid: 0,
            has_resigned: false,
            has_ended: false,
            has_changed: false,
            previous: history.clone(),
            history,
        }
    }

    pub fn deal(&mut self, deck: Deck, task: &Task<G>) {
        std::mem::swap(&mut self.history, &mut self.previous);
        self.history.deck = deck;
        self.rewind(task);
    }

    fn rewind(&mut self, task: &Task<G>) {
        self.history.actions.clear();
        self.position = G::deal(&self.history.deck, task.rules);
        (self.steps, self.paid, self.has_resigned, self.has_ended) = (0, 0, false, false);
    }

    /// The seat to move, if it is not the agent's.
    pub fn rival_to_move(&self, task: &Task<G>) -> Option<usize> {
        G::turn(&self.position).filter(|&seat| seat != task.seat)
    }

    /// Plays an action for the seat to move. One that is not legal changes nothing.
    #[inline(always)]
    pub fn play(&mut self, action: i64, task: &Task<G>) -> Result<(), String> {
        let seat = G::seat(&self.position);
        let choice = G::read_action(&G::view(&self.position, seat), action)?;
        match choice {
            // The deal's automatic moves alone can end a game.
            _ if self.steps == 0 && G::end(&self.position, task.max_moves).is_some() => {}
            Some(mv) => G::play_unrecorded(&mut self.position, mv),
            None => self.has_resigned = true,
        }
        self.history.actions.push(action as u8);
        self.steps += usize::from(seat == task.seat);
        Ok(())
    }

    /// Takes back the last action, or the deal if there was none, by playing the game again.
    pub fn undo(&mut self, task: &Task<G>) {
        if self.history.actions.pop().is_none() {
            std::mem::swap(&mut self.history, &mut self.previous);
        }
        let actions = std::mem::take(&mut self.history.actions);
        self.rewind(task);
        for action in actions {
            (self.play(action.into(), task)).expect("it was legal before");
        }
    }

    /// Pays for the moves since the last call, and notes whether the game has ended.
    #[inline(always)]
    pub fn settle(&mut self, task: &Task<G>, max_steps: usize) -> Step {
        if self.steps == 0 {
            return Step::default();
        }
        let earned = G::score(&self.position, task.seat, task.metric);
        let end = G::end(&self.position, task.max_moves);
        let step = Step {
            reward: (earned - std::mem::replace(&mut self.paid, earned)) as f32,
            is_terminated: self.has_resigned | end.is_some_and(|end| end != End::MoveLimit),
            is_truncated: (end == Some(End::MoveLimit)) | (self.steps >= max_steps),
        };
        self.has_ended = step.is_terminated | step.is_truncated;
        step
    }

    /// Settles, and writes what the agent sees.
    ///
    /// A masked policy fails on an empty mask, so a game that is over allows every action. One that
    /// was only cut off keeps its mask, since a learner estimates its value.
    #[inline(always)]
    pub fn report(
        &mut self,
        task: &Task<G>,
        max_steps: usize,
        observation: &mut [u8],
        mask: &mut [u8],
    ) -> Step {
        let step = self.settle(task, max_steps);
        G::encode(&G::view(&self.position, task.seat), observation, mask);
        if step.is_terminated {
            mask.fill(1);
        }
        step
    }
}
