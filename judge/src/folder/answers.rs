//! Who knows the right answer: the correct solutions and the stored answers, by a vote.
//!
//! A majority outvotes a solution, which is then named and not asked again. Nothing outvotes a
//! stored answer: if no majority stands with it, nothing can be judged.

use std::sync::{Arc, OnceLock};

use banrye_runner::Mode;

use super::builds::FolderBuilder;
use super::checker::Checker;
use super::reference::{Reference, Silence};
use super::text::{SMALL_BYTES, excerpt};
use super::warnings::{FolderError, Warnings};
use crate::compare::Comparison;
use banrye_core::engine::skip::{Severity, Skip};

/// Where a vote could outvote the first solution, one input in this many is put to one, even if the
/// program agrees with that solution.
const SPOT_CHECK: u8 = 8;

/// Who is asked, and how many must agree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Poll {
    /// The first that answers, or everyone once one has crashed.
    First,
    /// Everyone, and a majority decides.
    Majority,
    /// Everyone, and any dissent is a conflict.
    Unanimous,
}

/// An answer from a file.
pub(super) struct Stored {
    pub file: String,
    pub answer: String,
}

/// An answer, and the names of those that gave it.
pub(super) struct Agreement {
    pub answer: String,
    pub witnesses: Vec<String>,
}

pub(super) struct Answers {
    pub references: Vec<Reference>,
    pub checker: Checker,
    /// The first vote that a solution has lost.
    pub outvoting: OnceLock<Skip>,
    /// Why none of the solutions can be trusted.
    pub breakdown: OnceLock<Skip>,
    warnings: Arc<Warnings>,
}

impl Answers {
    pub fn build(builds: FolderBuilder<'_>, warnings: &Arc<Warnings>) -> Result<Self, FolderError> {
        let FolderBuilder { contents, options, .. } = builds;
        let ((programs, refusal), checker) = rayon::join(
            || warnings.those_that_build(&contents.correct, |path| builds.solution(path)),
            || Checker::build(builds),
        );
        if programs.is_empty() && (!options.inputs_suffice || !contents.correct.is_empty()) {
            let reason = "there is no correct solution: \
                add a file named correct.cpp, correct.py or the like";
            return Err(refusal.map_or(warnings.explaining(reason), FolderError::from));
        }
        let reference = |program| Reference::new(program, contents.is_brute_force);
        Ok(Self {
            references: programs.into_iter().map(reference).collect(),
            checker: checker?,
            outvoting: OnceLock::new(),
            breakdown: OnceLock::new(),
            warnings: Arc::clone(warnings),
        })
    }

    pub fn trusted(&self) -> impl Iterator<Item = &Reference> + Clone {
        self.references.iter().filter(|it| it.is_trusted())
    }

    /// Whether an input is short enough for some reference, as far as is known.
    pub fn is_within_reach(&self, input: &str) -> bool {
        self.references.is_empty() || self.trusted().any(|it| it.reaches(input))
    }

    /// The answer on which those asked agree.
    pub fn poll(
        &self,
        input: &str,
        stored: Option<&Stored>,
        mode: Mode,
        poll: Poll,
    ) -> Result<Agreement, Skip> {
        let is_spot_check = || {
            self.trusted().nth(2).is_some()
                && blake3::hash(input.as_bytes()).as_bytes()[0].is_multiple_of(SPOT_CHECK)
        };
        let one_suffices = poll == Poll::First && stored.is_none() && !is_spot_check();
        let is_in_reach = self.is_within_reach(input);
        let (mut answers, mut failures, mut excuse) = (Vec::new(), Vec::new(), None);
        for reference in self.trusted().filter(|it| !is_in_reach || it.reaches(input)) {
            if one_suffices && !answers.is_empty() && failures.is_empty() {
                break;
            }
            // A solution that cannot finish a small stored test is not slow, but broken.
            let must_finish = stored.is_some() && input.len() <= SMALL_BYTES;
            match reference.solve(input, mode) {
                Ok(answer) => answers.push((reference, answer)),
                Err(Silence { skip, is_hang })
                    if skip.severity != Severity::Routine || (is_hang && must_finish) =>
                {
                    failures.push((reference, skip))
                }
                Err(Silence { skip, .. }) => excuse = excuse.or(Some(skip)),
            }
        }
        if answers.is_empty() {
            let nobody = Skip::new(Severity::Fault, "no correct solution is left");
            let Some((_, skip)) = failures.into_iter().next() else {
                return Err(excuse.unwrap_or(nobody));
            };
            let is_final = skip.severity != Severity::Fault;
            return Err(if is_final { self.break_down(skip) } else { skip });
        }
        let agreement = self.count(input, stored, answers, poll)?;
        for (reference, skip) in failures {
            // A crash may mean that the input is invalid, unless it is a stored test.
            let is_broken = stored.is_some()
                || skip.severity == Severity::Missing
                || (!reference.has_ever_answered() && agreement.witnesses.len() > 1);
            if !is_broken || poll == Poll::Unanimous {
                return Err(skip);
            }
            self.outvote(reference, skip);
        }
        Ok(agreement)
    }

    /// The majority's answer.
    fn count(
        &self,
        input: &str,
        stored: Option<&Stored>,
        mut answers: Vec<(&Reference, String)>,
        poll: Poll,
    ) -> Result<Agreement, Skip> {
        let motions: Vec<(&str, &str)> = match stored {
            Some(stored) => vec![(&stored.file, &stored.answer)],
            None => answers.iter().map(|(who, answer)| (who.name(), &**answer)).collect(),
        };
        let mut first_conflict = None;
        for (mover, motion) in motions {
            let vote = |(_, it): &(_, String)| {
                self.checker.bears_out(input, (motion, stored.is_some()), it)
            };
            let votes = answers.iter().map(vote).collect::<Result<Vec<_>, _>>()?;
            let against: Vec<_> =
                answers.iter().zip(&votes).filter(|it| !it.1).map(|it| it.0).collect();
            let conflict = |(who, answer): &(&Reference, String)| {
                disagreement(input, [(mover, motion), (who.name(), answer)], stored.is_some())
            };
            let ayes = answers.len() - against.len() + usize::from(stored.is_some());
            let is_carried =
                against.is_empty() || (ayes > against.len() && poll != Poll::Unanimous);
            let Some(first) = votes.iter().position(|&aye| aye).filter(|_| is_carried) else {
                first_conflict = first_conflict.or(against.first().copied().map(conflict));
                continue;
            };
            against.into_iter().for_each(|loser| self.outvote(loser.0, conflict(loser)));
            let names = answers.iter().zip(&votes).filter(|it| *it.1).map(|(it, _)| it.0.name());
            let witnesses = names.chain(stored.map(|it| &*it.file)).map(String::from).collect();
            return Ok(Agreement { answer: answers.swap_remove(first).1, witnesses });
        }
        let conflict = first_conflict.expect("a motion fails only by a vote against it");
        Err(if stored.is_some() { self.break_down(conflict) } else { conflict })
    }

    fn outvote(&self, reference: &Reference, why: Skip) {
        reference.leave_out();
        self.warnings
            .add(format!("{} is outvoted and left out", reference.name()), &why.reason.to_string());
        self.outvoting.get_or_init(|| why);
    }

    fn break_down(&self, why: Skip) -> Skip {
        let severity =
            if why.severity == Severity::Missing { Severity::Missing } else { Severity::Fatal };
        self.breakdown.get_or_init(|| Skip { severity, ..why }).clone()
    }
}

/// Two named answers to one input that do not bear each other out. A stored one is named last.
pub(super) fn disagreement(input: &str, mut sides: [(&str, &str); 2], is_stored: bool) -> Skip {
    sides.rotate_left(is_stored.into());
    let [(one, its), (other, theirs)] = sides;
    let what = if Comparison::Tokens.holds(its, theirs) { " in their spacing" } else { "" };
    let evidence =
        format!("{}\n{one}:\n{}\n{other}:\n{}", excerpt(input), excerpt(its), excerpt(theirs));
    Skip::new(Severity::Conflict, format!("{one} and {other} disagree{what}")).showing(&evidence)
}
