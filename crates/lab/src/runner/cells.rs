//! CSV cells, appended to a row without allocating.

use crate::stats::format;

/// Appends a whole number.
#[inline]
pub fn push_number(row: &mut Vec<u8>, number: impl itoa::Integer) {
    row.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

/// Appends a whole number and a comma. From 0 to 999 no branch depends on its length.
#[inline]
pub(crate) fn push_number_cell(row: &mut Vec<u8>, number: i64) {
    /// The text of each such cell, with its first byte lowest.
    static CELLS: [u32; 1000] = {
        let mut cells = [0; 1000];
        let mut number = 0;
        while number < 1000 {
            let (mut cell, mut rest) = (b',' as u32, number as u32);
            while rest > 0 || cell == b',' as u32 {
                cell = cell << 8 | (b'0' as u32 + rest % 10);
                rest /= 10;
            }
            cells[number] = cell;
            number += 1;
        }
        cells
    };
    let Some(&cell) = usize::try_from(number).ok().and_then(|at| CELLS.get(at)) else {
        push_number(row, number);
        return row.push(b',');
    };
    let end = row.len() + (cell | 1).ilog2() as usize / 8 + 1;
    row.extend_from_slice(&cell.to_le_bytes());
    row.truncate(end);
}

/// Appends text, quoted if it must be, and behind an apostrophe if a spreadsheet would run it.
pub fn push_text(row: &mut Vec<u8>, text: &str) {
    let needs_quotes = text.contains([',', '"', '\n', '\r']);
    if needs_quotes {
        row.push(b'"');
    }
    for byte in format::text(text).bytes() {
        if byte == b'"' {
            row.push(b'"');
        }
        row.push(byte);
    }
    if needs_quotes {
        row.push(b'"');
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_display_writes_them() {
        for number in (-20..1100).chain([i64::MIN, i64::MAX]) {
            let mut row = b"x".to_vec();
            push_number_cell(&mut row, number);
            assert_eq!(row, format!("x{number},").as_bytes());
        }
    }

    #[test]
    fn text_is_quoted_only_where_needed_and_is_never_a_formula() {
        for (text, cell) in [
            ("greedy", "greedy"),
            ("a:b=1,c=2", "\"a:b=1,c=2\""),
            ("say \"hi\"", "\"say \"\"hi\"\"\""),
            ("=1+1", "'=1+1"),
            (" @sum(1,2)", "\"' @sum(1,2)\""),
        ] {
            let mut row = Vec::new();
            push_text(&mut row, text);
            assert_eq!(row, cell.as_bytes());
        }
    }
}
