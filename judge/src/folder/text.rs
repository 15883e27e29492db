//! An input of a folder's problem.

use std::sync::Arc;

/// An input of at most this length is of the size of a statement's sample.
pub(super) const SMALL_BYTES: usize = 2_000;

/// A text that is ordered by its number of tokens first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Text {
    /// The number of tokens.
    pub tokens: usize,
    /// The text.
    pub text: Arc<str>,
}

impl Text {
    /// Counts the tokens of a text.
    pub fn new(text: String) -> Self {
        Self { tokens: text.split_ascii_whitespace().count(), text: text.into() }
    }
}

impl std::fmt::Display for Text {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.text)
    }
}

/// The start of an input, leaving room for what is said after it.
pub(super) fn excerpt(input: &str) -> String {
    let lines =
        input.lines().take(12).map(|line| format!("{}\n", &line[..line.floor_char_boundary(160)]));
    lines.chain((input.lines().nth(12).is_some()).then(|| "…\n".into())).collect()
}
