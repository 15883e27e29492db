//! Builds and runs external programs under limits. It never hangs and leaves nothing behind, but it
//! is no sandbox: programs run with the user's rights.
//!
//! **Internal to banrye.** The promised interface is the command line, its JSON and the stored
//! files; anything here may change in any release.

mod build;
mod cold;
mod execution;
mod janitor;
mod language;
mod paths;
mod platform;
mod pool;
mod process;
mod program;
mod request;
mod runner;
mod source;
mod warm;
mod workspace;

pub use build::{BuildError, BuildOptions, Builder, is_installed};
pub use execution::{Ending, Execution, Limits};
pub use language::Language;
pub use platform::Orphanage;
pub use pool::Pool;
pub use program::Program;
pub use request::{Mode, Request};
pub use runner::Runner;
pub use source::{LocalFile, SourceFile};
pub use warm::Reply;
pub use workspace::Workspace;
