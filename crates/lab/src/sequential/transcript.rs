//! Replays as text, for a game that does not draw its own.

use std::fmt::Write;

use cardlab_core::words::printable;
use serde_json::Value as Json;

use super::replay::Transcript;
use crate::game::Description;
use crate::grid::columns;

/// `games` are by seating and variant, and `players` by seating and seat. Of two seatings only the
/// first move that differs is shown.
pub(super) fn show(game: &Description, players: &[String], games: &[Vec<Transcript>]) -> String {
    let (players, substitutes) = players.split_at(game.seats);
    let mut text = String::new();
    for (seat, (player, view)) in players.iter().zip(&games[0][0].views[0]).enumerate() {
        text += &match game.seats {
            1 => format!("{} sees\n", printable(player)),
            _ => format!("Seat {seat}, {}, sees\n", printable(player)),
        };
        push_view(&mut text, view, 1);
    }
    for (index, transcript) in games[0].iter().enumerate() {
        text.push('\n');
        if let Some(variant) = game.variants.get(transcript.variant) {
            text += &format!("{}\n", variant.title);
        }
        text += &match games.get(1) {
            None => moves(game, transcript) + &results(game, players, transcript),
            Some(others) => {
                divergence(game, [(players, transcript), (substitutes, &others[index])])
            }
        };
    }
    text
}

/// A line for each field, and for each row of a field that is a list of lists.
fn push_view(text: &mut String, view: &Json, depth: usize) {
    let indent = "  ".repeat(depth);
    let parts: Vec<(String, &Json)> = match view {
        Json::Object(fields) => fields
            .iter()
            .map(|(name, value)| (printable(name), value))
            .collect(),
        Json::Array(rows) => (0..).map(|row: usize| row.to_string()).zip(rows).collect(),
        plain => return *text += &format!("{indent}{}\n", in_line(plain)),
    };
    let is_nested = |value: &Json| value.is_array() || value.is_object();
    for (name, value) in parts {
        if value.is_object()
            || value
                .as_array()
                .is_some_and(|items| items.iter().any(is_nested))
        {
            let _ = writeln!(text, "{indent}{name}:");
            push_view(text, value, depth + 1);
        } else {
            let _ = writeln!(
                text,
                "{}",
                format!("{indent}{name}: {}", in_line(value)).trim_end()
            );
        }
    }
}

fn in_line(value: &Json) -> String {
    match value {
        Json::Null => "-".to_owned(),
        Json::String(text) => printable(text),
        Json::Array(items) => Vec::from_iter(items.iter().map(in_line)).join(" "),
        other => other.to_string(),
    }
}

fn moves(game: &Description, transcript: &Transcript) -> String {
    let texts = Vec::from_iter(transcript.steps.iter().map(|step| printable(&step.mv)));
    let width = texts
        .iter()
        .map(|text| text.chars().count())
        .max()
        .unwrap_or(0);
    let mut text = String::new();
    for ((number, step), mv) in (1_u32..).zip(&transcript.steps).zip(texts) {
        let seat = match game.seats {
            1 => String::new(),
            _ => format!("seat {}  ", step.seat),
        };
        let mut start = format!("{number:>4}  {seat}{mv:width$}");
        if step.notes.is_empty() {
            let _ = writeln!(text, "{}", start.trim_end());
        }
        for note in &step.notes {
            let _ = writeln!(text, "{start}  {}", printable(note));
            start = " ".repeat(start.chars().count());
        }
    }
    if let [view] = &transcript.views[1][..] {
        text.push_str("\nAt the end it sees\n");
        push_view(&mut text, view, 1);
    }
    text
}

/// The game's own metrics, without the copies for its variants.
fn metrics(game: &Description) -> impl Iterator<Item = (usize, &str)> {
    let later = game.metrics.iter().skip(1 + game.variants.len());
    game.metrics
        .iter()
        .take(1)
        .chain(later)
        .map(|metric| &*metric.name)
        .enumerate()
}

fn results(game: &Description, players: &[String], transcript: &Transcript) -> String {
    let result = &transcript.result;
    let headings = ["seat", "strategy"]
        .into_iter()
        .chain(metrics(game).map(|(_, name)| name));
    let mut rows = vec![Vec::from_iter(headings.map(str::to_owned))];
    for (seat, player) in players.iter().enumerate() {
        let scores = metrics(game).map(|(metric, _)| result.score(seat, metric).to_string());
        rows.push(
            [seat.to_string(), printable(player)]
                .into_iter()
                .chain(scores)
                .collect(),
        );
    }
    let mut text = format!("\n{}End: {}\n", columns(&rows, 2), result.end.name());
    for failure in &result.failures {
        let (seat, number, reason) = (
            failure.seat,
            failure.moves_made + 1,
            printable(&failure.reason),
        );
        let _ = writeln!(
            text,
            "Move {number}, seat {seat}: {}: {reason}",
            failure.kind.name()
        );
    }
    text
}

fn divergence(game: &Description, sides: [(&[String], &Transcript); 2]) -> String {
    let [first, second] = sides.map(|(_, transcript)| &transcript.steps);
    let index = first
        .iter()
        .zip(second)
        .take_while(|(a, b)| a.mv == b.mv)
        .count();
    let Some(seat) = first.get(index).or(second.get(index)).map(|step| step.seat) else {
        return "The same moves are made in both games.\n".to_owned();
    };
    let at_seat = if game.seats > 1 {
        format!(", at seat {seat}")
    } else {
        String::new()
    };
    let mut text = format!("The games first differ in move {}{at_seat}.\n", index + 1);
    for (players, Transcript { steps, result, .. }) in sides {
        let (step, player) = (steps.get(index), printable(&players[seat]));
        let choice = step.map_or(format!("stops ({})", result.end.name()), |step| {
            format!("plays {}", printable(&step.mv))
        });
        let scores =
            metrics(game).map(|(metric, name)| format!("{name} {}", result.score(seat, metric)));
        let _ = writeln!(
            text,
            "  {player} {choice}, and ends with {}",
            Vec::from_iter(scores).join(", ")
        );
        for note in step.iter().flat_map(|step| &step.notes) {
            let _ = writeln!(text, "    {}", printable(note));
        }
    }
    text
}
