//! Knuth's simple method: fetch one cell from the nearest pile that has one.

use super::counters::Counters;
use super::piles::Piles;

#[inline(never)]
pub(super) fn open_one_cell(piles: &mut Piles, full: usize, counters: &mut Counters) {
    let has_room = |&pile: &usize| piles.top(pile) < piles.base(pile + 1);
    let above = (full + 1..piles.count()).find(has_room);
    let below = || (0..full).rfind(has_room);
    let (moving, by) = match above {
        Some(giver) => (full + 1..giver + 1, 1),
        None => (
            below().expect("the arena has a free cell") + 1..full + 1,
            -1,
        ),
    };
    let mut bases = std::array::from_fn(|pile| piles.base(pile));
    for pile in moving {
        bases[pile] = u8::wrapping_add_signed(bases[pile], by);
        counters.count_new_address(piles.len(pile));
    }
    piles.rebase(&bases);
}
