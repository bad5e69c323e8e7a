//! Users' names and large numbers, made fit to read.

use textwrap::core::Word;
use textwrap::{WordSeparator, WordSplitter};
use unicode_width::UnicodeWidthStr;

/// `text` with every character that could steer a terminal, reorder a line or break an XML file
/// shown as an escape.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        let is_layout = matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if letter.is_control() || is_layout || matches!(letter, '\u{fffe}' | '\u{ffff}') {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    shown
}

/// Lines of at most `width` columns, broken after a space or a comma where there is one.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let options = textwrap::Options::new(width)
        .word_separator(WordSeparator::Custom(|line| {
            Box::new(words(line).map(Word::from))
        }))
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(text, options)
        .into_iter()
        .map(String::from)
        .collect()
}

/// `text` in lines that each end in a line feed: the first after `lead`, and the others indented as
/// far.
pub fn hanging(lead: &str, text: &str, width: usize) -> String {
    const MIN_TEXT_WIDTH: usize = 20;
    let indent = " ".repeat(lead.width());
    let margins = std::iter::once(lead).chain(std::iter::repeat(indent.as_str()));
    let lines = wrap(text, width.saturating_sub(indent.len()).max(MIN_TEXT_WIDTH));
    (margins
        .zip(lines)
        .map(|(margin, line)| format!("{margin}{line}\n")))
    .collect()
}

/// The two ends of a long `text` around `...`, in at most `width` columns.
pub fn without_middle(text: &str, width: usize) -> String {
    let kept = width.saturating_sub(3);
    let cuts = || text.char_indices().map(|(at, _)| at);
    let head = cuts().take_while(|&at| text[..at].width() <= kept.div_ceil(2));
    let tail = cuts()
        .rev()
        .take_while(|&at| text[at..].width() <= kept / 2);
    let (head, tail) = (head.last().unwrap_or(0), tail.last().unwrap_or(text.len()));
    format!("{}...{}", &text[..head], &text[tail..])
}

/// The pieces between which a line may break. The comma in `1,000` is no such place.
fn words(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let may_break =
            |&at: &usize| text[..at].ends_with(' ') || text[at..].starts_with(char::is_alphabetic);
        let ends = text.match_indices([' ', ',']).map(|(at, _)| at + 1);
        let word;
        (word, text) = text.split_at(ends.into_iter().find(may_break).unwrap_or(text.len()));
        (!word.is_empty()).then_some(word)
    })
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 deal`, `2,000 deals`.
pub fn counted(count: u64, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", grouped(count))
}

/// A count rounded up to two significant digits: `4,300`, `12 million`.
pub fn roughly(count: u64) -> String {
    let step = 10_u64.pow(count.max(1).ilog10().saturating_sub(1));
    let count = count.div_ceil(step).saturating_mul(step);
    let names = [(1e12, "trillion"), (1e9, "billion"), (1e6, "million")];
    match names.iter().find(|(size, _)| count as f64 >= *size) {
        Some((size, name)) => format!("{} {name}", count as f64 / size),
        None => grouped(count),
    }
}

/// About three significant digits in few columns: `8.72`, `666`, `412k`, `1.20M`.
pub fn compact(value: f64) -> String {
    let units = [(1e9, "G"), (1e6, "M"), (1e3, "k")];
    let (size, unit) = (units.into_iter())
        .find(|(size, _)| value.abs() >= 9999.5 && value.abs() >= size * 0.9995)
        .unwrap_or((1.0, ""));
    let scaled = value / size;
    let decimals = match scaled.abs() {
        99.95.. => 0,
        9.995.. => 1,
        _ => 2,
    };
    format!("{scaled:.decimals$}{unit}")
}

/// Seconds in a handy unit, to three significant digits at most: `2.43 µs`, `10 ms`.
pub fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = (units.into_iter())
        .find(|(size, _)| seconds >= size * 0.9995)
        .unwrap_or((1e-9, "ns"));
    let number = compact(seconds / size);
    let short = number
        .parse()
        .map_or(number, |value: f64| value.to_string());
    format!("{short} {unit}")
}

/// The decimals that show two digits of the narrowest of some intervals' widths.
pub fn decimals_for(widths: impl IntoIterator<Item = f64>) -> usize {
    let narrowest = (widths.into_iter().filter(|&width| width > 0.0)).fold(1.0, f64::min);
    (1.0 - narrowest.log10().floor()).clamp(1.0, 4.0) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_short() {
        assert_eq!(
            [0, 7, 4201, 999_999, 1_234_567, 11_000_000_001].map(roughly),
            ["0", "7", "4,300", "1 million", "1.3 million", "12 billion"]
        );
        assert_eq!(
            [8.716, 26.2, 665.6, 9999.0, 412_345.0, 999_700.0].map(compact),
            ["8.72", "26.2", "666", "9999", "412k", "1.00M"]
        );
    }

    #[test]
    fn lines_break_between_words_and_parameters() {
        assert_eq!(
            wrap("a 1,000 b:x=1,y=2", 6),
            ["a", "1,000", "b:x=1,", "y=2"]
        );
        assert_eq!(wrap("戦略戦略戦", 4), ["戦略", "戦略", "戦"]);
        assert_eq!(wrap("", 4), [""]);
        assert_eq!(without_middle("戦略戦略戦略abcdef", 10), "戦略...def");
    }

    #[test]
    fn control_characters_are_shown() {
        assert_eq!(printable("é\x1b[2J\n\u{202e}"), r"é\u{1b}[2J\n\u{202e}");
    }
}
