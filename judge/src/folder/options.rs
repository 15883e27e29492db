//! What the user may choose about a folder.

use std::time::Duration;

use banrye_runner::Language;

use crate::compare::Comparison;

/// How a folder's inputs are made, and its answers judged.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Fixes the random inputs.
    pub seed: u64,
    /// No input has more tokens.
    pub max_size: Option<usize>,
    /// Enumerates up to this many tokens first.
    pub exhaust: Option<usize>,
    /// Numbers may differ by this much, absolutely or relatively.
    pub tolerance: Option<f64>,
    /// Overrules the comparison that suits each expected output.
    pub comparison: Option<Comparison>,
    /// The search time, by which a hanging generator, validator or checker is measured.
    pub budget: Option<Duration>,
    /// The command that runs solutions, and its language where its name does not tell.
    pub interpreter: (Vec<String>, Option<&'static Language>),
    /// Opens a folder that has no correct solution too. Then only stored answers can be compared.
    pub inputs_suffice: bool,
    /// Refuses a folder whose only source of random inputs does not build.
    pub needs_random_inputs: bool,
    /// Opens a folder that has no source of inputs too.
    pub has_own_inputs: bool,
    /// A search for findings follows, so the real validator is built at once.
    pub expects_findings: bool,
    /// Builds the rejected solutions too, as the known faults.
    pub needs_faults: bool,
    /// Runs every program cold.
    pub cold: bool,
}
