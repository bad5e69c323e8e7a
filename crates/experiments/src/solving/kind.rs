//! A solve as a kind of run. Its entrants are its rule sets.

use cardlab_klondike::solver::{Objective, Revision, Solver, Verdict, confirm};
use cardlab_lab::experiment::command::{flag, flag_unless, stop_flags};
use cardlab_lab::experiment::kind::{Kind, RowLayout};
use cardlab_lab::experiment::registry::Registry;
use cardlab_lab::findings::Findings;
use cardlab_lab::runner::{Deal, Deals, Error, Folder, Log, Schema, Totals, path_argument};
use cardlab_lab::stats::StopRule;
use serde::Serialize;

use super::play::{HEADER, Question, SolveSettings, Solving, push_row};
use super::tally::Tally;

impl Solving {
    pub(super) fn names(&self) -> Vec<String> {
        self.rules.iter().map(ToString::to_string).collect()
    }
}

impl Kind for Solving {
    const SCHEMA: Schema = Schema {
        kind: "solve",
        rows_file: "verdicts.csv",
        revision: Some(Revision::LATEST.number()),
    };
    type Worker = Solver;
    type Tally = Tally;

    fn settings(&self) -> impl Serialize {
        self.stored()
    }

    fn restore(folder: &Folder, _: &Registry) -> Result<Solving, Error> {
        Solving::try_from(folder.settings::<SolveSettings>()?)
            .map_err(|why| folder.damaged_manifest(&why))
    }

    fn worker(&self) -> Result<Solver, String> {
        Ok(self.question.solver())
    }

    fn empty_tally(&self) -> Tally {
        Tally::new(self.rules.len())
    }

    fn merge(&self, total: &mut Tally, later: &Tally) {
        total.merge(later);
    }

    fn play(
        &self,
        solver: &mut Solver,
        deal: &Deal<'_>,
        tally: &mut Tally,
        log: &mut Log<'_>,
    ) -> Result<(), String> {
        let Question { objective, budget } = self.question;
        let mut solutions = Vec::new();
        for (entrant, &rules) in self.rules.iter().enumerate() {
            log.begin(entrant);
            let start = self.start(log.position(), deal, rules)?;
            let solution = solver.solve(&start, objective, budget.max_nodes);
            confirm(start, solver.line(), solution.reached)?;
            log.end_games();
            (self.first_line).get_or_init(|| (log.position(), solution.reached, solver.line()));
            solutions.push(solution);
            if let Some(rows) = log.rows() {
                push_row(rows, deal, rules, &solution);
            }
        }
        tally.add(&solutions, objective);
        Ok(())
    }

    fn entrant_name(&self, entrant: usize) -> Option<String> {
        let rules = self.rules.get(entrant)?;
        Some(format!("the solver under {rules}"))
    }

    fn fits(&self, tally: &Tally) -> bool {
        tally.rules.len() == self.rules.len()
    }

    fn header(&self, _: &Deals) -> String {
        HEADER.to_owned()
    }

    fn findings(&self, totals: &Totals<Tally>, out: &mut Findings) {
        super::findings::add(self, totals, out);
    }

    fn command(&self, deals: &Deals) -> Vec<String> {
        let Question { objective, budget } = self.question;
        [
            vec!["solve".to_owned()],
            flag("rules", self.names().join(",")),
            flag_unless("objective", objective, Objective::default()),
            budget.flags(Question::DEFAULT.budget),
            stop_flags(self.stop),
            match &self.positions[..] {
                [] => deals.arguments(),
                positions => std::iter::once("--position".to_owned())
                    .chain(positions.iter().map(|stored| path_argument(&stored.path)))
                    .collect(),
            },
        ]
        .concat()
    }

    fn stop_rule(&self) -> Option<StopRule> {
        self.stop
    }

    fn reason_to_stop(&self, totals: &Totals<Tally>) -> Option<String> {
        self.stop?
            .reason(&totals.tally.evidence(), "winnable share")
    }

    /// Another revision may spend other nodes and leave other deals open, but never contradict.
    fn rows_agree(&self, stored: &str, fresh: &str) -> bool {
        let [stored, fresh] = [stored, fresh].map(|row| row.splitn(6, ',').collect::<Vec<_>>());
        let agree = |column: usize, open: &str| {
            stored[column] == fresh[column] || stored[column] == open || fresh[column] == open
        };
        (stored.len(), fresh.len()) == (6, 6)
            && [0, 1, 5]
                .iter()
                .all(|&column| stored[column] == fresh[column])
            && agree(2, Verdict::Unknown.name())
            && agree(3, "")
    }

    fn row_layout(&self) -> RowLayout<'_> {
        let entrants = self.names().into_iter().map(|name| (name.clone(), name));
        RowLayout::new(
            Self::SCHEMA.rows_file,
            entrants.collect(),
            ["verdict", "foundation"],
        )
    }
}
