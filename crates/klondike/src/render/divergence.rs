//! The first move at which two games of one deal differ.

use std::io::{self, Write};

use cardlab_core::catalog::Note;
use cardlab_core::words::{counted, printable};

use super::board;
use super::describe::move_in_words;
use super::observer::{Ending, Observer, Step};
use super::style::TerminalStyle;
use super::text::write_notes;
use crate::{Frame, Sight};

/// A whole game, kept to be compared.
#[derive(Default)]
pub struct Recording {
    /// The deal, and the table after each row of the trace.
    frames: Vec<Frame>,
    /// For each row, and then for the end: what the strategy said of the decision behind it.
    notes: Vec<Vec<Note>>,
    ending: Vec<String>,
}

impl Observer for Recording {
    fn on_deal(&mut self, _: &mut dyn Write, deal: &Frame) -> io::Result<()> {
        self.frames.push(deal.clone());
        Ok(())
    }

    fn on_move(&mut self, _: &mut dyn Write, step: &Step<'_>) -> io::Result<()> {
        self.frames.push(step.after.clone());
        self.notes.push(step.notes.to_vec());
        Ok(())
    }

    fn on_end(&mut self, _: &mut dyn Write, ending: &Ending<'_>) -> io::Result<()> {
        self.notes.push(ending.notes.to_vec());
        self.ending = ending.sentences();
        Ok(())
    }
}

/// Writes the last table that two named games share, what each did there, and how each ended.
pub fn write_divergence(
    out: &mut dyn Write,
    style: TerminalStyle,
    sight: Sight,
    games: &[(String, Recording); 2],
) -> io::Result<()> {
    let [(_, first), (_, second)] = games;
    let is_alike =
        |(a, b): &(&Frame, &Frame)| a.last_move() == b.last_move() && a.landed() == b.landed();
    let shared = (first.frames.iter().zip(&second.frames))
        .take_while(is_alike)
        .count();
    let do_diverge = games.iter().any(|(_, game)| game.frames.len() > shared);
    if do_diverge {
        writeln!(out, "The games part at move {shared}, from this table:\n")?;
        let lines = board::lines(&first.frames[shared - 1], sight, None);
        lines.iter().try_for_each(|line| style.write(out, line))?;
    } else {
        let moves = counted(shared as u64 - 1, "move");
        writeln!(out, "The games never part: both are the same {moves}.")?;
    }
    for (name, game) in games {
        writeln!(out)?;
        style.write_wrapped(out, "", &printable(name))?;
        if do_diverge {
            let next = (game.frames.get(shared)).map_or("none".to_owned(), move_in_words);
            style.write_wrapped(out, "  ", &format!("Move {shared}: {next}"))?;
            write_notes(out, style, &game.notes[shared - 1])?;
        }
        (game.ending.iter()).try_for_each(|sentence| style.write_wrapped(out, "  ", sentence))?;
    }
    Ok(())
}
