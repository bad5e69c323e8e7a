//! Pairs the entrants of different tournaments on the deals that they share.

use std::collections::{BTreeSet, HashMap};

use cardlab_core::words::counted;

use super::join::{DealRows, Selection};
use super::kind::Played;
use super::labels::distinct;
use super::results::Results;
use super::tournament::{Entrant, OptionValues, TournamentRun, TournamentSettings};
use crate::findings::{Findings, Scale, Table, Unit, deals_of_pairs, pairs_table};
use crate::game::{Metric, Role};
use crate::runner::Error;
use crate::stats::{self, Moments, PairRow, PairedTest, Tail};

/// Beyond this many, only entrants with the same label or the same options are paired.
const MAX_PAIRS_OF_TWO_RUNS: usize = 144;
const MAX_PAIRS: usize = 10_000;

/// The paired tests between several runs. Entrants are labelled `FOLDER/LABEL`, and then with the
/// options in which the runs differ.
#[derive(Clone, Debug)]
pub struct Comparison {
    labels: Vec<String>,
    rows: Vec<PairRow>,
    /// The rows that compare like with like, in the metric that ranks.
    main_rows: Vec<usize>,
    notes: Vec<String>,
    /// Each entrant with games that failed or were cut off: its label, those two counts, and its deals.
    unfinished: Vec<(String, [u64; 3])>,
}

impl Comparison {
    /// Every test. `a` is from the earlier of the two runs.
    pub fn pairs(&self) -> Vec<PairedTest> {
        PairedTest::all(&self.rows, &self.labels)
    }

    /// What may explain a difference besides the strategies: other options, failed games, or an
    /// incomplete run.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The tests with the columns of `pairs.csv`.
    pub fn to_csv(&self) -> Vec<u8> {
        pairs_table(&self.pairs()).to_csv()
    }

    #[doc(hidden)]
    pub fn column_types(&self) -> Vec<(String, &'static str)> {
        pairs_table(&[]).column_types()
    }

    /// The tests of the metric that ranks the entrants, in lines of at most `width` columns.
    pub fn to_text(&self, width: usize) -> String {
        let rows = Vec::from_iter(self.main_rows.iter().map(|&at| self.rows[at].clone()));
        let mut out = Findings::default();
        out.paragraph(deals_of_pairs(&rows, "deal") + " in common");
        out.differences(("", ""), Scale::new("", Unit::Plain), rows, &self.labels);
        if !self.unfinished.is_empty() {
            let table = Table::of(&self.unfinished)
                .text("Entrant", |(label, _)| label)
                .count("Failed", |(_, counts)| counts[0])
                .count("Cut off", |(_, counts)| counts[1])
                .count("Of deals", |(_, counts)| counts[2]);
            out.table("Unfinished games", table);
        }
        out.into_text(width)
    }
}

/// One of the tournaments.
struct Side<'a> {
    results: &'a Results,
    name: String,
    tournament: &'a TournamentRun,
    /// Where its labels start among all the labels.
    offset: usize,
}

/// Pairs each entrant with those of the other tournaments, on the deals that both finished.
///
/// # Errors
/// If the runs are not tournaments of one game, lack their per-deal CSV, or share no deal.
pub fn compare(runs: &[&Results]) -> Result<Comparison, Error> {
    let (mut sides, mut offset) = (Vec::new(), 0);
    for (number, &results) in (1..).zip(runs) {
        let Some(played) = results.summary_as::<Played<TournamentRun>>() else {
            return Err(Error::refused(format!(
                "{} is not a tournament",
                results.name()
            )));
        };
        let name = results
            .folder()
            .map_or(format!("run{number}"), |_| results.name());
        sides.push(Side {
            results,
            name: name.trim_end_matches(['/', '\\']).to_owned(),
            tournament: &played.kind,
            offset,
        });
        offset += played.kind.settings.entrants.len();
    }
    if sides.len() < 2 {
        return Err(Error::refused("name two runs or more to compare"));
    }
    let (mut comparisons, mut main_rows, mut notes) = (Vec::new(), Vec::new(), Vec::new());
    for (index, a) in sides.iter().enumerate() {
        for b in &sides[index + 1..] {
            notes.extend(unlike_conditions(a, b));
            for (comparison, is_main) in compare_two(a, b)? {
                main_rows.extend(is_main.then_some(comparisons.len()));
                comparisons.push(comparison);
            }
        }
    }
    let labels: Vec<String> = sides.iter().flat_map(|side| side.labels(&sides)).collect();
    let mut unfinished = Vec::new();
    for side in &sides {
        let standings = side.results.standings();
        notes.extend(side.notes());
        for (standing, label) in standings.iter().zip(&labels[side.offset..]) {
            let counts = [
                standing.failures,
                standing.move_limits,
                side.results.deals(),
            ];
            if counts[0] + counts[1] > 0 {
                unfinished.push((label.clone(), counts));
            }
        }
    }
    Ok(Comparison {
        unfinished,
        labels,
        rows: stats::compare(comparisons),
        main_rows,
        notes,
    })
}

impl Side<'_> {
    fn settings(&self) -> &TournamentSettings {
        &self.tournament.settings
    }

    /// Each entrant's label, with whatever differs between `all` the runs and is not in it yet.
    fn labels(&self, all: &[Side]) -> Vec<String> {
        let settings = self.settings();
        let is_unlike = |option: &&OptionValues| {
            !option.varies()
                && all
                    .iter()
                    .any(|side| side.settings().values(&option.name) != option.values)
        };
        let (fixed, swept): (Vec<&OptionValues>, Vec<_>) =
            (settings.options.iter().filter(is_unlike))
                .partition(|option| option.role == Role::Fixed);
        // As if one sweep had all the runs' values.
        let varies = |option: &&&OptionValues| {
            distinct(
                all.iter()
                    .flat_map(|side| side.settings().values(&option.name)),
            )
            .len()
                > 1
        };
        let varying = Vec::from_iter(swept.iter().filter(varies).map(|option| &*option.name));
        let fixed = fixed.iter().filter(|option| !option.values.is_empty());
        let mut shared = Vec::from_iter(
            fixed.map(|option| format!("{}={}", option.name, option.values.join(","))),
        );
        let seed = settings.strategy_seed;
        if all.iter().any(|side| side.settings().strategy_seed != seed) {
            shared.push(format!("strategy-seed={seed}"));
        }
        let label = |entrant: &Entrant| {
            let start = vec![format!("{}/{}", self.name, entrant.label)];
            let own = match self.tournament.game() {
                Some(game) => game.label(&entrant.options, &varying),
                None => entrant.options.label(&varying),
            };
            [start, own, shared.clone()].concat().join(" ")
        };
        settings.entrants.iter().map(label).collect()
    }

    /// Gives the metric a tail, which the metrics of old runs lack.
    fn with_tail(&self, metric: &Metric) -> Metric {
        let described = self
            .tournament
            .game()
            .map_or(&[][..], |game| &game.description().metrics);
        let today = described.iter().find(|other| other.name == metric.name);
        let tail = metric.tail.or(today.and_then(|other| other.tail));
        metric.clone().with_tail(tail.unwrap_or(Tail::UNKNOWN))
    }

    fn notes(&self) -> Vec<String> {
        let (name, mut notes) = (&self.name, Vec::new());
        if !self.results.is_complete() {
            notes.push(format!("{name} is incomplete"));
        }
        if let games @ 1.. = self.results.failed_games() {
            notes.push(format!("in {name}, {} failed", counted(games, "game")));
        }
        if let games @ 1.. = self.results.move_limits() {
            let games = counted(games, "game");
            notes.push(format!("in {name}, the move limit cut off {games}"));
        }
        notes
    }
}

fn unlike_conditions(a: &Side, b: &Side) -> Option<String> {
    let is_unlike = |option: &&OptionValues| option.values != b.settings().values(&option.name);
    let options = a.settings().options.iter().filter(is_unlike);
    let mut unlike: Vec<String> = options.map(|option| format!("--{}", option.name)).collect();
    if a.settings().strategy_seed != b.settings().strategy_seed {
        unlike.push("--strategy-seed".to_owned());
    }
    let [ours, theirs] = [a, b].map(|side| match &side.settings().against[..] {
        [] => (
            false,
            BTreeSet::from_iter(
                side.settings()
                    .entrants
                    .iter()
                    .map(|entrant| &entrant.strategy),
            ),
        ),
        panel => (true, BTreeSet::from_iter(panel)),
    });
    if a.settings().multiplayer && ours != theirs {
        unlike.push("the rivals that an entrant meets".to_owned());
    }
    let strategies = b
        .settings()
        .entrants
        .iter()
        .map(|entrant| (&entrant.label, &entrant.strategy));
    let strategies: HashMap<_, _> = strategies.collect();
    unlike.extend(a.settings().entrants.iter().find_map(|ours| {
        let theirs = strategies
            .get(&ours.label)
            .filter(|&&theirs| *theirs != ours.strategy)?;
        Some(format!(
            "what {} stands for ({} and {theirs})",
            ours.label, ours.strategy
        ))
    }));
    let (a, b) = (&a.name, &b.name);
    (!unlike.is_empty()).then(|| format!("{a} and {b} differ in {}", unlike.join(", and in ")))
}

/// One metric of one pair, while the rows are read.
struct PairTally<'a> {
    entrants: (usize, usize),
    metric: &'a Metric,
    cells: (Selection, Selection),
    differences: Moments,
    values: [Moments; 2],
}

/// Each comparison, and whether the terminal shows it.
fn compare_two(a: &Side, b: &Side) -> Result<Vec<(stats::Pair, bool)>, Error> {
    let refuse = |why: &str| Err(Error::refused(format!("{} and {} {why}", a.name, b.name)));
    if a.settings().game != b.settings().game {
        return refuse("are tournaments of different games");
    }
    let [layout_a, layout_b] = [a.results.row_layout()?, b.results.row_layout()?];
    let is_shared = |metric: &&Metric| {
        let theirs = b
            .settings()
            .metrics
            .iter()
            .find(|other| other.name == metric.name);
        theirs.is_some_and(|theirs| theirs.games == metric.games)
            && [&layout_a, &layout_b]
                .iter()
                .all(|layout| layout.metrics.contains(&metric.name))
    };
    let metrics = a.settings().paired_metrics().map(|(_, metric)| metric);
    let metrics: Vec<&Metric> = metrics.filter(is_shared).collect();
    if metrics.is_empty() {
        return refuse("score each deal over different numbers of games");
    }
    let pairs = entrant_pairs(a.settings(), b.settings());
    if pairs.is_empty() {
        return refuse("have too many entrants to pair; give those to compare the same labels");
    }

    let (mut rows_a, mut rows_b) = (DealRows::open(a.results)?, DealRows::open(b.results)?);
    let mut tallies = Vec::new();
    for &(x, y) in &pairs {
        for &metric in &metrics {
            let ours = rows_a.select((layout_a.cells)(x, &metric.name))?;
            let theirs = rows_b.select((layout_b.cells)(y, &metric.name))?;
            tallies.push(PairTally {
                entrants: (x, y),
                metric,
                cells: (ours, theirs),
                differences: Moments::default(),
                values: Default::default(),
            });
        }
    }
    rows_a.join(&mut rows_b, |ours, theirs| {
        for tally in &mut tallies {
            let values = tally.cells.0.number(ours).zip(tally.cells.1.number(theirs));
            if let Some((x, y)) = values {
                tally.differences.add(x.saturating_sub(y));
                tally.values[0].add(x);
                tally.values[1].add(y);
            }
        }
    })?;
    tallies.retain(|tally| tally.differences.count() > 0);
    if tallies.is_empty() {
        return refuse("have no deal in common");
    }

    let has_same_options = |(x, y): (usize, usize)| {
        a.settings().entrants[x].options == b.settings().entrants[y].options
    };
    let ranked = a.settings().rank_metric();
    let main_metric = if tallies.iter().any(|tally| tally.metric == ranked) {
        ranked
    } else {
        metrics[0]
    };
    let any_have = pairs.iter().copied().any(has_same_options);
    let comparison = |tally: PairTally| {
        let is_main = tally.metric == main_metric && has_same_options(tally.entrants) == any_have;
        let comparison = stats::Pair {
            a: a.offset + tally.entrants.0,
            b: b.offset + tally.entrants.1,
            metric: tally.metric.name.clone(),
            paired: a
                .with_tail(tally.metric)
                .paired(tally.differences, tally.values),
        };
        (comparison, is_main)
    };
    Ok(tallies.into_iter().map(comparison).collect())
}

/// Every pair if there are few, or else only the entrants that are alike. Empty if even those are
/// too many.
fn entrant_pairs(a: &TournamentSettings, b: &TournamentSettings) -> Vec<(usize, usize)> {
    let is_small = a.entrants.len() * b.entrants.len() <= MAX_PAIRS_OF_TWO_RUNS;
    let pairs_where = |is_paired: &dyn Fn(&Entrant, &Entrant) -> bool| {
        let all = (0..a.entrants.len()).flat_map(|x| (0..b.entrants.len()).map(move |y| (x, y)));
        let paired = all.filter(|&(x, y)| is_paired(&a.entrants[x], &b.entrants[y]));
        Some(Vec::from_iter(paired.take(MAX_PAIRS + 1))).filter(|pairs| pairs.len() <= MAX_PAIRS)
    };
    let is_same = |x: &Entrant, y: &Entrant| x.strategy == y.strategy && x.options == y.options;
    pairs_where(&|x, y| is_small || x.label == y.label || x.options == y.options)
        .or_else(|| pairs_where(&|x, y| x.label == y.label || is_same(x, y)))
        .unwrap_or_default()
}
