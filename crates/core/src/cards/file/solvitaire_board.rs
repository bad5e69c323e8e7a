//! The board that Solvitaire prints: piles as columns, under headings such as `--- Foundations ---`.

use super::board::{Board, Slot};
use super::error::Diagnostic;
use super::layout::PILES;
use super::source::{self, Line, Lines, is_separator};
use crate::cards::Dealer;

/// A spreadsheet turns tabs into commas or semicolons.
const TABS: [char; 3] = ['\t', ',', ';'];
const TAB_WIDTH: usize = 8;
const EMPTY_PILE: &str = "[]";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Foundations,
    Tableau,
    StockAndWaste,
}

fn heading(line: Line<'_>) -> Option<Section> {
    let text = line.text.trim_matches(is_separator).strip_prefix("---")?;
    let name = text.replace(|c: char| !c.is_alphabetic(), "");
    match &*name.to_ascii_lowercase() {
        "foundations" => Some(Section::Foundations),
        "tableaupiles" => Some(Section::Tableau),
        "stockwaste" => Some(Section::StockAndWaste),
        _ => None,
    }
}

pub(super) fn starts_board(line: Line<'_>) -> bool {
    heading(line).is_some()
}

/// Takes one board from the front of `lines`, which are those of `text`.
pub(super) fn read<'a>(text: &'a str, lines: &mut Lines<'a>) -> Result<Board<'a>, Diagnostic> {
    let first = lines[0];
    let start = source::offset_in(text, first.text);
    let mut sections: Vec<(Section, Line<'a>, Vec<Line<'a>>)> = Vec::new();
    // `lines` have lost the tabs at their start, and take a hidden card for a comment.
    for (text, number) in text[start..].split('\n').zip(first.number..) {
        let line = Line { number, text };
        let uncommented = lines.front().filter(|next| next.number == number).copied();
        let section = uncommented.and_then(heading);
        if sections.iter().any(|(seen, ..)| Some(*seen) == section) {
            break;
        }
        lines.drain(..usize::from(uncommented.is_some()));
        match (section, line.tokens().next(), sections.last_mut()) {
            (Some(section), ..) => sections.push((section, line, Vec::new())),
            (_, Some(word), _) if word.starts_with("===") => break,
            (_, Some(word), Some((.., rows))) if word == "##" || !word.starts_with('#') => {
                rows.push(line);
            }
            _ => {}
        }
    }
    let mut board = Board {
        may_be_reversed: true,
        likely_rules: Dealer::Solvitaire.likely_rules(),
        ..Board::default()
    };
    for (section, heading, rows) in &sections {
        match section {
            Section::Foundations => board.foundations = columns::<4>(*heading, rows)?.concat(),
            Section::Tableau => board.tableau = columns::<PILES>(*heading, rows)?,
            Section::StockAndWaste => [board.stock, board.waste] = columns(*heading, rows)?,
        }
    }
    board.has_marks = board.tableau.iter().flatten().any(|slot| slot.is_face_down);
    Ok(board)
}

/// The piles under a heading. The first row has a word for each, and the others line up with it.
fn columns<'a, const N: usize>(
    heading: Line<'a>,
    rows: &[Line<'a>],
) -> Result<[Vec<Slot<'a>>; N], Diagnostic> {
    let first = rows.first().unwrap_or(&heading);
    let starts: Vec<usize> = first.tokens().map(|word| indent(*first, word)).collect();
    if rows.is_empty() || starts.len() != N {
        let wanted = format!("{N} piles must start here, with {EMPTY_PILE} for an empty one");
        return Err(first.fault(wanted));
    }
    // With single spaces, a row could line up by chance.
    let has_columns = starts
        .windows(2)
        .all(|pair| pair[1] - pair[0] > "10D".len());
    let mut piles = [const { Vec::new() }; N];
    for (height, &row) in rows.iter().enumerate() {
        for text in row.tokens().filter(|&word| word != EMPTY_PILE) {
            let slot = Slot::read(Line { text, ..row })?;
            let column = starts.iter().position(|&start| start == indent(row, text));
            let pile = column.map(|column| &mut piles[column]);
            match pile.filter(|pile| pile.len() == height && (has_columns || height == 0)) {
                Some(pile) => pile.push(slot),
                None => {
                    return Err(Line { text, ..row }.fault(
                        "this card is not in line with a pile above it; paste the board with its tabs",
                    ));
                }
            }
        }
    }
    Ok(piles)
}

/// How far from the left `word`, a part of `row`, is shown.
fn indent(row: Line<'_>, word: &str) -> usize {
    let before = row.text[..source::offset_in(row.text, word)].chars();
    before.fold(0, |width, c| match TABS.contains(&c) {
        true => (width + 1).next_multiple_of(TAB_WIDTH),
        false => width + 1,
    })
}
