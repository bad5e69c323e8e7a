//! A game that a user has written in Python, as a [`Sequential`](cardlab::sequential::Sequential).

mod adapter;
mod declaration;
mod rules;
mod strategy;
mod trial;
mod value;

pub use declaration::{Declaration, check_hidden, register};
pub use strategy::OwnView;
