//! Observations and masks as two NumPy arrays, with a row for each decision.

use std::marker::PhantomData;

use cardlab::sequential::Encoding;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::convert::array;

pub type Array<'py> = Bound<'py, PyAny>;

/// The memory of both arrays, while they are written.
pub struct Rows<'a, G> {
    observations: &'a mut [u8],
    masks: &'a mut [u8],
    game: PhantomData<G>,
}

impl<'a, G: Encoding> Rows<'a, G> {
    /// The observation and the mask of each row.
    pub fn each(&mut self) -> impl Iterator<Item = (&mut [u8], &mut [u8])> {
        let observations = self.observations.chunks_exact_mut(G::OBSERVATION_MAX.len());
        observations.zip(self.masks.chunks_exact_mut(G::ACTIONS))
    }

    /// In parts of `size` rows.
    pub fn parts(&mut self, size: usize) -> impl Iterator<Item = Rows<'_, G>> {
        let observations = (self.observations).chunks_mut(size * G::OBSERVATION_MAX.len());
        let parts = observations.zip(self.masks.chunks_mut(size * G::ACTIONS));
        parts.map(|(observations, masks)| Rows {
            observations,
            masks,
            game: PhantomData,
        })
    }
}

/// Arrays of `count` rows, which `fill` writes in place.
pub fn encoded_rows<'py, G: Encoding>(
    py: Python<'py>,
    count: usize,
    fill: impl FnOnce(&mut Rows<'_, G>) -> PyResult<()>,
) -> PyResult<(Array<'py>, Array<'py>)> {
    let (width, mut masks) = (G::OBSERVATION_MAX.len(), None);
    let observations = PyByteArray::new_with(py, count * width, |observations| {
        masks = Some(PyByteArray::new_with(py, count * G::ACTIONS, |masks| {
            fill(&mut Rows {
                observations,
                masks,
                game: PhantomData,
            })
        })?);
        Ok(())
    })?;
    shaped::<G>(observations, masks.expect("both arrays were filled"))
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
