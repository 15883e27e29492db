//! Enumerates a validator's inputs by counting through its choices like an odometer.

use std::time::{Duration, Instant};

use super::reply::{Step, unframed};
use super::text::Text;
use super::validator::Validator;

/// When there are too many inputs to finish, this many options of each choice are still tried.
const FEW_OPTIONS: u64 = 3;

/// The caller looks at its clock only between inputs, so a long search for one is given up.
const MAX_RUNS_IN_VAIN: u32 = 2_000;
/// The same where each run is slow, as with a validator that takes a process for each input.
const MAX_TIME_IN_VAIN: Duration = Duration::from_secs(3);

/// The valid inputs of fewer than `tokens` tokens, and those of as many in at most `bytes` bytes.
pub(super) struct Walk<'a, 'v> {
    validator: &'a Validator<'v>,
    tokens: usize,
    bytes: usize,
    /// How many more times the validator may run.
    runs_left: u64,
    next: Option<Vec<u64>>,
    has_gap: bool,
}

impl<'a, 'v> Walk<'a, 'v> {
    pub fn new(validator: &'a Validator<'v>, tokens: usize, bytes: usize, limit: u64) -> Self {
        Self { validator, tokens, bytes, runs_left: limit, next: Some(Vec::new()), has_gap: false }
    }

    /// Whether it has ended, and has left out no valid input.
    pub fn is_complete(&self) -> bool {
        self.next.is_none() && !self.has_gap && !self.validator.is_inferred()
    }

    fn step(&mut self, mut choices: Vec<u64>) -> Option<Text> {
        let words: String = choices.iter().map(|choice| format!(" {choice}")).collect();
        let run = self.validator.author(&format!("walk {} {}{words}\n", self.tokens, self.bytes));
        let Some(step) = run.as_ref().and_then(|run| Step::parse(unframed(&run.stdout))) else {
            self.has_gap = true;
            return None;
        };
        if !self.has_gap
            && (!step.is_exact || step.options.iter().any(|&count| count > self.runs_left + 1))
        {
            (self.has_gap, self.runs_left) = (true, self.runs_left / 16);
        }
        choices.resize(step.options.len(), 0);
        let reach = if self.has_gap { FEW_OPTIONS } else { u64::MAX };
        if let Some(last) =
            (0..choices.len()).rfind(|&at| choices[at] + 1 < step.options[at].min(reach))
        {
            choices.truncate(last + 1);
            choices[last] += 1;
            self.next = Some(choices);
        }
        step.input.map(Text::new)
    }
}

impl Iterator for Walk<'_, '_> {
    type Item = Text;

    fn next(&mut self) -> Option<Text> {
        let (start, mut runs_in_vain) = (Instant::now(), 0);
        while runs_in_vain < MAX_RUNS_IN_VAIN && start.elapsed() < MAX_TIME_IN_VAIN {
            runs_in_vain += 1;
            self.runs_left = self.runs_left.checked_sub(1)?;
            let choices = self.next.take()?;
            let Some(input) = self.step(choices) else { continue };
            // The validator writes some longer ones too, and a judge is not to be asked about those.
            if (input.tokens, input.text.len()) > (self.tokens, self.bytes) {
                runs_in_vain = 0;
            } else if self.validator.admits(&input.text) {
                return Some(input);
            } else {
                self.has_gap = true;
            }
        }
        self.runs_left = 0;
        None
    }
}
