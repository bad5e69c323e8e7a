//! The text after `exec:`: optional parameters, time limits and metrics, then a program and its arguments.

use std::time::Duration;

use cardlab_core::catalog::{check_metric_name, is_plain_name};
use cardlab_core::text::excerpt;

use super::parameters::RESERVED;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_SECONDS: f64 = 1e6;
/// Words that only a shell would act on. Passed as arguments, they would silently do nothing.
const SHELL_OPERATORS: [&str; 10] = ["|", "||", "&", "&&", ";", "<", ">", ">>", "2>", "2>&1"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct CommandLine {
    /// Without the options.
    pub(super) text: String,
    pub(super) program: String,
    pub(super) arguments: Vec<String>,
    /// For each answer.
    pub(super) timeout: Duration,
    /// For the answer to `hello`, and for the work that follows an `end`.
    pub(super) startup: Duration,
    pub(super) metrics: Vec<String>,
}

/// Splits `text` into the program's parameters, as `KEY=VALUE,...`, and the rest.
pub(super) fn take_parameters(mut text: &str) -> (String, String) {
    let (mut parameters, mut kept) = (Vec::new(), String::new());
    while let Some((key, values)) = text.split_once('=').filter(|(key, _)| is_plain_name(key)) {
        let (value, after) = values.split_once([' ', ',']).unwrap_or((values, ""));
        let rest = match key {
            "metrics" => read_metrics(values, &mut Vec::new()).unwrap_or(after),
            _ => after,
        };
        let rest = rest.trim_start();
        if RESERVED.contains(&key) {
            kept += &text[..text.len() - rest.len()];
        } else if value.contains(['/', '\\']) {
            // The path of the program.
            break;
        } else {
            parameters.push(format!("{key}={value}"));
            if let Some(limits) = kept.trim_end().strip_suffix(',') {
                kept = format!("{limits} ");
            }
        }
        text = rest;
    }
    (parameters.join(","), kept + text)
}

impl CommandLine {
    pub(super) fn parse(text: &str) -> Result<CommandLine, String> {
        let (mut timeout, mut startup) = (None, None);
        let mut metrics = Vec::new();
        let mut text = text.trim();
        while let Some((key, rest)) = text.split_once('=') {
            let limit = match key {
                "timeout" => &mut timeout,
                "startup" => &mut startup,
                "metrics" => {
                    text = read_metrics(rest, &mut metrics)?.trim_start();
                    continue;
                }
                _ => break,
            };
            let (value, rest) = rest.split_once([' ', ',']).unwrap_or((rest, ""));
            if limit.replace(seconds(key, value)?).is_some() {
                return Err(format!("{key} is given twice"));
            }
            text = rest.trim_start();
        }
        let mut words = split(text)?;
        if let Some(operator) = text.split(' ').find(|word| {
            SHELL_OPERATORS.contains(word) && words.iter().any(|parsed| parsed == word)
        }) {
            return Err(format!(
                "no shell reads the command, so {operator:?} would do nothing; \
                 ask for one, as in \"exec:sh -c 'COMMAND'\""
            ));
        }
        if words.is_empty() {
            return Err("a command must follow, as in 'exec:python3 my_strategy.py'".to_owned());
        }
        let timeout = timeout.unwrap_or(DEFAULT_TIMEOUT);
        Ok(CommandLine {
            text: text.to_owned(),
            program: words.remove(0),
            arguments: words,
            timeout,
            startup: startup.unwrap_or(timeout.max(DEFAULT_TIMEOUT)),
            metrics,
        })
    }
}

/// Reads `a,b` up to a space or the next option, and returns the rest of `text`.
fn read_metrics<'a>(mut text: &'a str, metrics: &mut Vec<String>) -> Result<&'a str, String> {
    loop {
        let (name, rest) = text.split_at(text.find([' ', ',']).unwrap_or(text.len()));
        check_metric_name(name)?;
        if metrics.iter().any(|known| known == name) {
            return Err(format!("the metric {name:?} is declared twice"));
        }
        metrics.push(name.to_owned());
        let Some(rest) = rest.strip_prefix(',') else {
            return Ok(rest);
        };
        text = rest.trim_start();
        if text
            .split([' ', ','])
            .next()
            .is_some_and(|word| word.contains('='))
        {
            return Ok(text);
        }
    }
}

fn seconds(key: &str, value: &str) -> Result<Duration, String> {
    let number = value.strip_suffix('s').unwrap_or(value).parse().ok();
    number
        .filter(|seconds| (0.001..=MAX_SECONDS).contains(seconds))
        .map(Duration::from_secs_f64)
        .ok_or_else(|| {
            let value = excerpt(value);
            format!("{key} must be a number of seconds from 0.001 to {MAX_SECONDS}, not {value:?}")
        })
}

/// Splits at spaces outside quotes, as a POSIX shell would, but expands nothing.
fn split(text: &str) -> Result<Vec<String>, String> {
    // On Windows a backslash separates folders and escapes nothing.
    let words = if cfg!(windows) {
        shlex::split(&text.replace('\\', "\\\\"))
    } else {
        shlex::split(text)
    };
    words.ok_or_else(|| format!("a quote is not closed in {:?}", excerpt(text)))
}

#[cfg(test)]
mod tests {
    use cardlab_core::cards::Random;

    use super::*;

    #[test]
    fn limits_come_first_and_nothing_is_expanded() {
        let line = CommandLine::parse("timeout=0.5,startup=60 run 'a b' $HOME * x=1 '|'").unwrap();
        assert_eq!(line.program, "run");
        assert_eq!(line.arguments, ["a b", "$HOME", "*", "x=1", "|"]);
        assert_eq!(line.timeout, Duration::from_millis(500));
        assert_eq!(line.startup, Duration::from_secs(60));
    }

    #[test]
    fn metrics_are_listed_among_the_limits() {
        for text in [
            "metrics=a,b_2 run x=1",
            "timeout=1,metrics=a, b_2,startup=2 run x=1",
            "metrics=a timeout=1 metrics=b_2 run x=1",
        ] {
            assert_eq!(CommandLine::parse(text).unwrap().metrics, ["a", "b_2"]);
            assert_eq!(CommandLine::parse(text).unwrap().text, "run x=1");
        }
    }

    #[test]
    fn parameters_are_taken_from_among_the_limits() {
        for (text, parameters, rest) in [
            ("a=1|2,b=x run c=3", "a=1|2,b=x", "run c=3"),
            (
                "timeout=1,a=1 metrics=m, n b=2 run",
                "a=1,b=2",
                "timeout=1 metrics=m, n run",
            ),
            ("metrics=m,a=1 run", "a=1", "metrics=m run"),
            ("timeout=1  lr=0.1/run", "", "timeout=1  lr=0.1/run"),
        ] {
            assert_eq!(take_parameters(text), (parameters.into(), rest.into()));
        }
    }

    #[test]
    fn a_bad_command_names_its_fault() {
        for (text, fault) in [
            ("timeout=0 run", "number of seconds"),
            ("timeout=NaN run", "number of seconds"),
            ("timeout=1 timeout=2 run", "twice"),
            ("metrics=a,a run", "twice"),
            ("metrics=Nodes run", "cannot name a metric"),
            ("metrics= run", "cannot name a metric"),
            ("timeout=1", "a command must follow"),
            ("run 'a", "not closed"),
            ("run | tee log", "sh -c"),
        ] {
            let error = CommandLine::parse(text).unwrap_err();
            assert!(error.contains(fault), "{text}: {error}");
        }
    }

    #[test]
    fn random_text_gives_an_error_or_usable_limits() {
        let pieces = [
            "timeout=", "startup=", "metrics=", "1", "e9", "-", ".", " ", ",", "'", "\\", "é", "#",
            "|", "x",
        ];
        let mut random = Random::from_seed(1);
        for _ in 0..20_000 {
            let text: String = (0..random.below(8))
                .filter_map(|_| random.pick(&pieces))
                .collect();
            if let Ok(line) = CommandLine::parse(&text) {
                assert!(!line.timeout.is_zero() && !line.startup.is_zero(), "{text}");
                assert!(text.trim().ends_with(&line.text), "{text}");
            }
        }
    }
}
