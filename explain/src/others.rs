//! Further failures that seem to have other causes: they are of another kind, crash in another place,
//! or run other code that no passing input runs.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::time::Duration;

use banrye_core::engine::Input;
use banrye_core::engine::examine::examine;
use banrye_core::engine::executor::{Executor, Request};
use banrye_core::engine::finding::Finding;
use banrye_core::engine::oracle::Rigour;
use banrye_core::engine::outcome::{FailureKind, Outcome};
use banrye_core::engine::plan::Plan;
use banrye_core::engine::trial::{Suspect, Trial};
use banrye_judge::check::Sieve;

use crate::inquiry::{Case, Inquiry};
use crate::probed::{Probed, Traced};
use crate::survey::{Survey, spread};

/// With the first, that makes three.
pub(crate) const MAX_OTHERS: usize = 2;
const SHRINK_TIME: Duration = Duration::from_millis(600);
const CANDIDATES: usize = 60;
/// With fewer passing runs, that none of them reaches some code is chance.
const ENOUGH_PASSES: usize = 20;

/// What tells one failure from another.
struct Signature {
    outcome: Outcome,
    /// The sites that it reaches, and no passing input does.
    marks: BTreeSet<usize>,
}

#[tracing::instrument(level = "debug", skip_all)]
pub(crate) fn find<I: Input + Display>(
    inquiry: &Inquiry<'_, I>,
    survey: &Survey<I>,
    (probed, passing): (Option<&Probed<'_, I>>, &[Traced<'_, I>]),
    known: &[&Finding],
) -> Vec<Finding> {
    let harmless = BTreeSet::from_iter(passing.iter().flat_map(Traced::sites));
    let signature = |input: &I, expected: &str, outcome: &Outcome| {
        let (text, failure) = (input.to_string(), Some(outcome.clone()));
        let case = Case { input: input.clone(), text, expected: expected.into(), failure };
        let traced =
            probed.filter(|_| passing.len() >= ENOUGH_PASSES).and_then(|it| it.trace(&case));
        let marks =
            traced.iter().flat_map(Traced::sites).filter(|it| !harmless.contains(it)).collect();
        Signature { outcome: outcome.clone(), marks }
    };
    let differ = |one: &Signature, other: &Signature| {
        one.outcome.kind() != other.outcome.kind()
            || !Executor::<I, String>::fails_alike(inquiry.program, &one.outcome, &other.outcome)
            || (!one.marks.is_empty()
                && !other.marks.is_empty()
                && one.marks.is_disjoint(&other.marks))
    };
    let of_finding = |it: &Finding| {
        Some(signature(&inquiry.suite.space.parse(&it.input).ok()?, &it.expected, &it.actual))
    };
    let (mut seen, mut found) =
        (Vec::from_iter(known.iter().filter_map(|it| of_finding(it))), Vec::new());
    let candidates = spread(&survey.failing, CANDIDATES).chain(spread(&survey.corners, CANDIDATES));
    for Case { input, expected, failure, .. } in candidates.take_while(|_| !inquiry.stop.reached())
    {
        let is_new = |input: &I, expected: &str, outcome: &Outcome| {
            let own = signature(input, expected, outcome);
            outcome.kind() != FailureKind::Timeout && seen.iter().all(|it| differ(it, &own))
        };
        if known.len() + found.len() > MAX_OTHERS
            || !failure.as_ref().is_some_and(|it| is_new(input, expected, it))
        {
            continue;
        }
        let trial = Trial {
            subject: inquiry.program,
            oracle: &Sieve { oracle: inquiry.suite.oracle, counts: &is_new },
        };
        let how = Request { cancelled: Some(&|| inquiry.stop.reached()), ..Request::FRESH };
        let Some(attempt) =
            trial.attempt(input, expected, how).ok().filter(|it| it.result.is_err())
        else {
            continue;
        };
        let suspect = Suspect { input: input.clone(), expected: expected.clone(), attempt };
        let plan =
            Plan { stop: inquiry.stop.within(Some(SHRINK_TIME)), ..Plan::quiet(Rigour::Quick, 0) };
        if let Ok((_, finding)) = examine(inquiry.suite.space, &trial, suspect, &plan) {
            seen.extend(of_finding(&finding));
            found.push(finding);
        }
    }
    found
}
