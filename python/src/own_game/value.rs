//! The values that a game's positions, views and moves are made of.
//!
//! None of them can be changed, so a search can share a position in place of copying it, and no
//! strategy can alter a game through its view.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyFloat, PyFrozenSet, PyInt, PySet, PyString, PyTuple};
use serde_json::Value as Json;

/// Keeps the recursion within the stack.
const MAX_DEPTH: usize = 200;

/// The fields of a `NamedTuple` or a frozen dataclass. An enum has one, `name`.
fn field_names<'py>(value: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyTuple>>> {
    static FIELD_NAMES: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let names = FIELD_NAMES.import(value.py(), "cardlab._games", "field_names")?;
    Ok(names.call1((value.get_type(),))?.cast_into().ok())
}

fn is_scalar(value: &Bound<'_, PyAny>) -> bool {
    value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyInt>()
        || value.is_none()
        || value.is_instance_of::<PyFloat>()
}

/// Refuses a value that has a part which can be changed.
pub fn check(value: &Bound<'_, PyAny>) -> PyResult<()> {
    check_at(value, 0)
}

fn check_at(value: &Bound<'_, PyAny>, depth: usize) -> PyResult<()> {
    if is_scalar(value) {
        return Ok(());
    } else if depth == MAX_DEPTH {
        return Err(PyTypeError::new_err(format!(
            "its result is nested over {MAX_DEPTH} deep; use a flat tuple"
        )));
    } else if let Ok(items) = value.cast::<PyTuple>() {
        return (items.iter_borrowed()).try_for_each(|item| check_at(&item, depth + 1));
    }
    let Some(names) = field_names(value)? else {
        let cure = match value.is_instance_of::<PySet>() || value.is_instance_of::<PyFrozenSet>() {
            true => "whose order differs from one process to the next; use a sorted tuple",
            false => {
                "which could be changed; use only numbers, strings, None, enums, tuples, \
                 NamedTuples and frozen dataclasses"
            }
        };
        let name = value.get_type().name()?;
        return Err(PyTypeError::new_err(format!(
            "its result holds a value of type {name}, {cure}"
        )));
    };
    let field = |name: Bound<'_, PyAny>| check_at(&value.getattr(name.str()?)?, depth + 1);
    names.iter().try_for_each(field)
}

/// `value` must have been [checked](check).
pub fn to_json(value: &Bound<'_, PyAny>) -> PyResult<Json> {
    if let Ok(text) = value.cast::<PyString>() {
        return Ok(text.to_str()?.into());
    } else if let Ok(flag) = value.cast::<PyBool>() {
        return Ok(flag.is_true().into());
    } else if let Ok(number) = value.cast::<PyFloat>() {
        return Ok(number.value().into());
    } else if value.is_instance_of::<PyInt>() {
        let in_digits = |_| Ok(value.to_string().into());
        return value.extract::<i64>().map(Json::from).or_else(in_digits);
    } else if value.is_none() {
        return Ok(Json::Null);
    }
    let Some(names) = field_names(value)? else {
        return value.try_iter()?.map(|item| to_json(&item?)).collect();
    };
    static ENUM: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    if value.is_instance(ENUM.import(value.py(), "enum", "Enum")?)? {
        // A set of flags may have no name.
        let name = value.getattr("name")?.extract::<String>();
        return Ok(name.unwrap_or_else(|_| value.to_string()).into());
    }
    let field = |name: Bound<'_, PyAny>| {
        let name = name.str()?;
        Ok((name.to_string(), to_json(&value.getattr(name)?)?))
    };
    names.iter().map(field).collect()
}
