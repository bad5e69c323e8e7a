//! A study and the deals that it is to play.

use std::sync::Arc;

use super::Deals;

pub(crate) struct Job<S> {
    pub(crate) study: Arc<S>,
    pub(crate) deals: Deals,
    pub(crate) threads: usize,
}
