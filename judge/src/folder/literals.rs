//! The characters and words that a validator compares its input with. They are the best guess at
//! what a read without a pattern wants.

use std::collections::BTreeSet;

use regex_lite::Regex;

/// The literals in a validator's source, one a line.
pub(super) fn literals(source: &str) -> String {
    let words: BTreeSet<_> = ranges(source).into_iter().chain(words(source)).collect();
    words.into_iter().map(|word| word + "\n").collect()
}

pub(super) fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("our own patterns are valid")
}

/// The members of each range such as `'a' <= c && c <= 'z'`.
fn ranges(source: &str) -> Vec<String> {
    let range = pattern(concat!(
        r"'(\w)'\s*<=[^']{1,60}<=\s*'(\w)'",
        r"|>=\s*'(\w)'[^']{1,60}<=\s*'(\w)'",
        r"|<\s*'(\w)'[^']{1,60}>\s*'(\w)'",
    ));
    let ends = range.captures_iter(source).filter_map(|found| {
        let mut ends = found.iter().skip(1).flatten().flat_map(|it| it.as_str().chars());
        ends.next().zip(ends.next())
    });
    ends.flat_map(|(lo, hi)| lo..=hi).map(String::from).collect()
}

/// The characters, and the strings that are neither patterns nor messages.
fn words(source: &str) -> Vec<String> {
    // The last argument of a read is a variable's name.
    let names = pattern(r#"(read\w+\([^;]*,\s*)"[^"]*"\s*\)|#include.*|//.*"#);
    let code = names.replace_all(source, "$1");
    let literal = pattern(r#"'\\?([ -~])'|"((?:[^"\\\n]|\\.)*)""#);
    let plain = literal.captures_iter(&code).filter_map(|found| {
        let is_escape = found[0].starts_with("'\\") && found[0].contains(char::is_alphanumeric);
        let word = found.get(1).or(found.get(2))?.as_str();
        let is_short = (1..=24).contains(&word.len()) && word.matches(' ').count() < 2;
        let is_plain = word.len() == 1 || (is_short && !word.contains(['%', '\\', '[']));
        (is_plain && !is_escape).then(|| word.to_owned())
    });
    plain.collect()
}
