//! The engine's data in English, as the terminal, JSON and HTML all present it.

pub mod audit;
mod check;
pub mod corpus;
mod finding;
mod hints;
mod limits;
pub mod outline;
pub mod overnight;
pub mod text;

pub use check::Checked;
pub use finding::{smallness, stage};
