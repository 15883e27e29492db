//! Search, shrinking, the corpus and diagnosis. It prints nothing, and only [`problems`] knows a
//! problem by name.
//!
//! **Internal to banrye.** The promised interface is the command line, its JSON and the stored
//! files; anything here may change in any release.

pub mod archive;
pub mod builtin;
pub mod check;
pub mod compare;
pub mod corpus;
mod external;
pub mod files;
pub mod folder;
pub mod fuzzing;
pub mod outcome;
pub mod overnight;
pub mod picture;
pub mod problem;
pub mod problems;
pub mod shrink;
pub mod source;
pub mod stop;
pub mod verify;
