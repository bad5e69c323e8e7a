//! The vector of cells, and where each pile lies in it.

use std::ops::Range;

/// One byte per pile and one for the end of the vector: a vector register's worth.
pub(super) const LANES: usize = 16;
pub(super) type Lanes = [u8; LANES];

/// Piles up to this size are copied as one fixed block, which needs no loop.
const BLOCK: usize = 32;
/// Every `u8` is a valid address, even for the start of a block, so no access needs a check.
const CELLS: usize = 256 + BLOCK;

/// The most cells of a small vector, which is repacked with vector instructions.
#[cfg(target_arch = "x86_64")]
pub(super) const SMALL_CELLS: usize = 64;

/// One in the lane of each pile in turn, so that a card joins a whole vector at once.
pub(super) const ONE_IN_LANE: &[Lanes; LANES] = &{
    let (mut rows, mut lane) = ([[0; LANES]; LANES], 0);
    while lane < LANES {
        rows[lane][lane] = 1;
        lane += 1;
    }
    rows
};

const UP: u8 = 1;
/// Adding it to an address, with wrapping, subtracts one.
const DOWN: u8 = u8::MAX;

/// Up to 15 stacks of bytes in one vector of up to 255 cells.
///
/// A pile lies between two fences, its base and its top. One that grows up holds the cells
/// `base..top`; one that grows down holds `top..base`.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Piles {
    cells: [u8; CELLS],
    /// The bases, then the tops. The lane after the last pile has both at the end of the vector.
    fences: [Lanes; 2],
    /// The sizes, a byte each. A repacking reads all at once, which would stall after the store of
    /// a single byte, so they change as whole words.
    lens: [u64; 2],
    steps: Lanes,
    count: u8,
}

const BASES: usize = 0;
const TOPS: usize = 1;

impl Piles {
    /// Piles that all grow up, in order, with equal shares of the free cells.
    pub(super) fn evenly_spread(slots: u8, sizes: &[u8]) -> Piles {
        let free = usize::from(slots - sizes.iter().sum::<u8>());
        let mut piles = Piles::empty(slots, sizes.len());
        let mut before = 0;
        for (pile, &size) in sizes.iter().enumerate() {
            let base = before + (pile * free / sizes.len()) as u8;
            piles.place(pile, base, size, false);
            before += size;
        }
        piles
    }

    /// Takes the fences of `other`, which has as many piles, without touching any cell.
    #[inline]
    pub(super) fn lay_out_like(&mut self, other: &Piles) {
        (self.fences, self.lens, self.steps) = (other.fences, other.lens, other.steps);
    }

    pub(super) fn empty(slots: u8, count: usize) -> Piles {
        assert!(count < LANES, "an arena holds at most 15 piles");
        Piles {
            cells: [0; CELLS],
            fences: [[slots; LANES]; 2],
            lens: [0; 2],
            steps: [UP; LANES],
            count: count as u8,
        }
    }

    /// Sets a pile's fences without touching any cell.
    pub(super) fn place(&mut self, pile: usize, base: u8, len: u8, grows_down: bool) {
        self.steps[pile] = if grows_down { DOWN } else { UP };
        self.grow(pile, i64::from(len) - i64::from(self.len(pile)));
        self.fences[BASES][pile] = base;
        self.fences[TOPS][pile] = if grows_down { base - len } else { base + len };
    }

    /// The number by which [`Piles::distance_to`] knows a pile's base.
    pub(super) fn base_fence(pile: usize) -> u8 {
        (BASES * LANES + pile) as u8
    }

    /// The number by which [`Piles::distance_to`] knows a pile's top.
    pub(super) fn top_fence(pile: usize) -> u8 {
        (TOPS * LANES + pile) as u8
    }

    /// The number of a fence at the end of the vector.
    pub(super) const END_FENCE: u8 = LANES as u8 - 1;

    /// Puts a fence at the start of the vector, in a lane that no pile has, and returns its number.
    pub(super) fn start_fence(&mut self) -> u8 {
        const SPARE_LANE: usize = LANES - 2;
        assert!(self.count() <= SPARE_LANE, "no lane is spare");
        self.place(SPARE_LANE, 0, 0, false);
        Piles::base_fence(SPARE_LANE)
    }

    #[inline]
    pub fn grows_down(&self, pile: usize) -> bool {
        self.step(pile) == DOWN
    }

    #[inline]
    pub(crate) fn count(&self) -> usize {
        usize::from(self.count) % LANES
    }

    #[inline]
    pub fn slots(&self) -> u8 {
        self.fences[BASES][LANES - 1]
    }

    #[inline(always)]
    pub(super) fn base(&self, pile: usize) -> u8 {
        self.fences[BASES][pile % LANES]
    }

    #[inline(always)]
    pub(super) fn top(&self, pile: usize) -> u8 {
        self.fences[TOPS][pile % LANES]
    }

    #[inline(always)]
    fn step(&self, pile: usize) -> u8 {
        self.steps[pile % LANES]
    }

    #[inline(always)]
    pub fn len(&self, pile: usize) -> u8 {
        self.top(pile).abs_diff(self.base(pile))
    }

    #[inline(always)]
    pub fn is_empty(&self, pile: usize) -> bool {
        self.top(pile) == self.base(pile)
    }

    /// Every pile's size at once, if all grow up.
    #[inline(always)]
    pub(super) fn upward_lens(&self) -> Lanes {
        std::array::from_fn(|pile| self.top(pile).wrapping_sub(self.base(pile)))
    }

    /// Every pile's size, a byte each.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub(super) fn packed_lens(&self) -> u128 {
        u128::from(self.lens[0]) | u128::from(self.lens[1]) << 64
    }

    #[inline(always)]
    fn grow(&mut self, pile: usize, by: i64) {
        let word = &mut self.lens[pile % LANES / 8];
        *word = word.wrapping_add_signed(by << (8 * (pile % 8)));
    }

    /// The cells between a pile's top and fence number `wall`.
    #[inline(always)]
    pub(super) fn distance_to(&self, pile: usize, wall: u8) -> u8 {
        let fences = self.fences.as_flattened();
        self.top(pile)
            .abs_diff(fences[usize::from(wall) % (2 * LANES)])
    }

    /// The cells that a pile holds.
    #[inline]
    pub(super) fn extent(&self, pile: usize) -> Range<usize> {
        let (base, top) = (usize::from(self.base(pile)), usize::from(self.top(pile)));
        base.min(top)..base.max(top)
    }

    /// The values at some heights of a pile, in the order of their cells.
    #[inline]
    pub fn values(&self, pile: usize, heights: Range<u8>) -> &[u8] {
        let (base, start, end) = (self.base(pile), heights.start, heights.end);
        match self.grows_down(pile) {
            true => &self.cells[(base - end).into()..(base - start).into()],
            false => &self.cells[(base + start).into()..(base + end).into()],
        }
    }

    /// The cell that holds the value `height` places above the bottom of a pile.
    #[inline(always)]
    pub fn address(&self, pile: usize, height: u8) -> u8 {
        let step = self.step(pile);
        cell_beyond(
            self.base(pile).wrapping_add(height.wrapping_mul(step)),
            step,
        )
    }

    #[inline(always)]
    pub fn get(&self, pile: usize, height: u8) -> u8 {
        self.cell(self.address(pile, height))
    }

    /// Fills `places` with the values of a pile, from the bottom up.
    #[inline(always)]
    pub fn read<'a>(&self, pile: usize, places: impl Iterator<Item = &'a mut u8>) {
        let (mut address, step) = (self.address(pile, 0), self.step(pile));
        for place in places {
            *place = self.cell(address);
            address = address.wrapping_add(step);
        }
    }

    /// The top value of a pile, or any byte if it is empty.
    #[inline(always)]
    pub fn peek(&self, pile: usize) -> u8 {
        let step = self.step(pile);
        self.cell(cell_beyond(self.top(pile).wrapping_sub(step), step))
    }

    #[inline(always)]
    pub(crate) fn cell(&self, address: u8) -> u8 {
        self.cells[usize::from(address)]
    }

    #[inline(always)]
    pub(crate) fn set_cell(&mut self, address: u8, value: u8) {
        self.cells[usize::from(address)] = value;
    }

    /// Lifts the top value off a pile that is not empty.
    #[inline(always)]
    pub(crate) fn pop(&mut self, pile: usize) -> u8 {
        debug_assert!(!self.is_empty(pile));
        let step = self.step(pile);
        let top = self.top(pile).wrapping_sub(step);
        self.fences[TOPS][pile % LANES] = top;
        self.grow(pile, -1);
        self.cell(cell_beyond(top, step))
    }

    #[inline(always)]
    pub(super) fn push_into_room(&mut self, pile: usize, value: u8) {
        let (top, step) = (self.top(pile), self.step(pile));
        self.set_cell(cell_beyond(top, step), value);
        self.fences[TOPS][pile % LANES] = top.wrapping_add(step);
        self.grow(pile, 1);
    }

    /// Lifts up to 16 values at once. The one that lay deepest is the lowest byte.
    #[inline(always)]
    pub(super) fn lift(&mut self, pile: usize, count: u8) -> u128 {
        let (top, step) = (self.top(pile), self.step(pile));
        let lowered = top.wrapping_sub(count.wrapping_mul(step));
        self.fences[TOPS][pile % LANES] = lowered;
        self.grow(pile, -i64::from(count));
        let block = |start: u8| {
            *self.cells[start.into()..]
                .first_chunk()
                .expect("the vector has a margin")
        };
        match step {
            UP => u128::from_le_bytes(block(lowered)),
            _ => u128::from_be_bytes(block(top)) >> (8 * (16 - count)),
        }
    }

    /// Moves two piles that stand base to base into cells that are free or their own. The distance
    /// wraps, so 255 is one cell down.
    #[inline]
    pub(super) fn slide_block(&mut self, [falling, rising]: [usize; 2], by: u8) {
        let block = usize::from(self.top(falling))..usize::from(self.top(rising));
        let target = self.top(falling).wrapping_add(by);
        self.cells.copy_within(block, target.into());
        for fences in &mut self.fences {
            for pile in [falling % LANES, rising % LANES] {
                fences[pile] = fences[pile].wrapping_add(by);
            }
        }
    }

    /// As many cells as a small vector has, from `start` on.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub(super) fn small_cells(&mut self, start: u8) -> &mut [u8; SMALL_CELLS] {
        let cells = &mut self.cells[usize::from(start) % SMALL_CELLS..];
        cells.first_chunk_mut().expect("the vector is longer")
    }

    /// The bases and the tops, for a change that keeps every size.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub(super) fn fences_mut(&mut self) -> &mut [Lanes; 2] {
        &mut self.fences
    }

    /// Sets every base, top and size without touching any cell.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub(super) fn set_fences(&mut self, fences: [Lanes; 2], lens: u128) {
        (self.fences, self.lens) = (fences, [lens as u64, (lens >> 64) as u64]);
    }

    /// Gives new bases, in rising order, to piles that all grow up.
    #[inline(always)]
    pub(super) fn rebase(&mut self, bases: &Lanes) {
        let lens = self.upward_lens();
        let before = self.cells;
        if lens.iter().all(|&len| usize::from(len) <= BLOCK) {
            // A block runs past the end of its pile, where the next pile's block overwrites it.
            for (pile, &base) in (0..self.count()).zip(bases) {
                let (from, to) = (usize::from(self.base(pile)), usize::from(base));
                self.cells[to..to + BLOCK].copy_from_slice(&before[from..from + BLOCK]);
            }
        } else {
            for (pile, &base) in (0..self.count()).zip(bases) {
                let (from, to) = (self.extent(pile), usize::from(base));
                self.cells[to..to + from.len()].copy_from_slice(&before[from]);
            }
        }
        self.fences = [
            *bases,
            std::array::from_fn(|pile| bases[pile].wrapping_add(lens[pile])),
        ];
    }
}

/// The cell on the far side of `fence`, for a pile that grows by `step`.
#[inline(always)]
fn cell_beyond(fence: u8, step: u8) -> u8 {
    // The signed shift turns `UP` into 0 and leaves `DOWN` at minus one.
    fence.wrapping_add_signed(step as i8 >> 1)
}
