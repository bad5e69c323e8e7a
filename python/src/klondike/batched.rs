//! A Python function of arrays as a batched Klondike policy.

use std::num::NonZeroUsize;
use std::sync::Weak;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use cardlab::klondike::encoding::{ACTIONS, OBSERVATION_SIZE};
use cardlab::klondike::{Entry, batched_entry};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

use crate::convert::{self, array_of, note};
use crate::function::{RUN_HAS_ENDED, traceback, upgrade};
use crate::interrupt::Interrupt;

pub fn entry(
    name: &str,
    policy: Weak<Py<PyAny>>,
    batch_size: NonZeroUsize,
    interrupt: Interrupt,
) -> Entry {
    let (model, has_failed) = (name.to_owned(), AtomicBool::new(false));
    batched_entry(
        name,
        "A model in Python",
        batch_size,
        move |observations, masks| {
            if interrupt.has_run_ended() {
                return Err(RUN_HAS_ENDED.to_owned());
            }
            interrupt.attach(|py| {
                let rows = |bytes, dtype, width: usize| {
                    array_of(py, bytes, dtype)?.call_method1("reshape", (masks.len(), width))
                };
                let call = || {
                    let observations =
                        rows(observations.as_flattened(), "uint8", OBSERVATION_SIZE)?;
                    let arguments = (observations, rows(masks.as_flattened(), "bool", ACTIONS)?);
                    convert::actions(&upgrade(&policy)?.bind(py).call1(arguments)?, None)
                };
                call().map_err(|error| {
                    // If the next try succeeds, no failed game tells the user of this.
                    if error.is_instance_of::<PyException>(py) && !has_failed.swap(true, Relaxed) {
                        let text =
                            format!("{model} raised {error}; its batch is tried again in parts");
                        note(py, &text).unwrap_or_else(|error| interrupt.request(error));
                    }
                    traceback(py, error, &interrupt)
                })
            })
        },
    )
}
