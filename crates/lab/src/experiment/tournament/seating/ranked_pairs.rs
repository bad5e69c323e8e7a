//! Tideman's Ranked Pairs, with the rule for ties of Zavist and Tideman (1989).

use std::cmp::Reverse;

/// The entrants from the best to the worst. `margin(a, b)` is by how much `a` beats `b`.
///
/// The wins are taken from the largest down, and each stands unless those that stand already
/// imply the opposite. Among equal margins the pair with the earlier entrants comes first.
pub(super) fn ranked_pairs(entrants: usize, margin: impl Fn(usize, usize) -> i128) -> Vec<usize> {
    let mut wins = Vec::new();
    for a in 0..entrants {
        for b in a + 1..entrants {
            let lead = margin(a, b);
            let (winner, loser) = if lead >= 0 { (a, b) } else { (b, a) };
            wins.push((Reverse(lead.abs()), a, b, winner, loser));
        }
    }
    wins.sort_unstable();
    // Whether one is at least as good as the other, by a chain of wins that stand.
    let mut is_above =
        Vec::from_iter((0..entrants).map(|a| Vec::from_iter((0..entrants).map(|b| a == b))));
    for (.., winner, loser) in wins {
        let below = is_above[loser].clone();
        if below[winner] {
            continue;
        }
        for row in is_above.iter_mut().filter(|row| row[winner]) {
            (row.iter_mut().zip(&below)).for_each(|(cell, below)| *cell |= below);
        }
    }
    let mut order: Vec<usize> = (0..entrants).collect();
    order
        .sort_unstable_by_key(|&entrant| is_above[entrant].iter().filter(|&&above| !above).count());
    order
}

#[cfg(test)]
mod tests {
    use cardlab_core::cards::Random;

    use super::*;

    #[test]
    fn the_smallest_win_of_a_cycle_gives_way_and_ties_follow_the_order_of_entry() {
        let margins = [[0, 2, -3], [-2, 0, 5], [3, -5, 0]];
        assert_eq!(ranked_pairs(3, |a, b| margins[a][b]), [1, 2, 0]);
        assert_eq!(ranked_pairs(3, |_, _| 0), [0, 1, 2]);
        let even_cycle = [[0, 1, -1], [-1, 0, 1], [1, -1, 0]];
        assert_eq!(ranked_pairs(3, |a, b| even_cycle[a][b]), [2, 0, 1]);
    }

    #[test]
    fn one_that_beats_all_is_first_and_a_second_copy_changes_no_other_place() {
        let mut random = Random::from_seed(0);
        for _ in 0..500 {
            let leads: [[i128; 5]; 5] =
                [(); 5].map(|()| [(); 5].map(|()| random.next_u32().into()));
            let margin = |a: usize, b: usize| leads[a][b] - leads[b][a];
            let order = ranked_pairs(5, margin);
            if let Some(best) = (0..5).find(|&a| (0..5).all(|b| margin(a, b) >= 0)) {
                assert_eq!(order[0], best);
            }
            let original = [0, 1, 2, 3, 4, random.below(5) as usize];
            let with_copy = ranked_pairs(6, |a, b| margin(original[a], original[b]));
            assert_eq!(
                Vec::from_iter(with_copy.into_iter().filter(|&entrant| entrant < 5)),
                order
            );
        }
    }
}
