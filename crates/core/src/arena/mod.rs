//! Many piles in one vector of cells, and the policies that make room when two collide.
//! Knows no game.

mod allocator;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod boxed;
mod counters;
mod custom;
mod forecast;
mod garwick;
mod layout;
mod method;
mod paired;
mod pairs;
mod piles;
#[cfg(target_arch = "x86_64")]
mod share_table;
mod shift;
#[cfg(test)]
mod tests;
mod tuned;
#[cfg(target_arch = "x86_64")]
mod vector_garwick;

pub use allocator::Arena;
#[cfg(target_arch = "x86_64")]
pub use avx2::Avx2;
#[cfg(target_arch = "x86_64")]
pub use avx512::Avx512;
pub use boxed::{BoxedPolicy, Entry, Settings, built_in_entries};
pub use counters::Counters;
pub use custom::{ArenaError, ArenaPolicy, Collision};
pub use forecast::{Demand, Forecast, Gaps};
pub use layout::Layout;
pub use piles::Piles;
pub use tuned::Tuning;
