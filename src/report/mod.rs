//! The parts of an HTML report: the page, the plots, and what every game shows in them.

pub(crate) mod parts;
pub(crate) mod plot;
pub(crate) mod sweeps;

mod page;

pub(crate) use page::{Page, SIGNATURE, plot_files};
pub(crate) use parts::{Contender, MAX_PANELS, MAX_ROWS};
pub(crate) use sweeps::Swept;
