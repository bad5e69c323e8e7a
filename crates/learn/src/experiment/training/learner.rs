//! The learning algorithms, behind one interface.

use cardlab_core::catalog::Attachments;
use cardlab_lab::runner::Error;

use super::settings::Training;
use crate::trained::{Imitation, Network, Round, Trainer, built_in};

pub(super) trait Learner: Send {
    /// Plays and learns from the next games, on the current rayon pool.
    fn round(&mut self) -> Round;

    /// The weight file.
    fn weights(&self) -> Vec<u8>;

    /// All that it needs to go on.
    fn state(&self) -> Vec<u8>;
}

impl Learner for Trainer {
    fn round(&mut self) -> Round {
        Trainer::round(self)
    }

    fn weights(&self) -> Vec<u8> {
        self.network().to_bytes()
    }

    fn state(&self) -> Vec<u8> {
        self.save()
    }
}

impl Learner for Imitation {
    fn round(&mut self) -> Round {
        Imitation::round(self)
    }

    fn weights(&self) -> Vec<u8> {
        Imitation::weights(self)
    }

    fn state(&self) -> Vec<u8> {
        self.save()
    }
}

/// The network that `--from` or `--teacher` named: the one attachment, or else a built-in one.
pub(super) fn network(name: &str, attachments: &Attachments) -> Result<Network, Error> {
    let copy = attachments.files().next().map(|(_, bytes)| bytes);
    let bytes = copy.or_else(|| built_in(name));
    bytes.and_then(Network::from_bytes).ok_or_else(|| {
        Error::Refused(format!(
            "{name:?} is not a whole value network, as `learned:weights=FILE` plays"
        ))
    })
}

/// A new learner, or the one that had this [state](Learner::state).
pub(super) fn start(training: &Training, state: Option<&[u8]>) -> Result<Box<dyn Learner>, Error> {
    let (setups, objective, settings) = (&training.setups, training.objective, &training.settings);
    let recipe = &settings.recipe;
    let network = network(&settings.network, &training.attachments)?;
    let unreadable = || {
        let reason =
            "this cardlab cannot read the checkpoint; resume with the one that began the run";
        Error::Refused(reason.to_owned())
    };
    Ok(if settings.imitates {
        let mut imitation = Imitation::new(setups[0].rules, objective, recipe, network);
        if let Some(state) = state {
            imitation = imitation.restore(state).ok_or_else(unreadable)?;
        }
        Box::new(imitation)
    } else {
        let mut trainer = Trainer::new(setups, objective, recipe, network);
        if let Some(state) = state {
            trainer = trainer.restore(state).ok_or_else(unreadable)?;
        }
        Box::new(trainer)
    })
}
