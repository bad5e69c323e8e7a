//! A Python function of arrays as a batched policy.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Weak};

use cardlab::ponte::Ponte;
use cardlab::sequential::{Encoding, batched_entry};
use cardlab::{Registry, klondike};
use cardlab_klondike::Klondike;
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use super::rows::shaped;
use crate::convert::{self, note};
use crate::function::{RUN_HAS_ENDED, traceback, upgrade};
use crate::interrupt::Interrupt;

/// Enters `function` for both games.
pub fn register(
    registry: Registry,
    name: &str,
    (function, batch_size): (&Arc<Py<PyAny>>, NonZeroUsize),
    interrupt: &Interrupt,
) -> Registry {
    const SUMMARY: &str = "A model in Python";
    let flat = policy::<Klondike>(name, Arc::downgrade(function), interrupt.clone());
    let klondike =
        klondike::batched_entry(name, SUMMARY, batch_size, move |observations, masks| {
            flat(observations.as_flattened(), masks.as_flattened())
        });
    let flat = policy::<Ponte>(name, Arc::downgrade(function), interrupt.clone());
    (registry.with_klondike(klondike))
        .with_ponte(batched_entry::<Ponte>(name, SUMMARY, batch_size, flat))
}

fn policy<G: Encoding>(
    name: &str,
    function: Weak<Py<PyAny>>,
    interrupt: Interrupt,
) -> impl Fn(&[u8], &[u8]) -> Result<Vec<i64>, String> + use<G> {
    let (model, has_failed) = (name.to_owned(), AtomicBool::new(false));
    move |observations, masks| {
        if interrupt.has_run_ended() {
            return Err(RUN_HAS_ENDED.to_owned());
        }
        interrupt.attach(|py| {
            let call = || {
                let arrays = shaped::<G>(
                    PyByteArray::new(py, observations),
                    PyByteArray::new(py, masks),
                )?;
                convert::actions(&upgrade(&function)?.bind(py).call1(arrays)?, None)
            };
            call().map_err(|error| {
                // If the next try succeeds, no failed game tells the user of this.
                if error.is_instance_of::<PyException>(py) && !has_failed.swap(true, Relaxed) {
                    let text = format!("{model} raised {error}; its batch is tried again in parts");
                    note(py, &text).unwrap_or_else(|error| interrupt.request(error));
                }
                traceback(py, error, &interrupt)
            })
        })
    }
}
