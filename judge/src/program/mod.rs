//! An external program before the engine.

mod executor;
mod guides;
mod outcome;
mod printed;
mod sanitizer;

pub use executor::{Build, ProgramExecutor};
pub(crate) use guides::Guides;
pub(crate) use outcome::outcome_of;
pub use printed::Printed;
