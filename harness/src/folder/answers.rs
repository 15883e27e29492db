//! Who knows the right answer: the correct solutions, the stored answers and the checker.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use banrye_runner::{Ending, Limits, Mode, Request, Runner};

use super::validator::{HELPER_LIMITS, complaint};
use super::{Choices, FolderError, Warnings, Workshop, short_name};
use crate::check::{Doubt, Weight, outcome_of};
use crate::outcome::{FailureKind, one_line, same_tokens};

/// A brute force is not worth waiting for: a smaller input will show the same bug.
const BRUTE_FORCE_TIME: Duration = Duration::from_secs(1);
const CHECKER_FILES: [&str; 3] = ["input.txt", "output.txt", "answer.txt"];
/// testlib's statuses for a wrong answer, a presentation error, extra output and an early end.
const CHECKER_REJECTIONS: [i32; 4] = [1, 2, 4, 8];

pub(super) struct Answers {
    /// The first gives the expected answers, and the rest must agree with it.
    pub references: Vec<Runner>,
    checker: Option<Runner>,
    tolerance: Option<f64>,
    has_many_answers: bool,
    is_brute_force: bool,
    limits: Limits,
    /// Longer inputs, in bytes, are taken to be too slow for the reference. Length stands in for
    /// both the number of values and their magnitude.
    longest: AtomicUsize,
    shortest_solved: AtomicUsize,
}

impl Answers {
    pub fn build(
        workshop: Workshop<'_>,
        choices: &Choices,
        warnings: &Warnings,
    ) -> Result<Self, FolderError> {
        let (contents, tolerance, is_required) =
            (workshop.contents, choices.tolerance, !choices.inputs_suffice);
        let (references, checker) = rayon::join(
            || workshop.build_all(&contents.correct, false, warnings),
            || contents.checker.as_ref().map(|path| workshop.build(path, true)).transpose(),
        );
        if references.is_empty() && (is_required || !contents.correct.is_empty()) {
            let none = || {
                FolderError::Unusable("there is no correct solution: add a file named correct.cpp, correct.py or the like".into())
            };
            let refusal =
                contents.correct.first().and_then(|path| workshop.build(path, false).err());
            return Err(refusal.map_or_else(none, FolderError::from));
        }
        Ok(Self {
            references,
            checker: checker?.map(|checker| checker.with_arguments(&CHECKER_FILES)),
            tolerance,
            has_many_answers: contents.has_many_answers,
            is_brute_force: contents.is_brute_force,
            limits: contents.limits,
            longest: AtomicUsize::new(usize::MAX),
            shortest_solved: AtomicUsize::new(usize::MAX),
        })
    }

    /// Whether an input is short enough for the reference, as far as is known.
    pub fn is_within_reach(&self, input: &str) -> bool {
        input.len() <= self.longest.load(Relaxed)
    }

    pub fn expected(&self, input: &str) -> Result<String, Doubt> {
        let result = self.solve(&self.references[0], input, Mode::Audited);
        match &result {
            Ok(_) => self.shortest_solved.fetch_min(input.len(), Relaxed),
            Err(doubt) if doubt.weight == Weight::Routine => {
                let floor = Some(self.shortest_solved.load(Relaxed))
                    .filter(|&it| it != usize::MAX)
                    .unwrap_or(0);
                self.longest.fetch_min((input.len() / 2).max(floor), Relaxed)
            }
            Err(_) => 0,
        };
        result
    }

    pub fn solve(&self, reference: &Runner, input: &str, mode: Mode) -> Result<String, Doubt> {
        let allowed = reference.program().allowance(self.limits);
        let time = if self.is_brute_force { BRUTE_FORCE_TIME } else { 2 * allowed.time };
        let limits = Limits { time, memory: allowed.memory.max(HELPER_LIMITS.memory), ..allowed };
        let name = short_name(reference);
        let run = reference.run(Request::new(input.as_bytes(), limits, mode));
        let run = run.map_err(|error| {
            doubt(Weight::Fault, format!("{name} cannot be run: {error}"), input)
        })?;
        let outcome = outcome_of(&run, reference.program(), limits);
        match outcome.mishap {
            None => Ok(outcome.output),
            Some(crash) if crash.kind == FailureKind::Crash => Err(doubt(
                Weight::Fault,
                format!("{name} crashes"),
                &format!("{}\nIt {}.\n{}", excerpt(input), crash.detail, crash.stderr),
            )),
            Some(_) => Err(doubt(Weight::Routine, format!("too large for {name}"), input)),
        }
    }

    pub fn accepts(&self, input: &str, expected: &str, actual: &str) -> Result<bool, Doubt> {
        if same_tokens(expected, actual)
            || self.tolerance.is_some_and(|it| are_close(expected, actual, it))
        {
            return Ok(true);
        }
        let Some(checker) = &self.checker else {
            let reason = "several outputs can be right (isSpecialJudge), and there is no checker: give --checker or --tolerance";
            let cannot_tell = self.has_many_answers && self.tolerance.is_none();
            return if cannot_tell {
                Err(doubt(Weight::Conflict, reason.into(), input))
            } else {
                Ok(false)
            };
        };
        let failure = |how: &str, said: String| {
            doubt(
                Weight::Fault,
                format!("{} {how}", short_name(checker)),
                &format!("{}\n{said}", excerpt(input)),
            )
        };
        let verdict = |output: &str| {
            let files: Vec<_> = CHECKER_FILES
                .into_iter()
                .zip([input, output, expected].map(str::as_bytes))
                .collect();
            let run = checker
                .run(Request { files: &files, ..Request::new(b"", HELPER_LIMITS, Mode::Hasty) });
            match run.map_err(|error| failure("cannot be run", error.to_string()))? {
                run if run.succeeded() => Ok(None),
                // An interpreter exits with 1 after an exception too.
                run if CHECKER_REJECTIONS.map(Ending::Exited).contains(&run.ending)
                    && !shows_an_exception(&run.stderr) =>
                {
                    Ok(Some(complaint(&run)))
                }
                run => Err(failure("fails", complaint(&run))),
            }
        };
        if verdict(actual)?.is_none() {
            return Ok(true);
        }
        verdict(expected)?.map_or(Ok(false), |said| {
            Err(failure("rejects the correct solution's own output", said))
        })
    }

    /// Requires `witness`'s answer to be as good as the expected one.
    pub fn must_agree(
        &self,
        input: &str,
        expected: &str,
        witness: &str,
        answer: &str,
    ) -> Result<(), Doubt> {
        if self.accepts(input, expected, answer)? {
            return Ok(());
        }
        let first = short_name(&self.references[0]);
        let evidence = format!(
            "{}\n{first}: {}\n{witness}: {}",
            excerpt(input),
            one_line(expected),
            one_line(answer)
        );
        Err(doubt(Weight::Conflict, format!("{first} and {witness} disagree"), &evidence))
    }

    /// Requires every correct solution that finishes to agree. Returns their names.
    pub fn all_agree(
        &self,
        input: &str,
        expected: &str,
        witnesses: &[Runner],
        mode: Mode,
    ) -> Result<Vec<String>, Doubt> {
        let mut names = Vec::new();
        for witness in witnesses {
            match self.solve(witness, input, mode) {
                Ok(answer) => self.must_agree(input, expected, &short_name(witness), &answer)?,
                Err(doubt) if doubt.weight == Weight::Routine => continue,
                Err(doubt) => return Err(doubt),
            }
            names.push(short_name(witness));
        }
        Ok(names)
    }

    /// A limit that the correct solution itself barely keeps on this machine accuses nobody.
    pub fn keeps_the_limits(&self, input: &str) -> Result<(), Doubt> {
        let reference = &self.references[0];
        let allowed = reference.program().allowance(self.limits);
        let tight = Limits { time: allowed.time / 2, memory: allowed.memory / 10 * 9, ..allowed };
        if self.is_brute_force
            || reference
                .run(Request::new(input.as_bytes(), tight, Mode::Cold))
                .is_ok_and(|run| run.succeeded())
        {
            return Ok(());
        }
        Err(doubt(
            Weight::Routine,
            format!("{} is near the limits too, on this machine", short_name(reference)),
            input,
        ))
    }

    pub fn checker_name(&self) -> Option<String> {
        self.checker.as_ref().map(short_name)
    }
}

pub(super) fn doubt(weight: Weight, reason: String, evidence: &str) -> Doubt {
    Doubt { weight, reason, evidence: evidence[..evidence.floor_char_boundary(4096)].into() }
}

/// The start of an input, leaving room for what is said after it.
fn excerpt(input: &str) -> String {
    let lines =
        input.lines().take(12).map(|line| format!("{}\n", &line[..line.floor_char_boundary(160)]));
    lines.chain((input.lines().count() > 12).then(|| "…\n".into())).collect()
}

/// Whether the outputs differ only in numbers, each by at most `tolerance`, absolutely or relatively.
fn are_close(expected: &str, actual: &str, tolerance: f64) -> bool {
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

/// Whether Python, Java or Node.js has died of an uncaught exception.
fn shows_an_exception(stderr: &[u8]) -> bool {
    let stderr = String::from_utf8_lossy(stderr);
    ["Traceback (most recent", "Exception in thread", "\nNode.js v"]
        .iter()
        .any(|sign| stderr.contains(sign))
}
