//! The piles under a policy: every push, and the room that it needs.

use super::boxed::{BoxedPolicy, Kind};
use super::counters::Counters;
use super::custom::{ArenaError, Collision, CustomState};
use super::garwick::Garwick;
use super::method::Method;
use super::pairs::Pairs;
use super::piles::{LANES, Lanes, Piles};
use super::tuned::Tuning;
use super::{paired, shift};

/// Piles in one vector, the policy that makes room for them, and what that has cost.
#[derive(Clone)]
pub struct Arena {
    pub(super) piles: Piles,
    /// For each pile, the fence that its top grows toward: see [`Piles::distance_to`].
    walls: Lanes,
    pub(super) counters: Counters,
    collision_heights: u64,
    pub(super) state: PolicyState,
    pub(super) collide: Collide,
}

/// Does the whole of an [`Arena::push`] that finds no room.
pub(super) type Collide = fn(&mut Arena, usize, u8, u8);

#[derive(Clone)]
#[repr(u8)]
pub(super) enum PolicyState {
    Garwick(Garwick),
    Shift,
    Paired(Pairs),
    Tuned(&'static Tuning),
    Custom(Box<CustomState>),
}

impl Arena {
    /// Lays the piles out at their starting sizes, for the caller to fill. There is no arena
    /// under the policy `none`. The piles must never hold more than `slots` values in all.
    pub fn start(
        policy: &BoxedPolicy,
        slots: u8,
        sizes: &[u8],
        tuning: fn() -> &'static Tuning,
    ) -> Result<Option<Arena>, ArenaError> {
        let mut in_order = Piles::evenly_spread(slots, sizes);
        let next_bases = std::array::from_fn(|pile| Piles::base_fence(pile + 1));
        let (piles, walls, state) = match &policy.0 {
            &Kind::BuiltIn(method) => match method {
                Method::None => return Ok(None),
                Method::Garwick(shares) => {
                    let garwick = Garwick::new(&in_order, shares);
                    (in_order, next_bases, PolicyState::Garwick(garwick))
                }
                Method::Shift => (in_order, next_bases, PolicyState::Shift),
                Method::Paired => {
                    let (piles, pairs) = paired::start(slots, sizes);
                    (piles, pairs.walls(), PolicyState::Paired(pairs))
                }
                Method::Tuned => {
                    let (piles, pairs) = tuning().start(slots, sizes);
                    (piles, pairs.walls(), PolicyState::Tuned(tuning()))
                }
            },
            Kind::Custom(custom) => {
                let (state, walls) = CustomState::start(custom, &mut in_order)?;
                (in_order, walls, PolicyState::Custom(Box::new(state)))
            }
        };
        let collide: Collide = Arena::collide_by_any_policy;
        #[cfg(target_arch = "x86_64")]
        let collide = match policy.0 {
            Kind::BuiltIn(Method::KNUTH) => super::vector_garwick::paths(&piles)
                .last()
                .unwrap_or(collide),
            _ => collide,
        };
        Ok(Some(Arena {
            piles,
            walls,
            counters: Counters::default(),
            collision_heights: 0,
            state,
            collide,
        }))
    }

    /// Resets all but the cells' contents to `start`, the arena that this was cloned from.
    #[inline]
    pub fn restart(&mut self, start: &Arena) {
        self.piles.lay_out_like(&start.piles);
        self.walls = start.walls;
        self.counters = start.counters;
        self.collision_heights = start.collision_heights;
        self.state.clone_from(&start.state);
    }

    #[inline(always)]
    pub fn piles(&self) -> &Piles {
        &self.piles
    }

    /// For filling the piles at the start.
    #[inline(always)]
    pub fn set_cell(&mut self, address: u8, value: u8) {
        self.piles.set_cell(address, value);
    }

    #[inline]
    pub fn counters(&self) -> Counters {
        self.counters
    }

    /// Bit `h` flips whenever a push onto a pile of `h` values collides. One move pushes at each
    /// height at most once, so the bits that it changes tell which of its pushes collided.
    pub fn collision_heights(&self) -> u64 {
        self.collision_heights
    }

    /// How a user's policy has failed, after which the counters mean nothing.
    #[inline]
    pub fn error(&self) -> Option<&ArenaError> {
        match &self.state {
            PolicyState::Custom(state) => state.error.as_ref(),
            _ => None,
        }
    }

    /// Lifts one value and pushes it. In between, `meanwhile` gets the value that lay beneath it, or
    /// any byte if none did. The processor overlaps that work with a repacking, which it could not do
    /// if the work came after the mispredicted branch.
    #[inline(always)]
    pub fn transfer(&mut self, from: usize, to: usize, meanwhile: impl FnOnce(u8)) {
        let value = self.piles.pop(from);
        meanwhile(self.piles.peek(from));
        self.push(to, value, 0);
    }

    /// Lifts and pushes `count` values, one at a time, which reverses their order. There is at
    /// least one. Returns the last.
    #[inline(always)]
    pub fn pour(&mut self, from: usize, to: usize, mut count: u8) -> u8 {
        loop {
            let value = self.piles.pop(from);
            self.push(to, value, 0);
            count -= 1;
            if count == 0 {
                return value;
            }
        }
    }

    /// As [`Arena::transfer`] for `count` values, from 1 to 16, which keep their order.
    #[inline(always)]
    pub fn carry(&mut self, from: usize, to: usize, count: u8, meanwhile: impl FnOnce(u8)) {
        let mut lifted = self.piles.lift(from, count);
        meanwhile(self.piles.peek(from));
        for following in (0..count).rev() {
            self.push(to, lifted as u8, following);
            lifted >>= 8;
        }
    }

    /// Pushes `value`, with `following` more values already lifted and still to come.
    #[inline(always)]
    pub(super) fn push(&mut self, pile: usize, value: u8, following: u8) {
        if self.room(pile) == 0 {
            return (self.collide)(self, pile, value, following);
        }
        self.piles.push_into_room(pile, value);
    }

    /// The values that a pile can take before it collides.
    #[inline(always)]
    pub(super) fn room(&self, pile: usize) -> u8 {
        self.piles.distance_to(pile, self.walls[pile % LANES])
    }

    #[inline(always)]
    pub(super) fn count_collision(&mut self, pile: usize) {
        self.counters.collisions += 1;
        self.collision_heights ^= 1 << (self.piles.len(pile) % 64);
    }

    #[inline(never)]
    pub(super) fn collide_by_any_policy(&mut self, pile: usize, value: u8, following: u8) {
        self.count_collision(pile);
        let (piles, counters) = (&mut self.piles, &mut self.counters);
        match &mut self.state {
            PolicyState::Garwick(garwick) => garwick.repack(piles, pile, counters),
            PolicyState::Shift => shift::open_one_cell(piles, pile, counters),
            PolicyState::Paired(pairs) => paired::fetch_room(pairs, piles, pile, counters),
            PolicyState::Tuned(tuning) => tuning.make_room(piles, pile, following, counters),
            PolicyState::Custom(state) => {
                let pending = usize::from(following) + 1;
                self.walls = state.make_room(piles, Collision { pile, pending }, counters);
            }
        }
        piles.push_into_room(pile, value);
    }
}
