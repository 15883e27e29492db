//! One correct solution, and what has been learned of the inputs that it can take.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use banrye_runner::{Ending, Limits, Mode, Request, Runner};

use super::helper::HELPER_LIMITS;
use super::text::excerpt;
use crate::check::{Doubt, Weight};
use crate::external::outcome_of;
use crate::files::name_of;

/// A brute force is not worth waiting for: a smaller input will show the same bug.
const BRUTE_FORCE_TIME: Duration = Duration::from_secs(1);

pub(super) struct Reference {
    pub runner: Runner,
    /// Its file's name.
    pub name: String,
    /// The problem's limits for its language.
    allowed: Limits,
    is_brute_force: bool,
    /// Longer inputs, in bytes, are taken to be too slow for it. Length stands in for both the
    /// number of values and their magnitude.
    reach: AtomicUsize,
    shortest_solved: AtomicUsize,
    is_left_out: AtomicBool,
}

/// Why a reference has given no answer.
pub(super) struct Silence {
    pub doubt: Doubt,
    pub is_hang: bool,
}

impl Reference {
    pub fn new(runner: Runner, limits: Limits, is_brute_force: bool) -> Self {
        Self {
            name: name_of(runner.program().name.as_ref()),
            allowed: runner.program().allowance(limits),
            runner,
            is_brute_force,
            reach: AtomicUsize::new(usize::MAX),
            shortest_solved: AtomicUsize::new(usize::MAX),
            is_left_out: AtomicBool::new(false),
        }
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
            (false, true) => 2 * self.allowed.time,
            (false, false) => self.allowed.time.max(BRUTE_FORCE_TIME),
        };
        let memory = self.allowed.memory.max(HELPER_LIMITS.memory);
        let limits = Limits { time, sleep: time, memory, ..self.allowed };
        let silence = |weight, how: String, evidence: &str| Silence {
            doubt: Doubt::new(weight, format!("{} {how}", self.name)).showing(evidence),
            is_hang: false,
        };
        let run = self.runner.run(Request::new(input.as_bytes(), limits, mode));
        let mut run =
            run.map_err(|it| silence(Weight::Fault, format!("cannot be run: {it}"), input))?;
        if let Some(missing) = self.runner.missing(&run, 0) {
            return Err(silence(Weight::Missing, missing.to_string(), ""));
        }
        let outcome = outcome_of(&mut run, self.runner.program(), limits);
        let Some(mishap) = outcome.mishap else {
            self.shortest_solved.fetch_min(input.len(), Relaxed);
            return Ok(outcome.output);
        };
        Err(match run.ending {
            Ending::Exited(_) | Ending::Signalled(_) => {
                let evidence =
                    format!("{}\nIt {}.\n{}", excerpt(input), mishap.detail, mishap.stderr);
                silence(Weight::Fault, "crashes".into(), &evidence)
            }
            Ending::Cancelled | Ending::Starved => silence(Weight::Routine, mishap.detail, input),
            ending => {
                let floor =
                    if self.has_ever_answered() { self.shortest_solved.load(Relaxed) } else { 0 };
                self.reach.fetch_min((input.len() / 2).max(floor), Relaxed);
                let how = match ending.is_timeout() {
                    true => format!("hangs or is too slow: no answer within {time:?}"),
                    false => mishap.detail,
                };
                let is_hang = ending.is_timeout() && !self.is_brute_force;
                Silence { is_hang, ..silence(Weight::Routine, how, input) }
            }
        })
    }

    /// A limit that the correct solution itself barely keeps on this machine accuses nobody.
    pub fn keeps_the_limits(&self, input: &str) -> Result<(), Doubt> {
        let allowed = self.allowed;
        let tight = Limits { time: allowed.time / 2, memory: allowed.memory / 10 * 9, ..allowed };
        let run = || self.runner.run(Request::new(input.as_bytes(), tight, Mode::Cold));
        if self.is_brute_force || run().is_ok_and(|run| run.succeeded()) {
            return Ok(());
        }
        let reason = format!("{} is near the limits too, on this machine", self.name);
        Err(Doubt::new(Weight::Routine, reason).showing(input))
    }
}
