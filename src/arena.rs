//! Many piles in one vector of cells, and the policies that make room when two collide.

pub use cardlab_core::arena::{
    ArenaError, ArenaPolicy, BoxedPolicy, Collision, Counters, Entry, Layout, Settings,
};
