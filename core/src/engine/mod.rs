//! The engine behind [`Problem`](crate::Problem) and the `banrye` command.
//!
//! **Internal to banrye.** Nothing under this module is promised; it may change in any release.
//!
//! ```text
//! Space --input--> Executor --outcome--> Oracle --failure--> confirm -> shrink --> Finding
//!   ^                                                                                 |
//!   +---- Pool <-- Feedback                                          Corpus <---------+
//! ```

pub mod campaign;
pub mod confirm;
pub mod corpus;
pub mod examine;
pub mod executor;
pub mod files;
pub mod finding;
pub mod lane;
mod ledger;
mod minimize;
pub mod oracle;
pub mod outcome;
pub mod plan;
pub mod pool;
pub mod schedule;
pub mod shrink;
pub mod skip;
pub mod sources;
pub mod stop;
pub mod suite;
pub mod tally;
#[cfg(test)]
pub(crate) mod testing;
pub mod trial;
pub mod verify;
mod worker;

pub use crate::feedback::{BehaviourSet, Feedback};
pub use crate::source::Seeded;
pub use crate::space::{Coverage, Domain, Input, Visitor};
