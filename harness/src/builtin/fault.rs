//! Refuting a known fault, and shrinking the input that does.

use banrye_model::{Domain, TextInput};

use super::Builtin;
use super::implementation::{Implementation, Instance, Run};
use super::panel::{Disagreement, PROOF_WORK, Panel};
use crate::outcome::{FailureKind, Outcome};
use crate::problem::Coverage;
use crate::shrink::{Effort, shrink};

/// A faulty implementation that is being hunted.
pub struct Quarry<B: Builtin> {
    instance: Instance<B>,
    domain: Domain,
}

/// A small input that refutes a known fault.
#[derive(Clone, Debug)]
pub struct Refutation {
    /// The input as problem text.
    pub input: String,
    /// Its number of cells.
    pub size: usize,
    /// Its domain.
    pub domain: Domain,
    /// The answer on which the sound implementations agree.
    pub expected: String,
    /// What the faulty one does.
    pub actual: Outcome,
    /// How that fails.
    pub kind: FailureKind,
    /// Whether enumeration proved that no smaller input fails in this way.
    pub minimal: bool,
}

impl<B: Builtin> Quarry<B> {
    /// Starts `entry`. A sound one is hunted in the relaxed domain.
    pub fn new(entry: &'static Implementation<B>) -> Self {
        let domain = entry.fault.map_or(Domain::Relaxed, |fault| fault.domain);
        Self { instance: entry.start(), domain }
    }

    /// One for each known fault.
    pub fn all() -> Vec<Self> {
        Implementation::faulty().map(|(entry, _)| Self::new(entry)).collect()
    }

    /// The fault's name.
    pub fn name(&self) -> &'static str {
        self.instance.entry.name
    }

    /// How it fails on an input whose answer is `expected`. A fault that a judge could see counts
    /// as refuted only by a strict input.
    pub fn fails_on(&mut self, input: &B::Input, expected: B::Answer) -> Option<FailureKind> {
        if input.domain() > self.domain {
            return None;
        }
        match self.instance.answer(input, u64::MAX) {
            Run::Answered(answer) => (answer != expected).then_some(FailureKind::WrongAnswer),
            other => Outcome::from(other).failure(&expected.to_string()),
        }
    }

    /// Shrinks `input`, or returns `None` if it does not refute the fault.
    pub fn refute(
        &mut self,
        input: B::Input,
        effort: Effort,
    ) -> Result<Option<Refutation>, Disagreement> {
        let mut solver = Implementation::<B>::solver().start();
        let domain = self.domain;
        let mut failure = |input: &B::Input| match solver.answer(input, 0) {
            Run::Answered(expected) => self.fails_on(input, expected),
            _ => None,
        };
        let Some(kind) = failure(&input) else { return Ok(None) };
        let shrunk = shrink(&B::default(), input, domain, effort, |it| failure(it) == Some(kind));
        let agreed = Panel::<B>::new(PROOF_WORK).agree_or_shrink(&shrunk.input)?;
        Ok(Some(Refutation {
            input: shrunk.input.to_string(),
            size: shrunk.input.cells(),
            domain: shrunk.input.domain(),
            expected: agreed.answer.to_string(),
            actual: self.instance.run(&shrunk.input),
            kind,
            // Our own implementations treat a list as a set, which a property tests.
            minimal: shrunk.below != Coverage::Partial,
        }))
    }
}
