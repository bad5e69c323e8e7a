//! Garwick's shares of the free cells, worked out in advance so that a repacking divides nothing.
//!
//! With Knuth's ratio, pile `j` of `n` has `free * j / (10 * n) + free * 9 * grown / (10 * inc)` free
//! cells before it, rounded down, where `grown` is the growth of the piles before it and `inc` that of
//! all. Each term is a whole number and a fraction, in parts of `1 / (10 * n)`. The first term has no
//! finer parts, so rounding the second down to such parts does not change the result.

use std::sync::OnceLock;

use super::piles::{LANES, Lanes};

/// The table serves vectors of up to this many cells.
const FREE_COUNTS: usize = 64;

/// One term, for 16 piles or for 16 amounts of growth.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Term {
    pub(super) whole: Lanes,
    /// For growth, the fraction. For piles, the largest fraction that can be added without making a
    /// whole cell. Both are less 128, since the processor compares signed bytes.
    pub(super) fraction: Lanes,
}

/// By free cells: the term for piles, and then the term for growth by `inc` from 1 to 15.
pub(super) struct ShareTable([[Term; LANES]; FREE_COUNTS]);

impl ShareTable {
    pub(super) fn for_piles(count: usize) -> &'static ShareTable {
        static TABLES: [OnceLock<Box<ShareTable>>; LANES] = [const { OnceLock::new() }; LANES];
        TABLES[count].get_or_init(|| Box::new(ShareTable::new(count)))
    }

    fn new(count: usize) -> ShareTable {
        let parts = 10 * count;
        let mut table = [[Term::default(); LANES]; FREE_COUNTS];
        for (free, terms) in table.iter_mut().enumerate() {
            for lane in 0..LANES {
                let share = free * lane.min(count);
                terms[0].whole[lane] = (share / parts) as u8;
                terms[0].fraction[lane] = (parts - 1 - share % parts) as u8 ^ 128;
                for (inc, term) in terms.iter_mut().enumerate().skip(lane.max(1)) {
                    let share = free * 9 * count * lane / inc;
                    term.whole[lane] = (share / parts) as u8;
                    term.fraction[lane] = (share % parts) as u8 ^ 128;
                }
            }
        }
        ShareTable(table)
    }

    /// The terms for piles and for growth, unless `inc`, which is at least 1, is too large.
    #[inline(always)]
    pub(super) fn terms(&self, free: u8, inc: u8) -> Option<[&Term; 2]> {
        let terms = &self.0[usize::from(free) % FREE_COUNTS];
        Some([&terms[0], terms.get(usize::from(inc))?])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_share_is_the_exact_quotient() {
        for count in [2, 4, 13, 15] {
            for (free, inc) in (0..64).flat_map(|free| (1..16).map(move |inc| (free, inc))) {
                let table = ShareTable::for_piles(count);
                let [piles, growth] = table.terms(free as u8, inc as u8).unwrap();
                for (j, grown) in (0..=count).flat_map(|j| (0..=inc).map(move |grown| (j, grown))) {
                    let carry = growth.fraction[grown] as i8 > piles.fraction[j] as i8;
                    let found = piles.whole[j] + growth.whole[grown] + u8::from(carry);
                    let exact = free * (j * inc + 9 * count * grown) / (10 * count * inc);
                    assert_eq!(usize::from(found), exact);
                }
            }
        }
    }
}
