//! Running one build of the program on one input, and judging the result.

use std::io;

use banrye_runner::{Ending, Execution, Limits, Mode, Request, Runner};

use super::{Build, Doubt, Exam, InputOf, Plan, Weight, sanitizer};
use crate::external::outcome_of;
use crate::outcome::{FailureKind, Outcome};
use crate::problem::Problem;

pub(super) struct Trial<'a, E> {
    pub exam: &'a E,
    pub runner: &'a Runner,
    pub build: Build,
    pub plan: &'a Plan,
}

/// One run, judged.
#[derive(Clone)]
pub(super) struct Attempt {
    pub execution: Execution,
    pub outcome: Outcome,
    pub failure: Option<FailureKind>,
}

/// What came of trying an input.
pub(super) enum Tried {
    Judged(Attempt),
    Doubted(Doubt),
    Cancelled,
}

impl<E: Exam> Trial<'_, E> {
    pub fn limits(&self) -> Limits {
        match self.build {
            Build::Judge => self.plan.limits,
            Build::Sanitizer => sanitizer::limits(self.plan.limits),
        }
    }

    pub fn attempt(
        &self,
        input: &InputOf<E>,
        expected: &str,
        (mode, limits): (Mode, Limits),
        cancelled: &(dyn Fn() -> bool + Sync),
    ) -> io::Result<Tried> {
        let text = self.exam.problem().print(input);
        let execution = self
            .runner
            .run(Request { cancelled, ..Request::new(text.as_bytes(), limits, mode) })?;
        if execution.ending == Ending::Cancelled {
            return Ok(Tried::Cancelled);
        }
        let mut outcome = outcome_of(&execution, self.runner.program(), limits);
        let failure = match &mut outcome.mishap {
            Some(mishap) if self.build == Build::Sanitizer => {
                let Some(reported) = sanitizer::mishap(&execution, self.runner.program()) else {
                    let reason = "the sanitizer build did not finish";
                    return Ok(Tried::Doubted(Doubt::new(Weight::Routine, reason)));
                };
                *mishap = reported;
                Some(mishap.kind)
            }
            Some(mishap) => Some(mishap.kind),
            None => match self.exam.accepts(input, expected, &outcome.output) {
                Ok(accepted) => (!accepted).then_some(FailureKind::WrongAnswer),
                Err(doubt) => return Ok(Tried::Doubted(doubt)),
            },
        };
        Ok(Tried::Judged(Attempt { execution, outcome, failure }))
    }

    /// A run that nothing cancels but an interrupt. `None` if it cannot be judged.
    pub fn judged(
        &self,
        input: &InputOf<E>,
        expected: &str,
        how: (Mode, Limits),
    ) -> io::Result<Option<Attempt>> {
        Ok(match self.attempt(input, expected, how, &|| false)? {
            Tried::Judged(attempt) => Some(attempt),
            Tried::Doubted(_) | Tried::Cancelled => None,
        })
    }

    /// The same in a fresh process, under the full limits.
    pub fn cold(&self, input: &InputOf<E>, expected: &str) -> io::Result<Option<Attempt>> {
        self.judged(input, expected, (Mode::Cold, self.limits()))
    }
}
