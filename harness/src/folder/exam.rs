//! A folder as an exam for `check`.

use banrye_runner::Mode;

use super::{Folder, Text, short_name};
use crate::check::{Doubt, Exam, Tickets, Weight};
use crate::files::name_of;
use crate::outcome::FailureKind;

impl Folder<'_> {
    /// Requires the stored answer, if there is one, and the other correct solutions to agree.
    pub(super) fn others_agree(&self, input: &Text, expected: &str) -> Result<(), Doubt> {
        if let Some((file, answer)) = self.supplies.stored_answer(input) {
            self.answers.must_agree(&input.text, expected, &file, &answer)?;
        }
        let others = &self.answers.references[1..];
        self.answers.all_agree(&input.text, expected, others, Mode::Audited).map(drop)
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
        let reference = self
            .answers
            .references
            .iter()
            .find(|it| with.is_none_or(|name| short_name(it) == name))?;
        Some(self.answers.solve(reference, &input.text, Mode::Cold))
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
        self.answers.expected(&input.text)
    }

    fn accepts(&self, input: &Text, expected: &str, actual: &str) -> Result<bool, Doubt> {
        self.answers.checker.accepts(&input.text, expected, actual)
    }

    fn corroborate(&self, input: &Text, expected: &str) -> Result<(), Doubt> {
        self.has_last_word(input)?;
        self.others_agree(input, expected)
    }

    fn vouch(&self, input: &Text, expected: &str, failure: FailureKind) -> Result<String, Doubt> {
        if matches!(failure, FailureKind::Timeout | FailureKind::MemoryLimit) {
            self.answers.keeps_the_limits(&input.text)?;
        }
        // Twice and cold: a reference whose output varies on this input has no answer to give.
        self.answers.all_agree(&input.text, expected, &self.answers.references[..1], Mode::Cold)?;
        let mut witnesses =
            self.answers.all_agree(&input.text, expected, &self.answers.references, Mode::Cold)?;
        witnesses.extend(self.supplies.stored_answer(input).map(|(file, _)| file));

        if witnesses.is_empty() {
            return Err(Doubt::new(Weight::Routine, "no correct solution finished it again")
                .showing(&input.text));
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
        let checker = self.answers.checker.name().filter(|_| failure == FailureKind::WrongAnswer);
        let for_verdict =
            checker.map(|name| format!("; {name} rejects the output")).unwrap_or_default();
        Ok(format!("{for_input}; {for_answer}{for_verdict}"))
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
