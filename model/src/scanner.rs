//! Reads a text line by line and token by token, forgiving the white space that pasting adds.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::ParseError;

/// How much of an unexpected token an error quotes.
const QUOTED_CHARS: usize = 20;

/// A cursor in a text. Line breaks carry meaning, so that a ragged row is reported where it is.
pub(crate) struct Scanner<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut scanner = Self { text, at: 0 };
        scanner.skip_blank_lines();
        scanner
    }

    /// Everything from the cursor on.
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn advance(&mut self, bytes: usize) {
        self.at += bytes;
    }

    /// Reads a number in `range` from the current line.
    pub fn number(
        &mut self,
        name: impl Display,
        range: RangeInclusive<usize>,
    ) -> Result<usize, ParseError> {
        self.skip_while(is_space);
        let token = self.token();
        match token.parse() {
            Ok(value) if range.contains(&value) && !token.starts_with('+') => {
                self.advance(token.len());
                Ok(value)
            }
            _ => Err(self.expected(match range.into_inner() {
                (low, high) if low == high => format!("{name} ({low})"),
                (low, high) => format!("{name} ({low} to {high})"),
            })),
        }
    }

    /// Requires the line to end here, and moves to the next one that is not blank.
    pub fn end_line(&mut self, after: impl Display) -> Result<(), ParseError> {
        self.skip_while(is_space);
        if !self.token().is_empty() {
            return Err(self.expected(format!("the end of the line after {after}")));
        }
        self.skip_blank_lines();
        Ok(())
    }

    /// Requires the text to end here.
    pub fn finish(&self) -> Result<(), ParseError> {
        match self.rest() {
            "" => Ok(()),
            _ => Err(self.expected("the end of the input".into())),
        }
    }

    /// An error at the cursor, quoting what stands there.
    pub fn expected(&self, expected: String) -> ParseError {
        let found = match (self.rest().trim_start_matches(is_space).chars().next(), self.token()) {
            (None, _) => "the end of the input".into(),
            (Some('\n' | '\r'), _) => "the end of the line".into(),
            (_, "") => "a space".into(),
            (_, token) => quote(token),
        };
        ParseError::after(&self.text[..self.at], expected, found)
    }

    fn token(&self) -> &'a str {
        self.rest().split(is_blank).next().unwrap_or_default()
    }

    fn skip_blank_lines(&mut self) {
        self.skip_while(is_blank);
    }

    fn skip_while(&mut self, skipped: impl Fn(char) -> bool) {
        self.at = self.text.len() - self.rest().trim_start_matches(skipped).len();
    }
}

/// White space of any script, and the invisible characters that web pages leave in a copy.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}

fn is_space(c: char) -> bool {
    is_blank(c) && !matches!(c, '\n' | '\r')
}

fn quote(token: &str) -> String {
    let mut chars = token.chars();
    let mut quoted = String::from("`");
    for c in chars.by_ref().take(QUOTED_CHARS) {
        match c {
            '\\' | '\'' | '"' => quoted.push(c),
            _ => quoted.extend(c.escape_debug()),
        }
    }
    quoted + if chars.next().is_some() { "…`" } else { "`" }
}
