//! From a study file's TOML to keys with their values as they would be typed.

use cardlab_core::text;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Fault;

const STRATEGY_KEYS: [&str; 3] = ["name", "label", "parameters"];

#[derive(Debug, PartialEq)]
pub(super) enum Value {
    Switch(bool),
    Text(String),
}

impl Value {
    pub(super) fn as_typed(&self) -> &str {
        match self {
            Value::Switch(true) => "yes",
            Value::Switch(false) => "no",
            Value::Text(text) => text,
        }
    }
}

#[derive(Debug)]
pub(super) struct Entry {
    /// With hyphens for underscores.
    pub(super) key: String,
    /// The key's byte offset in the file.
    pub(super) at: usize,
    /// One or more, or why they cannot be read. That matters only once the key is known to exist.
    pub(super) values: Result<Vec<Value>, Fault>,
}

/// The file's keys in the order written.
pub(super) fn parse(text: &str) -> Result<Vec<Entry>, Fault> {
    let table = DeTable::parse(text).map_err(|error| Fault {
        at: error.span().map(|span| span.start),
        message: format!("this is not valid TOML: {}", text::toml_cause(text, &error)),
    })?;
    let entry = |(key, at, value): (&str, usize, &Spanned<DeValue>)| {
        let read = |item| {
            if key == "strategy" {
                strategy(item).map(Value::Text)
            } else {
                plain(item)
            }
        };
        let values = items(value).and_then(|items| items.iter().map(read).collect());
        Entry {
            key: key.replace('_', "-"),
            at,
            values,
        }
    };
    Ok(in_written_order(table.get_ref())
        .into_iter()
        .map(entry)
        .collect())
}

fn in_written_order<'a, 'i>(
    table: &'a DeTable<'i>,
) -> Vec<(&'a str, usize, &'a Spanned<DeValue<'i>>)> {
    let mut entries: Vec<_> = (table.iter())
        .map(|(key, value)| (key.get_ref().as_ref(), key.span().start, value))
        .collect();
    entries.sort_by_key(|&(_, at, _)| at);
    entries
}

fn fault(value: &Spanned<DeValue>, message: impl Into<String>) -> Fault {
    Fault::at(value.span().start, message)
}

/// The items of a list, or a lone value as a list of one.
fn items<'a, 'i>(value: &'a Spanned<DeValue<'i>>) -> Result<&'a [Spanned<DeValue<'i>>], Fault> {
    match value.get_ref() {
        DeValue::Array(items) if items.is_empty() => {
            Err(fault(value, "the list is empty; fill it or remove the key"))
        }
        DeValue::Array(items) => Ok(items),
        _ => Ok(std::slice::from_ref(value)),
    }
}

/// Numbers keep their digits, so `1e6` and seeds beyond TOML's integers reach the flag's parser.
fn plain(value: &Spanned<DeValue>) -> Result<Value, Fault> {
    Ok(Value::Text(match value.get_ref() {
        &DeValue::Boolean(on) => return Ok(Value::Switch(on)),
        DeValue::String(text) => text.to_string(),
        DeValue::Float(number) => number.as_str().to_owned(),
        DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
            .map_err(|_| fault(value, "the number is too large"))?
            .to_string(),
        other => {
            let found = other.type_str();
            let message =
                format!("expected text in quotes, a number, true or false; found {found}");
            return Err(fault(value, message));
        }
    }))
}

/// A strategy as `-s` takes it, from text or from a table of name, label and parameters.
fn strategy(value: &Spanned<DeValue>) -> Result<String, Fault> {
    let DeValue::Table(table) = value.get_ref() else {
        return Ok(plain(value)?.as_typed().to_owned());
    };
    let (mut name, mut label, mut assignments) = (None, String::new(), Vec::new());
    for (key, at, field) in in_written_order(table) {
        match key {
            "name" => name = Some(plain(field)?),
            "label" => label = label_prefix(field)?,
            "parameters" => assignments = parameters(field)?,
            _ => {
                let unknown = text::unknown("key", key, STRATEGY_KEYS);
                let hint = "every key below [[strategy]] belongs to that strategy";
                return Err(Fault::at(at, format!("{unknown} ({hint})")));
            }
        }
    }
    let name =
        name.ok_or_else(|| fault(value, "the strategy needs a name, as in name = \"greedy\""))?;
    let name = name.as_typed();
    if assignments.is_empty() {
        return Ok(format!("{label}{name}"));
    }
    if name.contains(':') {
        return Err(fault(
            value,
            "give the parameters in the name or in the table, not in both",
        ));
    }
    Ok(format!("{label}{name}:{}", assignments.join(",")))
}

fn label_prefix(value: &Spanned<DeValue>) -> Result<String, Fault> {
    let label = plain(value)?;
    match label.as_typed() {
        label if label.contains(['=', ':']) => Err(fault(value, "a label cannot hold = or :")),
        label => Ok(format!("{label}=")),
    }
}

/// Each parameter as `key=1|2`.
fn parameters(value: &Spanned<DeValue>) -> Result<Vec<String>, Fault> {
    let DeValue::Table(table) = value.get_ref() else {
        return Err(fault(
            value,
            "parameters must be a table, as in { depth = [1, 2] }",
        ));
    };
    let bracketed = |item| {
        let typed = strategy(item)?;
        let has_syntax = typed.contains([',', '|', ':', '(']);
        Ok(if has_syntax {
            format!("({typed})")
        } else {
            typed
        })
    };
    let assignment = |(key, _, values)| {
        let values: Result<Vec<String>, Fault> = items(values)?.iter().map(bracketed).collect();
        Ok(format!("{key}={}", values?.join("|")))
    };
    in_written_order(table)
        .into_iter()
        .map(assignment)
        .collect()
}
