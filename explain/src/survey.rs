//! Some hundred inputs, failing and passing, on which everything else is tried.

use std::collections::HashSet;
use std::fmt::Display;
use std::time::Duration;

use banrye_core::Source;
use banrye_core::engine::sources::Batches;
use banrye_core::engine::{Input, Seeded};

use crate::inquiry::{Case, Inquiry};

/// It runs beside the builds, which take about this long.
const TIME: Duration = Duration::from_millis(1_000);
const MAX_CASES: usize = 500;
const MAX_TRIES: usize = 2_000;
/// A longer input would make each try of an edit slow.
pub(crate) const SMALL_BYTES: usize = 2_000;

pub(crate) struct Survey<I> {
    /// The counterexample first, and then the shortest.
    pub failing: Vec<Case<I>>,
    pub passing: Vec<Case<I>>,
    /// Failures on corners, where the counterexample is none. They may well have another cause.
    pub corners: Vec<Case<I>>,
}

impl<I: Input + Display> Survey<I> {
    /// Takes turns between the search's own inputs and neighbours of those that fail.
    #[tracing::instrument(level = "debug", skip_all)]
    pub fn take(inquiry: &Inquiry<'_, I>, batches: Batches<'_, I>) -> Self {
        let (lead, kind) = (&inquiry.lead, inquiry.finding.kind);
        let mut survey =
            Self { failing: vec![lead.clone()], passing: Vec::new(), corners: Vec::new() };
        let anatomy = inquiry.anatomy.filter(|it| it.oddities(&lead.input, kind).is_empty());
        let (stop, mut seen) =
            (inquiry.stop.within(Some(TIME)), HashSet::from([lead.input.clone()]));
        let (mut drawn, source) =
            (batches.flat_map(|it| it.inputs).map(|it| it.0), &mut Seeded::new(0, 0));
        let source: &mut dyn Source = source;
        let mut tamed = None;
        for turn in (0..MAX_TRIES).take_while(|_| !stop.reached()) {
            if survey.failing.len() + survey.passing.len() >= MAX_CASES {
                break;
            }
            let parent = &survey.failing[source.below(survey.failing.len())];
            let next = match tamed.take() {
                None if turn % 3 == 1 && parent.text.len() <= SMALL_BYTES => {
                    inquiry.suite.space.mutate(&parent.input, source)
                }
                None => drawn.next(),
                tamed => tamed,
            };
            let is_wanted = |it: &I| {
                it.to_string().len() <= SMALL_BYTES
                    && seen.insert(it.clone())
                    && inquiry.suite.space.is_valid(it)
            };
            let Some(case) = next.filter(is_wanted).and_then(|it| inquiry.case(it)) else {
                continue;
            };
            if case.failure.is_none() {
                survey.passing.push(case);
            } else if let Some(anatomy) =
                anatomy.filter(|it| !it.oddities(&case.input, kind).is_empty())
            {
                tamed = anatomy.ordinary(case.input.clone(), kind);
                survey.corners.push(case);
            } else {
                survey.failing.push(case);
            }
        }
        survey.failing[1..].sort_by_key(|it| it.text.len());
        tracing::debug!(
            failing = survey.failing.len(),
            passing = survey.passing.len(),
            corners = survey.corners.len()
        );
        survey
    }
}

/// At most `most` of them, evenly spread, and the first among them.
pub(crate) fn spread<T>(all: &[T], most: usize) -> impl Iterator<Item = &T> + Clone {
    all.iter().step_by(all.len().div_ceil(most).max(1))
}
