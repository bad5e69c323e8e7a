//! Trick files and games, trick by trick.

use std::fmt::Write;

use cardlab_core::cards::{Card, CardSet, Suit, TrickFile};
use cardlab_core::words::{counted, printable};
use cardlab_lab::grid::columns;

use cardlab_lab::sequential::{Record, Replay};

use crate::{Ponte, Position, SEATS, Trick, Variant};

type Game = Record<Ponte>;

const LEGEND: &str = "> led the trick, * won it\n";

pub(crate) fn title(variant: Variant) -> &'static str {
    ["Ponte", "Ponte++"][variant.index()]
}

fn variant_of(game: &Game) -> Variant {
    game.position.view().rules().variant()
}

/// The hands, and then the tricks, or the first card that differs between two `replays`.
pub(crate) fn replay(start: &Position, replays: &[Replay<Ponte>], explains: bool) -> String {
    let Replay {
        players,
        games: played,
    } = &replays[0];
    let mut text = hands(players, start.hands()) + "\n";
    if let Some(rival) = replays.get(1) {
        let pairs = played.iter().zip(&rival.games);
        text.extend(pairs.map(|games| divergence(games.into(), [players, &rival.players])));
        return text;
    }
    text.extend(
        played
            .iter()
            .filter(|_| explains)
            .map(|game| explained(game) + "\n"),
    );
    text + &games(played)
}

/// The first card that differs between two games of one deal, and what each came to.
fn divergence(games: [&Game; 2], players: [&[String]; 2]) -> String {
    let title = title(variant_of(games[0]));
    let [first, second] = games.map(|game| game.position.view().history());
    let Some(index) = first.iter().zip(second).position(|(a, b)| a != b) else {
        return format!("{title}: the same cards are played in both games.\n");
    };
    let (trick, turn) = (index / SEATS, index % SEATS);
    let seat = games[0].steps[index].seat;
    let led: Vec<String> = first[index - turn..index]
        .iter()
        .map(Card::to_string)
        .collect();
    let place = if turn == 0 {
        "leading".to_owned()
    } else {
        format!("after {}", led.join(" "))
    };
    let mut text = format!(
        "{title}: the games first differ in trick {}, at seat {seat}, {place}.\n",
        trick + 1
    );
    for (game, players) in games.into_iter().zip(players) {
        let (card, won) = (
            game.steps[index].mv,
            counted(game.score(seat, 0) as u64, "trick"),
        );
        let _ = writeln!(
            text,
            "  {} plays {card}, and ends with {won}",
            printable(&players[seat])
        );
        for note in &game.steps[index].notes {
            let _ = writeln!(text, "    {}", printable(note));
        }
    }
    text
}

/// The cards of a trick file, its tricks under both variants, and seat 0's score.
pub fn scored_file(name: &str, cards: &[Card]) -> String {
    let tricks = counted((cards.len() / SEATS) as u64, "trick");
    let mut text = format!("{}: {} cards, {tricks}\n\n", printable(name), cards.len());
    if !cards.is_empty() {
        text.push_str("Cards as read\n");
        for trick in cards.chunks(SEATS) {
            let spelled =
                |&card: &Card| format!("{card:>5} {:<10}", TrickFile::text(&[card]).trim());
            let line: String = trick.iter().map(spelled).collect();
            let _ = writeln!(text, "{}", line.trim_end());
        }
        let sides = Variant::ALL.map(|variant| (variant, crate::tricks(cards, variant).collect()));
        let _ = writeln!(text, "\n{}{LEGEND}", side_by_side(&sides));
    }
    for (variant, won) in Variant::ALL.into_iter().zip(crate::score(cards)) {
        let _ = writeln!(
            text,
            "Tricks won by seat 0 in {}: {}",
            title(variant),
            won[0]
        );
    }
    text
}

/// Who sits where, with which cards.
fn hands(players: &[String], hands: [CardSet; SEATS]) -> String {
    let mut text = String::new();
    for (seat, (player, hand)) in players.iter().zip(hands).enumerate() {
        let by_suit = Suit::ALL.map(|suit| spaced(hand & CardSet::of_suit(suit)));
        let held: Vec<String> = by_suit
            .into_iter()
            .filter(|suit| !suit.is_empty())
            .collect();
        let _ = writeln!(
            text,
            "Seat {seat}: {}\n  {}",
            printable(player),
            held.join("   ")
        );
    }
    text
}

/// One deal as played under one variant or both, and how any game failed.
fn games(games: &[Game]) -> String {
    let sides: Vec<_> = (games.iter())
        .map(|game| (variant_of(game), game.position.view().tricks().collect()))
        .collect();
    let mut text = side_by_side(&sides) + LEGEND;
    for game in games {
        for failure in &game.failures {
            let title = title(variant_of(game));
            let (seat, end, reason) = (
                failure.seat,
                failure.kind.name(),
                printable(&failure.reason),
            );
            let trick = (failure.moves_made as usize / SEATS + 1)
                .min(game.position.view().rules().tricks());
            let _ = writeln!(text, "{title}, trick {trick}, seat {seat}: {end}: {reason}");
            let kept = game.score(seat, 0);
            let _ = writeln!(
                text,
                "  The seat scores only the {kept} that it had won by then."
            );
        }
    }
    text
}

/// Each card of a game with what its player noted.
fn explained(game: &Game) -> String {
    let mut text = String::new();
    for (number, trick) in game.position.view().tricks().enumerate() {
        let (title, winner) = (title(variant_of(game)), trick.winner());
        let _ = writeln!(text, "{title}, trick {}, to seat {winner}", number + 1);
        for (turn, (seat, card)) in trick.plays().into_iter().enumerate() {
            let notes = printable(&game.steps[SEATS * number + turn].notes.join("; "));
            let line = format!("  seat {seat} {card:>4}  {notes}");
            let _ = writeln!(text, "{}", line.trim_end());
        }
    }
    text
}

fn spaced(cards: CardSet) -> String {
    let names: Vec<String> = cards.iter().map(|card| card.to_string()).collect();
    names.join(" ")
}

/// A row for each trick, and for each variant a column for each seat.
fn side_by_side(sides: &[(Variant, Vec<Trick>)]) -> String {
    let longest = sides.iter().map(|(_, tricks)| tricks.len()).max();
    let numbers = (1..=longest.unwrap_or(0)).map(|number| number.to_string());
    let first_column = ["", "Trick"].map(String::from).into_iter().chain(numbers);
    let mut rows: Vec<Vec<String>> = (first_column.chain(["Won".to_owned()]))
        .map(|cell| vec![cell])
        .collect();
    for (side, (variant, tricks)) in sides.iter().enumerate() {
        if side > 0 {
            rows.iter_mut().for_each(|row| row.push("|".to_owned()));
        }
        for seat in 0..SEATS {
            let heading = if seat == 0 { title(*variant) } else { "" };
            let mut column = vec![heading.to_owned(), format!("seat {seat}")];
            column.extend(tricks.iter().map(|trick| marked_card(trick, seat)));
            column.resize(rows.len() - 1, String::new());
            let won = tricks.iter().filter(|trick| trick.winner() == seat).count();
            column.push(format!("{won} "));
            (rows.iter_mut().zip(column)).for_each(|(row, cell)| row.push(cell));
        }
    }
    columns(&rows, 0)
}

fn marked_card(trick: &Trick, seat: usize) -> String {
    let card = trick.cards()[(seat + SEATS - trick.leader()) % SEATS];
    let led = if trick.leader() == seat { ">" } else { "" };
    let won = if trick.winner() == seat { '*' } else { ' ' };
    format!("{led}{card}{won}")
}
