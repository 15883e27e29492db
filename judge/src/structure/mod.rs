//! What can be read off an input's text: which numbers count what, and how to change it.

mod count;
mod lists;
mod mutate;
mod record;
mod reduce;

pub(crate) use count::Count;
pub(crate) use mutate::{Stride, mutation};
pub(crate) use record::{Site, Structure};
pub(crate) use reduce::edits;
