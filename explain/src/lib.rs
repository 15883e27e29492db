//! Why a program fails, and the line to look at. It starts from a finding, and never changes a verdict.
//!
//! **Internal to banrye.** The promised interface is the command line, its JSON, the stored files
//! and `banrye-core`; anything here may change in any release.

mod checks;
mod explanation;
mod growth;
mod inquiry;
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
pub use shared::{Condition, Shared};
pub use stages::explain;
pub use syntax::{Edit, EditKind, Splice};
