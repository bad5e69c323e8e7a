//! A list's lines, and their text.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::fact::Fact;

/// How a fact is compared with its operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relation {
    /// The fact alone: it is not 0.
    Is,
    /// `not` and the fact: it is 0.
    Not,
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Relation {
    pub(super) const SYMBOLS: [(&str, Relation); 6] = [
        ("<", Relation::Less),
        ("<=", Relation::AtMost),
        ("=", Relation::Equal),
        ("!=", Relation::Unequal),
        (">=", Relation::AtLeast),
        (">", Relation::Greater),
    ];

    pub(super) fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Relation::Less => left < right,
            Relation::AtMost => left <= right,
            Relation::Equal | Relation::Not => left == right,
            Relation::Unequal | Relation::Is => left != right,
            Relation::AtLeast => left >= right,
            Relation::Greater => left > right,
        }
    }
}

/// What a fact is compared with.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Operand {
    Number(i64),
    Parameter(String),
    Fact(Fact),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Condition {
    pub fact: Fact,
    pub relation: Relation,
    pub operand: Operand,
}

impl Condition {
    /// `fact`, or `not fact`.
    pub fn plain(fact: Fact, holds: bool) -> Condition {
        Condition {
            fact,
            relation: if holds { Relation::Is } else { Relation::Not },
            operand: Operand::Number(0),
        }
    }
}

/// `most fact` or `least fact`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TieBreak {
    pub fact: Fact,
    pub is_most: bool,
}

/// It is stored as its text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Line {
    pub conditions: Vec<Condition>,
    pub tie_breaks: Vec<TieBreak>,
}

impl Line {
    /// The line that is only `fact`.
    pub fn bare(fact: Fact) -> Line {
        Line {
            conditions: vec![Condition::plain(fact, true)],
            tie_breaks: Vec::new(),
        }
    }

    /// Each mention of a fact, and whether it is without `not`.
    pub(super) fn mentions(&self) -> impl Iterator<Item = (Fact, bool)> {
        let left = (self.conditions.iter())
            .map(|condition| (condition.fact, condition.relation != Relation::Not));
        let right = self
            .conditions
            .iter()
            .filter_map(|condition| match condition.operand {
                Operand::Fact(fact) => Some((fact, true)),
                _ => None,
            });
        (left.chain(right)).chain(
            self.tie_breaks
                .iter()
                .map(|tie_break| (tie_break.fact, true)),
        )
    }

    /// Whether it names `fact` without `not`.
    pub(super) fn names(&self, fact: Fact) -> bool {
        self.mentions().any(|mention| mention == (fact, true))
    }
}

/// The text of a file with these lines.
pub fn text_of(lines: &[Line]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

impl From<Line> for String {
    fn from(line: Line) -> String {
        line.to_string()
    }
}

impl TryFrom<String> for Line {
    type Error = String;

    fn try_from(text: String) -> Result<Line, String> {
        let mut list = super::parse::parse(&text)?;
        let is_plain = list.lines.len() == 1 && list.parameters.is_empty();
        (list.lines.pop().filter(|_| is_plain)).ok_or_else(|| "expected one line".to_owned())
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.fact.name();
        let symbol = Relation::SYMBOLS
            .iter()
            .find(|(_, relation)| *relation == self.relation);
        match (symbol, &self.operand) {
            (None, _) if self.relation == Relation::Not => write!(f, "not {name}"),
            (None, _) => f.write_str(name),
            (Some((symbol, _)), Operand::Number(number)) => write!(f, "{name} {symbol} {number}"),
            (Some((symbol, _)), Operand::Parameter(other)) => write!(f, "{name} {symbol} {other}"),
            (Some((symbol, _)), Operand::Fact(other)) => {
                write!(f, "{name} {symbol} {}", other.name())
            }
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, condition) in self.conditions.iter().enumerate() {
            write!(f, "{}{condition}", if index == 0 { "" } else { " and " })?;
        }
        for TieBreak { fact, is_most } in &self.tie_breaks {
            write!(
                f,
                ", {} {}",
                if *is_most { "most" } else { "least" },
                fact.name()
            )?;
        }
        Ok(())
    }
}
