//! The printed result of a tuning run.

use super::plot::{Estimate, Unit};
use super::table::columns;
use crate::stats::{PairRow, Rate};
use crate::studies::tuning::{Conclusion, Objective, Tuning, files};
use crate::words::{grouped, wrap};

pub(crate) fn to_text(tuning: &Tuning, conclusion: &Conclusion, width: usize) -> String {
    let settings = &tuning.settings;
    let mut values = vec![["Parameter", "Start", "Tuned"].map(str::to_owned)];
    for (axis, tuned) in tuning.axes.iter().zip(&conclusion.values) {
        values.push([axis.path.clone(), axis.start.to_string(), tuned.to_string()]);
    }

    let gains = files::gains(&conclusion.test[1]);
    let gain = |row: &PairRow| Estimate {
        value: row.comparison.paired.difference(),
        interval: row.comparison.paired.interval(),
    };
    let [start, tuned] = conclusion.test.map(|results| {
        let rate = Rate::new(results.wins, results.foundation.count());
        let cards = results.foundation;
        [
            (rate.value(), Some(rate.interval())),
            (cards.mean(), cards.interval()),
        ]
        .map(|(value, interval)| Estimate { value, interval })
    });
    let rates = Unit::Percent.estimates(&[start[0], tuned[0], gain(&gains[0])]);
    let cards = Unit::Plain.estimates(&[start[1], tuned[1], gain(&gains[1])]);
    let mut results = vec![["", "Win rate", "Foundation cards"].map(str::to_owned)];
    for ((label, rate), cards) in ["start", "tuned", "gain"].iter().zip(rates).zip(cards) {
        results.push([(*label).to_owned(), rate, cards]);
    }

    let heading = format!(
        "{}, sight {}, on {} fresh deals (seeds {}), with 95% intervals:",
        settings.rules,
        settings.sight,
        grouped(settings.test_deals),
        settings.test_seeds()
    );
    let judged = match settings.objective {
        Objective::Win => &gains[0],
        Objective::Foundation => &gains[1],
    };
    let prose = |text: &str| wrap(text, width).join("\n") + "\n";
    let parts = [
        columns(&values, 1),
        prose(&heading) + &columns(&results, 1),
        prose(verdict(judged)),
    ];
    parts.join("\n")
}

fn verdict(gain: &PairRow) -> &'static str {
    match (
        gain.is_told_apart(),
        gain.comparison.paired.difference() > 0.0,
    ) {
        (true, true) => "The tuned parameters are better.",
        (true, false) => {
            "The tuned parameters are worse. Noise probably led the search: try more --deals, or a \
             smaller --step."
        }
        (false, _) => {
            "These deals do not tell the two apart. Try more --deals, --generations or --test-deals."
        }
    }
}
