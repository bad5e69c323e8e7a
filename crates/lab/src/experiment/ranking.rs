//! The printed ranking: a table, and in words the places that the deals do not settle.

use cardlab_core::words::{counted, decimals_for, printable, roughly, wrap};

use crate::stats::{Interval, PairRow, Sample};
use crate::table::fitted;

const INDENT: &str = "  ";
const MAX_OPEN_PAIRS_LISTED: usize = 8;

/// The entrants of a tournament of any game, in the order that `pairs` indexes them.
pub(crate) struct Ranking<'a> {
    /// Over the scores, such as `Win rate`.
    pub(crate) heading: &'a str,
    /// The scores' metric in `pairs`. Rows of other metrics are passed over.
    pub(crate) metric: &'a str,
    /// Over the further columns. Short ones leave more room for names.
    pub(crate) extra_headings: &'a [&'a str],
    pub(crate) rows: Vec<RankingRow>,
    pub(crate) pairs: &'a [PairRow],
    /// Whether two entrants share their games, so that their scores cannot differ.
    pub(crate) must_tie: &'a dyn Fn(usize, usize) -> bool,
}

/// One entrant's row.
pub(crate) struct RankingRow {
    pub(crate) label: String,
    pub(crate) score: Option<Sample>,
    /// One value for each extra heading. A column with no values is left out.
    pub(crate) extras: Vec<Option<String>>,
}

impl Ranking<'_> {
    /// The table and the verdict, in lines of `width` columns. `order` has the best entrant first.
    pub(crate) fn to_text(&self, order: &[usize], width: usize) -> String {
        let mut text = self.table(order, width);
        let verdict = self.verdict(order);
        if !verdict.is_empty() {
            text.push('\n');
        }
        for sentence in verdict {
            let lines = wrap(&sentence, width.saturating_sub(INDENT.len()).max(20));
            text += &(lines.join(&format!("\n{INDENT}")) + "\n");
        }
        text
    }

    fn table(&self, order: &[usize], width: usize) -> String {
        let ranked: Vec<&RankingRow> = order.iter().map(|&at| &self.rows[at]).collect();
        let mut rows = vec![vec!["#".to_owned(), "Entrant".to_owned()]];
        for (place, row) in (1_usize..).zip(&ranked) {
            rows.push(vec![place.to_string(), printable(&row.label)]);
        }
        for column in self.columns(&ranked) {
            (rows.iter_mut().zip(column)).for_each(|(row, cell)| row.push(cell));
        }
        fitted(&rows, 2, width)
    }

    /// The columns right of the names, each with its heading first.
    fn columns(&self, ranked: &[&RankingRow]) -> Vec<Vec<String>> {
        let (scale, unit) = match ranked.first().and_then(|row| row.score) {
            Some(Sample::Rate(_)) => (100.0, "%"),
            _ => (1.0, ""),
        };
        let intervals = ranked.iter().filter_map(|row| row.score?.interval());
        let decimals = decimals_for(intervals.map(|range| 2.0 * scale * range.half_width()));
        let number = |value: f64| format!("{:.decimals$}", value * scale);
        let is_negative = |row: &&RankingRow| row.score.is_some_and(|score| score.value() < 0.0);
        let dash = if ranked.iter().any(is_negative) {
            " to "
        } else {
            "-"
        };
        let range = |range: Interval| format!("{}{dash}{}", number(range.low), number(range.high));
        let column = |heading: &str, cell: &dyn Fn(&RankingRow) -> Option<String>| {
            let cells: Vec<Option<String>> = ranked.iter().map(|row| cell(row)).collect();
            cells.iter().any(Option::is_some).then(|| {
                let cells = cells.into_iter().map(|cell| cell.unwrap_or("-".into()));
                std::iter::once(heading.to_owned()).chain(cells).collect()
            })
        };
        let scores = [
            column(self.heading, &|row| Some(number(row.score?.value()) + unit)),
            column("95% interval", &|row| row.score?.interval().map(range)),
        ];
        let extras = (self.extra_headings.iter().enumerate())
            .map(|(at, heading)| column(heading, &|row| row.extras.get(at)?.clone()));
        scores.into_iter().chain(extras).flatten().collect()
    }

    fn verdict(&self, order: &[usize]) -> Vec<String> {
        let mut place_of = vec![0; order.len()];
        for (place, &entrant) in order.iter().enumerate() {
            place_of[entrant] = place;
        }
        let mut tests: Vec<Test> = (self.pairs.iter())
            .filter(|row| row.comparison.metric == self.metric)
            .map(|row| {
                let (a, b) = (place_of[row.comparison.a], place_of[row.comparison.b]);
                let (upper, lower) = (a.min(b), a.max(b));
                Test { upper, lower, row }
            })
            .collect();
        tests.sort_by_key(|test| (test.upper, test.lower));
        let Some(first) = tests
            .first()
            .map(|test| test.row)
            .map(|row| &row.comparison)
        else {
            return Vec::new();
        };
        let name = |place: usize| {
            let label = printable(&self.rows[order[place]].label);
            format!("{label} (#{})", place + 1)
        };
        let deals = counted(first.paired.deals(), "deal");

        let are_neighbours = |test: &Test| test.upper + 1 == test.lower;
        let has_all_neighbours =
            tests.iter().filter(|test| are_neighbours(test)).count() + 1 == order.len();
        let mut sentences = Vec::new();
        if has_all_neighbours {
            tests.retain(are_neighbours);
        } else if tests.iter().all(|test| test.row.comparison.b == first.b) {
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
        self.row.comparison.paired.is_identical()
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
