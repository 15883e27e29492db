//! Why a program fails, and the line to look at. It starts from a finding, and never changes a verdict.
//! The same edits, made to a correct solution, are the mutants that measure a problem's tests.
//!
//! **Internal to banrye.** The promised interface is the command line, its JSON, the stored files
//! and `banrye-core`; anything here may change in any release.

mod checks;
mod explanation;
mod growth;
mod inquiry;
mod mutants;
mod near_miss;
mod others;
mod probed;
mod ranking;
mod repair;
mod shared;
mod stages;
mod survey;
mod syntax;
mod trials;

pub use explanation::{Clue, Explanation, Growth, Reason, Repair};
pub use inquiry::Rebuild;
pub use mutants::{Mutant, Mutation, Untaken, mutate};
pub use shared::{Condition, Shared};
pub use stages::explain;
pub use syntax::{Edit, EditKind, Splice};
