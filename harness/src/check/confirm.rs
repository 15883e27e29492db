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
#[derive(Clone)]
pub(super) struct Confirmed<Input> {
    pub kind: FailureKind,
    pub input: Input,
    pub expected: String,
    pub attempt: Attempt,
    pub other_run: Option<Outcome>,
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
        let mut runs = Vec::from_iter(seen.filter(|it| !it.execution.warm));
        let wanted = |runs: &[Attempt]| if runs.iter().any(is_limit) { 2 } else { RERUNS };
        while runs.len() < wanted(&runs) || has_lone_crash(&runs) {
            if runs.len() == MAX_RERUNS {
                return Ok(None);
            }
            let Some(run) = self.cold(&input, &expected)? else { return Ok(None) };
            runs.push(run);
        }
        Ok(weigh(runs).map(|(kind, attempt, other_run)| Confirmed {
            kind,
            input,
            expected,
            attempt,
            other_run,
        }))
    }
}

/// The kind of failure that the runs show together, a run that shows it, and one that differs.
fn weigh(mut runs: Vec<Attempt>) -> Option<(FailureKind, Attempt, Option<Outcome>)> {
    let attempt = runs.swap_remove(runs.iter().position(|run| run.failure.is_some())?);
    let kind = attempt.failure?;
    if is_limit(&attempt) {
        // A limit that is passed only sometimes may be the machine's doing.
        return runs.iter().all(is_limit).then_some((kind, attempt, None));
    }
    let differs = |run: &Attempt| {
        let same_output = || same_tokens(&run.outcome.output, &attempt.outcome.output);
        run.failure != Some(kind) || (kind == FailureKind::WrongAnswer && !same_output())
    };
    Some(match runs.into_iter().find(differs) {
        Some(other) => (FailureKind::Unstable, attempt, Some(other.outcome)),
        None => (kind, attempt, None),
    })
}

fn is_limit(run: &Attempt) -> bool {
    matches!(run.failure, Some(FailureKind::Timeout | FailureKind::MemoryLimit))
}

/// One crash may be the machine's doing, such as a kill for want of memory.
fn has_lone_crash(runs: &[Attempt]) -> bool {
    runs.iter().filter_map(|run| run.failure).eq([FailureKind::Crash])
}
