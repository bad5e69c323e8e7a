//! How the candidates of a tuning are scored and ranked.

use super::settings::TuningSettings;
use crate::experiment::tournament::{self, Tally};
use crate::game::Metric;
use crate::stats::{self, Pair, PairedTest};

/// A generation's entrants are the start, the centre of the search, and then the candidates.
pub(super) const START: usize = 0;
pub(super) const CENTRE: usize = 1;
pub(super) const CANDIDATES: usize = 2;
pub(super) const LABELS: [&str; 2] = ["start", "tuned"];

/// One entrant's totals in one generation, in the order of [`Scoring::metrics`]. `None` if the
/// strategy refused the parameters, or failed a game while the objective was minimised.
pub(super) type Score = Option<Vec<i64>>;

/// How candidates are judged.
#[derive(Clone)]
pub(super) struct Scoring {
    /// The game, its options and all its metrics.
    pub(super) game: tournament::TournamentSettings,
    /// The indexes of the metrics that a [`Score`] holds. All but the objective break ties.
    pub(super) metrics: Vec<usize>,
    /// The objective's place among them.
    pub(super) objective: usize,
    pub(super) minimise: bool,
    deals: u64,
}

impl Scoring {
    pub(super) fn new(
        settings: &TuningSettings,
        game: tournament::TournamentSettings,
    ) -> Result<Scoring, String> {
        let objective = game
            .find_metric(&settings.objective)
            .map_err(|error| error.to_string())?;
        let is_kept = |&index: &usize| {
            let metric = &game.metrics[index];
            index == objective || !(metric.is_cost || metric.is_minor || metric.is_from_strategy)
        };
        let metrics: Vec<usize> = (0..game.metrics.len()).filter(is_kept).collect();
        Ok(Scoring {
            objective: metrics.partition_point(|&index| index < objective),
            metrics,
            game,
            minimise: settings.minimise,
            deals: settings.deals,
        })
    }

    pub(super) fn objective(&self) -> &Metric {
        &self.game.metrics[self.metrics[self.objective]]
    }

    pub(super) fn each_metric(&self) -> impl Iterator<Item = (usize, &Metric)> {
        self.metrics
            .iter()
            .map(|&index| (index, &self.game.metrics[index]))
    }

    pub(super) fn score(&self, tally: &Tally, entrant: usize) -> Score {
        let totals = |index: usize| tally.entrants[entrant].metrics[index].moments;
        let has_played = totals(self.metrics[self.objective]).count() > 0;
        // A game that ends in a crash is short, and would look good when less is better.
        let is_disqualified = self.minimise && tally.entrants[entrant].failures > 0;
        (has_played && !is_disqualified).then(|| {
            self.metrics
                .iter()
                .map(|&index| totals(index).sum() as i64)
                .collect()
        })
    }

    /// A sort key that is higher for a better score: the objective, and then the tie-breakers.
    pub(super) fn merit(&self, score: &Score) -> Option<Vec<i64>> {
        let totals = score.as_ref()?.iter().zip(self.each_metric()).enumerate();
        let signed = totals.map(|(place, (&total, (_, metric)))| {
            let is_objective = place == self.objective;
            let wants_less = if is_objective {
                self.minimise
            } else {
                metric.is_lower_better
            };
            if wants_less {
                total.saturating_neg()
            } else {
                total
            }
        });
        let mut merit: Vec<i64> = signed.collect();
        merit.get_mut(..=self.objective)?.rotate_right(1);
        Some(merit)
    }

    /// The mean of the objective per game.
    pub(super) fn per_game(&self, score: &Score) -> Option<f64> {
        let total = *score.as_ref()?.get(self.objective)?;
        Some(total as f64 / (self.deals * self.objective().games) as f64)
    }

    /// The tuned strategy minus the start, in each metric.
    pub(super) fn gains(&self, test: &Tally) -> Vec<PairedTest> {
        let rows = stats::compare(self.each_metric().map(|(index, metric)| Pair {
            a: CENTRE,
            b: START,
            metric: metric.name.clone(),
            paired: metric.paired(
                test.differences[0][index],
                [CENTRE, START].map(|at| test.entrants[at].metrics[index].moments),
            ),
        }));
        PairedTest::all(&rows, &LABELS.map(String::from))
    }

    /// Whether the objective ever told two candidates of a generation apart.
    pub(super) fn has_signal(&self, generations: &[Vec<Score>]) -> bool {
        generations.iter().any(|scores| {
            let mut played = scores
                .iter()
                .skip(CANDIDATES)
                .filter_map(|score| self.per_game(score));
            played
                .next()
                .is_some_and(|first| played.any(|other| other != first))
        })
    }
}
