//! Shrinks a confirmed failure of an external program, and confirms the result.

use std::io;
use std::time::Duration;

use banrye_runner::Mode;

use super::confirm::Confirmed;
use super::examine::Examination;
use super::{Exam, InputOf};
use crate::outcome::FailureKind;
use crate::problem::{Coverage, Problem};
use crate::shrink::{Effort, Shrunk, is_simpler, shrink};

const SHRINK_BUDGET: Duration = Duration::from_secs(10);
/// How many inputs are looked through for a smaller failure when there is no shrinking.
const UNSHRUNK_INPUTS: usize = 100;

impl<E: Exam> Examination<'_, E> {
    /// The smallest input that can be confirmed, and how much below it is known not to fail.
    pub fn minimize(
        &self,
        first: Confirmed<InputOf<E>>,
    ) -> io::Result<(Confirmed<InputOf<E>>, Coverage)> {
        if self.trial.exam.cannot_shrink().is_some() {
            return Ok((self.smallest_seen(first)?, Coverage::Partial));
        }
        let is_unstable = first.kind == FailureKind::Unstable;
        let mut probe = Probe::new(self, &first);
        let Shrunk { input, earlier, below } = probe.shrink(first.input.clone())?;
        // One run of an unstable program proves nothing about an input.
        let mut below = if is_unstable { Coverage::Partial } else { below };
        if let Some(seen) =
            probe.confirmed.filter(|_| is_unstable || self.trial.plan.stop.interrupted())
        {
            return Ok((seen, below));
        }
        (self.progress)("confirming the shrunk input", 0);
        for input in std::iter::once(input)
            .chain(earlier.into_iter().rev())
            .take_while(|it| *it != first.input)
        {
            if let Ok(expected) = self.trial.exam.expected(&input) {
                let confirmed = self.trial.confirm(input, expected, None)?;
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
            let seen =
                self.trial.cold(&input, &expected)?.filter(|it| it.failure == Some(best.kind));
            if seen.is_some() && exam.corroborate(&input, &expected).is_ok() {
                best = self
                    .trial
                    .confirm(input, expected, seen)?
                    .filter(|it| it.kind == best.kind)
                    .unwrap_or(best);
            }
        }
        Ok(best)
    }
}

/// The shrinker's test: does the program fail on an input as it did on the first?
struct Probe<'a, E: Exam> {
    examination: &'a Examination<'a, E>,
    kind: FailureKind,
    mode: Mode,
    tries: u64,
    smallest: usize,
    /// The smallest input confirmed on the way, for when there is no time to confirm the last one.
    confirmed: Option<Confirmed<InputOf<E>>>,
}

impl<'a, E: Exam> Probe<'a, E> {
    fn new(examination: &'a Examination<'a, E>, first: &Confirmed<InputOf<E>>) -> Self {
        let mode = if first.kind == FailureKind::Unstable { Mode::Cold } else { Mode::Hasty };
        let smallest = examination.trial.exam.problem().size(&first.input);
        Self { examination, kind: first.kind, mode, tries: 0, smallest, confirmed: None }
    }

    fn shrink(&mut self, input: InputOf<E>) -> io::Result<Shrunk<InputOf<E>>> {
        let trial = self.examination.trial;
        let is_quick = self.mode != Mode::Cold && trial.runner.host().is_some();
        let effort = Effort {
            work: 60_000_000,
            enumeration: if is_quick { 6_000 } else { 250 },
            patience: if is_quick { trial.exam.patience() } else { 0 },
            stop: trial.plan.stop.after(Some(SHRINK_BUDGET)),
        };
        let (domain, mut error, mut had_doubt) = (trial.exam.domain(&input).0, None, false);
        let mut shrunk = shrink(trial.exam.problem(), input, domain, effort, |input| {
            if error.is_some() {
                return false;
            }
            let fails = self.fails(input).map_err(|it| error = Some(it)).ok().flatten();
            had_doubt |= fails.is_none();
            fails == Some(true)
        });
        if had_doubt {
            shrunk.below = Coverage::Partial;
        }
        error.map_or(Ok(shrunk), Err)
    }

    /// `None` if that cannot be told.
    fn fails(&mut self, input: &InputOf<E>) -> io::Result<Option<bool>> {
        let (Examination { trial, progress, .. }, kind) = (self.examination, self.kind);
        let (exam, problem) = (trial.exam, trial.exam.problem());
        self.tries += 1;
        progress(&format!("shrinking, now at size {}", self.smallest), self.tries);
        let Ok(expected) = exam.expected(input) else { return Ok(None) };
        let size = problem.size(input);
        let how = (self.mode, self.examination.hasty_limits(kind, size));
        let Some(seen) = trial.judged(input, &expected, how)? else { return Ok(None) };
        if seen.failure != Some(kind) && kind != FailureKind::Unstable {
            // Stopped early, it might have gone on to fail in the way that we look for.
            return Ok((seen.failure != Some(FailureKind::Timeout)).then_some(false));
        }
        if exam.corroborate(input, &expected).is_err() {
            return Ok(None);
        }
        // Quick failures are confirmed each time that the size drops, which costs little.
        if kind == FailureKind::Unstable || (size < self.smallest && kind != FailureKind::Timeout) {
            let confirmed = trial.confirm(input.clone(), expected, Some(seen))?;
            let Some(confirmed) = confirmed.filter(|it| it.kind == kind) else { return Ok(None) };
            let smaller = self.confirmed.take().filter(|it| problem.size(&it.input) < size);
            self.confirmed = smaller.or(Some(confirmed));
        }
        self.smallest = self.smallest.min(size);
        Ok(Some(true))
    }
}
