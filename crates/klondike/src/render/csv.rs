//! A replay as its trace.

use std::io::{self, Write};

use cardlab_lab::runner::cells::push_text;

use super::describe::notes_in_words;
use super::observer::{Ending, Observer, Step};
use crate::Frame;
use crate::trace::{TRACE_HEADER, trace_row};

pub struct CsvReplay {
    /// Whether there is a last column for the strategy's notes.
    pub has_notes: bool,
}

impl Observer for CsvReplay {
    fn on_deal(&mut self, out: &mut dyn Write, _: &Frame) -> io::Result<()> {
        writeln!(
            out,
            "{TRACE_HEADER}{}",
            if self.has_notes { ",notes" } else { "" }
        )
    }

    fn on_move(&mut self, out: &mut dyn Write, step: &Step<'_>) -> io::Result<()> {
        let mut row = trace_row(step.after).unwrap_or_default().into_bytes();
        if self.has_notes {
            row.push(b',');
            push_text(
                &mut row,
                &notes_in_words(step.notes).collect::<Vec<_>>().join("; "),
            );
        }
        row.push(b'\n');
        out.write_all(&row)
    }

    fn on_end(&mut self, _: &mut dyn Write, _: &Ending<'_>) -> io::Result<()> {
        Ok(())
    }
}
