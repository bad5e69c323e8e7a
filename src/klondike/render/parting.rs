//! The first move at which two games of one deal part.

use std::io::{self, Write};

use super::look::Look;
use super::story::write_notes;
use super::{Ending, Spectator, Step, board, move_in_words};
use crate::catalog::Note;
use crate::klondike::{Frame, Sight};
use crate::words::{counted, printable};

/// A whole game, kept to be compared.
#[derive(Default)]
pub(crate) struct Recording {
    /// The deal, and the table after each row of the trace.
    frames: Vec<Frame>,
    /// For each row, and then for the end: what the strategy said of the decision behind it.
    notes: Vec<Vec<Note>>,
    ending: Vec<String>,
}

impl Spectator for Recording {
    fn begin(&mut self, _: &mut dyn Write, deal: &Frame) -> io::Result<()> {
        self.frames.push(deal.clone());
        Ok(())
    }

    fn step(&mut self, _: &mut dyn Write, step: &Step<'_>) -> io::Result<()> {
        self.frames.push(step.after.clone());
        self.notes.push(step.notes.to_vec());
        Ok(())
    }

    fn finish(&mut self, _: &mut dyn Write, ending: &Ending<'_>) -> io::Result<()> {
        self.notes.push(ending.notes.to_vec());
        self.ending = ending.sentences();
        Ok(())
    }
}

/// Writes the last table that two named games share, what each did there, and how each ended.
pub(crate) fn write_parting(
    out: &mut dyn Write,
    look: Look,
    sight: Sight,
    games: &[(String, Recording); 2],
) -> io::Result<()> {
    let [(_, first), (_, second)] = games;
    let is_alike =
        |(a, b): &(&Frame, &Frame)| a.last_move() == b.last_move() && a.landed() == b.landed();
    let shared = (first.frames.iter().zip(&second.frames))
        .take_while(is_alike)
        .count();
    let do_part = games.iter().any(|(_, game)| game.frames.len() > shared);
    if do_part {
        writeln!(out, "The games part at move {shared}, from this table:\n")?;
        let lines = board::lines(&first.frames[shared - 1], sight, None);
        lines.iter().try_for_each(|line| look.write(out, line))?;
    } else {
        let moves = counted(shared as u64 - 1, "move");
        writeln!(out, "The games never part: both are the same {moves}.")?;
    }
    for (name, game) in games {
        writeln!(out)?;
        look.write_wrapped(out, "", &printable(name))?;
        if do_part {
            let next = (game.frames.get(shared)).map_or("none".to_owned(), move_in_words);
            look.write_wrapped(out, "  ", &format!("Move {shared}: {next}"))?;
            write_notes(out, look, &game.notes[shared - 1])?;
        }
        (game.ending.iter()).try_for_each(|sentence| look.write_wrapped(out, "  ", sentence))?;
    }
    Ok(())
}
