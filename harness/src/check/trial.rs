//! Running one build of the program on one input, and judging the result.

use std::io;

use banrye_runner::{Ending, Execution, Limits, Mode, Request, Runner};

use super::{Build, Doubt, Exam, InputOf, Plan, Weight, sanitizer};
use crate::compare::{Basis, Comparison, Judgement};
use crate::external::outcome_of;
use crate::outcome::{FailureKind, Outcome};
use crate::problem::Problem;

/// Of an output that has been judged, this much more than the expected one is kept.
const SURPLUS_BYTES: usize = 1 << 20;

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
    /// Present if it ended normally.
    pub judgement: Option<Judgement>,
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
        let request = Request { cancelled, ..Request::new(text.as_bytes(), limits, mode) };
        let (mut execution, program) = (self.runner.run(request)?, self.runner.program());
        let set_aside = |weight, how: String| {
            Ok(Tried::Doubted(Doubt::new(weight, format!("{} {how}", program.name))))
        };
        match execution.ending {
            Ending::Cancelled => return Ok(Tried::Cancelled),
            Ending::Starved => return set_aside(Weight::Routine, Ending::Starved.describe(limits)),
            _ if self.build == Build::Sanitizer => {}
            _ => {
                if let Some(missing) = self.runner.missing(&execution, limits.memory) {
                    return set_aside(Weight::Missing, missing.to_string());
                }
            }
        }
        let mut outcome = outcome_of(&mut execution, program, limits);
        let (failure, judgement) = match &mut outcome.mishap {
            Some(mishap) if self.build == Build::Sanitizer => {
                let Some(reported) = sanitizer::mishap(&execution, program) else {
                    return set_aside(Weight::Routine, "did not finish".into());
                };
                *mishap = reported;
                (Some(mishap.kind), None)
            }
            Some(mishap) => (Some(mishap.kind), None),
            None => match self.exam.judge(input, expected, &outcome.output) {
                Ok(it) => ((!it.is_accepted).then_some(FailureKind::WrongAnswer), Some(it)),
                Err(doubt) => return Ok(Tried::Doubted(doubt)),
            },
        };
        outcome.cut_at(expected.len() + SURPLUS_BYTES);
        Ok(Tried::Judged(Attempt { execution, outcome, failure, judgement }))
    }

    /// Asks the remaining witnesses about a failure. They may show that spacing does not count.
    pub fn corroborate(
        &self,
        input: &InputOf<E>,
        expected: &str,
        seen: &Attempt,
    ) -> Result<(), Doubt> {
        self.exam.corroborate(input, expected)?;
        let rests_on_lines =
            |it: &Judgement| !it.is_accepted && it.basis == Basis::Text(Comparison::Lines);
        if seen.judgement.as_ref().is_some_and(rests_on_lines)
            && self.exam.judge(input, expected, &seen.outcome.output)?.is_accepted
        {
            return Err(Doubt::outdated());
        }
        Ok(())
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
