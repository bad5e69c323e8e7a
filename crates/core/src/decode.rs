//! From a file's bytes to its text, for every reader of users' files.

use std::borrow::Cow;

use encoding_rs::{UTF_8, WINDOWS_1252};

const CTRL_Z: char = '\u{1a}';

/// The bytes are not text.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("it is not text, or is UTF-16 without a byte order mark; save it as plain text in UTF-8")]
pub struct NotText;

/// The text of a file, with LF at the ends of its lines and no final Ctrl-Z.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, NotText> {
    // A byte order mark overrides this. A statistical detector takes short Latin-1 files for Big5.
    let encoding = str::from_utf8(bytes).map_or(WINDOWS_1252, |_| UTF_8);
    let (mut text, ..) = encoding.decode(bytes);
    if text.contains('\0') {
        return Err(NotText);
    }
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    if text.trim_end().ends_with(CTRL_Z) {
        let is_padding = |c: char| c == CTRL_Z || c.is_whitespace();
        text = text.trim_end_matches(is_padding).to_owned().into();
    }
    Ok(text)
}
