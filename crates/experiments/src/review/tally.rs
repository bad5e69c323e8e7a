//! What is counted over reviewed games.

use std::cmp::Reverse;

use cardlab_klondike::Move;
use cardlab_klondike::solver::Verdict;
use cardlab_lab::stats::{self, Estimate, Moments, Pair, PairRow, Paired, Sample, Tail};
use cardlab_learn::review::{GameReview, MistakeKind};
use serde::{Deserialize, Serialize};

/// Regret is tallied in whole millionths of a win, so that totals do not depend on their order.
pub(super) const WHOLE_WIN: u64 = 1_000_000;
/// A rare game gives away much of a win.
pub(super) const REGRET_TAIL: Tail = Tail::of_jump(300_000);
const WORST_GAMES: usize = 3;
const KINDS: usize = MistakeKind::ALL.len();

fn regret_of(review: &GameReview, kind: MistakeKind) -> i64 {
    (review.regret_of(kind) * WHOLE_WIN as f64).round() as i64
}

pub(super) fn total_regret(review: &GameReview) -> i64 {
    (review.regret() * WHOLE_WIN as f64).round() as i64
}

/// Per game. Its interval stops at 0, since no regret is negative.
pub(super) fn mean_regret(totals: Moments, tail: Option<Tail>) -> Estimate {
    let per = WHOLE_WIN;
    let mut mean = Estimate::from(Sample::Mean { totals, per, tail });
    if let Some(interval) = &mut mean.interval {
        interval.low = interval.low.max(0.0);
    }
    mean
}

pub(super) fn move_text(mv: Option<Move>) -> String {
    mv.map(|mv| mv.to_string()).unwrap_or_default()
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Tally {
    pub entrants: Vec<Counts>,
    /// Two entrants by index, and the differences of their regrets.
    pairs: Vec<(usize, usize, Moments)>,
}

/// One entrant's games. Each is won, unwinnable, thrown away or unknown.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Counts {
    pub(super) won: u64,
    pub(super) unwinnable: u64,
    /// Lost, on a deal that was winnable.
    pub(super) thrown_away: u64,
    /// Lost, on a deal that the solver gave up on.
    pub(super) unknown: u64,
    /// Lost at the move limit, whichever of those it is.
    #[serde(default)]
    pub(super) move_limits: u64,
    pub(super) regret: Moments,
    /// In the order of [`MistakeKind::ALL`].
    pub(super) kinds: [KindCounts; KINDS],
    /// The games thrown away with the most regret, the worst first.
    pub(super) worst: Vec<WorstGame>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct KindCounts {
    /// The winnable deals that a move of this kind lost.
    pub(super) losses: u64,
    pub(super) regret: Moments,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct WorstGame {
    /// Among the deals.
    pub(super) position: u64,
    pub(super) regret: i64,
    pub(super) step: u32,
    /// Empty if the game was given up.
    pub(super) played: String,
    pub(super) better: String,
}

impl Tally {
    pub(super) fn new(entrants: usize) -> Tally {
        let pairs = stats::pairs_to_compare(entrants, None).into_iter();
        Tally {
            entrants: vec![Counts::default(); entrants],
            pairs: pairs.map(|(a, b)| (a, b, Moments::default())).collect(),
        }
    }

    pub(super) fn has_shape_of(&self, other: &Tally) -> bool {
        let pairs = |tally: &Tally| Vec::from_iter(tally.pairs.iter().map(|&(a, b, _)| (a, b)));
        self.entrants.len() == other.entrants.len() && pairs(self) == pairs(other)
    }

    /// Counts one deal, given each entrant's review.
    pub(super) fn add(&mut self, position: u64, reviews: &[GameReview]) {
        for (counts, review) in self.entrants.iter_mut().zip(reviews) {
            counts.add(position, review);
        }
        for (a, b, differences) in &mut self.pairs {
            differences.add(total_regret(&reviews[*a]) - total_regret(&reviews[*b]));
        }
    }

    pub(super) fn merge(&mut self, later: &Tally) {
        for (counts, later) in self.entrants.iter_mut().zip(&later.entrants) {
            counts.merge(later);
        }
        for ((.., differences), (.., later)) in self.pairs.iter_mut().zip(&later.pairs) {
            differences.merge(later);
        }
    }

    /// The rows of `pairs.csv`.
    pub(super) fn pair_rows(&self, tail: Option<Tail>) -> Vec<PairRow> {
        stats::compare(self.pairs.iter().map(|&(a, b, differences)| Pair {
            a,
            b,
            metric: "regret".to_owned(),
            paired: Paired::Mean {
                differences,
                per: WHOLE_WIN,
                tail,
            },
        }))
    }
}

impl Counts {
    fn add(&mut self, position: u64, review: &GameReview) {
        match review.verdict {
            _ if review.is_won => self.won += 1,
            Verdict::Winnable => self.thrown_away += 1,
            Verdict::Unwinnable => self.unwinnable += 1,
            Verdict::Unknown => self.unknown += 1,
        }
        self.regret.add(total_regret(review));
        for (counts, &kind) in self.kinds.iter_mut().zip(MistakeKind::ALL) {
            counts.losses += u64::from(review.loss.is_some_and(|loss| loss.kind() == kind));
            counts.regret.add(regret_of(review, kind));
        }
        self.add_worst(review.loss.map(|loss| WorstGame {
            position,
            regret: total_regret(review),
            step: loss.step,
            played: move_text(loss.played),
            better: move_text(loss.better),
        }));
    }

    fn merge(&mut self, later: &Counts) {
        self.won += later.won;
        self.unwinnable += later.unwinnable;
        self.thrown_away += later.thrown_away;
        self.unknown += later.unknown;
        self.move_limits += later.move_limits;
        self.regret.merge(&later.regret);
        for (counts, later) in self.kinds.iter_mut().zip(&later.kinds) {
            counts.losses += later.losses;
            counts.regret.merge(&later.regret);
        }
        self.add_worst(later.worst.iter().cloned());
    }

    fn add_worst(&mut self, games: impl IntoIterator<Item = WorstGame>) {
        self.worst.extend(games);
        self.worst
            .sort_by_key(|game| (Reverse(game.regret), game.position));
        self.worst.truncate(WORST_GAMES);
    }

    /// The kinds that cost anything, the one with the most regret first.
    pub(super) fn costly_kinds(&self) -> Vec<(MistakeKind, KindCounts)> {
        let mut kinds: Vec<_> = MistakeKind::ALL.iter().copied().zip(self.kinds).collect();
        kinds.retain(|(_, counts)| counts.losses > 0 || counts.regret.mean() > 0.0);
        kinds.sort_by(|(_, a), (_, b)| b.regret.mean().total_cmp(&a.regret.mean()));
        kinds
    }
}
