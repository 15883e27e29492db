//! Numbers, widths, and other people's text made safe to show.

use std::ffi::OsStr;

use unicode_width::UnicodeWidthStr;

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// `1 cell`, `2 cells`.
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// One line of untrusted text, with whatever could move the cursor or reorder the line escaped.
pub fn printable(line: &str) -> String {
    let mut safe = String::new();
    for c in line.chars() {
        match c {
            '\t' => safe.push_str("    "),
            '\u{200b}'..='\u{200f}'
            | '\u{2028}'..='\u{202e}'
            | '\u{2066}'..='\u{2069}'
            | '\u{feff}' => {
                safe.extend(c.escape_unicode());
            }
            _ if c.is_control() => safe.extend(c.escape_default()),
            _ => safe.push(c),
        }
    }
    safe
}

/// The columns that styled text takes.
pub(super) fn width(text: &str) -> usize {
    anstream::adapter::strip_str(text).map(UnicodeWidthStr::width).sum()
}

pub(super) fn padded(text: &str, to: usize) -> String {
    format!("{text}{}", " ".repeat(to.saturating_sub(width(text))))
}

/// Names with commas between them, or `none`.
pub fn listed(names: &[&str]) -> String {
    if names.is_empty() { "none".into() } else { names.join(", ") }
}

/// The first lines of an untrusted text, each cut and made printable.
pub(super) fn excerpt(text: &str) -> Vec<String> {
    excerpt_of(text, 24, 160)
}

pub(super) fn excerpt_of(text: &str, max_lines: usize, max_chars: usize) -> Vec<String> {
    let cut = |line: &str| match line.char_indices().nth(max_chars) {
        Some((end, _)) => printable(&line[..end]) + "…",
        None => printable(line),
    };
    let mut lines: Vec<_> = text.lines().take(max_lines).map(cut).collect();
    match text.lines().count() {
        0 => lines.push("(nothing)".into()),
        all if all <= max_lines => {}
        all => lines.push(format!("… and {}", count(all - max_lines, "more line"))),
    }
    lines
}

/// A command that can be pasted into a shell.
pub fn shell_line<'a>(words: impl IntoIterator<Item = &'a OsStr>) -> String {
    let quote = |word: &OsStr| {
        let word = word.to_string_lossy();
        printable(&shlex::try_quote(&word).unwrap_or_default())
    };
    words.into_iter().map(quote).collect::<Vec<_>>().join(" ")
}

pub fn behaviours_reached(total: usize, missed: &[&str]) -> String {
    match missed {
        [] => format!("all {total} behaviours"),
        _ => format!("{} of {total} behaviours; not {}", total - missed.len(), missed.join(", ")),
    }
}
