//! Replays move by move, and as text for a game that does not draw its own.

use std::fmt::Write;

use cardlab_core::words::printable;
use serde_json::Value as Json;

use super::Failure;
use super::replay::{Replayed, Transcript};
use crate::experiment::replay::{Moment, Playback, ShownGame};
use crate::game::Description;
use crate::grid::columns;
use crate::runner::cells::push_text;

/// `players` are by seating and seat.
pub(crate) fn playback(
    game: &Description,
    players: &[String],
    deal: &str,
    Replayed { text, games }: Replayed,
) -> Playback {
    let mut shown = Vec::new();
    for variant in 0..games[0].len() {
        let difference = games.get(1).and_then(|others| {
            first_difference(&games[0][variant], &others[variant]).map(|index| index as u32 + 1)
        });
        for (seating, players) in players.chunks(game.seats).enumerate() {
            shown.push(ShownGame {
                is_substitute: seating > 0,
                first_difference: difference,
                ..shown_game(game, players, deal, &games[seating][variant])
            });
        }
    }
    Playback {
        game: game.name.clone(),
        text: text.unwrap_or_else(|| show(game, players, &games)),
        games: shown,
    }
}

fn shown_game(
    game: &Description,
    players: &[String],
    deal: &str,
    transcript: &Transcript,
) -> ShownGame {
    let variant = game.variants.get(transcript.variant);
    let column = variant.and(game.variant_option.as_deref());
    let header = ["step,seat,strategy,move,notes"].into_iter().chain(column);
    let mut trace = (Vec::from_iter(header).join(",") + "\n").into_bytes();
    let mut moments = Vec::from_iter((0..).zip(&transcript.views).map(|(step, views)| Moment {
        step,
        views: views.clone(),
        ..Moment::default()
    }));
    for (moment, step) in moments[1..].iter_mut().zip(&transcript.steps) {
        (moment.seat, moment.played, moment.notes) =
            (step.seat, step.mv.clone(), step.notes.clone());
        trace.extend(format!("{},{}", moment.step, step.seat).bytes());
        let cells = [&players[step.seat], &step.mv, &step.notes.join("; ")];
        for cell in cells
            .into_iter()
            .chain(variant.map(|variant| &variant.name))
        {
            trace.push(b',');
            push_text(&mut trace, cell);
        }
        trace.push(b'\n');
    }
    let variant = variant.map_or(String::new(), |variant| format!(", {}", variant.title));
    let failures = transcript.result.failures.iter();
    ShownGame {
        title: format!("{}: {deal}{variant}", players.join(", ")),
        moments,
        ending: scores(game, players, transcript),
        failures: failures.map(failure_in_words).collect(),
        trace: String::from_utf8_lossy(&trace).into_owned(),
        ..ShownGame::default()
    }
}

/// `games` are by seating and variant, and `players` by seating and seat. Of two seatings only the
/// first move that differs is shown.
fn show(game: &Description, players: &[String], games: &[Vec<Transcript>]) -> String {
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
    if let [view] = &transcript.views[transcript.steps.len()][..] {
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
    let mut text = format!("\n{}\n", scores(game, players, transcript));
    for failure in &transcript.result.failures {
        let _ = writeln!(text, "{}", printable(&failure_in_words(failure)));
    }
    text
}

fn failure_in_words(failure: &Failure) -> String {
    let (number, seat, kind) = (failure.moves_made + 1, failure.seat, failure.kind.name());
    format!("Move {number}, seat {seat}: {kind}: {}", failure.reason)
}

fn scores(game: &Description, players: &[String], transcript: &Transcript) -> String {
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
    format!("{}End: {}", columns(&rows, 2), result.end.name())
}

/// The index of the first step that the two games do not share.
fn first_difference(first: &Transcript, second: &Transcript) -> Option<usize> {
    let (first, second) = (&first.steps, &second.steps);
    let shared = first.iter().zip(second).take_while(|(a, b)| a.mv == b.mv);
    Some(shared.count()).filter(|&shared| shared < first.len().max(second.len()))
}

fn divergence(game: &Description, sides: [(&[String], &Transcript); 2]) -> String {
    let [(_, first), (_, second)] = sides;
    let Some(index) = first_difference(first, second) else {
        return "The same moves are made in both games.\n".to_owned();
    };
    let seat = first
        .steps
        .get(index)
        .unwrap_or_else(|| &second.steps[index])
        .seat;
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
