//! The command line, run as a user runs it.

mod basics;
mod check;
mod corpus;
mod languages;
mod misbehaving;
mod support;
mod verify;
mod warm;
