//! The counts of a search, and when they mean that nothing can be judged.

use std::time::Duration;

use super::{Doubt, Weight};
use crate::compare::Basis;

/// This many faults, if they are also most of what was tried, end the search.
const MAX_FAULTS: u64 = 30;
/// After this many tickets in a row that give no usable input, the sources have run dry.
const MAX_BARREN: u64 = 500;

/// What a search has covered.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// The inputs that the program ran, up to the one that failed.
    pub cases: u64,
    /// The same by kind, in order of first appearance.
    pub kinds: Vec<(&'static str, u64)>,
    /// Every valid input up to this size was among them.
    pub exhausted: Option<usize>,
    /// The size of the largest.
    pub largest: usize,
    /// The longest that one run took.
    pub slowest: Duration,
    /// The strictest way in which an output was judged.
    pub basis: Option<Basis>,
    /// The inputs that could not be used, by cause, each with its first case and a count.
    pub doubts: Vec<(Doubt, u64)>,
    barren: u64,
    enumeration_has_gap: bool,
}

impl Tally {
    pub(super) fn count(&mut self, kind: &'static str) {
        (self.cases, self.barren) = (self.cases + 1, 0);
        match self.kinds.iter_mut().find(|(known, _)| *known == kind) {
            Some((_, count)) => *count += 1,
            None => self.kinds.push((kind, 1)),
        }
    }

    pub(super) fn pass(
        &mut self,
        kind: &'static str,
        size: usize,
        (time, basis): (Duration, Option<Basis>),
        completes_size: Option<usize>,
    ) {
        (self.largest, self.slowest) = (self.largest.max(size), self.slowest.max(time));
        self.basis = self.basis.max(basis);
        self.exhausted = completes_size.filter(|_| !self.enumeration_has_gap).or(self.exhausted);
        self.count(kind);
    }

    /// A ticket gave no usable input.
    pub(super) fn miss(&mut self) {
        self.barren += 1;
    }

    /// Whether there is no point in searching on.
    pub(super) fn is_hopeless(&self) -> bool {
        self.barren >= MAX_BARREN || self.fatal_doubt(false).is_some()
    }

    pub(super) fn dismiss(&mut self, doubt: Doubt) {
        self.miss();
        self.enumeration_has_gap = true;
        match self.doubts.iter_mut().find(|(known, _)| known.reason == doubt.reason) {
            Some((_, count)) => *count += 1,
            None => self.doubts.push((doubt, 1)),
        }
    }

    /// The reason why nothing can be judged, if there is one. `is_over` once the search has ended.
    pub(super) fn fatal_doubt(&self, is_over: bool) -> Option<Doubt> {
        let weighing = |weight| self.doubts.iter().filter(move |(doubt, _)| doubt.weight == weight);
        let count = |weight| weighing(weight).map(|(_, count)| count).sum::<u64>();
        let commonest =
            |weight| weighing(weight).max_by_key(|(_, count)| count).map(|(it, _)| it.clone());
        let enough = if is_over { 1 } else { MAX_FAULTS };
        if let Some(doubt) = commonest(Weight::Missing).or_else(|| commonest(Weight::Fatal)) {
            Some(doubt)
        } else if count(Weight::Conflict) >= enough {
            commonest(Weight::Conflict)
        } else if count(Weight::Fault) >= enough && count(Weight::Fault) > self.cases {
            commonest(Weight::Fault)
        } else if is_over && self.cases == 0 {
            commonest(Weight::Routine).or(Some(Doubt::new(Weight::Fault, "no input could be made")))
        } else {
            None
        }
    }
}
