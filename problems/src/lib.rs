//! The three built-in problems, written against the public library alone. Nothing else knows a
//! problem by name.
//!
//! **Internal to banrye.** The promised interface is the command line, its JSON, the stored files
//! and `banrye-core`; anything here may change in any release.

pub mod astronaut;
mod behaviours;
mod builtin;
mod catalogue;
pub mod fuzzing;
mod geometry;
pub mod grids;
mod id;
mod inputs;
mod marked;
pub mod picture;
pub mod robot;
pub mod shape;
mod splice;
mod tape;
pub mod voyager;

pub use astronaut::Astronaut;
pub use builtin::{About, Builtin};
pub use catalogue::{Entry, Fault, Implementation};
pub use id::BuiltinId;
pub use inputs::{Family, Inputs, Sweep};
pub use robot::Robot;
pub use voyager::Voyager;
