//! Turns a failing input into the smallest one that can be found.
//!
//! The rules, for every problem:
//!
//! - There is one strict order: size, then clutter, then the input's own order. The best input only
//!   ever moves down in it, so shrinking ends.
//! - Every candidate is validated before it runs, and none runs twice.
//! - The caller's test decides what "still fails" means. It keeps the kind of failure.
//! - "Minimal" is claimed only when an enumeration of all smaller sizes ran to its end.
//!
//! Three stages take turns. *Descent* tries the problem's own candidates until none helps.
//! *Enumeration* tries the smaller inputs one by one. If that proves nothing, *wandering* takes a
//! random walk among failing inputs, larger ones included, to leave a local minimum.

use std::hash::BuildHasher;
use std::ops::ControlFlow;

use banrye_model::Domain;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::problem::{Coverage, Problem};
use crate::source::{Seeded, Source};
use crate::stop::Stop;

/// What a try costs on top of its input's size, in the units of [`Effort::work`].
const OVERHEAD: u64 = 50;

/// A random edit seldom matters in a larger input, and each try is slow.
const MAX_WANDERING_SIZE: usize = 1_000;

/// The steps from one phase of growth to the next, while wandering.
const CYCLE: u64 = 6_000;

/// How hard to try.
#[derive(Clone, Debug)]
pub struct Effort {
    /// The total size of the inputs that descent may run. Unlike a time budget, it
    /// gives the same result on every machine.
    pub work: u64,
    /// The most inputs that the enumeration may run.
    pub enumeration: u64,
    /// How many steps wandering takes without finding a smaller input before it gives up.
    pub patience: u64,
    /// Ends shrinking early, with the best input so far.
    pub stop: Stop,
}

impl Effort {
    /// For subjects that take microseconds: well under a second for most inputs.
    pub fn in_process(stop: Stop) -> Self {
        Self { work: 20_000_000, enumeration: 500_000, patience: 250_000, stop }
    }
}

/// The result of shrinking.
pub struct Shrunk<Input> {
    /// The smallest failing input found.
    pub input: Input,
    /// Larger failing inputs that led to it, the first one first.
    pub earlier: Vec<Input>,
    /// How much of the smaller inputs is known not to fail in this way.
    pub below: Coverage,
}

/// Shrinks `input`, for which `fails` holds, within `domain`.
pub fn shrink<P: Problem>(
    problem: &P,
    input: P::Input,
    domain: Domain,
    effort: Effort,
    fails: impl FnMut(&P::Input) -> bool,
) -> Shrunk<P::Input> {
    let seen = FxHashMap::default();
    let mut shrinker =
        Shrinker { problem, domain, effort, fails, seen, best: input, earlier: Vec::new() };
    shrinker.descend();
    let mut below = shrinker.enumerate();
    if below == Coverage::Partial && shrinker.wander() {
        below = shrinker.enumerate();
    }
    Shrunk { input: shrinker.best, earlier: shrinker.earlier, below }
}

/// Whether `left` comes before `right` in the order that shrinking follows.
pub fn is_simpler<P: Problem>(problem: &P, left: &P::Input, right: &P::Input) -> bool {
    let by_size = problem.size(left).cmp(&problem.size(right));
    let by_clutter = || problem.clutter(left).cmp(&problem.clutter(right));
    by_size.then_with(by_clutter).then_with(|| left.cmp(right)).is_lt()
}

struct Shrinker<'a, P: Problem, F> {
    problem: &'a P,
    domain: Domain,
    effort: Effort,
    fails: F,
    seen: FxHashMap<u64, bool>,
    best: P::Input,
    earlier: Vec<P::Input>,
}

impl<P: Problem, F: FnMut(&P::Input) -> bool> Shrinker<'_, P, F> {
    fn descend(&mut self) {
        // The list changes with each success. Going on from the same place in it, rather than from
        // the top, keeps a long series of small successes linear.
        let mut resume_at = 0;
        'descent: loop {
            let (problem, current) = (self.problem, self.best.clone());
            let candidates = problem.smaller(&current);
            resume_at = resume_at.min(candidates.len());
            for index in (resume_at..candidates.len()).chain(0..resume_at) {
                if self.effort.work == 0 || self.effort.stop.reached() {
                    return;
                }
                let Some(candidate) = candidates[index]() else { continue };
                if !is_simpler(problem, &candidate, &current) {
                    continue;
                }
                let cost = problem.size(&candidate) as u64 + OVERHEAD;
                self.effort.work = self.effort.work.saturating_sub(cost);
                if self.still_fails(&candidate) {
                    let was_bold = 4 * problem.size(&candidate) < 3 * problem.size(&current);
                    resume_at = if was_bold { 0 } else { index };
                    self.accept(candidate);
                    continue 'descent;
                }
            }
            return;
        }
    }

    fn enumerate(&mut self) -> Coverage {
        loop {
            let (best, limit) = (&self.best, self.effort.enumeration);
            let mut found = None;
            let coverage = self.problem.enumerate_below(best, self.domain, limit, &mut |input| {
                if self.effort.stop.reached() {
                    ControlFlow::Break(())
                } else if (self.fails)(&input) {
                    found = Some(input);
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
            // A test that was cut short says "does not fail", which proves nothing.
            let Some(smaller) = found else {
                return if self.effort.stop.interrupted() { Coverage::Partial } else { coverage };
            };
            self.accept(smaller);
            self.descend();
        }
    }

    /// Returns whether it found a smaller size.
    fn wander(&mut self) -> bool {
        let source: &mut dyn Source = &mut Seeded::new(0, 0);
        let size_before = self.problem.size(&self.best);
        let mut current = self.best.clone();
        let mut steps_in_vain = 0;
        while steps_in_vain < self.effort.patience
            && size_before <= MAX_WANDERING_SIZE
            && !self.effort.stop.reached()
        {
            steps_in_vain += 1;
            let edits = source.within(1..=3);
            let walk = |input: P::Input, _| self.problem.mutate(&input, source);
            let Some(next) = (0..edits).try_fold(current.clone(), walk) else { continue };
            let (size, best_size) = (self.problem.size(&next), self.problem.size(&self.best));
            // It grows for a while and then may only shrink, which lands it in one valley after
            // another. Clutter that piled up would pin it down.
            let may_grow = steps_in_vain % CYCLE < CYCLE / 3 && 2 * size <= 3 * best_size;
            let [clutter, current_clutter, best_clutter] =
                [&next, &current, &self.best].map(|it| self.problem.clutter(it));
            let litters = clutter / 17 > current_clutter / 16
                && (clutter / 3 > best_clutter || !source.one_in(4));
            let is_refused = litters || (size > self.problem.size(&current) && !may_grow);
            if is_refused || !self.still_fails(&next) {
                continue;
            }
            current = next;
            if size < best_size {
                steps_in_vain = 0;
                self.accept(current.clone());
                self.descend();
            }
        }
        self.problem.size(&self.best) < size_before
    }

    fn still_fails(&mut self, input: &P::Input) -> bool {
        let known = self.seen.entry(FxBuildHasher.hash_one(input));
        *known.or_insert_with(|| self.problem.admits(input, self.domain) && (self.fails)(input))
    }

    fn accept(&mut self, input: P::Input) {
        let previous = std::mem::replace(&mut self.best, input);
        // Keeping one input for each halving bounds the memory.
        let has_halved = |last| 2 * self.problem.size(&previous) <= self.problem.size(last);
        if self.earlier.last().is_none_or(has_halved) {
            self.earlier.push(previous);
        }
    }
}

/// Blocks of `0..len` worth deleting, as (start, length): halves, quarters and so on, then every
/// pair and every single item. Pairs matter wherever a parity has to be kept.
pub fn blocks(len: usize) -> impl Iterator<Item = (usize, usize)> {
    let large = std::iter::successors(Some(len / 2), |width| Some(width / 2))
        .map(|width| width & !1)
        .take_while(|&width| width > 2)
        .flat_map(move |width| (0..=len - width).step_by(width).map(move |start| (start, width)));
    let small = [2, 1].into_iter().flat_map(move |width| {
        (0..(len + 1).saturating_sub(width)).map(move |start| (start, width))
    });
    large.chain(small)
}

/// Values below `value` worth trying: `floor`, then ever closer to `value`.
pub fn lower(value: usize, floor: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(value.saturating_sub(floor)), |gap| Some(gap / 2))
        .take_while(|&gap| gap > 0)
        .map(move |gap| value - gap)
}
