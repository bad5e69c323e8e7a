//! The decks of consecutive seeds, shuffled side by side.

use super::deck::UNSHUFFLED;
use super::{Card, Deck};
use crate::cpu::vectorised;

/// The seeds that are shuffled together.
const BATCH: usize = 16;

/// Gives the decks of [`Deck::from_seed`], twice as fast while each seed follows the last.
pub struct Shuffler {
    last_seed: Option<u64>,
    /// The seed of the first of `decks`, or `None` if they cannot be used.
    first_seed: Option<u64>,
    /// Each has spare places, so that no swap needs a bounds check.
    decks: [[Card; 64]; BATCH],
}

impl Default for Shuffler {
    fn default() -> Shuffler {
        Shuffler {
            last_seed: None,
            first_seed: None,
            decks: [[UNSHUFFLED[0]; 64]; BATCH],
        }
    }
}

impl Shuffler {
    #[inline]
    pub fn deck(&mut self, seed: u64) -> Deck {
        let follows = self.last_seed.replace(seed) == Some(seed.wrapping_sub(1));
        if follows && self.ready(seed).is_none() {
            self.refill(seed);
        }
        self.ready(seed).unwrap_or_else(|| Deck::from_seed(seed))
    }

    #[inline]
    fn ready(&self, seed: u64) -> Option<Deck> {
        let place = usize::try_from(seed.wrapping_sub(self.first_seed?)).ok()?;
        self.decks.get(place)?.first_chunk().copied().map(Deck)
    }

    fn refill(&mut self, first_seed: u64) {
        vectorised(
            #[inline(always)]
            || self.shuffle(first_seed),
        );
    }

    /// Each inner loop goes over the seeds, so that no step waits for the one before.
    #[inline(always)]
    fn shuffle(&mut self, first_seed: u64) {
        let mut words = [[0; BATCH]; 64];
        for (block, words) in (0..).zip(words.as_chunks_mut::<16>().0) {
            for place in 0..BATCH {
                let block = chacha8_block(first_seed.wrapping_add(place as u64), block);
                for (words, word) in words.iter_mut().zip(block) {
                    words[place] = word;
                }
            }
        }
        let mut least = [u32::MAX; BATCH];
        for (bound, words) in (2..53).rev().zip(&mut words) {
            for (word, least) in words.iter_mut().zip(&mut least) {
                *least = word.wrapping_mul(bound).min(*least);
                *word = ((u64::from(*word) * u64::from(bound)) >> 32) as u32;
            }
        }
        // A word that may be rejected is left to `Deck::from_seed`.
        self.first_seed = least.iter().all(|&low| low >= 52).then_some(first_seed);
        for cards in &mut self.decks {
            cards[..52].copy_from_slice(&UNSHUFFLED);
        }
        for (last, picks) in (1..52).rev().zip(&words) {
            for (cards, &pick) in self.decks.iter_mut().zip(picks) {
                cards.swap(last, pick as usize % 64);
            }
        }
    }
}

/// Sixteen words of the stream of [`Random::from_seed`](super::Random::from_seed). It has no loop
/// once it is inlined, so the compiler turns a loop over seeds into vector instructions.
#[inline(always)]
fn chacha8_block(seed: u64, block: u32) -> [u32; 16] {
    let mut start = [0; 16];
    // "expand 32-byte k"
    start[..4].copy_from_slice(&[0x6170_7865, 0x3320_646E, 0x7962_2D32, 0x6B20_6574]);
    (start[4], start[5], start[12]) = (seed as u32, (seed >> 32) as u32, block);
    let mut state = start;
    double_round(&mut state);
    double_round(&mut state);
    double_round(&mut state);
    double_round(&mut state);
    for (word, start) in state.iter_mut().zip(start) {
        *word = word.wrapping_add(start);
    }
    state
}

#[inline(always)]
fn double_round(state: &mut [u32; 16]) {
    quarter_round(state, [0, 4, 8, 12]);
    quarter_round(state, [1, 5, 9, 13]);
    quarter_round(state, [2, 6, 10, 14]);
    quarter_round(state, [3, 7, 11, 15]);
    quarter_round(state, [0, 5, 10, 15]);
    quarter_round(state, [1, 6, 11, 12]);
    quarter_round(state, [2, 7, 8, 13]);
    quarter_round(state, [3, 4, 9, 14]);
}

#[inline(always)]
fn quarter_round(state: &mut [u32; 16], [a, b, c, d]: [usize; 4]) {
    let mut mix = |sum: usize, term: usize, mixed: usize, bits| {
        state[sum] = state[sum].wrapping_add(state[term]);
        state[mixed] = (state[mixed] ^ state[sum]).rotate_left(bits);
    };
    mix(a, b, d, 16);
    mix(c, d, b, 12);
    mix(a, b, d, 8);
    mix(c, d, b, 7);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first seed whose shuffle rejects a word.
    const REJECTING: u64 = 3_186_438;

    #[test]
    fn seeds_in_any_order_get_their_own_decks() {
        let mut shuffler = Shuffler::default();
        let starts = [0, 90, 7, REJECTING - 50, (1 << 32) - 9, u64::MAX - 9];
        let runs = starts.map(|start| (0..100).map(move |step| start.wrapping_add(step)));
        for seed in runs.into_iter().flatten().chain([5, 5, 6, 4, 30, 6]) {
            assert_eq!(shuffler.deck(seed), Deck::from_seed(seed), "seed {seed}");
        }
    }

    #[test]
    fn every_path_makes_a_whole_batch_unless_a_word_is_rejected() {
        for (first_seed, is_whole) in [(1 << 40, true), (REJECTING - 3, false)] {
            crate::cpu::assert_paths_agree(
                #[inline(always)]
                || {
                    let mut shuffler = Shuffler::default();
                    shuffler.shuffle(first_seed);
                    for seed in (first_seed..).take(BATCH) {
                        assert_eq!(
                            shuffler.ready(seed),
                            is_whole.then(|| Deck::from_seed(seed))
                        );
                    }
                },
            );
        }
    }
}
