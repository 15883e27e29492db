//! Which of a validator's bounds are its author's guesses, by its own comments.

use std::collections::BTreeSet;

use super::literals::pattern;

/// A comment is about the reads in this many lines after it.
const REACH: usize = 3;

/// The names of the values whose bounds the statement does not give.
pub(super) fn guessed_names(source: &str) -> BTreeSet<String> {
    let admission = pattern(concat!(
        r"(?i)//.*((no|not|n't|without) .{0,40}(bound|limit|constraint|specif|stated)|unspecified|",
        r"unbounded|(practical|default|reasonable|safe) (\w+ )?(cap|bound|limit)|assum.* (up to|max|<=)|guess)"
    ));
    let read = pattern(r#"read\w+\([^;]*"([^"]+)"\s*\)"#);
    let lines: Vec<_> = source.lines().collect();
    let names: Vec<(usize, &str)> = (0..lines.len())
        .filter_map(|at| Some((at, read.captures(lines[at])?.get(1)?.as_str())))
        .collect();
    let is_comment = |at: &usize| lines[*at].trim_start().starts_with("//");
    let mut guessed = BTreeSet::new();
    for at in (0..lines.len()).filter(|&at| admission.is_match(lines[at])) {
        let comment = lines[at].split_once("//").unwrap_or_default().1;
        let words = || comment.split(|c: char| !c.is_alphanumeric() && c != '_');
        let is_named = |name: &str| name != "a" && words().any(|it| it == name);
        let code = (at..lines.len()).find(|it| !is_comment(it)).unwrap_or(at);
        let next = names.iter().find(|it| (code..code + REACH).contains(&it.0));
        let named = names.iter().filter(|it| is_named(it.1));
        guessed.extend(named.chain(next).map(|it| it.1.to_owned()));
    }
    guessed
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_comment_is_about_the_next_read_and_those_that_it_names() {
        let source = r#"
            // The statement gives no upper bound for w,
            // so this is a cap.
            const int CAP = 1000;
            int t = inf.readInt(1, CAP, "t");
            // A tree has n - 1 edges.
            int n = inf.readInt(1, 50, "n");
            inf.readInt(1, CAP, "w");
        "#;
        assert_eq!(Vec::from_iter(super::guessed_names(source)), ["t", "w"]);
    }
}
