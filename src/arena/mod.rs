//! Many piles in one vector of cells, and the policies that make room when two collide.
//! Knows no game.

mod allocator;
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
#[cfg(target_arch = "x86_64")]
mod share_table;
mod shift;
#[cfg(test)]
mod tests;
mod tuned;

pub(crate) use allocator::Arena;
#[cfg(target_arch = "x86_64")]
pub(crate) use avx2::Avx2;
pub(crate) use boxed::built_in_entries;
pub use boxed::{BoxedPolicy, Entry, Settings};
pub use counters::Counters;
pub use custom::{ArenaError, ArenaPolicy, Collision};
pub(crate) use forecast::Demand;
pub use layout::Layout;
pub(crate) use piles::Piles;
pub use policy::{ParsePolicyError, Policy};
pub(crate) use tuned::Tuning;
