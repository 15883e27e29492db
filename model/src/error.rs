//! The error of every parser.

/// Where a text stops being an input, and what should have stood there.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: expected {expected}, found {found}")]
pub struct ParseError {
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// What the format calls for.
    pub expected: String,
    /// What is there, with control characters escaped.
    pub found: String,
}

impl ParseError {
    /// An error at the position that follows `before`.
    pub(crate) fn after(before: &str, expected: String, found: String) -> Self {
        let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        let last_line = before.rsplit(['\n', '\r']).next().unwrap_or_default();
        Self { line: breaks + 1, column: last_line.chars().count() + 1, expected, found }
    }
}
