//! What results call an entrant.

use std::collections::HashSet;
use std::hash::Hash;

use cardlab_core::catalog::{Spec, StrategyError};
use cardlab_core::{Named, Refusal, text};

/// Splits `[LABEL=]STRATEGY`. A strategy's own `=` signs all come after its colon.
pub(crate) fn split_label(typed: &str) -> Result<(Option<&str>, &str), StrategyError> {
    match typed.split_once('=') {
        Some((label, _)) if label.trim().is_empty() => Err(StrategyError::new(format!(
            "{:?} has no label before its =; write LABEL=STRATEGY",
            text::excerpt(typed)
        ))),
        Some((label, text)) if !label.contains(':') => Ok((Some(label.trim()), text)),
        _ => Ok((None, typed)),
    }
}

/// The strategy's own label, or else the name that it was given and the swept values of `written`.
pub(crate) fn label_of(name: Option<&str>, spec: &Spec, written: &Spec) -> String {
    let Some(name) = name else {
        return spec.label();
    };
    let swept = written.swept().into_iter();
    swept.fold(name.to_owned(), |label, (key, value)| {
        format!("{label} {key}={value}")
    })
}

/// Takes `label`, with a number after it if it is taken already.
pub(crate) fn unused(label: String, taken: &mut HashSet<String>) -> String {
    let mut candidate = label.clone();
    for copy in 2.. {
        if taken.insert(candidate.clone()) {
            break;
        }
        candidate = format!("{label} #{copy}");
    }
    candidate
}

/// Which of these labels and strategies is meant: by a whole label, or else by a strategy or a word
/// of a label that only one entrant has.
pub fn find<'a>(
    typed: &str,
    entrants: impl Iterator<Item = (&'a str, &'a str)> + Clone,
) -> Result<usize, Refusal> {
    let labels = || entrants.clone().map(|(label, _)| label);
    if let Some(index) = labels().position(|label| label == typed) {
        return Ok(index);
    }
    let mut fitting = (entrants.clone().enumerate()).filter(|(_, (label, strategy))| {
        *strategy == typed || label.split(' ').any(|word| word == typed)
    });
    match (fitting.next(), fitting.next()) {
        (Some((index, _)), None) => Ok(index),
        (Some((_, (first, _))), Some((_, (second, _)))) => Err(Refusal::new(format!(
            "{typed:?} could be {first:?} or {second:?}; give one whole label"
        ))),
        (None, _) => Err(Named::Entrant.unknown(typed, labels())),
    }
}

/// Each value once, in the order first seen.
pub fn distinct<T: Clone + Eq + Hash>(values: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = HashSet::new();
    values
        .into_iter()
        .filter(|value| seen.insert(value.clone()))
        .collect()
}
