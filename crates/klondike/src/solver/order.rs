//! Which successor to try first. The order changes how soon a win is found, never the verdict.

use super::layout::Layout;
use super::masks::{each, either_twin, place, to_children};
use super::state::State;

/// The range of the noise: enough to swap steps of different kinds now and then.
const NOISE: u32 = 130;

/// Scores steps. After a restart it adds noise, so that the search leaves a bad opening behind.
#[derive(Default)]
pub struct Order {
    random: u32,
    noise: u32,
}

impl Order {
    pub fn calm(&mut self) {
        self.noise = 0;
    }

    pub fn shake(&mut self) {
        self.noise = NOISE;
    }

    /// How promising the step from `before` to `after` looks, which ends by moving `card`.
    #[inline]
    pub fn promise(&mut self, layout: &Layout, before: &State, after: &State, card: u64) -> i32 {
        let raises = card & after.foundation != 0;
        let mut score = if card & before.bases != 0 {
            let depth = i32::from(layout.depth[place(card)]);
            100 + 8 * depth - if depth == 0 { 60 } else { 0 }
        } else if card & before.talon_cards != 0 {
            stock_promise(layout, before, after, card)
        } else if raises {
            40
        } else {
            -50
        };
        let fetched = after.face_up & (before.foundation | before.talon_cards) & !card;
        for card in each(fetched) {
            score -= if card & before.foundation != 0 { 15 } else { 5 };
        }
        self.random = self
            .random
            .wrapping_mul(1_664_525)
            .wrapping_add(1_013_904_223);
        score + (((self.random >> 16) * self.noise) >> 16) as i32
    }
}

#[inline]
fn stock_promise(layout: &Layout, before: &State, after: &State, card: u64) -> i32 {
    let limited = !layout.stock.unlimited;
    let mut score = if card & after.foundation == 0 {
        let frees_a_base = either_twin(to_children(card)) & before.bases & !before.landing() != 0;
        40 + if frees_a_base { 40 } else { 0 }
    } else if !limited {
        80 + if card & before.safe(layout) != 0 {
            60
        } else {
            0
        }
    } else {
        -20 + if card & before.safe(layout) != 0 {
            60
        } else {
            0
        }
    };
    let earlier = before.talon.left & (layout.stock.slot(card) - 1);
    let waste = before.talon.waste();
    score -= if !limited {
        earlier.count_ones()
    } else if after.talon.turn_overs < before.talon.turn_overs {
        20 * ((before.talon.left ^ waste).count_ones() + earlier.count_ones())
    } else {
        20 * (earlier & !waste).count_ones()
    } as i32;
    score
}
