//! A built-in problem as an exam for external programs.

use banrye_model::{Domain, TextInput};
use banrye_runner::Pool;
use parking_lot::Mutex;

use super::behaviour::BehaviourSet;
use super::implementation::Implementation;
use super::panel::{Agreement, PROOF_WORK, Panel};
use super::sequence::{Choices, Sequence};
use super::{Builtin, lookalike, read_in};
use crate::check::{Doubt, Exam, Tickets, Weight};
use crate::compare::{Comparison, Judgement};
use crate::outcome::{FailureKind, Outcome};
use crate::picture::Picture;

/// What the naive reference may spend on an input while a fast program waits. The solver and the
/// notes' programs always run, so every expected answer has two independent sources.
const QUICK_WORK: u64 = 1_000;

/// The exam of problem `B`.
pub struct BuiltinExam<B: Builtin> {
    problem: B,
    choices: Choices,
    comparison: Comparison,
    stored: Vec<B::Input>,
    panels: Pool<Panel<B>>,
    reached: Mutex<BehaviourSet>,
}

impl<B: Builtin> BuiltinExam<B> {
    /// An exam that starts with the `stored` inputs.
    pub fn new(choices: Choices, comparison: Comparison, stored: Vec<B::Input>) -> Self {
        Self {
            problem: B::default(),
            choices,
            comparison,
            stored,
            panels: Pool::default(),
            reached: Mutex::default(),
        }
    }

    /// How many behaviours the domain has, and those that no passed input reached.
    pub fn behaviours(&self) -> (usize, Vec<&'static str>) {
        let reached = *self.reached.lock();
        let all = B::BEHAVIOURS.iter().enumerate();
        let possible: Vec<_> = all
            .filter(|(_, it)| !it.relaxed_only || self.choices.domain == Domain::Relaxed)
            .collect();
        (
            possible.len(),
            possible
                .iter()
                .filter(|(index, _)| !reached.has(*index))
                .map(|(_, it)| it.name)
                .collect(),
        )
    }
}

fn agree<B: Builtin>(
    panel: &mut Panel<B>,
    input: &B::Input,
) -> Result<Agreement<B::Answer>, Doubt> {
    panel.agree(input).map_err(|found| Doubt {
        weight: Weight::Conflict,
        reason: "banrye's own implementations disagree".into(),
        evidence: found.to_string(),
    })
}

impl<B: Builtin> Exam for BuiltinExam<B> {
    type Problem = B;

    fn problem(&self) -> &B {
        &self.problem
    }

    fn read(&self, bytes: &[u8]) -> Result<B::Input, String> {
        read_in(bytes, self.choices.domain)
    }

    #[expect(clippy::map_identity, reason = "it shortens each ticket's lifetime")]
    fn tickets(&self) -> Tickets<'_, B::Input> {
        Box::new(Sequence::<B>::new(self.choices, &self.stored).map(|ticket| ticket))
    }

    fn expected(&self, input: &B::Input) -> Result<String, Doubt> {
        let mut panel = self.panels.take().unwrap_or_else(|| Panel::new(QUICK_WORK));
        let agreed = agree(&mut panel, input);
        self.panels.put(panel);
        Ok(agreed?.answer.to_string())
    }

    fn judge(&self, _: &B::Input, expected: &str, actual: &str) -> Result<Judgement, Doubt> {
        Ok(self.comparison.judge(expected, actual))
    }

    fn vouch(
        &self,
        input: &B::Input,
        _: &str,
        _: (FailureKind, &Outcome),
    ) -> Result<String, Doubt> {
        let agreed = agree(&mut Panel::<B>::new(PROOF_WORK), input)?;
        let sound =
            B::IMPLEMENTATIONS.iter().filter(|entry| entry.is_sound_in(input.domain())).count();
        Ok(match agreed.naive_skipped {
            false => format!(
                "{sound} implementations agree on the answer, the naive reference among them"
            ),
            true => format!(
                "{} implementations agree on the answer; it is too large for the naive one",
                sound - 1
            ),
        })
    }

    fn domain(&self, input: &B::Input) -> (Domain, Option<String>) {
        (input.domain(), input.breach().map(|breach| breach.to_string()))
    }

    fn passed(&self, input: &B::Input) {
        let behaviours = B::observe(input).behaviours;
        self.reached.lock().merge(behaviours);
    }

    fn draw(&self, input: &B::Input) -> Option<Picture> {
        Some(B::draw(input))
    }

    fn lookalike(
        &self,
        counterexample: &B::Input,
        outcome: &Outcome,
        run: &mut dyn FnMut(&B::Input) -> Option<Outcome>,
    ) -> Option<String> {
        let (entry, probes): (&Implementation<B>, _) =
            lookalike::find(counterexample, outcome, self.choices, &self.stored, run)?;
        Some(format!(
            "behaves like: {} (the same on {probes} telling inputs). {} Fix: {}",
            entry.name, entry.summary, entry.fault?.fix
        ))
    }
}
