//! The search on the shared driver, and the files of its folder.

use std::path::Path;
use std::sync::Arc;

use cardlab_core::catalog::Attachments;
use cardlab_klondike::discovery::games::{self, Worth};
use cardlab_klondike::discovery::{Climb, Goal};
use cardlab_klondike::priorities::list::{Line, text_of};
use cardlab_lab::Registry;
use cardlab_lab::experiment::command::flag;
use cardlab_lab::experiment::kind::Kind;
use cardlab_lab::experiment::stepwise::{self, Search, Session, Steps, test_seeds};
use cardlab_lab::experiment::tournament::{AnyGame, Tally};
use cardlab_lab::findings::{Cell, File, Findings, Table, Unit};
use cardlab_lab::game::Metric;
use cardlab_lab::runner::{
    Error, Folder, RunDescription, SeedRange, Totals, path_argument, shell_command,
};
use cardlab_lab::stats::{Estimate, Moments, Paired};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::settings::{BEST, DiscoverySettings, START};

/// The `kind` in `run.toml`.
pub const KIND: &str = "discovery";
const CURVE: &str = "curve.csv";
const LINES: &str = "lines.csv";
const CURVE_POINTS: u64 = 50;
/// The lines are weighed on this many deals between two looks for an interruption.
const WEIGHED_AT_ONCE: u64 = 4096;

/// What the checkpoint holds.
#[derive(Serialize, Deserialize)]
struct History {
    climb: Climb,
    curve: Vec<Point>,
    /// With the worth of each line.
    test: Option<(Totals<Tally>, Vec<Worth>)>,
}

/// The search after some games, and what its best lists scored on new deals since the last point.
#[derive(Default, Serialize, Deserialize)]
struct Point {
    games: u64,
    scores: Moments,
    lines: u64,
    changes: u64,
}

struct Discovery {
    settings: DiscoverySettings,
    goal: Goal,
    game: Arc<dyn AnyGame>,
    history: History,
}

pub(crate) fn open(folder: &Folder, registry: &Registry) -> Result<Search, Error> {
    let settings: DiscoverySettings = folder.settings()?;
    let goal = (settings.goal()).map_err(|reason| folder.damaged_manifest(&reason))?;
    search(
        settings,
        goal,
        registry.game("klondike")?,
        folder.command().to_owned(),
    )
}

pub(super) fn search(
    settings: DiscoverySettings,
    goal: Goal,
    game: Arc<dyn AnyGame>,
    command: String,
) -> Result<Search, Error> {
    let seeds =
        SeedRange::new(goal.first_seed, goal.games).expect("the limits keep the seeds in range");
    // The test's entrants may be read from a folder, which may come from anyone.
    let test = settings.test(&settings.start, &game);
    let climb = Climb::new(&settings.start, goal.max_lines);
    Ok(Search {
        description: RunDescription::new(KIND, command, &settings, Attachments::stored([]), seeds)?,
        files: &[START, BEST, CURVE, LINES, "summary.csv", "pairs.csv"],
        programs: test.why_unplayable().map_or(Ok(test.programs()), Err),
        settings_to_go_on: |_| {
            format!("more [`games`], or [`from`] its {BEST} and another [`search_seed`]")
        },
        steps: Box::new(Discovery {
            history: History {
                climb,
                curve: Vec::new(),
                test: None,
            },
            settings,
            goal,
            game,
        }),
    })
}

impl Steps for Discovery {
    fn state(&self) -> serde_json::Result<Json> {
        serde_json::to_value(&self.history)
    }

    fn restore(&mut self, state: Json, folder: &Folder) -> Result<(), Error> {
        let shape = (self.settings.test(&self.settings.start, &self.game)).empty_tally();
        let fits = |History { climb, test, .. }: &History| {
            climb.is_sound(&self.goal)
                && test.iter().all(|(test, _)| test.tally.has_shape_of(&shape))
        };
        self.history = (History::deserialize(state).ok().filter(fits))
            .ok_or_else(|| folder.damaged_manifest("its settings do not fit the checkpoint"))?;
        Ok(())
    }

    fn prepare(&mut self, _: &mut Session<'_>) -> Result<(), Error> {
        Ok(())
    }

    fn status(&self) -> String {
        match (
            self.history.curve.last(),
            self.settings.test.rank_metric().is_rate,
        ) {
            (None, _) => "searching".to_owned(),
            (Some(point), true) => format!("searching: {:.1}%", 100.0 * point.scores.mean()),
            (Some(point), false) => format!("searching: {:.1}", point.scores.mean()),
        }
    }

    fn step(&mut self, session: &mut Session<'_>) -> Result<u64, Error> {
        let (History { climb, curve, .. }, goal) = (&mut self.history, &self.goal);
        let (before, mut deals) = (climb.games, Vec::new());
        session.compute(&mut || deals = climb.step(goal))?;
        let part = |games: u64| games.saturating_sub(1) * CURVE_POINTS / goal.games;
        let open = curve.pop_if(|last| part(last.games) == part(climb.games));
        let mut scores = open.unwrap_or_default().scores;
        deals
            .iter()
            .for_each(|(_, outcome)| scores.add(goal.objective.of(outcome)));
        curve.push(Point {
            games: climb.games,
            scores,
            lines: climb.best().len() as u64,
            changes: climb.changes,
        });
        Ok(climb.games - before)
    }

    fn test(&mut self, session: &mut Session<'_>) -> Result<(), Error> {
        let (best, deals) = (self.history.climb.best(), self.settings.test_deals);
        let totals = session.test(self.settings.test(&best, &self.game), deals)?;
        let (
            Goal {
                setup, objective, ..
            },
            first_seed,
        ) = (self.goal, test_seeds(deals).first());
        let mut worths = vec![Worth::default(); best.len()];
        for done in (0..deals).step_by(WEIGHED_AT_ONCE as usize) {
            session.show("playing without each line", done, deals)?;
            session.compute(&mut || {
                let played = games::play(
                    &best,
                    setup,
                    first_seed + done,
                    WEIGHED_AT_ONCE.min(deals - done),
                );
                games::weigh(&best, (setup, objective), &played, &mut worths);
            })?;
        }
        self.history.test = Some((totals, worths));
        Ok(())
    }

    fn is_tested(&self) -> bool {
        self.history.test.is_some()
    }

    fn findings(&self, out: &mut Findings) {
        const TITLE: &str = "Discovering a list";
        let (best, curve) = (self.history.climb.best(), &self.history.curve);
        let tournament = self.settings.test(&best, &self.game);
        let objective = tournament.settings.rank_metric();
        out.conditions = tournament.figure_conditions(false);
        for (name, lines) in [(START, &self.settings.start), (BEST, &best)] {
            out.files.push((name, File::Bytes(text_of(lines).into())));
        }
        let table = Table::of(curve)
            .count("games", |point| point.games)
            .count("deals", |point| point.scores.count())
            .number("mean", Unit::Plain, |point| point.scores.mean())
            .count("lines", |point| point.lines)
            .count("changes", |point| point.changes);
        out.csv(CURVE, table);
        if let Some((totals, worths)) = &self.history.test {
            show_lines(out, &best, worths, objective);
            stepwise::add_test(out, &tournament, totals);
            let verdict = match stepwise::outcome(&out.pairs, &objective.name, false) {
                (true, true) => "The list that was found is better than the start.",
                (_, true) => "The list that was found is worse than the start. Try more [`games`].",
                _ => "These deals do not tell the two apart. Try more [`games`] or [`test_deals`].",
            };
            stepwise::show_gain(
                out,
                TITLE,
                totals.deals,
                &tournament.settings.metrics,
                objective,
                verdict,
            );
        }
        let point = |point: &Point| ("the best list so far", point.games, point.scores.mean());
        let points = Vec::from_iter(curve.iter().map(point));
        out.deals = "new deals for each point".to_owned();
        stepwise::show_curve(out, TITLE, "Games played", objective, &points);
    }

    fn hint(&self, folder: &Path) -> Option<String> {
        let path = path_argument(&folder.join(BEST).display().to_string());
        // What comes before the first = would be taken for a label.
        let label = if path.contains('=') { "best=" } else { "" };
        let words = [
            vec!["run".to_owned()],
            flag("rules", self.goal.setup.rules),
            flag("sight", self.goal.setup.sight),
            flag("strategy", format!("{label}{path}")),
        ];
        Some(format!("play it with: {}", shell_command(&words.concat())))
    }
}

/// Adds `lines.csv`, and the same for a reader.
fn show_lines(out: &mut Findings, lines: &[Line], worths: &[Worth], objective: &Metric) {
    type Row<'a> = (u64, (&'a Line, &'a Worth));
    let rows: Vec<Row<'_>> = (1..).zip(lines.iter().zip(worths)).collect();
    let per_game =
        |(_, (_, worth)): &Row<'_>| worth.decisions as f64 / worth.loss.count().max(1) as f64;
    let loss = |(_, (_, worth)): &Row<'_>| {
        Estimate::from(match objective.is_rate {
            true => Paired::Wins(worth.loss.into()),
            false => Paired::Mean {
                differences: worth.loss,
                per: 1,
                tail: objective.tail,
            },
        })
    };
    let file = Table::of(&rows)
        .count("line", |&(number, _)| number)
        .text("text", |(_, (line, _))| line)
        .count("games", |(_, (_, worth))| worth.loss.count())
        .count("decisions", |(_, (_, worth))| worth.decisions)
        .number("decisions_mean", Unit::Plain, per_game)
        .estimate("loss_mean", Unit::Plain, loss);
    out.csv(LINES, file);
    let shown = Table::of(&rows)
        .text("Line", |(_, (line, _))| line)
        .number("Decisions", Unit::Plain, per_game)
        .cells("Lost without it", objective.scale().unit, |row| {
            Cell::Difference(loss(row))
        });
    out.table("The list, with each line's decisions in a game", shown);
}
