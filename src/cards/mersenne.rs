//! The Mersenne Twister MT19937, with which other programs shuffle. Frozen, like their deals.

const WORDS: usize = 624;
const MIDDLE: usize = 397;

pub(super) struct MersenneTwister {
    state: [u32; WORDS],
    next: usize,
}

fn fold(word: u32) -> u32 {
    word ^ word >> 30
}

impl MersenneTwister {
    /// Seeded by one word, as C++ seeds `std::mt19937`.
    pub(super) fn from_word(seed: u32) -> MersenneTwister {
        let mut state = [seed; WORDS];
        for index in 1..WORDS {
            let spread = fold(state[index - 1]).wrapping_mul(1_812_433_253);
            state[index] = spread.wrapping_add(index as u32);
        }
        MersenneTwister { state, next: 0 }
    }

    /// Seeded by all the words of a number, lowest first, as Python seeds `random.Random`.
    pub(super) fn from_number(seed: u128) -> MersenneTwister {
        let key_words = seed.max(1).ilog2() / 32 + 1;
        let key = (0..key_words).map(|index| ((seed >> (32 * index)) as u32).wrapping_add(index));
        let mut twister = MersenneTwister::from_word(19_650_218);
        // Mixing goes round words 1 to 623, each with the word that was mixed before it.
        let mut indexes = (1..WORDS).cycle();
        let mut previous = twister.state[0];
        let mut mix = |index: usize, factor: u32, addend: u32| {
            let mixed = twister.state[index] ^ fold(previous).wrapping_mul(factor);
            previous = mixed.wrapping_add(addend);
            twister.state[index] = previous;
        };
        for (addend, index) in key.cycle().take(WORDS).zip(&mut indexes) {
            mix(index, 1_664_525, addend);
        }
        for index in indexes.take(WORDS - 1) {
            mix(index, 1_566_083_941, (index as u32).wrapping_neg());
        }
        twister.state[0] = 1 << 31;
        twister
    }

    /// Renews only the word that it reads, since a shuffle needs few of the 624.
    pub(super) fn next_u32(&mut self) -> u32 {
        let ahead = |steps: usize| self.state[(self.next + steps) % WORDS];
        let joined = ahead(0) & 0x8000_0000 | ahead(1) & 0x7fff_ffff;
        let mut word = ahead(MIDDLE) ^ joined >> 1 ^ ((joined & 1) * 0x9908_b0df);
        self.state[self.next] = word;
        self.next = (self.next + 1) % WORDS;
        word ^= word >> 11;
        word ^= word << 7 & 0x9d2c_5680;
        word ^= word << 15 & 0xefc6_0000;
        word ^ word >> 18
    }

    /// A multiple of 2^-53 below 1, from two words, as Python's `random()` gives.
    pub(super) fn next_fraction(&mut self) -> f64 {
        let high = u64::from(self.next_u32() >> 5);
        let low = u64::from(self.next_u32() >> 6);
        (high << 26 | low) as f64 / (1_u64 << 53) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_10000th_word_is_the_one_that_cpp_requires() {
        let mut twister = MersenneTwister::from_word(5489);
        let word = std::iter::repeat_with(|| twister.next_u32()).nth(9999);
        assert_eq!(word, Some(4_123_659_995));
    }
}
