//! The rule sets that the learned players are tried under, here and in their unit tests.

use cardlab_klondike::Rules;

/// The presets, and every combination of a few draws and passes with the other choices.
pub fn rule_sets() -> Vec<Rules> {
    let mut all = Rules::PRESETS.to_vec();
    for draw in [1, 2, 3, 24] {
        for passes in ["passes1", "passes2", "passes99", "unlimited"] {
            for runs in ["whole", "partial"] {
                for rest in [
                    "worry-auto",
                    "worry-noauto",
                    "noworry-auto",
                    "noworry-noauto",
                ] {
                    all.push(
                        format!("draw{draw}-{passes}-{runs}-{rest}")
                            .parse()
                            .unwrap(),
                    );
                }
            }
        }
    }
    all
}
