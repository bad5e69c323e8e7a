//! A Python function of arrays as a batched Klondike policy.

use std::num::NonZeroUsize;
use std::sync::Arc;

use cardlab::klondike::encoding::{ACTIONS, OBSERVATION_SIZE};
use cardlab::klondike::{Entry, batched_entry};
use pyo3::prelude::*;

use crate::convert::{self, array_of};
use crate::function::{RUN_HAS_ENDED, traceback};
use crate::interrupt::Interrupt;

pub fn entry(
    name: &str,
    policy: Arc<Py<PyAny>>,
    batch_size: NonZeroUsize,
    interrupt: Interrupt,
) -> Entry {
    batched_entry(
        name,
        "A model in Python",
        batch_size,
        move |observations, masks| {
            if interrupt.has_run_ended() {
                return Err(RUN_HAS_ENDED.to_owned());
            }
            Python::attach(|py| {
                let rows = |bytes, dtype, width: usize| {
                    array_of(py, bytes, dtype)?.call_method1("reshape", (masks.len(), width))
                };
                let call = || {
                    let observations =
                        rows(observations.as_flattened(), "uint8", OBSERVATION_SIZE)?;
                    let arguments = (observations, rows(masks.as_flattened(), "bool", ACTIONS)?);
                    convert::actions(&policy.bind(py).call1(arguments)?, masks.len())
                };
                call().map_err(|error| traceback(py, error, &interrupt))
            })
        },
    )
}
