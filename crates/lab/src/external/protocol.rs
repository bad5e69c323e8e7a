//! The messages that all games share, and the answers.

use std::collections::BTreeMap;

use cardlab_core::cards::Random;
use cardlab_core::catalog::{Fault, FaultKind};
use cardlab_core::text::excerpt;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value as Json;
use serde_json::value::RawValue;

use super::stderr::printable;

const VERSION: u64 = 1;

#[derive(Serialize)]
#[serde(tag = "type", rename = "hello")]
pub(crate) struct Hello<'a> {
    protocol: u64,
    game: &'a str,
}

impl Hello<'_> {
    pub(crate) fn new(game: &str) -> Hello<'_> {
        Hello {
            protocol: VERSION,
            game,
        }
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "start")]
pub(crate) struct Start<'a, T> {
    random: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    parameters: Option<&'a Json>,
    #[serde(flatten)]
    game: T,
}

impl<'a, T> Start<'a, T> {
    pub(crate) fn new(random: &mut Random, parameters: Option<&'a Json>, game: T) -> Self {
        // 53 bits are exact in every language's JSON numbers.
        let random = random.next_u64() >> 11;
        Start {
            random,
            parameters,
            game,
        }
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "turn")]
pub(crate) struct Turn<T> {
    pub(crate) turn: u32,
    #[serde(flatten)]
    pub(crate) view: T,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "end")]
pub(super) struct GameEnd<T> {
    #[serde(flatten)]
    pub(super) result: T,
}

pub(crate) fn append_line(buffer: &mut Vec<u8>, message: &impl Serialize) {
    serde_json::to_writer(&mut *buffer, message).expect("messages hold only plain data");
    buffer.push(b'\n');
}

pub(super) fn crashed(message: String) -> Fault {
    Fault {
        kind: FaultKind::Crashed,
        message,
    }
}

/// The answer that a process is to give next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ExpectedAnswer {
    Hello,
    Turn(u32),
}

impl ExpectedAnswer {
    /// Where the answer starts in `line`, or `None` if all of it is stray output.
    ///
    /// Stray output is allowed only before the first answer of a process or a game, where it may
    /// be left from something else. A faulty attempt at the answer counts as the answer, so that
    /// its fault is reported at once.
    pub(super) fn answer_start(self, line: &[u8]) -> Option<usize> {
        let find = |text: &str| (line.windows(text.len())).rposition(|at| at == text.as_bytes());
        let (opening, key) = match self {
            ExpectedAnswer::Hello => (r#"{"protocol""#, r#""protocol""#),
            ExpectedAnswer::Turn(0) => (r#"{"turn""#, r#""move""#),
            ExpectedAnswer::Turn(_) => return Some(0),
        };
        match serde_json::from_slice::<Json>(line) {
            Ok(json) if self != ExpectedAnswer::Hello && json["turn"].is_u64() => {
                (json["turn"] == 0).then_some(0)
            }
            Ok(_) => find(key).map(|_| 0),
            // Output that lacked a line end runs into the answer.
            Err(_) => find(opening).or(find(key).map(|_| 0)),
        }
    }
}

/// Returns the declaration of parameters, if there is one.
pub(crate) fn read_hello_answer(line: &[u8]) -> Result<Option<String>, Fault> {
    #[derive(Deserialize)]
    struct HelloAnswer {
        protocol: u64,
        parameters: Option<Box<RawValue>>,
    }
    let answer: HelloAnswer = read(line, r#"{"protocol":1}"#)?;
    match answer.protocol {
        VERSION => Ok(answer.parameters.map(|json| json.get().to_owned())),
        other => Err(crashed(format!(
            "it speaks protocol {other}, and this cardlab speaks {VERSION}"
        ))),
    }
}

#[derive(Debug, Deserialize, PartialEq, Eq)]
pub(crate) struct Answer {
    turn: u32,
    /// An index into the moves on offer, or `None` to resign.
    #[serde(rename = "move", deserialize_with = "required")]
    pub(crate) choice: Option<i64>,
    pub(crate) note: Option<String>,
    /// What to add to each metric.
    pub(crate) counts: Option<BTreeMap<String, i64>>,
}

/// By default a missing key would count as `null`, and a mistyped one would resign every game.
fn required<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<i64>, D::Error> {
    Option::deserialize(deserializer)
}

impl Answer {
    pub(crate) fn read(line: &[u8], turn: u32) -> Result<Answer, Fault> {
        let mut answer: Answer = read(line, r#"{"turn":N,"move":INDEX}"#).map_err(|mut fault| {
            let json: Json = serde_json::from_slice(line).unwrap_or_default();
            if Option::<BTreeMap<String, i64>>::deserialize(&json["counts"]).is_err() {
                let counts = excerpt(&printable(json["counts"].to_string().as_bytes()));
                fault.message = format!(
                    "it counted `{counts}`, but `counts` must give each name an integer of 64 bits"
                );
            }
            fault
        })?;
        if answer.turn != turn {
            return Err(crashed(format!(
                "it answered turn {} when asked turn {turn}",
                answer.turn
            )));
        }
        answer.note = answer.note.map(|note| printable(note.as_bytes()));
        Ok(answer)
    }
}

fn read<'a, T: Deserialize<'a>>(line: &'a [u8], expected: &str) -> Result<T, Fault> {
    // The library would also fill a struct from a list.
    let is_object = line.trim_ascii_start().starts_with(b"{");
    let message = is_object.then(|| serde_json::from_slice(line).ok());
    message.flatten().ok_or_else(|| {
        crashed(format!(
            "it printed `{}` where {expected} was due; other output belongs on standard error",
            excerpt(&printable(line))
        ))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_needs_its_turn_and_a_move() {
        let choice = |line: &str| Answer::read(line.as_bytes(), 3).ok().map(|a| a.choice);
        assert_eq!(
            choice("{\"move\": 2, \"turn\": 3, \"x\": []}\r"),
            Some(Some(2))
        );
        assert_eq!(choice(r#"{"turn":3,"move":null}"#), Some(None));
        for line in [
            "",
            "2",
            "[3,2,null]",
            r#"{"turn":3}"#,
            r#"{"turn":2,"move":0}"#,
            r#"{"turn":3,"move":"0"}"#,
            r#"{"turn":3,"move":0.5}"#,
            r#"{"turn":3,"move":0,"move":1}"#,
            r#"{"turn":3,"move":0}{"turn":3,"move":0}"#,
        ] {
            assert_eq!(choice(line), None, "{line}");
        }
    }

    #[test]
    fn a_damaged_answer_is_refused_or_means_what_its_json_says() {
        let mut random = Random::from_seed(2);
        let mut accepted = 0;
        for _ in 0..30_000 {
            let mut line = br#"{"turn":3,"move":12,"note":"a\u001bb"}"#.to_vec();
            for _ in 0..1 << random.below(6) {
                let at = random.below(line.len() as u32) as usize;
                match random.below(3) {
                    0 => line[at] = random.below(256) as u8,
                    1 => line.insert(at, line[random.below(line.len() as u32) as usize]),
                    _ => drop(line.remove(at)),
                }
            }
            if let Ok(answer) = Answer::read(&line, 3) {
                let json: Json =
                    serde_json::from_str(&String::from_utf8_lossy(&line)).unwrap_or_default();
                assert!(json.is_null() || json["move"].as_i64() == answer.choice);
                assert!(!answer.note.unwrap_or_default().contains('\u{1b}'));
                accepted += usize::from(!json.is_null());
            }
            assert!(read_hello_answer(&line).is_err());
        }
        assert!(accepted > 100);
    }
}
