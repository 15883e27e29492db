//! Shrinks a subject's failure, and confirms the result.

use super::confirm::Confirmed;
use super::executor::Request;
use super::oracle::Rigour;
use super::outcome::{FailureKind, Outcome};
use super::plan::{Plan, Stage};
use super::shrink::{Effort, Shrunk, shrink};
use super::suite::Answer;
use super::trial::Trial;
use crate::space::{Coverage, Input, Space};

/// A run on a larger input is too slow to repeat at each step.
const MAX_QUICK_SIZE: usize = 5_000;

/// A smaller failure than `first` if one can be confirmed, and how much below the result is known
/// not to fail. A timeout has been seen only once so far, so even `first` may not stand.
#[tracing::instrument(level = "debug", skip_all)]
pub(super) fn minimize<I: Input, A: Answer>(
    space: &dyn Space<Input = I>,
    trial: &Trial<'_, I, A>,
    first: &Confirmed<I, A>,
    plan: &Plan<'_>,
) -> Option<(Option<Confirmed<I, A>>, Coverage)> {
    let (kind, smallest) = (first.kind, space.size(&first.input));
    let effort = trial.subject.effort(kind);
    let effort = Effort { patience: effort.patience.min(plan.patience), ..effort };
    let mut probe = Probe {
        space,
        trial,
        plan,
        kind,
        first: &first.actual,
        tries: 0,
        smallest,
        confirmed: None,
    };
    let mut has_gap = false;
    let Shrunk { input, earlier, mut below } =
        shrink(space, first.input.clone(), effort, &plan.stop, &mut |input| {
            let fails = probe.fails(input);
            has_gap |= fails.is_none();
            fails == Some(true)
        });
    tracing::debug!(probe.tries);
    // One run of an unstable program proves nothing about an input, and a validator that has broken
    // down refuses inputs that may be valid.
    if has_gap || kind == FailureKind::Unstable || trial.oracle.breakdown(false).is_some() {
        below = Coverage::Partial;
    }
    let is_final = |it: &Confirmed<I, A>| {
        it.input == input || kind == FailureKind::Unstable || plan.stop.interrupted()
    };
    if let Some(seen) = probe.confirmed.take_if(|it| is_final(it)) {
        return Some((Some(seen), below));
    }

    (plan.progress)(Stage::Confirming, 0);
    let smaller = std::iter::once(input).chain(earlier.into_iter().rev());
    for input in smaller.take_while(|it| *it != first.input) {
        if let Ok(expected) = trial.oracle.expected(&input, Rigour::Glance)
            && let Some(confirmed) = trial.confirm_as(kind, input, expected)
        {
            return Some((Some(confirmed), below));
        }
        below = Coverage::Partial;
        // The last steps may have failed only when warm.
        if probe.confirmed.is_some() {
            return Some((probe.confirmed, below));
        }
    }
    let stands = kind != FailureKind::Timeout
        || trial.confirm_as(kind, first.input.clone(), first.expected.clone()).is_some();
    stands.then_some((None, below))
}

/// The shrinker's test: does the subject fail on an input as it did on the first?
struct Probe<'a, I, A> {
    space: &'a dyn Space<Input = I>,
    trial: &'a Trial<'a, I, A>,
    plan: &'a Plan<'a>,
    kind: FailureKind,
    first: &'a Outcome,
    tries: u64,
    smallest: usize,
    /// The smallest input confirmed on the way, for when there is no time to confirm the last one.
    confirmed: Option<Confirmed<I, A>>,
}

impl<I: Input, A: Answer> Probe<'_, I, A> {
    /// `None` if that cannot be told.
    fn fails(&mut self, input: &I) -> Option<bool> {
        let Self { space, trial, kind, .. } = *self;
        let (is_process, is_unstable) = (trial.subject.is_process(), kind == FailureKind::Unstable);
        if is_process || self.tries.is_multiple_of(4096) {
            (self.plan.progress)(Stage::Shrinking(self.smallest), self.tries);
        }
        self.tries += 1;
        let answer = || trial.oracle.expected(input, Rigour::Glance);
        // A run that ends normally is no crash, whatever the answer is.
        let early = (kind != FailureKind::Crash).then(answer).transpose().ok()?;
        let how = Request { is_fresh: is_unstable, looks_for: Some(kind), cancelled: None };
        let run = trial.subject.run(input, how).ok()?;
        if kind == FailureKind::Crash && run.result.is_ok() {
            return Some(false);
        }
        let expected = early.map_or_else(answer, Ok).ok()?;
        let seen = trial.judge(input, &expected, run).ok()?;
        if seen.failure() != Some(kind) && !is_unstable {
            // Stopped early, it might have gone on to fail in the way that we look for.
            return (seen.failure() != Some(FailureKind::Timeout)).then_some(false);
        }
        if let Err(actual) = &seen.result {
            // Following another fault would lose the one that was found.
            (is_unstable || trial.subject.fails_alike(self.first, actual)).then_some(())?;
            trial.oracle.corroborate(input, &expected, actual).ok()?;
        }
        let size = space.size(input);
        // Quick failures are confirmed each time that the size drops, which costs little.
        let is_quick = kind != FailureKind::Timeout && size <= MAX_QUICK_SIZE;
        if is_process && (is_unstable || (size < self.smallest && is_quick)) {
            let confirmed = trial.confirm(input.clone(), expected, Some(seen));
            let confirmed = confirmed.filter(|it| it.kind == kind)?;
            let smaller = self.confirmed.take().filter(|it| space.size(&it.input) < size);
            self.confirmed = smaller.or(Some(confirmed));
        }
        self.smallest = self.smallest.min(size);
        Some(true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::executor::{Executor, Run};
    use crate::engine::skip::Skip;
    use crate::engine::testing::{Digits, sum, sums};

    /// It crashes on three digits or more: warm always, and else unless they are all 0.
    struct FrailWhenWarm;

    impl Executor<Vec<u8>, u32> for FrailWhenWarm {
        fn name(&self) -> &str {
            "frail"
        }

        fn is_process(&self) -> bool {
            true
        }

        fn run(&self, input: &Vec<u8>, how: Request<'_>) -> Result<Run<u32>, Skip> {
            let crashes = input.len() >= 3 && (!how.is_fresh || sum(input) > 0);
            let crash = || Box::new(Outcome::aborted(FailureKind::Crash, String::new()));
            let result = if crashes { Err(crash()) } else { Ok(sum(input)) };
            Ok(Run { result, time: Default::default(), is_warm: !how.is_fresh })
        }
    }

    #[test]
    fn a_last_step_that_fails_only_when_warm_loses_none_of_those_before() {
        let problem = sums();
        let trial = Trial { subject: &FrailWhenWarm, oracle: problem.suite().oracle };
        let first = trial.confirm(vec![9; 5], 45, None).unwrap();
        let (smaller, _) =
            minimize(&Digits, &trial, &first, &Plan::quiet(Rigour::Quick, 0)).unwrap();
        assert_eq!(smaller.unwrap().input.len(), 3);
    }
}
