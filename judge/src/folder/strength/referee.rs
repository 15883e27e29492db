//! One solution on one test, as a judge would run it.

use std::time::Duration;

use banrye_core::engine::outcome::FailureKind;
use banrye_runner::{Ending, Limits, Mode, Request};
use serde::{Deserialize, Serialize};

use super::cases::Case;
use crate::folder::checker::Checker;
use crate::folder::terms::Verdict;
use crate::program::{NotItsFault, ProgramExecutor, outcome_of};

/// A solution's result on a test. The fields are part of the promised JSON.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cell {
    /// The verdict.
    pub verdict: Verdict,
    /// Its CPU time.
    pub seconds: f64,
    /// How it has ended, or what the checker says.
    pub detail: Option<String>,
}

impl Cell {
    pub(super) fn time(&self) -> Duration {
        Duration::try_from_secs_f64(self.seconds).unwrap_or_default()
    }
}

/// Why there is no verdict. None of these is the solution's fault.
pub(super) enum Obstacle {
    /// This machine lacks something that the solution needs.
    Lack(String),
    /// The checker or the interactor has failed, or the run could not be made.
    Fault(String),
}

pub(super) fn judge(
    checker: &Checker<'_>,
    (program, limits): (&ProgramExecutor, Limits),
    case: &Case,
) -> Result<Cell, Obstacle> {
    let fault = |why: &dyn std::fmt::Display| Obstacle::Fault(format!("on {}, {why}", case.name));
    let failed = |error: std::io::Error| {
        error.downcast().map_or_else(|it| fault(&it), |NotItsFault(why)| fault(&why))
    };
    let (input, answer) = (case.input().map_err(failed)?, case.answer().map_err(failed)?);
    // What the answer takes, an output may.
    let limits = Limits { output: limits.output.max(2 * answer.len()), ..limits };
    let mut request = Request::new(input.as_bytes(), limits, Mode::Cold);
    request.for_partner = Some((answer.as_bytes(), &case.arguments));
    let mut run = program.runner.run(request).map_err(failed)?;
    if matches!(run.ending, Ending::Cancelled | Ending::Starved) {
        return Err(fault(&format!("it {}", run.ending.describe(limits))));
    } else if let Some(missing) = program.runner.missing(&run, limits.memory) {
        return Err(Obstacle::Lack(format!("it {missing}")));
    }
    let (seconds, outcome) =
        (run.time.as_secs_f64(), outcome_of(&mut run, program.runner.program(), limits));
    let (verdict, detail) = match outcome.abnormal {
        Some(end) if end.kind == FailureKind::Timeout => (Verdict::Timeout, Some(end.detail)),
        Some(end) if end.kind == FailureKind::OutputLimit => {
            (Verdict::WrongAnswer, Some(end.detail))
        }
        Some(end) => (Verdict::Crash, Some(end.detail)),
        None => {
            let judgement = checker
                .judge_test([&input, &answer], &case.arguments, &outcome.output)
                .map_err(|it| fault(&it.reason))?;
            (
                if judgement.is_accepted { Verdict::Accepted } else { Verdict::WrongAnswer },
                judgement.objection,
            )
        }
    };
    Ok(Cell { verdict, seconds, detail })
}
