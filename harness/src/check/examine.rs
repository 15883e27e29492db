//! From a suspect to a counterexample: reproduce it, shrink it, and confirm the result.
//!
//! Nothing else runs meanwhile. Whatever is reported has been seen in fresh processes under the full
//! limits: a wrong output at least once, and a crash or a limit at least twice.

use std::io;
use std::time::Duration;

use banrye_runner::{Limits, Mode};

use super::search::Suspect;
use super::trial::{Attempt, Trial, Tried};
use super::{Counterexample, Doubt, Exam, InputOf, Progress, Weight};
use crate::outcome::{FailureKind, Outcome, same_tokens};
use crate::problem::{Coverage, Problem};
use crate::shrink::{Effort, Shrunk, is_simpler, shrink};

const SHRINK_BUDGET: Duration = Duration::from_secs(10);
/// How many cold runs it takes to call a result stable, or an unstable program's input harmless.
const RERUNS: usize = 3;
const MAX_RERUNS: usize = 12;
/// How many inputs are looked through for a smaller failure when there is no shrinking.
const UNSHRUNK_INPUTS: usize = 100;

pub(super) struct Examination<'a, E> {
    pub trial: &'a Trial<'a, E>,
    /// The judge's build, when `trial` is the sanitizer's.
    pub judge: Option<&'a Trial<'a, E>>,
    pub typical_time: Option<Duration>,
    pub progress: Progress<'a>,
}

/// A failure that fresh processes have shown.
#[derive(Clone)]
pub(super) struct Confirmed<Input> {
    pub kind: FailureKind,
    pub input: Input,
    pub expected: String,
    pub attempt: Attempt,
    pub other_run: Option<Outcome>,
}

impl<E: Exam> Examination<'_, E> {
    /// The counterexample, or why the suspect is dismissed.
    pub fn run(&self, suspect: Suspect<InputOf<E>>) -> io::Result<Result<Counterexample, Doubt>> {
        (self.progress)("confirming a failure", 0);
        let Suspect { input, expected, attempt } = suspect;
        let was_warm = attempt.execution.warm;
        let Some(first) = self.confirm(input, expected, Some(attempt).filter(|_| !was_warm))?
        else {
            if was_warm {
                self.trial.runner.distrust("a failure did not show in a fresh process");
            }
            let reason = "a failure did not show again".into();
            return Ok(Err(Doubt { weight: Weight::Routine, reason, evidence: String::new() }));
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

    fn cold(
        &self,
        trial: &Trial<'_, E>,
        input: &InputOf<E>,
        expected: &str,
    ) -> io::Result<Option<Attempt>> {
        Ok(match trial.attempt(input, expected, (Mode::Cold, trial.limits()), &|| false)? {
            Tried::Judged(attempt) => Some(attempt),
            Tried::Doubted(_) | Tried::Cancelled => None,
        })
    }

    /// Runs the input cold, on top of the cold run `seen`, and decides what kind of failure it is.
    pub fn confirm(
        &self,
        input: InputOf<E>,
        expected: String,
        seen: Option<Attempt>,
    ) -> io::Result<Option<Confirmed<InputOf<E>>>> {
        let mut runs = Vec::from_iter(seen);
        let is_limit = |run: &Attempt| {
            matches!(run.failure, Some(FailureKind::Timeout | FailureKind::MemoryLimit))
        };
        while runs.len() < if runs.iter().any(is_limit) { 2 } else { RERUNS } {
            let Some(run) = self.cold(self.trial, &input, &expected)? else { return Ok(None) };
            runs.push(run);
        }
        // One crash may be the machine's doing, such as a kill for want of memory.
        let crashes = |runs: &[Attempt]| {
            runs.iter().filter(|it| it.failure == Some(FailureKind::Crash)).count()
        };
        let is_lone_crash = |runs: &[Attempt]| {
            crashes(runs) == 1 && runs.iter().filter(|it| it.failure.is_some()).count() == 1
        };
        while is_lone_crash(&runs) {
            let again = if runs.len() < MAX_RERUNS {
                self.cold(self.trial, &input, &expected)?
            } else {
                None
            };
            let Some(run) = again else { return Ok(None) };
            runs.push(run);
        }
        let Some(failing) = runs.iter().position(|run| run.failure.is_some()) else {
            return Ok(None);
        };
        let attempt = runs.swap_remove(failing);
        let differs = |run: &Attempt| match attempt.failure {
            Some(FailureKind::WrongAnswer) if run.failure == attempt.failure => {
                !same_tokens(&run.outcome.output, &attempt.outcome.output)
            }
            _ => run.failure != attempt.failure,
        };
        // A limit that is passed only sometimes may be the machine's doing.
        let is_borderline = is_limit(&attempt) && !runs.iter().all(is_limit);
        let other_run =
            runs.into_iter().find(|run| differs(run) && !is_limit(&attempt)).map(|run| run.outcome);
        let kind = if other_run.is_some() { Some(FailureKind::Unstable) } else { attempt.failure };
        Ok(kind.filter(|_| !is_borderline).map(|kind| Confirmed {
            kind,
            input,
            expected,
            attempt,
            other_run,
        }))
    }

    /// The smallest input that can be confirmed, and how much below it is known not to fail.
    fn minimize(
        &self,
        first: Confirmed<InputOf<E>>,
    ) -> io::Result<(Confirmed<InputOf<E>>, Coverage)> {
        if self.trial.exam.cannot_shrink().is_some() {
            return Ok((self.smallest_seen(first)?, Coverage::Partial));
        }
        let is_unstable = first.kind == FailureKind::Unstable;
        let (Shrunk { input, earlier, below }, seen) =
            self.shrink(&first, if is_unstable { Mode::Cold } else { Mode::Hasty })?;
        // One run of an unstable program proves nothing about an input.
        let mut below = if is_unstable { Coverage::Partial } else { below };
        if let Some(seen) = seen.filter(|_| is_unstable || self.trial.plan.stop.interrupted()) {
            return Ok((seen, below));
        }
        (self.progress)("confirming the shrunk input", 0);
        for input in std::iter::once(input)
            .chain(earlier.into_iter().rev())
            .take_while(|it| *it != first.input)
        {
            if let Ok(expected) = self.trial.exam.expected(&input) {
                let confirmed = self.confirm(input, expected, None)?;
                if let Some(confirmed) = confirmed.filter(|it| it.kind == first.kind) {
                    return Ok((confirmed, below));
                }
            }
            below = Coverage::Partial;
        }
        Ok((first, below))
    }

    /// With no way to tell a valid input, the only smaller ones are those that the sources make.
    fn smallest_seen(&self, mut best: Confirmed<InputOf<E>>) -> io::Result<Confirmed<InputOf<E>>> {
        (self.progress)("looking for a smaller failure", 0);
        let (exam, stop) = (self.trial.exam, self.trial.plan.stop.after(Some(SHRINK_BUDGET / 2)));
        let tickets = exam.tickets().take(UNSHRUNK_INPUTS).take_while(|_| !stop.reached());
        for input in tickets.filter_map(|ticket| (ticket.make)()) {
            let expected =
                is_simpler(exam.problem(), &input, &best.input).then(|| exam.expected(&input));
            let Some(Ok(expected)) = expected else { continue };
            let seen = self
                .cold(self.trial, &input, &expected)?
                .filter(|it| it.failure == Some(best.kind));
            if seen.is_some() && exam.corroborate(&input, &expected).is_ok() {
                best = self
                    .confirm(input, expected, seen)?
                    .filter(|it| it.kind == best.kind)
                    .unwrap_or(best);
            }
        }
        Ok(best)
    }

    /// Also returns the smallest input that has been confirmed on the way, to fall back on when there
    /// is no time to confirm the last one.
    #[expect(clippy::type_complexity)]
    fn shrink(
        &self,
        first: &Confirmed<InputOf<E>>,
        mode: Mode,
    ) -> io::Result<(Shrunk<InputOf<E>>, Option<Confirmed<InputOf<E>>>)> {
        let (exam, problem) = (self.trial.exam, self.trial.exam.problem());
        let is_quick = mode != Mode::Cold && self.trial.runner.host().is_some();
        let effort = Effort {
            work: 60_000_000,
            enumeration: if is_quick { 6_000 } else { 250 },
            patience: if is_quick { exam.patience() } else { 0 },
            stop: self.trial.plan.stop.after(Some(SHRINK_BUDGET)),
        };
        let (mut best, mut error, mut tries, mut had_doubt) =
            (None::<Confirmed<_>>, None, 0, false);
        let mut smallest = problem.size(&first.input);
        let mut test = |input: &InputOf<E>| -> io::Result<bool> {
            tries += 1;
            (self.progress)(&format!("shrinking, now at size {smallest}"), tries);
            let Ok(expected) = exam.expected(input) else {
                had_doubt = true;
                return Ok(false);
            };
            let size = problem.size(input);
            let how = (mode, self.hasty_limits(first.kind, size));
            let seen = match self.trial.attempt(input, &expected, how, &|| false)? {
                Tried::Judged(attempt) => attempt,
                Tried::Doubted(_) | Tried::Cancelled => {
                    had_doubt = true;
                    return Ok(false);
                }
            };
            let is_alike = seen.failure == Some(first.kind) || first.kind == FailureKind::Unstable;
            // Stopped early, it might have gone on to fail in the way that we look for.
            had_doubt |= !is_alike && seen.failure == Some(FailureKind::Timeout);
            if !is_alike || exam.corroborate(input, &expected).is_err() {
                had_doubt |= is_alike;
                return Ok(false);
            }
            // Quick failures are confirmed each time that the size drops, which costs little.
            if first.kind == FailureKind::Unstable
                || (size < smallest && first.kind != FailureKind::Timeout)
            {
                let confirmed = self.confirm(
                    input.clone(),
                    expected,
                    Some(seen).filter(|it| !it.execution.warm),
                )?;
                let Some(confirmed) = confirmed.filter(|it| it.kind == first.kind) else {
                    had_doubt = true;
                    return Ok(false);
                };
                best = best.take().filter(|it| problem.size(&it.input) < size).or(Some(confirmed));
            }
            smallest = smallest.min(size);
            Ok(true)
        };
        let fails = |input: &InputOf<E>| {
            error.is_none() && test(input).map_err(|it| error = Some(it)).unwrap_or(false)
        };
        let mut shrunk =
            shrink(problem, first.input.clone(), exam.domain(&first.input).0, effort, fails);
        if had_doubt {
            shrunk.below = Coverage::Partial;
        }
        error.map_or(Ok((shrunk, best)), Err)
    }

    /// Complete only if there is no smaller valid input at all.
    pub fn nothing_is_smaller(&self, input: &InputOf<E>) -> Coverage {
        let (problem, domain) = (self.trial.exam.problem(), self.trial.exam.domain(input).0);
        problem.enumerate_below(input, domain, 64, &mut |_| std::ops::ControlFlow::Break(()))
    }

    /// An endless loop shows within a few start-up times, so a try need not wait for the full limit.
    pub fn hasty_limits(&self, kind: FailureKind, size: usize) -> Limits {
        let full = self.trial.limits();
        let start_up = self.typical_time.unwrap_or(full.time / 30);
        let floor = if kind == FailureKind::Timeout { 40 } else { 500 };
        let time =
            3 * start_up + Duration::from_millis(floor) + Duration::from_micros(20 * size as u64);
        Limits { time: time.min(full.time), ..full }
    }
}
