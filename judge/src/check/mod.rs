//! `banrye check`: the engine's loop on one program, and what can be said about its failure.

mod explain;
mod guidance;
mod hints;
mod lookalike;
mod report;
mod search;

pub use guidance::Guidance;
pub use hints::Hint;
pub use report::{Counterexample, Note, Report, Verdict};
pub use search::{Budget, Inputs, ReferenceTimer, Task, check};
