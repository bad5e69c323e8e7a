//! Plain tables of text.

use comfy_table::{CellAlignment, Table, presets};

/// Lines of aligned cells: the first `text_columns` to the left, and the rest to the right.
pub(crate) fn columns(rows: &[impl AsRef<[String]>], text_columns: usize) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING);
    table.add_rows(rows.iter().map(AsRef::as_ref));
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if index >= text_columns {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt() + "\n"
}
