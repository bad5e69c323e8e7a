//! Two-sided tails and critical values.

use std::f64::consts::{LN_2, SQRT_2};

use statrs::function::beta::beta_reg;
use statrs::function::erf::{erfc, erfc_inv};
use statrs::function::factorial::ln_binomial;

/// From here on Student's t is the normal to the digits printed, and the beta function is not.
const NORMAL_FREEDOM: u64 = 100_000_000;

/// The `z` that a standard normal exceeds in size with probability `alpha`.
pub(super) fn normal_critical(alpha: f64) -> f64 {
    SQRT_2 * erfc_inv(alpha)
}

/// The probability that Student's t exceeds `t` in size.
pub(super) fn student_tails(t: f64, freedom: u64) -> f64 {
    if freedom >= NORMAL_FREEDOM {
        return erfc(t.abs() / SQRT_2);
    }
    let freedom = freedom as f64;
    beta_reg(freedom / 2.0, 0.5, freedom / (freedom + t * t))
}

/// The value that Student's t exceeds in size with probability `alpha`.
pub(super) fn student_critical(alpha: f64, freedom: u64) -> f64 {
    // One degree of freedom has the heaviest tails, and there the answer is below 1 / alpha.
    last_where(0.0, 1.0 / alpha, |t| student_tails(t, freedom) > alpha)
}

/// The probability that fair coin tosses split at least as unevenly as `heads` to `tails`.
pub(super) fn fair_coin_tails(heads: u64, tails: u64) -> f64 {
    if heads.abs_diff(tails) <= 1 {
        return 1.0;
    }
    let (tosses, fewer) = (heads.saturating_add(tails), heads.min(tails));
    // The beta function in `statrs` gives up after 140 terms, too few for millions of tosses.
    // So the terms are summed here, each relative to the largest.
    let (mut term, mut sum) = (1.0, 1.0);
    for count in (1..=fewer).rev() {
        term *= count as f64 / (tosses - count + 1) as f64;
        sum += term;
        if term < f64::EPSILON {
            break;
        }
    }
    let ln_largest = ln_binomial(tosses, fewer) - tosses as f64 * LN_2;
    (2.0 * sum * ln_largest.exp()).min(1.0)
}

/// Where `holds` stops being true on the way from `inside` to `outside`, by bisection.
pub(super) fn last_where(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..64 {
        let middle = (inside + outside) / 2.0;
        if holds(middle) {
            inside = middle;
        } else {
            outside = middle;
        }
    }
    inside
}
