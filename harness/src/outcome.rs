//! What running something on an input leads to, and when that counts as a failure.

use crate::compare::Comparison;

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// What it printed.
    pub output: String,
    /// How many more lines it printed, which were judged and then dropped.
    pub omitted_lines: usize,
    /// Why it did not finish normally, if it did not.
    pub mishap: Option<Mishap>,
}

/// An abnormal end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mishap {
    /// Its kind.
    pub kind: FailureKind,
    /// One line on what happened.
    pub detail: String,
    /// The end of an external program's standard error.
    pub stderr: String,
}

/// The ways to fail. Shrinking keeps the kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FailureKind {
    /// It finished, with another output than expected.
    WrongAnswer,
    /// A panic, a signal, an exception, or an exit status other than 0.
    Crash,
    /// A modelled program ran out of fuel.
    NoHalt,
    /// A modelled program read outside an array.
    OutOfRange,
    /// An external program passed its time limit.
    Timeout,
    /// An external program passed its memory limit.
    MemoryLimit,
    /// An external program passed the output limit.
    OutputLimit,
    /// An external program's result varies between runs.
    Unstable,
}

impl FailureKind {
    /// The name used in JSON.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// The words used in reports.
    pub fn phrase(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::WrongAnswer => ("wrong-answer", "wrong answer"),
            Self::Crash => ("crash", "crash"),
            Self::NoHalt => ("no-halt", "does not halt"),
            Self::OutOfRange => ("out-of-range", "out-of-range read"),
            Self::Timeout => ("timeout", "time limit exceeded"),
            Self::MemoryLimit => ("memory-limit", "memory limit exceeded"),
            Self::OutputLimit => ("output-limit", "output limit exceeded"),
            Self::Unstable => ("unstable", "output varies between runs"),
        }
    }
}

impl Outcome {
    /// A normal end.
    pub fn printed(output: String) -> Self {
        Self { output, omitted_lines: 0, mishap: None }
    }

    /// An abnormal end with nothing printed.
    pub fn aborted(kind: FailureKind, detail: String) -> Self {
        let mishap = Some(Mishap { kind, detail, stderr: String::new() });
        Self { mishap, ..Self::printed(String::new()) }
    }

    /// Drops all but the first `bytes` of the output.
    pub fn cut_at(&mut self, bytes: usize) {
        let end = self.output.floor_char_boundary(bytes);
        if end < self.output.len() {
            self.omitted_lines += self.output[end..].lines().count();
            self.output.truncate(end);
            self.output.shrink_to_fit();
        }
    }

    /// How this outcome fails, if `expected` is the right output.
    pub fn failure(&self, expected: &str) -> Option<FailureKind> {
        match &self.mishap {
            Some(mishap) => Some(mishap.kind),
            None => (!same_tokens(&self.output, expected)).then_some(FailureKind::WrongAnswer),
        }
    }

    /// The outcome in one line.
    pub fn summary(&self) -> String {
        match &self.mishap {
            Some(mishap) => mishap.detail.clone(),
            None => one_line(&self.output),
        }
    }
}

/// Whether two outputs differ in white space at most.
pub fn same_tokens(left: &str, right: &str) -> bool {
    Comparison::Tokens.holds(left, right)
}

/// An output's tokens, with single spaces between them.
pub fn one_line(output: &str) -> String {
    output.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
}
