//! The exact distribution of a seat's tricks when a shuffled deck is played from the top.
//!
//! Given the suits of a trick, each card of the suit led is equally likely to be the highest,
//! whatever happened in other tricks. So ranks drop out, and a state needs only the cards left in
//! each suit, whether the seat leads, and its tricks so far.

use std::collections::BTreeMap;

use super::{SEATS, TRICKS, Variant};

/// The cards left in each suit, sorted, since the suits are interchangeable.
type SuitsLeft = [u8; 4];

/// The chance of each count of tricks so far, with the seat not leading and leading.
type Chances = [[f64; TRICKS + 1]; 2];

/// The chance that `seat` takes 0, 1, ... `tricks` of the first `tricks` tricks of a shuffled deck.
///
/// ```
/// use cardlab::ponte::{Variant, odds};
///
/// let all_thirteen = odds(Variant::Ponte, 0, 13)[13];
/// assert!((all_thirteen - 0.009_210_144).abs() < 1e-9);
/// ```
///
/// # Panics
/// If `seat` is over 3 or `tricks` is over 13.
pub fn odds(variant: Variant, seat: usize, tricks: usize) -> Vec<f64> {
    assert!(seat < SEATS, "there is no seat {seat}");
    assert!(tricks <= TRICKS, "a deck does not hold {tricks} tricks");
    let mut start = Chances::default();
    start[usize::from(seat == 0)][0] = 1.0;
    let mut states = BTreeMap::from([([13; 4], start)]);
    for _ in 0..tricks {
        let mut next: BTreeMap<SuitsLeft, Chances> = BTreeMap::new();
        for (&left, before) in &states {
            for (left, outcome) in outcomes(left) {
                advance(variant, before, outcome, next.entry(left).or_default());
            }
        }
        states = next;
    }
    let chance_of = |won: usize| states.values().flatten().map(|row| row[won]).sum();
    (0..=tricks).map(chance_of).collect()
}

/// The chance that a trick leaves certain suits and is won by the leader, or by one given follower.
#[derive(Clone, Copy, Default)]
struct Outcome {
    leader_wins: f64,
    follower_wins: f64,
}

/// Where one trick can lead from `left`.
fn outcomes(left: SuitsLeft) -> BTreeMap<SuitsLeft, Outcome> {
    let total: u8 = left.iter().sum();
    let draws: f64 = (0..4).map(|drawn| f64::from(total - drawn)).product();
    let mut outcomes: BTreeMap<SuitsLeft, Outcome> = BTreeMap::new();
    for pattern in 0..256 {
        let suits: [usize; SEATS] = std::array::from_fn(|turn| pattern >> (2 * turn) & 3);
        let (mut after, mut ways) = (left, 1);
        for suit in suits {
            ways *= u32::from(after[suit]);
            after[suit] = after[suit].saturating_sub(1);
        }
        if ways == 0 {
            continue;
        }
        after.sort_unstable();
        let chance = f64::from(ways) / draws;
        let contenders = suits.iter().filter(|&&suit| suit == suits[0]).count() as f64;
        let outcome = outcomes.entry(after).or_default();
        outcome.leader_wins += chance / contenders;
        outcome.follower_wins += (chance - chance / contenders) / 3.0;
    }
    outcomes
}

fn advance(variant: Variant, before: &Chances, outcome: Outcome, after: &mut Chances) {
    let Outcome {
        leader_wins,
        follower_wins,
    } = outcome;
    let as_follower = (follower_wins, leader_wins + 2.0 * follower_wins);
    let as_leader = (leader_wins, 3.0 * follower_wins);
    for (leads, (wins, loses)) in [as_follower, as_leader].into_iter().enumerate() {
        let (leads_after_win, leads_after_loss) = match variant {
            Variant::Ponte => (leads, leads),
            Variant::PontePlusPlus => (1, 0),
        };
        for won in 0..TRICKS {
            after[leads_after_win][won + 1] += before[leads][won] * wins;
            after[leads_after_loss][won] += before[leads][won] * loses;
        }
    }
}

/// The mean of a distribution from [`odds`].
pub(crate) fn expected_tricks(odds: &[f64]) -> f64 {
    (0..)
        .zip(odds)
        .map(|(won, chance)| f64::from(won) * chance)
        .sum()
}
