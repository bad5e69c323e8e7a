//! From a list's text to its parameters and lines.

use cardlab_core::catalog::Parameter;
use cardlab_core::text::{self, excerpt};

use super::Priorities;
use super::fact::Fact;
use super::list::{Condition, Line, Operand, Relation, TieBreak};

const MAX_BYTES: usize = 64 << 10;
/// Of lines that decide, of parameters, and of the conditions and tie-breaks in a line.
const MAX_PARTS: usize = 100;
const KEYWORDS: [&str; 7] = ["and", "or", "not", "most", "least", "param", "in"];

pub(super) fn parse(text: &str) -> Result<Priorities, String> {
    if text.len() > MAX_BYTES {
        return Err("it is over the limit of 64 KiB; is it the right file?".to_owned());
    }
    let text = text
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .to_lowercase();
    let rows = (1..).zip(text.split(['\n', '\r']));
    let rows = rows.map(|(number, row)| (number, words(row.split('#').next().unwrap_or(row))));
    // A parameter may be declared below a line that uses it.
    let (declarations, lines): (Vec<_>, Vec<_>) =
        (rows.filter(|(_, words)| !words.is_empty())).partition(|(_, words)| words[0] == "param");
    let mut list = Priorities::default();
    for (number, words) in declarations.into_iter().chain(lines) {
        let mut reader = Reader {
            words: &words,
            parameters: &list.parameters,
        };
        let in_line = |error| format!("line {number}: {error}");
        if reader.skip("param") {
            list.parameters.push(reader.parameter().map_err(in_line)?);
        } else {
            list.lines.push(reader.line().map_err(in_line)?);
            list.line_numbers.push(number);
        }
        if list.lines.len().max(list.parameters.len()) > MAX_PARTS {
            return Err(in_line(format!(
                "a list has at most {MAX_PARTS} lines, and as many parameters"
            )));
        }
    }
    if list.lines.is_empty() {
        return Err("it has no line; write one such as `to_foundation`".to_owned());
    }
    Ok(list)
}

/// Splits a row into names or numbers, runs of operator signs, and single other characters.
fn words(mut row: &str) -> Vec<&str> {
    let is_name = |c: char| c.is_alphanumeric() || c == '_' || c == '-' || c == '+';
    let is_sign = |c: char| "<>=!.".contains(c);
    let mut words = Vec::new();
    loop {
        row = row.trim_start();
        let Some(first) = row.chars().next() else {
            return words;
        };
        let end = match first {
            _ if is_name(first) => row.find(|c| !is_name(c)),
            _ if is_sign(first) => row.find(|c| !is_sign(c)),
            _ => Some(first.len_utf8()),
        };
        let word;
        (word, row) = row.split_at(end.unwrap_or(row.len()));
        words.push(word);
    }
}

fn fact_names<'a>() -> impl Iterator<Item = &'a str> {
    Fact::ALL.iter().map(|fact| fact.name())
}

fn fact_named(word: &str) -> Option<Fact> {
    Fact::ALL.iter().copied().find(|fact| fact.name() == word)
}

/// The words of a row that are still to be read.
struct Reader<'a> {
    words: &'a [&'a str],
    parameters: &'a [Parameter],
}

impl<'a> Reader<'a> {
    /// Reads the next word, if `read` makes something of it.
    fn take<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let value = read(self.words.first()?)?;
        self.words = &self.words[1..];
        Some(value)
    }

    fn skip(&mut self, word: &str) -> bool {
        self.take(|next| (next == word).then_some(())).is_some()
    }

    /// The error for a next word that is not `what`, with the closest of the `known` ones.
    fn expected(&self, what: &str, known: impl IntoIterator<Item = &'a str>, hint: &str) -> String {
        let Some(word) = self.words.first() else {
            return format!("expected {what} at the end of the line; {hint}");
        };
        let hint = text::closest(word, known)
            .map_or(hint.to_owned(), |word| format!("did you mean {word:?}?"));
        format!("expected {what}, found {:?}; {hint}", excerpt(word))
    }

    fn fact(&mut self) -> Result<Fact, String> {
        self.take(fact_named).ok_or_else(|| match self.words {
            ["most" | "least", ..] => self.expected(
                "a fact",
                [],
                "write a condition first, as in `any, most rank`",
            ),
            ["not", ..] => self.expected(
                "a fact",
                [],
                "`not` comes once, at the start of a condition",
            ),
            _ => self.expected(
                "a fact",
                fact_names().chain(["not", "param"]),
                "[`strategies()`] lists the facts",
            ),
        })
    }

    fn line(&mut self) -> Result<Line, String> {
        let mut conditions = vec![self.condition()?];
        while self.skip("and") {
            conditions.push(self.condition()?);
        }
        let mut tie_breaks = Vec::new();
        while self.skip(",") {
            let is_most = self.skip("most");
            if !is_most && !self.skip("least") {
                let hint = "conditions are joined by `and`";
                return Err(self.expected("`most` or `least`", ["most", "least"], hint));
            }
            tie_breaks.push(TieBreak {
                fact: self.fact()?,
                is_most,
            });
        }
        let hint = match self.words {
            [] if conditions.len() + tie_breaks.len() <= MAX_PARTS => {
                return Ok(Line {
                    conditions,
                    tie_breaks,
                });
            }
            [] => {
                return Err(format!(
                    "a line has at most {MAX_PARTS} conditions and tie-breaks"
                ));
            }
            ["or" | "|", ..] => "a second line serves as \"or\"",
            ["most" | "least", ..] => "put a comma before it",
            _ if !tie_breaks.is_empty() => {
                return Err(self.expected(
                    "a comma",
                    [],
                    "conditions come before `most` and `least`",
                ));
            }
            _ => "a condition is FACT, `not` FACT, or FACT with one of < <= = != >= > and a value",
        };
        Err(self.expected("`and` or a comma", ["and"], hint))
    }

    fn condition(&mut self) -> Result<Condition, String> {
        let holds = !self.skip("not");
        let fact = self.fact()?;
        let symbol = |word| {
            Relation::SYMBOLS
                .into_iter()
                .find(|&(symbol, _)| symbol == word)
        };
        let Some((_, relation)) = holds.then(|| self.take(symbol)).flatten() else {
            return Ok(Condition::plain(fact, holds));
        };
        let parameters = self.parameters.iter().map(Parameter::name);
        let operand = self.take(|word| match (word.parse(), fact_named(word)) {
            (Ok(number), _) => Some(Operand::Number(number)),
            (_, Some(fact)) => Some(Operand::Fact(fact)),
            _ => (parameters.clone().any(|name| name == word))
                .then(|| Operand::Parameter(word.to_owned())),
        });
        let operand = operand.ok_or_else(|| {
            let hint = "a parameter needs a line such as `param low = 4 in 1..=13`";
            self.expected(
                "an integer, a parameter or a fact",
                parameters.chain(fact_names()),
                hint,
            )
        })?;
        Ok(Condition {
            fact,
            relation,
            operand,
        })
    }

    fn parameter(&mut self) -> Result<Parameter, String> {
        const HINT: &str = "write it as in `param low = 4 in 1..=13`";
        let is_name = |word: &&str| {
            word.starts_with(|c: char| c.is_ascii_lowercase())
                && word
                    .chars()
                    .all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-')
        };
        let name = self.take(|word| Some(word).filter(is_name));
        let name =
            name.ok_or_else(|| self.expected("a name of ASCII letters, digits and _", [], HINT))?;
        let mut taken = fact_names()
            .chain(KEYWORDS)
            .chain(self.parameters.iter().map(Parameter::name));
        if taken.any(|word| word == name) {
            return Err(format!(
                "{:?} has a meaning already; give the parameter another name",
                excerpt(name)
            ));
        }
        let mut number_after = |word: &str| {
            if !self.skip(word) {
                return Err(self.expected(&format!("`{word}`"), [], HINT));
            }
            let number = self.take(|word| word.parse::<i32>().ok());
            number
                .map(i64::from)
                .ok_or_else(|| self.expected("an integer of up to nine digits", [], HINT))
        };
        let (default, range) = (
            number_after("=")?,
            number_after("in")?..=number_after("..=")?,
        );
        if !self.words.is_empty() {
            return Err(self.expected("the end of the line", [], HINT));
        }
        if !range.contains(&default) {
            return Err(format!(
                "the default {default} is not in {range:?}; change one of them"
            ));
        }
        Ok(Parameter::integer(
            name,
            default,
            range,
            "A number in the list's conditions",
        ))
    }
}
