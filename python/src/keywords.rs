//! A command's keyword arguments, taken one by one, so that none can be ignored.

use cardlab::experiment::{Error, Named, Reason};
use cardlab_core::text;
use cardlab_lab::experiment::labels::distinct;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::convert::{integer, plain, python_error, value_error};

/// A keyword whose value is `None` counts as not given. Taking a keyword leaves it as `None`, so in
/// the end the dict names all that the command knows.
#[derive(Clone, FromPyObject)]
#[pyo3(transparent)]
pub struct Keywords<'py>(pub Bound<'py, PyDict>);

impl<'py> Keywords<'py> {
    fn remove(&self, name: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        let value = self.0.get_item(name)?;
        self.0.set_item(name, None::<bool>)?;
        Ok(value.filter(|value| !value.is_none()))
    }

    pub fn take<T: FromPyObjectOwned<'py>>(&self, name: &str) -> PyResult<Option<T>> {
        let extract = |value: Bound<'py, PyAny>| {
            plain(&value).map_err(|error| {
                let cause = error.value(value.py()).to_string();
                PyTypeError::new_err(format!("{name}: {cause}"))
            })
        };
        self.remove(name)?.map(extract).transpose()
    }

    pub fn text(&self, name: &str) -> PyResult<Option<String>> {
        self.take(name)
    }

    pub fn flag(&self, name: &str) -> PyResult<bool> {
        Ok(self.take(name)?.unwrap_or(false))
    }

    pub fn integer<T: TryFrom<i128>>(&self, name: &str) -> PyResult<Option<T>> {
        self.take(name)?
            .map(|value| integer(name, value))
            .transpose()
    }

    /// Several texts, or one with commas between them.
    pub fn list(&self, name: &str) -> PyResult<Vec<String>> {
        let texts = self
            .remove(name)?
            .map(|value| texts(name, &value))
            .transpose()?;
        let items = texts.iter().flatten().flat_map(|text| text.split(','));
        Ok(items.map(str::to_owned).collect())
    }

    /// The keywords that are left, as the game's options, which the library checks.
    pub fn into_options(self) -> PyResult<Vec<(String, Vec<String>)>> {
        let given = self.0.iter().filter(|(_, value)| !value.is_none());
        let option = |(name, value): (Bound<'_, PyAny>, _)| {
            let name = name.to_string();
            Ok((name.replace('_', "-"), texts(&name, &value)?))
        };
        given.map(option).collect()
    }

    /// Refuses any keyword that is left.
    pub fn finish(self) -> PyResult<()> {
        match self.0.iter().find(|(_, value)| !value.is_none()) {
            Some((name, _)) => Err(self.unknown(&name.to_string(), &[])),
            None => Ok(()),
        }
    }

    /// An error of the library, which took any unknown keyword for an option of the game.
    pub fn error(&self, error: Error) -> PyErr {
        if let Error::Refused(refusal) = &error
            && let Reason::Unknown(Named::Option, name) = &refusal.reason
        {
            return self.unknown(name, refusal.known());
        }
        python_error(error)
    }

    /// The error for a keyword that was not taken, and is none of the game's `options`.
    fn unknown(&self, name: &str, options: &[String]) -> PyErr {
        let taken = self.0.iter().filter(|(_, value)| value.is_none());
        let names = (taken.map(|(name, _)| name.to_string())).chain(options.iter().cloned());
        let mut known = distinct(names.map(|name| name.replace('-', "_")));
        known.sort();
        let known = known.iter().map(String::as_str);
        value_error(text::unknown("keyword", &name.replace('-', "_"), known))
    }
}

/// Refuses any keyword that has not been taken.
#[pyfunction]
pub fn refuse_others(keywords: Keywords<'_>) -> PyResult<()> {
    keywords.finish()
}

/// One value or several, as the command line would spell them.
fn texts(name: &str, value: &Bound<'_, PyAny>) -> PyResult<Vec<String>> {
    const MAX_VALUES: usize = 10_000;
    let text = |item: &Bound<'_, PyAny>| match plain::<bool>(item) {
        Ok(flag) => Ok(if flag { "yes" } else { "no" }.to_owned()),
        Err(_) => item.str().map(|text| text.to_string()),
    };
    let items = match value.try_iter() {
        Ok(items) if !value.is_instance_of::<PyString>() => items,
        _ => return Ok(vec![text(value)?]),
    };
    let texts: PyResult<Vec<String>> = items
        .take(MAX_VALUES + 1)
        .map(|item| text(&item?))
        .collect();
    match texts? {
        texts if (1..=MAX_VALUES).contains(&texts.len()) => Ok(texts),
        _ => Err(value_error(format!(
            "{name} needs 1 to {MAX_VALUES} values"
        ))),
    }
}
