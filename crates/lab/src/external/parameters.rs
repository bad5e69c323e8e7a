//! Parameters as JSON, for strategies that are not written in Rust.

use std::str::FromStr;

use cardlab_core::catalog::{Parameter, Spec, Value, is_plain_name, is_word};
use cardlab_core::text::{abridge, excerpt};
use serde::Deserialize;
use serde_json::Value as Json;
use serde_json::value::RawValue;

/// `exec:` reads these itself.
pub(super) const RESERVED: [&str; 3] = ["timeout", "startup", "metrics"];

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Type {
    Integer,
    Real,
    Flag,
    Choice,
}

/// Numbers stay text, since `serde_json` may read a float's last bit wrongly.
#[derive(Deserialize)]
#[serde(expecting = "an object with a name, a type and a default")]
struct Declared {
    name: String,
    r#type: Type,
    default: Box<RawValue>,
    lowest: Option<Box<RawValue>>,
    highest: Option<Box<RawValue>>,
    #[serde(default)]
    choices: Vec<String>,
}

/// Reads a list of objects such as `{"name":"depth","type":"integer","default":5}`.
pub fn read(json: &[u8]) -> Result<Vec<Parameter>, String> {
    let list: Vec<Declared> = serde_json::from_slice(json).map_err(|error| {
        format!(
            "cannot read its parameters: {}",
            abridge(&error.to_string())
        )
    })?;
    let mut parameters: Vec<Parameter> = Vec::new();
    for declared in &list {
        let parameter = match parameters.iter().any(|it| it.name() == declared.name) {
            true => Err("it is declared twice".to_owned()),
            false => declared.parameter(),
        };
        let name = excerpt(&declared.name);
        parameters.push(parameter.map_err(|error| format!("the parameter {name:?}: {error}"))?);
    }
    Ok(parameters)
}

/// An object with the value of each of the strategy's parameters.
pub fn values(spec: &Spec) -> Json {
    (spec
        .values()
        .map(|(name, value)| (name.clone(), json(value))))
    .collect()
}

/// A choice is its word.
pub fn json(value: &Value) -> Json {
    match *value {
        Value::Integer(number) => Json::from(number),
        Value::Real(number) => Json::from(number),
        Value::Flag(flag) => Json::from(flag),
        _ => Json::from(value.to_string()),
    }
}

impl Declared {
    fn parameter(&self) -> Result<Parameter, String> {
        let name = &self.name;
        if !is_plain_name(name) {
            return Err("use only ASCII letters, digits, - and _, and start with a letter".into());
        }
        if self.lowest.is_some() != self.highest.is_some() {
            return Err("give both lowest and highest, or neither".into());
        }
        let parameter = match self.r#type {
            Type::Integer => (self.numbers([i64::MIN, i64::MAX]))
                .map(|[default, low, high]| Parameter::integer(name, default, low..=high, ""))
                .ok_or("its default and bounds must be integers of 64 bits"),
            Type::Real => (self.numbers([f64::MIN, f64::MAX]))
                .filter(|numbers| numbers.iter().all(|number| number.is_finite()))
                .map(|[default, low, high]| Parameter::real(name, default, low..=high, ""))
                .ok_or("its default and bounds must be numbers"),
            Type::Flag => (self.default.get().parse().ok())
                .map(|default| Parameter::flag(name, default, ""))
                .ok_or("its default must be true or false"),
            Type::Choice => {
                let choices = Vec::from_iter(self.choices.iter().map(String::as_str));
                (serde_json::from_str(self.default.get()).ok())
                    .filter(|_| choices.iter().all(|it| is_word(it)))
                    .map(|default| Parameter::choice(name, default, &choices, ""))
                    .ok_or("its default and choices must be words of letters, digits and . + - _")
            }
        }?;
        parameter.read_plain(parameter.default_text().unwrap_or_default())?;
        Ok(parameter)
    }

    /// The default, the lowest and the highest value.
    fn numbers<T: Copy + FromStr>(&self, widest: [T; 2]) -> Option<[T; 3]> {
        let read = |json: &RawValue| json.get().parse().ok();
        let low = self.lowest.as_deref().map_or(Some(widest[0]), read)?;
        let high = self.highest.as_deref().map_or(Some(widest[1]), read)?;
        Some([read(&self.default)?, low, high])
    }
}
