//! Shrinks a failure of an external program, and confirms the result.

use std::io;
use std::rc::Rc;
use std::time::Duration;

use banrye_runner::Mode;

use super::confirm::Confirmed;
use super::examine::Examination;
use super::{Exam, InputOf};
use crate::outcome::FailureKind;
use crate::problem::{Coverage, Problem};
use crate::shrink::{Effort, Shrunk, is_simpler, shrink};
use crate::stop::Stop;

const SHRINK_BUDGET: Duration = Duration::from_secs(10);
/// How many inputs are looked through for a smaller failure when there is no shrinking.
const UNSHRUNK_INPUTS: usize = 100;

/// A failure, and how much below it is known not to fail.
type Smallest<Input> = (Rc<Confirmed<Input>>, Coverage);

impl<E: Exam> Examination<'_, E> {
    /// The smallest input that can be confirmed. A timeout has been seen only once so far, so there
    /// may be none.
    pub fn minimize(
        &self,
        first: &Rc<Confirmed<InputOf<E>>>,
    ) -> io::Result<Option<Smallest<InputOf<E>>>> {
        let (trial, kind) = (self.trial, first.kind);
        let budget =
            if kind == FailureKind::Timeout { self.spare_time() * 2 / 3 } else { SHRINK_BUDGET };
        let mut probe = Probe::new(self, first);
        let Shrunk { input, earlier, mut below } = match trial.exam.cannot_shrink() {
            Some(_) => {
                probe.smallest_seen(first.input.clone(), &trial.plan.stop.after(Some(budget / 2)))
            }
            None => probe.shrink(first.input.clone(), trial.plan.stop.after(Some(budget))),
        }?;
        // One run of an unstable program proves nothing about an input.
        if kind == FailureKind::Unstable {
            below = Coverage::Partial;
        }
        let is_final = |it: &Confirmed<_>| {
            it.input == input || kind == FailureKind::Unstable || trial.plan.stop.interrupted()
        };
        if let Some(seen) = probe.confirmed.filter(is_final) {
            return Ok(Some((Rc::new(seen), below)));
        }

        (self.progress)("confirming the shrunk input", 0);
        let smaller = std::iter::once(input).chain(earlier.into_iter().rev());
        for input in smaller.take_while(|it| *it != first.input) {
            if let Ok(expected) = trial.exam.expected(&input)
                && let Some(confirmed) = trial.confirm_as(kind, input, expected)?
            {
                return Ok(Some((Rc::new(confirmed), below)));
            }
            below = Coverage::Partial;
        }
        let stands = kind != FailureKind::Timeout
            || trial.confirm_as(kind, first.input.clone(), first.expected.clone())?.is_some();
        Ok(stands.then(|| (Rc::clone(first), below)))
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

    /// With no way to tell a valid input, the only smaller ones are those that the sources make.
    fn smallest_seen(&mut self, input: InputOf<E>, stop: &Stop) -> io::Result<Shrunk<InputOf<E>>> {
        let exam = self.examination.trial.exam;
        let mut best = Shrunk { input, earlier: Vec::new(), below: Coverage::Partial };
        let tickets = exam.tickets().take(UNSHRUNK_INPUTS).take_while(|_| !stop.reached());
        for input in tickets.filter_map(|ticket| (ticket.make)()) {
            if is_simpler(exam.problem(), &input, &best.input) && self.fails(&input)? == Some(true)
            {
                best.earlier.push(std::mem::replace(&mut best.input, input));
            }
        }
        Ok(best)
    }

    fn shrink(&mut self, input: InputOf<E>, stop: Stop) -> io::Result<Shrunk<InputOf<E>>> {
        let trial = self.examination.trial;
        let is_quick = self.mode != Mode::Cold && trial.runner.host().is_some();
        let effort = Effort {
            work: 60_000_000,
            enumeration: if is_quick { 6_000 } else { 250 },
            patience: if is_quick { trial.exam.patience() } else { 0 },
            stop,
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
        // A validator that has broken down refuses inputs that may be valid.
        if had_doubt || trial.exam.breakdown(false).is_some() {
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
        if trial.corroborate(input, &expected, &seen).is_err() {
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
