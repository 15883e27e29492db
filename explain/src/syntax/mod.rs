//! A program's syntax tree, the small edits that might mend it, and its rewriting for a probe.

mod arms;
mod declarations;
mod edits;
mod grammar;
mod schemata;
mod tree;
mod variables;

pub(crate) use arms::arms;
pub(crate) use declarations::{enlarged, initialised, widened};
pub use edits::{Edit, EditKind, Splice};
pub(crate) use edits::{applied, small_edits};
pub(crate) use grammar::Dialect;
pub(crate) use schemata::Schemata;
pub(crate) use tree::Parsed;
