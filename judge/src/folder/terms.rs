//! What a setter's package says beyond its files' roles, in terms that name no format.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::Duration;

use banrye_runner::{BuildOptions, Kept};
use serde::{Deserialize, Serialize};

use crate::compare::TokenRules;

/// The defaults are those of a folder of the archive.
#[derive(Debug, Default)]
pub(crate) struct Terms {
    pub convention: Convention,
    pub tests: Vec<Test>,
    pub solutions: Vec<Solution>,
    /// Every input must pass these too.
    pub further_validators: Vec<PathBuf>,
    /// Those for an input that is none of the tests.
    pub arguments: Arguments,
    /// With no checker, how outputs are compared under each list of a checker's arguments.
    pub token_rules: BTreeMap<Vec<String>, TokenRules>,
    /// How the time limit follows from the solutions, if it is not stated.
    pub timing: Option<Timing>,
    pub output_limit: Option<usize>,
    /// Where headers are.
    pub includes: Vec<PathBuf>,
    /// The files whose own names would not tell them apart.
    pub labels: BTreeMap<PathBuf, String>,
    /// The programs that are not built as their names suggest.
    pub builds: BTreeMap<PathBuf, BuildOptions>,
    /// The files that were unpacked or written for it.
    pub kept: Vec<Kept>,
}

/// How validators, checkers and interactors are called, and how they answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Convention {
    /// As testlib, with outputs trimmed first, and extra time and memory for some languages.
    #[default]
    Archive,
    /// With files' names, and status 0 for yes.
    Testlib,
    /// With the output on standard input, and status 42 for yes.
    Icpc,
}

#[derive(Clone, Debug)]
pub(crate) struct Test {
    pub name: String,
    pub origin: Origin,
    pub answer: Option<PathBuf>,
    pub arguments: Arguments,
}

#[derive(Clone, Debug)]
pub(crate) enum Origin {
    File(PathBuf),
    /// By this generator, with these arguments.
    Printed(PathBuf, Vec<String>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Arguments {
    pub validators: BTreeMap<PathBuf, Vec<String>>,
    pub checker: Vec<String>,
}

/// The limit is the least multiple of `resolution` that is `multiplier` times the slowest run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timing {
    pub multiplier: f64,
    pub resolution: Duration,
}

/// A solution's result on a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Verdict {
    /// Accepted.
    #[serde(rename = "AC")]
    Accepted,
    /// A wrong answer, or too much output.
    #[serde(rename = "WA")]
    WrongAnswer,
    /// Too slow.
    #[serde(rename = "TLE")]
    Timeout,
    /// A crash, or too much memory.
    #[serde(rename = "RTE")]
    Crash,
}

impl Verdict {
    /// Every one.
    pub const ALL: [Self; 4] = [Self::Accepted, Self::WrongAnswer, Self::Timeout, Self::Crash];
    pub(crate) const FAILURES: [Self; 3] = [Self::WrongAnswer, Self::Timeout, Self::Crash];

    /// As judges abbreviate it.
    pub fn code(self) -> &'static str {
        ["AC", "WA", "TLE", "RTE"][self as usize]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Solution {
    pub path: PathBuf,
    pub expectations: Vec<Expectation>,
}

/// What a solution is to get on some tests.
#[derive(Clone, Debug)]
pub struct Expectation {
    /// The tests by their numbers, or `None` for all.
    pub tests: Option<BTreeSet<usize>>,
    /// Each test must give one of these.
    pub permitted: Vec<Verdict>,
    /// Some test must give one of these.
    pub required: Vec<Verdict>,
    /// Whether the time limit is to leave room for these runs.
    pub(crate) sets_the_limit: bool,
}

impl Expectation {
    /// That of a correct solution.
    pub(crate) fn accepted() -> Self {
        Self { sets_the_limit: true, ..Self::allowing(&[]) }
    }

    /// It may fail in these ways.
    pub(crate) fn allowing(failures: &[Verdict]) -> Self {
        let permitted = [&[Verdict::Accepted], failures].concat();
        Self { tests: None, permitted, required: Verdict::ALL.into(), sets_the_limit: false }
    }

    /// It must fail in one of these ways, and may in no other.
    pub(crate) fn failing(failures: &[Verdict]) -> Self {
        Self { required: failures.into(), ..Self::allowing(failures) }
    }

    pub(crate) fn covers(&self, test: usize) -> bool {
        self.tests.as_ref().is_none_or(|it| it.contains(&test))
    }
}

impl Solution {
    pub fn new(path: PathBuf, expectation: Expectation) -> Self {
        Self { path, expectations: vec![expectation] }
    }

    pub fn is_wrong(&self) -> bool {
        let excludes = |verdicts: &[Verdict]| !verdicts.contains(&Verdict::Accepted);
        self.expectations.iter().any(|it| excludes(&it.required) || excludes(&it.permitted))
    }

    pub fn is_correct(&self) -> bool {
        let must_pass =
            |it: &Expectation| it.tests.is_none() && it.permitted == [Verdict::Accepted];
        self.expectations.iter().any(must_pass) && !self.is_wrong()
    }
}
