//! What a check found.

use std::time::Duration;

use banrye_model::Domain;

use super::{Doubt, Tally};
use crate::compare::Judgement;
use crate::outcome::{FailureKind, Outcome};
use crate::picture::Picture;

/// The result of a check.
pub struct Report {
    /// The verdict. After an interrupt it covers only what had been done.
    pub verdict: Verdict,
    /// What the judge's build ran.
    pub tally: Tally,
    /// How many inputs the sanitizer build ran, if there was one.
    pub sanitizer_cases: Option<u64>,
    /// The search time of both builds.
    pub search_time: Duration,
    /// Things that the user should know, such as a step down from warm execution.
    pub notes: Vec<String>,
}

/// How a check ended.
pub enum Verdict {
    /// Nothing was found.
    Pass,
    /// The program fails.
    Fails(Box<Counterexample>),
    /// The references are not to be trusted.
    CannotJudge(Doubt),
}

/// A confirmed failure.
pub struct Counterexample {
    /// How the program fails.
    pub kind: FailureKind,
    /// The input as problem text.
    pub input: String,
    /// Its size.
    pub size: usize,
    /// The size of the input that the search found.
    pub found_size: usize,
    /// The right output.
    pub expected: String,
    /// What the program does.
    pub actual: Outcome,
    /// How its output was judged, if it ended normally.
    pub judgement: Option<Judgement>,
    /// For an unstable program, what it did in another run.
    pub other_run: Option<Outcome>,
    /// Whether enumeration proved that no smaller input fails in this way.
    pub minimal: bool,
    /// A phrase on how small it is known to be.
    pub smallness: String,
    /// The input's domain.
    pub domain: Domain,
    /// The rule of the strict domain that it breaks.
    pub breach: Option<String>,
    /// Which build fails.
    pub build: Build,
    /// What vouches for the input and the expected output.
    pub vouched_by: String,
    /// What the evidence suggests.
    pub hints: Vec<String>,
    /// A drawing.
    pub picture: Option<Picture>,
}

/// Which build of the program fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Build {
    /// The one that a judge would run.
    Judge,
    /// Only the one with sanitizers and pattern-initialised locals.
    Sanitizer,
}
