//! Differential testing for Rust functions. Describe the input once, name a naive function and a
//! fast one, and get all of these:
//!
//! - a `cargo test` property that shrinks what it finds: [`Problem::test`];
//! - a cargo-fuzz target of one line: [`Problem::fuzz`];
//! - a regression corpus of readable files, which both add to, tests replay, and
//!   `banrye corpus report` shows: [`Problem::corpus`].
//!
//! A wrong answer, a panic and a loop that runs out of [fuel](burn) are all findings.
//!
//! ```should_panic
//! use banrye_core::{Problem, from_strategy};
//! use proptest::collection::vec;
//!
//! fn distinct(numbers: &[u8]) -> usize {
//!     let mut numbers = numbers.to_vec();
//!     numbers.dedup(); // It should have sorted them first.
//!     numbers.len()
//! }
//!
//! Problem::new("distinct", from_strategy(|| vec(0..10u8, 0..50)))
//!     .reference("set", |it| it.iter().collect::<std::collections::HashSet<_>>().len())
//!     .subject("dedup", |it| distinct(it))
//!     .test(); // Panics, and shows a list of three numbers.
//! ```
//!
//! The input is a [`Space`]. Start from a proptest strategy with [`from_strategy`], or from an
//! `Arbitrary` type with [`from_arbitrary`]. Implement the trait yourself to shrink by the input's
//! own structure, and to have a counterexample proven minimal.

mod adapters;
#[doc(hidden)]
pub mod engine;
mod failure;
mod feedback;
mod fuel;
mod function;
mod fuzzing;
mod problem;
mod property;
mod reductions;
mod source;
mod space;
mod vote;

pub use adapters::{Drawn, from_arbitrary, from_strategy};
pub use failure::Failure;
pub use feedback::{Behaviour, Observation};
pub use fuel::{burn, fuel_left};
pub use function::{Abort, Function, Role};
pub use problem::Problem;
pub use reductions::{blocks, lower};
pub use source::Source;
pub use space::{Block, Candidate, Candidates, Extreme, Space};
