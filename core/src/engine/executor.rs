//! The second seam: from an input to an outcome.

use std::time::Duration;

use super::outcome::{FailureKind, Outcome};
use super::shrink::Effort;
use super::skip::Skip;
use crate::space::Domain;

/// Something under test, whose answers are of type `A`. Any number of threads may run it at once.
pub trait Executor<I, A>: Sync {
    /// The name by which the user knows it.
    fn name(&self) -> &str;

    /// Runs it once. An error is never its own fault.
    fn run(&self, input: &I, request: Request<'_>) -> Result<Run<A>, Skip>;

    /// Runs many inputs more cheaply than one by one, if it can. It gives only answers, and leaves
    /// any input that it has none for to [`Executor::run`].
    fn run_many(&self, _inputs: &[&I]) -> Vec<Option<Run<A>>> {
        Vec::new()
    }

    /// The widest domain on which it is judged.
    fn domain(&self) -> Domain {
        Domain::Relaxed
    }

    /// Whether it is expected to fail. Any other subject's failure ends the search.
    fn is_known_fault(&self) -> bool {
        false
    }

    /// Whether it is a process. Then each run is slow, and a failure may be the machine's doing, so
    /// it is confirmed at once, with nothing else running.
    fn is_process(&self) -> bool {
        false
    }

    /// What can be spent on shrinking a failure of this kind.
    fn effort(&self, _: FailureKind) -> Effort {
        Effort::THOROUGH
    }

    /// Whether two of its failures of one kind may have one cause, as far as their outcomes tell.
    fn fails_alike(&self, _: &Outcome, _: &Outcome) -> bool {
        true
    }

    /// Hears that a failure of a warm run has not shown in a fresh one.
    fn distrust_warm_runs(&self) {}
}

/// How to run. The default is as the search does.
#[derive(Clone, Copy, Default)]
pub struct Request<'a> {
    /// With nothing left from earlier runs.
    pub is_fresh: bool,
    /// Only to see whether it fails in this way, so it need not wait out the full limits.
    pub looks_for: Option<FailureKind>,
    /// Polled while a process runs.
    pub cancelled: Option<&'a (dyn Fn() -> bool + Sync)>,
}

impl Request<'_> {
    /// As a judge would run it.
    pub const FRESH: Self = Self { is_fresh: true, looks_for: None, cancelled: None };
}

/// One run.
pub struct Run<A> {
    /// Its answer, or what it did instead.
    pub result: Result<A, Box<Outcome>>,
    /// How long a process took.
    pub time: Duration,
    /// Whether earlier runs may have had a bearing on it.
    pub is_warm: bool,
}
