//! From a suspect to a counterexample: confirm it, shrink it, and have the witnesses vouch for the
//! result. Nothing else runs meanwhile.

use std::io;
use std::time::Duration;

use banrye_runner::Limits;

use super::confirm::Confirmed;
use super::search::Suspect;
use super::trial::Trial;
use super::{Counterexample, Doubt, Exam, InputOf, Progress, Weight};
use crate::outcome::FailureKind;
use crate::problem::{Coverage, Problem};

pub(super) struct Examination<'a, E> {
    pub trial: &'a Trial<'a, E>,
    /// The judge's build, when `trial` is the sanitizer's.
    pub judge: Option<&'a Trial<'a, E>>,
    pub typical_time: Option<Duration>,
    pub progress: Progress<'a>,
}

impl<E: Exam> Examination<'_, E> {
    /// The counterexample, or why the suspect is dismissed.
    pub fn run(&self, suspect: Suspect<InputOf<E>>) -> io::Result<Result<Counterexample, Doubt>> {
        (self.progress)("confirming a failure", 0);
        let Suspect { input, expected, attempt } = suspect;
        let was_warm = attempt.execution.warm;
        let Some(first) = self.trial.confirm(input, expected, Some(attempt))? else {
            if self.trial.plan.stop.interrupted() {
                return Ok(Err(Doubt::new(Weight::Routine, "a failure was still being confirmed")));
            }
            if was_warm {
                self.trial.runner.distrust("a failure did not show in a fresh process");
            }
            return Ok(Err(Doubt::new(Weight::Routine, "a failure did not show again")));
        };
        let found_size = self.trial.exam.problem().size(&first.input);
        let vouch = |it: &Confirmed<_>| self.trial.exam.vouch(&it.input, &it.expected, it.kind);
        let first_vouched_by = match vouch(&first) {
            Ok(vouched_by) => vouched_by,
            Err(doubt) => return Ok(Err(doubt)),
        };
        let (best, below) = self.minimize(first.clone())?;
        let (best, below, vouched_by) = match (best.input != first.input).then(|| vouch(&best)) {
            None => (best, below, first_vouched_by),
            Some(Ok(vouched_by)) if !self.trial.plan.stop.interrupted() => {
                (best, below, vouched_by)
            }
            // Nothing can run after an interrupt, but the witnesses saw it while it was shrunk.
            Some(_) if self.trial.plan.stop.interrupted() => (best, below, first_vouched_by),
            Some(_) => (first, Coverage::Partial, first_vouched_by),
        };
        self.explain(best, below, found_size, vouched_by).map(Ok)
    }

    /// An endless loop shows within a few start-up times, so a try need not wait for the full
    /// limit.
    pub fn hasty_limits(&self, kind: FailureKind, size: usize) -> Limits {
        let full = self.trial.limits();
        let start_up = self.typical_time.unwrap_or(full.time / 30);
        let floor = if kind == FailureKind::Timeout { 40 } else { 500 };
        let time =
            3 * start_up + Duration::from_millis(floor) + Duration::from_micros(20 * size as u64);
        Limits { time: time.min(full.time), ..full }
    }
}
