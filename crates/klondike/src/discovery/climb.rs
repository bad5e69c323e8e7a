//! The search: many small edits race against the best list so far, on the same fresh deals.
//!
//! An edit is dropped once it is unlikely to gain a margin, and made once it has clearly gained more
//! than its extra words cost. The margin shrinks as games are played, so large gains are found
//! first and cheaply. A change to any number here changes what stored runs replay.

use std::collections::BTreeMap;

use cardlab_core::cards::{Deck, Random};
use serde::{Deserialize, Serialize};

use super::edit::{Edit, Editor};
use super::games::{self, Objective};
use crate::priorities::Fact;
use crate::priorities::list::{Line, text_of};
use crate::{End, Outcome, Setup};

const NEW_EDITS: usize = 48;
/// A small list has few edits, so the search for new ones must give up.
const MAX_TRIES: usize = 2000;
const DEALS_BETWEEN_LOOKS: u64 = 32;
/// In standard errors of a mean over all the games so far.
const MARGIN: f64 = 5.0;
/// The share of the margin that a line, a condition or a tie-break must earn.
const PRICE: f64 = 0.2;
/// In standard errors of an edit's gain.
const DOUBT_TO_DROP: f64 = 1.0;
const DOUBT_TO_MAKE: f64 = 2.0;

/// What a search is for.
#[derive(Clone, Copy)]
pub struct Goal {
    pub setup: Setup,
    pub objective: Objective,
    pub max_lines: usize,
    pub games: u64,
    pub first_seed: u64,
}

/// A count of numbers, their sum, and the sum of their squares.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Sums([i64; 3]);

impl Sums {
    fn add(&mut self, value: i64) {
        let [count, sum, squares] = self.0;
        self.0 = [count + 1, sum + value, squares + value * value];
    }

    /// The mean of differences, plus `errors` standard errors. Those count one more difference of a
    /// `win`, so that they are never 0.
    fn bound(self, errors: f64, win: f64) -> f64 {
        let [count, sum, squares] = self.0.map(|number| number as f64);
        (sum + errors * (squares + win * win).sqrt()) / count
    }

    fn deviation(self) -> f64 {
        let [count, sum, squares] = self.0.map(|number| number as f64);
        (squares / count - (sum / count) * (sum / count))
            .max(0.0)
            .sqrt()
    }
}

/// An edit in one step's race.
struct Candidate {
    edit: Edit,
    lines: Vec<Line>,
    /// Over the best list, in this step and earlier ones.
    gains: Sums,
    games: u64,
    is_dropped: bool,
}

/// The state of a search.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Climb {
    /// The best list, before it is [tidied](tidy).
    lines: Vec<Line>,
    /// The edits that are neither dropped nor made yet.
    racing: Vec<(Edit, Sums)>,
    /// By a checksum of an edit: the games after which it may be tried again.
    resting: BTreeMap<u32, u64>,
    /// Of the best lists.
    scores: Sums,
    pub games: u64,
    pub changes: u64,
}

/// The same list without its dead lines, and without a last `draw`, which is implied.
fn tidy(lines: &[Line]) -> Vec<Line> {
    let mut kept = Vec::new();
    for line in lines {
        if line.never_decides(&kept).is_none() {
            kept.push(line.clone());
        }
    }
    kept.pop_if(|last| *last == Line::bare(Fact::Draw));
    if kept.is_empty() {
        kept.push(Line::bare(Fact::Draw));
    }
    kept
}

/// Whether the last line takes any move that is left, so that the list does not resign.
fn ends_in_any(lines: &[Line]) -> bool {
    (lines.last()).is_some_and(|last| last.conditions == Line::bare(Fact::Any).conditions)
}

fn size(lines: &[Line]) -> f64 {
    let parts = (lines.iter()).map(|line| 1 + line.conditions.len() + line.tie_breaks.len());
    parts.sum::<usize>() as f64
}

impl Climb {
    /// The search keeps a `draw` line with `any` below it. One edit can then put a move off, which
    /// would otherwise take three that gain nothing alone.
    pub fn new(start: &[Line], max_lines: usize) -> Climb {
        let mut lines = tidy(start);
        if !lines.contains(&Line::bare(Fact::Draw)) {
            lines.push(Line::bare(Fact::Draw));
        }
        let with_any = [&lines[..], &[Line::bare(Fact::Any)]].concat();
        if !ends_in_any(&lines) && tidy(&with_any).len() <= max_lines {
            lines = with_any;
        }
        Climb {
            lines,
            ..Climb::default()
        }
    }

    /// Whether a search can go on from this, which was read from a file.
    pub fn is_sound(&self, goal: &Goal) -> bool {
        !self.lines.is_empty() && self.games <= goal.games && self.scores.0[0] >= 0
    }

    pub fn best(&self) -> Vec<Line> {
        tidy(&self.lines)
    }

    /// `None` if the edit no longer applies, or makes a list that the search does not want.
    fn candidate(&self, edit: Edit, gains: Sums, max_lines: usize) -> Option<Candidate> {
        let lines = edit.apply(&self.lines)?;
        let is_alive = |index: usize| lines[index].never_decides(&lines[..index]).is_none();
        let is_wanted = lines != self.lines
            && lines.contains(&Line::bare(Fact::Draw))
            && (ends_in_any(&lines) || !ends_in_any(&self.lines))
            && (0..lines.len() - 1).all(is_alive)
            && (lines.len() <= max_lines || tidy(&lines).len() <= max_lines);
        is_wanted.then_some(Candidate {
            edit,
            lines,
            gains,
            games: 0,
            is_dropped: false,
        })
    }

    /// The edits that are still racing, and some new ones.
    fn field(&mut self, goal: &Goal) -> Vec<Candidate> {
        let racing = std::mem::take(&mut self.racing).into_iter();
        let mut field: Vec<Candidate> = (racing
            .filter_map(|(edit, gains)| self.candidate(edit, gains, goal.max_lines)))
        .collect();
        let (full, games) = (field.len() + NEW_EDITS, self.games);
        let mut editor = Editor(Random::from_seed(!(goal.first_seed + games)));
        self.resting.retain(|_, &mut until| until > games);
        for _ in 0..MAX_TRIES {
            let edit = editor.edit(&self.lines);
            let parts = [&edit.removed, &edit.added, &edit.next];
            let key = crc32fast::hash(
                parts
                    .map(|line| text_of(line.as_slice()))
                    .join(";")
                    .as_bytes(),
            );
            if self.resting.contains_key(&key) || field.iter().any(|other| other.edit == edit) {
                continue;
            }
            if let Some(candidate) = self.candidate(edit, Sums::default(), goal.max_lines) {
                self.resting.insert(key, games + games / 2);
                field.push(candidate);
            }
            if field.len() == full {
                break;
            }
        }
        field
    }

    /// Races the edits on the next deals, and makes the best one if it is good enough. Plays at
    /// least one game, and stays within the budget. Returns how the best list did before that.
    pub fn step(&mut self, goal: &Goal) -> Vec<(Deck, Outcome)> {
        let (mut field, left) = (self.field(goal), goal.games - self.games);
        field.truncate((left / DEALS_BETWEEN_LOOKS).clamp(1, 1000) as usize - 1);
        let count = (self.games / 128)
            .clamp(256, 4096)
            .min(left / (field.len() as u64 + 1));
        let first_seed = goal.first_seed + self.scores.0[0] as u64;
        let deals = games::play(&self.lines, goal.setup, first_seed, count);
        for (_, outcome) in &deals {
            self.scores.add(goal.objective.of(outcome));
        }
        let win = goal.objective.win();
        let deviation = self.scores.deviation().max(win / 50.0);
        let margin = MARGIN * deviation / (self.games as f64 + 1e5).sqrt();
        let growth = |candidate: &Candidate| size(&candidate.lines) - size(&self.lines);
        games::in_parallel(&mut field, &|_, candidate| {
            // A shorter list only has to be level.
            let needed = if growth(candidate) < 0.0 { 0.0 } else { margin };
            candidate.race(goal, &deals, needed);
        });
        self.games += count + field.iter().map(|candidate| candidate.games).sum::<u64>();
        field.retain(|candidate| !candidate.is_dropped);
        let mut best = (0.0, None);
        for candidate in &field {
            let profit =
                candidate.gains.bound(-DOUBT_TO_MAKE, win) - PRICE * margin * growth(candidate);
            if profit > best.0 {
                best = (profit, Some(candidate.lines.clone()));
            }
        }
        self.racing = Vec::from_iter(
            field
                .into_iter()
                .map(|candidate| (candidate.edit, candidate.gains)),
        );
        if let Some(lines) = best.1 {
            (self.lines, self.changes) = (lines, self.changes + 1);
            // What the others gained over the old list is weaker evidence now.
            for (_, gains) in &mut self.racing {
                gains.0 = gains.0.map(|number| number / 2);
            }
        }
        if self.games == goal.games {
            (self.racing, self.resting) = Default::default();
        }
        deals
    }
}

impl Candidate {
    /// Plays `deals` until it is unlikely to gain what is `needed`.
    fn race(&mut self, goal: &Goal, deals: &[(Deck, Outcome)], needed: f64) {
        let (mut play, objective) = (games::player_of(&self.lines, goal.setup), goal.objective);
        for (deck, rival) in deals {
            let outcome = play(deck);
            self.gains.add(objective.of(&outcome) - objective.of(rival));
            self.games += 1;
            // A list that wanders is poor advice, and very slow to race.
            let wanders = outcome.end == End::MoveLimit && rival.end != End::MoveLimit;
            let is_look = self.games.is_multiple_of(DEALS_BETWEEN_LOOKS);
            if wanders || is_look && self.gains.bound(DOUBT_TO_DROP, objective.win()) < needed {
                self.is_dropped = true;
                return;
            }
        }
    }
}
