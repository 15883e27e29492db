//! What can be read off an input's text: which numbers count what, and how to change it.

mod count;
mod lists;
mod mutate;
mod record;
mod reduce;
mod scale;

pub(crate) use count::Count;
pub(crate) use mutate::{Change, Stride, mutation};
pub(crate) use record::{Number, Site, Structure};
pub(crate) use reduce::edits;
