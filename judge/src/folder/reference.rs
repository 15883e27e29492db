//! One correct solution, and what has been learned of the inputs that it can take.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use banrye_runner::{Ending, Limits, Mode, Request};

use super::helper::HELPER_LIMITS;
use super::interactor;
use super::text::{LARGE_BYTES, excerpt};
use crate::program::{NotItsFault, ProgramExecutor, outcome_of};
use banrye_core::engine::skip::{Severity, Skip};

/// A brute force is not worth waiting for: a smaller input will show the same bug.
const BRUTE_FORCE_TIME: Duration = Duration::from_secs(1);
/// Nor is a slow solution on a large input, beyond this or half its limit. It would take the whole budget.
const LARGE_TIME: Duration = Duration::from_millis(2_500);

pub(super) struct Reference {
    pub program: ProgramExecutor,
    is_brute_force: bool,
    /// Whether inputs may be invalid, so that a hang says nothing of their size.
    pub gets_guesses: bool,
    /// Whether its output is a dialogue, to which the interactor may have objected.
    pub is_interactive: bool,
    /// The most that a search waits for it, however long the problem's limit is.
    patience: Duration,
    /// Longer inputs, in bytes, are taken to be too slow for it. Length stands in for both the
    /// number of values and their magnitude.
    reach: AtomicUsize,
    shortest_solved: AtomicUsize,
    is_left_out: AtomicBool,
}

/// Why a reference has given no answer.
pub(super) struct Silence {
    pub skip: Skip,
    pub is_hang: bool,
}

impl Reference {
    pub fn new(program: ProgramExecutor, is_brute_force: bool, patience: Duration) -> Self {
        Self {
            program,
            is_brute_force,
            gets_guesses: false,
            is_interactive: false,
            patience,
            reach: AtomicUsize::new(usize::MAX),
            shortest_solved: AtomicUsize::new(usize::MAX),
            is_left_out: AtomicBool::new(false),
        }
    }

    pub fn name(&self) -> &str {
        &self.program.name
    }

    pub fn reaches(&self, input: &str) -> bool {
        input.len() <= self.reach.load(Relaxed)
    }

    pub fn has_ever_answered(&self) -> bool {
        self.shortest_solved.load(Relaxed) != usize::MAX
    }

    pub fn is_trusted(&self) -> bool {
        !self.is_left_out.load(Relaxed)
    }

    pub fn leave_out(&self) {
        self.is_left_out.store(true, Relaxed);
    }

    pub fn solve(&self, input: &str, mode: Mode) -> Result<String, Silence> {
        let time = match (self.is_brute_force, self.has_ever_answered()) {
            (true, _) => BRUTE_FORCE_TIME,
            (false, true) => 2 * self.program.limits.time,
            (false, false) => self.program.limits.time.max(BRUTE_FORCE_TIME),
        };
        let time = match mode {
            Mode::Cold => time,
            _ if input.len() > LARGE_BYTES => time.min(LARGE_TIME.max(time / 4)),
            _ => time.min(self.patience),
        };
        let memory = self.program.limits.memory.max(HELPER_LIMITS.memory);
        let limits = Limits { time, sleep: time, memory, ..self.program.limits };
        let silence = |severity, how: String, evidence: &str| Silence {
            skip: Skip::new(severity, format!("{} {how}", self.name())).showing(evidence),
            is_hang: false,
        };
        let run = self.program.runner.run(Request::new(input.as_bytes(), limits, mode));
        let mut run = run.map_err(|error| match error.downcast() {
            Ok(NotItsFault(why)) => Silence {
                skip: Skip::new(Severity::Fault, why).showing(&excerpt(input)),
                is_hang: false,
            },
            Err(error) => silence(Severity::Fault, format!("cannot be run: {error}"), input),
        })?;
        if let Some(missing) = self.program.runner.missing(&run, 0) {
            return Err(silence(Severity::Missing, missing.to_string(), ""));
        }
        let outcome = outcome_of(&mut run, self.program.runner.program(), limits);
        if self.is_interactive && interactor::objection(&outcome.output).is_some() {
            let evidence = format!("{}\n{}", excerpt(input), outcome.output);
            return Err(silence(
                Severity::Fault,
                "is rejected by the interactor".into(),
                &evidence,
            ));
        }
        let Some(abnormal) = outcome.abnormal else {
            self.shortest_solved.fetch_min(input.len(), Relaxed);
            return Ok(outcome.output);
        };
        Err(match run.ending {
            Ending::Exited(_) | Ending::Signalled(_) => {
                let evidence =
                    format!("{}\nIt {}.\n{}", excerpt(input), abnormal.detail, abnormal.stderr);
                silence(Severity::Fault, "crashes".into(), &evidence)
            }
            Ending::Cancelled | Ending::Starved => {
                silence(Severity::Routine, abnormal.detail, input)
            }
            ending => {
                let floor =
                    if self.has_ever_answered() { self.shortest_solved.load(Relaxed) } else { 0 };
                if !self.gets_guesses {
                    self.reach.fetch_min((input.len() / 2).max(floor), Relaxed);
                }
                let how = match ending.is_timeout() {
                    true => format!("hangs or is too slow: no answer within {time:?}"),
                    false => abnormal.detail,
                };
                let is_hang =
                    ending.is_timeout() && !self.is_brute_force && time >= self.program.limits.time;
                Silence { is_hang, ..silence(Severity::Routine, how, input) }
            }
        })
    }

    /// The answers that come cheaply together.
    pub fn solve_many(&self, inputs: &[&[u8]]) -> Vec<Option<String>> {
        self.program.answers(inputs).into_iter().map(|run| run?.result.ok()).collect()
    }

    /// Its CPU time on an input, if that is within `most`.
    pub fn time_on(&self, input: &str, most: Duration) -> Option<Duration> {
        let request =
            Request::new(input.as_bytes(), self.program.limits.with_time(most), Mode::Cold);
        self.program.runner.run(request).ok().filter(|it| it.succeeded()).map(|it| it.time)
    }

    /// A limit that the correct solution itself barely keeps on this machine accuses nobody.
    pub fn keeps_the_limits(&self, input: &str, margin: f64) -> Result<(), Skip> {
        let allowed = self.program.limits;
        let tight = Limits {
            time: allowed.time.div_f64(margin),
            memory: allowed.memory / 10 * 9,
            ..allowed
        };
        let run = || self.program.runner.run(Request::new(input.as_bytes(), tight, Mode::Cold));
        if self.is_brute_force || run().is_ok_and(|run| run.succeeded()) {
            return Ok(());
        }
        let reason = format!("{} is near the limits too, on this machine", self.name());
        Err(Skip::new(Severity::Routine, reason).showing(input))
    }
}
