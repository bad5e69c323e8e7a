//! The positions seen so far, under their full keys, with the stock cards tried from each.

use super::layout::Layout;
use super::state::State;
use super::stock::highest_slot;

/// The first word holds the stock (24 bits), the progress (31), four pins and the turn-overs left
/// (5). The second holds the slots tried (24) and the other pins. A first word of zero marks a free
/// entry, so the progress is stored plus one.
type Entry = [u64; 2];

const SLOTS: u64 = (1 << 24) - 1;
const TURN_OVERS_SHIFT: u32 = 59;
const FIRST_SIZE: usize = 256;

#[derive(Default)]
pub struct TranspositionTable {
    entries: Vec<Entry>,
    /// The last outgrown allocation, kept so that small searches allocate nothing.
    spare: Vec<Entry>,
    used: usize,
    most_entries: usize,
}

/// The key of `state`, with no turn-overs and no slots tried.
#[inline]
fn key(state: &State) -> Entry {
    // Nothing is pinned on an ace or a two, so 44 bits remain: 4 go in the first word.
    let pins = state.pins >> 8;
    let board = u64::from(state.progress + 1) << 24 | u64::from(state.talon.left);
    [board | (pins & 0xF) << 55, pins >> 4 << 24]
}

#[inline]
fn without_extras(entry: Entry) -> Entry {
    [entry[0] & ((1 << TURN_OVERS_SHIFT) - 1), entry[1] & !SLOTS]
}

impl TranspositionTable {
    /// Empties the table, and keeps it within `bytes` from now on, even while it grows.
    pub fn reset(&mut self, bytes: u64) {
        // Growing holds the old entries beside twice as many new ones.
        let entries = (bytes / size_of::<Entry>() as u64 / 3 * 2).clamp(FIRST_SIZE as u64, 1 << 31);
        self.most_entries = 1 << entries.ilog2();
        self.entries.clear();
        self.entries.shrink_to(1 << 16);
        self.entries.resize(FIRST_SIZE, [0; 2]);
        self.used = 0;
    }

    /// Whether nothing more may be claimed.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.used >= self.most_entries / 8 * 7
    }

    /// Visits with the same cards but other turn-overs start at the same place, so one scan meets all.
    #[inline]
    fn home(&self, key: Entry) -> usize {
        let mixed = (key[0] ^ key[1].rotate_left(23)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let mixed = (mixed ^ mixed >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        (mixed >> 32) as usize & (self.entries.len() - 1)
    }

    /// Drops from `state` the stock cards that other visits have tried, and records the rest as
    /// tried. False if none is left.
    #[inline]
    pub fn claim(&mut self, layout: &Layout, state: &mut State) -> bool {
        let key = key(state);
        let talon = &mut state.talon;
        let mut index = self.home(key);
        let mut own = None;
        while self.entries[index][0] != 0 {
            let entry = self.entries[index];
            let turn_overs = (entry[0] >> TURN_OVERS_SHIFT) as u8;
            if without_extras(entry) == key && turn_overs >= talon.turn_overs {
                let tried = (entry[1] & SLOTS) as u32;
                talon.untried &= !tried;
                // A visit that tried the last card has also tried every card of its next pass.
                let turned_over = tried & highest_slot(talon.left) != 0;
                if turned_over {
                    talon.next_pass = 0;
                }
                if turn_overs == talon.turn_overs {
                    own = Some(index);
                } else if turned_over && !layout.stock.forces_aces() {
                    talon.untried &= !layout.stock.fresh_pass(talon.left);
                }
                if talon.untried == 0 {
                    return false;
                }
            }
            index = (index + 1) & (self.entries.len() - 1);
        }
        if let Some(own) = own {
            self.entries[own][1] |= u64::from(talon.untried);
            return true;
        }
        self.entries[index] = [
            key[0] | u64::from(talon.turn_overs) << TURN_OVERS_SHIFT,
            key[1] | u64::from(talon.untried),
        ];
        self.used += 1;
        if self.used * 2 > self.entries.len() && self.entries.len() < self.most_entries {
            self.grow();
        }
        true
    }

    /// Undoes the claim of a state whose search was left unfinished.
    pub fn release(&mut self, state: &State) {
        let key = key(state);
        let first_word = key[0] | u64::from(state.talon.turn_overs) << TURN_OVERS_SHIFT;
        let mut index = self.home(key);
        while self.entries[index][0] != first_word || self.entries[index][1] & !SLOTS != key[1] {
            index = (index + 1) & (self.entries.len() - 1);
        }
        self.entries[index][1] &= !u64::from(state.talon.untried);
    }

    #[cold]
    fn grow(&mut self) {
        let size = self.entries.len();
        let size = (size * if size < 1 << 18 { 4 } else { 2 }).min(self.most_entries);
        self.spare.clear();
        self.spare.resize(size, [0; 2]);
        let old = std::mem::replace(&mut self.entries, std::mem::take(&mut self.spare));
        for &entry in old.iter().filter(|entry| entry[0] != 0) {
            let mut index = self.home(without_extras(entry));
            while self.entries[index][0] != 0 {
                index = (index + 1) & (size - 1);
            }
            self.entries[index] = entry;
        }
        if old.capacity() <= 1 << 16 {
            self.spare = old;
        }
    }
}
