//! The parameters of a Python strategy. They and their values cross as JSON, as for `exec:`.

use cardlab::catalog::{Catalog, Entry, FromStrategy, Parameter, Player, Spec};
use cardlab_lab::external::parameters;
use pyo3::prelude::*;

use crate::convert::value_error;

#[pyclass(frozen, from_py_object, module = "cardlab._native")]
#[derive(Clone)]
pub struct Parameters {
    strategy: String,
    pub list: Vec<Parameter>,
}

/// A strategy that is only read, for which no game is needed.
struct Unplayed(Spec);

impl Player for Unplayed {
    type Setup = ();
}

impl FromStrategy<Spec> for Unplayed {
    fn from_strategy(spec: Spec) -> Unplayed {
        Unplayed(spec)
    }
}

impl Parameters {
    pub fn add_to<P: Player>(&self, entry: Entry<P>) -> Entry<P> {
        (self.list.iter().cloned()).fold(entry.recording_all_values(), Entry::parameter)
    }
}

#[pymethods]
impl Parameters {
    #[new]
    fn new(strategy: String, json: &str) -> PyResult<Parameters> {
        match parameters::read(json.as_bytes()) {
            Ok(list) => Ok(Parameters { strategy, list }),
            Err(error) => Err(value_error(format!("{strategy}: {error}"))),
        }
    }

    /// The strategy that `text` names, as results record it, and its values.
    fn read(&self, text: &str) -> PyResult<(String, String)> {
        let entry = Entry::new(&self.strategy, "", |settings| Ok(settings.spec().clone()));
        let mut catalog = Catalog::default();
        catalog.add(self.add_to(entry));
        let Unplayed(spec) = catalog.player(text, ()).map_err(value_error)?;
        Ok((spec.to_string(), parameters::values(&spec).to_string()))
    }
}
