//! The results of a tuning: as figures, as text, and in a report.

use std::sync::Arc;

use cardlab_core::words::{grouped, printable, wrap};

use super::history::{CENTRE, History, LABELS, START, Scoring};
use super::session::State;
use super::settings::Settings;
use super::tuner::Tuner;
use crate::experiment::figures::{FailedGame, PairedTest, Standing};
use crate::experiment::results::{Results, RowLayout, Summary};
use crate::experiment::tournament::{AnyGame, Entrant, Tally};
use crate::runner::{shell_command, shell_word};
use crate::stats::{Estimate, PairRow};
use crate::table::fitted;

pub(super) struct TuningSummary {
    pub(super) settings: Settings,
    pub(super) scoring: Scoring,
    pub(super) history: History,
    /// The start and the tuned strategy on fresh deals, once the run is complete.
    pub(super) test: Option<Tally>,
    pub(super) files: Vec<(&'static str, Vec<u8>)>,
    /// `None` if this program does not have the strategy.
    pub(super) found: Option<Found>,
}

/// Where the search stands.
pub(super) struct Found {
    /// Each parameter, its start and its tuned value.
    values: Vec<Vec<String>>,
    /// The start and the tuned strategy.
    entrants: [Entrant; 2],
    conditions: Vec<String>,
    pub(super) runs_programs: bool,
    game: Arc<dyn AnyGame>,
}

impl Found {
    pub(super) fn of(tuner: &Tuner, state: &State<'_>) -> Found {
        let values = tuner.axes.iter().zip(state.values());
        let candidates = [tuner.start.clone(), state.tuned()];
        let is_cost = tuner.scoring.objective().is_cost;
        let mut conditions = tuner.round(&candidates).figure_conditions(is_cost);
        let against = &tuner.settings.against;
        conditions.extend(
            against
                .first()
                .map(|_| printable(&format!("against {}", against.join(" and ")))),
        );
        Found {
            values: values
                .map(|(axis, tuned)| {
                    vec![axis.path.clone(), axis.start.to_string(), tuned.to_string()]
                })
                .collect(),
            entrants: [START, CENTRE].map(|at| candidates[at].entrant(LABELS[at])),
            conditions,
            runs_programs: !tuner.programs().is_empty(),
            game: tuner.game.clone(),
        }
    }
}

const VALUE_HEADINGS: [&str; 3] = ["Parameter", "Start", "Tuned"];

impl TuningSummary {
    fn conditions(&self) -> &[String] {
        self.found.as_ref().map_or(&[], |found| &found.conditions)
    }

    fn mean(&self, test: &Tally, entrant: usize, metric: usize) -> Estimate {
        let totals = test.entrants[entrant].metrics[metric].moments;
        self.scoring.game.metrics[metric].sample(totals).into()
    }

    /// The headings, and the rows `start`, `tuned` and `gain`.
    fn test_table(&self, test: &Tally) -> Vec<Vec<String>> {
        let mut rows = ["", "start", "tuned", "gain"].map(|label| vec![label.to_owned()]);
        for ((index, metric), gain) in self.scoring.each_metric().zip(self.scoring.gains(test)) {
            let [start, tuned] = [START, CENTRE].map(|entrant| self.mean(test, entrant, index));
            let (factor, unit) = if metric.is_rate {
                (100.0, "%")
            } else {
                (1.0, "")
            };
            let mut cells =
                Estimate::texts(&[start, tuned, gain.comparison.paired.into()], factor, unit);
            cells[2] = cells[2].replace('%', " points");
            let column = std::iter::once(metric.title.clone()).chain(cells);
            rows.iter_mut()
                .zip(column)
                .for_each(|(row, cell)| row.push(cell));
        }
        rows.into()
    }

    /// Whether the tuned parameters did better in the test, and whether that is told apart.
    fn outcome(&self, test: &Tally) -> (bool, bool) {
        let gain: &PairRow = &self.scoring.gains(test)[self.scoring.objective];
        let difference = gain.comparison.paired.difference();
        let is_better = match self.scoring.minimise {
            true => difference < 0.0,
            false => difference > 0.0,
        };
        (is_better, gain.is_told_apart())
    }

    /// What to do with the tuned parameters, if they did better.
    fn advice(&self) -> Option<&'static str> {
        let (is_better, is_told_apart) = self.outcome(self.test.as_ref()?);
        let verb = if is_told_apart { "Use" } else { "Try" };
        (is_better && self.scoring.has_signal(&self.history)).then_some(verb)
    }

    fn verdict(&self, test: &Tally) -> String {
        let (is_better, is_told_apart) = self.outcome(test);
        if !self.scoring.has_signal(&self.history) {
            return format!(
                "The search had no signal: in every generation, all candidates had the same total \
                 of {}. Give them more deals to differ on, with --deals.",
                self.scoring.objective().name
            );
        }
        let mut sentences = vec![match (is_told_apart, is_better) {
            (true, true) => "The tuned parameters are better.",
            (true, false) => "The tuned parameters are worse. Noise probably led the search: try more --deals, or a smaller --step.",
            (false, _) => "These deals do not tell the two apart. More --deals, --generations or --test-deals might.",
        }.to_owned()];
        if let (Some(found), Some(verb)) = (&self.found, self.advice())
            && self.scoring.objective().is_cost
        {
            let [start, tuned] = found.entrants.each_ref().map(|entrant| &entrant.options);
            let changed = tuned
                .0
                .iter()
                .filter(|&(name, value)| start.text(name) != Some(value));
            sentences.extend(changed.map(|(name, value)| {
                printable(&format!(
                    "{verb} the tuned parameters with --{name} {}",
                    shell_word(value)
                ))
            }));
        }
        sentences.join(" ")
    }
}

impl Summary for TuningSummary {
    fn files(&self) -> Vec<(&'static str, Vec<u8>)> {
        self.files.clone()
    }

    fn standings(&self) -> Vec<Standing> {
        let standing = |test: &Tally, entrant: usize| {
            let mut standing = Standing::new(LABELS[entrant]);
            let means = self
                .scoring
                .each_metric()
                .map(|(at, of)| (of.name.clone(), self.mean(test, entrant, at)));
            standing.metrics = means.collect();
            standing.failures = test.entrants[entrant].failures;
            if let Some(found) = &self.found {
                standing.move_limits = found.game.extension().move_limits(&test.entrants[entrant]);
                let value = |row: &Vec<String>| (row[0].clone(), row[1 + entrant].clone());
                standing.parameters = found.values.iter().map(value).collect();
                standing
                    .strategy
                    .clone_from(&found.entrants[entrant].strategy);
                standing
                    .options
                    .clone_from(&found.entrants[entrant].options.0);
            }
            standing
        };
        (self.test.iter())
            .flat_map(|test| [START, CENTRE].map(|at| standing(test, at)))
            .collect()
    }

    fn pairs(&self) -> Vec<PairedTest> {
        let gains = self.test.as_ref().map(|test| self.scoring.gains(test));
        PairedTest::all(&gains.unwrap_or_default(), &LABELS.map(String::from))
    }

    fn first_failure(&self, _: &Results) -> Option<FailedGame> {
        let first = self.history.first_failure.as_ref()?;
        let deal = ["--seed".to_owned(), first.seed.to_string()];
        Some(FailedGame {
            deal: format!("seed {}", first.seed),
            entrant: Some(first.strategy.clone()),
            reason: first.reason.clone(),
            replay: first
                .replay
                .as_ref()
                .map(|words| shell_command(&[words, &deal[..]].concat())),
        })
    }

    fn text(&self, _: &Results, width: usize) -> String {
        let Some(test) = &self.test else {
            return String::new();
        };
        let values = self.found.iter().map(|found| {
            let headings = [VALUE_HEADINGS.map(String::from).to_vec()];
            fitted(&[&headings, &found.values[..]].concat(), 1, width)
        });
        let (deals, seeds) = (
            grouped(self.settings.test_deals),
            self.settings.test_seeds(),
        );
        let mut heading = vec![format!("On {deals} fresh deals (seeds {seeds})")];
        heading.extend_from_slice(self.conditions());
        let prose = |text: &str| wrap(text, width).join("\n") + "\n";
        let heading = prose(&(heading.join(", ") + ", with 95% intervals:"));
        let rest = [
            heading + &fitted(&self.test_table(test), 1, width),
            prose(&self.verdict(test)),
        ];
        values.chain(rest).collect::<Vec<_>>().join("\n")
    }

    fn hint(&self, folder: &std::path::Path) -> Option<String> {
        let verb = self.advice()?.to_lowercase();
        (!self.scoring.objective().is_cost)
            .then(|| format!("{verb} them with {}", super::files::parameters_flag(folder)))
    }

    fn row_layout(&self) -> Option<RowLayout<'_>> {
        None
    }

    #[cfg(feature = "report")]
    fn report(
        &self,
        page: &mut crate::report::Page,
        _: &Results,
        _: &[&Results],
    ) -> Result<(), crate::runner::Error> {
        use cardlab_core::words::counted;

        use crate::experiment::tournament::{difference_scale_of, scale_of};
        use crate::report::parts;
        use crate::report::plot::{Scale, Unit};

        let (settings, objective) = (&self.settings, self.scoring.objective());
        let name = settings.strategy.split(':').next().unwrap_or_default();
        let conditions = match &self.found {
            Some(found) => found.conditions.clone(),
            None => (["rules", "sight"].into_iter())
                .filter_map(|option| match self.scoring.game.values(option) {
                    [] => None,
                    values => Some(format!("{option} {}", values.join(","))),
                })
                .collect(),
        };
        page.set_conditions(settings.test_deals, &conditions);
        if let Some(test) = &self.test {
            page.heading("Result");
            page.paragraph(&format!(
                "The start and the tuned strategy played {} that the search never saw (seeds {}). {}",
                counted(settings.test_deals, "deal"),
                settings.test_seeds(),
                self.verdict(test)
            ));
            let table = self.test_table(test);
            let headings: Vec<&str> = table[0].iter().map(String::as_str).collect();
            let summary = format!("The paired gain, with 95% intervals: {}", page.subtitle());
            page.open_table(&summary, &headings, 1, &table[1..]);

            let index = self.scoring.metrics[self.scoring.objective];
            let rows =
                [START, CENTRE].map(|at| (LABELS[at].to_owned(), self.mean(test, at, index)));
            let title = format!("Tuning {name}: before and after, on fresh deals");
            parts::intervals(page, ("result", &title), scale_of(objective), None, rows);
            let gain = &self.scoring.gains(test)[self.scoring.objective];
            let title = format!("Tuning {name}: the paired gain, on fresh deals");
            let mut scale = difference_scale_of(objective);
            if objective.is_rate {
                scale.title = format!("{}, in percentage points", objective.title);
            }
            parts::differences(
                page,
                ("gain", &title),
                scale,
                vec![gain],
                &LABELS.map(String::from),
            );
        }
        if let Some(found) = &self.found {
            page.heading("Tuned values");
            page.open_table("Each parameter", &VALUE_HEADINGS, 1, &found.values);
        }
        page.heading("Learning curve");
        let points = (1..)
            .zip(&self.history.generations)
            .flat_map(|(generation, scores)| {
                let named = ["start", "centre of the search"].into_iter().zip(scores);
                named.filter_map(move |(name, score)| {
                    let (value, interval) = (self.scoring.per_game(score)?, None);
                    Some((
                        name.to_owned(),
                        f64::from(generation),
                        Estimate { value, interval },
                    ))
                })
            });
        let scales = (Scale::new("Generation", Unit::Count), scale_of(objective));
        let title = format!("Tuning {name}: the search, on training deals");
        let deals = counted(settings.deals, "new deal") + " per generation";
        page.with_deals(&deals, |page| {
            parts::curves(page, ("curve", &title), scales, points)
        });
        Ok(())
    }
}
