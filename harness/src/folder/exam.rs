//! A folder as an exam for `check`.

use banrye_runner::Mode;

use super::answers::{Agreement, disagreement};
use super::helper::Helper;
use super::{Folder, Text};
use crate::check::{Doubt, Exam, Tickets, Weight};
use crate::compare::Judgement;
use crate::files::name_of;
use crate::outcome::{FailureKind, Outcome};

impl Folder<'_> {
    /// The vote of all the correct solutions and the stored answer.
    pub(super) fn vote(&self, input: &Text, mode: Mode) -> Result<Agreement, Doubt> {
        self.answers.vote(&input.text, self.supplies.stored_answer(input).as_deref(), mode)
    }

    /// The real validator's refusal of an input, as a doubt.
    pub(super) fn has_last_word(&self, input: &Text) -> Result<bool, Doubt> {
        let refusal = |said| {
            Doubt::new(Weight::Routine, "the real validator rejects it")
                .showing(&format!("{said}\n{}", input.text))
        };
        Ok(self.validator.last_word(&input.text).transpose().map_err(refusal)?.is_some())
    }

    /// What the correct solution with this file name prints, or else the first one.
    pub fn solve(&self, input: &Text, with: Option<&str>) -> Option<Result<String, Doubt>> {
        let reference =
            self.answers.trusted().find(|it| with.is_none_or(|name| it.name == name))?;
        Some(reference.solve(&input.text, Mode::Cold).map_err(|silence| silence.doubt))
    }

    /// The vote in fresh processes, which must bear `expected` out.
    fn witnesses(&self, input: &Text, expected: &str) -> Result<Vec<String>, Doubt> {
        let Agreement { answer, witnesses } = self.vote(input, Mode::Cold)?;
        match self.answers.checker.bears_out(&input.text, (expected, false), &answer)? {
            true => Ok(witnesses),
            false => {
                let sides = [(&*witnesses[0], expected), ("another run of it", &answer)];
                Err(disagreement(&input.text, sides, false))
            }
        }
    }

    /// Why no generator gives inputs, where nothing else gives random ones either.
    fn generators_in_vain(&self) -> Option<Doubt> {
        let failures = self.supplies.generators.iter().map(|it| it.uselessness());
        let first = failures.collect::<Option<Vec<_>>>()?.into_iter().next().cloned();
        first.filter(|_| !self.draws())
    }
}

impl<'a> Exam for Folder<'a> {
    type Problem = Self;

    fn problem(&self) -> &Self {
        self
    }

    fn read(&self, bytes: &[u8]) -> Result<Text, String> {
        let text = banrye_model::encoding::decode(bytes).map_err(|error| error.to_string())?;
        self.validated(&text).map_err(|reason| format!("the validator rejects it: {reason}"))
    }

    fn tickets(&self) -> Tickets<'_, Text> {
        self.sequence()
    }

    fn expected(&self, input: &Text) -> Result<String, Doubt> {
        self.answers.expected(&input.text, self.supplies.stored_answer(input).as_deref())
    }

    fn judge(&self, input: &Text, expected: &str, actual: &str) -> Result<Judgement, Doubt> {
        self.answers.checker.judge(&input.text, expected, actual, Mode::Hasty)
    }

    fn corroborate(&self, input: &Text, expected: &str) -> Result<(), Doubt> {
        self.has_last_word(input)?;
        if self.answers.references.len() == 1 {
            return Ok(());
        }
        let answer = self.vote(input, Mode::Audited)?.answer;
        let stands = self.answers.checker.bears_out(&input.text, (&answer, false), expected)?;
        stands.then_some(()).ok_or(Doubt::outdated())
    }

    fn vouch(
        &self,
        input: &Text,
        expected: &str,
        (failure, actual): (FailureKind, &Outcome),
    ) -> Result<String, Doubt> {
        if matches!(failure, FailureKind::Timeout | FailureKind::MemoryLimit) {
            self.answers.trusted().take(1).try_for_each(|it| it.keeps_the_limits(&input.text))?;
        }
        // Twice: a reference whose output varies on this input has no answer to give.
        self.witnesses(input, expected)?;
        let witnesses = self.witnesses(input, expected)?;
        let checker = &self.answers.checker;
        if checker.program.is_some()
            && actual.mishap.is_none()
            && actual.omitted_lines == 0
            && checker.judge(&input.text, expected, &actual.output, Mode::Cold)?.is_accepted
        {
            return Err(
                Doubt::new(Weight::Fault, "the checker's verdict varies").showing(&input.text)
            );
        }

        let validator = self.contents.validator.as_deref().map(name_of).unwrap_or_default();
        let looser = "though a validator may allow more than the statement does";
        let for_input = match (self.has_last_word(input)?, self.validator.describes()) {
            _ if self.contents.metadata.has_no_input => "the problem has no input".into(),
            (true, _) => format!("{validator} accepts the input, {looser}"),
            (false, true) => format!(
                "{validator} accepts the input under banrye's stand-in for testlib.h, {looser}"
            ),
            (false, false) => {
                "no validator has seen the input, which is as a generator or a file gave it".into()
            }
        };
        let for_answer = match &witnesses[..] {
            [only] => format!("the answer is that of {only} alone"),
            _ => format!("{} agree on the answer", witnesses.join(" and ")),
        };
        let checker = checker.program.as_ref().filter(|_| failure == FailureKind::WrongAnswer);
        let for_verdict = checker.map(|it| format!("; {} rejects the output", it.name));
        Ok(format!("{for_input}; {for_answer}{}", for_verdict.unwrap_or_default()))
    }

    fn breakdown(&self, is_over: bool) -> Option<Doubt> {
        let checker = self.answers.checker.program.as_ref().and_then(Helper::breakdown);
        let broken =
            self.validator.breakdown().or(self.answers.breakdown.get()).or(checker).cloned();
        let in_vain = || self.validator.uselessness().or_else(|| self.generators_in_vain());
        broken.or_else(|| is_over.then(in_vain)?)
    }

    /// Each step of a random walk costs several runs of the validator, and seldom helps.
    fn patience(&self) -> u64 {
        100
    }

    fn cannot_shrink(&self) -> Option<&str> {
        (!self.contents.metadata.has_no_input && !self.validator.exists())
            .then_some("there is no validator")
    }
}
