//! Solves one deal under each rule set, and writes its rows.

use std::sync::OnceLock;

use cardlab_klondike::solver::{
    DEFAULT_MAX_NODES, DEFAULT_MEMORY_MIB, Objective, Revision, Solution, Solver, shorten,
};
use cardlab_klondike::{Move, Position, Rules};
use cardlab_lab::runner::Deal;
use cardlab_lab::runner::cells::{push_number, push_text};
use cardlab_lab::sequential::solve::Budget;
use cardlab_lab::stats::{StopRule, Tail};
use serde::{Deserialize, Serialize};

pub(super) const HEADER: &str = "seed,rules,verdict,foundation,nodes,deck";

/// What the solver is asked of each position, and what it may spend on one.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    pub objective: Objective,
    pub budget: Budget,
}

impl Question {
    pub const DEFAULT: Question = Question {
        objective: Objective::Win,
        budget: Budget {
            max_nodes: DEFAULT_MAX_NODES,
            memory_mib: DEFAULT_MEMORY_MIB,
        },
    };

    pub fn solver(&self) -> Solver {
        Solver::new(Revision::LATEST).with_memory_mib(self.budget.memory_mib)
    }
}

/// Solves every deal under each of some rule sets, which are its entrants.
pub struct Solving {
    pub(crate) rules: Vec<Rules>,
    /// In a folder from before deals could be positions: one to solve in place of each deal.
    pub(super) positions: Vec<StoredPosition>,
    pub(crate) question: Question,
    pub(crate) stop: Option<StopRule>,
    /// Of the most foundation cards.
    pub(super) tail: Option<Tail>,
    /// The index, the cards raised and the line of the first deal that this process solved, so that
    /// a run of one deal can show its line without solving again.
    pub(super) first_line: OnceLock<(u64, u8, Vec<Move>)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct StoredPosition {
    pub(super) path: String,
    text: String,
}

/// [`Solving`] as `run.toml` holds it.
#[derive(Clone, Serialize, Deserialize)]
pub struct SolveSettings {
    rules: Vec<String>,
    objective: String,
    max_nodes: u64,
    memory_mib: u32,
    stop: Option<StopRule>,
    tail: Option<Tail>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    positions: Vec<StoredPosition>,
}

impl TryFrom<SolveSettings> for Solving {
    type Error = String;

    fn try_from(settings: SolveSettings) -> Result<Solving, String> {
        let rules = settings.rules.iter().map(|name| name.parse::<Rules>());
        let rules: Vec<Rules> =
            (rules.collect::<Result<_, _>>()).map_err(|error| error.to_string())?;
        if rules.is_empty() {
            return Err("the run names no rule set".to_owned());
        }
        let question = Question {
            objective: parse_objective(&settings.objective)?,
            budget: Budget {
                max_nodes: settings.max_nodes,
                memory_mib: settings.memory_mib,
            },
        };
        Ok(Solving {
            rules,
            question,
            stop: settings.stop,
            tail: settings.tail,
            positions: settings.positions,
            first_line: OnceLock::new(),
        })
    }
}

pub fn parse_objective(typed: &str) -> Result<Objective, String> {
    let objectives = [Objective::Win, Objective::Foundation];
    let found = objectives.into_iter().find(|known| known.name() == typed);
    found.ok_or_else(|| {
        cardlab_core::text::unknown("objective", typed, objectives.map(Objective::name))
    })
}

impl Solving {
    pub(super) fn stored(&self) -> SolveSettings {
        SolveSettings {
            rules: self.rules.iter().map(Rules::to_string).collect(),
            objective: self.question.objective.to_string(),
            max_nodes: self.question.budget.max_nodes,
            memory_mib: self.question.budget.memory_mib,
            stop: self.stop,
            tail: self.tail,
            positions: self.positions.clone(),
        }
    }

    /// The position to solve for the deal at `index`.
    pub(super) fn start(
        &self,
        index: u64,
        deal: &Deal<'_>,
        rules: Rules,
    ) -> Result<Position, String> {
        let stored = self
            .positions
            .get(index as usize)
            .map(|stored| &*stored.text);
        match stored.or(deal.start()) {
            Some(text) => Position::of_start(text, rules).map_err(|error| error.to_string()),
            None if self.positions.is_empty() => Ok(Position::deal(&deal.deck(), rules)),
            None => Err("run.toml lacks this position".to_owned()),
        }
    }

    /// The cards raised and a short line for `start`, the deal at `index` under the first rules.
    pub(super) fn short_line(&self, index: u64, start: &Position) -> (u8, Vec<Move>) {
        if let Some((_, cards, line)) = self.first_line.get().filter(|kept| kept.0 == index) {
            return (*cards, shorten(start, line));
        }
        // A run folder does not hold the line.
        let (question, mut solver) = (self.question, self.question.solver());
        let solution = solver.solve(start, question.objective, question.budget.max_nodes);
        (solution.reached, solver.short_line())
    }
}

pub(super) fn push_row(rows: &mut Vec<u8>, deal: &Deal<'_>, rules: Rules, solution: &Solution) {
    if let Some(seed) = deal.seed() {
        push_number(rows, seed);
    }
    rows.extend_from_slice(format!(",{rules},{},", solution.verdict).as_bytes());
    if let Some(foundation) = solution.foundation {
        push_number(rows, foundation);
    }
    rows.extend_from_slice(format!(",{},", solution.nodes).as_bytes());
    push_text(rows, deal.name().unwrap_or_default());
    rows.push(b'\n');
}
