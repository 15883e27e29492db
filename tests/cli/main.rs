//! The command line, run as a user runs it.

mod basics;
mod corpus;
mod support;
mod verify;
