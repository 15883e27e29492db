//! The optimized solvers, one module a problem.
//!
//! **Internal to banrye.** The promised interface is the command line, its JSON and the stored
//! files; anything here may change in any release.
//!
//! Each `Solver` owns its scratch memory and is meant to be reused: it allocates only when it
//! meets a larger input than before. Inputs must be well formed, in either domain.

pub mod astronaut;
pub mod robot;
pub mod voyager;
