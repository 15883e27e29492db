//! Puts all evidence on one scale. Coverage alone seldom has the right line first, so it only breaks ties.

use std::collections::{BTreeMap, BTreeSet};

use crate::explanation::{Clue, Reason};
use crate::syntax::{Edit, EditKind};
use crate::trials::Tried;

const MAX_LINES: usize = 3;
/// A line's weaker reasons add this much of their weight.
const FURTHER: f64 = 0.5;

#[derive(Default)]
pub(crate) struct Ranking(BTreeMap<usize, Line>);

#[derive(Default)]
struct Line {
    reasons: Vec<(f64, Reason)>,
    /// What speaks against it, and would tell a person nothing.
    leaning: f64,
}

/// The weights were chosen on real submissions: see `docs/performance.md`.
fn weight(reason: &Reason) -> f64 {
    match *reason {
        Reason::LocalFile => 20.0,
        Reason::Mended(_) => 10.0,
        Reason::Crash { .. } | Reason::Check(_) | Reason::Narrowed(_) => 2.0,
        Reason::Time(share) | Reason::Memory(share) => 1.0 + share as f64 / 50.0,
        Reason::Declared { .. } => 1.5,
        Reason::Warning(_) => 0.5,
        Reason::Helps { ref edit, mended, of, .. } => {
            likelihood(edit.kind) * (mended as f64 / of as f64).sqrt()
        }
        Reason::Coverage { failing: [reached, failing], passing: [spared, passing] } => {
            // Ochiai's measure, as if as many inputs failed as passed.
            let (failing, passing) = (share(reached, failing), share(spared, passing));
            0.5 * failing / (failing + passing).sqrt()
        }
    }
}

fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}

fn likelihood(kind: EditKind) -> f64 {
    1.0 - 0.03 * f64::from(kind as u8)
}

impl Ranking {
    pub fn add(&mut self, line: usize, reason: Reason) {
        self.0.entry(line).or_default().reasons.push((weight(&reason), reason));
    }

    /// Raises a line, if anything else speaks against it.
    pub fn lean(&mut self, line: usize, weight: f64) {
        self.0.entry(line).or_default().leaning += weight;
    }

    /// Takes the lines that each run has reached.
    pub fn add_coverage(&mut self, failing: &[BTreeSet<usize>], passing: &[BTreeSet<usize>]) {
        for &line in failing.first().into_iter().flatten() {
            let count = |runs: &[BTreeSet<usize>]| {
                [runs.iter().filter(|it| it.contains(&line)).count(), runs.len()]
            };
            self.add(line, Reason::Coverage { failing: count(failing), passing: count(passing) });
        }
    }

    /// Takes each line's best edit, and how much of the failures its edits can move at all.
    pub fn add_trials(&mut self, edits: &[Edit], trials: &[Tried]) {
        let harmlessness = |it: &Tried| 0.2 + 0.8 * (1.0 - share(it.broken, it.passing)).powi(3);
        tracing::debug!(trials = ?Vec::from_iter(trials.iter().map(|it| (edits[it.edit].line, edits[it.edit].kind, it))));
        let helps = |it: &Tried| Reason::Helps {
            edit: edits[it.edit].clone(),
            mended: it.mended,
            of: it.failing,
            broken: it.broken,
        };
        let merit = |it: &Tried| {
            let bonus = if it.is_flawless() && it.round == 2 {
                2.5
            } else if it.mends_first {
                1.0
            } else {
                0.7
            };
            bonus * harmlessness(it) * weight(&helps(it))
        };
        for line in BTreeSet::from_iter(trials.iter().map(|it| edits[it.edit].line)) {
            let own = || trials.iter().filter(|it| edits[it.edit].line == line);
            let best =
                own().filter(|it| it.mended > 0).max_by(|a, b| merit(a).total_cmp(&merit(b)));
            self.0.entry(line).or_default().reasons.extend(best.map(|it| (merit(it), helps(it))));
            let reach = own().map(|it| share(it.changed, it.failing) * harmlessness(it));
            self.lean(line, 0.2 * reach.fold(0.0, f64::max) + 0.02 * (own().count() as f64).ln());
        }
    }

    pub fn into_clues(self) -> Vec<Clue> {
        let mut scored = Vec::new();
        for (line, Line { mut reasons, leaning }) in self.0 {
            reasons.sort_by(|a, b| b.0.total_cmp(&a.0));
            let Some(first) = reasons.first().map(|it| it.0) else { continue };
            let score = first + leaning + FURTHER * reasons[1..].iter().map(|it| it.0).sum::<f64>();
            tracing::debug!(line, score, leaning, ?reasons);
            // Beside something that was seen, a guess adds nothing.
            let mut reasons = Vec::from_iter(reasons.into_iter().map(|it| it.1));
            let is_seen = reasons.iter().any(|it| !it.is_guess());
            reasons.retain(|it| !is_seen || !it.is_guess() || matches!(it, Reason::Warning(_)));
            reasons.truncate(if is_seen { 2 } else { 1 });
            scored.push((score, Clue { line, reasons }));
        }
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        scored.into_iter().take(MAX_LINES).map(|it| it.1).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_was_seen_comes_before_an_edit_that_helps_and_that_before_coverage() {
        let mut ranking = Ranking::default();
        ranking.add_coverage(&[BTreeSet::from([1, 2, 3, 4])], &[BTreeSet::from([1, 2, 3])]);
        let edit = |line| Edit { kind: EditKind::Comparison, splices: Vec::new(), line };
        let tried = |edit, broken| Tried {
            edit,
            failing: 4,
            mended: 3,
            passing: 10,
            broken,
            round: 1,
            ..Tried::default()
        };
        ranking.add_trials(&[edit(1), edit(2)], &[tried(0, 9), tried(1, 0)]);
        ranking.add(3, Reason::Narrowed(1 << 40));
        assert_eq!(Vec::from_iter(ranking.into_clues().iter().map(|it| it.line)), [3, 2, 4]);
    }
}
