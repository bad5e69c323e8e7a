//! Cards and their files, strategies by name, and the arena. Knows no game.
//!
//! A part of `cardlab`. Depend on that crate: this one may change in any release.

#![allow(
    missing_docs,
    reason = "many items are public only for the other crates"
)]

pub mod arena;
pub mod cards;
pub mod catalog;
pub mod cpu;
pub mod decode;
pub mod numbers;
mod refusal;
pub mod text;
pub mod words;

pub use refusal::{Named, Reason, Refusal};
