//! A solve as a kind of run.

use std::sync::Arc;

use cardlab_core::catalog::Attachments;
use serde::Serialize;

use super::settings::Settings;
use super::tally::Tally;
use super::{Budget, Goal, Solution, Verdict, findings};
use crate::experiment::command::{flag, stop_flags, texts};
use crate::experiment::kind::{Kind, RowLayout};
use crate::experiment::registry::Registry;
use crate::experiment::tournament::{AnyGame, AnyTable, Entrant, option_flags, row_unit};
use crate::findings::{Findings, Unit};
use crate::game::SeatPlan;
use crate::runner::cells::{push_number, push_text};
use crate::runner::{Deal, Deals, Error, Folder, Log, Schema, Totals};
use crate::stats::{Evidence, StopRule};

/// The game, and each entrant's rival.
type Tables = (Arc<dyn AnyGame>, Vec<SeatPlan>);

pub struct Solving {
    settings: Settings,
    files: Attachments,
    /// Or else why this program cannot play them.
    pub(super) tables: Result<Tables, String>,
}

impl Solving {
    pub(super) fn new(
        settings: Settings,
        game: Result<Arc<dyn AnyGame>, String>,
        mut files: Attachments,
    ) -> Solving {
        let setup = &settings.setup;
        let tables = game.and_then(|game| {
            let (now, then) = (game.description(), settings.metric());
            let is_same = (now.metrics.first()).is_some_and(|first| {
                first.name == then.name && first.is_lower_better == then.is_lower_better
            });
            if !is_same || !now.is_sequential || now.seats != settings.seats() {
                return Err("the game has changed since it began".to_owned());
            }
            let mut plans = Vec::new();
            for Entrant { strategy, options, .. } in &setup.entrants {
                let rival = game.parse(strategy, &setup.all_options(options), &mut files);
                let rival = rival.map_err(|error| error.to_string())?;
                let plan = SeatPlan::new(setup, &*game, &files, 0, rival, options);
                if plan.runs_program || !plan.plays_timing_games {
                    return Err(format!(
                        "the solver copies a rival in mid-game, which it cannot do with {strategy}; \
                         name a strategy that is written in Rust"
                    ));
                }
                plans.push(plan);
            }
            Ok((game, plans))
        });
        Solving {
            settings,
            files,
            tables,
        }
    }

    fn variant_number(&self, entrant: &Entrant) -> usize {
        let name = (self.settings.variant_option()).and_then(|option| entrant.options.text(option));
        let mut variants = self
            .settings
            .setup
            .seating
            .iter()
            .flat_map(|seating| &seating.variants);
        variants
            .position(|variant| Some(&*variant.name) == name)
            .unwrap_or(0)
    }

    fn push_row(
        &self,
        rows: &mut Vec<u8>,
        deal: &Deal<'_>,
        entrant: &Entrant,
        seat: usize,
        solution: &Solution,
    ) {
        if let Some(seed) = deal.seed() {
            push_number(rows, seed);
        }
        for name in self.settings.option_columns() {
            rows.push(b',');
            push_text(rows, entrant.options.text(name).unwrap_or_default());
        }
        if self.settings.seats() > 1 {
            rows.extend_from_slice(format!(",{seat},").as_bytes());
            push_text(rows, &entrant.strategy);
        }
        let answer = match (self.settings.gives_verdicts(), solution.proven()) {
            (true, Some(0)) => Verdict::Unwinnable.to_string(),
            (true, Some(_)) => Verdict::Winnable.to_string(),
            (true, None) => Verdict::Unknown.to_string(),
            (false, best) => best.map(|best| best.to_string()).unwrap_or_default(),
        };
        rows.extend_from_slice(format!(",{answer},{},", solution.nodes).as_bytes());
        push_text(rows, deal.name().unwrap_or_default());
        rows.push(b'\n');
    }
}

impl Kind for Solving {
    const SCHEMA: Schema = Schema {
        kind: "ceiling",
        rows_file: "verdicts.csv",
        revision: Some(1),
    };
    type Worker = Vec<Box<dyn AnyTable>>;
    type Tally = Tally;

    fn settings(&self) -> impl Serialize {
        &self.settings
    }

    fn restore(folder: &Folder, registry: &Registry) -> Result<Solving, Error> {
        let settings: Settings = folder.settings()?;
        let setup = &settings.setup;
        if setup.entrants.is_empty() || setup.metrics.is_empty() {
            return Err(folder.damaged_manifest("it has no entrant or no metric"));
        }
        settings
            .budget
            .check()
            .map_err(|why| folder.damaged_manifest(&why))?;
        let missing = |_| format!("it does not have the game {:?}", setup.game);
        let game = registry.game(&setup.game).map_err(missing);
        // A published folder may lack its attachments, and still has results to show.
        Ok(match folder.attachments() {
            Ok(files) => Solving::new(settings, game, files),
            Err(error) => Solving::new(settings, Err(error.to_string()), Attachments::stored([])),
        })
    }

    fn command(&self, deals: &Deals) -> Vec<String> {
        let (Settings { budget, setup }, Ok((game, plans))) = (&self.settings, &self.tables) else {
            return Vec::new();
        };
        let is_named = |plan: &SeatPlan| game.catalog().is_on_command_line(&plan.spec);
        if !plans.iter().all(is_named) {
            return Vec::new();
        }
        [
            texts([&*setup.game, "solve"]),
            setup
                .against
                .iter()
                .flat_map(|rival| flag("against", rival))
                .collect(),
            option_flags(
                Some(game.description()),
                &setup.options,
                setup.strategy_seed,
                |_| false,
            ),
            budget.flags(Budget::DEFAULT),
            stop_flags(setup.stop),
            deals.arguments(),
        ]
        .concat()
    }

    fn worker(&self) -> Result<Self::Worker, String> {
        let (game, plans) = self.tables.as_ref()?;
        let table = |plan| game.clone().table(plan).map_err(|error| error.to_string());
        plans.chunks(1).map(table).collect()
    }

    fn header(&self, _: &Deals) -> String {
        self.settings.row_columns().join(",")
    }

    fn play(
        &self,
        tables: &mut Self::Worker,
        deal: &Deal<'_>,
        tally: &mut Tally,
        log: &mut Log<'_>,
    ) -> Result<(), String> {
        let (settings, deck, mut solutions) = (&self.settings, deal.deck(), Vec::new());
        let (metric, entrants) = (settings.metric(), &settings.setup.entrants);
        for (index, (entrant, table)) in entrants.iter().zip(tables).enumerate() {
            let table = table.sequential().expect("the game is sequential");
            let variant = self.variant_number(entrant);
            for seat in 0..settings.seats() {
                log.begin(index);
                let solution =
                    table.solve(&deck, variant, Goal::new(metric, seat), settings.budget)?;
                solution.check(metric)?;
                if let Some(failure) = &solution.failure {
                    log.failed(&format!(
                        "the rival in seat {}: {}",
                        failure.seat, failure.reason
                    ));
                }
                log.end_games();
                if let Some(rows) = log.rows() {
                    self.push_row(rows, deal, entrant, seat, &solution);
                }
                solutions.push(solution);
            }
        }
        tally.add(&Vec::from_iter(solutions.chunks(settings.seats())));
        Ok(())
    }

    fn empty_tally(&self) -> Tally {
        Tally::new(self.settings.setup.entrants.len())
    }

    fn merge(&self, total: &mut Tally, later: &Tally) {
        total.merge(later);
    }

    fn fits(&self, tally: &Tally) -> bool {
        let shape = |tally: &Tally| {
            (
                tally.entrants.len(),
                Vec::from_iter(tally.pairs.iter().map(|pair| pair.entrants)),
            )
        };
        shape(tally) == shape(&self.empty_tally())
    }

    fn attachments(&self) -> Option<&Attachments> {
        Some(&self.files)
    }

    fn why_unplayable(&self) -> Option<String> {
        self.tables.as_ref().err().cloned()
    }

    fn stop_rule(&self) -> Option<StopRule> {
        self.settings.setup.stop
    }

    fn reason_to_stop(&self, totals: &Totals<Tally>) -> Option<String> {
        let (metric, Tally { entrants, pairs }) = (self.settings.metric(), &totals.tally);
        let paired = pairs.iter().map(|pair| pair.paired(metric, totals.deals));
        let evidence = Evidence {
            samples: entrants
                .iter()
                .map(|counts| counts.sample(metric))
                .collect::<Option<_>>()?,
            pairs: paired.collect::<Option<_>>().unwrap_or_default(),
        };
        self.stop_rule()?.reason(&evidence, "ceiling")
    }

    fn rows_agree(&self, stored: &str, fresh: &str) -> bool {
        rows_agree(stored, fresh)
    }

    fn entrant_name(&self, entrant: usize) -> Option<String> {
        let entrant = self.settings.setup.entrants.get(entrant)?;
        Some(format!("the solver with {}", entrant.label))
    }

    fn findings(&self, totals: &Totals<Tally>, out: &mut Findings) {
        findings::add(&self.settings, totals, out);
    }

    /// Each seat is an entrant here, since a sum over seats would hide the undecided ones.
    fn row_layout(&self) -> RowLayout<'_> {
        let (seats, mut rows) = (self.settings.seats(), Vec::new());
        for Entrant { label, .. } in &self.settings.setup.entrants {
            let labels = (0..seats).map(|seat| match seats {
                1 => label.clone(),
                _ => format!("{label} seat={seat}"),
            });
            rows.extend(labels.map(|label| (label.clone(), label)));
        }
        let typed = |column: &str| match column {
            "seat" | "nodes" => (column.to_owned(), Unit::Count),
            _ => (column.to_owned(), row_unit(&self.settings.setup, column)),
        };
        RowLayout {
            units: self.settings.row_columns().into_iter().map(typed).collect(),
            ..RowLayout::new(
                Self::SCHEMA.rows_file,
                rows,
                [self.settings.answer_column()],
            )
        }
    }
}

/// Another revision may spend other nodes and leave other deals open, but never contradict. A row
/// ends with its answer, nodes and deck.
fn rows_agree(stored: &str, fresh: &str) -> bool {
    let [stored, fresh] = [stored, fresh].map(|row| {
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .from_reader(row.as_bytes());
        reader.records().flatten().next().unwrap_or_default()
    });
    let is_open = |answer: &str| answer.is_empty() || answer == Verdict::Unknown.name();
    let agree = |(at, (then, now)): (usize, (&str, &str))| match fresh.len() - at {
        3 => then == now || is_open(then) || is_open(now),
        2 => true,
        _ => then == now,
    };
    stored.len() == fresh.len() && stored.iter().zip(&fresh).enumerate().all(agree)
}

#[cfg(test)]
mod tests {
    use super::rows_agree;

    #[test]
    fn revisions_may_differ_only_in_nodes_and_in_what_is_open() {
        let row =
            |seat, tricks, nodes| format!(r#",ponte,{seat},"a:b=1,c=2",{tricks},{nodes},"x,y""#);
        assert!(rows_agree(&row(0, "3", 10), &row(0, "3", 20)));
        assert!(rows_agree(&row(0, "", 10), &row(0, "3", 20)));
        assert!(!rows_agree(&row(0, "2", 10), &row(0, "3", 10)));
        assert!(!rows_agree(&row(1, "3", 10), &row(0, "3", 10)));
        assert!(rows_agree("7,4,winnable,5,", "7,4,unknown,9,"));
    }
}
