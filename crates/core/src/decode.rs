//! From a file's bytes to its text, for every reader of users' files.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

const CTRL_Z: char = '\u{1a}';

/// The bytes are not text.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("it is not text, or is UTF-16 without a byte order mark; save it as plain text in UTF-8")]
pub struct NotText;

/// The text of a file, with LF at the ends of its lines and no final Ctrl-Z.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, NotText> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // Cards are named in Western European languages, which the domain `pt` favours.
    let (mut text, ..) = detector
        .guess(Some(b"pt"), Utf8Detection::Allow)
        .decode(bytes);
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
