//! A strategy and its parameters as a TOML file, which `tune` writes and `-s` loads.

use super::StrategyError;
use super::spec::{Assignments, Spec, Value, bracketed};
use crate::decode::decode;
use crate::{Reason, text};

const FORMAT: i64 = 1;
const MAX_BYTES: u64 = 1 << 20;
const KEYS: [&str; 4] = ["format", "strategy", "text", "parameters"];

pub(super) struct ParameterFile {
    pub(super) strategy: String,
    /// The content of a strategy that is a file, as it was when these values were found.
    pub(super) text: Option<String>,
    pub(super) assignments: Assignments,
}

impl ParameterFile {
    /// The same strategy, as it is typed.
    pub(super) fn as_strategy(&self) -> String {
        let assignment = |(key, values): &(String, Vec<String>)| {
            let values = Vec::from_iter(values.iter().map(|value| bracketed(value)));
            format!("{key}={}", values.join("|"))
        };
        let given = Vec::from_iter(self.assignments.iter().map(assignment)).join(",");
        match self.strategy.split_once(':') {
            _ if given.is_empty() => self.strategy.clone(),
            Some((name, command)) => format!("{name}:{given} {command}"),
            None => format!("{}:{given}", self.strategy),
        }
    }
}

impl Spec {
    /// The text of a parameter file that names this strategy.
    pub fn to_parameter_file(&self) -> String {
        let name = toml::Value::from(match &self.command {
            Some(command) => format!("{}:{command}", self.name),
            None => self.name.clone(),
        });
        let mut file = format!("format = {FORMAT}\nstrategy = {name}\n");
        if let Some(text) = self.file_text() {
            file += &format!("text = {}\n", toml::Value::from(text));
        }
        file += "\n[parameters]\n";
        for (key, value) in self.given() {
            let value = match value {
                &Value::Integer(number) => toml::Value::from(number),
                &Value::Real(number) => toml::Value::from(number),
                &Value::Flag(flag) => toml::Value::from(flag),
                other => toml::Value::from(other.to_string()),
            };
            file += &format!("{key} = {value}\n");
        }
        file
    }
}

pub(super) fn read(path: &str) -> Result<ParameterFile, StrategyError> {
    let bytes = super::attachments::read_at_most(path, MAX_BYTES)?;
    parse(&bytes)
        .map_err(|error| Reason::BadFile.refuse(format!("{path}: {}", text::abridge(&error))))
}

fn parse(bytes: &[u8]) -> Result<ParameterFile, String> {
    let text = decode(bytes).map_err(|error| error.to_string())?;
    let mut file: toml::Table = text.parse().map_err(|error: toml::de::Error| {
        let line = text::line_number(&text, error.span().map_or(0, |span| span.start));
        let cause = text::toml_cause(&text, &error);
        format!("line {line} is not valid TOML: {cause}")
    })?;
    match file.get("format") {
        None | Some(toml::Value::Integer(FORMAT)) => {}
        Some(toml::Value::String(_)) => {
            return Err("write the format without quotes, as format = 1".to_owned());
        }
        Some(other) => {
            return Err(format!(
                "format {other} is not known to this cardlab, which reads format {FORMAT}; upgrade cardlab"
            ));
        }
    }
    if let Some(key) = file.keys().find(|key| !KEYS.contains(&key.as_str())) {
        return Err(text::unknown("key", key, KEYS));
    }
    let Some(toml::Value::String(strategy)) = file.remove("strategy") else {
        return Err("it needs a line such as strategy = \"heuristic\"".to_owned());
    };
    let text = match file.remove("text") {
        None => None,
        Some(toml::Value::String(text)) => Some(text),
        Some(_) => return Err("text must be in quotes".to_owned()),
    };
    let parameters = match file.remove("parameters") {
        None => toml::Table::new(),
        Some(toml::Value::Table(parameters)) => parameters,
        Some(_) => return Err("parameters must be a table, headed [parameters]".to_owned()),
    };
    let assignments = parameters.into_iter().map(|(key, value)| {
        let values = match value {
            toml::Value::Array(values) if !values.is_empty() => values,
            single => vec![single],
        };
        (key, values.into_iter().map(as_typed).collect())
    });
    Ok(ParameterFile {
        strategy,
        text,
        assignments: assignments.collect(),
    })
}

fn as_typed(value: toml::Value) -> String {
    match value {
        toml::Value::String(text) => text,
        other => other.to_string(),
    }
}
