//! Turns a file's bytes into text, however an editor saved them.

use std::borrow::Cow;

use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::ParseError;

/// Larger files are refused unread. The largest valid input is about 250 KB.
pub const MAX_FILE_BYTES: usize = 16 << 20;

/// Decodes UTF-8, UTF-16, or the Korean or Western Windows code page. Binary data is an error.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ParseError> {
    if bytes.len() > MAX_FILE_BYTES {
        let expected = "an input of at most 16 MiB".into();
        return Err(ParseError::after("", expected, "a larger file".into()));
    }
    let text = match declared_encoding(bytes) {
        Some((encoding, bom_len)) => encoding.decode_without_bom_handling(&bytes[bom_len..]).0,
        None => [UTF_8, EUC_KR]
            .iter()
            .find_map(|guess| guess.decode_without_bom_handling_and_without_replacement(bytes))
            .unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0),
    };
    match memchr::memchr(0, text.as_bytes()) {
        Some(nul) => Err(ParseError::after(&text[..nul], "text".into(), "binary data".into())),
        None => Ok(text),
    }
}

/// The encoding that a byte order mark names, with the mark's length. Every input starts with
/// ASCII, so UTF-16 without a mark shows in where the zero bytes are.
fn declared_encoding(bytes: &[u8]) -> Option<(&'static Encoding, usize)> {
    Encoding::for_bom(bytes).or(match bytes {
        [1..=127, 0, 1..=255, ..] => Some((UTF_16LE, 0)),
        [0, 1..=127, ..] => Some((UTF_16BE, 0)),
        _ => None,
    })
}
