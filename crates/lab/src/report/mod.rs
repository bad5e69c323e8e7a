//! Findings as an HTML page with SVG plots.

mod page;
mod plot;

pub(crate) use page::{Page, SIGNATURE, plot_files};
