//! The parts of an HTML report: the page, the plots, and what every game shows in them.

pub mod parts;
pub mod plot;
pub(crate) mod sweeps;

mod page;

pub use page::{Page, SIGNATURE, plot_files};
pub use parts::{Contender, MAX_PANELS, MAX_ROWS};
pub(crate) use sweeps::Swept;
