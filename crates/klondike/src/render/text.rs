//! A replay in full: the board and the vector after every move.

use std::io::{self, Write};
use std::ops::Range;

use cardlab_core::cards::Card;
use cardlab_core::catalog::Note;
use ratatui::text::{Line, Span};

use super::board;
use super::describe::{move_in_words, notes_in_words};
use super::observer::{Ending, Observer, Step};
use super::strip::{Cell, Strip, ruler};
use super::style::{TerminalStyle, in_colour_of};
use crate::{Frame, Sight};

const LABEL_WIDTH: usize = 7;

pub(super) const OWNERS_KEY: &str =
    "Cells: # stock, w waste, 1 to 7 tableau, C D H S foundations, · free.";
const MARKS_KEY: &str =
    "Marks: + new card, ! new card whose push collided, < > card moved that way.";

pub struct TextReplay {
    pub title: String,
    pub sight: Sight,
    pub style: TerminalStyle,
}

impl TextReplay {
    fn write_table(
        &self,
        out: &mut dyn Write,
        frame: &Frame,
        strip: Option<&Strip>,
    ) -> io::Result<()> {
        let mut lines = board::lines(frame, self.sight, strip);
        if let Some(strip) = strip {
            for band in strip.bands((self.style.width - LABEL_WIDTH) / 10 * 10) {
                lines.push(Line::default());
                lines.extend(vector(strip, band));
            }
        }
        lines
            .iter()
            .try_for_each(|line| self.style.write(out, line))
    }

    fn write_heading(&self, out: &mut dyn Write, heading: &str) -> io::Result<()> {
        writeln!(out)?;
        self.style
            .write(out, &Line::from("─".repeat(TerminalStyle::MIN_WIDTH)))?;
        self.style.write_wrapped(out, "", heading)
    }
}

impl Observer for TextReplay {
    fn on_deal(&mut self, out: &mut dyn Write, deal: &Frame) -> io::Result<()> {
        let strip = Strip::of(deal, &[]);
        self.style.write_wrapped(out, "", &self.title)?;
        if strip.is_some() {
            self.style.write_wrapped(out, "", OWNERS_KEY)?;
            self.style.write_wrapped(out, "", MARKS_KEY)?;
        }
        self.write_heading(out, "The deal")?;
        writeln!(out)?;
        self.write_table(out, deal, strip.as_ref())
    }

    fn on_move(&mut self, out: &mut dyn Write, step: &Step<'_>) -> io::Result<()> {
        let automatic = if step.after.is_automatic() {
            " (automatic)"
        } else {
            ""
        };
        let heading = format!(
            "Move {}: {}{automatic}",
            step.number(),
            move_in_words(step.after)
        );
        self.write_heading(out, &heading)?;
        write_notes(out, self.style, step.notes)?;
        writeln!(out)?;
        let strip = step.strip();
        self.write_table(out, step.after, strip.as_ref())?;
        let Some(strip) = strip else { return Ok(()) };
        let shifts = strip.shifts_in_words();
        let moved = (!shifts.is_empty()).then(|| format!("moved: {}", shifts.join(", ")));
        let events: Vec<String> = strip
            .collision_in_words()
            .into_iter()
            .chain(moved)
            .collect();
        if events.is_empty() {
            return Ok(());
        }
        (self.style).write_wrapped(out, &" ".repeat(LABEL_WIDTH), &events.join("; "))
    }

    fn on_end(&mut self, out: &mut dyn Write, ending: &Ending<'_>) -> io::Result<()> {
        write_ending(out, self.style, ending)
    }
}

pub(super) fn write_notes(
    out: &mut dyn Write,
    style: TerminalStyle,
    notes: &[Note],
) -> io::Result<()> {
    notes_in_words(notes).try_for_each(|note| style.write_wrapped(out, "     | ", &note))
}

pub(super) fn write_ending(
    out: &mut dyn Write,
    style: TerminalStyle,
    ending: &Ending<'_>,
) -> io::Result<()> {
    writeln!(out)?;
    write_notes(out, style, ending.notes)?;
    (ending.sentences().iter()).try_for_each(|sentence| style.write_wrapped(out, "", sentence))
}

/// A cell is one column wide, so each card is written downward: its rank, then its suit.
fn vector(strip: &Strip, band: Range<usize>) -> Vec<Line<'static>> {
    let labelled = |label: &str, spans: Vec<Span<'static>>| {
        let label = Span::raw(format!("{label:LABEL_WIDTH$}"));
        Line::from_iter(std::iter::once(label).chain(spans))
    };
    let of_cards = |symbol: fn(Card) -> String| {
        let span = |cell: &Option<Cell>| match *cell {
            Some(Cell { card, .. }) => in_colour_of(card, symbol(card)),
            None => Span::raw(" "),
        };
        strip.cells[band.clone()].iter().map(span).collect()
    };
    let mut lines = vec![
        labelled("cell", vec![ruler(band.clone()).into()]),
        labelled("rank", of_cards(|card| card.rank_letter().into())),
        labelled("suit", of_cards(|card| card.suit().symbol().into())),
        labelled("pile", strip.owners(band.clone())),
    ];
    let marks = strip.marks(band);
    if !marks.trim().is_empty() {
        lines.push(labelled("mark", vec![marks.into()]));
    }
    lines
}
