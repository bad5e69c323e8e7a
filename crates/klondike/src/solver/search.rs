//! Depth-first search with restarts, over the steps of [`super::moves`].
//!
//! A restart has a larger budget and a slightly shuffled move order, and keeps what was proved lost.
//! If the search meets the same cards again, with no more turn-overs left than before, it tries only
//! the stock cards that it has not yet tried there.

use super::bound::may_reach_foundation;
use super::layout::Layout;
use super::masks::ALL;
use super::moves::{play_forced, raised_from_talon, successors};
use super::order::Order;
use super::state::State;
use super::table::TranspositionTable;

/// The nodes before the first restart. Each later dive gets an eighth more than the one before.
const FIRST_DIVE: u64 = 200;
/// The nodes spent below a position before the looser game is first tried there.
const PATIENCE: u64 = 100;

/// A successor before its forced moves, and the card whose move ends the step.
#[derive(Clone, Copy)]
pub struct Step {
    pub after: State,
    pub card: u64,
    promise: i32,
}

/// A position on the current line.
struct Frame {
    /// Where its state is in [`Search::open`].
    open: usize,
    /// Where its steps start in [`Search::steps`]. The last of them is being searched.
    first_step: usize,
    /// The nodes used before it.
    entered: u64,
    /// The looser game is tried here once this many nodes have been spent below.
    patience: u64,
    /// No line from here leads back to the frames before it.
    is_one_way: bool,
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// A line raises as many cards as were asked for.
    Reached,
    /// No line beats the best one found.
    Exhausted,
    /// The nodes or the memory ran out.
    GaveUp,
}

/// The nodes used and allowed.
pub struct Budget {
    pub used: u64,
    pub limit: u64,
}

/// A search of the same cards under the loosest rules. It has far fewer positions, and what cannot be
/// done there cannot be done at all.
pub struct Looser<'a> {
    pub search: &'a mut Search,
    pub layout: &'a Layout,
}

/// One search and its reusable memory.
#[derive(Default)]
pub struct Search {
    table: TranspositionTable,
    frames: Vec<Frame>,
    steps: Vec<Step>,
    /// The states in the table that are not yet refuted: those of the frames, and those that were
    /// dismissed only because they lead back to a frame.
    open: Vec<State>,
    order: Order,
    /// Lines that raise no more cards than this are of no interest.
    pub best: u32,
    /// The search stops at a line that raises this many.
    enough: u32,
    /// The steps of the line that set `best`.
    pub line: Vec<Step>,
}

impl Search {
    /// Forgets every position, and from now on looks for lines that raise more than `best` cards.
    pub fn reset(&mut self, best: u32, bytes: u64) {
        self.table.reset(bytes);
        self.order = Order::default();
        self.line.clear();
        (self.best, self.enough) = (best, 52);
    }

    /// Searches from `start`. What earlier runs since the last reset have refuted stays refuted.
    pub fn run(
        &mut self,
        layout: &Layout,
        start: &State,
        budget: &mut Budget,
        mut looser: Option<Looser<'_>>,
    ) -> End {
        let mut slice = FIRST_DIVE;
        self.order.calm();
        while !self.table.is_full() {
            let stop = budget.limit.min(budget.used.saturating_add(slice));
            let end = self.dive(layout, start, budget, stop, &mut looser);
            for state in self.open.drain(..) {
                self.table.release(&state);
            }
            if end != End::GaveUp || budget.used >= budget.limit {
                return end;
            }
            slice += slice / 8;
            self.order.shake();
        }
        End::GaveUp
    }

    /// Searches until the node count reaches `stop`.
    fn dive(
        &mut self,
        layout: &Layout,
        start: &State,
        budget: &mut Budget,
        stop: u64,
        looser: &mut Option<Looser<'_>>,
    ) -> End {
        self.frames.clear();
        self.steps.clear();
        let mut state = *start;
        loop {
            if budget.used >= stop || self.table.is_full() {
                return End::GaveUp;
            }
            play_forced(layout, &mut state, |_, _| {});
            if self.table.claim(layout, &mut state) {
                self.enter(layout, &state, budget.used);
                budget.used += 1;
                if self.best >= self.enough {
                    return End::Reached;
                }
            } else {
                self.steps.pop();
            }
            while self.is_refuted(budget, looser) {
                self.leave();
            }
            match self.steps.last() {
                Some(step) => state = step.after,
                None => return End::Exhausted,
            }
        }
    }

    #[inline]
    fn enter(&mut self, layout: &Layout, state: &State, entered: u64) {
        let parent = self.frames.last().map(|frame| &self.open[frame.open]);
        self.frames.push(Frame {
            open: self.open.len(),
            first_step: self.steps.len(),
            entered,
            patience: PATIENCE,
            is_one_way: parent.is_none_or(|parent| {
                parent.bases != state.bases || parent.talon_cards != state.talon_cards
            }),
        });
        self.open.push(*state);
        self.keep_if_best(layout, state);
        if !layout.pruning.dead_ends || self.beats_best(may_reach_foundation(layout, state)) {
            self.expand(layout, state);
        }
    }

    #[inline]
    fn leave(&mut self) {
        if let Some(frame) = self.frames.pop() {
            if frame.is_one_way {
                self.open.truncate(frame.open);
            }
            self.steps.truncate(frame.first_step.saturating_sub(1));
        }
    }

    /// Whether the top frame has no moves left.
    #[inline]
    fn is_refuted(&mut self, budget: &mut Budget, looser: &mut Option<Looser<'_>>) -> bool {
        let Some(frame) = self.frames.last_mut() else {
            return false;
        };
        if self.steps.len() == frame.first_step {
            return true;
        }
        let spent = budget.used - frame.entered;
        let Some(Looser { search, layout }) = looser.as_mut().filter(|_| spent > frame.patience)
        else {
            return false;
        };
        let mut state = self.open[frame.open];
        state.talon = layout.stock.talon(state.talon.left, 0, 0);
        state.pins = 0;
        let mut allowance = Budget {
            used: budget.used,
            limit: budget.limit.min(budget.used + spent / 2),
        };
        (search.best, search.enough) = (self.best, self.best + 1);
        let end = search.run(layout, &state, &mut allowance, None);
        budget.used = allowance.used;
        frame.patience = if end == End::GaveUp {
            4 * spent
        } else {
            u64::MAX
        };
        end == End::Exhausted
    }

    #[inline]
    fn beats_best(&self, raised: u64) -> bool {
        raised == ALL || self.best < 51 && raised.count_ones() > self.best
    }

    #[inline]
    fn keep_if_best(&mut self, layout: &Layout, state: &State) {
        let raised = if layout.stock.is_free() {
            raised_from_talon(state)
        } else {
            state.foundation
        };
        if self.beats_best(raised) {
            self.best = raised.count_ones();
            self.line.clear();
            let frames = self.frames.iter().skip(1);
            self.line
                .extend(frames.map(|frame| self.steps[frame.first_step - 1]));
        }
    }

    /// Lists the steps from `state`, the most promising last.
    #[inline]
    fn expand(&mut self, layout: &Layout, state: &State) {
        let first = self.steps.len();
        successors(layout, state, |&after, card| {
            let promise = self.order.promise(layout, state, &after, card);
            let step = Step {
                after,
                card,
                promise,
            };
            let mut index = self.steps.len();
            self.steps.push(step);
            while index > first && self.steps[index - 1].promise > promise {
                self.steps[index] = self.steps[index - 1];
                index -= 1;
            }
            self.steps[index] = step;
        });
    }
}
