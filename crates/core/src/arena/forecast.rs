//! The decision behind `tuned`: which gaps to share out again after a collision, and how.
//!
//! Each gap has a forecast of the cost still to come, which falls with every free cell that it has.
//! A plan pools the free cells of some neighbouring gaps, which moves the cards between them. The
//! best plan has the least sum of cards moved now and forecast afterwards.

/// A vector register holds the 16 piles around this many gaps.
pub(crate) const MAX_GAPS: usize = 8;

/// One number for each gap, from the start of the vector.
pub type Gaps = [u8; MAX_GAPS];

/// Costs are whole numbers of this part of a card moved.
const COST_OF_A_CARD: i32 = 256;
const FREE_COUNTS: usize = 256;
/// A running total holds a cost in its high bits and a count of cells in these low ones. A count
/// that has gone below zero reads as `FREE_COUNTS` or more.
const COST_SHIFT: u32 = 9;
const SPARE_COUNTS: usize = 1 << COST_SHIFT;
/// A range of gaps is numbered `first * MAX_GAPS + last`.
const RANGES: usize = MAX_GAPS * MAX_GAPS;
/// One of seven gaps lies in at most this many ranges. With eight, the narrowest are left out.
const CANDIDATES: usize = 16;
const IMPOSSIBLE: i32 = 1 << 24;

/// How much one gap needs free cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Demand {
    /// The forecast when the gap is full, in cards moved.
    pub when_full: u8,
    /// The percentage of the forecast that is left after one more free cell.
    pub decay: u8,
}

#[derive(Clone, Copy)]
struct Candidate {
    first: u8,
    last: u8,
    range: u8,
}

/// Tables built once from the gaps' demands.
pub struct Forecast {
    gap_count: usize,
    /// By gap, then by its free cells: what pooling it adds to a running total.
    relief: [[i32; FREE_COUNTS]; MAX_GAPS],
    /// By full gap: the ranges that hold it, repeated to a fixed length.
    candidates: [[Candidate; CANDIDATES]; MAX_GAPS],
    /// By spare cells, then by range: the best way to share them, and the forecast after that.
    sharings: Box<[[Gaps; RANGES]; FREE_COUNTS]>,
    forecasts: Box<[[i32; RANGES]; SPARE_COUNTS]>,
}

/// By free cells, in cards moved. Not rounded, so that the hundredth cell is still worth something.
type Curve = [f64; FREE_COUNTS + 1];

fn curve(demand: Demand) -> Curve {
    let mut curve = [f64::from(demand.when_full); FREE_COUNTS + 1];
    for free in 0..FREE_COUNTS {
        curve[free + 1] = curve[free] * f64::from(demand.decay) / 100.0;
    }
    curve
}

fn rounded(cards: f64) -> i32 {
    (cards * f64::from(COST_OF_A_CARD)) as i32
}

fn candidates(full: usize, gap_count: usize) -> [Candidate; CANDIDATES] {
    let ranges =
        (0..=full).flat_map(|first| (full..gap_count).rev().map(move |last| (first, last)));
    let mut ranges = ranges.cycle();
    std::array::from_fn(|_| {
        let (first, last) = ranges.next().unwrap_or_default();
        Candidate {
            first: first as u8,
            last: last as u8,
            range: (first * MAX_GAPS + last) as u8,
        }
    })
}

fn table<T: Clone, const ROWS: usize>(row: T) -> Box<[T; ROWS]> {
    let Ok(table) = vec![row; ROWS].try_into() else {
        unreachable!("the vector has the table's length")
    };
    table
}

impl Forecast {
    pub fn new(demands: &[Demand]) -> Forecast {
        let curves: Vec<Curve> = demands.iter().copied().map(curve).collect();
        let mut forecast = Forecast {
            gap_count: demands.len(),
            relief: [[0; FREE_COUNTS]; MAX_GAPS],
            candidates: std::array::from_fn(|full| candidates(full, demands.len())),
            sharings: table([Gaps::default(); RANGES]),
            forecasts: table([IMPOSSIBLE; RANGES]),
        };
        for (last, curve) in curves.iter().enumerate() {
            forecast.relief[last] =
                std::array::from_fn(|free| free as i32 - (rounded(curve[free]) << COST_SHIFT));
            for first in 0..=last {
                forecast.share_out(first, last, &curves);
            }
        }
        forecast
    }

    /// The curves are convex, so giving each cell in turn to the gap that gains most is optimal.
    fn share_out(&mut self, first: usize, last: usize, curves: &[Curve]) {
        let mut cells = Gaps::default();
        for spare in 0..FREE_COUNTS {
            let cost = |gap: usize, more: usize| curves[gap][usize::from(cells[gap]) + more];
            let gain = |gap: &usize| cost(*gap, 0) - cost(*gap, 1);
            let range = first * MAX_GAPS + last;
            self.sharings[spare][range] = cells;
            self.forecasts[spare][range] = (first..=last).map(|gap| rounded(cost(gap, 0))).sum();
            let neediest = (first..=last).max_by(|a, b| gain(a).total_cmp(&gain(b)));
            let neediest = &mut cells[neediest.unwrap_or(first)];
            *neediest = neediest.saturating_add(1);
        }
    }

    /// The free cells of each gap at the start.
    pub fn start(&self, free: u8) -> Gaps {
        self.sharings[usize::from(free)][self.gap_count - 1]
    }

    /// The free cells that each gap should have, so that gap `full` has at least `needed`.
    /// `cards_before` counts the cards between the start of the vector and each gap.
    ///
    /// It has no branch that depends on the piles: a wrong guess costs as much as five candidates.
    #[inline]
    pub fn plan(&self, free: Gaps, cards_before: Gaps, full: usize, needed: u8) -> Gaps {
        // Running totals, so that one subtraction gives the spare cells and the cost of any range.
        let (mut opening, mut closing) = ([0; MAX_GAPS], [0; MAX_GAPS]);
        let mut so_far = 0;
        for gap in 0..MAX_GAPS {
            let moving = (i32::from(cards_before[gap]) * COST_OF_A_CARD) << COST_SHIFT;
            opening[gap] = so_far + moving + i32::from(needed);
            so_far += self.relief[gap][usize::from(free[gap])];
            closing[gap] = so_far + moving;
        }
        let price = |&Candidate { first, last, range }: &Candidate| {
            let totals =
                closing[usize::from(last) % MAX_GAPS] - opening[usize::from(first) % MAX_GAPS];
            let spare = totals as usize % SPARE_COUNTS;
            // The low bits of the price hold the spare cells and the range, to look up their
            // sharing.
            let cost = (totals >> COST_SHIFT) + self.forecasts[spare][usize::from(range) % RANGES];
            i64::from(cost) << 16 | (spare as i64) << 6 | i64::from(range)
        };
        let best = self.candidates[full]
            .iter()
            .map(price)
            .fold(i64::MAX, i64::min) as usize;
        let (spare, range) = ((best >> 6) % FREE_COUNTS, best % RANGES);
        let (first, last) = (range / MAX_GAPS, range % MAX_GAPS);
        let pooled = u64::MAX << (8 * first) & u64::MAX >> (8 * (MAX_GAPS - 1 - last));
        let planned =
            u64::from_le_bytes(free) & !pooled | u64::from_le_bytes(self.sharings[spare][range]);
        (planned + (u64::from(needed) << (8 * full))).to_le_bytes()
    }
}
