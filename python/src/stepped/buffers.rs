//! The memory of the arrays that Python is given.
//!
//! A new `bytearray` must be cleared by one thread before any can write it, and the system may have to
//! map it afresh. So one that Python has let go of is written again.

#![allow(unsafe_code)]

use pyo3::ffi::Py_REFCNT;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

/// The five arrays of two steps: a caller still holds one step's while it asks for the next.
const BUFFERS_KEPT: usize = 10;

/// The buffers that were taken last, the latest at the end.
#[derive(Default)]
pub struct Buffers(Vec<Py<PyByteArray>>);

/// A `bytearray` that no Python code can reach.
pub struct Buffer<'py>(Bound<'py, PyByteArray>);

impl Buffers {
    /// `size` bytes, which may hold anything.
    pub fn take<'py>(&mut self, py: Python<'py>, size: usize) -> PyResult<Buffer<'py>> {
        let is_free = |kept: &Py<PyByteArray>| {
            // SAFETY: `kept` keeps the object alive, and this thread holds the GIL.
            let references = unsafe { Py_REFCNT(kept.as_ptr()) };
            references == 1 && kept.bind(py).len() == size
        };
        let bytes = match self.0.iter().rposition(is_free) {
            Some(place) => self.0.remove(place).into_bound(py),
            None => Buffer::new(py, size)?.0,
        };
        if self.0.len() == BUFFERS_KEPT {
            self.0.remove(0);
        }
        self.0.push(bytes.clone().unbind());
        Ok(Buffer(bytes))
    }
}

impl<'py> Buffer<'py> {
    pub fn new(py: Python<'py>, size: usize) -> PyResult<Buffer<'py>> {
        PyByteArray::new_with(py, size, |_| Ok(())).map(Buffer)
    }

    pub fn bytes(&mut self) -> &mut [u8] {
        // SAFETY: any other reference is in `Buffers`, which lends none that is in use.
        unsafe { self.0.as_bytes_mut() }
    }

    pub fn finish(self) -> Bound<'py, PyByteArray> {
        self.0
    }
}
