//! The in-process implementations of a built-in problem, sound and faulty alike.

use banrye_model::Domain;
use banrye_reference::Abort;

use super::Builtin;
use super::panics::catching_panics;
use crate::outcome::{FailureKind, Outcome};

/// Solves inputs, keeping its scratch state between them. The second argument is a work budget,
/// which only a naive reference heeds.
pub type Function<I, A> = Box<dyn FnMut(&I, u64) -> Run<A> + Send>;

/// An entry in a problem's catalogue.
pub struct Implementation<B: Builtin> {
    /// The name on the command line.
    pub name: &'static str,
    /// What it does, or for a faulty one, a sentence on its mistake.
    pub summary: &'static str,
    /// Present if it is known to be wrong.
    pub fault: Option<Fault>,
    /// Makes an instance.
    pub function: fn() -> Function<B::Input, B::Answer>,
}

/// Another way to make a known mistake. It only helps to recognise that mistake in a program.
pub struct Variant<B: Builtin> {
    /// The name of the known fault.
    pub of: &'static str,
    /// Makes an instance.
    pub function: fn() -> Function<B::Input, B::Answer>,
}

impl<B: Builtin> Variant<B> {
    /// An instance that goes by the known fault's entry.
    pub fn start(&self) -> Instance<B> {
        let entry = Implementation::named(self.of).expect("a variant names a known fault");
        Instance { entry, function: (self.function)() }
    }
}

/// What is known about a faulty implementation.
#[derive(Clone, Copy)]
pub struct Fault {
    /// The narrowest domain in which it is wrong.
    pub domain: Domain,
    /// A sentence on the fix.
    pub fix: &'static str,
}

impl Fault {
    /// A fault that a judge could see.
    pub const fn strict(fix: &'static str) -> Option<Self> {
        Some(Self { domain: Domain::Strict, fix })
    }

    /// A fault that shows only on relaxed inputs.
    pub const fn relaxed(fix: &'static str) -> Option<Self> {
        Some(Self { domain: Domain::Relaxed, fix })
    }
}

impl<B: Builtin> Implementation<B> {
    /// The optimized solver.
    pub fn solver() -> &'static Self {
        &B::IMPLEMENTATIONS[0]
    }

    /// The one with this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        B::IMPLEMENTATIONS.iter().find(|implementation| implementation.name == name)
    }

    /// The known faults, each with its entry.
    pub fn faulty() -> impl Iterator<Item = (&'static Self, Fault)> {
        B::IMPLEMENTATIONS.iter().filter_map(|entry| Some((entry, entry.fault?)))
    }

    /// Whether it is right on every input of `domain`.
    pub fn is_sound_in(&self, domain: Domain) -> bool {
        self.fault.is_none_or(|fault| domain < fault.domain)
    }

    /// An instance with fresh scratch state.
    pub fn start(&'static self) -> Instance<B> {
        Instance { entry: self, function: (self.function)() }
    }
}

/// A typed outcome. Comparing these costs no formatting, which matters at millions a second.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Run<A> {
    /// It gave this answer.
    Answered(A),
    /// It printed more than an answer.
    Printed(String),
    /// It ran out of fuel or read out of range.
    Aborted(Abort),
    /// It panicked, with this message.
    Panicked(String),
    /// It used up its work budget.
    GaveUp,
}

impl<A> From<Result<A, Abort>> for Run<A> {
    fn from(result: Result<A, Abort>) -> Self {
        result.map_or_else(Self::Aborted, Self::Answered)
    }
}

impl<A: ToString> From<Run<A>> for Outcome {
    fn from(run: Run<A>) -> Self {
        let (kind, detail) = match run {
            Run::Answered(answer) => return Self::printed(answer.to_string()),
            Run::Printed(output) => return Self::printed(output),
            Run::Aborted(Abort::NoHalt) => (FailureKind::NoHalt, "never stops".into()),
            Run::Aborted(Abort::OutsideGrid { row, col }) => {
                (FailureKind::OutOfRange, format!("reads grid[{row}][{col}]"))
            }
            Run::Aborted(Abort::OutsideDirections(index)) => {
                (FailureKind::OutOfRange, format!("reads directions[{index}]"))
            }
            Run::Panicked(message) => (FailureKind::Crash, format!("panics: {message}")),
            Run::GaveUp => (FailureKind::Timeout, "uses up its work budget".into()),
        };
        Self::aborted(kind, detail)
    }
}

/// A running implementation.
pub struct Instance<B: Builtin> {
    /// Its entry in the catalogue.
    pub entry: &'static Implementation<B>,
    function: Function<B::Input, B::Answer>,
}

impl<B: Builtin> Instance<B> {
    /// Runs it. A panic is one more outcome, to be shrunk and reported like any other.
    pub fn answer(&mut self, input: &B::Input, work_budget: u64) -> Run<B::Answer> {
        catching_panics(|| (self.function)(input, work_budget)).unwrap_or_else(|message| {
            self.function = (self.entry.function)();
            Run::Panicked(message)
        })
    }

    /// Runs it with no work budget, in the terms in which external programs are judged too.
    pub fn run(&mut self, input: &B::Input) -> Outcome {
        self.answer(input, u64::MAX).into()
    }
}

/// The [`Implementation::function`] of a problem's plain solver with one mistake switched on.
macro_rules! planted {
    ($mistake:expr) => {
        || Box::new(|input, _| planted::solve(input, Some($mistake)).into())
    };
}
pub(crate) use planted;

/// The [`Implementation::function`] of a type with scratch state and a method that solves.
macro_rules! with_scratch {
    ($scratch:ty, $method:ident) => {
        || {
            let mut scratch = <$scratch>::default();
            Box::new(move |input, _| Run::Answered(scratch.$method(input)))
        }
    };
}
pub(crate) use with_scratch;
