//! Strategies by name, with their parameters described as data.

mod any;
mod attachments;
mod collection;
mod context;
mod entry;
pub mod guard;
mod metric;
mod numeric;
mod parameter;
mod parameter_file;
mod parse;
mod player;
mod program;
mod settings;
mod spec;
mod strategy_file;

pub use any::{AnyCatalog, Listing};
pub use attachments::Attachments;
pub use collection::Catalog;
pub use context::{Context, Fault, FaultKind, Note};
pub use entry::Entry;
pub use metric::{Metric, check_metric_name};
pub use numeric::Numeric;
pub use parameter::{Domain, Parameter, assert_plain_name, is_plain_name, is_word};
pub use player::{FromStrategy, IntoPlayer, Player};
pub use program::Programs;
pub use settings::Settings;
pub use spec::{Spec, Value};

/// Why a strategy cannot be named or built.
pub type StrategyError = crate::Refusal;
