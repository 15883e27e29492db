//! Hints that the evidence supports. Each function says what it has seen, and offers a cause only
//! as a question.

use banrye_runner::LocalFile;

use crate::compare::Comparison;
use crate::outcome::{FailureKind, Outcome, one_line, same_tokens};

/// Fewer failures than this have something in common by chance.
const ENOUGH_FAILURES: usize = 3;

const FULL_STACK: &str =
    "it recurses until the stack is full: an endless recursion, or one call for each step?";
/// Taking a longer output apart would cost many times its size.
const MAX_BYTES: usize = 2 << 20;

/// What standard error may say, and what it means.
const SYMPTOMS: [(&str, &str); 6] = [
    (
        "RecursionError",
        "it recurses past Python's limit: use a loop, or raise it with sys.setrecursionlimit",
    ),
    ("StackOverflowError", FULL_STACK),
    ("Maximum call stack size", FULL_STACK),
    ("Stack overflow", FULL_STACK),
    ("StackOverflowException", FULL_STACK),
    ("goroutine stack exceeds", FULL_STACK),
];

pub(super) fn from_local_input(LocalFile { line, code }: &LocalFile) -> String {
    format!(
        "it never reads standard input, and line {line} opens a local file, \
         which a judge does not have: {code:.120}"
    )
}

pub(super) fn from_local_output(LocalFile { line, code }: &LocalFile) -> String {
    format!(
        "it prints nothing, and line {line} opens a local file for writing, \
         which a judge does not read: {code:.120}"
    )
}

pub(super) fn from_warning(warning: impl std::fmt::Display) -> String {
    format!("the compiler warns of undefined behaviour, which can end a run in any way: {warning}")
}

pub(super) fn from_sanitizer(outcome: &Outcome, is_only_there: bool) -> Option<String> {
    match &outcome.mishap {
        None if is_only_there => Some(
            "the answer changes when local variables start as a bit pattern: \
             is one used before it is initialised?"
                .into(),
        ),
        Some(mishap) if !is_only_there => {
            Some(format!("a sanitizer says: {}", one_line(&mishap.stderr)))
        }
        _ => None,
    }
}

pub(super) fn from_one_run(expected: &str, outcome: &Outcome) -> Option<String> {
    let output = &outcome.output;
    let is_short = outcome.omitted_lines == 0 && expected.len().max(output.len()) <= MAX_BYTES;
    match &outcome.mishap {
        None if same_tokens(expected, output) => Some(spacing(expected, output)),
        None if !is_short => None,
        None => extra_lines(expected, output).or_else(|| from_tokens(expected, output)),
        Some(mishap) => {
            let symptom = SYMPTOMS.iter().find(|(sign, _)| mishap.stderr.contains(sign));
            let was_right = mishap.kind == FailureKind::Crash
                && !output.trim().is_empty()
                && same_tokens(output, expected);
            let after_the_answer =
                "the output is right, and the crash comes after it; a judge still rejects that";
            symptom
                .map(|(_, meaning)| *meaning)
                .or(was_right.then_some(after_the_answer))
                .map(String::from)
        }
    }
}

/// `wrong` holds the expected and actual output of each failing input.
pub(super) fn from_many_runs(wrong: &[(String, String)]) -> Option<String> {
    let offsets: Option<Vec<_>> =
        wrong.iter().map(|(expected, actual)| offset(expected, actual)).collect();
    let offsets = offsets
        .filter(|it| it.len() >= ENOUGH_FAILURES && it.iter().all(|other| *other == it[0]))?;
    // One answer that is always wrong in the same way is a special case, not an offset.
    wrong.iter().any(|(expected, _)| *expected != wrong[0].0).then(|| {
        let amount =
            if offsets[0].abs() == 1 { "one".into() } else { offsets[0].abs().to_string() };
        let direction = if offsets[0] > 0 { "high" } else { "low" };
        format!(
            "off by {amount} on every failing input ({} seen): the number is too {direction}",
            offsets.len()
        )
    })
}

/// The amount by which every differing token is too high, if they are numbers and it is one amount.
pub(super) fn offset(expected: &str, actual: &str) -> Option<i128> {
    let gap = |(want, got): (&str, &str)| got.parse::<i128>().ok()?.checked_sub(want.parse().ok()?);
    let gaps: Vec<_> =
        differing_tokens(expected, actual)?.into_iter().map(gap).collect::<Option<_>>()?;
    gaps.first()
        .copied()
        .filter(|&first| first != 0 && first != i128::MIN && gaps.iter().all(|&gap| gap == first))
}

fn spacing(expected: &str, actual: &str) -> String {
    let same_lines = Comparison::Lines.holds(expected, actual);
    let lines = |text| {
        str::split_inclusive(text, '\n').map(|it| if same_lines { it } else { it.trim_ascii_end() })
    };
    let mut pairs = (1..).zip(lines(expected).chain([""]).zip(lines(actual).chain([""])));
    let place = pairs.find(|(_, (want, got))| want != got).map(|(line, (want, got))| {
        let [want, got] = [want, got].map(|it| &it[..it.floor_char_boundary(60)]);
        format!(": line {line} should be {want:?}, and is {got:?}")
    });
    format!("only the spacing differs{}", place.unwrap_or_default())
}

fn lines(text: &str) -> Vec<Vec<&str>> {
    let tokens = text.lines().map(|line| line.split_ascii_whitespace().collect::<Vec<_>>());
    tokens.filter(|tokens| !tokens.is_empty()).collect()
}

fn extra_lines(expected: &str, actual: &str) -> Option<String> {
    let (expected, actual) = (lines(expected), lines(actual));
    let extra = actual
        .len()
        .checked_sub(expected.len())
        .filter(|&extra| extra > 0 && !expected.is_empty())?;
    let place = if actual.ends_with(&expected) {
        "before"
    } else {
        actual.starts_with(&expected).then_some("after")?
    };
    let plural = if extra == 1 { "" } else { "s" };
    Some(format!(
        "the right answer is there, with {extra} extra line{plural} {place} it: a debug print?"
    ))
}

/// The pairs that differ, if both have as many tokens and those are not too many.
fn differing_tokens<'a>(expected: &'a str, actual: &'a str) -> Option<Vec<(&'a str, &'a str)>> {
    let (expected, actual) = (expected.split_ascii_whitespace(), actual.split_ascii_whitespace());
    let is_comparable = expected.clone().count() == actual.clone().count();
    let differing: Vec<_> =
        expected.zip(actual).filter(|(a, b)| a != b).take(MAX_BYTES / 2).collect();
    (is_comparable && differing.len() < MAX_BYTES / 2).then_some(differing)
}

fn from_tokens(expected: &str, actual: &str) -> Option<String> {
    if actual.trim().is_empty() {
        return Some(
            "it prints nothing: a path with no print, or an output buffer that is never flushed?"
                .into(),
        );
    }
    let pairs = differing_tokens(expected, actual).filter(|pairs| !pairs.is_empty())?;
    let every = |holds: fn(&str, &str) -> Option<bool>| {
        pairs.iter().all(|(want, got)| holds(want, got) == Some(true))
    };
    let wraps = |want: &str, got: &str| {
        let (want, got) = (want.parse::<i128>().ok()?, got.parse::<i128>().ok()?);
        Some(want != got && want.wrapping_sub(got) % (1 << 32) == 0)
    };
    let is_close = |want: &str, got: &str| {
        let (a, b) = (want.parse::<f64>().ok()?, got.parse::<f64>().ok()?);
        Some((want.contains('.') || got.contains('.')) && (a - b).abs() <= 1e-4 * a.abs().max(1.0))
    };
    let hint = match () {
        () if every(|want, got| Some(want.eq_ignore_ascii_case(got))) => {
            "it differs only in upper and lower case"
        }
        () if every(wraps) => "it is right modulo 2³²: an integer overflow?",
        () if every(is_close) => {
            "the numbers are close: a matter of format or precision, \
             or does the problem need --tolerance?"
        }
        () => return None,
    };
    Some(hint.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hint(expected: &str, actual: &str) -> Option<String> {
        from_one_run(expected, &Outcome::printed(actual.into()))
    }

    fn common(pairs: &[(&str, &str)]) -> Option<String> {
        from_many_runs(&pairs.iter().map(|&(a, b)| (a.into(), b.into())).collect::<Vec<_>>())
    }

    #[test]
    fn one_run_gets_a_hint_only_with_evidence() {
        assert!(hint("R\n5\n", "0\n0\nR\n5\n").unwrap().contains("2 extra lines before"));
        assert!(hint("R\n5\n", "R\n5\ndone").unwrap().contains("1 extra line after"));
        assert!(hint("Voyager", "voyager").unwrap().contains("case"));
        assert!(hint("3000000000", "-1294967296").unwrap().contains("overflow"));
        assert!(hint("0.333333", "0.33333333").unwrap().contains("close"));
        for (expected, actual) in
            [("R\n5", "0\nR\n6"), ("5", "6"), ("5", "15"), ("100000", "100001"), ("", "x")]
        {
            assert_eq!(hint(expected, actual), None);
        }
    }

    #[test]
    fn an_offset_must_hold_on_several_different_answers() {
        assert!(
            common(&[("U 1", "U 0"), ("U 5", "U 4"), ("R 9", "R 8")])
                .unwrap()
                .contains("off by one")
        );
        assert_eq!(common(&[("1", "0"), ("5", "4")]), None);
        assert_eq!(common(&[("1", "0"), ("1", "0"), ("1", "0")]), None);
        assert_eq!(common(&[("1", "0"), ("5", "4"), ("9", "7")]), None);
        assert_eq!(common(&[("U 1", "U 0"), ("U 5", "U 4"), ("R 9", "L 8")]), None);
    }
}
