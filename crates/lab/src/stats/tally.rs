//! A tournament's statistics, for games that the caller plays.

use super::{Estimate, Moments, Pair, PairedTest, compare, pairs_to_compare};
use crate::game::Metric;
use crate::runner::Error;

/// The values of one metric for strategies that play the same deals.
///
/// It gives the means of `summary.csv` and the tests of `pairs.csv`.
#[derive(Clone, Debug)]
pub struct Tally {
    metric: Metric,
    labels: Vec<String>,
    values: Vec<Moments>,
    /// Two strategies by index, and the first's values minus the second's.
    differences: Vec<(usize, usize, Moments)>,
}

impl Tally {
    /// Compares every pair of up to 12 strategies. With more, each is compared with the first.
    pub fn new(metric: Metric, labels: impl IntoIterator<Item = impl Into<String>>) -> Tally {
        let labels = Vec::from_iter(labels.into_iter().map(Into::into));
        let pairs = pairs_to_compare(labels.len(), None).into_iter();
        Tally {
            metric,
            values: vec![Moments::default(); labels.len()],
            differences: pairs.map(|(a, b)| (a, b, Moments::default())).collect(),
            labels,
        }
    }

    /// Adds one deal: a value for each strategy, in the order of the labels.
    ///
    /// # Errors
    /// If the number of values is wrong, or the metric cannot take one of them. Nothing is added.
    pub fn add(&mut self, values: &[i64]) -> Result<(), Error> {
        let (needed, given, range) = (self.labels.len(), values.len(), self.metric.range());
        if given != needed {
            let reason = format!("give one value for each of the {needed} strategies, not {given}");
            return Err(Error::refused(reason));
        }
        if let Some(value) = values.iter().find(|value| !range.contains(value)) {
            let (name, (least, most)) = (&self.metric.name, range.into_inner());
            let reason = format!("the metric {name} takes {least} to {most}, not {value}");
            return Err(Error::refused(reason));
        }
        for (totals, &value) in self.values.iter_mut().zip(values) {
            totals.add(value);
        }
        for (a, b, differences) in &mut self.differences {
            differences.add(values[*a] - values[*b]);
        }
        Ok(())
    }

    /// Each strategy's mean with its 95% interval, in the order of the labels. Empty before any deal.
    pub fn means(&self) -> Vec<Estimate> {
        let counted = self.values.iter().filter(|totals| totals.count() > 0);
        counted
            .map(|&totals| self.metric.sample(totals).into())
            .collect()
    }

    /// The paired tests, with Holm's correction for their number. Empty before any deal.
    pub fn pairs(&self) -> Vec<PairedTest> {
        let counted = self
            .differences
            .iter()
            .filter(|(.., gaps)| gaps.count() > 0);
        let pairs = counted.map(|&(a, b, differences)| Pair {
            a,
            b,
            metric: self.metric.name.clone(),
            paired: (self.metric).paired(differences, [self.values[a], self.values[b]]),
        });
        PairedTest::all(&compare(pairs), &self.labels)
    }
}
