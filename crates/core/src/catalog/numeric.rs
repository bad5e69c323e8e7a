//! The numbers of a strategy and of those nested in it, for a search to read and change.

use super::collection::Catalog;
use super::parameter::Domain;
use super::player::Player;
use super::spec::{Spec, Value};

/// An integer or real parameter, named by a path such as `base.depth`.
pub struct Numeric {
    pub path: String,
    pub domain: Domain,
    pub value: Value,
    pub is_effort: bool,
}

impl<P: Player> Catalog<P> {
    /// In the order declared.
    #[doc(hidden)]
    pub fn numeric_parameters(&self, spec: &Spec) -> Vec<Numeric> {
        let mut found = Vec::new();
        for parameter in self.parameters_of(spec) {
            let name = parameter.name();
            match spec.value(name) {
                Some(value @ (Value::Integer(_) | Value::Real(_))) => found.push(Numeric {
                    path: name.to_owned(),
                    domain: parameter.domain().clone(),
                    value: value.clone(),
                    is_effort: parameter.is_effort,
                }),
                Some(Value::Strategy(inner)) => {
                    let nested = self.numeric_parameters(inner).into_iter();
                    found.extend(nested.map(|numeric| Numeric {
                        path: format!("{name}.{}", numeric.path),
                        ..numeric
                    }));
                }
                _ => {}
            }
        }
        found
    }

    /// Gives a value from its domain to one of the [`Catalog::numeric_parameters`].
    #[doc(hidden)]
    pub fn assign(&self, spec: &mut Spec, path: &str, value: Value) {
        let (key, rest) = path.split_once('.').unwrap_or((path, ""));
        let value = match spec.value(key).cloned() {
            Some(Value::Strategy(mut inner)) => {
                self.assign(&mut inner, rest, value);
                Value::Strategy(inner)
            }
            _ => value,
        };
        let parameters = self.parameters_of(spec).to_vec();
        let place = |key: &str| parameters.iter().position(|p| p.name() == key);
        spec.written = None;
        spec.defaults.retain(|(name, _)| name != key);
        spec.given.retain(|(name, _)| name != key);
        spec.given.push((key.to_owned(), value));
        spec.given.sort_by_cached_key(|(key, _)| place(key));
    }
}
