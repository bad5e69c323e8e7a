//! Hands out chunks of deals, and puts the finished ones back in order.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::{Duration, Instant};

use super::{Totals, Work};

/// A scheduler's signal reaches the strategies' programs too, and may get there first. Their
/// failures are held back this long, so that an interrupted game is never stored as a crash.
const FAILURE_DELAY: Duration = Duration::from_millis(200);
/// The memory that a waiting batch is taken to use, besides its rows.
const BATCH_BYTES: usize = 32 << 10;
const MAX_JOINED_BYTES: usize = 1 << 20;

/// Consecutive deals that all need rows, or all do not. No batch spans two segments.
#[derive(Clone, Debug)]
pub(super) struct Segment {
    pub(super) positions: Range<u64>,
    pub(super) wants_rows: bool,
}

/// Gives the next deals to play, from a position on.
pub(super) type Schedule = Box<dyn Fn(u64) -> Option<Segment> + Send>;

/// The start of a segment, given to one thread.
pub(super) struct Chunk {
    pub(super) segment: Segment,
    pub(super) end: u64,
    pub(super) rows: Vec<u8>,
    pub(super) failed_deals: Vec<u64>,
}

/// Consecutive finished deals.
pub(super) struct Batch {
    pub(super) positions: Range<u64>,
    pub(super) rows: Vec<u8>,
    /// The positions of the deals with a failed game, in order.
    pub(super) failed_deals: Vec<u64>,
    pub(super) totals: Totals,
}

impl Batch {
    /// Every deal has as many rows as any other.
    pub(super) fn rows_per_deal(&self) -> u64 {
        (self.each_row().count() as u64 / self.totals.deals).max(1)
    }

    /// A line end inside quotes ends no row.
    pub(super) fn each_row(&self) -> impl Iterator<Item = &[u8]> {
        let mut is_quoted = false;
        self.rows.split_inclusive(move |&byte| {
            is_quoted ^= byte == b'"';
            byte == b'\n' && !is_quoted
        })
    }
}

struct Waiting {
    batch: Batch,
    segment_end: u64,
    held_until: Option<Instant>,
}

pub(super) struct Queue {
    schedule: Schedule,
    unclaimed: Option<Segment>,
    /// The unplayed deals of chunks that were cut short, by their first position.
    returned: BTreeMap<u64, (Segment, u64)>,
    chunks_in_play: usize,
    finished: BTreeMap<u64, Waiting>,
    finished_bytes: usize,
    window_bytes: usize,
    /// Where the next batch to be taken starts.
    head: Option<u64>,
    /// The position of the first deal that could not be played, and why.
    failure: Option<(u64, String)>,
    spare_rows: Vec<Vec<u8>>,
    pub(super) played: u64,
}

impl Queue {
    pub(super) fn new(schedule: Schedule, window_bytes: usize) -> Queue {
        let unclaimed = schedule(0);
        Queue {
            head: unclaimed.as_ref().map(|segment| segment.positions.start),
            schedule,
            unclaimed,
            returned: BTreeMap::new(),
            chunks_in_play: 0,
            finished: BTreeMap::new(),
            finished_bytes: 0,
            window_bytes,
            failure: None,
            spare_rows: Vec::new(),
            played: 0,
        }
    }

    pub(super) fn is_all_played(&self) -> bool {
        self.unclaimed.is_none() && self.returned.is_empty() && self.chunks_in_play == 0
    }

    pub(super) fn is_drained(&self) -> bool {
        self.head.is_none()
    }

    /// At most `deals` deals, or `None` if there are none or too much is waiting to be taken.
    pub(super) fn claim(&mut self, deals: u64) -> Option<Chunk> {
        // Returned deals come first even if the window is full, since finished batches may wait on them.
        let (segment, end) = if let Some((_, (segment, limit))) = self.returned.pop_first() {
            let end = limit.min(segment.positions.start.saturating_add(deals));
            self.put_back(&segment, end..limit);
            (segment, end)
        } else if self.finished_bytes < self.window_bytes {
            let segment = self.unclaimed.take()?;
            let Range { start, end: limit } = segment.positions;
            let end = limit.min(start.saturating_add(deals));
            self.unclaimed = if end < limit {
                Some(segment.from(end))
            } else {
                (self.schedule)(end)
            };
            (segment, end)
        } else {
            return None;
        };
        self.chunks_in_play += 1;
        let rows = self.spare_rows.pop().unwrap_or_default();
        Some(Chunk {
            segment,
            end,
            rows,
            failed_deals: Vec::new(),
        })
    }

    fn put_back(&mut self, segment: &Segment, mut rest: Range<u64>) {
        if let Some((position, _)) = self.failure {
            rest.end = rest.end.min(position);
        }
        if !rest.is_empty() {
            self.returned
                .insert(rest.start, (segment.from(rest.start), rest.end));
        }
    }

    /// Takes in the first `totals.deals` deals of a chunk. The others are handed out again.
    pub(super) fn finish(&mut self, work: &dyn Work, chunk: Chunk, totals: Totals) {
        let start = chunk.segment.positions.start;
        let end = start + totals.deals;
        self.chunks_in_play -= 1;
        self.played += totals.deals;
        self.put_back(&chunk.segment, end..chunk.end);
        let waiting = Waiting {
            segment_end: chunk.segment.positions.end,
            held_until: (totals.failures.count > 0).then(|| Instant::now() + FAILURE_DELAY),
            batch: Batch {
                positions: start..end,
                rows: chunk.rows,
                failed_deals: chunk.failed_deals,
                totals,
            },
        };
        self.finished_bytes += BATCH_BYTES + waiting.batch.rows.len();
        self.finished.insert(start, waiting);
        self.join_to_previous(work, end);
        self.join_to_previous(work, start);
    }

    /// Ends the work at a deal that could not be played. The chunk's earlier deals are handed out
    /// again, since its totals hold a part of that one.
    pub(super) fn fail(&mut self, chunk: &Chunk, position: u64, reason: String) {
        self.chunks_in_play -= 1;
        self.unclaimed = None;
        self.returned.retain(|&start, _| start < position);
        self.put_back(&chunk.segment, chunk.segment.positions.start..position);
        if (self.failure.as_ref()).is_none_or(|(first, _)| position < *first) {
            self.failure = Some((position, reason));
        }
    }

    /// Why the work ended early, once every deal before the failure has been taken.
    pub(super) fn failure(&self) -> Option<&str> {
        let (position, reason) = self.failure.as_ref()?;
        (self.head == Some(*position)).then_some(reason)
    }

    /// Joins adjacent batches, so that few tallies pile up behind one slow deal.
    fn join_to_previous(&mut self, work: &dyn Work, start: u64) {
        let mut neighbours = self.finished.range_mut(..=start).rev();
        let (Some((&at, later)), Some((_, earlier))) = (neighbours.next(), neighbours.next())
        else {
            return;
        };
        let can_join = at == start
            && earlier.batch.positions.end == start
            && earlier.segment_end == later.segment_end
            && later.held_until.is_none()
            && earlier.batch.rows.len() + later.batch.rows.len() <= MAX_JOINED_BYTES;
        if can_join {
            earlier.batch.positions.end = later.batch.positions.end;
            earlier.batch.rows.extend_from_slice(&later.batch.rows);
            earlier.batch.failed_deals.extend(&later.batch.failed_deals);
            earlier.batch.totals.append(work, &later.batch.totals);
            self.finished_bytes -= BATCH_BYTES;
            self.finished.remove(&start);
        }
    }

    /// The next batch in order, if it is ready.
    pub(super) fn take(&mut self) -> Option<Batch> {
        let first = self.finished.first_entry()?;
        let is_held = first
            .get()
            .held_until
            .is_some_and(|until| Instant::now() < until);
        if is_held || self.head != Some(*first.key()) {
            return None;
        }
        let batch = first.remove().batch;
        self.finished_bytes -= BATCH_BYTES + batch.rows.len();
        self.head = (self.schedule)(batch.positions.end).map(|segment| segment.positions.start);
        Some(batch)
    }

    /// Keeps a buffer for a later chunk: fresh memory would cost a page fault every 60 rows.
    pub(super) fn recycle(&mut self, mut rows: Vec<u8>) {
        if self.spare_rows.len() < 4 && rows.capacity() <= MAX_JOINED_BYTES {
            rows.clear();
            self.spare_rows.push(rows);
        }
    }
}

impl Segment {
    fn from(&self, start: u64) -> Segment {
        Segment {
            positions: start..self.positions.end,
            wants_rows: self.wants_rows,
        }
    }
}
