//! The seam between `check` and a problem: where inputs come from, and who knows their answers.

use banrye_model::Domain;

use super::Doubt;
use crate::compare::Judgement;
use crate::outcome::{FailureKind, Outcome};
use crate::picture::Picture;
use crate::problem::Problem;

/// The input type of an exam's problem.
pub type InputOf<E> = <<E as Exam>::Problem as Problem>::Input;

/// The sequence of inputs to try.
pub type Tickets<'a, Input> = Box<dyn Iterator<Item = Ticket<'a, Input>> + Send + 'a>;

/// A place in the sequence of inputs. Tickets are handed out under a lock, and making the input may
/// take long, so the worker that draws a ticket makes it.
pub struct Ticket<'a, Input> {
    /// The kind of input, for the report: "corpus", "random" and so on.
    pub kind: &'static str,
    /// Whether the default budget lets it run however late it is, because the user asked for it.
    pub essential: bool,
    /// Set on the last input of an enumeration of this size.
    pub completes_size: Option<usize>,
    /// Makes the input, or fails to.
    pub make: Box<dyn FnOnce() -> Option<Input> + Send + 'a>,
}

impl<'a, Input: Send + 'a> Ticket<'a, Input> {
    /// A ticket whose input is made later.
    pub fn lazy(kind: &'static str, make: impl FnOnce() -> Option<Input> + Send + 'a) -> Self {
        Self { kind, essential: false, completes_size: None, make: Box::new(make) }
    }

    /// A ticket for an input at hand.
    pub fn ready(kind: &'static str, input: Input) -> Self {
        Self::lazy(kind, || Some(input))
    }
}

/// A problem, as `check` sees it.
pub trait Exam: Sync {
    /// The problem's inputs and how they shrink.
    type Problem: Problem;

    /// The problem.
    fn problem(&self) -> &Self::Problem;

    /// Reads an input that the user gave or saved, which must be valid in the domain under test.
    fn read(&self, bytes: &[u8]) -> Result<InputOf<Self>, String>;

    /// The inputs to try. The sequence is the same each time.
    fn tickets(&self) -> Tickets<'_, InputOf<Self>>;

    /// The right output.
    fn expected(&self, input: &InputOf<Self>) -> Result<String, Doubt>;

    /// Whether `actual` is as good as `expected`.
    fn judge(
        &self,
        input: &InputOf<Self>,
        expected: &str,
        actual: &str,
    ) -> Result<Judgement, Doubt>;

    /// Asks the remaining witnesses about an input on which the program has failed.
    fn corroborate(&self, _: &InputOf<Self>, _expected: &str) -> Result<(), Doubt> {
        Ok(())
    }

    /// The last word on a counterexample: a sentence on what vouches for the input and the answer.
    fn vouch(
        &self,
        input: &InputOf<Self>,
        expected: &str,
        failure: (FailureKind, &Outcome),
    ) -> Result<String, Doubt>;

    /// Why nothing can be judged, if one of its own programs has broken down. Once the search
    /// `is_over`, one that has only been of no use counts too.
    fn breakdown(&self, _is_over: bool) -> Option<Doubt> {
        None
    }

    /// Why inputs cannot be shrunk, if they cannot.
    fn cannot_shrink(&self) -> Option<&str> {
        None
    }

    /// How long shrinking wanders in search of a smaller input, when the program is warm.
    fn patience(&self) -> u64 {
        8_000
    }

    /// The input's domain, and the rule of the strict one that it breaks.
    fn domain(&self, _: &InputOf<Self>) -> (Domain, Option<String>) {
        (Domain::Strict, None)
    }

    /// Hears of each input that the program has passed.
    fn passed(&self, _: &InputOf<Self>) {}

    /// A drawing of the input.
    fn draw(&self, _: &InputOf<Self>) -> Option<Picture> {
        None
    }

    /// A hint that names the known fault which the program behaves like. `run` runs the program,
    /// and returns `None` when time is up.
    fn lookalike(
        &self,
        _counterexample: &InputOf<Self>,
        _outcome: &Outcome,
        _run: &mut dyn FnMut(&InputOf<Self>) -> Option<Outcome>,
    ) -> Option<String> {
        None
    }
}
