//! Strategies by name, with their parameters described as data. Knows no game.
//!
//! An [`Entry`] says how to build a strategy. A [`Catalog`] holds one game's entries, and turns
//! text such as `heuristic:depth=1|2` into one entrant for each value.

mod any;
mod attachments;
mod collection;
mod context;
mod entry;
mod error;
pub(crate) mod guard;
mod metric;
mod numeric;
mod parameter;
mod parameter_file;
mod parse;
mod player;
mod settings;
mod spec;

pub(crate) use any::{AnyCatalog, Listing};
pub(crate) use attachments::Attachments;
pub use collection::Catalog;
pub use context::{Context, FaultKind};
pub(crate) use context::{Fault, Note};
pub use entry::Entry;
pub use error::StrategyError;
pub use metric::Metric;
pub(crate) use metric::check_metric_name;
pub(crate) use numeric::Numeric;
pub use parameter::Parameter;
pub(crate) use parameter::{Domain, assert_plain_name};
pub use player::{IntoPlayer, Player};
pub use settings::Settings;
pub(crate) use spec::{Spec, Value};
