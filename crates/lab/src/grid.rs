//! Lines up rows of text in columns.

use cardlab_core::words::{hanging, printable, without_middle};
use comfy_table::{CellAlignment, Table, presets};
use unicode_width::UnicodeWidthStr;

/// The spaces between two columns.
const GAP: usize = 2;
/// A table is split before a name is shortened to less than this.
const MIN_NAME_WIDTH: usize = 32;
/// On a very narrow screen, lines are too long rather than names shorter than this.
const SHORTEST_NAME: usize = 12;

/// Short items, such as moves, in as many cells of one size as fit a line.
pub fn sequence(items: &[String], width: usize) -> String {
    const CELL: usize = 15;
    let cell = |item: &String| format!("  {:1$}", printable(item), CELL - GAP);
    let rows = items.chunks((width / CELL).max(1));
    let lines = rows.map(|row| String::from_iter(row.iter().map(cell)));
    lines.map(|line| format!("{}\n", line.trim_end())).collect()
}

/// Lines of aligned cells: the first `text_columns` to the left, and the rest to the right.
pub fn columns(rows: &[impl AsRef<[String]>], text_columns: usize) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING);
    table.add_rows(rows.iter().map(AsRef::as_ref));
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, GAP as u16));
        if index >= text_columns {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt() + "\n"
}

/// As [`columns`], with each row on one line of at most `width` columns. The first row has the
/// headings, and the last text column has names.
///
/// Figures that do not fit go on in a further table, which repeats the text columns. A name that is
/// still too long is shortened, and given whole below.
pub fn fitted(rows: &[Vec<String>], text_columns: usize, width: usize) -> String {
    let name = text_columns - 1;
    let column_width = |column: usize| rows.iter().map(|row| row[column].width()).max();
    let space = |column: usize| column_width(column).unwrap_or(0) + GAP;
    let figures: Vec<usize> = (text_columns..rows[0].len()).collect();
    let room_for_names = |per_table: usize| {
        let tables = figures.rchunks(per_table);
        let widest = tables
            .map(|table| table.iter().map(|&at| space(at)).sum())
            .max();
        width.saturating_sub((0..name).map(space).sum::<usize>() + widest.unwrap_or(0))
    };
    let needed = column_width(name).unwrap_or(0).min(MIN_NAME_WIDTH);
    let per_table = (1..=figures.len())
        .map(|tables| figures.len().div_ceil(tables))
        .find(|&per_table| room_for_names(per_table) >= needed)
        .unwrap_or(1);

    let room = room_for_names(per_table).max(SHORTEST_NAME);
    let (mut rows, mut footnotes) = (rows.to_vec(), String::new());
    for (number, row) in rows.iter_mut().enumerate() {
        if row[name].width() > room {
            let mark = format!("[{number}]");
            footnotes += &hanging(&format!("{mark} "), &row[name], width);
            row[name] = format!(
                "{} {mark}",
                without_middle(&row[name], room - mark.len() - 1)
            );
        }
    }
    let table = |figures: &[usize]| {
        let cells = |row: &Vec<String>| {
            let shown = (0..text_columns).chain(figures.iter().copied());
            shown.map(|at| row[at].clone()).collect::<Vec<_>>()
        };
        columns(&rows.iter().map(cells).collect::<Vec<_>>(), text_columns)
    };
    let mut parts: Vec<String> = figures.rchunks(per_table).rev().map(table).collect();
    parts.extend((!footnotes.is_empty()).then_some(footnotes));
    parts.join("\n")
}
