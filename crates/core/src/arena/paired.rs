//! `paired`: neighbours face each other, and a full gap takes half of the cheapest gap's room.

use super::counters::Counters;
use super::pairs::Pairs;
use super::piles::Piles;

/// The piles in their own order, with equal gaps.
pub(super) fn start(slots: u8, sizes: &[u8]) -> (Piles, Pairs) {
    let order: Vec<u8> = (0..sizes.len().next_multiple_of(2) as u8).collect();
    let pairs = Pairs::new(&order);
    let free = usize::from(slots - sizes.iter().sum::<u8>());
    let free_before = |gap: usize| (gap * free / pairs.gap_count()).min(free) as u8;
    let gaps = std::array::from_fn(|gap| free_before(gap + 1) - free_before(gap));
    (pairs.lay_out(slots, sizes, gaps), pairs)
}

#[inline(never)]
pub(super) fn fetch_room(pairs: &Pairs, piles: &mut Piles, pile: usize, counters: &mut Counters) {
    let (survey, full) = (pairs.survey(piles), pairs.gap_of(pile));
    let cards_between = |&gap: &usize| survey.cards_before[gap].abs_diff(survey.cards_before[full]);
    let giver = (0..pairs.gap_count())
        .filter(|&gap| survey.free[gap] > 0)
        .min_by_key(cards_between)
        .expect("the arena has a free cell");
    let mut gaps = survey.free;
    gaps[full] = gaps[giver].div_ceil(2);
    gaps[giver] -= gaps[full];
    pairs.regap(piles, survey.free, gaps, counters);
}
