//! Text is drawn once, in colour and with symbols, and then reduced to what the reader has.

use std::io::{self, Write};

use cardlab_core::cards::{Card, Suit};
use cardlab_core::words::wrap;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

/// Reads on light and on dark backgrounds.
const RED: Color = Color::Indexed(160);

/// What the terminal can show.
#[derive(Clone, Copy, Debug)]
pub struct TerminalStyle {
    pub has_colour: bool,
    pub is_ascii: bool,
    /// At least [`TerminalStyle::MIN_WIDTH`].
    pub width: usize,
}

impl TerminalStyle {
    pub const MIN_WIDTH: usize = 80;

    /// `symbol` itself, or its stand-in of the same width.
    pub fn symbol(self, symbol: char) -> char {
        let suit = Suit::ALL.into_iter().find(|suit| suit.symbol() == symbol);
        match symbol {
            _ if !self.is_ascii => symbol,
            '─' => '-',
            '═' => '=',
            '│' | '║' => '|',
            '┌' | '┐' | '└' | '┘' | '╔' | '╗' | '╚' | '╝' => '+',
            '▒' | '█' => '#',
            '·' => '.',
            '▶' => '>',
            _ => suit.map_or(symbol, Suit::letter),
        }
    }

    pub(super) fn write(self, out: &mut dyn Write, line: &Line<'_>) -> io::Result<()> {
        let mut text = String::new();
        for span in &line.spans {
            let layers = [(38, span.style.fg), (48, span.style.bg)];
            let codes = layers.into_iter().filter_map(|layer| match layer {
                (layer, Some(Color::Indexed(index))) => Some(format!("\x1b[{layer};5;{index}m")),
                _ => None,
            });
            let codes: String = codes.filter(|_| self.has_colour).collect();
            text += &codes;
            text.extend(span.content.chars().map(|symbol| self.symbol(symbol)));
            text += if codes.is_empty() { "" } else { "\x1b[0m" };
        }
        writeln!(out, "{}", text.trim_end())
    }

    /// Writes `text` in as many lines as it needs: the first after `lead`, the others below it.
    pub(super) fn write_wrapped(
        self,
        out: &mut dyn Write,
        lead: &str,
        text: &str,
    ) -> io::Result<()> {
        let mut margin = lead.to_owned();
        for line in wrap(text, self.width - lead.len()) {
            self.write(out, &Line::from(margin + &line))?;
            margin = " ".repeat(lead.len());
        }
        Ok(())
    }
}

/// `10♦`, which becomes `10D` in ASCII.
pub fn card_name(card: Card) -> String {
    format!("{}{}", card.rank_name(), card.suit().symbol())
}

/// `text` in the colour of `card`.
pub(super) fn in_colour_of(card: Card, text: String) -> Span<'static> {
    match card.is_red() {
        true => Span::styled(text, Style::new().fg(RED)),
        false => Span::raw(text),
    }
}
