//! What the arena is told of how Klondike's piles grow.

use std::sync::LazyLock;

use cardlab_core::arena::{Demand, Tuning};

/// The layout of the `tuned` policy, as `cargo run --release --example tune_arena` prints it: for
/// each gap, the indexes of its two piles (13 is no pile), its forecast when full, and its decay.
const TUNED_GAPS: [([u8; 2], u8, u8); 7] = [
    ([0, 1], 6, 84),
    ([12, 13], 8, 30),
    ([9, 2], 18, 52),
    ([11, 4], 12, 32),
    ([5, 7], 15, 56),
    ([6, 3], 18, 60),
    ([10, 8], 15, 39),
];

pub(super) fn tuning() -> &'static Tuning {
    static TUNING: LazyLock<Tuning> = LazyLock::new(|| {
        Tuning::new(
            &TUNED_GAPS.map(|(piles, when_full, decay)| (piles, Demand { when_full, decay })),
        )
    });
    &TUNING
}
