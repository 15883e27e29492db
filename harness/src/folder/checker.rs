//! Whether an output is as good as the expected one.

use banrye_runner::{BuildError, Ending, Mode, Request, Runner};

use super::text::excerpt;
use super::workshop::{HELPER_LIMITS, Role, Workshop, complaint, short_name};
use crate::check::{Doubt, Weight};
use crate::outcome::same_tokens;

const FILES: [&str; 3] = ["input.txt", "output.txt", "answer.txt"];
/// testlib's statuses for a wrong answer, a presentation error, extra output and an early end.
const REJECTIONS: [i32; 4] = [1, 2, 4, 8];

pub(super) struct Checker {
    program: Option<Runner>,
    tolerance: Option<f64>,
    has_many_answers: bool,
}

impl Checker {
    pub fn build(workshop: Workshop<'_>, tolerance: Option<f64>) -> Result<Self, BuildError> {
        let contents = workshop.contents;
        let built = contents.checker.as_ref().map(|path| workshop.build(path, Role::Helper));
        let program = built.transpose()?.map(|it| it.with_arguments(&FILES));
        Ok(Self { program, tolerance, has_many_answers: contents.metadata.has_many_answers })
    }

    /// The file name of the folder's checker, if it has one.
    pub fn name(&self) -> Option<String> {
        self.program.as_ref().map(short_name)
    }

    pub fn accepts(&self, input: &str, expected: &str, actual: &str) -> Result<bool, Doubt> {
        if same_tokens(expected, actual)
            || self.tolerance.is_some_and(|it| are_close(expected, actual, it))
        {
            return Ok(true);
        }
        let Some(program) = &self.program else {
            let reason = "several outputs can be right (isSpecialJudge), \
                and there is no checker: give --checker or --tolerance";
            return match self.has_many_answers && self.tolerance.is_none() {
                true => Err(Doubt::new(Weight::Conflict, reason).showing(input)),
                false => Ok(false),
            };
        };
        if objection(program, [input, actual, expected])?.is_none() {
            return Ok(true);
        }
        objection(program, [input, expected, expected])?.map_or(Ok(false), |said| {
            Err(failure(program, "rejects the correct solution's own output", input, &said))
        })
    }
}

/// What the checker has against an output, given the contents of its [`FILES`].
fn objection(checker: &Runner, texts: [&str; 3]) -> Result<Option<String>, Doubt> {
    let files: Vec<_> = FILES.into_iter().zip(texts.map(str::as_bytes)).collect();
    let run =
        checker.run(Request { files: &files, ..Request::new(b"", HELPER_LIMITS, Mode::Hasty) });
    match run.map_err(|error| failure(checker, "cannot be run", texts[0], &error.to_string()))? {
        run if run.succeeded() => Ok(None),
        // An interpreter exits with 1 after an exception too.
        run if REJECTIONS.map(Ending::Exited).contains(&run.ending)
            && !shows_an_exception(&run.stderr) =>
        {
            Ok(Some(complaint(&run)))
        }
        run => Err(failure(checker, "fails", texts[0], &complaint(&run))),
    }
}

fn failure(checker: &Runner, how: &str, input: &str, said: &str) -> Doubt {
    Doubt::new(Weight::Fault, format!("{} {how}", short_name(checker)))
        .showing(&format!("{}\n{said}", excerpt(input)))
}

/// Whether the outputs differ only in numbers, each by at most `tolerance`, absolutely or
/// relatively.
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
