//! Policies that users write, and the checks on their layouts.

use std::fmt;
use std::panic::AssertUnwindSafe;

use super::counters::Counters;
use super::layout::Layout;
use super::piles::{LANES, Lanes, Piles};
use crate::catalog::guard;

/// A way to share one vector among the piles.
///
/// A policy only says where the piles should lie. The arena checks that, moves the cards and does
/// the counting, so a policy can neither lose a card nor hide a copy.
///
/// Derive `Clone` as well: each game gets a clone of the policy as [`start`](ArenaPolicy::start)
/// left it, so fields are per-game memory.
pub trait ArenaPolicy: Send + Sync {
    /// Changes the layout that every game starts with, at no cost. By default the piles lie in the
    /// order of their numbers, all grow up, and have equal shares of the free cells.
    fn start(&mut self, layout: &mut Layout) {
        let _ = layout;
    }

    /// Changes `layout` so that the pile that collided has room for at least one card.
    fn make_room(&mut self, layout: &mut Layout, collision: Collision);
}

/// A push that found no room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Collision {
    /// The pile that is full.
    pub pile: usize,
    /// The cards that have been lifted and wait to land on it, the one that collided included.
    pub pending: usize,
}

/// A policy panicked or asked for a layout that cannot be, or the arena's size is out of range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ArenaError(#[doc(hidden)] pub String);

trait Cloneable: ArenaPolicy {
    fn clone_box(&self) -> Box<dyn Cloneable>;
}

impl<P: ArenaPolicy + Clone + 'static> Cloneable for P {
    fn clone_box(&self) -> Box<dyn Cloneable> {
        Box::new(self.clone())
    }
}

/// A user's policy with the name that messages give it.
pub(super) struct Custom {
    pub(super) name: std::sync::Arc<str>,
    /// A policy that has panicked is never asked again.
    policy: AssertUnwindSafe<Box<dyn Cloneable>>,
}

impl Custom {
    pub(super) fn new<P: ArenaPolicy + Clone + 'static>(policy: P) -> Custom {
        Custom {
            name: std::any::type_name::<P>().into(),
            policy: AssertUnwindSafe(Box::new(policy)),
        }
    }

    fn error(&self, when: impl fmt::Display, cause: impl fmt::Display) -> ArenaError {
        ArenaError(format!("arena {} failed {when}: {cause}", self.name))
    }
}

impl Clone for Custom {
    fn clone(&self) -> Custom {
        Custom {
            name: self.name.clone(),
            policy: AssertUnwindSafe(self.policy.clone_box()),
        }
    }
}

/// A user's policy at work on one game.
#[derive(Clone)]
pub(super) struct CustomState {
    custom: Custom,
    /// The piles from the start of the vector.
    order: Lanes,
    /// Passed to the policy, and kept to reuse its allocations.
    layout: Layout,
    /// After a failure the arena makes room by itself, so that the game can end as it would have.
    pub(super) error: Option<ArenaError>,
}

impl CustomState {
    /// Lets the policy change the default layout of `piles`. Also returns each pile's wall.
    pub(super) fn start(
        custom: &Custom,
        piles: &mut Piles,
    ) -> Result<(CustomState, Lanes), ArenaError> {
        let mut state = CustomState {
            custom: custom.clone(),
            order: [0; LANES],
            layout: Layout::of(piles),
            error: None,
        };
        let (policy, layout) = (&mut state.custom.policy, &mut state.layout);
        guard::catch(|| policy.start(layout))
            .and_then(|()| state.check(piles))
            .map_err(|cause| custom.error("at the start", cause))?;
        let walls = state.apply(piles, &mut Counters::default());
        Ok((state, walls))
    }

    /// Returns each pile's new wall.
    #[inline(never)]
    pub(super) fn make_room(
        &mut self,
        piles: &mut Piles,
        collision: Collision,
        counters: &mut Counters,
    ) -> Lanes {
        let full = collision.pile;
        if self.error.is_none() {
            self.error = self
                .ask(piles, collision)
                .err()
                .map(|cause| (self.custom).error(format_args!("when pile {full} was full"), cause));
        }
        if self.error.is_some() {
            self.layout = Layout::of(piles);
            let free = self.layout.free_cells();
            (0..piles.count()).for_each(|pile| self.layout.set_grows_down(pile, false));
            self.layout.pack(|pile| if pile == full { free } else { 0 });
        }
        self.apply(piles, counters)
    }

    fn ask(&mut self, piles: &Piles, collision: Collision) -> Result<(), String> {
        self.layout.read(piles, &self.order);
        guard::catch(|| self.custom.policy.make_room(&mut self.layout, collision))?;
        self.check(piles)?;
        match self.layout.room(collision.pile) {
            0 => Err("its layout leaves that pile no free cell to grow into".to_owned()),
            _ => Ok(()),
        }
    }

    fn check(&self, piles: &Piles) -> Result<(), String> {
        (self.layout.check(piles)).map_err(|fault| format!("its layout {fault}"))
    }

    /// Moves the cards to a layout that has been checked, and returns each pile's wall.
    fn apply(&mut self, piles: &mut Piles, counters: &mut Counters) -> Lanes {
        let (layout, before) = (&self.layout, *piles);
        let mut walls = [0; LANES];
        for (place, &pile) in layout.order().iter().enumerate() {
            let (base, grows_down) = (layout.base(pile) as u8, layout.grows_down(pile));
            if (base, grows_down) != (before.base(pile), before.grows_down(pile)) {
                counters.count_new_address(before.len(pile));
                piles.place(pile, base, before.len(pile), grows_down);
                for height in 0..before.len(pile) {
                    piles.set_cell(piles.address(pile, height), before.get(pile, height));
                }
            }
            self.order[place] = pile as u8;
            walls[pile] = match layout.pile_ahead(pile) {
                Some(other) if layout.grows_down(other) == grows_down => Piles::base_fence(other),
                Some(other) => Piles::top_fence(other),
                None if grows_down => piles.start_fence(),
                None => Piles::END_FENCE,
            };
        }
        walls
    }
}
