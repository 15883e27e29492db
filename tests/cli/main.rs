//! The command line, run as a user runs it.

mod basics;
mod support;
mod verify;
