//! Which known fault does a program behave like?
//!
//! One matching output is no evidence: most faults print `Voyager` or `hing...` too. So a fault is
//! named only if the program matches it on every *telling* input: several on which that fault goes
//! wrong, the smallest among them, and for each other fault some on which the two differ.

use banrye_model::{Domain, TextInput};

use super::Builtin;
use super::explore::Explorer;
use super::family::extremes;
use super::fault::Quarry;
use super::generate::edited;
use super::implementation::{Implementation, Instance, Variant};
use super::sequence::Choices;
use crate::outcome::{FailureKind, Outcome, same_tokens};
use crate::shrink::Effort;
use crate::source::Seeded;
use crate::stop::Stop;

const FAILING_PROBES: usize = 8;
const MIN_FAILING_PROBES: usize = 3;
const PROBES_PER_RIVAL: usize = 2;
const POOL_SIZE: usize = 400;

/// The fault, and the number of inputs on which the program matched it.
pub(super) fn find<B: Builtin>(
    counterexample: &B::Input,
    outcome: &Outcome,
    choices: Choices,
    stored: &[B::Input],
    run: &mut dyn FnMut(&B::Input) -> Option<Outcome>,
) -> Option<(&'static Implementation<B>, usize)> {
    let known = Implementation::<B>::faulty().map(|(entry, _)| entry.start());
    let mut faults: Vec<_> = known.chain(B::VARIANTS.iter().map(Variant::start)).collect();
    let suspects: Vec<_> = (0..faults.len())
        .filter(|&it| is_alike(outcome, &faults[it].run(counterexample)))
        .collect();
    if suspects.is_empty() {
        return None;
    }
    let pool = pool::<B>(counterexample, choices, stored);
    let mut solver = Implementation::<B>::solver().start();
    let mut matches = Vec::new();
    for suspect in suspects {
        let Some(probes) = telling_inputs(suspect, &mut faults, &mut solver, counterexample, &pool)
        else {
            continue;
        };
        // Running out of time leaves the question open, and then there is no hint.
        let mut agrees =
            |probe: &B::Input| Some(is_alike(&run(probe)?, &faults[suspect].run(probe)));
        if probes.iter().map(&mut agrees).find(|it| *it != Some(true)).unwrap_or(Some(true))? {
            matches.push((faults[suspect].entry, probes.len()));
        }
    }
    // Faults that no input tells apart are one fault only if they have one fix.
    let fix = |found: &(&Implementation<B>, usize)| found.0.fault.map(|fault| fault.fix);
    matches.first().copied().filter(|first| matches.iter().all(|other| fix(other) == fix(first)))
}

/// Inputs to choose probes from, the cheap ones first.
fn pool<B: Builtin>(
    counterexample: &B::Input,
    choices: Choices,
    stored: &[B::Input],
) -> Vec<B::Input> {
    let (domain, max_size) = (counterexample.domain(), choices.max_size);
    let mut explorer = Explorer::<B>::new(Seeded::new(0, 0), domain, max_size);
    let source = &mut Seeded::new(0, 1);
    let neighbours = if counterexample.cells() < 2_500 { POOL_SIZE } else { 4 };
    let mut pool: Vec<_> = stored
        .iter()
        .filter(|it| it.domain() <= domain && it.cells() <= max_size)
        .cloned()
        .collect();
    pool.extend((0..POOL_SIZE).map(|_| explorer.most_demanding(8)));
    pool.extend(
        (0..neighbours).map(|_| edited::<B>(counterexample.clone(), 2, source, domain, max_size)),
    );
    pool.extend(
        extremes::<B>(Domain::Strict, max_size).iter().take(B::FAMILIES.len()).map(|it| it.build()),
    );
    let mut seen = rustc_hash::FxHashSet::default();
    pool.retain(|input| input != counterexample && seen.insert(input.clone()));
    pool
}

fn telling_inputs<B: Builtin>(
    suspect: usize,
    faults: &mut [Instance<B>],
    solver: &mut Instance<B>,
    counterexample: &B::Input,
    pool: &[B::Input],
) -> Option<Vec<B::Input>> {
    let own: Vec<_> = pool.iter().map(|input| faults[suspect].run(input)).collect();
    let differing = |other: &mut Instance<B>, most: usize| -> Vec<B::Input> {
        let differs = |(input, own): &(&B::Input, &Outcome)| !is_alike(&other.run(input), own);
        pool.iter().zip(&own).filter(differs).map(|(input, _)| input.clone()).take(most).collect()
    };
    let mut probes = differing(solver, FAILING_PROBES);
    // The smallest failure tells a cut-off from a slightly higher one.
    let effort = Effort { work: 8_000_000, enumeration: 0, patience: 0, stop: Stop::default() };
    let largest = probes.last().unwrap_or(counterexample).clone();
    let smallest = Quarry::new(faults[suspect].entry).refute(largest, effort).ok().flatten();
    probes.extend(smallest.and_then(|found| B::Input::parse(&found.input).ok()));
    if probes.len() < MIN_FAILING_PROBES {
        return None;
    }
    for (_, rival) in faults.iter_mut().enumerate().filter(|&(index, _)| index != suspect) {
        probes.extend(differing(rival, PROBES_PER_RIVAL));
    }
    probes.sort_by(|a, b| (a.cells(), a).cmp(&(b.cells(), b)));
    probes.dedup();
    Some(probes)
}

/// Whether two outcomes are the same, as far as a real program can be like a modelled one.
fn is_alike(left: &Outcome, right: &Outcome) -> bool {
    let class = |outcome: &Outcome| {
        outcome.mishap.as_ref().map(|mishap| match mishap.kind {
            FailureKind::NoHalt => FailureKind::Timeout,
            FailureKind::OutOfRange => FailureKind::Crash,
            kind => kind,
        })
    };
    class(left) == class(right)
        && (left.mishap.is_some() || same_tokens(&left.output, &right.output))
}
