//! What the library tells a person whose test or fuzz target has failed.

use std::fmt;
use std::path::Path;

use crate::engine::corpus::{Corpus, Origin, Record, Store, StoreError};
use crate::engine::finding::{Finding, Smallness};
use crate::engine::outcome::one_line;
use crate::engine::skip::Skip;
use crate::engine::suite::Suite;
use crate::space::Input;

/// Why [`Problem::try_test`](crate::Problem::try_test) has failed. `Display` and `Debug` both give
/// the whole report, whose wording may change.
#[derive(Clone)]
pub struct Failure {
    report: String,
    input: Option<String>,
    is_minimal: bool,
}

impl Failure {
    /// The shrunk input as [printed](crate::Space::print), if an input is at fault.
    pub fn input(&self) -> Option<&str> {
        self.input.as_deref()
    }

    /// Whether every smaller input was run, and none fails in the same way.
    pub fn is_minimal(&self) -> bool {
        self.is_minimal
    }

    pub(crate) fn saying(report: impl fmt::Display) -> Self {
        Self { report: report.to_string(), input: None, is_minimal: false }
    }

    pub(crate) fn of_subject(name: &str, found: Finding) -> Self {
        let Finding { kind, input, size, size_before_shrinking, .. } = found;
        let is_minimal = found.smallness == Smallness::Minimal;
        let proof = if is_minimal { ", proven minimal" } else { "" };
        let report = format!(
            "{name} is refuted ({kind}) by an input of size {size}{proof} \
             (found at size {size_before_shrinking}):\n\n{}\n\n{:>24}  {}\n{name:>24}  {}\n",
            input.trim_end(),
            found.witnesses.answer.join(", "),
            one_line(&found.expected),
            found.actual.summary(),
        );
        Self { report, input: Some(input), is_minimal }
    }

    pub(crate) fn of_references(conflict: &Skip) -> Self {
        let input = conflict.disagreement().map(|it| it.input.clone());
        let report = format!("a reference fails, or they disagree, on:\n\n{}", conflict.evidence);
        Self { report, input, is_minimal: false }
    }

    /// Stores its input in the corpus at `root`, if there is one, and says so.
    pub(crate) fn keeping<I: Input, A>(
        mut self,
        suite: &Suite<'_, I, A>,
        (input, culprit): (&I, &str),
        root: Option<&Path>,
    ) -> Self {
        let keep = |root| -> Result<_, StoreError> {
            let (store, mut known) = (Store::open(root)?, Corpus::new(suite.name, suite.space));
            store.read_into(&mut known)?;
            let record =
                Record::new(Origin::Bug, format!("It once refuted {culprit}."), Vec::new());
            let added = store.add(suite, &mut known, (input, culprit), record)?;
            Ok(root.join(suite.name).join(added.name + ".in"))
        };
        match root.map(keep) {
            Some(Ok(path)) => self.report += &format!("\nIt is kept as {}\n", path.display()),
            Some(Err(StoreError::NoAnswer(_))) | None => {}
            Some(Err(error)) => self.report += &format!("\nIt is not kept: {error}\n"),
        }
        self
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report)
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report)
    }
}

impl std::error::Error for Failure {}
