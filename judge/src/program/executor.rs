//! One build of a program as an executor.

use std::fmt::Display;
use std::time::Duration;

use banrye_core::engine::executor::{Executor, Request, Run};
use banrye_core::engine::outcome::{FailureKind, Outcome};
use banrye_core::engine::shrink::Effort;
use banrye_core::engine::skip::{Severity, Skip, SkipReason};
use banrye_runner::{Ending, Execution, Limits, Mode, Runner};
use parking_lot::Mutex;
use serde::Serialize;

use super::outcome::outcome_of;
use super::place::{crash_line, has_full_stack};
use super::sanitizer;

/// People wait no longer for a smaller input.
const SHRINK_TIME: Duration = Duration::from_secs(10);
/// Below this limit, a timeout is reported later than three times it: shrinking needs some time.
const SHORTEST_LIMIT: Duration = Duration::from_secs(1);
/// Stands for the start-up time of a program that has never finished, where its tries are warm.
const WARM_START_UP: Duration = Duration::from_millis(20);
/// A run that takes less than one part in this many of the limit is no cause for a warning.
const NOTICEABLE: u32 = 16;

/// How a program was built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Build {
    /// As a judge would.
    Judge,
    /// With sanitizers and pattern-initialised locals.
    Sanitizer,
}

/// The failure of the interactor that a program has been run against.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct NotItsFault(pub String);

/// A built program with its limits.
pub struct ProgramExecutor {
    /// What runs it.
    pub runner: Runner,
    /// The name by which the user knows it.
    pub name: String,
    /// The limits, with any extra for its language.
    pub limits: Limits,
    pub(crate) build: Build,
    is_known_fault: bool,
    /// The CPU time of its quickest cold run: what starting it costs.
    pub(crate) start_up: Mutex<Option<Duration>>,
    /// Its slowest cold run that has ended normally, with the input, if that took a noticeable time.
    pub(crate) slowest: Mutex<(Duration, String)>,
}

impl ProgramExecutor {
    /// The judge's build, under these limits.
    pub fn new(runner: Runner, limits: Limits) -> Self {
        let (name, (start_up, slowest)) = (runner.program().name.clone(), Default::default());
        Self { runner, name, limits, build: Build::Judge, is_known_fault: false, start_up, slowest }
    }

    /// The same, expected to fail.
    pub(crate) fn known_fault(self) -> Self {
        Self { is_known_fault: true, ..self }
    }

    /// The build with sanitizers of a program that has these limits.
    pub(crate) fn sanitized(runner: Runner, limits: Limits) -> Self {
        Self { build: Build::Sanitizer, ..Self::new(runner, sanitizer::limits(limits)) }
    }

    /// The time for shrinking and explaining a timeout. With the two runs that show it, that keeps
    /// the wait within three times the limit.
    pub(crate) fn spare_time(&self) -> Duration {
        self.limits.time.max(SHORTEST_LIMIT) * 7 / 10
    }

    /// An endless loop shows within a few start-up times, so a try need not wait for the full limit.
    pub(crate) fn hasty_limits(&self, kind: FailureKind, input: &str) -> Limits {
        let guess = self.runner.host().map_or(self.limits.time / 30, |_| WARM_START_UP);
        let start_up = self.start_up.lock().unwrap_or(guess);
        let floor = Duration::from_millis(if kind == FailureKind::Timeout { 20 } else { 500 });
        let time = 3 * start_up + floor + Duration::from_micros(10 * input.len() as u64);
        self.limits.with_time(time.min(self.limits.time))
    }

    /// See [`Runner::run_many`].
    pub(crate) fn answers(&self, inputs: &[&[u8]]) -> Vec<Option<Run<String>>> {
        let answer = |run: Execution| {
            Some(Run {
                result: Ok(String::from_utf8(run.stdout).ok()?),
                time: run.time,
                is_warm: true,
            })
        };
        self.runner.run_many(inputs, self.limits).into_iter().map(|run| answer(run?)).collect()
    }

    fn run_on(&self, input: &str, request: Request<'_>) -> Result<Run<String>, Skip> {
        let limits = request.looks_for.map_or(self.limits, |kind| self.hasty_limits(kind, input));
        let is_long_wait = self.build == Build::Sanitizer && input.len() > sanitizer::LARGE_BYTES;
        let limits = if is_long_wait { sanitizer::for_large_inputs(limits) } else { limits };
        let mode = match request.looks_for {
            _ if request.is_fresh => Mode::Cold,
            Some(_) => Mode::Hasty,
            None => Mode::Audited,
        };
        let mut asked = banrye_runner::Request::new(input.as_bytes(), limits, mode);
        asked.cancelled = request.cancelled.unwrap_or(asked.cancelled);
        let (name, program) = (&self.name, self.runner.program());
        let cannot_run = |error: std::io::Error| match error.downcast() {
            Ok(NotItsFault(why)) => Skip::new(Severity::Fault, why),
            Err(error) => Skip::new(Severity::Missing, format!("cannot run {name}: {error}")),
        };
        let mut execution = self.runner.run(asked).map_err(cannot_run)?;
        let skip = |severity, how: &dyn Display| Skip::new(severity, format!("{name} {how}"));
        match execution.ending {
            Ending::Cancelled => return Err(SkipReason::Cancelled.into()),
            Ending::Starved => {
                return Err(skip(Severity::Routine, &Ending::Starved.describe(limits)));
            }
            _ => {}
        }
        let mut outcome = outcome_of(&mut execution, program, limits);
        let result = match &mut outcome.abnormal {
            None => Ok(outcome.output),
            Some(end) if self.build == Build::Sanitizer => {
                let complaint = sanitizer::complaint(&execution, program);
                *end = complaint.ok_or_else(|| skip(Severity::Routine, &"did not finish"))?;
                Err(Box::new(outcome))
            }
            Some(_) => match self.runner.missing(&execution, limits.memory) {
                Some(missing) => return Err(skip(Severity::Missing, &missing)),
                None => Err(Box::new(outcome)),
            },
        };
        if result.is_ok() && !execution.warm {
            let mut start_up = self.start_up.lock();
            *start_up = Some(start_up.map_or(execution.time, |it| it.min(execution.time)));
            let mut slowest = self.slowest.lock();
            if execution.time > slowest.0.max(self.limits.time / NOTICEABLE) {
                *slowest = (execution.time, input.into());
            }
        }
        Ok(Run { result, time: execution.time, is_warm: execution.warm })
    }
}

impl<I: Display> Executor<I, String> for ProgramExecutor {
    fn name(&self) -> &str {
        &self.name
    }

    fn run(&self, input: &I, request: Request<'_>) -> Result<Run<String>, Skip> {
        self.run_on(&input.to_string(), request)
    }

    fn run_many(&self, inputs: &[&I]) -> Vec<Option<Run<String>>> {
        let texts = inputs
            .iter()
            .filter(|_| self.runner.takes_batches())
            .map(ToString::to_string)
            .collect::<Vec<_>>();
        self.answers(&texts.iter().map(String::as_bytes).collect::<Vec<_>>())
    }

    fn is_known_fault(&self) -> bool {
        self.is_known_fault
    }

    fn is_process(&self) -> bool {
        true
    }

    /// The enumeration and the walk each take about a second, warm or cold.
    fn effort(&self, kind: FailureKind) -> Effort {
        let is_warm = kind != FailureKind::Unstable && self.runner.host().is_some();
        let (enumeration, patience) = if is_warm { (6_000, 8_000) } else { (250, 0) };
        let time =
            if kind == FailureKind::Timeout { self.spare_time() * 2 / 3 } else { SHRINK_TIME };
        Effort { work: 60_000_000, enumeration, patience, time: Some(time) }
    }

    /// A full stack ends a run anywhere in the recursion.
    fn fails_alike(&self, one: &Outcome, other: &Outcome) -> bool {
        let lines = [one, other].map(|it| {
            let end = it.abnormal.as_ref().filter(|it| !it.stderr.contains("RecursionError"))?;
            crash_line(self.runner.program(), &end.stderr).filter(|_| !has_full_stack(&end.stderr))
        });
        lines[0].zip(lines[1]).is_none_or(|(one, other)| one == other)
    }

    fn distrust_warm_runs(&self) {
        self.runner.distrust("a failure did not show in a fresh process");
    }
}
