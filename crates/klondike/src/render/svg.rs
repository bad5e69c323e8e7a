//! A whole game as one SVG picture: time runs down and the arena's cells run across.

use std::io::{self, Write};

use cardlab_core::words::wrap;

use super::describe::notes_in_words;
use super::observer::{Ending, Observer, Step};
use super::palette::Colour;
use super::strip::{Strip, pile_letter};
use super::style::card_name;
use crate::{Frame, MoveKind, Pile};

const MARGIN: usize = 16;
const ROW: usize = 12;
const TEXT_LINE: usize = 20;
/// The moves are named left of the cells.
const CELLS_LEFT: usize = 124;
/// The cells share this width, until each is as narrow as `MIN_CELL_WIDTH`.
const CELLS_WIDTH: usize = 660;
const MIN_CELL_WIDTH: usize = 8;
const MAX_BAR_WIDTH: u64 = 48;
const BARS_WIDTH: usize = 92;
/// The piles are named in every so many rows, so that colour is never the only clue.
const NAMED_EVERY: usize = 10;
const CAPTION_COLUMNS: usize = 100;

/// One moment of the game.
struct Row {
    label: String,
    /// The strategy's notes, which show when the pointer rests on the label.
    notes: String,
    strip: Strip,
}

/// It is drawn when the game ends, since its size must come first. The game needs an arena.
pub struct SvgReplay {
    title: String,
    rows: Vec<Row>,
}

impl SvgReplay {
    pub fn new(title: String) -> SvgReplay {
        SvgReplay {
            title,
            rows: Vec::new(),
        }
    }

    fn slots(&self) -> usize {
        self.rows.first().map_or(1, |row| row.strip.slots())
    }

    fn cell_width(&self) -> usize {
        (CELLS_WIDTH / self.slots()).max(MIN_CELL_WIDTH)
    }

    /// The left edge of a cell.
    fn x(&self, address: usize) -> usize {
        CELLS_LEFT + address * self.cell_width()
    }

    /// One path for each pile keeps the file small.
    fn write_piles(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut paths = Pile::ALL.map(|_| String::new());
        for (index, row) in self.rows.iter().enumerate() {
            for (owner, cells) in row.strip.runs(0..self.slots()) {
                if let Some(pile) = owner {
                    let (left, right) = (self.x(cells.start), self.x(cells.end));
                    paths[pile.index()] +=
                        &format!("M{left} {}H{right}v{ROW}H{left}z", index * ROW);
                }
            }
        }
        for (pile, path) in Pile::ALL.into_iter().zip(paths) {
            let fill = Colour::of(pile).hex();
            writeln!(
                out,
                r#"<path fill="{fill}" d="{path}"><title>{pile}</title></path>"#
            )?;
        }
        Ok(())
    }

    fn write_grid(&self, out: &mut dyn Write) -> io::Result<()> {
        let (right, bottom) = (self.x(self.slots()), self.rows.len() * ROW);
        let columns = (1..self.slots()).map(|address| format!("M{} 0V{bottom}", self.x(address)));
        let rows = (1..self.rows.len()).map(|row| format!("M{CELLS_LEFT} {}H{right}", row * ROW));
        let lines: String = columns.chain(rows).collect();
        writeln!(
            out,
            r##"<path stroke="#fff" stroke-opacity=".22" d="{lines}"/>"##
        )?;
        let frame = format!("M{CELLS_LEFT} 0H{right}V{bottom}H{CELLS_LEFT}z");
        writeln!(out, r##"<path fill="none" stroke="#777" d="{frame}"/>"##)?;
        writeln!(out, r#"<text x="{MARGIN}" y="-6">move</text>"#)?;
        for address in (0..self.slots()).step_by(10) {
            let name = if address == 0 { "cell " } else { "" };
            writeln!(
                out,
                r#"<text x="{}" y="-6">{name}{address}</text>"#,
                self.x(address)
            )?;
        }
        writeln!(out, r#"<text x="{}" y="-6">cards moved</text>"#, right + 8)
    }

    fn write_row(&self, out: &mut dyn Write, index: usize, max_moved: u64) -> io::Result<()> {
        let Row {
            label,
            notes,
            strip,
        } = &self.rows[index];
        let (top, baseline) = (index * ROW, index * ROW + ROW - 2);
        let text = |x: usize, attributes: &str, words: &dyn std::fmt::Display| {
            format!(r#"<text x="{x}" y="{baseline}"{attributes}>{words}</text>"#)
        };
        let mut svg = text(MARGIN + 20, r#" text-anchor="end""#, &index);
        let tip = match notes.as_str() {
            "" => String::new(),
            notes => format!("<title>{}</title>", escaped(notes)),
        };
        svg += &text(MARGIN + 26, "", &format_args!("{label}{tip}"));
        let marks = strip.marks(0..self.slots());
        for (owner, cells) in strip.runs(0..self.slots()) {
            let is_marked = marks[cells.clone()].contains('!');
            if let Some(pile) = owner.filter(|_| index.is_multiple_of(NAMED_EVERY) && !is_marked) {
                let text_colour = Colour::of(pile).text_colour().hex();
                let attributes = format!(r#" text-anchor="middle" fill="{text_colour}""#);
                let name = match cells.len() * self.cell_width() >= 7 * pile.name().len() {
                    true => pile.to_string(),
                    false => pile_letter(pile).to_string(),
                };
                svg += &text(
                    (self.x(cells.start) + self.x(cells.end)) / 2,
                    &attributes,
                    &name,
                );
            }
        }
        for (address, _) in marks.match_indices('!') {
            svg += &collision(self.x(address) + self.cell_width() / 2, top + ROW / 2);
        }
        if let moved @ 1.. = strip.cards_just_moved() {
            let left = self.x(self.slots()) + 8;
            let length = (moved * MAX_BAR_WIDTH).div_ceil(max_moved) as usize;
            svg += &format!(
                r##"<path fill="#777" d="M{left} {}h{length}v8H{left}z"/>"##,
                top + 2
            );
            svg += &text(left + length + 3, "", &moved);
        }
        writeln!(out, "{svg}")
    }
}

impl Observer for SvgReplay {
    fn on_deal(&mut self, _: &mut dyn Write, deal: &Frame) -> io::Result<()> {
        let (label, notes) = ("deal".to_owned(), String::new());
        (self.rows).extend(Strip::of(deal, &[]).map(|strip| Row {
            label,
            notes,
            strip,
        }));
        Ok(())
    }

    fn on_move(&mut self, _: &mut dyn Write, step: &Step<'_>) -> io::Result<()> {
        let label = step
            .after
            .last_move()
            .map(|mv| match (mv.kind(), mv.card()) {
                (_, Some(card)) => format!("{} {}→{}", card_name(card), mv.from(), mv.to()),
                (MoveKind::Draw, None) => "draw".to_owned(),
                (_, None) => "turn over".to_owned(),
            });
        let notes = notes_in_words(step.notes).collect::<Vec<_>>().join("\n");
        let row = label.zip(step.strip());
        self.rows.extend(row.map(|(label, strip)| Row {
            label,
            notes,
            strip,
        }));
        Ok(())
    }

    fn on_end(&mut self, out: &mut dyn Write, ending: &Ending<'_>) -> io::Result<()> {
        let title = wrap(&self.title, CAPTION_COLUMNS);
        let result = wrap(&ending.sentences().join(" "), CAPTION_COLUMNS + 20);
        let legend_top = MARGIN + (title.len() + result.len()) * TEXT_LINE + 4;
        let rows_top = legend_top + 42;
        let width = CELLS_WIDTH.max(self.slots() * self.cell_width()) + CELLS_LEFT + BARS_WIDTH;
        let height = rows_top + self.rows.len() * ROW + MARGIN;
        writeln!(
            out,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica,Arial,sans-serif" font-size="10" fill="#222">"##
        )?;
        writeln!(out, "<title>{}</title>", escaped(&self.title))?;
        writeln!(
            out,
            r##"<rect width="{width}" height="{height}" fill="#fff"/>"##
        )?;
        let title = title
            .iter()
            .map(|line| (line, r#"font-size="15" font-weight="bold""#));
        let result = result.iter().map(|line| (line, r#"font-size="13""#));
        for (index, (line, font)) in title.chain(result).enumerate() {
            let (y, line) = (MARGIN + 12 + index * TEXT_LINE, escaped(line));
            writeln!(out, r#"<text x="{MARGIN}" y="{y}" {font}>{line}</text>"#)?;
        }
        write_legend(out, legend_top)?;
        writeln!(out, r#"<g transform="translate(0 {rows_top})">"#)?;
        self.write_piles(out)?;
        self.write_grid(out)?;
        let costs = self.rows.iter().map(|row| row.strip.cards_just_moved());
        let max_moved = costs.max().unwrap_or_default();
        (0..self.rows.len()).try_for_each(|index| self.write_row(out, index, max_moved))?;
        writeln!(out, "</g>\n</svg>")
    }
}

fn write_legend(out: &mut dyn Write, top: usize) -> io::Result<()> {
    let swatches = Pile::ALL.map(|pile| (pile.name(), Some(Colour::of(pile).hex())));
    let others = [("free", Some("#fff".to_owned())), ("collision", None)];
    let mut left = MARGIN;
    for (name, fill) in swatches.into_iter().chain(others) {
        let sign = match fill {
            Some(fill) => {
                format!(r##"<path fill="{fill}" stroke="#777" d="M{left} {top}h14v14h-14z"/>"##)
            }
            None => collision(left + 8, top + 7),
        };
        let (x, y) = (left + 19, top + 11);
        writeln!(
            out,
            r#"{sign}<text x="{x}" y="{y}" font-size="12">{name}</text>"#
        )?;
        left += 34 + 7 * name.len();
    }
    Ok(())
}

/// White inside black shows on every colour.
fn collision(x: usize, y: usize) -> String {
    format!(r##"<circle cx="{x}" cy="{y}" r="3.5" fill="#fff" stroke="#000" stroke-width="1.5"/>"##)
}

/// For text between tags, which must already be printable.
fn escaped(text: &str) -> String {
    (text.replace('&', "&amp;").replace('<', "&lt;")).replace('>', "&gt;")
}
