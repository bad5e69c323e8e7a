//! The public description of a review.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cardlab_core::catalog::Attachments;
use cardlab_core::{Reason, Refusal};
use cardlab_klondike::End;
use cardlab_klondike::solver::DEFAULT_MAX_NODES;
use cardlab_lab::experiment::kind::Kind;
use cardlab_lab::experiment::registry::Registry;
use cardlab_lab::experiment::tournament::RecordedTotals;
use cardlab_lab::experiment::{Experiment, Plan, Results, check_trust, labels};
use cardlab_lab::runner::{Deals, Error, path_argument};
use cardlab_lab::sequential::solve::Budget;
use cardlab_learn::nearest_network;

use super::play::{Ending, Reviewing};
use super::settings::{ReviewSettings, ReviewedEntrant};
use super::tally::REGRET_TAIL;
use crate::entrant::KlondikeEntrant;
use crate::solving::Question;

/// Plays the games of a Klondike tournament again, and finds where each was lost.
///
/// Its [results](Results) have the tournament's entrants, with the metric `regret`, and the files
/// `reviews.csv`, `summary.csv`, `kinds.csv` and `pairs.csv`.
///
/// ```
/// use cardlab::Registry;
/// use cardlab::experiment::{Deals, Runner, Tournament};
/// use cardlab::klondike::Review;
///
/// let mut runner = Runner::new(Registry::builtin());
/// let tournament = Tournament::new("klondike", Deals::seeds(0..3)?).with_strategies(["greedy"]);
/// let games = runner.run(&tournament)?;
/// println!("{}", runner.run(&Review::new(&games)?)?);
/// # Ok::<(), cardlab::experiment::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Review {
    folder: Option<PathBuf>,
    deals: Deals,
    entrants: Vec<KlondikeEntrant>,
    attachments: Attachments,
    /// In the order of `games.csv`. Empty if the tournament kept no rows.
    endings: Arc<[Option<Ending>]>,
    /// Checked in place of the endings, if the tournament kept no rows.
    totals: Option<RecordedTotals>,
    chosen: Vec<String>,
    max_nodes: u64,
    allows_exec: bool,
}

impl Review {
    /// Reviews every finished game of `tournament`.
    ///
    /// # Errors
    /// If the results are not those of a Klondike tournament, or its folder is damaged.
    pub fn new(tournament: &Results) -> Result<Review, Error> {
        let (entrants, attachments) = KlondikeEntrant::all(tournament)?;
        Ok(Review {
            folder: tournament.folder().map(Path::to_owned),
            deals: finished_deals(tournament)?,
            entrants,
            attachments,
            endings: endings(tournament)?.into(),
            totals: RecordedTotals::of(tournament).filter(|_| !tournament.has_rows()),
            chosen: Vec::new(),
            max_nodes: DEFAULT_MAX_NODES,
            allows_exec: false,
        })
    }

    /// Reviews only these entrants, each given by its label or its strategy.
    #[must_use]
    pub fn with_entrants(mut self, names: impl IntoIterator<Item: Into<String>>) -> Review {
        self.chosen = names.into_iter().map(Into::into).collect();
        self
    }

    /// Lets the solver give up on a position after this many nodes.
    #[must_use]
    pub fn with_max_nodes(mut self, max_nodes: u64) -> Review {
        self.max_nodes = max_nodes;
        self
    }

    /// Lets a tournament's folder start the programs of its `exec:` strategies. Only for trusted
    /// folders.
    #[must_use]
    pub fn allow_exec(mut self) -> Review {
        self.allows_exec = true;
        self
    }

    /// The indexes of the entrants to review.
    fn selection(&self) -> Result<Vec<usize>, Refusal> {
        if self.chosen.is_empty() {
            return Ok((0..self.entrants.len()).collect());
        }
        let names = self
            .entrants
            .iter()
            .map(|entrant| (&*entrant.label, &*entrant.strategy));
        let found = self
            .chosen
            .iter()
            .map(|typed| labels::find(typed, names.clone()));
        Ok(labels::distinct(found.collect::<Result<Vec<_>, _>>()?))
    }
}

impl Experiment for Review {
    fn plan(&self, registry: &Registry) -> Result<Plan, Error> {
        let budget = Budget {
            max_nodes: self.max_nodes,
            ..Question::DEFAULT.budget
        };
        budget.check().map_err(Error::refused)?;
        let selection = self.selection()?;
        let entrants = selection.iter().map(|&index| &self.entrants[index]);
        let entrants = entrants.map(|entrant| ReviewedEntrant {
            label: entrant.label.clone(),
            strategy: entrant.strategy.clone(),
            rules: entrant.setup.rules.to_string(),
            sight: entrant.setup.sight.to_string(),
            judge: Some(nearest_network(entrant.setup).to_owned()),
        });
        let settings = ReviewSettings {
            tournament: (self.folder.as_ref()).map(|path| path_argument(&path.to_string_lossy())),
            is_selection: !self.chosen.is_empty(),
            max_nodes: self.max_nodes,
            max_moves: self.entrants[0].max_moves,
            strategy_seed: self.entrants[0].strategy_seed,
            tail: Some(REGRET_TAIL),
            entrants: entrants.collect(),
        };
        let mut reviewing = Reviewing::new(settings, registry, self.attachments.clone());
        if let Err(reason) = &reviewing.specs {
            let reason = format!("this cardlab cannot play the games again: {reason}");
            return Err(Reason::Unplayable.refuse(reason));
        }
        if let Some(folder) = &self.folder {
            check_trust(folder, &reviewing.programs(), self.allows_exec)?;
        }
        let deals = self.endings.chunks_exact(self.entrants.len());
        reviewing.endings =
            (deals.flat_map(|deal| selection.iter().map(|&index| deal[index]))).collect();
        let plan = Plan::of(reviewing, &self.deals);
        Ok(match &self.totals {
            Some(totals) => totals.check_before(plan, &selection, self.deals.clone(), registry),
            None => plan,
        })
    }
}

fn finished_deals(tournament: &Results) -> Result<Deals, Error> {
    let (all, positions) = (tournament.all_deals()?, tournament.positions());
    if positions == (0..all.count()) {
        return Ok(all.clone());
    }
    let name = tournament.name();
    match all.range_text(positions) {
        _ if tournament.deals() == 0 => {
            Err(Reason::Incomplete.refuse(format!("{name} has no game yet")))
        }
        Some(range) => range.parse(),
        None => Err(Reason::Incomplete.refuse(format!(
            "{name} played only some of its listed deals; review a run that has them all"
        ))),
    }
}

fn endings(tournament: &Results) -> Result<Vec<Option<Ending>>, Error> {
    if !tournament.has_rows() {
        return Ok(Vec::new());
    }
    let endings = tournament.table("games.csv")?.map(|row| {
        let row = row?;
        let ending = row.get("foundation")?.zip(row.get("moves")?);
        // A game that timed out may end differently now.
        let is_repeatable = row.text("end")? != End::Timeout.name();
        Ok(ending.filter(|_| is_repeatable))
    });
    endings.collect()
}
