//! Flags and their values, as commands spell them.

use crate::stats::StopRule;

pub fn texts(values: impl IntoIterator<Item: ToString>) -> Vec<String> {
    values.into_iter().map(|value| value.to_string()).collect()
}

/// A flag and its value. A value that starts with `-` would be read as a flag, unless it is joined.
pub fn flag(name: &str, value: impl ToString) -> Vec<String> {
    let value = value.to_string();
    match (name, value.starts_with('-')) {
        ("strategy", false) => vec!["-s".to_owned(), value],
        (_, false) => vec![format!("--{name}"), value],
        (_, true) => vec![format!("--{name}={value}")],
    }
}

/// As [`flag`], and nothing for the default value.
pub fn flag_unless<T: ToString + PartialEq>(name: &str, value: T, default: T) -> Vec<String> {
    match value == default {
        true => Vec::new(),
        false => flag(name, value),
    }
}

pub fn stop_flags(rule: Option<StopRule>) -> Vec<String> {
    match rule {
        Some(StopRule::Precision(margin)) => flag("precision", margin),
        Some(StopRule::Settled) => vec!["--until-settled".to_owned()],
        None => Vec::new(),
    }
}

/// Values with commas between them. One that holds a comma is put in brackets.
pub fn join_list(values: &[String]) -> String {
    let bracketed = |value: &String| match value.contains([',', '(']) {
        true => format!("({value})"),
        false => value.clone(),
    };
    values.iter().map(bracketed).collect::<Vec<_>>().join(",")
}

/// Splits at the commas outside brackets. A bare `key=value` goes on with the item before it.
pub fn split_list(typed: &str) -> Vec<String> {
    let mut depth = 0_usize;
    let ends_an_item = |letter| {
        depth = match letter {
            '(' => depth + 1,
            ')' => depth.saturating_sub(1),
            _ => depth,
        };
        letter == ',' && depth == 0
    };
    let mut items: Vec<String> = Vec::new();
    for piece in typed.split(ends_an_item).map(str::trim) {
        let is_parameter = piece.matches([':', '=', '(']).next() == Some("=");
        let bracketed = (piece.strip_prefix('(')).and_then(|rest| rest.strip_suffix(')'));
        match items.last_mut() {
            Some(item) if is_parameter && item.contains(':') => item.extend([",", piece]),
            _ => items.push(bracketed.unwrap_or(piece).to_owned()),
        }
    }
    items
}

#[cfg(test)]
mod tests {
    use cardlab_core::cards::Random;

    use super::*;

    #[test]
    fn parameters_and_brackets_keep_their_commas() {
        let items = split_list("a:x=1,y=2, b ,(exec:p 1,2),c:base=(d:u=1,v=2)");
        assert_eq!(
            items,
            ["a:x=1,y=2", "b", "exec:p 1,2", "c:base=(d:u=1,v=2)"]
        );
        assert_eq!(split_list(&join_list(&items)), items);
    }

    #[test]
    fn no_text_panics_or_loses_a_letter() {
        let mut random = Random::from_seed(0);
        let letters = |text: &str| text.replace(|letter: char| !letter.is_alphabetic(), "");
        for length in (0..5000).map(|round| round % 24) {
            let alphabet = ['a', 'é', ',', ',', '(', ')', ':', '=', ' '];
            let typed: String = (0..length).filter_map(|_| random.pick(&alphabet)).collect();
            assert_eq!(letters(&split_list(&typed).concat()), letters(&typed));
        }
    }
}
