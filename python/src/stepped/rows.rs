//! Observations and masks as two NumPy arrays, with a row for each decision.

use std::iter::Zip;
use std::slice::ChunksExactMut;

use cardlab::sequential::Encoding;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use super::buffers::Buffer;
use crate::convert::array;

pub type Array<'py> = Bound<'py, PyAny>;

/// The observation and the mask of each row.
pub type Rows<'a> = Zip<ChunksExactMut<'a, u8>, ChunksExactMut<'a, u8>>;

#[inline]
pub fn rows<'a, G: Encoding>(observations: &'a mut [u8], masks: &'a mut [u8]) -> Rows<'a> {
    let observations = observations.chunks_exact_mut(G::OBSERVATION_MAX.len());
    observations.zip(masks.chunks_exact_mut(G::ACTIONS))
}

/// Arrays of `count` rows, all of which `fill` must write.
pub fn encoded_rows<'py, G: Encoding>(
    py: Python<'py>,
    count: usize,
    fill: impl FnOnce(Rows<'_>) -> PyResult<()>,
) -> PyResult<(Array<'py>, Array<'py>)> {
    let mut observations = Buffer::new(py, count * G::OBSERVATION_MAX.len())?;
    let mut masks = Buffer::new(py, count * G::ACTIONS)?;
    fill(rows::<G>(observations.bytes(), masks.bytes()))?;
    shaped::<G>(observations.finish(), masks.finish())
}

/// Wraps the bytes of both arrays.
pub fn shaped<'py, G: Encoding>(
    observations: Bound<'py, PyByteArray>,
    masks: Bound<'py, PyByteArray>,
) -> PyResult<(Array<'py>, Array<'py>)> {
    let count = masks.len() / G::ACTIONS;
    let rows = |bytes, dtype, width| array(bytes, dtype)?.call_method1("reshape", (count, width));
    Ok((
        rows(observations, "uint8", G::OBSERVATION_MAX.len())?,
        rows(masks, "bool", G::ACTIONS)?,
    ))
}
