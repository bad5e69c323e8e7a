//! How far a tuning run got, read from its folder without playing.

use super::search::{CENTRE, START};
use super::session::History;
use super::{Objective, Results, Settings, files};
use crate::runner::{Error, Folder};

pub(crate) struct Progress {
    pub(crate) objective: Objective,
    /// For each generation, the objective of the start and of the centre.
    pub(crate) curve: Vec<[Option<f64>; 2]>,
    /// The start and the tuned strategy on fresh deals, once the run is complete.
    pub(crate) test: Option<[Results; 2]>,
}

impl Progress {
    pub(crate) fn of(folder: &Folder) -> Result<Progress, Error> {
        let settings: Settings = folder.journal_settings()?;
        let history: History = folder.journal_tally()?;
        let curve = history.generations.iter().map(|scores| {
            [START, CENTRE].map(|place| files::per_game(&settings, *scores.get(place)?))
        });
        Ok(Progress {
            objective: settings.objective,
            curve: curve.collect(),
            test: history.test,
        })
    }
}
