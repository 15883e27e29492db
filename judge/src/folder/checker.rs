//! Whether an output is as good as the expected one.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use banrye_runner::{Ending, Mode, Purpose, Request};

use super::builds::FolderBuilder;
use super::deferred::Deferred;
use super::helper::Helper;
use super::text::excerpt;
use crate::compare::{Comparison, trimmed_lines};
use banrye_core::engine::oracle::{Basis, Judgement};
use banrye_core::engine::skip::{Severity, Skip};

const FILES: [&str; 3] = ["input.txt", "output.txt", "answer.txt"];
/// testlib's statuses for a wrong answer, a presentation error, extra output and an early end.
const REJECTIONS: [i32; 4] = [1, 2, 4, 8];

pub(super) struct Checker<'a> {
    pub program: Option<Deferred<'a, Helper>>,
    chosen: Option<Comparison>,
    tolerance: Option<f64>,
    has_many_answers: bool,
    /// Set once two right answers have differed in their spacing alone.
    spacing_is_free: AtomicBool,
}

impl<'a> Checker<'a> {
    pub fn new(builds: FolderBuilder<'a>) -> Self {
        let FolderBuilder { contents, options, .. } = builds;
        let defer = |path| Deferred::new(move || builds.helper(path, Purpose::Trusted, &FILES));
        Self {
            program: contents.checker.as_deref().map(defer),
            chosen: options.comparison,
            tolerance: options.tolerance,
            has_many_answers: contents.metadata.has_many_answers,
            spacing_is_free: AtomicBool::new(options.tolerance.is_some()),
        }
    }

    /// Why it cannot be used, as far as is known.
    pub fn breakdown(&self) -> Option<Skip> {
        self.program
            .as_ref()?
            .peek()?
            .map_or_else(|error| Some(unbuilt(error)), |it| it.breakdown().cloned())
    }

    fn comparison(&self, expected: &str) -> Comparison {
        let is_free = self.spacing_is_free.load(Relaxed);
        self.chosen.unwrap_or_else(|| match is_free {
            true => Comparison::Tokens,
            false => Comparison::suited_to(expected),
        })
    }

    /// Whether a second right answer bears out the first. A stored one overrules on spacing too.
    pub fn bears_out(
        &self,
        input: &str,
        (first, is_stored): (&str, bool),
        second: &str,
    ) -> Result<bool, Skip> {
        if Comparison::Lines.holds(first, second) {
            return Ok(true);
        }
        let may_be_free = !is_stored || Comparison::suited_to(first) == Comparison::Tokens;
        if self.chosen.is_none() && may_be_free && Comparison::Tokens.holds(first, second) {
            self.spacing_is_free.store(true, Relaxed);
        }
        Ok(self.judge(input, first, second, Mode::Hasty)?.is_accepted)
    }

    pub fn judge(
        &self,
        input: &str,
        expected: &str,
        actual: &str,
        mode: Mode,
    ) -> Result<Judgement, Skip> {
        let comparison = self.comparison(expected);
        let mut judgement = comparison.judge(expected, actual);
        judgement.is_accepted = judgement.is_accepted
            || self.tolerance.is_some_and(|it| are_close(expected, actual, comparison, it));
        let Some(program) = &self.program else {
            let reason = "several outputs can be right (isSpecialJudge), \
                and there is no checker: give --checker or --tolerance";
            return match !judgement.is_accepted && self.has_many_answers && self.tolerance.is_none()
            {
                true => Err(Skip::new(Severity::Conflict, reason).showing(input)),
                false => Ok(judgement),
            };
        };
        let objection = match judgement.is_accepted {
            true => None,
            false => {
                fair_objection(program.get().map_err(unbuilt)?, [input, actual, expected], mode)?
            }
        };
        Ok(Judgement { is_accepted: objection.is_none(), basis: Basis::Checker, objection })
    }
}

fn unbuilt(error: &impl ToString) -> Skip {
    Skip::new(Severity::Missing, error.to_string())
}

/// What the checker has against an output, provided that it has nothing against the right one.
fn fair_objection(
    checker: &Helper,
    [input, actual, expected]: [&str; 3],
    mode: Mode,
) -> Result<Option<String>, Skip> {
    let mut refusal = String::new();
    // The archive's judge leaves no line break at the end. A checker from elsewhere may need one.
    for end in ["", "\n"] {
        let Some(said) = objection(checker, [input, actual, expected], end, mode)? else {
            return Ok(None);
        };
        match objection(checker, [input, expected, expected], end, mode)? {
            None => return Ok(Some(said)),
            Some(said) => refusal = said,
        }
    }
    Err(failure(checker, "rejects the correct solution's own output", input, &refusal))
}

fn objection(
    checker: &Helper,
    [input, output, answer]: [&str; 3],
    end: &str,
    mode: Mode,
) -> Result<Option<String>, Skip> {
    let [output, answer] = [output, answer].map(|text| as_the_judge_passes(text) + end);
    let files = FILES.into_iter().zip([input, &output, &answer].map(str::as_bytes));
    let files: Vec<_> = files.collect();
    let mut run = checker.run(Request { files: &files, ..Helper::request(b"", mode) })?;
    if run.stderr.trim_ascii().is_empty() {
        run.stderr = std::mem::take(&mut run.stdout);
    }
    // An interpreter exits with 1 after an exception too.
    let rejects = REJECTIONS.map(Ending::Exited).contains(&run.ending)
        && !checker.runner.program().died_of_an_exception(&run.stderr);
    match () {
        () if run.succeeded() => Ok(None),
        () if rejects => Ok(Some(checker.complaint(&run))),
        () => Err(failure(checker, "fails", input, &checker.complaint(&run))),
    }
}

fn as_the_judge_passes(output: &str) -> String {
    let mut trimmed = String::with_capacity(output.len());
    trimmed.extend(trimmed_lines(output).flat_map(|line| [line, "\n"]));
    trimmed.pop();
    trimmed
}

fn failure(checker: &Helper, how: &str, input: &str, said: &str) -> Skip {
    Skip::new(Severity::Fault, format!("{} {how}", checker.name))
        .showing(&format!("{}\n{said}", excerpt(input)))
}

/// Whether the outputs differ only in numbers, each by at most `tolerance`, absolutely or
/// relatively. Unless the comparison is by tokens, they must be on the same lines too.
fn are_close(expected: &str, actual: &str, comparison: Comparison, tolerance: f64) -> bool {
    let widths = |text| trimmed_lines(text).map(|line| line.split_ascii_whitespace().count());
    if comparison != Comparison::Tokens && !widths(expected).eq(widths(actual)) {
        return false;
    }
    let number = |token: &str| token.parse::<f64>().ok().filter(|it| it.is_finite());
    let (expected, actual) = (expected.split_ascii_whitespace(), actual.split_ascii_whitespace());
    let is_close = |(want, got): (&str, &str)| {
        want == got
            || number(want)
                .zip(number(got))
                .is_some_and(|(a, b)| (a - b).abs() <= tolerance * a.abs().max(1.0) * (1.0 + 1e-9))
    };
    expected.clone().count() == actual.clone().count() && expected.zip(actual).all(is_close)
}
