//! The learning algorithms, behind one interface.

use cardlab_core::Reason;
use cardlab_core::catalog::Attachments;
use cardlab_lab::runner::Error;
use cardlab_learn::trained::{Imitation, Network, Round, Trainer, built_in};

use super::settings::Training;

pub(super) enum Learner {
    Network(Box<Trainer>),
    Policy(Box<Imitation>),
}

impl Learner {
    /// A new learner, or the one that gave this [snapshot](Learner::snapshot).
    pub(super) fn new(training: &Training, snapshot: Option<Vec<u8>>) -> Result<Learner, Error> {
        let (setups, objective) = (&training.setups, training.objective);
        let (settings, recipe) = (&training.settings, &training.settings.recipe);
        let network = network(&settings.network, &training.attachments)?;
        let new = match settings.imitates {
            true => {
                Learner::Policy(Imitation::new(setups[0].rules, objective, recipe, network).into())
            }
            false => Learner::Network(Trainer::new(setups, objective, recipe, network).into()),
        };
        let restored = match (new, snapshot) {
            (new, None) => Some(new),
            (Learner::Network(new), Some(bytes)) => {
                new.restore(&bytes).map(Box::new).map(Learner::Network)
            }
            (Learner::Policy(new), Some(bytes)) => {
                new.restore(&bytes).map(Box::new).map(Learner::Policy)
            }
        };
        let reason =
            "this cardlab cannot read the checkpoint; resume with the one that began the run";
        restored.ok_or_else(|| Reason::Unplayable.refuse(reason.to_owned()))
    }

    /// Plays and learns from the next games, on the current rayon pool.
    pub(super) fn round(&mut self) -> Round {
        match self {
            Learner::Network(trainer) => trainer.round(),
            Learner::Policy(imitation) => imitation.round(),
        }
    }

    /// The bytes of the weight file.
    pub(super) fn weights(&self) -> Vec<u8> {
        match self {
            Learner::Network(trainer) => trainer.network().to_bytes(),
            Learner::Policy(imitation) => imitation.weights(),
        }
    }

    /// All that it needs to go on after a resume.
    pub(super) fn snapshot(&self) -> Vec<u8> {
        match self {
            Learner::Network(trainer) => trainer.save(),
            Learner::Policy(imitation) => imitation.save(),
        }
    }
}

/// The network that `--from` or `--teacher` named: the one attachment, or else a built-in one.
pub(super) fn network(name: &str, attachments: &Attachments) -> Result<Network, Error> {
    let copy = attachments.files().next().map(|(_, bytes)| bytes);
    let bytes = copy.or_else(|| built_in(name));
    bytes.and_then(Network::from_bytes).ok_or_else(|| {
        Error::bad_file(format!(
            "{name:?} is not a whole value network, as `learned:weights=FILE` plays"
        ))
    })
}
