//! The results of a training: as figures, as text, and in a report.

use std::path::Path;
use std::sync::Arc;

use cardlab_core::words::wrap;
use cardlab_lab::experiment::command::flag;
use cardlab_lab::experiment::results::{Location, Results, RowLayout, Summary};
use cardlab_lab::experiment::stepwise::test_seeds;
use cardlab_lab::experiment::tournament::Tally;
use cardlab_lab::experiment::{FailedGame, PairedTest, Standing, kind};
use cardlab_lab::runner::{Deals, Ending, Outcome, Snapshot, Totals, shell_command};
use cardlab_lab::stats::ALPHA;
use serde::{Deserialize, Serialize};

use super::curve::Curve;
use super::settings::{Training, WEIGHTS, metric};

pub(super) const FILES: [&str; 4] = ["curve.csv", WEIGHTS, "summary.csv", "pairs.csv"];

/// What the checkpoint holds.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct History {
    pub(super) curve: Curve,
    /// The learner's state, from the first save until the run is complete.
    pub(super) snapshot: Option<Snapshot>,
    pub(super) test: Option<Totals<Tally>>,
    /// Of the weights that played the test. Older folders lack it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) weights_crc32: Option<u32>,
}

pub(super) struct TrainingSummary {
    training: Training,
    #[cfg(feature = "report")]
    curve: Curve,
    /// The final test, once it is played.
    pub(super) test: Option<Results>,
    /// In the order of [`FILES`].
    pub(super) files: Vec<(&'static str, Vec<u8>)>,
}

impl TrainingSummary {
    pub(super) fn new(training: &Training, history: &History, weights: Option<Vec<u8>>) -> Self {
        let test = history.test.clone().map(|totals| {
            let deals = Deals::from(test_seeds(training.settings.test_deals));
            let ending = Ending::AllPlayed;
            let origin = (Location::Memory(None), String::new());
            let study = Arc::new(training.test(None));
            let outcome = Outcome {
                totals,
                ending,
                rows: None,
            };
            kind::results(study, Ok(deals), 0, outcome, origin)
        });
        let mut files = vec![(FILES[0], history.curve.to_csv())];
        files.extend(weights.map(|bytes| (WEIGHTS, bytes)));
        let of_test = test.iter().flat_map(|test| test.summary.files());
        files.extend(of_test.filter(|(name, _)| FILES.contains(name)));
        TrainingSummary {
            training: training.clone(),
            #[cfg(feature = "report")]
            curve: history.curve.clone(),
            test,
            files,
        }
    }

    fn verdict(&self) -> &'static str {
        let objective = metric(self.training.objective);
        let gain = self.pairs().into_iter().find(|of| of.metric == objective);
        let gain = gain.filter(|gain| gain.p_adjusted < ALPHA);
        match gain.map(|gain| gain.difference.value > 0.0) {
            Some(true) => "The trained weights are better.",
            Some(false) => "The trained weights are worse. Try more --games, or a lower --rate.",
            None => "These deals do not tell the two apart. Try more --games or --test-deals.",
        }
    }
}

impl Summary for TrainingSummary {
    fn files(&self) -> Vec<(&'static str, Vec<u8>)> {
        self.files.clone()
    }

    fn standings(&self) -> Vec<Standing> {
        self.test.iter().flat_map(Results::standings).collect()
    }

    fn pairs(&self) -> Vec<PairedTest> {
        self.test.iter().flat_map(Results::pairs).collect()
    }

    fn first_failure(&self, _: &Results) -> Option<FailedGame> {
        self.test.as_ref()?.first_failure()
    }

    fn text(&self, _: &Results, width: usize) -> String {
        self.test.as_ref().map_or_else(String::new, |test| {
            let verdict = wrap(self.verdict(), width).join("\n");
            format!(
                "The test on fresh deals:\n{}\n{verdict}\n",
                test.to_text(width)
            )
        })
    }

    fn hint(&self, folder: &Path) -> Option<String> {
        let player = if self.training.settings.imitates {
            "reflex"
        } else {
            "learned"
        };
        let mut weights = folder.join(WEIGHTS).display().to_string();
        if weights.contains([',', '|', '(']) {
            weights = format!("({weights})");
        }
        let setup = self.training.setups[0];
        let words = [
            vec!["run".to_owned()],
            flag("rules", setup.rules),
            flag("sight", setup.sight),
            flag("strategy", format!("{player}:weights={weights}")),
        ];
        Some(format!(
            "play them with: {}",
            shell_command(&words.concat())
        ))
    }

    fn row_layout(&self) -> Option<RowLayout<'_>> {
        None
    }

    #[cfg(feature = "report")]
    fn report(
        &self,
        page: &mut cardlab_lab::report::Page,
        results: &Results,
        _: &[&Results],
    ) -> Result<(), cardlab_lab::runner::Error> {
        use cardlab_lab::report::parts;
        use cardlab_lab::report::plot::{Scale, Unit};
        use cardlab_lab::stats::Estimate;

        let (objective, test) = (self.training.objective, self.training.test(None));
        page.set_conditions(results.deals(), &test.figure_conditions(false));
        page.heading("Learning curve");
        let points = self.curve.0.iter().map(|point| {
            let (value, interval) = (point.mean(objective), None);
            (
                "training games".to_owned(),
                point.end as f64,
                Estimate { value, interval },
            )
        });
        let scale = cardlab_lab::experiment::tournament::scale_of(test.settings.rank_metric());
        let scales = (Scale::new("Games played", Unit::Count), scale);
        let caption = (
            "curve",
            "Learning curve: each point covers the games since the last",
        );
        parts::curves(page, caption, scales, points);
        let Some(test) = &self.test else {
            return Ok(());
        };
        page.heading("The test on fresh deals");
        page.paragraph(self.verdict());
        test.summary.report(page, test, &[])
    }
}
