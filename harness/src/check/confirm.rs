//! Whether a failure is real. Whatever is reported has been seen in fresh processes under the full
//! limits: a wrong output at least once, and a crash or a limit at least twice.

use std::io;

use super::trial::{Attempt, Trial};
use super::{Exam, InputOf};
use crate::outcome::{FailureKind, Outcome, same_tokens};

/// How many cold runs it takes to call a result stable, or an unstable program's input harmless.
const RERUNS: usize = 3;
const MAX_RERUNS: usize = 12;

/// A failure that fresh processes have shown.
pub(super) struct Confirmed<Input> {
    pub kind: FailureKind,
    pub input: Input,
    pub expected: String,
    pub attempt: Attempt,
    pub other_run: Option<Outcome>,
}

/// The runs of one input so far. Outputs may be long, so only two are kept.
#[derive(Default)]
struct Runs {
    failures: Vec<Option<FailureKind>>,
    first_failure: Option<Attempt>,
    /// One that has ended otherwise than `first_failure`.
    other: Option<Outcome>,
}

impl Runs {
    fn add(&mut self, run: Attempt) {
        self.failures.push(run.failure);
        let differs = |first: &Attempt| {
            let same_output = || same_tokens(&run.outcome.output, &first.outcome.output);
            run.failure != first.failure || (run.outcome.mishap.is_none() && !same_output())
        };
        if self.first_failure.is_none() && run.failure.is_some() {
            self.first_failure = Some(run);
        } else if self.other.is_none() && self.first_failure.as_ref().is_none_or(differs) {
            self.other = Some(run.outcome);
        }
    }

    fn are_enough(&self) -> bool {
        let wanted = if self.failures.iter().any(is_limit) { 2 } else { RERUNS };
        // One crash may be the machine's doing, such as a kill for want of memory.
        self.failures.len() >= wanted && !self.failures.iter().flatten().eq([&FailureKind::Crash])
    }

    /// The kind of failure that they show together, a run that shows it, and one that differs.
    fn weigh(self) -> Option<(FailureKind, Attempt, Option<Outcome>)> {
        let attempt = self.first_failure?;
        let kind = attempt.failure?;
        match self.other {
            // A limit that is passed only sometimes may be the machine's doing.
            _ if is_limit(&attempt.failure) => {
                self.failures.iter().all(is_limit).then_some((kind, attempt, None))
            }
            Some(other) => Some((FailureKind::Unstable, attempt, Some(other))),
            None => Some((kind, attempt, None)),
        }
    }
}

fn is_limit(failure: &Option<FailureKind>) -> bool {
    matches!(failure, Some(FailureKind::Timeout | FailureKind::MemoryLimit))
}

impl<E: Exam> Trial<'_, E> {
    /// Runs the input cold, and decides what kind of failure it is. `seen` counts as one of the
    /// runs if it was cold.
    pub fn confirm(
        &self,
        input: InputOf<E>,
        expected: String,
        seen: Option<Attempt>,
    ) -> io::Result<Option<Confirmed<InputOf<E>>>> {
        let mut runs = Runs::default();
        seen.into_iter().filter(|it| !it.execution.warm).for_each(|it| runs.add(it));
        while !runs.are_enough() {
            if runs.failures.len() == MAX_RERUNS {
                return Ok(None);
            }
            let Some(run) = self.cold(&input, &expected)? else { return Ok(None) };
            runs.add(run);
        }
        let confirmed =
            |(kind, attempt, other_run)| Confirmed { kind, input, expected, attempt, other_run };
        Ok(runs.weigh().map(confirmed))
    }

    /// The same for an input that was shrunk from a failure of this kind. A timeout takes long to
    /// show, so the search's run counts as the first, and this input is run once, alone.
    pub fn confirm_as(
        &self,
        kind: FailureKind,
        input: InputOf<E>,
        expected: String,
    ) -> io::Result<Option<Confirmed<InputOf<E>>>> {
        if kind != FailureKind::Timeout {
            return Ok(self.confirm(input, expected, None)?.filter(|it| it.kind == kind));
        }
        let run = self.cold(&input, &expected)?.filter(|it| it.failure == Some(kind));
        Ok(run.map(|attempt| Confirmed { kind, input, expected, attempt, other_run: None }))
    }
}
