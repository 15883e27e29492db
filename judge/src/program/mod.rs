//! An external program before the engine.

mod executor;
mod guides;
mod outcome;
mod place;
mod printed;
mod sanitizer;

pub(crate) use executor::NotItsFault;
pub use executor::{Build, ProgramExecutor};
pub(crate) use guides::Guides;
pub(crate) use outcome::outcome_of;
pub use place::crash_line;
pub(crate) use place::has_full_stack;
pub use printed::Printed;
