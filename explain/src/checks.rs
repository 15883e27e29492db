//! Direct evidence: what a runtime, a checked build or the compiler says of a line.

use std::fmt::Display;
use std::time::Duration;

use banrye_core::engine::Input;
use banrye_judge::program::crash_line;
use banrye_runner::{Limits, Mode, Purpose, Request, Runner};
use regex_lite::Regex;

use crate::inquiry::{Case, Inquiry};
use crate::survey::spread;

const LIMITS: Limits = Limits::new(Duration::from_secs(3), 4096);
/// What a check also says of most of these passing inputs is a harmless habit.
const CONTROLS: usize = 3;
const MAX_MESSAGE: usize = 200;
/// The warnings that are seldom wrong.
const WARNINGS: &str = "(maybe-|sometimes-)?uninitialized|return-type|format=?|array-bounds=?|overflow|parentheses|\
    empty-body|misleading-indentation|aggressive-loop-optimizations|sequence-point|unused-value|\
    type-limits|tautological-[a-z-]+|implicit-fallthrough=?|bool-compare|int-in-bool-context|multichar";

/// Something that is said of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Remark {
    pub line: usize,
    pub text: String,
}

impl Remark {
    fn new(line: usize, text: &str) -> Self {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        Self { line, text: text.trim_end_matches('.').chars().take(MAX_MESSAGE).collect() }
    }

    pub fn is_overflow(&self) -> bool {
        self.text.contains("integer overflow") || self.text.contains("outside the range")
    }

    pub fn is_out_of_range(&self) -> bool {
        ["out of bounds", "-buffer-", "insufficient space", "bad memory"]
            .iter()
            .any(|it| self.text.contains(it))
    }

    /// The variable that it calls uninitialised.
    pub fn uninitialised(&self) -> Option<&str> {
        let name = self.text.split(['‘', '’', '\'']).nth(1)?.split('[').next();
        name.filter(|_| self.text.contains("uninitialized"))
    }
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("our own patterns are valid")
}

/// The line and the message of the finding's own trace.
pub(crate) fn crash<I: Input + Display>(inquiry: &Inquiry<'_, I>) -> Option<Remark> {
    let stderr = &inquiry.finding.actual.abnormal.as_ref()?.stderr;
    let line = crash_line(inquiry.program.runner.program(), stderr)?;
    let message = pattern(
        r"(?m)panicked at .*\n(.+)|\b((?:[A-Z]\w*)?(?:Error|Exception)(?::.*)?)$|(Assertion .*)|^panic: (.+)",
    );
    let found = message.captures_iter(stderr).last()?;
    Some(Remark::new(line, found.iter().skip(1).flatten().next()?.as_str()))
}

/// What a build with every check says of the counterexample, in order.
#[tracing::instrument(level = "debug", skip_all)]
pub(crate) fn checked<I: Input + Display>(
    inquiry: &Inquiry<'_, I>,
    build: &Runner,
    passing: &[Case<I>],
) -> Vec<Remark> {
    let remarks_on = |case: &Case<I>| {
        let request = Request::new(case.text.as_bytes(), LIMITS, Mode::Cold);
        let run = build.run(Request { cancelled: &|| inquiry.stop.reached(), ..request });
        let stderr = run.map(|it| build.program().readable(&it.stderr)).unwrap_or_default();
        reports(&stderr)
            .into_iter()
            .filter_map(|(at, text)| {
                Some(Remark::new(crash_line(build.program(), &stderr[at..])?, &text))
            })
            .collect::<Vec<_>>()
    };
    let mut remarks = remarks_on(&inquiry.lead);
    remarks.dedup_by_key(|it| it.line);
    let controls = Vec::from_iter(
        spread(passing, CONTROLS).take_while(|_| !remarks.is_empty()).map(remarks_on),
    );
    remarks.retain(|it| {
        controls.iter().filter(|seen| seen.iter().any(|seen| seen.line == it.line)).count()
            < CONTROLS
    });
    remarks
}

/// Each report on standard error: where it starts, and what it says.
fn reports(stderr: &str) -> Vec<(usize, String)> {
    let report = pattern(concat!(
        r"(?m)^.*: runtime error: (?<undefined>.+)|^.*panicked at .*\n(?<panic>.+)|",
        r"^Error: (?<container>(?s:.+?))\n\n|^.*assertion .*failed: (?<hardened>.+)|",
        r"^terminate called after throwing an instance of '(?<thrown>.+)'\n(?: +what\(\): +(?<what>.+))?|",
        r"ERROR: AddressSanitizer: (?<address>[\w-]+)(?:.*\n(?<access>READ|WRITE))?"
    ));
    let place =
        pattern(r"is located (\d+ bytes .+?) (?:\[|defined|0x)|'(\w+)'.* <== Memory access");
    let said = |found: regex_lite::Captures<'_>| {
        let part = |name| found.name(name).map(|it| it.as_str());
        let text = match (part("thrown"), part("address")) {
            (Some(thrown), _) => {
                format!("{thrown} is thrown: {}", part("what").unwrap_or("nothing catches it"))
            }
            (_, Some("ABRT" | "requested" | "out-of-memory" | "allocation-size-too-big")) => {
                return None;
            }
            (_, Some("SEGV")) => "a bad memory access".into(),
            (_, Some("FPE")) => "an integer division by zero".into(),
            (_, Some(kind)) => {
                let access = part("access").map(|it| format!(" in a {}", it.to_lowercase()));
                let place = place
                    .captures(stderr)
                    .and_then(|it| Some(format!(": {}", it.get(1).or(it.get(2))?.as_str())));
                format!("{kind}{}{}", access.unwrap_or_default(), place.unwrap_or_default())
            }
            // Addresses differ from run to run.
            _ => pattern(r" ?0x[0-9a-f]+")
                .replace_all(found.iter().skip(1).flatten().next()?.as_str(), "")
                .into(),
        };
        Some((found.get(0)?.start(), text))
    };
    report.captures_iter(stderr).filter_map(said).collect()
}

/// The compiler's warnings on the program's own lines.
#[tracing::instrument(level = "debug", skip_all)]
pub(crate) fn warnings<I: Input + Display>(inquiry: &Inquiry<'_, I>) -> Vec<Remark> {
    let build = inquiry.build(Purpose::Linted, None);
    let said = &build.as_ref().unwrap_or(&inquiry.program.runner).program().warnings;
    let name = regex_lite::escape(&inquiry.file_name());
    let warning = pattern(&format!(r"(?m)^{name}:(\d+):\d+: warning: (.*) \[-W(?:{WARNINGS})\]"));
    let remarks =
        warning.captures_iter(said).filter_map(|it| Some(Remark::new(it[1].parse().ok()?, &it[2])));
    remarks.filter(|it| !it.text.starts_with("suggest parentheses around ‘&&’")).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_kind_of_report_is_put_in_a_line_with_its_values() {
        let stderr = "a.c:7:9: runtime error: signed integer overflow: 9 * 9\n\
            Error: attempt to subscript index 5, but \nit holds 5.\n\nObjects\n\
            ==1==ERROR: AddressSanitizer: ABRT on unknown address\n\
            ==1==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x60\nWRITE of size 4\n\
            0x60 is located 0 bytes to the right of 8-byte region [0x58,0x60)\n";
        let expected = [
            "signed integer overflow: 9 * 9",
            "attempt to subscript index 5, but \nit holds 5.",
            "heap-buffer-overflow in a write: 0 bytes to the right of 8-byte region",
        ];
        assert_eq!(Vec::from_iter(super::reports(stderr).into_iter().map(|it| it.1)), expected);
    }
}
