//! Asks a policy for many choices in one call, and finds the rows that make it fail.

use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

use cardlab_core::catalog::{Fault, FaultKind};

use crate::sequential::{Encoding, Sequential};

/// A choice, or why the seat has failed.
pub type Answer<G> = Result<Option<<G as Sequential>::Move>, Fault>;

type Policy = dyn Fn(&[u8], &[u8]) -> Result<Vec<i64>, String> + Send + Sync;

/// A policy that all threads share. They call it one at a time.
pub struct Model {
    policy: Box<Policy>,
    pub batch_size: usize,
    /// The observations and masks of the current call.
    arrays: Mutex<[Vec<u8>; 2]>,
}

impl Model {
    pub fn new(batch_size: NonZeroUsize, policy: Box<Policy>) -> Model {
        Model {
            policy,
            batch_size: batch_size.get(),
            arrays: Mutex::default(),
        }
    }

    /// A row is lost only if it fails twice, the second time alone.
    pub fn choose<G: Encoding>(&self, views: &[G::View<'_>]) -> Vec<Answer<G>> {
        let mut arrays = self.arrays.lock().unwrap_or_else(PoisonError::into_inner);
        let ([observations, masks], width) = (&mut *arrays, G::OBSERVATION_MAX.len());
        let mut numbers = Vec::with_capacity(views.len());
        for batch in views.chunks(self.batch_size) {
            observations.resize(batch.len() * width, 0);
            masks.resize(batch.len() * G::ACTIONS, 0);
            let rows =
                (observations.chunks_exact_mut(width)).zip(masks.chunks_exact_mut(G::ACTIONS));
            for (view, (observation, mask)) in batch.iter().zip(rows) {
                G::encode(view, observation, mask);
            }
            self.ask_in_halves(observations, masks, batch.len(), &mut numbers);
            if batch.len() == 1 && numbers.pop_if(|number| number.is_err()).is_some() {
                self.ask_in_halves(observations, masks, 1, &mut numbers);
            }
        }
        let fault = |kind| move |message| Fault { kind, message };
        let read = |(view, number): (_, Result<i64, String>)| {
            let number = number.map_err(fault(FaultKind::Crashed))?;
            G::read_action(view, number).map_err(fault(FaultKind::Illegal))
        };
        views.iter().zip(numbers).map(read).collect()
    }

    /// A batch that fails is halved until the rows at fault are found. The wrong number of actions
    /// is no row's fault, and loses them all.
    fn ask_in_halves(
        &self,
        observations: &[u8],
        masks: &[u8],
        count: usize,
        numbers: &mut Vec<Result<i64, String>>,
    ) {
        let message = match (self.policy)(observations, masks) {
            Ok(actions) if actions.len() == count => {
                return numbers.extend(actions.into_iter().map(Ok));
            }
            Ok(actions) => format!("it gave {} actions for a batch of {count}", actions.len()),
            Err(_) if count > 1 => {
                let half = count / 2;
                let [observations, masks] =
                    [observations, masks].map(|rows| rows.split_at(rows.len() / count * half));
                self.ask_in_halves(observations.0, masks.0, half, numbers);
                return self.ask_in_halves(observations.1, masks.1, count - half, numbers);
            }
            Err(message) => message,
        };
        numbers.resize(numbers.len() + count, Err(message));
    }
}
