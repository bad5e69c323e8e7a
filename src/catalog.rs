//! Strategies by name, with their parameters described as data.
//!
//! An [`Entry`] says how to build a strategy. A [`Catalog`] holds one game's entries, and turns
//! text such as `heuristic:depth=1|2` into one entrant for each value.

pub use cardlab_core::catalog::{
    AnyCatalog, Attachments, Catalog, Context, Entry, FaultKind, FromStrategy, IntoPlayer, Metric,
    Parameter, Player, Settings, Spec, StrategyError,
};
