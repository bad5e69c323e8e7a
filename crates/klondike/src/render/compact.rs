//! A replay with one strip of the vector for each move.

use std::io::{self, Write};

use ratatui::text::{Line, Span};

use super::observer::{Ending, Observer, Step};
use super::strip::{Strip, pile_letter, ruler};
use super::style::{TerminalStyle, card_name};
use super::text::{OWNERS_KEY, write_ending, write_notes};
use crate::{Frame, MoveKind};

/// With these two margins, 60 cells fill 80 columns.
const LEFT_MARGIN: usize = 13;
const RIGHT_MARGIN: usize = 7;
const MARKS_KEY: &str =
    "* automatic move, ! card whose push collided; at the right, the cards moved.";

pub struct CompactReplay {
    pub title: String,
    pub style: TerminalStyle,
}

impl CompactReplay {
    fn band_width(&self) -> usize {
        (self.style.width - LEFT_MARGIN - RIGHT_MARGIN) / 10 * 10
    }

    /// A vector too long for one line goes on in the next.
    fn write_strip(
        &self,
        out: &mut dyn Write,
        label: &str,
        strip: Option<&Strip>,
    ) -> io::Result<()> {
        let Some(strip) = strip else {
            return self.style.write(out, &Line::from(label));
        };
        for band in strip.bands(self.band_width()) {
            let is_first = band.start == 0;
            let label = if is_first { label } else { "" };
            let mut line = Line::from(format!("{label:<0$} ", LEFT_MARGIN - 1));
            line.extend(strip.owners_and_collisions(band));
            if let (true, moved @ 1..) = (is_first, strip.cards_just_moved()) {
                line.push_span(Span::raw(format!(" {moved:>4}")));
            }
            self.style.write(out, &line)?;
        }
        Ok(())
    }
}

impl Observer for CompactReplay {
    fn on_deal(&mut self, out: &mut dyn Write, deal: &Frame) -> io::Result<()> {
        self.style.write_wrapped(out, "", &self.title)?;
        let Some(strip) = Strip::of(deal, &[]) else {
            return writeln!(out);
        };
        for line in [OWNERS_KEY, MARKS_KEY, ""] {
            self.style.write_wrapped(out, "", line)?;
        }
        for band in strip.bands(self.band_width()) {
            let line = format!("{:LEFT_MARGIN$}{}", "", ruler(band));
            self.style.write(out, &Line::from(line))?;
        }
        self.write_strip(out, "        deal", Some(&strip))
    }

    fn on_move(&mut self, out: &mut dyn Write, step: &Step<'_>) -> io::Result<()> {
        let Some(mv) = step.after.last_move() else {
            return Ok(());
        };
        let card = match mv.kind() {
            MoveKind::TurnOver => None,
            _ => mv.card().or(step.after.landed().pop()),
        };
        let label = format!(
            "{:>4}{}{:>3} {}>{}",
            step.number(),
            if step.after.is_automatic() { '*' } else { ' ' },
            card.map_or("all".to_owned(), card_name),
            pile_letter(mv.from()),
            pile_letter(mv.to()),
        );
        self.write_strip(out, &label, step.strip().as_ref())?;
        write_notes(out, self.style, step.notes)
    }

    fn on_end(&mut self, out: &mut dyn Write, ending: &Ending<'_>) -> io::Result<()> {
        write_ending(out, self.style, ending)
    }
}
