//! From a suspect to a counterexample: confirm it, shrink it, and have the witnesses vouch for the
//! result. Nothing else runs meanwhile.

use std::io;
use std::rc::Rc;
use std::time::{Duration, Instant};

use banrye_runner::Limits;

use super::confirm::Confirmed;
use super::search::Suspect;
use super::trial::Trial;
use super::{Counterexample, Doubt, Exam, InputOf, Progress, Weight};
use crate::outcome::FailureKind;
use crate::problem::{Coverage, Problem};

/// Below this limit, a timeout is reported later than three times it: shrinking needs some time.
const SHORTEST_LIMIT: Duration = Duration::from_secs(1);

pub(super) struct Examination<'a, E> {
    pub trial: &'a Trial<'a, E>,
    /// The judge's build, when `trial` is the sanitizer's.
    pub judge: Option<&'a Trial<'a, E>>,
    pub typical_time: Option<Duration>,
    pub began: Instant,
    pub progress: Progress<'a>,
}

impl<E: Exam> Examination<'_, E> {
    /// The counterexample, or why the suspect is dismissed.
    pub fn run(&self, suspect: Suspect<InputOf<E>>) -> io::Result<Result<Counterexample, Doubt>> {
        (self.progress)("confirming a failure", 0);
        let Suspect { input, expected, attempt } = suspect;
        let was_warm = attempt.execution.warm;
        let first = match attempt.failure {
            // Its second run waits until it has been shrunk, so that the limit is sat out only twice.
            Some(kind @ FailureKind::Timeout) if !was_warm => {
                Some(Confirmed { kind, input, expected, attempt, other_run: None })
            }
            _ => self.trial.confirm(input, expected, Some(attempt))?,
        };
        let Some(first) = first.map(Rc::new) else { return Ok(Err(self.dismissal(was_warm))) };
        let found_size = self.trial.exam.problem().size(&first.input);
        let vouch = |it: &Confirmed<_>| {
            self.trial.exam.vouch(&it.input, &it.expected, (it.kind, &it.attempt.outcome))
        };
        let first_vouched_by = match vouch(&first) {
            Ok(vouched_by) => vouched_by,
            Err(doubt) => return Ok(Err(doubt)),
        };
        let Some((best, below)) = self.minimize(&first)? else {
            return Ok(Err(self.dismissal(false)));
        };
        let (best, below, vouched_by) = match (best.input != first.input).then(|| vouch(&best)) {
            None => (best, below, first_vouched_by),
            // Nothing can run after an interrupt, but the witnesses saw it while it was shrunk.
            Some(_) if self.trial.plan.stop.interrupted() => (best, below, first_vouched_by),
            Some(Ok(vouched_by)) => (best, below, vouched_by),
            Some(Err(_)) => (Rc::clone(&first), Coverage::Partial, first_vouched_by),
        };
        drop(first);
        let best = Rc::into_inner(best).expect("its other holder has just been dropped");
        self.explain(best, below, found_size, vouched_by).map(Ok)
    }

    fn dismissal(&self, was_warm: bool) -> Doubt {
        if self.trial.plan.stop.interrupted() {
            return Doubt::new(Weight::Routine, "a failure was still being confirmed");
        }
        if was_warm {
            self.trial.runner.distrust("a failure did not show in a fresh process");
        }
        Doubt::new(Weight::Routine, "a failure did not show again")
    }

    /// The time for shrinking and explaining a timeout. With the two runs that show it, that keeps
    /// the wait within three times the limit.
    pub fn spare_time(&self) -> Duration {
        self.trial.limits().time.max(SHORTEST_LIMIT) * 7 / 10
    }

    /// An endless loop shows within a few start-up times, so a try need not wait for the full
    /// limit.
    pub fn hasty_limits(&self, kind: FailureKind, size: usize) -> Limits {
        let full = self.trial.limits();
        let start_up = self.typical_time.unwrap_or(full.time / 30);
        let floor = if kind == FailureKind::Timeout { 20 } else { 500 };
        let time =
            3 * start_up + Duration::from_millis(floor) + Duration::from_micros(20 * size as u64);
        full.with_time(time.min(full.time))
    }
}
