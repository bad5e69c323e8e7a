//! The cells of the CSV files.

use std::borrow::Cow;

/// Below this a p-value has lost digits to underflow, and is written as 0.
const SMALLEST_P_VALUE: f64 = 1e-300;

/// A rate or a mean: six decimals, and no sign on a zero.
pub fn fraction(value: f64) -> String {
    let written = format!("{value:.6}");
    match written.as_str() {
        "-0.000000" => written[1..].to_owned(),
        _ => written,
    }
}

/// Four significant digits: `1.000`, `0.04321`, `1.234e-5`.
pub(crate) fn p_value(value: f64) -> String {
    let value = if value < SMALLEST_P_VALUE { 0.0 } else { value };
    let scientific = format!("{value:.3e}");
    let exponent = scientific.rsplit('e').next().map(str::parse::<i32>);
    match exponent {
        Some(Ok(exponent @ -4..=0)) => format!("{value:.*}", (3 - exponent) as usize),
        _ => scientific,
    }
}

/// A user's text, behind an apostrophe if a spreadsheet would take it for a formula.
pub fn text(typed: &str) -> Cow<'_, str> {
    if looks_like_formula(typed) {
        Cow::Owned(format!("'{typed}"))
    } else {
        Cow::Borrowed(typed)
    }
}

/// The text that [`text`] made this cell of.
pub(crate) fn typed_text(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|rest| looks_like_formula(rest))
        .unwrap_or(cell)
}

fn looks_like_formula(typed: &str) -> bool {
    typed.starts_with(['\t', '\r']) || typed.trim_start().starts_with(['=', '+', '-', '@'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_have_their_fixed_digits() {
        let fractions = [0.0169634, -1e-9, -0.5].map(fraction);
        assert_eq!(fractions, ["0.016963", "0.000000", "-0.500000"]);
        assert_eq!(
            [1.0, 0.99996, 0.043214, 0.00012346, 1.2346e-5, 1e-310].map(p_value),
            [
                "1.000",
                "1.000",
                "0.04321",
                "0.0001235",
                "1.235e-5",
                "0.000"
            ]
        );
    }

    #[test]
    fn text_never_becomes_a_formula() {
        assert_eq!(
            ["=1+1", " @x", "-2", "a=b"].map(text),
            ["'=1+1", "' @x", "'-2", "a=b"]
        );
    }
}
