//! `banrye overnight`: the engine's loop on a folder, or libFuzzer on a checkout, for a long time.
//!
//! The time is cut into *slices*. A finding ends only its slice. All state is in the work directory,
//! and each slice is journalled as it ends, so a run can be killed at any point and resumed.

mod candidates;
mod checkout;
mod folder;
mod journal;
mod libfuzzer;
mod night;
mod triage;

pub use checkout::fuzz_checkout;
pub use folder::search_folder;
pub use journal::Slice;
pub use night::{Night, Orders};
