//! One strategy with its parameters checked.

use std::fmt;
use std::sync::Arc;

use super::parameter::Parameter;
use super::strategy_file::StrategyFile;

/// Each key with its values as written.
pub(super) type Assignments = Vec<(String, Vec<String>)>;

/// The value of a parameter.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A whole number.
    Integer(i64),
    /// A finite number.
    Real(f64),
    /// `yes` or `no`.
    Flag(bool),
    /// One of the parameter's words.
    Choice(String),
    /// Another strategy.
    Strategy(Box<Spec>),
    /// A file.
    File {
        /// The path as written.
        path: String,
        /// What the file held when it was read.
        bytes: Arc<[u8]>,
        /// Whether it is the copy in a run folder.
        is_stored: bool,
    },
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Integer(number) => write!(f, "{number}"),
            Value::Real(number) => write!(f, "{number}"),
            Value::Flag(flag) => f.write_str(if *flag { "yes" } else { "no" }),
            Value::Choice(word) => f.write_str(word),
            Value::Strategy(spec) => write!(f, "{spec}"),
            Value::File { path, .. } => f.write_str(path),
        }
    }
}

/// One entrant's strategy: a name and the parameters that were given.
///
/// Its text is what results record, and [`Catalog::parse`](super::Catalog::parse) reads it back.
#[derive(Clone, Debug, PartialEq)]
pub struct Spec {
    pub(super) name: String,
    /// In the order declared.
    pub(super) given: Vec<(String, Value)>,
    pub(super) defaults: Vec<(String, Value)>,
    pub(super) swept: Vec<String>,
    /// Its text as it was written, if its entry records all values and so has added the defaults.
    pub(super) written: Option<String>,
    pub(super) command: Option<String>,
    /// The parameters of the command's program, if that has been asked for them.
    pub(super) declared: Arc<[Parameter]>,
    /// If the strategy is a file, whose path is then its name.
    pub(super) file: Option<Arc<StrategyFile>>,
}

impl Spec {
    /// The parameters that a file or a program declares, in place of its entry's.
    pub(super) fn own_parameters(&self) -> Option<&[Parameter]> {
        match &self.file {
            Some(file) => Some(&file.parameters),
            None => self.command.as_ref().map(|_| &*self.declared),
        }
    }

    /// The strategy's name, never an alias.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its text as it was written, with only the bare name of a file in place of the path.
    pub fn label(&self) -> String {
        let text = self.written.clone().unwrap_or_else(|| self.to_string());
        let file_name = self.name.rsplit(['/', '\\']).next().unwrap_or_default();
        match file_name.rsplit_once('.') {
            Some((stem, _)) if !stem.is_empty() => format!("{stem}{}", &text[self.name.len()..]),
            _ => text,
        }
    }

    /// The value of a parameter, given or by default.
    pub fn value(&self, parameter: &str) -> Option<&Value> {
        self.values()
            .find(|(name, _)| name == parameter)
            .map(|(_, value)| value)
    }

    /// Each parameter that has a value, given or by default.
    #[doc(hidden)]
    pub fn values(&self) -> impl Iterator<Item = &(String, Value)> {
        self.given.iter().chain(&self.defaults)
    }

    /// The parameters that get a column in results, with their values.
    #[doc(hidden)]
    pub fn columns(&self) -> Vec<(String, String)> {
        let text = |(name, value): &(String, Value)| (name.clone(), value.to_string());
        match self.written {
            Some(_) => self.given.iter().map(text).collect(),
            None => self.swept(),
        }
    }

    /// The command of a strategy that is a program.
    #[doc(hidden)]
    pub fn command(&self) -> Option<&str> {
        self.command.as_deref()
    }

    /// The text of a strategy that is a file.
    #[doc(hidden)]
    pub fn file_text(&self) -> Option<&str> {
        self.file.as_ref().map(|file| &*file.text)
    }

    pub(crate) fn given(&self) -> &[(String, Value)] {
        &self.given
    }

    /// The parameters that were written with several values, such as `depth` or `base.depth`,
    /// and this entrant's value of each.
    pub fn swept(&self) -> Vec<(String, String)> {
        let mut swept = Vec::new();
        for (name, value) in &self.given {
            if self.swept.contains(name) {
                swept.push((name.clone(), value.to_string()));
            }
            if let Value::Strategy(inner) = value {
                let nested = inner.swept().into_iter();
                swept.extend(nested.map(|(key, value)| (format!("{name}.{key}"), value)));
            }
        }
        swept
    }
}

/// A value as it stands in a strategy's text.
pub(super) fn bracketed(value: &str) -> String {
    match value.contains([',', '|', ':', '(']) {
        true => format!("({value})"),
        false => value.to_owned(),
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        for (index, (name, value)) in self.given.iter().enumerate() {
            let separator = if index == 0 { ':' } else { ',' };
            write!(f, "{separator}{name}={}", bracketed(&value.to_string()))?;
        }
        match &self.command {
            Some(command) if self.given.is_empty() => write!(f, ":{command}"),
            Some(command) => write!(f, " {command}"),
            None => Ok(()),
        }
    }
}
