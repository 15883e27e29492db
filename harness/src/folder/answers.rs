//! Who knows the right answer: the correct solutions, as long as they agree.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use banrye_runner::{Limits, Mode, Request, Runner};

use super::checker::Checker;
use super::text::excerpt;
use super::workshop::{HELPER_LIMITS, Role, Workshop, short_name};
use super::{Choices, FolderError, Warnings};
use crate::check::{Doubt, Weight};
use crate::external::outcome_of;
use crate::outcome::{FailureKind, one_line};

/// A brute force is not worth waiting for: a smaller input will show the same bug.
const BRUTE_FORCE_TIME: Duration = Duration::from_secs(1);

pub(super) struct Answers {
    /// The first gives the expected answers, and the rest must agree with it.
    pub references: Vec<Runner>,
    pub checker: Checker,
    is_brute_force: bool,
    limits: Limits,
    /// Longer inputs, in bytes, are taken to be too slow for the reference. Length stands in for
    /// both the number of values and their magnitude.
    longest: AtomicUsize,
    shortest_solved: AtomicUsize,
}

impl Answers {
    pub fn build(
        workshop: Workshop<'_>,
        choices: &Choices,
        warnings: &Warnings,
    ) -> Result<Self, FolderError> {
        let (contents, is_required) = (workshop.contents, !choices.inputs_suffice);
        let (references, checker) = rayon::join(
            || workshop.build_all(&contents.correct, Role::Solution, warnings),
            || Checker::build(workshop, choices.tolerance),
        );
        if references.is_empty() && (is_required || !contents.correct.is_empty()) {
            let reason = "there is no correct solution: \
                add a file named correct.cpp, correct.py or the like";
            let refusal = contents
                .correct
                .first()
                .and_then(|path| workshop.build(path, Role::Solution).err());
            return Err(refusal.map_or(FolderError::Unusable(reason.into()), FolderError::from));
        }
        Ok(Self {
            references,
            checker: checker?,
            is_brute_force: contents.is_brute_force,
            limits: contents.limits(),
            longest: AtomicUsize::new(usize::MAX),
            shortest_solved: AtomicUsize::new(usize::MAX),
        })
    }

    /// Whether an input is short enough for the reference, as far as is known.
    pub fn is_within_reach(&self, input: &str) -> bool {
        input.len() <= self.longest.load(Relaxed)
    }

    pub fn expected(&self, input: &str) -> Result<String, Doubt> {
        let result = self.solve(&self.references[0], input, Mode::Audited);
        match &result {
            Ok(_) => self.shortest_solved.fetch_min(input.len(), Relaxed),
            Err(doubt) if doubt.weight == Weight::Routine => {
                let floor = Some(self.shortest_solved.load(Relaxed))
                    .filter(|&it| it != usize::MAX)
                    .unwrap_or(0);
                self.longest.fetch_min((input.len() / 2).max(floor), Relaxed)
            }
            Err(_) => 0,
        };
        result
    }

    pub fn solve(&self, reference: &Runner, input: &str, mode: Mode) -> Result<String, Doubt> {
        let allowed = reference.program().allowance(self.limits);
        let time = if self.is_brute_force { BRUTE_FORCE_TIME } else { 2 * allowed.time };
        let limits = Limits { time, memory: allowed.memory.max(HELPER_LIMITS.memory), ..allowed };
        let name = short_name(reference);
        let run = reference.run(Request::new(input.as_bytes(), limits, mode));
        let run = run.map_err(|error| {
            Doubt::new(Weight::Fault, format!("{name} cannot be run: {error}")).showing(input)
        })?;
        let outcome = outcome_of(&run, reference.program(), limits);
        match outcome.mishap {
            None => Ok(outcome.output),
            Some(crash) if crash.kind == FailureKind::Crash => {
                Err(Doubt::new(Weight::Fault, format!("{name} crashes")).showing(&format!(
                    "{}\nIt {}.\n{}",
                    excerpt(input),
                    crash.detail,
                    crash.stderr
                )))
            }
            Some(_) => {
                Err(Doubt::new(Weight::Routine, format!("too large for {name}")).showing(input))
            }
        }
    }

    /// Requires `witness`'s answer to be as good as the expected one.
    pub fn must_agree(
        &self,
        input: &str,
        expected: &str,
        witness: &str,
        answer: &str,
    ) -> Result<(), Doubt> {
        if self.checker.accepts(input, expected, answer)? {
            return Ok(());
        }
        let first = short_name(&self.references[0]);
        let evidence = format!(
            "{}\n{first}: {}\n{witness}: {}",
            excerpt(input),
            one_line(expected),
            one_line(answer)
        );
        Err(Doubt::new(Weight::Conflict, format!("{first} and {witness} disagree"))
            .showing(&evidence))
    }

    /// Requires every correct solution that finishes to agree. Returns their names.
    pub fn all_agree(
        &self,
        input: &str,
        expected: &str,
        witnesses: &[Runner],
        mode: Mode,
    ) -> Result<Vec<String>, Doubt> {
        let mut names = Vec::new();
        for witness in witnesses {
            match self.solve(witness, input, mode) {
                Ok(answer) => self.must_agree(input, expected, &short_name(witness), &answer)?,
                Err(doubt) if doubt.weight == Weight::Routine => continue,
                Err(doubt) => return Err(doubt),
            }
            names.push(short_name(witness));
        }
        Ok(names)
    }

    /// A limit that the correct solution itself barely keeps on this machine accuses nobody.
    pub fn keeps_the_limits(&self, input: &str) -> Result<(), Doubt> {
        let reference = &self.references[0];
        let allowed = reference.program().allowance(self.limits);
        let tight = Limits { time: allowed.time / 2, memory: allowed.memory / 10 * 9, ..allowed };
        if self.is_brute_force
            || reference
                .run(Request::new(input.as_bytes(), tight, Mode::Cold))
                .is_ok_and(|run| run.succeeded())
        {
            return Ok(());
        }
        Err(Doubt::new(
            Weight::Routine,
            format!("{} is near the limits too, on this machine", short_name(reference)),
        )
        .showing(input))
    }
}
