//! The figures that follow from a tournament's totals.

use std::collections::{HashMap, HashSet};

use super::contrasts;
use super::seating::{Schedule, SeatFigures};
use super::settings::{RankRule, TournamentSettings};
use super::tally::Tally;
use crate::runner::Totals;
use crate::stats::{self, Estimate, Pair, PairRow, Paired, Sample};

/// A tournament's settings and totals, which have been checked to fit each other.
pub struct Scoreboard<'a> {
    pub settings: &'a TournamentSettings,
    pub totals: &'a Totals<Tally>,
    /// What `totals.tally.differences` are of.
    pub(super) pairs: &'a [(usize, usize)],
    pub(super) clocks: &'a [usize],
    pub(super) schedule: Option<&'a Schedule>,
}

/// What one entrant's games took.
#[derive(Clone, Copy)]
pub struct TimeTaken {
    pub games: u64,
    pub seconds: f64,
    /// True for a strategy in another process, whose CPU time cannot be seen.
    pub(crate) is_wall_time: bool,
}

impl TimeTaken {
    pub fn per_game(self) -> Option<f64> {
        (self.seconds > 0.0).then(|| self.seconds / self.games.max(1) as f64)
    }

    pub(super) fn per_second(self) -> Option<f64> {
        self.per_game().map(f64::recip)
    }

    pub fn clock(self) -> &'static str {
        if self.is_wall_time { "wall" } else { "cpu" }
    }
}

impl Scoreboard<'_> {
    /// `None` if no game of the entrant had the metric.
    pub(crate) fn sample(&self, entrant: usize, metric: usize) -> Option<Sample> {
        let moments = self.totals.tally.entrants[entrant].metrics[metric].moments;
        (moments.count() > 0).then(|| self.settings.metrics[metric].sample(moments))
    }

    pub(super) fn mean(&self, entrant: usize, metric: usize) -> Option<Estimate> {
        self.sample(entrant, metric).map(Estimate::from)
    }

    /// The counts of games that did not end by the rules, for each entrant and under a heading. A
    /// count that is 0 for all is left out.
    pub(super) fn unfinished_games(&self) -> Vec<(&'static str, Vec<u64>)> {
        let entrants = || self.totals.tally.entrants.iter();
        let move_limits = entrants().map(|tally| self.settings.move_limits(tally));
        let mut counts: Vec<(_, Vec<u64>)> = vec![
            ("Failed", entrants().map(|tally| tally.failures).collect()),
            ("Cut off", move_limits.collect()),
        ];
        counts.retain(|(_, games)| games.iter().any(|&games| games > 0));
        counts
    }

    /// A game that was shared counts in full for each entrant that shared it.
    pub fn time(&self, entrant: usize) -> TimeTaken {
        let (timing, clock) = (&self.totals.timing, self.clocks[entrant]);
        TimeTaken {
            games: self.totals.deals * self.schedule.map_or(1, Schedule::seats_per_deal),
            seconds: timing.entrant_time(entrant, clock).as_secs_f64(),
            is_wall_time: timing.wall_time(clock).is_some(),
        }
    }

    /// The tallied pair with this index, in one metric, if the two ever both had it.
    pub fn comparison(&self, pair: usize, metric: usize) -> Option<Pair> {
        let ((a, b), measure) = (self.pairs[pair], &self.settings.metrics[metric]);
        let differences = self.totals.tally.differences[pair][metric];
        let values = [a, b].map(|at| self.totals.tally.entrants[at].metrics[metric].moments);
        let mut paired = measure.paired(differences, values);
        // Entrants that make the same moves cannot differ on a rare deal, so the interval is not
        // widened.
        if let Paired::Mean { tail, .. } = &mut paired
            && differences.is_all_zero()
            && self.settings.make_same_moves(a, b)
            && !(measure.is_cost && self.settings.share_games(a, b))
        {
            *tail = None;
        }
        (differences.count() > 0).then(|| Pair {
            a,
            b,
            metric: measure.name.clone(),
            paired,
        })
    }

    /// The rows of `pairs.csv`.
    pub(crate) fn pair_rows(&self) -> Vec<PairRow> {
        let of_pair = |pair| {
            let metrics = self.settings.paired_metrics();
            metrics.filter_map(move |(metric, _)| self.comparison(pair, metric))
        };
        stats::compare((0..self.settings.pairs().len()).flat_map(of_pair))
    }

    /// `None` unless the game has several seats.
    pub(super) fn seat_figures(&self) -> Option<SeatFigures<'_>> {
        let figures = |schedule| SeatFigures {
            board: self,
            schedule,
        };
        self.schedule.map(figures)
    }

    /// As [`Scoreboard::seat_figures`], and `None` unless the ranking goes by head-to-head results.
    pub(crate) fn ranked_by_pairs(&self) -> Option<SeatFigures<'_>> {
        (self.seat_figures()).filter(|_| self.settings.ranking == Some(RankRule::RankedPairs))
    }

    /// Every entrant's index, in the order of the ranking.
    pub(super) fn best_first(&self) -> Vec<usize> {
        if let Some(figures) = self.ranked_by_pairs() {
            return figures.order_by_pairs();
        }
        let mut order = Vec::from_iter(0..self.settings.entrants.len());
        // Entrants that share their games tie in all but the costs.
        if let Some(cost) = self.settings.swept_cost() {
            self.sort_best_first(&mut order, cost);
        }
        self.sort_best_first(&mut order, self.settings.rank_index());
        order
    }

    /// Each entrant's rank, from 1. Head-to-head results rank only the entrants of one table.
    pub(super) fn ranks(&self) -> Vec<u64> {
        let mut ranks = vec![0; self.settings.entrants.len()];
        let size = self
            .ranked_by_pairs()
            .map_or(ranks.len(), |seated| seated.schedule.entrants);
        for (place, entrant) in self.best_first().into_iter().enumerate() {
            ranks[entrant] = 1 + (place % size) as u64;
        }
        ranks
    }

    /// The paired results that decide the ranking, without those that must tie.
    pub(super) fn deciding_pairs(&self) -> Vec<Paired> {
        let settings = self.settings;
        if let Some(figures) = self.ranked_by_pairs() {
            let meetings = figures
                .meetings(&self.best_first())
                .into_iter()
                .map(|row| row.pair);
            return Vec::from_iter(
                meetings
                    .filter(|pair| settings.may_differ(pair.a, pair.b))
                    .map(|pair| pair.paired),
            );
        }
        let pairs = settings.pairs().into_iter().enumerate();
        let open = pairs.filter(|&(_, (a, b))| settings.may_differ(a, b));
        Vec::from_iter(
            open.filter_map(|(pair, _)| Some(self.comparison(pair, settings.rank_index())?.paired)),
        )
    }

    /// Sorts entrants from the best to the worst. Those without the metric come last.
    pub(crate) fn sort_best_first(&self, entrants: &mut [usize], metric: usize) {
        let sign = if self.settings.metrics[metric].is_lower_better {
            1.0
        } else {
            -1.0
        };
        let key = |entrant| {
            self.sample(entrant, metric)
                .map_or(f64::MAX, |sample| sign * sample.value())
        };
        entrants.sort_by(|&a, &b| key(a).total_cmp(&key(b)));
    }

    /// One entrant of each set that makes the same moves, by index, and a name for the set.
    pub fn players(&self) -> Vec<(usize, String)> {
        let (settings, mut players) = (self.settings, Vec::new());
        for table in settings.tables() {
            let labels = settings.entrants[table.clone()]
                .iter()
                .map(|entrant| &entrant.label);
            if settings.multiplayer || table.len() == 1 {
                players.extend(table.zip(labels.cloned()));
                continue;
            }
            let mut words: Vec<&str> = settings.entrants[table.start].label.split(' ').collect();
            for label in labels {
                let shared = label
                    .split(' ')
                    .zip(&words)
                    .take_while(|(a, b)| a == *b)
                    .count();
                words.truncate(shared.max(1));
            }
            players.push((table.start, words.join(" ")));
        }
        players
    }

    /// The tests of one metric between entrants that differ in one thing, or against the baseline.
    ///
    /// A cost is compared between entrants that make the same moves, and any other metric between
    /// [players](View::players). With `are_neighbours`, an entrant meets only the next best.
    pub(crate) fn contrasts(&self, metric: usize, are_neighbours: bool) -> Vec<PairRow> {
        let settings = self.settings;
        let players: HashSet<usize> = self.players().into_iter().map(|(at, _)| at).collect();
        let is_ranking_metric = metric == settings.rank_index();
        let is_wanted = |a: usize, b: usize| match settings.metrics[metric].is_cost {
            true => {
                is_ranking_metric
                    || (settings.make_same_moves(a, b) && !players.contains(&a.max(b)))
            }
            false if settings.baseline.is_some() => {
                players.contains(&a) && !settings.make_same_moves(a, b)
            }
            false => players.contains(&a) && players.contains(&b),
        };
        let tallied: HashMap<(usize, usize), usize> = self.pairs.iter().copied().zip(0..).collect();
        let compare = |(a, b): (usize, usize)| match tallied.get(&(a, b)) {
            _ if !is_wanted(a, b) => None,
            Some(&pair) => self.comparison(pair, metric),
            None => Some(self.comparison(*tallied.get(&(b, a))?, metric)?.reversed()),
        };
        if settings.baseline.is_some() {
            return stats::compare(self.pairs.iter().copied().filter_map(compare));
        }
        let (mut all, mut shown) = (Vec::new(), Vec::new());
        for mut group in contrasts::groups(settings) {
            let pairs = match group.len() > stats::MAX_ENTRANTS_FOR_ALL_PAIRS {
                true => group[1..].iter().map(|&a| (a, group[0])).collect(),
                false => {
                    self.sort_best_first(&mut group, metric);
                    let later = |at: usize| group[at + 1..].iter().map(move |&b| (at, b));
                    let pairs = (0..group.len()).flat_map(later);
                    pairs.map(|(at, b)| (group[at], b)).collect::<Vec<_>>()
                }
            };
            let found: Vec<Pair> = pairs.into_iter().filter_map(compare).collect();
            let is_adjacent = |pair: &Pair| group.windows(2).any(|two| two == [pair.a, pair.b]);
            let has_all = found.iter().filter(|pair| is_adjacent(pair)).count() + 1 == group.len();
            shown.extend(
                found
                    .iter()
                    .map(|pair| !are_neighbours || !has_all || is_adjacent(pair)),
            );
            all.extend(found);
        }
        // Holm's correction counts every pair of the groups, since the data decide which pairs are
        // neighbours.
        let rows = stats::compare(all).into_iter().zip(shown);
        rows.filter_map(|(row, is_shown)| is_shown.then_some(row))
            .collect()
    }
}
