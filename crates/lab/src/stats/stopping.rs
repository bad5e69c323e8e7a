//! When a run may stop by itself.
//!
//! A run looks at its results only at 60 fixed deal counts, and each look may err with a sixtieth
//! of the 5% allowed. So the chance that any look errs is at most 5%, whichever one ends the run.

use serde::{Deserialize, Serialize};

use super::{ALPHA, Paired, Sample};

const FIRST_LOOKS: [u64; 6] = [100, 150, 200, 300, 500, 700];
const DECADES: u32 = 10;
const ALPHA_PER_LOOK: f64 = ALPHA / (FIRST_LOOKS.len() as u32 * DECADES) as f64;

/// The first look after `deals` deals from the start of the range: 100, 150, 200, 300, 500, 700,
/// 1000, 1500 and so on, up to 700 billion.
pub fn next_look(deals: u64) -> Option<u64> {
    (0..DECADES)
        .flat_map(|decade| FIRST_LOOKS.map(|look| look * 10_u64.pow(decade)))
        .find(|&look| look > deals)
}

/// A reason to end a run before its last deal.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum StopRule {
    /// Every entrant's interval reaches at most this far to each side of its middle.
    Precision(f64),
    /// Every compared pair is told apart.
    Settled,
}

/// The results that the stopping rule judges at a look.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    pub samples: Vec<Sample>,
    /// The compared pairs, in the ranking's measure. Leave out those that must tie, such as one
    /// strategy on two arenas: they would never settle.
    pub pairs: Vec<Paired>,
}

impl StopRule {
    /// Refuses a margin that no interval could meet, or that a rate's always does.
    #[doc(hidden)]
    pub fn check(self, is_for_rate: bool) -> Result<(), String> {
        match self {
            StopRule::Precision(margin) if is_for_rate && margin >= 1.0 => Err(format!(
                "{margin} is not a margin between 0 and 1; write it like 0.001 or 0.1%"
            )),
            StopRule::Precision(margin) if !(margin > 0.0 && margin.is_finite()) => {
                Err(format!("a margin must be above 0, not {margin}"))
            }
            _ => Ok(()),
        }
    }

    /// Why a run may stop, if it may. `score` is what the samples measure, such as `win rate`.
    #[doc(hidden)]
    pub fn reason(self, evidence: &Evidence, score: &str) -> Option<String> {
        self.is_met(evidence).then(|| match self {
            StopRule::Precision(margin) => format!("every {score} is known to within {margin}"),
            StopRule::Settled => "the ranking is settled".to_owned(),
        })
    }

    /// Whether to stop. The guarantee holds only at the deal counts of [`next_look`].
    pub(crate) fn is_met(self, evidence: &Evidence) -> bool {
        let Evidence { samples, pairs } = evidence;
        match self {
            StopRule::Precision(wanted) => {
                let is_precise = |sample: &Sample| {
                    let interval = sample.interval_at_look(ALPHA_PER_LOOK);
                    interval.is_some_and(|interval| interval.half_width() <= wanted)
                };
                !samples.is_empty() && samples.iter().all(is_precise)
            }
            StopRule::Settled => {
                let is_settled =
                    |pair: &Paired| pair.p_value() * (pairs.len() as f64) < ALPHA_PER_LOOK;
                !pairs.is_empty() && pairs.iter().all(is_settled)
            }
        }
    }
}
