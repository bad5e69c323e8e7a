//! CSV cells, appended to a row without allocating.

use crate::stats::format;

/// Appends a whole number.
#[inline]
pub(crate) fn push_number(row: &mut Vec<u8>, number: impl itoa::Integer) {
    row.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

/// Appends a whole number and a comma. Below 10,000 no branch depends on its length.
#[inline]
pub(crate) fn push_number_cell(row: &mut Vec<u8>, number: u64) {
    if number >= 10_000 {
        push_number(row, number);
        return row.push(b',');
    }
    // One digit in each byte, the first lowest, so that leading zeros are trailing zero bytes.
    let digits =
        (number / 1000) | (number / 100 % 10) << 8 | (number / 10 % 10) << 16 | (number % 10) << 24;
    let zeros = (digits | 1 << 24).trailing_zeros() / 8;
    let text = (digits | u64::from_le_bytes(*b"0000,\0\0\0")) >> (8 * zeros);
    let end = row.len() + 5 - zeros as usize;
    row.extend_from_slice(&text.to_le_bytes());
    row.truncate(end);
}

/// Appends text, quoted if it must be, and behind an apostrophe if a spreadsheet would run it.
pub(crate) fn push_text(row: &mut Vec<u8>, text: &str) {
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
        for number in (0..11_000).chain([u64::MAX]) {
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
