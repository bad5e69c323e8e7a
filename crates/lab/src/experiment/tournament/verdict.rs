//! Says in words which places of a ranking the deals do not settle.

use cardlab_core::words::{counted, roughly};

use crate::stats::PairRow;

const MAX_OPEN_PAIRS_LISTED: usize = 8;

/// The entrants of a tournament, by the indexes that paired tests use.
pub(super) struct Ranking<'a> {
    /// Each entrant's place, from 0.
    pub(super) place_of: &'a [usize],
    pub(super) labels: &'a [String],
    /// Whether two entrants share their games, so that their scores cannot differ.
    pub(super) must_tie: &'a dyn Fn(usize, usize) -> bool,
}

impl Ranking<'_> {
    /// Sentences on the neighbours that these tests of one metric do not tell apart.
    pub(super) fn verdict(&self, rows: Vec<&PairRow>) -> Vec<String> {
        let (place_of, mut order) = (self.place_of, vec![0; self.place_of.len()]);
        for (entrant, &place) in place_of.iter().enumerate() {
            order[place] = entrant;
        }
        let mut tests: Vec<Test> = (rows.into_iter())
            .map(|row| {
                let (a, b) = (place_of[row.pair.a], place_of[row.pair.b]);
                let (upper, lower) = (a.min(b), a.max(b));
                Test { upper, lower, row }
            })
            .collect();
        tests.sort_by_key(|test| (test.upper, test.lower));
        let Some(first) = tests.first().map(|test| &test.row.pair) else {
            return Vec::new();
        };
        let name = |place: usize| format!("{} (#{})", self.labels[order[place]], place + 1);
        let deals = counted(first.paired.deals(), "deal");

        let are_neighbours = |test: &Test| test.upper + 1 == test.lower;
        let has_all_neighbours =
            tests.iter().filter(|test| are_neighbours(test)).count() + 1 == order.len();
        let mut sentences = Vec::new();
        if has_all_neighbours {
            tests.retain(are_neighbours);
        } else if tests.iter().all(|test| test.row.pair.b == first.b) {
            let baseline = name(place_of[first.b]);
            sentences.push(format!("Each entrant is compared with {baseline} only."));
        }
        let compared = tests.len();
        tests.retain(|test| !(self.must_tie)(order[test.upper], order[test.lower]));
        let (has_ties, has_others) = (tests.len() < compared, !tests.is_empty());
        if has_ties {
            sentences.push("Entrants that make the same moves differ only in cost.".to_owned());
        }
        tests.retain(|test| !test.row.is_told_apart());
        if has_others && tests.is_empty() {
            let all = if has_ties { "All other" } else { "All" };
            let which = if has_all_neighbours {
                "neighbours"
            } else {
                "compared pairs"
            };
            sentences.push(format!(
                "{all} {which} are told apart on {deals} (95% confidence)."
            ));
        }

        let ties_with_next = |x: &Test, y: &Test| {
            let shares_one = x.lower == y.upper || x.upper == y.upper || x.lower == y.lower;
            x.is_identical() && y.is_identical() && shares_one
        };
        let open_pairs: Vec<&[Test]> = tests.chunk_by(ties_with_next).collect();
        let listed = open_pairs.iter().take(MAX_OPEN_PAIRS_LISTED);
        sentences.extend(listed.map(|chain| describe(chain, &name, &deals)));
        if open_pairs.len() > MAX_OPEN_PAIRS_LISTED {
            let more = open_pairs.len() - MAX_OPEN_PAIRS_LISTED;
            sentences.push(format!("And {more} more like these: see pairs.csv."));
        }
        sentences
    }
}

/// A compared pair by its places in the ranking, from 0.
struct Test<'a> {
    upper: usize,
    lower: usize,
    row: &'a PairRow,
}

impl Test<'_> {
    fn is_identical(&self) -> bool {
        self.row.pair.paired.is_identical()
    }
}

/// One pair that is not told apart, or a chain of pairs with identical results.
fn describe(chain: &[Test], name: &dyn Fn(usize) -> String, deals: &str) -> String {
    let first = &chain[0];
    let who = match chain.len() {
        1 => format!("{} and {}", name(first.upper), name(first.lower)),
        others => format!("{} and {others} others", name(first.upper)),
    };
    let why = match first.row.deals_needed {
        Some(needed) => format!(
            "if the gap is real, that would take about {} deals",
            roughly(needed)
        ),
        None if first.is_identical() => "they had the same result on each".to_owned(),
        None => "they are exactly level".to_owned(),
    };
    format!("{who} cannot be told apart on {deals}: {why}.")
}

#[cfg(test)]
mod tests;
