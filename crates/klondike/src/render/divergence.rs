//! The first move at which two games of one deal differ.

use std::io::{self, Write};

use cardlab_core::words::{counted, printable};

use super::board;
use super::describe::move_in_words;
use super::recording::Recording;
use super::style::TerminalStyle;
use super::text::write_notes;
use crate::Sight;

/// Writes the last table that two named games share, what each did there, and how each ended.
pub fn write_divergence(
    out: &mut dyn Write,
    style: TerminalStyle,
    sight: Sight,
    games: &[(String, Recording); 2],
) -> io::Result<()> {
    let [(_, first), (_, second)] = games;
    let difference = first.first_difference(second);
    if let Some((shared, step)) = difference {
        writeln!(out, "The games part at move {step}, from this table:\n")?;
        let lines = board::lines(&first.frames[shared - 1], sight, None);
        lines.iter().try_for_each(|line| style.write(out, line))?;
    } else {
        let moves = counted(first.frames.len() as u64 - 1, "move");
        writeln!(out, "The games never part: both are the same {moves}.")?;
    }
    for (name, game) in games {
        writeln!(out)?;
        style.write_wrapped(out, "", &printable(name))?;
        if let Some((shared, step)) = difference {
            let next = (game.frames.get(shared)).map_or("none".to_owned(), move_in_words);
            style.write_wrapped(out, "  ", &format!("Move {step}: {next}"))?;
            write_notes(out, style, &game.notes[shared - 1])?;
        }
        (game.ending().sentences().iter())
            .try_for_each(|sentence| style.write_wrapped(out, "  ", sentence))?;
    }
    Ok(())
}
