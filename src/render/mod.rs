//! Text, tables, pictures and reports.

pub(crate) mod plot;
pub(crate) mod ponte;
pub(crate) mod ranking;
pub(crate) mod report;
pub(crate) mod solving;
pub(crate) mod tournament;
pub(crate) mod tuning;

mod table;
