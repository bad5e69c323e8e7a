//! `tuned`: facing pairs in an order made for the workload, with room shared out by a forecast.

use super::counters::Counters;
use super::forecast::{Demand, Forecast};
use super::pairs::Pairs;
use super::piles::Piles;

/// The pile order and the forecasts that were tuned for one game.
pub struct Tuning {
    pairs: Pairs,
    forecast: Forecast,
}

impl Tuning {
    /// Each gap from the start of the vector: the pile that grows up into it, the pile that grows
    /// down, and its demand. An odd pile out faces the number after the last pile's.
    pub fn new(gaps: &[([u8; 2], Demand)]) -> Tuning {
        let (pairs, demands): (Vec<[u8; 2]>, Vec<Demand>) = gaps.iter().copied().unzip();
        Tuning {
            pairs: Pairs::new(pairs.as_flattened()),
            forecast: Forecast::new(&demands),
        }
    }

    pub(super) fn start(&self, slots: u8, sizes: &[u8]) -> (Piles, &Pairs) {
        let gaps = self.forecast.start(slots - sizes.iter().sum::<u8>());
        (self.pairs.lay_out(slots, sizes, gaps), &self.pairs)
    }

    /// Makes room for all of a run at once: the card that collided and those that follow it.
    #[inline(never)]
    pub(super) fn make_room(
        &self,
        piles: &mut Piles,
        pile: usize,
        following: u8,
        counters: &mut Counters,
    ) {
        let (survey, full) = (self.pairs.survey(piles), self.pairs.gap_of(pile));
        let gaps = self
            .forecast
            .plan(survey.free, survey.cards_before, full, following + 1);
        self.pairs.regap(piles, survey.free, gaps, counters);
    }
}
