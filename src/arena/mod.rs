//! Many piles in one vector of cells, and the policies that make room when two collide.
//! Knows no game.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod boxed;
mod counters;
mod custom;
mod forecast;
mod garwick;
mod layout;
mod paired;
mod pairs;
mod piles;
mod policy;
mod shift;
#[cfg(test)]
mod tests;
mod tuned;

pub(crate) use boxed::built_in_entries;
pub use boxed::{BoxedPolicy, Entry, Settings};
pub use counters::Counters;
pub use custom::{ArenaError, ArenaPolicy, Collision};
pub(crate) use forecast::Demand;
pub use layout::Layout;
pub(crate) use piles::Piles;
pub use policy::{ParsePolicyError, Policy};
pub(crate) use tuned::Tuning;

use boxed::Kind;
use custom::CustomState;
use garwick::Garwick;
use pairs::Pairs;
use piles::{LANES, Lanes};
use policy::Method;

/// What the user of an arena knows about one pile in advance.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PileProfile {
    pub(crate) starts_with: u8,
    pub(crate) holds_at_most: u8,
}

impl PileProfile {
    fn free_cells(slots: u8, profiles: &[PileProfile]) -> u8 {
        slots - profiles.iter().map(|pile| pile.starts_with).sum::<u8>()
    }
}

/// Whoever sees to it that a push has room.
pub(crate) trait Room {
    /// Pushes `value`, with `following` more values already lifted and still to come.
    fn push(&mut self, piles: &mut Piles, pile: usize, value: u8, following: u8);

    /// Lifts and pushes `count` values, one at a time, which reverses their order. There is at
    /// least one. Returns the last.
    fn pour(&mut self, piles: &mut Piles, from: usize, to: usize, count: u8) -> u8;

    /// Lifts `count` values, from 1 to 16, and then pushes them in their old order. Tells `landed`
    /// of each.
    fn carry(
        &mut self,
        piles: &mut Piles,
        from: usize,
        to: usize,
        count: u8,
        landed: impl FnMut(u8),
    );
}

/// The room of piles laid out by [`Piles::separate`], which never collide.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Separate;

impl Room for Separate {
    #[inline(always)]
    fn push(&mut self, piles: &mut Piles, pile: usize, value: u8, _following: u8) {
        piles.push_into_room(pile, value);
    }

    #[inline(always)]
    fn pour(&mut self, piles: &mut Piles, from: usize, to: usize, count: u8) -> u8 {
        piles.pour_into_room(from, to, count)
    }

    #[inline(always)]
    fn carry(
        &mut self,
        piles: &mut Piles,
        from: usize,
        to: usize,
        count: u8,
        landed: impl FnMut(u8),
    ) {
        piles.carry_into_room(from, to, count, landed);
    }
}

/// A policy at work on one set of [`Piles`], with its counters.
#[derive(Clone, Debug)]
pub(crate) struct Arena {
    keeper: Keeper,
    /// For each pile, the fence that its top grows toward.
    walls: Lanes,
    counters: Counters,
    collision_heights: u64,
}

#[derive(Clone, Debug)]
enum Keeper {
    Garwick(Garwick),
    Shift,
    Paired(Pairs),
    Tuned(&'static Tuning),
    Custom(Box<CustomState>),
}

impl Arena {
    /// Lays the piles out at their starting sizes, for the caller to fill. There is no arena
    /// under the policy `none`. The piles must never hold more than `slots` values in all.
    pub(crate) fn start(
        policy: &BoxedPolicy,
        slots: u8,
        profiles: &[PileProfile],
        tuning: fn() -> &'static Tuning,
    ) -> Result<(Piles, Option<Arena>), ArenaError> {
        let in_order = || Piles::evenly_spread(slots, profiles);
        let next_bases = std::array::from_fn(|pile| Piles::base_fence(pile + 1));
        let method = match &policy.0 {
            Kind::BuiltIn(policy) => policy.method(),
            Kind::Custom(custom) => {
                let mut piles = in_order();
                let (state, walls) = CustomState::start(custom, &mut piles)?;
                let arena = Arena {
                    keeper: Keeper::Custom(Box::new(state)),
                    walls,
                    counters: Counters::default(),
                    collision_heights: 0,
                };
                return Ok((piles, Some(arena)));
            }
        };
        let (piles, walls, keeper) = match method {
            Method::None => return Ok((Piles::separate(profiles), None)),
            Method::Garwick(shares) => {
                let garwick = Garwick::new(&in_order(), shares);
                (in_order(), next_bases, Keeper::Garwick(garwick))
            }
            Method::Shift => (in_order(), next_bases, Keeper::Shift),
            Method::Paired => {
                let (piles, pairs) = paired::start(slots, profiles);
                (piles, pairs.walls(), Keeper::Paired(pairs))
            }
            Method::Tuned => {
                let (piles, pairs) = tuning().start(slots, profiles);
                (piles, pairs.walls(), Keeper::Tuned(tuning()))
            }
        };
        let arena = Arena {
            keeper,
            walls,
            counters: Counters::default(),
            collision_heights: 0,
        };
        Ok((piles, Some(arena)))
    }

    /// How a user's policy has failed, after which the counters mean nothing.
    #[inline]
    pub(crate) fn error(&self) -> Option<&ArenaError> {
        match &self.keeper {
            Keeper::Custom(state) => state.error.as_ref(),
            _ => None,
        }
    }

    pub(crate) fn counters(&self) -> Counters {
        self.counters
    }

    /// Bit `h` flips whenever a push onto a pile of `h` values collides. One move pushes at each
    /// height at most once, so the bits that it changes tell which of its pushes collided.
    pub(crate) fn collision_heights(&self) -> u64 {
        self.collision_heights
    }

    #[inline(always)]
    fn free_cells(&self, piles: &Piles, pile: usize) -> u8 {
        piles.distance_to(pile, self.walls[pile % LANES])
    }

    #[inline(never)]
    fn make_room(&mut self, piles: &mut Piles, pile: usize, following: u8) {
        let counters = &mut self.counters;
        counters.collisions += 1;
        self.collision_heights ^= 1 << (piles.len(pile) % 64);
        match &mut self.keeper {
            Keeper::Garwick(garwick) => garwick.repack(piles, pile, counters),
            Keeper::Shift => shift::open_one_cell(piles, pile, counters),
            Keeper::Paired(pairs) => paired::fetch_room(pairs, piles, pile, counters),
            Keeper::Tuned(tuning) => tuning.make_room(piles, pile, following, counters),
            Keeper::Custom(state) => {
                let pending = usize::from(following) + 1;
                self.walls = state.make_room(piles, Collision { pile, pending }, counters);
            }
        }
    }
}

impl Room for Arena {
    #[inline(always)]
    fn push(&mut self, piles: &mut Piles, pile: usize, value: u8, following: u8) {
        if self.free_cells(piles, pile) == 0 {
            self.make_room(piles, pile, following);
        }
        piles.push_into_room(pile, value);
    }

    #[inline(always)]
    fn pour(&mut self, piles: &mut Piles, from: usize, to: usize, mut count: u8) -> u8 {
        loop {
            let value = piles.pop(from);
            self.push(piles, to, value, 0);
            count -= 1;
            if count == 0 {
                return value;
            }
        }
    }

    #[inline(always)]
    fn carry(
        &mut self,
        piles: &mut Piles,
        from: usize,
        to: usize,
        count: u8,
        mut landed: impl FnMut(u8),
    ) {
        let mut lifted = piles.lift(from, count);
        for following in (0..count).rev() {
            let value = lifted as u8;
            self.push(piles, to, value, following);
            landed(value);
            lifted >>= 8;
        }
    }
}
