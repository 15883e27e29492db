//! The differential check: every implementation that is sound for an input must agree on it.
//! `verify`, the properties, the fuzz targets and the corpus all call this.

use std::fmt;

use banrye_model::{Domain, TextInput};

use super::Builtin;
use super::implementation::{Instance, Run};
use crate::outcome::Outcome;
use crate::shrink::{Effort, shrink};
use crate::stop::Stop;

/// What a naive reference may spend on one input during a search: a few milliseconds.
pub const SEARCH_WORK: u64 = 300_000;
/// What it may spend on an answer that will be shown or stored: a second or so.
pub const PROOF_WORK: u64 = 100_000_000;

/// The sound implementations. Their scratch state is reused from case to case on purpose, so that
/// a leak from one case into the next is found too.
pub struct Panel<B: Builtin> {
    members: Vec<Instance<B>>,
    work_budget: u64,
}

/// The answer on which the panel agrees.
pub struct Agreement<A> {
    /// The answer.
    pub answer: A,
    /// Whether the naive reference ran out of its work budget, leaving the others to agree.
    pub naive_skipped: bool,
}

/// An input on which sound implementations differ: a bug in banrye.
#[derive(Clone, Debug)]
pub struct Disagreement {
    /// The problem's name.
    pub problem: &'static str,
    /// The input as problem text.
    pub input: String,
    /// The input's domain.
    pub domain: Domain,
    /// Who answered what.
    pub answers: Vec<(&'static str, Outcome)>,
}

impl<B: Builtin> Panel<B> {
    /// A panel whose naive reference has this work budget.
    pub fn new(work_budget: u64) -> Self {
        let sound = B::IMPLEMENTATIONS.iter().filter(|entry| entry.is_sound_in(Domain::Strict));
        Self { members: sound.map(|entry| entry.start()).collect(), work_budget }
    }

    /// The agreed answer, or who said what.
    pub fn agree(&mut self, input: &B::Input) -> Result<Agreement<B::Answer>, Disagreement> {
        let domain = input.domain();
        let (mut agreed, mut naive_skipped) = (None, false);
        for index in 0..self.members.len() {
            if !self.members[index].entry.is_sound_in(domain) {
                continue;
            }
            match self.members[index].answer(input, self.work_budget) {
                Run::GaveUp => naive_skipped = true,
                Run::Answered(answer) if *agreed.get_or_insert(answer) == answer => {}
                dissent => return Err(self.poll(input, index, agreed, dissent)),
            }
        }
        let answer = agreed.expect("the optimized solver has no work budget to run out of");
        Ok(Agreement { answer, naive_skipped })
    }

    /// Like [`Panel::agree`], but a disagreement is shrunk first.
    pub fn agree_or_shrink(
        &mut self,
        input: &B::Input,
    ) -> Result<Agreement<B::Answer>, Disagreement> {
        self.agree(input).map_err(|found| self.shrink(input, found))
    }

    /// Shrinks a disagreement. One that depends on scratch state may not show again, and is then
    /// returned as it was found.
    pub fn shrink(&mut self, input: &B::Input, found: Disagreement) -> Disagreement {
        let effort = Effort { patience: 5_000, ..Effort::in_process(Stop::default()) };
        let disagree = |input: &B::Input| self.agree(input).is_err();
        let shrunk = shrink(&B::default(), input.clone(), found.domain, effort, disagree);
        self.agree(&shrunk.input).err().unwrap_or(found)
    }

    /// Collects every member's answer. The solver's and the dissenter's are the ones already seen.
    #[cold]
    fn poll(
        &mut self,
        input: &B::Input,
        dissenter: usize,
        first: Option<B::Answer>,
        dissent: Run<B::Answer>,
    ) -> Disagreement {
        let domain = input.domain();
        let mut answers = Vec::new();
        for (index, member) in self.members.iter_mut().enumerate() {
            let run = match first {
                _ if !member.entry.is_sound_in(domain) => continue,
                _ if index == dissenter => dissent.clone(),
                Some(answer) if index == 0 => Run::Answered(answer),
                _ => member.answer(input, self.work_budget),
            };
            if run != Run::GaveUp {
                answers.push((member.entry.name, run.into()));
            }
        }
        Disagreement { problem: B::ABOUT.name, input: input.to_string(), domain, answers }
    }
}

impl Disagreement {
    /// The output that more than half of the implementations that finished gave, if at least two
    /// did.
    pub fn majority(&self) -> Option<&str> {
        let outputs =
            || self.answers.iter().filter(|it| it.1.mishap.is_none()).map(|it| &it.1.output);
        let votes = |output: &String| outputs().filter(|other| *other == output).count();
        outputs().find(|it| votes(it) >= 2 && 2 * votes(it) > outputs().count()).map(String::as_str)
    }

    /// Who dissents and how. Findings with one signature are taken for one bug.
    pub fn signature(&self) -> String {
        let majority = self.majority().unwrap_or_default();
        let dissent = self.answers.iter().filter_map(|(name, outcome)| {
            outcome.failure(majority).map(|kind| format!("{name}: {}", kind.phrase()))
        });
        dissent.collect::<Vec<_>>().join(", ")
    }
}

impl fmt::Display for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { problem, input, domain, answers } = self;
        writeln!(
            f,
            "sound implementations of {problem} disagree on this {domain} input:\n\n{input}"
        )?;
        for (name, outcome) in answers {
            writeln!(f, "{name:>24}  {}", outcome.summary())?;
        }
        Ok(())
    }
}
