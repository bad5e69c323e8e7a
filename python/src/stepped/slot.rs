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

/// Its deck and its actions decide its position.
pub struct Slot<G: Binding> {
    pub position: G::Position,
    /// Those of every seat. No game has more than 256 actions.
    pub actions: Vec<u8>,
    /// The agent's actions.
    pub steps: usize,
    /// The rewards so far. The first step also pays for what came with the deal.
    paid: i64,
    has_resigned: bool,
    pub has_ended: bool,
    /// Whether it has made its move of the current step.
    pub has_moved: bool,
    pub deck: Deck,
}

impl<G: Binding> Slot<G> {
    pub fn new(deck: Deck, task: &Task<G>, mut actions: Vec<u8>) -> Slot<G> {
        actions.clear();
        Slot {
            position: G::deal(&deck, task.rules),
            actions,
            steps: 0,
            paid: 0,
            has_resigned: false,
            has_ended: false,
            has_moved: false,
            deck,
        }
    }

    pub fn deal(&mut self, deck: Deck, task: &Task<G>) {
        *self = Slot::new(deck, task, std::mem::take(&mut self.actions));
    }

    /// The seat to move, if it is not the agent's.
    pub fn rival_to_move(&self, task: &Task<G>) -> Option<usize> {
        G::turn(&self.position).filter(|&seat| seat != task.seat)
    }

    /// Plays an action for the seat to move. One that is not legal changes nothing.
    #[inline]
    pub fn play(&mut self, action: i64, task: &Task<G>) -> Result<(), String> {
        let seat = G::seat(&self.position);
        let choice = G::read_action(&G::view(&self.position, seat), action)?;
        match choice {
            // The deal's automatic moves alone can end a game.
            _ if self.steps == 0 && G::end(&self.position, task.max_moves).is_some() => {}
            Some(mv) => G::play_unrecorded(&mut self.position, mv),
            None => self.has_resigned = true,
        }
        self.actions.push(action as u8);
        self.steps += usize::from(seat == task.seat);
        Ok(())
    }

    /// Takes back the last action, by playing the others again.
    pub fn undo(&mut self, task: &Task<G>) {
        let actions = std::mem::take(&mut self.actions);
        self.deal(self.deck, task);
        for &action in &actions[..actions.len() - 1] {
            (self.play(action.into(), task)).expect("it was legal before");
        }
    }

    /// Pays for the moves since the last call, and notes whether the game has ended.
    #[inline]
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
    #[inline]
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
