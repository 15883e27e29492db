//! The command line, run as a user runs it.

mod basics;
mod builds;
mod check;
mod corpus;
mod explaining;
mod folders;
mod interactive;
mod judging;
mod languages;
mod limits;
mod misbehaving;
mod overnight;
mod packages;
mod promises;
mod readme;
mod stand_in;
mod starting;
mod support;
mod verify;
mod warm;
mod witnesses;
