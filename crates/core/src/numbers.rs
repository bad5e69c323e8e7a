//! Exact integers as people write them: `1_000_000`, `1e6`, `10k`, `1.5M`.

use crate::text;

const MAX_CHARS: usize = 64;

/// Why a text is not a usable whole number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NumberError {
    #[error("{0:?} is not a number; write it like 1000000, 1_000_000, 1e6, 10k or 1M")]
    Malformed(String),
    #[error("{0:?} is not a whole number")]
    Fractional(String),
    #[error("{0:?} is too large")]
    TooLarge(String),
}

/// Reads a count or a seed into any unsigned type, without passing through floating point.
pub fn parse<T: TryFrom<u128>>(typed: &str) -> Result<T, NumberError> {
    let quoted = || text::excerpt(typed);
    let (digits, exponent) = (typed.len() <= MAX_CHARS)
        .then(|| digits_and_exponent(typed.trim()))
        .flatten()
        .ok_or_else(|| NumberError::Malformed(quoted()))?;
    let dropped = usize::try_from(-exponent).unwrap_or(0).min(digits.len());
    let (whole, fraction) = digits.split_at(digits.len() - dropped);
    if fraction.bytes().any(|digit| digit != b'0') {
        return Err(NumberError::Fractional(quoted()));
    }
    let zeros = std::iter::repeat_n(b'0', usize::try_from(exponent).unwrap_or(0));
    (whole.bytes().chain(zeros))
        .try_fold(0_u128, |number, digit| {
            number.checked_mul(10)?.checked_add((digit - b'0').into())
        })
        .and_then(|number| T::try_from(number).ok())
        .ok_or_else(|| NumberError::TooLarge(quoted()))
}

/// As [`parse`], with an optional sign.
pub fn parse_signed(typed: &str) -> Result<i64, NumberError> {
    match typed.strip_prefix('-') {
        Some(magnitude) => i64::try_from(-parse::<i128>(magnitude)?)
            .map_err(|_| NumberError::TooLarge(text::excerpt(typed))),
        None => parse(typed.strip_prefix('+').unwrap_or(typed)),
    }
}

/// The number as decimal digits times a power of ten.
fn digits_and_exponent(typed: &str) -> Option<(String, i32)> {
    let is_digits = |part: &str| {
        part.split('_')
            .all(|group| !group.is_empty() && group.bytes().all(|b| b.is_ascii_digit()))
    };
    let (mantissa, exponent) = if let Some(mantissa) = typed.strip_suffix(['k', 'K']) {
        (mantissa, 3)
    } else if let Some(mantissa) = typed.strip_suffix('M') {
        (mantissa, 6)
    } else if let Some(mantissa) = typed.strip_suffix('G') {
        (mantissa, 9)
    } else if let Some((mantissa, power)) = typed.split_once(['e', 'E']) {
        (mantissa, power.parse::<i16>().ok()?.into())
    } else {
        (typed, 0)
    };
    let (whole, fraction) = match mantissa.split_once('.') {
        // A bare `1.000` may be a thousand with a separator.
        Some((whole, fraction)) if mantissa != typed && is_digits(fraction) => (whole, fraction),
        Some(_) => return None,
        None => (mantissa, ""),
    };
    let fraction = fraction.replace('_', "");
    is_digits(whole).then(|| {
        let digits = whole.replace('_', "") + &fraction;
        (digits, exponent - fraction.len() as i32)
    })
}

/// As [`parse`], for a CSV cell. pandas writes a column with gaps as floats, which are exact up to 15
/// digits.
pub fn parse_cell<T: TryFrom<u128>>(typed: &str) -> Result<T, NumberError> {
    let whole = typed.strip_suffix(".0").filter(|whole| whole.len() <= 15);
    parse(whole.unwrap_or(typed))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_is_exact() {
        for typed in ["1000000", "1_000_000", "1e6", "1000k", "1M", "0.001G"] {
            assert_eq!(parse::<u64>(typed), Ok(1_000_000), "{typed}");
        }
        assert_eq!(parse::<u64>("1.8446744073709551615e19"), Ok(u64::MAX));
        assert_eq!(parse_signed("-2k"), Ok(-2000));
    }

    #[test]
    fn anything_inexact_is_refused() {
        let refusal = |typed| parse::<u64>(typed).unwrap_err();
        for typed in [
            "", "k", "-1", "1_", "1,000", "1.000", "1m", "0x10", "1e", "١",
        ] {
            assert!(
                matches!(refusal(typed), NumberError::Malformed(_)),
                "{typed}"
            );
        }
        for typed in ["1.2345k", "1e-1"] {
            assert!(
                matches!(refusal(typed), NumberError::Fractional(_)),
                "{typed}"
            );
        }
        for typed in ["18446744073709551616", "1e20", "1e9999"] {
            assert!(
                matches!(refusal(typed), NumberError::TooLarge(_)),
                "{typed}"
            );
        }
    }
}
