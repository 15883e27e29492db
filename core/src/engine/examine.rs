//! From a suspect to a finding: confirm it, shrink it, and have the witnesses vouch for the result.

use std::ops::ControlFlow;

use super::confirm::Confirmed;
use super::finding::{Finding, Smallness};
use super::minimize::minimize;
use super::oracle::Witnesses;
use super::outcome::FailureKind;
use super::plan::{Plan, Stage};
use super::shrink::{Effort, shrink};
use super::skip::{Severity, Skip, SkipReason};
use super::suite::{Answer, Suite};
use super::trial::{Suspect, Trial};
use crate::space::{Coverage, Domain, Input, Space};

/// Each try of a conflict runs every reference, so its walk is a short one.
const CONFLICT_PATIENCE: u64 = 5_000;

/// The finding with its input, or why the suspect is dismissed.
#[tracing::instrument(level = "debug", skip_all, fields(subject = trial.subject.name()))]
pub fn examine<I: Input, A: Answer>(
    space: &dyn Space<Input = I>,
    trial: &Trial<'_, I, A>,
    suspect: Suspect<I, A>,
    plan: &Plan<'_>,
) -> Result<(I, Finding), Skip> {
    (plan.progress)(Stage::Confirming, 0);
    let (is_process, was_warm) = (trial.subject.is_process(), suspect.attempt.is_warm);
    // A timeout's second run waits until it is shrunk, so that the limit is sat out only twice.
    let can_wait = !was_warm && suspect.attempt.failure() == Some(FailureKind::Timeout);
    let first = match is_process && !can_wait {
        true => trial.confirm(suspect.input, suspect.expected, Some(suspect.attempt)),
        false => Confirmed::as_seen(suspect),
    };
    let dismissal = |was_warm: bool| {
        if plan.stop.interrupted() {
            return SkipReason::Cancelled;
        }
        if was_warm {
            trial.subject.distrust_warm_runs();
        }
        SkipReason::NotReproduced
    };
    let first = first.ok_or_else(|| dismissal(was_warm))?;
    let vouch = |it: &Confirmed<I, A>| trial.oracle.vouch(&it.input, &it.expected, &it.actual);
    // Shrinking a process is slow, so it is not begun on an input that proves nothing.
    let first_witnesses = is_process.then(|| vouch(&first)).transpose()?;
    let (domain, found_size) = (Domain::of(space, &first.input), space.size(&first.input));
    let (smaller, below) =
        minimize(domain.within(space), trial, &first, plan).ok_or_else(|| dismissal(false))?;

    let (best, below, witnesses) = match (smaller, first_witnesses) {
        (None, Some(witnesses)) => (first, below, witnesses),
        // Nothing can run after an interrupt, but the witnesses saw it while it was shrunk.
        (Some(best), Some(witnesses)) if plan.stop.interrupted() => (best, below, witnesses),
        (Some(best), Some(witnesses)) => match vouch(&best) {
            Ok(witnesses) => (best, below, witnesses),
            Err(_) => (first, Coverage::Partial, witnesses),
        },
        (smaller, None) => {
            let best = smaller.unwrap_or(first);
            let witnesses = vouch(&best)?;
            (best, below, witnesses)
        }
    };
    let nothing_is_smaller = || {
        let space = domain.within(space);
        space.enumerate_below(&best.input, 64, &mut |_| ControlFlow::Break(()))
            == Coverage::Complete
    };
    let smallness = match below {
        Coverage::Complete => Smallness::Minimal,
        Coverage::UpToOrder if is_process => Smallness::MinimalUpToOrder,
        Coverage::UpToOrder => Smallness::Minimal,
        Coverage::Partial if nothing_is_smaller() => Smallness::Minimal,
        Coverage::Partial if plan.stop.interrupted() => Smallness::Interrupted,
        Coverage::Partial => Smallness::Shrunk,
    };
    tracing::debug!(kind = ?best.kind, found_size, size = space.size(&best.input), ?smallness);
    Ok(report(space, trial, best, (found_size, smallness, witnesses)))
}

/// A confirmed failure as a finding.
pub fn report<I: Input, A>(
    space: &dyn Space<Input = I>,
    trial: &Trial<'_, I, A>,
    found: Confirmed<I, A>,
    (size_before_shrinking, smallness, witnesses): (usize, Smallness, Witnesses),
) -> (I, Finding) {
    let Confirmed { kind, input, expected, actual, judgement, other_run } = found;
    let finding = Finding {
        kind,
        input: space.print(&input),
        expected: trial.oracle.print(&expected).into(),
        actual,
        size: space.size(&input),
        size_before_shrinking,
        smallness,
        domain: Domain::of(space, &input),
        basis: judgement.as_ref().map(|it| it.basis),
        checker_says: judgement.and_then(|it| it.objection),
        other_run,
        witnesses,
    };
    (input, finding)
}

/// Shrinks an input on which the references conflict. One that rests on an earlier input may not
/// show again, and is then returned as it was found.
pub fn shrink_conflict<I: Input, A>(
    suite: &Suite<'_, I, A>,
    (input, conflict): (I, Skip),
    plan: &Plan<'_>,
) -> (I, Skip) {
    let effort =
        suite.sound.first().map_or(Effort::THOROUGH, |it| it.effort(FailureKind::WrongAnswer));
    let conflict_on = |input: &I| {
        suite
            .oracle
            .expected(input, plan.rigour)
            .err()
            .filter(|it| it.severity == Severity::Conflict)
    };
    let space = Domain::of(suite.space, &input).within(suite.space);
    let effort = Effort { patience: plan.patience.min(CONFLICT_PATIENCE), ..effort };
    let shrunk =
        shrink(space, input.clone(), effort, &plan.stop, &mut |it| conflict_on(it).is_some());
    conflict_on(&shrunk.input).map_or((input, conflict), |smaller| (shrunk.input, smaller))
}
